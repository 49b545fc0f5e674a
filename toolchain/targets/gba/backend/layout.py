"""Takes branches off the usual paths: short blocks become conditional instructions, and the rest are put in order.

A branch takes three cycles, and any instruction that is skipped takes one.
"""

from __future__ import annotations

from typing import Final

from toolchain.graph import reverse_postorder
from toolchain.qbe.il import Jump
from toolchain.targets.gba.backend.guards import drop_repeats, share_branches
from toolchain.targets.gba.backend.loops import copy_tests, rotate_loops, unroll_loops
from toolchain.targets.gba.backend.machine import OPPOSITE, Block, flow

_BRANCH_CYCLES: Final = 3
_MOST_CONDITIONAL: Final = 6
_RARE_RETURN: Final = 0.2
_SLACK: Final = 0.5  # cycles that the smaller code is worth


def arrange(entry: Block, thumb: bool, unrolls: bool) -> list[Block]:
    """Gives the blocks in their final order: the entry first, and cold ones last."""
    _skip_empty_blocks(entry)
    if not thumb:
        for block in reversed(_reachable(entry)):
            _merge_successor(block)
        rotate_loops(entry)
        share_branches(_reachable(entry))
    drop_repeats(_reachable(entry))
    _skip_empty_blocks(entry)
    for block in reversed(_reachable(entry)):
        while _merge_successor(block) or (not thumb and _make_conditional(block)):
            pass
    if unrolls:
        unroll_loops(entry)
    blocks = _order(_reachable(entry))
    return copy_tests(blocks) if unrolls else blocks


def _reachable(entry: Block) -> list[Block]:
    blocks = reverse_postorder(entry)
    for block in blocks:
        block.preds = []
    for block in blocks:
        for succ in block.succs:
            succ.preds.append(block)
    return blocks


def _skip_empty_blocks(entry: Block) -> None:
    onward: dict[Block, Block] = {}
    blocks = reverse_postorder(entry)
    for block in reversed(blocks):
        if block.jump is Jump.JMP and not block.lines:
            onward[block] = onward.get(block.succs[0], block.succs[0])
    for block in blocks:
        block.succs = [onward.get(succ, succ) for succ in block.succs]
        if block.jump is Jump.JNZ and block.succs[0] is block.succs[1]:
            block.jump, block.succs = Jump.JMP, block.succs[:1]


def _merge_successor(block: Block) -> bool:
    if block.jump is not Jump.JMP:
        return False
    succ = block.succs[0]
    if len(succ.preds) != 1 or succ is block or succ.cold != block.cold:
        return False
    block.lines += succ.lines
    block.end_like(succ)
    for onward in succ.succs:
        onward.preds[onward.preds.index(succ)] = block
    return True


def _can_be_conditional(side: Block, block: Block) -> bool:
    if len(side.preds) != 1 or side.jump not in (Jump.JMP, Jump.RET) or side.cold != block.cold:
        return False
    lines = side.lines
    if lines and lines[-1].text.startswith("bl ") and side.succs == [succ for succ in block.succs if succ is not side]:
        lines = lines[:-1]  # nothing after the call needs the flags
    return len(side.lines) <= _MOST_CONDITIONAL and not any(line.fixed for line in lines)


def _make_conditional(block: Block) -> bool:
    if block.jump is not Jump.JNZ:
        return False
    sides = [side for side in block.succs if _can_be_conditional(side, block)]
    if len(sides) == 2 and _absorb_both_sides(block):
        return True
    return any(_absorb_side(block, side) for side in sorted(sides, key=lambda side: len(side.lines)))


def _absorb_both_sides(block: Block) -> bool:
    sides = first, second = block.succs
    if first.succs != second.succs:
        return False
    # With branches, the likelier side would cost one cycle more than itself, and the other six.
    rare, usual = sorted(sides, key=lambda side: _share_of(side, block))
    wasted = _share_of(usual, block) * (len(rare.lines) - 1)
    wasted += _share_of(rare, block) * (len(usual.lines) - 2 * _BRANCH_CYCLES)
    if wasted > _SLACK:
        return False
    for side in sides:
        _take_lines(block, side)
    block.jump, block.succs = first.jump, first.succs
    for join in block.succs:
        join.preds = [pred for pred in join.preds if pred not in sides] + [block]
    return True


def _absorb_side(block: Block, side: Block) -> bool:
    first, second = block.succs
    other = second if side is first else first
    rejoins, returns = side.succs == [other], side.jump is Jump.RET
    if not (rejoins or returns or side.lines):
        return False
    share = _share_of(side, block)
    if returns and share < _RARE_RETURN:
        return False  # it would stand in the way of the branch back to a loop's start
    wasted = (1 - share) * (len(side.lines) - (rejoins or returns))
    # Either the other path branches over the side, or the side's path branches away.
    saved = min(share + (1 - share) * (_BRANCH_CYCLES - 1), share * _BRANCH_CYCLES * (1 + rejoins))
    if wasted > saved:
        return False
    _take_lines(block, side)
    if rejoins or returns:
        block.jump, block.succs = Jump.JMP, [other]
        other.preds = [pred for pred in other.preds if pred is not side]
    else:
        target = side.succs[0]
        block.succs = [target if succ is side else succ for succ in block.succs]
        target.preds[target.preds.index(side)] = block
    return True


def _share_of(side: Block, block: Block) -> float:
    return block.share if side is block.succs[0] else 1 - block.share


def _take_lines(block: Block, side: Block) -> None:
    condition = block.condition if side is block.succs[0] else OPPOSITE[block.condition]
    block.lines += [line.only_if(condition) for line in side.lines]


def _order(blocks: list[Block]) -> list[Block]:
    """Chains blocks along the edges whose branches would cost most. That also moves a loop's test to its end."""
    entry = blocks[0]
    edges = [
        (flow(block, succ) * (_BRANCH_CYCLES - len(block.succs) + 1), block, succ)
        for block in blocks
        for succ in block.succs
        if succ is not entry and succ.cold == block.cold
    ]
    following: dict[Block, Block] = {}
    heads = {block: block for block in blocks}  # of the chain that each tail ends
    tails = dict(heads)  # of the chain that each head begins
    for _, source, target in sorted(edges, key=lambda edge: -edge[0]):
        if source in heads and target in tails and heads[source] is not target:
            following[source] = target
            head, tail = heads.pop(source), tails.pop(target)
            heads[tail], tails[head] = head, tail
    order = []
    for head in sorted(
        (block for block in blocks if block in tails), key=lambda block: block is not entry and block.cold
    ):
        link: Block | None = head
        while link is not None:
            order.append(link)
            link = following.get(link)
    return order
