"""Store numbers unpacked, in the fields, arrays and variables that only compiled code looks into.

A number in steps is still a value that points nowhere, and null is still null. So the runtime can copy such a place,
grow it and look it up, as long as it never asks what the number is. Places that meet at one access go together.
Needs: facts.  Keeps: SSA.  Breaks: facts.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.ir import Function, Value
from toolchain.mcode.primitives.tables import STORED_KEYS
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.nodes import Place
from toolchain.streamline.analysis.origins import INSPECTED, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Rewriter, operations_in
from toolchain.streamline.nulls import REQUIRE

_MAKERS: Final = (*ops.ARRAY_MAKERS, ops.NEW_RECORD, ops.MEME, ops.NEW_CELL)
_COPIERS: Final = (*ops.RECORD_COPIES, *ops.ARRAY_COPIES)  # these look no deeper than their operands
# The kind of holder whose contents each reaches, and which operand it stores.
_CONTENTS: Final = {
    ops.GET_INDEX: (k.ARRAY, None),
    ops.POP: (k.ARRAY, None),
    ops.SET_INDEX: (k.ARRAY, 2),
    ops.INIT_ELEMENT: (k.ARRAY, 2),
    ops.PUSH: (k.ARRAY, 1),
    ops.LOAD_CELL: (k.CELL, None),
    ops.STORE_CELL: (k.CELL, 1),
}
# These look at no number inside their operands, but by the accesses that `_accesses` lists.
_UNDERSTOOD: Final = frozenset(
    (
        *(*_MAKERS, *ops.FIELD_READS, *ops.KEYED, *_CONTENTS, ops.SET_FIELD, ops.STORE_GLOBAL),
        *(ops.PHI, ops.NEW_FUNCTION, ops.CAPTURE),
        *(ops.PROTO, ops.LENGTH, ops.KEYS, STORED_KEYS, ops.STONE, ops.IS_STONE, ops.IS_REUSABLE),
        *(ops.CALL, ops.CALL_BACK, ops.GO, ops.ATTEMPT, unchecked.CALL_DIRECT, unchecked.HAS_CODE),
        *(ops.IS_KIND, ops.SAME, ops.EQUAL, ops.TRUTHY, REQUIRE),
    )
)


class _Access(NamedTuple):
    value: Value
    stored: int | None  # the operand; None for a read
    places: list[Place]


def store_in_steps(solver: Solver) -> bool:
    """Tells whether it changed anything."""
    blocks = [block for function in solver.results for block in function.blocks if block in solver.live_blocks]
    values = operations_in(blocks)
    accesses = [access for value in values for access in _accesses(solver, value) if access.places]
    exposed = _exposed(solver, values)
    chosen: dict[Value, list[int | None]] = {}
    for group in _groups(accesses):
        if _suits(solver, group, exposed):
            for access in group:
                chosen.setdefault(access.value, []).append(access.stored)
    for function in solver.results if chosen else ():
        _convert(solver, function, chosen)
    return bool(chosen)


def _accesses(solver: Solver, value: Value) -> Iterator[_Access]:
    op, origins = value.op, solver.origins
    node = solver.nodes[value]
    if op in (ops.LOAD_GLOBAL, ops.STORE_GLOBAL):
        yield _Access(value, 0 if value.args else None, [solver.global_place(value.aux)])
    elif op in _CONTENTS:
        kind, stored = _CONTENTS[op]
        yield _Access(value, stored, [origin.contents for origin in origins.among(node.args[0].fact, kind)])
    elif op is ops.SET_FIELD:
        yield _Access(value, 2, [each.field(value.args[1].aux) for each in origins.among(node.args[0].fact, k.RECORD)])
    elif op in ops.FIELD_READS:
        chain = _with_prototypes(solver, node.args[0].fact)
        yield _Access(value, None, [origin.field(value.args[1].aux) for origin in chain])
    elif op is ops.NEW_RECORD:
        for index, key in enumerate(value.aux.keys, value.aux.has_prototype):
            yield _Access(value, index, [origin.field(key) for origin in origins.among(node.fact, k.RECORD)])
    elif op in (ops.NEW_ARRAY, ops.NEW_CELL, ops.FILLED_ARRAY):
        for index in range(op is ops.FILLED_ARRAY, len(value.args)):
            yield _Access(value, index, [origin.contents for origin in origins.listed(node.fact.origins)])


def _with_prototypes(solver: Solver, records: Fact) -> list[Origin]:
    chain = solver.origins.among(records, k.RECORD)
    seen = records.origins
    for link in chain:
        chain += solver.origins.listed(link.prototype.fact.origins & ~seen)
        seen |= link.prototype.fact.origins
    return chain


def _exposed(solver: Solver, values: list[Value]) -> int:
    """The origins whose numbers are reached in some other way than by the listed accesses."""
    shown = exposed = 0
    for value in values:
        operands = [arg.fact for arg in solver.nodes[value].args]
        if value.op in _COPIERS:
            for operand in operands:
                exposed |= operand.origins
        elif value.op not in _UNDERSTOOD:
            for operand in operands:
                shown |= operand.origins
        elif value.op in ops.KEYED:  # an error may show the key
            shown |= operands[1].origins
        if value.op in ops.INDEXED and operands[0].kinds & k.RECORD:
            exposed |= operands[0].origins | sum(link.bit for link in _with_prototypes(solver, operands[0]))
    return shown | solver.origins.within(shown) | exposed


def _groups(accesses: list[_Access]) -> list[list[_Access]]:
    leaders: dict[Place, Place] = {}

    def leader(place: Place) -> Place:
        while (above := leaders.get(place, place)) is not place:
            leaders[place] = leaders.get(above, above)
            place = above
        return place

    for access in accesses:
        for place in access.places[1:]:
            leaders[leader(place)] = leader(access.places[0])
    groups: dict[Place, list[_Access]] = {}
    for access in accesses:
        groups.setdefault(leader(access.places[0]), []).append(access)
    return list(groups.values())


def _suits(solver: Solver, group: list[_Access], exposed: int) -> bool:
    kinds = 0
    for access in group:
        node = solver.nodes[access.value]
        kinds |= (node if access.stored is None else node.args[access.stored]).fact.kinds
    if not kinds & k.FRACTION or kinds & ~ops.NUMERIC:
        return False
    return all(_is_private(place, exposed) for access in group for place in access.places)


def _is_private(place: Place, exposed: int) -> bool:
    origin = place.owner
    if origin is None:  # a global
        return True
    if origin.kind == k.RECORD and not (place.fact.kinds or origin.contents.fact.kinds):  # it never has the field
        return True
    is_seen = origin.marks & INSPECTED or origin.bit & exposed
    return origin.maker is not None and origin.maker.op in _MAKERS and not is_seen


def _convert(solver: Solver, function: Function, chosen: dict[Value, list[int | None]]) -> None:
    rewriter = Rewriter(function)

    def convert(value: Value) -> Value:
        for index in chosen.get(value, ()):
            if index is None:
                read = rewriter.emit(value.op, value.args, value.aux)
                fact = solver.nodes[value].fact
                return rewriter.emit(unchecked.FROM_STEPS, [read], unchecked.Stored(fact.kinds, fact.low, fact.high))
            value.args[index] = rewriter.emit(unchecked.TO_STEPS, [value.args[index]])
        return rewriter.keep(value)

    rewriter.rewrite(convert)
