"""Inference over `record(r)` and `record(r, more)`, which keeps each field's facts apart."""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode.constants import Shape
from toolchain.streamline.analysis import facts
from toolchain.streamline.analysis import origins as marks
from toolchain.streamline.analysis.facts import NOTHING, Fact, join
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import Origin
from toolchain.streamline.analysis.solver import Solver

_MOST_FIELDS: Final = 32  # of each operand
_MOST_CASES: Final = 8  # of shapes, or of pairs of them


def plain_shapes(solver: Solver, node: Node) -> list[list[Shape]] | None:
    """The shapes of each operand, if every record has just the fields of its shape and the cases are few.

    Then the result is made as a literal is. Otherwise the runtime copies the first operand, shape and all.
    """
    shapes = []
    cases = 1
    for arg in node.args:
        sources = solver.origins.among(arg.fact, k.RECORD)
        if not all(_is_plain(solver, source) for source in sources):
            return None
        shapes.append(list(dict.fromkeys(source.shape for source in sources if source.shape)))
        cases *= len(shapes[-1])
        # A record that is a key has a table, so no plain test finds its shape.
        if len(shapes[-1]) > 1 and any(source.in_heap and source.marks & marks.IS_KEY for source in sources):
            return None
    return shapes if cases <= _MOST_CASES else None


def keeps_its_shape(solver: Solver, origin: Origin) -> bool:
    """Whether its records always have just the keys of its shape. A copy may not, though it is never changed."""
    loses_keys = origin.in_heap and (solver.marks_of(origin) & marks.DELETED or origin.deleted)
    if origin.shape is None or loses_keys:
        return False
    return not solver.read(origin.contents).kinds and all(map(origin.always_has, origin.written))


def _is_plain(solver: Solver, source: Origin) -> bool:
    return keeps_its_shape(solver, source) and source.shape is not None and len(source.shape.keys) <= _MOST_FIELDS


def merged_shape(first: Shape, *others: Shape) -> Shape:
    keys = dict.fromkeys(key for shape in (first, *others) for key in shape.keys)
    return Shape(tuple(keys), first.has_prototype)


def copy_record(solver: Solver, node: Node) -> Fact:
    for arg in node.args:
        solver.mark(arg.fact, marks.KEYED | marks.COPIED)
    sources, *rest = (solver.origins.among(arg.fact, k.RECORD) for arg in node.args)
    additions = rest[0] if rest else []
    result = NOTHING
    if additions and plain_shapes(solver, node):
        for source in sources:
            for addition in additions:
                result = join(result, _merge_plainly(solver, node, source, addition))
        return result
    for source in sources:
        if source.shape is None:
            for addition in additions:
                solver.escape(addition.fact)
            result = join(result, source.fact)
            continue
        copy = solver.origins.made_by(node.value, k.RECORD, source.shape)
        copy.shape = source.shape
        solver.mark(copy.fact, solver.marks_of(source) & (marks.DELETED | marks.IS_KEY))
        solver.store(copy.prototype, solver.read(source.prototype))
        for key in list(source.deleted):
            solver.note_deleted(copy, key)
        for each in (source, *additions):
            _add_fields(solver, copy, each)
        result = join(result, copy.fact)
    return result


def _merge_plainly(solver: Solver, node: Node, source: Origin, addition: Origin) -> Fact:
    assert source.shape and addition.shape
    shape = merged_shape(source.shape, addition.shape)
    merged = solver.origins.made_by(node.value, k.RECORD, shape)
    merged.shape = shape
    solver.store(merged.prototype, solver.read(source.prototype))
    for key in shape.keys:
        solver.store_field(merged, key, solver.read((addition if key in addition.shape.keys else source).field(key)))
    return merged.fact


def _add_fields(solver: Solver, copy: Origin, source: Origin) -> None:
    is_unknown = solver.marks_of(source) & marks.ESCAPED and source.in_heap
    solver.store(copy.keys, facts.unknown(k.RECORD | k.ACTOR) if is_unknown else solver.read(source.keys))
    solver.mark(copy.fact, solver.marks_of(source) & marks.HAS_WORDS)
    solver.store_field(copy, None, solver.read(source.contents))
    solver.read(copy.watch)  # it may yet be found to lose keys
    for key in (*(source.shape.keys if source.shape else ()), *source.written):
        solver.store_field(copy, key, solver.read(source.field(key)))
        if key in source.written or not copy.always_has(key):
            solver.note_written(copy, key)
