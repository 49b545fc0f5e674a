"""Inference over texts: how long they are, whether they are ASCII, and if so which alphabet they keep to."""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import StaticPattern
from toolchain.mcode.effects import Op
from toolchain.mcode.primitives import texts
from toolchain.mcode.primitives.tables import NUMERAL
from toolchain.streamline.analysis.bounds import in_bounds
from toolchain.streamline.analysis.facts import (
    LAST_ASCII,
    MAX_LENGTH,
    NOTHING,
    NULL,
    SOME_TEXT,
    Fact,
    integers,
    join,
    unknown,
)
from toolchain.streamline.analysis.nodes import Node, Rule
from toolchain.streamline.analysis.origins import GROWS, INSPECTED, Origins
from toolchain.streamline.analysis.solver import Solver

_SPELLED_IN_ASCII: Final = k.NUMBER | k.LOGICAL | k.NULL


def is_ascii(origins: Origins, fact: Fact) -> bool:
    return not fact.origins & origins.of_kind[k.TEXT] & ~origins.ascii


def may_well_be_wide(origins: Origins, fact: Fact) -> bool:
    return origins.has_wide_literal and not is_ascii(origins, fact)


def lengths_of(origins: Origins, fact: Fact) -> Fact:
    result = NOTHING
    for origin in origins.among(fact, k.TEXT):
        result = join(result, origin.length.fact)
    return result


def is_character(origins: Origins, fact: Fact) -> bool:
    """Whether it is a text of one character, or else null."""
    return fact.kinds & ~k.NULL == k.TEXT and lengths_of(origins, fact) == integers(1, 1)


def is_ascii_character(origins: Origins, fact: Fact) -> bool:
    """Or else null."""
    return is_character(origins, fact) and is_ascii(origins, fact)


def is_unique(origins: Origins, fact: Fact) -> bool:
    """Whether the runtime never makes a second text that is equal to one of these."""
    return is_ascii(origins, fact) and lengths_of(origins, fact).high <= 1


def made_from(origins: Origins, *sources: Fact) -> Fact:
    return origins.ascii_text if all(is_ascii(origins, source) for source in sources) else SOME_TEXT


def character_in(origins: Origins, text: Fact) -> Fact:
    return origins.ascii_character(origins.ascii_points(text)) if is_ascii(origins, text) else origins.any_character


def _null_if(possible: object) -> Fact:
    return NULL if possible else NOTHING


def points_in(origins: Origins, text: Fact) -> Fact:
    if not text.kinds & k.TEXT:
        return NOTHING
    return origins.ascii_points(text) if is_ascii(origins, text) else integers(0, ops.CODE_POINT_AT.high)


def is_inside(solver: Solver, node: Node) -> bool:
    return node.args[1].fact.kinds == k.INT and in_bounds(solver, node, k.TEXT)


def code_point_at(solver: Solver, node: Node) -> Fact:
    text = node.args[0].fact
    return join(points_in(solver.origins, text), _null_if(text.kinds != k.TEXT or not is_inside(solver, node)))


def first_code_point(solver: Solver, node: Node) -> Fact:
    text = node.args[0].fact
    lengths = lengths_of(solver.origins, text)
    may_be_longer = node.value.op is ops.SOLE_CODE_POINT and lengths.high > 1
    return join(points_in(solver.origins, text), _null_if(text.kinds & ~k.TEXT or lengths.low == 0 or may_be_longer))


def _character_for(origins: Origins, point: Fact) -> Fact:
    if not point.kinds & k.INT:
        return NOTHING
    return origins.ascii_character(point) if point.high <= LAST_ASCII else origins.any_character


def character(solver: Solver, node: Node) -> Fact:
    point = node.args[0].fact
    return join(_character_for(solver.origins, point), _null_if(point.kinds & k.NULL))


def character_of(solver: Solver, node: Node) -> Fact:
    origins, source = solver.origins, node.args[0].fact
    result = _character_for(origins, source)
    if source.kinds & k.TEXT:
        result = join(result, character_in(origins, source))
    if source.kinds & ~k.INT or source.low < 0 or source.high > LAST_ASCII:
        result = join(result, origins.of_constant(""))
    return result


def point_in_other_case(solver: Solver, node: Node) -> Fact:
    point = node.args[0].fact
    points = integers(0, LAST_ASCII if point.high <= LAST_ASCII else node.value.op.high)
    return join(points if point.kinds & k.INT else NOTHING, _null_if(point.kinds & k.NULL))


def of_same_length(solver: Solver, node: Node) -> Fact:
    origins, text = solver.origins, node.args[0].fact
    result = _null_if(text.kinds & ~k.TEXT)
    if text.kinds & k.TEXT:
        is_single = lengths_of(origins, text) == integers(1, 1)
        changed = made_from(origins, text)
        result = join(result, character_in(origins, changed) if is_single else changed)
    return result


def piece(solver: Solver, node: Node) -> Fact:
    return made_from(solver.origins, node.args[0].fact)


