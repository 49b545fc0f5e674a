"""Bound what a loop adds up, by how often the loop can go round. A total that is bounded cannot overflow."""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Block
from toolchain.streamline.analysis import narrowing
from toolchain.streamline.analysis.facts import NOTHING, Fact, integers, join
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.solver import Solver

_MOST_STEPS: Final = 60
_STILL: Final = integers(0, 0)


def total_range(solver: Solver, phi: Node, entering: Fact) -> Fact | None:
    """The integers that a phi at the head of a loop can reach from those that enter, if the loop only adds to it."""
    control = phi.aux.block.control
    if control is None or phi.value in control.args or not entering.kinds & k.INT:
        return None
    change = _Drift(solver).over_loop(phi)
    if change is None or entering.low + change.low < k.INT_MIN or entering.high + change.high > k.INT_MAX:
        return None
    return integers(entering.low + change.low, entering.high + change.high)


def _bare(node: Node) -> Node:
    while node.rule is narrowing.narrowed:
        node = node.args[0]
    return node


def _inputs(phi: Node, back: bool) -> list[Node]:
    return [arg for arg, is_back in zip(phi.args, phi.aux.back_edges, strict=True) if is_back == back]


def _sum(left: Fact, right: Fact) -> Fact:
    return integers(left.low + right.low, left.high + right.high) if left.kinds and right.kinds else NOTHING


class _Drift:
    """How far one value can be from another. NOTHING is a path not yet known to be taken, and None is no bound."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.steps = 0

    def over_loop(self, phi: Node) -> Fact | None:
        step = self._of_all(_inputs(phi, back=True), phi)
        trips = None if step is None else self._most_trips(phi.aux.block)
        if step is None or trips is None or self.solver.read(phi).kinds & k.FRACTION:
            return None
        step = join(step, _STILL)
        return integers(step.low * trips, step.high * trips)

    def _most_trips(self, header: Block) -> int | None:
        """By the counter that the loop tests, if each trip moves it the same way."""
        tested = header.control.args if header.control else []
        for counter in (self.solver.nodes[phi] for phi in header.phis if phi in tested):
            step = self._of_all(_inputs(counter, back=True), counter)
            first, last = (self._joined(_inputs(counter, back)) for back in (False, True))
            if step is None or (first.kinds | last.kinds) & ~k.INT:
                continue
            if step.low > 0:
                return max(last.high - first.low, 0)
            if step.high < 0:
                return max(first.high - last.low, 0)
        return None

    def _joined(self, nodes: list[Node]) -> Fact:
        fact = NOTHING
        for node in nodes:
            fact = join(fact, self.solver.read(node))
        return fact

    def _of_all(self, nodes: list[Node], base: Node) -> Fact | None:
        result = NOTHING
        for node in dict.fromkeys(map(_bare, nodes)):
            if (drift := self._of(node, base)) is None:
                return None
            result = join(result, drift)
        return result

    def _of(self, node: Node, base: Node) -> Fact | None:
        self.steps += 1
        op = node.value.op
        if node is base or self.steps > _MOST_STEPS:
            return _STILL if node is base else None
        if op is ops.PHI:
            start = self._of_all(_inputs(node, back=False), base)
            if start is None or not any(node.aux.back_edges):
                return start
            change = self.over_loop(node)
            return None if change is None else _sum(start, change)
        if op not in (ops.ADD, ops.SUBTRACT):
            return None
        amount = self.solver.read(node.args[1])
        start = None if amount.kinds & ~(k.INT | k.NULL) else self._of(_bare(node.args[0]), base)
        if start is None:
            return None
        return _sum(start, integers(amount.low, amount.high) if op is ops.ADD else integers(-amount.high, -amount.low))
