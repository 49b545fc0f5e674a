"""Find the expressions of integers to work out as one, so that every null and overflow in them takes one way out."""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Function, Value
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import count_uses
from toolchain.streamline.nulls import ARITHMETIC, INDEXED_READS, SUMS

_DEEPEST: Final = 8


class Trees:
    """Each of their operations may give null, and has only integers and null for operands."""

    def __init__(self, solver: Solver, function: Function) -> None:
        self.solver = solver
        self.inner: set[Value] = set()  # only the next operation up uses them
        self.roots: set[Value] = set()
        uses = count_uses(function)
        for block in function.blocks:
            depths: dict[Value, int] = {}
            for value in block.body:
                if value.op in INDEXED_READS and value.args[1] in depths:
                    self.roots.add(value.args[1])  # its test for null then joins that of the bounds
                if value.op not in ARITHMETIC or not self._is_whole(value):
                    continue
                depths[value] = 1
                if value.op not in (ops.ADD, ops.SUBTRACT):
                    self.roots.add(value)
                for arg in value.args:
                    if depths.get(arg, _DEEPEST) < _DEEPEST and uses[arg] == 1:
                        depths[value] = max(depths[value], depths[arg] + 1)
                        self.inner.add(arg)
                        self.roots.add(value)

    def _is_whole(self, value: Value) -> bool:
        node = self.solver.nodes[value]
        left, right = (arg.fact for arg in node.args)
        if node.fact.kinds != k.INT | k.NULL or (left.kinds | right.kinds) & ~(k.INT | k.NULL):
            return False
        return value.op in SUMS or (value.op is not ops.DIVIDE and right.low > 0)
