"""Divide a function into stretches in which no array gets shorter, so that a length read in one holds throughout."""

from toolchain.graph import Dominators, find_loops
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, KEEPS
from toolchain.mcode.ir import Block, Value


class Stretches:
    def __init__(self, dominators: Dominators[Block]) -> None:
        self.starts: dict[Value | Block, Value | Block] = {}  # for a value, and for the end of a block
        self.homes: dict[Value, Block] = {}
        loops = find_loops(dominators)
        shrinking = {block for block in dominators.order if any(map(_may_shrink, block.body))}
        for block in dominators.order:
            arriving = [self.starts[pred] for pred in block.preds if pred in self.starts]
            loop = loops.get(block)
            heads_shrinking_loop = loop and loop.header is block and not shrinking.isdisjoint(loop.blocks)
            start = arriving[0] if len(set(arriving)) == 1 and not heads_shrinking_loop else block
            for value in (*block.phis, *block.body):
                start = self.starts[value] = value if _may_shrink(value) else start
                self.homes[value] = block
            self.starts[block] = start


def _may_shrink(value: Value) -> bool:
    return value.op in (ops.POP, ops.TAKE_RANGE) or bool(value.op.effects & (CALLS | KEEPS))
