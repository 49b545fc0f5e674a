"""Whether an operation that checks its operands may run later than it was written.

Folding has relied on that check for all that follows, so the operations that it passes must trust nothing.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, DISRUPTS, WRITES
from toolchain.mcode.ir import Value

_TRUST_ONLY_KINDS: Final = (ops.CODE_POINT_AT, ops.CHARACTER, ops.CAPTURE, ops.LOAD_CELL)


def may_overtake_a_check(value: Value) -> bool:
    op = value.op
    if op.effects & (WRITES | CALLS):
        return False
    taken = op.operand_kinds or ()
    if op in _TRUST_ONLY_KINDS:
        return not any(arg.kinds & ~(kinds | k.HEAP) for arg, kinds in zip(value.args, taken, strict=True))
    return bool(op.effects & DISRUPTS) or all(kinds in (k.ANY, k.BITS) for kinds in taken)
