"""Make a scratch array, such as a search's queue, in the memory of the last one that the same operation made.

Then a loop that makes only those never fills the nursery. runtime/c/core/spares.c keeps the last of each.
Finding them needs facts and weights. Using them comes after every pass that knows the usual makers.  Keeps: SSA.
"""

from collections import defaultdict
from typing import Final

from toolchain.layout.encoding import SPARE_SLOTS
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.ir import Function, Value, constant
from toolchain.mcode.primitives.texts import JOIN_TEXTS
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import DEEP_MARKS
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import Point, Survey, live_points
from toolchain.streamline.nulls import REQUIRE
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.reuse.variables import Variables
from toolchain.streamline.specialise.arrays import LONGEST_FILLED_INLINE
from toolchain.streamline.weights import is_busy

TEMPLATE_SLOT: Final = SPARE_SLOTS - 1  # all templates share the last for their parts, which they use at once
_MOST_TRIED: Final = 2 * SPARE_SLOTS
_SHORTEST_REFILLED: Final = 24
_MOST_ROOM: Final = 1000  # elements
# These keep nothing of an array, and give no part of its memory to another.
_LOOK_INSIDE: Final = frozenset(
    (
        *ops.INDEXED,
        *ops.TAKING,
        *(ops.PUSH, ops.POP, ops.INIT_ELEMENT, ops.PART_AT, ops.LENGTH, ops.IS_KIND, ops.CONCATENATE, ops.SORTED),
        *(JOIN_TEXTS, REQUIRE),
    )
)


def find_scratch_arrays(solver: Solver) -> dict[Value, int]:
    """The operations that make them, each with its slot."""
    makers = [
        point
        for point in live_points(solver)
        if point.value.op in ops.ARRAY_MAKERS
        and is_busy(point.function, point.block)
        and not _is_short_fill(solver, point.value)
    ]
    if not makers:
        return {}
    survey = _Survey(solver)
    unkept = [point for point in makers if not survey.origins_from(point.value) & survey.refused]
    busiest = sorted(unkept, key=lambda point: -point.runs)[:_MOST_TRIED]
    variables = Variables(solver)
    chosen = [point for point in busiest if _last_is_dead(variables, survey.origins_from(point.value), point)]
    return {point.value: slot for slot, point in enumerate(chosen[:TEMPLATE_SLOT])}


def _is_short_fill(solver: Solver, maker: Value) -> bool:
    """One that the runtime makes, but never in a spare."""
    if maker.op not in (ops.FILLED_ARRAY, ops.BLANK_ARRAY):
        return False
    length = solver.nodes[maker].args[0].fact
    return length.high < _SHORTEST_REFILLED and not length.low == length.high <= LONGEST_FILLED_INLINE


def _last_is_dead(variables: Variables, origins: int, point: Point) -> bool:
    return not variables.still_needed(origins, point) and not variables.are_needed_by_callers(origins, point.function)


class _Survey(Survey):
    """It refuses the arrays that anything but a function's variables may hold."""

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver, k.ARRAY)
        self._finished: defaultdict[Value, int] = defaultdict(int)
        for value in self.places:
            if value.op is ops.FINISH_ARRAY:
                self._finished[value.args[0]] |= solver.nodes[value].fact.origins
        for origin in solver.origins.all:
            self.refused |= origin.held() | (origin.bit if origin.marks & DEEP_MARKS else 0)
            for capture in origin.captures:
                self.refused |= capture.fact.origins
        for place in solver.globals.values():
            self.refused |= place.fact.origins

    def can_rewrite(self, node: Node, index: int) -> bool:
        op = node.value.op
        if op is ops.FINISH_ARRAY:
            return node.value.args[0].op in ops.ARRAY_MAKERS
        return op in _LOOK_INSIDE or (op in (ops.TAKE_JOINED, ops.EXTEND) and index == 1)

    def origins_from(self, maker: Value) -> int:
        return self.solver.nodes[maker].fact.origins | self._finished[maker]


def use_spares(function: Function, slots: dict[Value, int]) -> None:
    for value in function.values():
        if value not in slots:
            continue
        slot = constant(slots[value])
        if value.op is ops.FILLED_ARRAY:
            value.op, value.args = unchecked.REFILL_SPARE, [*value.args, slot]
        elif last_index := _last_index_of(value):
            elements = value.args if value.op is ops.NEW_ARRAY else []
            value.op, value.args, value.aux = unchecked.SPARE_ARRAY, [slot, last_index, *elements], None


def _last_index_of(maker: Value) -> Value | None:
    """That it must have room for."""
    if maker.op is ops.NEW_ARRAY:
        room = len(maker.args) + (maker.aux or 0)
        return constant(room - 1) if room <= _MOST_ROOM else None
    is_from_zero = maker.op is ops.ARRAY_FOR_RANGE and integer_in(maker.args[0]) == 0 and maker.args[1].kinds == k.INT
    return maker.args[-1] if is_from_zero or maker.op is unchecked.ARRAY_UP_TO else None
