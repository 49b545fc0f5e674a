"""Choose each record's shape.

A field that a record gains later gets a slot from the start. Where the program cannot tell which keys the record has,
the slot holds what reading it would give; elsewhere it is vacant at first. Where the program cannot list the keys,
fields are ordered so that records which meet at a use keep a shared field at the same offset.
"""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Value
from toolchain.streamline.analysis.origins import (
    COPIED,
    DELETED,
    INSPECTED,
    IS_KEY,
    KEYED,
    LISTED,
    MOST_NAMED_KEYS,
    Origin,
)
from toolchain.streamline.analysis.solver import Solver

MOST_TESTS = 8  # of shapes, at one use
_MOST_RESERVED = 16
_MOST_IN_ORDER = 6
_MOST_SHARED = 16  # fields, for records that meet at a computed key to have them all
_FEW_RECORDS = 64  # from one literal: these may have a slot for each key that is named
_MOST_COPIED = 32  # fields, for a copy to be made inline
_BY_NAME = (ops.GET_FIELD, ops.GET_METHOD, ops.SET_FIELD)
_BY_KEY = (ops.GET_INDEX, ops.SET_INDEX, ops.HAS_KEY, ops.DELETE_KEY)


class _Fields(NamedTuple):
    present: list[str]
    late: list[str]


def choose_layouts(solver: Solver) -> dict[Origin, Shape]:
    layouts = {origin: origin.shape for origin in solver.origins.all if origin.shape}
    made_rarely = {
        value
        for function in solver.results
        for block in function.blocks
        if function.weight * block.weight <= _FEW_RECORDS
        for value in block.body
        if value.op is ops.NEW_RECORD
    }
    free: dict[Origin, _Fields] = {}
    for origin, shape in layouts.items():
        if not origin.maker or origin.marks & COPIED or not _is_made_inline(solver, origin.maker):
            continue
        is_dictionary = origin.contents.fact.kinds and not shape.keys
        gained = [key for key in origin.written if key not in shape.keys and not is_dictionary]
        is_rare = origin.maker in made_rarely
        if origin.marks & (INSPECTED | LISTED):
            late = gained[: MOST_NAMED_KEYS if is_rare else _MOST_IN_ORDER]
            layouts[origin] = Shape((*shape.keys, *late), shape.has_prototype, len(late))
        else:
            keys = [*shape.keys, *gained[: MOST_NAMED_KEYS if is_rare else _MOST_RESERVED]]
            free[origin] = _split(solver, [origin], keys)
    for group in _groups(solver, sum(origin.bit for origin in free), _BY_KEY)[:-1]:
        keys = list(dict.fromkeys(key for origin in group for key in chain(*free[origin])))
        if len(keys) <= _MOST_SHARED and len({layouts[origin].has_prototype for origin in group}) == 1:
            free |= dict.fromkeys(group, _split(solver, group, keys))
    for group in _groups(solver, sum(origin.bit for origin in free), _BY_NAME + _BY_KEY):
        popularity = Counter(key for origin in group for key in chain(*free[origin]))
        rank = {key: index for index, (key, _) in enumerate(popularity.most_common())}
        for origin in group:
            present, late = (sorted(keys, key=rank.__getitem__) for keys in free[origin])
            layouts[origin] = Shape((*present, *late), layouts[origin].has_prototype, len(late), keeps_order=not late)
    return layouts


def _split(solver: Solver, origins: list[Origin], keys: list[str]) -> _Fields:
    fields = _Fields([], [])
    for key in keys:
        is_present = all(each.always_has(key) or _can_reserve(solver, each, key) for each in origins)
        (fields.present if is_present else fields.late).append(key)
    return fields


def _is_made_inline(solver: Solver, maker: Value) -> bool:
    return maker.op is ops.NEW_RECORD or (maker.op is ops.COPY_RECORD and is_plain_copy(solver, maker))


def is_plain_copy(solver: Solver, copy: Value) -> bool:
    """Whether each source has just the fields of its shape, and the shapes are few enough to test for."""
    sources = solver.origins.among(solver.nodes[copy].args[0].fact, k.RECORD)
    for source in sources:
        if source.shape is None or len(source.shape.keys) > _MOST_COPIED or source.contents.fact.kinds:
            return False
        if not all(map(source.always_has, (*source.shape.keys, *source.written))) or (
            source.in_heap and source.marks & DELETED
        ):
            return False
    may_have_tables = any(source.in_heap and source.marks & IS_KEY for source in sources)  # and so fail any test
    return len({source.shape for source in sources}) <= (1 if may_have_tables else MOST_TESTS)


def _can_reserve(solver: Solver, origin: Origin, key: str) -> bool:
    """A reserved slot starts with what the prototype gives, so that must never change."""
    if origin.marks & KEYED:
        return False
    links = solver.origins.among(origin.prototype.fact, k.RECORD)
    for link in links:
        if link.in_heap and (key in link.written or link.contents.fact.kinds or link.marks & KEYED):
            return False
        links += [each for each in solver.origins.among(link.prototype.fact, k.RECORD) if each not in links]
    return True


def _groups(solver: Solver, candidates: int, accesses: tuple[Op, ...]) -> list[list[Origin]]:
    """Split the candidates into sets that never meet at those accesses. The last set comes to none."""
    meetings = {
        node.args[0].fact.origins & candidates: None for value, node in solver.nodes.items() if value.op in accesses
    }
    groups: list[int] = []
    met = 0
    for meeting in meetings:
        if meeting & met:
            merged = meeting | sum(group for group in groups if group & meeting)
            groups = [*(group for group in groups if not group & meeting), merged]
        elif meeting:
            groups.append(meeting)
        met |= meeting
    return [solver.origins.listed(group) for group in (*groups, candidates & ~met)]
