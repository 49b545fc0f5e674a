"""Prove that an index is inside its array: by ranges, or because it was compared with that array's length."""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Value
from toolchain.streamline.analysis import narrowing
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import SHRINKS
from toolchain.streamline.analysis.solver import Solver

_SEARCH_STEPS: Final = 40


def in_bounds(solver: Solver, access: Node, kind: int = k.ARRAY) -> bool:
    """Whether the index, if it is an integer, names an element of the array or text, if it is of that kind."""
    array, index = access.args[:2]
    if index.fact.low < 0:
        return False
    origins = solver.origins.among(array.fact, kind)
    shortest = k.INT_MAX + 1
    for origin in origins:
        if (length := solver.read(origin.length).low) < shortest:
            shortest = length
    if index.fact.high < shortest:
        return True
    shrinks = kind == k.ARRAY and any(solver.marks_of(origin) & SHRINKS and origin.in_heap for origin in origins)
    return access.aux is not None and _Search(solver, access, shortest, shrinks).is_below_length(index, 0)


def is_sure_element(solver: Solver, read: Value) -> bool:
    """Whether it is a read that inference saw, and that is sure to find an element of an array."""
    node = solver.nodes.get(read) if read.op is ops.GET_INDEX else None
    return bool(node and [arg.fact.kinds for arg in node.args] == [k.ARRAY, k.INT] and in_bounds(solver, node))


class _Search:
    """Follows upper bounds from the index to the length."""

    def __init__(self, solver: Solver, access: Node, shortest: int, shrinks: bool) -> None:
        self.solver = solver
        self.access = access
        self.array = self._identity(access.args[0].value)
        self.stretches = solver.stretches[access.aux]
        self.shortest = shortest
        self.shrinks = shrinks
        self.steps = 0
        self.assumed: dict[Node, int] = {}  # of the phis on the way here

    def _identity(self, array: Value) -> object:
        return array.aux if array.op is ops.LOAD_GLOBAL and array.aux in self.solver.constant_globals else array

    def _is_as_long_at(self, point: Value | Block) -> bool:
        if not self.shrinks:
            return True
        starts = self.stretches.starts
        return point in starts and starts[point] is starts.get(self.access.value)

    def is_below_length(self, node: Node, slack: int) -> bool:
        """`slack` is how far below the node the index is known to be."""
        self.steps += 1
        value, fact = node.value, self.solver.read(node)
        if self.steps > _SEARCH_STEPS or fact.kinds & k.FRACTION:
            return False
        if fact.high - slack < self.shortest:
            return True
        if node.rule is narrowing.narrowed:
            return self._by_test(node, slack) or self.is_below_length(node.args[0], slack)
        if value.op is ops.LENGTH:
            return slack > 0 and self._identity(value.args[0]) is self.array and self._is_as_long_at(value)
        if value.op is ops.PHI:
            return self._by_induction(node, slack)
        if value.op not in (ops.ADD, ops.SUBTRACT, ops.FLOOR_DIVIDE, ops.REMAINDER):
            return False
        left, right = map(self.solver.read, node.args)
        if right.kinds & k.FRACTION or left.kinds & k.FRACTION:
            return False
        if value.op is ops.REMAINDER:
            return right.low >= 0 and self.is_below_length(node.args[1], slack + 1)
        if value.op is ops.FLOOR_DIVIDE:
            return left.low >= 0 and right.low >= 0 and self.is_below_length(node.args[0], slack)
        return self.is_below_length(node.args[0], slack - (right.high if value.op is ops.ADD else -right.low))

    def _by_test(self, node: Node, slack: int) -> bool:
        narrow = node.aux.narrow
        if narrow is narrowing.inside:
            if node.aux.unless_null and self.solver.read(node.args[-1]).kinds & k.NULL:
                return False
            return slack >= 0 and not self.shrinks and self._identity(node.aux.other) is self.array
        is_upper_bound = node.aux.key is None and narrow in (narrowing.below, narrowing.at_most)
        return is_upper_bound and self.is_below_length(node.args[1], slack + (narrow is narrowing.below))

    def _by_induction(self, phi: Node, slack: int) -> bool:
        if phi in self.assumed:
            return slack >= self.assumed[phi]
        block = phi.aux.block
        if not all(map(self._is_as_long_at, block.preds)):
            return False
        # What held of an array on an earlier trip says nothing of one that the loop has read since.
        if any(phi.aux.back_edges) and isinstance(self.array, Value) and self.array.op is not ops.CONSTANT:
            home = self.stretches.homes.get(self.array)
            if home and self.solver.dominators[self.access.aux].dominates(block, home):
                return False
        self.assumed[phi] = slack
        holds = all(self.is_below_length(arg, slack) for arg in phi.args)
        del self.assumed[phi]
        return holds


def constant_step(value: Value) -> int | None:
    if value.op in (ops.ADD, ops.SUBTRACT) and value.args[1].op is ops.CONSTANT and value.args[1].kinds == k.INT:
        return int(value.args[1].aux if value.op is ops.ADD else -value.args[1].aux)
    return None