def extended(solver: Solver, node: Node) -> Fact:
    return made_from(solver.origins, node.args[0].fact, node.args[1].fact)


def part(solver: Solver, node: Node) -> Fact:
    return join(piece(solver, node), NULL)


def replaced(solver: Solver, node: Node) -> Fact:
    return join(made_from(solver.origins, node.args[0].fact, node.args[-1].fact), NULL)


def _spelling(solver: Solver, source: Fact) -> Fact:
    solver.mark(source, INSPECTED)
    result = solver.origins.restrict(source, k.TEXT)
    if source.kinds & _SPELLED_IN_ASCII:
        result = join(result, solver.origins.numeral_text)
    return join(result, SOME_TEXT) if source.kinds & ~(_SPELLED_IN_ASCII | k.TEXT) else result


def to_text(solver: Solver, node: Node) -> Fact:
    return _spelling(solver, node.args[0].fact)


def numeral(solver: Solver, node: Node) -> Fact:
    is_plain = all(is_ascii(solver.origins, arg.fact) for arg in node.args)
    may_be_empty = any(arg.fact.kinds & k.TEXT for arg in node.args[: len(node.value.aux.form.labels)])
    text = solver.origins.ascii_text if may_be_empty else solver.origins.numeral_text
    return join(unknown(k.INT), text if is_plain else SOME_TEXT)


def joined(solver: Solver, node: Node) -> Fact:
    array, separator = node.args[0].fact, node.args[1].fact
    solver.mark(array, INSPECTED)
    pieces = [_spelling(solver, solver.read(origin.contents)) for origin in solver.origins.among(array, k.ARRAY)]
    return made_from(solver.origins, separator, *pieces)


def _pieces(solver: Solver, node: Node, lengths: Fact, contents: Fact) -> Fact:
    origin = solver.origins.made_by(node.value, k.ARRAY)
    solver.store(origin.length, lengths)
    solver.store_field(origin, None, contents)
    return origin.fact


def split_characters(solver: Solver, node: Node) -> Fact:
    origins, text = solver.origins, node.args[0].fact
    return _pieces(solver, node, lengths_of(origins, text), character_in(origins, text))


def split_at_text(solver: Solver, node: Node) -> Fact:
    text, separator = node.args[0].fact, node.args[1].fact
    pieces = _pieces(solver, node, integers(1, MAX_LENGTH), made_from(solver.origins, text))
    solver.mark(pieces, GROWS)  # the runtime pushes them
    return join(pieces, _null_if(lengths_of(solver.origins, separator).low == 0))


def search(solver: Solver, node: Node) -> Fact:
    return join(integers(0, lengths_of(solver.origins, node.args[0].fact).high), NULL)


def patterns_in(origins: Origins, fact: Fact) -> list[StaticPattern] | None:
    """None unless all are known."""
    known = [origin.constant for origin in origins.among(fact, k.PATTERN)]
    found = [each for each in known if isinstance(each, StaticPattern)]
    return found if len(found) == len(known) else None


def match_pattern(solver: Solver, node: Node) -> Fact:
    patterns = patterns_in(solver.origins, node.args[1].fact)
    if patterns == []:
        return NULL
    counts = [2 * len(each.tree.group_names) for each in patterns] if patterns else [2, MAX_LENGTH]
    return join(_pieces(solver, node, integers(min(counts), max(counts)), search(solver, node)), NULL)


def has_named_groups(solver: Solver, node: Node) -> Fact:
    patterns = patterns_in(solver.origins, node.args[0].fact)
    answers = {True, False} if patterns is None else {any(each.tree.group_names) for each in patterns}
    return unknown(sum(k.TRUE if answer else k.FALSE for answer in answers))


RULES: Final[dict[Op, Rule]] = {
    ops.CODE_POINT_AT: code_point_at,
    ops.FIRST_CODE_POINT: first_code_point,
    ops.SOLE_CODE_POINT: first_code_point,
    ops.CHARACTER: character,
    ops.TO_TEXT: to_text,
    NUMERAL: numeral,
    texts.CHARACTER_OF: character_of,
    texts.LOWER_POINT: point_in_other_case,
    texts.UPPER_POINT: point_in_other_case,
    texts.LOWER_TEXT: of_same_length,
    texts.UPPER_TEXT: of_same_length,
    texts.REVERSE_TEXT: of_same_length,
    texts.PIECE_OF: piece,
    texts.ADD_PIECE: extended,
    texts.BUILDER_FINISH: piece,
    texts.SLICE_TEXT: part,
    texts.TRIM_TEXT: part,
    texts.COPY_TEXT: part,
    texts.REPLACE_TEXT: replaced,
    texts.SPLICE_TEXT: replaced,
    texts.JOIN_TEXTS: joined,
    texts.SPLIT_CHARACTERS: split_characters,
    texts.SPLIT_AT_TEXT: split_at_text,
    texts.SEARCH_TEXT: search,
    texts.MATCH_PATTERN: match_pattern,
    texts.HAS_NAMED_GROUPS: has_named_groups,
}
