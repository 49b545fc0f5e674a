"""What a program does with the objects of one kind, for the passes that give some of them another form.

Origins that meet at an operation must change together. Each such group is a *family*, written as a set of bits.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, Op
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.solver import Solver

# What an operation does with its operands from this one on is the same for an array and for a record.
_INDIFFERENT_FROM: Final = {
    **ops.FIRST_KEPT,
    **dict.fromkeys((ops.PHI, ops.SAME, ops.EQUAL, ops.TRUTHY), 0),
    ops.FILLED_ARRAY: 1,
}


class Point(NamedTuple):
    function: Function
    block: Block
    value: Value

    @property
    def runs(self) -> float:
        return self.function.weight * self.block.weight


def live_points(solver: Solver) -> Iterator[Point]:
    for function in solver.results:
        for block in function.blocks:
            if block in solver.live_blocks:
                yield from (Point(function, block, value) for value in block.body)


def only_passes_on(op: Op, index: int) -> bool:
    """Whether the operation never looks inside that operand."""
    if op.effects & CALLS:
        return index > 0 and op.c_name is None
    return op in _INDIFFERENT_FROM and index >= _INDIFFERENT_FROM[op]


def merge_overlapping(sets: Iterable[int]) -> list[int]:
    groups: list[int] = []
    met = 0
    for each in dict.fromkeys(sets):
        if each & met:
            merged = each | sum(group for group in groups if group & each)
            groups = [*(group for group in groups if not group & each), merged]
        elif each:
            groups.append(each)
        met |= each
    return groups


def all_that_meet(origins: int, groups: list[int]) -> int:
    """Those origins, and the rest of each of merge_overlapping's groups that has any of them."""
    return origins | sum(group for group in groups if group & origins)


class Survey(ABC):
    def __init__(self, solver: Solver, kind: int) -> None:
        self.solver = solver
        self.of_kind = solver.origins.of_kind[kind]
        self.places: dict[Value, Point] = {}
        self.meetings: dict[Value, int] = {}  # the origins that each operation makes or looks into
        self.refused = 0
        for point in live_points(solver):
            self.places[point.value] = point
            self._note(solver.nodes[point.value])

    @abstractmethod
    def can_rewrite(self, node: Node, index: int) -> bool:
        """Whether the pass has another form of the operation, for when that operand has changed."""

    def is_indifferent(self, op: Op, index: int) -> bool:
        return only_passes_on(op, index)

    def _note(self, node: Node) -> None:
        for index, arg in enumerate(node.args):
            if origins := arg.fact.origins & self.of_kind:
                if self.can_rewrite(node, index):
                    self.meet(node.value, origins)
                elif not self.is_indifferent(node.value.op, index):
                    self.refused |= origins

    def meet(self, value: Value, origins: int) -> None:
        self.meetings[value] = self.meetings.get(value, 0) | origins

    def families(self, seeds: Iterable[int]) -> list[int]:
        """Those of the seeds, but for any that is refused."""
        groups = merge_overlapping(self.meetings.values())
        found = dict.fromkeys(all_that_meet(seed, groups) for seed in seeds)
        return [family for family in found if not family & self.refused]

    def operations_on(self, family: int) -> list[Value]:
        return [value for value, met in self.meetings.items() if met & family]
