"""Make `text(s, 0, i) + middle + text(s, j)` in one step, with no slices. The middle may be left out.

It adds cold paths, so it comes after inlining.  Needs: kinds, weights.  Keeps: SSA.
"""

from typing import NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, WRITES
from toolchain.mcode.ir import Block, Function, KindTest, Value, constant
from toolchain.mcode.primitives.texts import SLICE_TEXT, SPLICE_TEXT
from toolchain.streamline.edit import Fallback, Rewriter, count_uses
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.tidy import tidy

_LEAST_RUNS = 8.0


class _Splice(NamedTuple):
    operands: list[Value]
    steps: list[Value]  # all that the last sum stands for, in an order that they can run in


def splice_texts(function: Function) -> None:
    busy = [block for block in function.blocks if not block.cold and function.weight * block.weight >= _LEAST_RUNS]
    if sum(value.op is SLICE_TEXT for block in busy for value in block.body) < 2:
        return
    uses = count_uses(function)
    splices = {last: found for block in busy for last in block.body if (found := _match(block, last, uses))}
    if not splices:
        return
    for splice in list(splices.values()):  # the first sum of one may look like another
        for step in splice.steps:
            splices.pop(step, None)
    waiting = {step for splice in splices.values() for step in splice.steps}
    for block in function.blocks:
        block.body = [value for value in block.body if value not in waiting]
    rewriter = Rewriter(function)
    rewriter.rewrite(lambda value: _emit(rewriter, value, splices[value]) if value in splices else rewriter.keep(value))
    tidy(function)


def _slice_steps(part: Value) -> list[Value]:
    """The slice, and then what a template does to it."""
    steps = [part.args[0], part] if part.op is ops.TO_TEXT else [part]
    return steps if steps[0].op is SLICE_TEXT else []


def _match(block: Block, last: Value, uses: dict[Value, int]) -> _Splice | None:
    if last.op is not ops.ADD:
        return None
    sums = [first for first in last.args[:1] if first.op is ops.ADD]
    before, middle = sums[0].args if sums else (last.args[0], constant(""))
    head, tail = _slice_steps(before), _slice_steps(last.args[1])
    steps = [*head, *sums, *tail]
    if not (head and tail and middle.kinds & k.TEXT) or any(uses[step] > 1 for step in steps):
        return None
    (text, zero, start), (same_text, end, rest) = head[0].args, tail[0].args
    if text is not same_text or integer_in(zero) != 0 or rest.kinds != k.NULL:
        return None
    if text.kinds & ~(k.TEXT | k.NULL | k.HEAP) or any((integer_in(bound) or 0) < 0 for bound in (start, end)):
        return None
    if sums:  # which may disrupt
        passed = block.body[block.body.index(sums[0]) : block.body.index(last)] if sums[0] in block.body else None
        if passed is None or any(value.op.effects & (WRITES | CALLS) for value in passed):
            return None
    return _Splice([text, start, end, middle], steps)


def _emit(rewriter: Rewriter, last: Value, splice: _Splice) -> Value | None:
    def as_written() -> Value:
        rewriter.block.body += splice.steps
        return rewriter.emit(ops.ADD, list(last.args), kinds=last.kinds)

    unusual = Fallback(rewriter, as_written)
    for operand, kind in zip(splice.operands, SPLICE_TEXT.operand_kinds or (), strict=True):
        unusual.require(rewriter.emit(ops.IS_KIND, [operand], KindTest(kind)))
    made = rewriter.emit(SPLICE_TEXT, list(splice.operands))
    unusual.require(rewriter.emit(ops.IS_KIND, [made], KindTest(k.TEXT)))
    return unusual.join(made)
