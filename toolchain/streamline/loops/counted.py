"""Recognise a loop that counts."""

from toolchain.graph import Loop
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Value
from toolchain.streamline.peepholes import integer_in


def counter_of(loop: Loop[Block]) -> Value | None:
    """The phi that goes up by one, if the loop ends only when that reaches its limit."""
    header, test = loop.header, loop.header.control
    if len(header.preds) != 2 or not test or test.op not in (ops.LESS, ops.LESS_EQUAL):
        return None
    counter = test.args[0]
    if counter not in header.phis:
        return None
    step = counter.args[header.preds[1] in loop.blocks]
    if step.op is not ops.ADD or step.args[0] is not counter or integer_in(step.args[1]) != 1:
        return None
    exits = [successor for block in loop.blocks for successor in block.succs if successor not in loop.blocks]
    return counter if exits == [header.succs[1]] else None


def is_library_step(value: Value) -> bool:
    """The library adds 1 only to whole numbers, so such a step cannot disrupt."""
    return value.op is ops.ADD and integer_in(value.args[1]) == 1 and value.site is not None and value.site.is_library
