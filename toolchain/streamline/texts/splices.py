"""Make `text(s, 0, i) + middle + text(s, j)` in one step, with no slices. The middle may be left out.
A swap, which has two middles, takes two steps.

It adds cold paths, so it comes after inlining.  Needs: kinds, weights.  Keeps: SSA.
"""

from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, KindTest, Value, constant
from toolchain.mcode.primitives.texts import SLICE_TEXT, SPLICE_TEXT
from toolchain.streamline.edit import Fallback, Rewriter, count_uses
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.texts.delays import may_overtake_a_check
from toolchain.streamline.tidy import tidy
from toolchain.streamline.weights import is_busy

_MOST_GAPS: Final = 2
_FARTHEST: Final = 40  # operations, from the first sum to the last


class _Gap(NamedTuple):
    start: Value
    end: Value
    middle: Value


class _Splice(NamedTuple):
    text: Value
    gaps: list[_Gap]
    steps: list[Value]  # all that the last sum stands for, in an order that they can run in


def splice_texts(function: Function) -> None:
    busy = [block for block in function.blocks if is_busy(function, block)]
    if sum(value.op is SLICE_TEXT for block in busy for value in block.body) < 2:
        return
    uses = count_uses(function)
    splices: dict[Value, _Splice] = {}
    waiting: set[Value] = set()
    for block in busy:
        for last in reversed(block.body):
            if last.op is ops.ADD and last not in waiting and (splice := _match(block, last, uses)):
                splices[last] = splice
                waiting.update(splice.steps)
    if not splices:
        return
    for block in function.blocks:
        block.body = [value for value in block.body if value not in waiting]
    rewriter = Rewriter(function)
    rewriter.rewrite(lambda value: _emit(rewriter, value, splices[value]) if value in splices else rewriter.keep(value))
    tidy(function)


def _slice_steps(part: Value) -> list[Value]:
    """The slice, and then what a template does to it."""
    steps = [part.args[0], part] if part.op is ops.TO_TEXT else [part]
    return steps if steps[0].op is SLICE_TEXT else []


def _sums_before(block: Block, last: Value) -> list[Value]:
    """Those that lead up to it, first to last, for as long as they may wait for it. Each may disrupt."""
    sums = [last]
    end = block.body.index(last)
    for value in reversed(block.body[max(end - _FARTHEST, 0) : end]):
        if not may_overtake_a_check(value):
            break
        if value is sums[0].args[0] and value.op is ops.ADD:
            sums.insert(0, value)
    return sums


def _match(block: Block, last: Value, uses: dict[Value, int]) -> _Splice | None:
    if not _slice_steps(last.args[1]):
        return None
    sums = _sums_before(block, last)
    steps = _slice_steps(sums[0].args[0])
    if not steps or integer_in(steps[0].args[1]) != 0 or steps[0].args[0].kinds & ~(k.TEXT | k.NULL | k.HEAP):
        return None
    text, _, limit = steps[0].args
    gaps: list[_Gap] = []
    middle = None
    for step in sums:
        piece = _slice_steps(step.args[1])
        if piece and piece[0].args[0] is text:
            gaps.append(_Gap(limit, piece[0].args[1], middle or constant("")))
            limit, middle = piece[0].args[2], None
            steps += piece
        elif middle or not step.args[1].kinds & k.TEXT:
            return None
        else:
            middle = step.args[1]
        steps.append(step)
    steps.pop()
    reaches_end = limit.kinds == k.NULL or (limit.op is ops.LENGTH and limit.args[0] is text)
    if middle or not reaches_end or len(gaps) > _MOST_GAPS or any(uses[step] > 1 for step in steps):
        return None
    bounds = [bound for gap in gaps for bound in (gap.start, gap.end)]
    is_plain = all(bound.kinds & k.INT and (integer_in(bound) or 0) >= 0 for bound in bounds)
    return _Splice(text, gaps, steps) if is_plain else None


def _emit(rewriter: Rewriter, last: Value, splice: _Splice) -> Value | None:
    """The later gap is filled first, so that the earlier one stays where it is."""

    def as_written() -> Value:
        rewriter.block.body += splice.steps
        return rewriter.emit(ops.ADD, list(last.args), kinds=last.kinds)

    def require(value: Value, kind: int) -> Value:
        unusual.require(rewriter.emit(ops.IS_KIND, [value], KindTest(kind)))
        return value

    unusual = Fallback(rewriter, as_written)
    made, later = require(splice.text, k.TEXT), None
    for gap in reversed(splice.gaps):
        operands = [made, require(gap.start, k.INT), require(gap.end, k.INT), require(gap.middle, k.TEXT)]
        if later:
            unusual.require(rewriter.emit(ops.LESS_EQUAL, [gap.end, later.start]))
        made, later = require(rewriter.emit(SPLICE_TEXT, operands), k.TEXT), gap
    return unusual.join(made)
