"""Make a literal that is only pushed just there, so that inference sees its parts as the tests on the way narrow them.

`filter([[x - 1, y], [x + 1, y]], is_inside)` then gives points that are known to be inside.  Keeps: SSA.
"""

from toolchain.mcode import ops
from toolchain.mcode.ir import Function
from toolchain.streamline.edit import count_uses
from toolchain.streamline.objects.tuples import MAKERS


def sink_literals(function: Function) -> None:
    homes = {value: block for block in function.blocks for value in block.body if value.op in MAKERS}
    pushes = [
        (block, value)
        for block in (function.blocks if homes else ())
        for value in block.body
        if value.op is ops.PUSH and homes.get(value.args[1], block) is not block
    ]
    if not pushes:
        return
    uses, loops = count_uses(function), function.dominators().loops()
    for block, push in pushes:
        literal = push.args[1]
        if uses[literal] == 1 and loops.get(homes[literal]) is loops.get(block):
            homes[literal].body.remove(literal)
            block.body.insert(block.body.index(push), literal)
