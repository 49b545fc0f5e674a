"""Choose each record's shape.

Where the program can never list a record's keys, fields that it gains later get slots from the start, and fields are
ordered so that records which meet at a use keep a shared field at the same offset. Where it can, such fields get
vacant slots, and the runtime notes the order in which they are filled.
"""

from collections import Counter

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import Value
from toolchain.streamline.analysis.origins import COPIED, DELETED, INSPECTED, IS_KEY, KEYED, MOST_NAMED_KEYS, Origin
from toolchain.streamline.analysis.solver import Solver

MOST_TESTS = 8  # of shapes, at one use
_MOST_RESERVED = 16
_MOST_LATE = 6
_FEW_RECORDS = 64  # from one literal: these may have a slot for each key that is named
_MOST_COPIED = 32  # fields, for a copy to be made inline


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
    free = {}
    for origin, shape in layouts.items():
        if not origin.maker or origin.marks & COPIED or not _is_made_inline(solver, origin.maker):
            continue
        is_dictionary = origin.contents.fact.kinds and not shape.keys
        gained = [key for key in origin.written if key not in shape.keys and not is_dictionary]
        is_rare = origin.maker in made_rarely
        if origin.marks & (INSPECTED | KEYED):
            late = gained[: MOST_NAMED_KEYS if is_rare else _MOST_LATE]
            layouts[origin] = Shape((*shape.keys, *late), shape.has_prototype, len(late))
        else:
            reserved = [key for key in gained if _can_reserve(solver, origin, key)]
            free[origin] = [*shape.keys, *reserved[: MOST_NAMED_KEYS if is_rare else _MOST_RESERVED]]
    for group in _groups(solver, sum(origin.bit for origin in free)):
        popularity = Counter(key for origin in group for key in free[origin])
        rank = {key: index for index, (key, _) in enumerate(popularity.most_common())}
        for origin in group:
            layouts[origin] = Shape(tuple(sorted(free[origin], key=rank.__getitem__)), layouts[origin].has_prototype)
    return layouts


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
    chain = solver.origins.among(origin.prototype.fact, k.RECORD)
    for link in chain:
        if link.in_heap and (key in link.written or link.contents.fact.kinds or link.marks & KEYED):
            return False
        chain += [each for each in solver.origins.among(link.prototype.fact, k.RECORD) if each not in chain]
    return True


def _groups(solver: Solver, candidates: int) -> list[list[Origin]]:
    """Split the candidates into sets that never meet at a field access."""
    meetings = {
        node.args[0].fact.origins & candidates: None
        for value, node in solver.nodes.items()
        if value.op in (ops.GET_FIELD, ops.GET_METHOD, ops.SET_FIELD)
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
