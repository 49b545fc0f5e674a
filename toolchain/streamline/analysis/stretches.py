"""Divide a function into stretches in which no array gets shorter, so that a length read in one holds throughout."""

from typing import Final

from toolchain.graph import Dominators
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, KEEPS
from toolchain.mcode.ir import Block, Value

_SHRINKING: Final = (ops.POP, *ops.TAKING.values())


class Stretches:
    def __init__(self, dominators: Dominators[Block]) -> None:
        self.homes = {value: block for block in dominators.order for value in block.phis + block.body}
        self.starts: dict[Value | Block, Value | Block] = {}  # for a value, and for the end of a block
        loops = dominators.loops()
        ends = {value for value in self.homes if value.op.effects & (CALLS | KEEPS) or value.op in _SHRINKING}
        shrinking = {self.homes[value] for value in ends}
        for block in dominators.order:
            arriving = {self.starts[pred] for pred in block.preds if pred in self.starts}
            loop = loops.get(block)
            heads_shrinking_loop = loop and loop.header is block and not shrinking.isdisjoint(loop.blocks)
            start = arriving.pop() if len(arriving) == 1 and not heads_shrinking_loop else block
            for value in block.phis + block.body:
                start = self.starts[value] = value if value in ends else start
            self.starts[block] = start
