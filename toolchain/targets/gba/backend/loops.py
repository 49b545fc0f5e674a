"""Copies finished blocks so that loops take fewer branches. Registers are settled by now, so any copy is correct."""

import operator
from functools import partial
from typing import Final

from toolchain.graph import reached_from, reverse_postorder
from toolchain.layout.encoding import WORD_MASK, signed
from toolchain.qbe.il import Jump
from toolchain.targets.gba.backend.machine import Block, Kind, Routine, flow

_LONGEST_TEST: Final = 4
_LONGEST_UNROLLED: Final = 28  # lines, all copies together
_MOST_COPIES: Final = 4
_BUSY_SHARE: Final = 0.05
_LIKELY: Final = 0.55
_SIGNED: Final = {"eq": operator.eq, "ne": operator.ne, "lt": operator.lt, "le": operator.le}
_SIGNED.update({"gt": operator.gt, "ge": operator.ge})


def skip_settled_tests(routine: Routine) -> None:
    """Jumps past a comparison of constants, such as a counted loop's first. This runs before expansion."""
    for block in routine.blocks:
        if block.jump is not Jump.JMP:
            continue
        test = block.succs[0]
        if len(test.insts) != 1 or test.jump is not Jump.JNZ or test.condition not in _SIGNED:
            continue
        known = _final_constants(routine, block)
        comparison = test.insts[0]
        operands = [known.get(register) for register in comparison.places]
        if comparison.text.startswith("cmp {}, #"):
            operands.append(signed(int(comparison.text.partition("#")[2]) & WORD_MASK))
        elif comparison.text != "cmp {}, {}":
            continue
        left, right = operands
        if left is not None and right is not None:
            target = test.succs[not _SIGNED[test.condition](left, right)]
            test.preds.remove(block)
            test.weight = max(test.weight - block.weight, test.weight / 8)
            target.preds.append(block)
            block.succs = [target]


def _final_constants(routine: Routine, block: Block) -> dict[int, int | None]:
    known: dict[int, int | None] = {}
    for inst in reversed(block.insts):
        if inst.kind is not Kind.MOVE:
            break
        constant = routine.constants.get(inst.places[1])
        known.setdefault(inst.places[0], signed(constant) if isinstance(constant, int) else None)
    return known


def _loops(entry: Block) -> list[tuple[Block, list[Block]]]:
    """Each header, with the blocks that enter it from outside."""
    position = {block: index for index, block in enumerate(reverse_postorder(entry))}
    return [
        (block, [pred for pred in block.preds if position[pred] < index])
        for block, index in position.items()
        if not block.cold and any(position[pred] >= index for pred in block.preds)
    ]


def _preds_inside(header: Block, block: Block) -> list[Block]:
    return [] if block is header else block.preds


def rotate_loops(entry: Block) -> None:
    """Gives the way into a loop its own copy of the test, which leaves the original at the loop's end."""
    for header, entrances in _loops(entry):
        if header.jump is not Jump.JNZ or len(header.lines) > _LONGEST_TEST or header in header.succs:
            continue
        if min(header.share, 1 - header.share) * header.weight < sum(flow(pred, header) for pred in entrances) / 4:
            continue  # it is not the usual way out
        latches = [pred for pred in header.preds if pred not in entrances]
        inside = reached_from(latches, partial(_preds_inside, header))
        if inside.union(latches).issuperset(header.succs):
            continue  # a copy would keep its sides from becoming conditional
        for pred in entrances[:2]:
            if pred.jump is Jump.JMP and not pred.cold:
                pred.lines += [line.copy() for line in header.lines]
                pred.end_like(header)
                header.weight = max(header.weight - pred.weight, header.weight / 8)


def copy_tests(blocks: list[Block]) -> list[Block]:
    """Puts a copy of a short test in place of each busy jump to it. The blocks are in their final order."""
    least_weight = max(block.weight for block in blocks) * _BUSY_SHARE
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if block.jump is not Jump.JMP or block.cold or block.weight < least_weight:
            continue
        test = block.succs[0]
        if test is not following and test.jump is Jump.JNZ and len(test.lines) <= _LONGEST_TEST and not test.cold:
            block.lines += [line.copy() for line in test.lines]
            block.end_like(test)
    reachable = set(reverse_postorder(blocks[0]))
    return [block for block in blocks if block in reachable]


def unroll_loops(entry: Block) -> None:
    """Repeats the usual path of each short loop. A test that leaves costs one cycle, and a branch back three."""
    for header, _ in _loops(entry):
        path = _usual_cycle(header)
        size = sum(len(block.lines) + 1 for block in path)
        copies = min(_MOST_COPIES, _LONGEST_UNROLLED // size) if path else 0
        if copies < 2:
            continue
        for block in path:
            block.weight /= copies
        trace = list(path)
        for block in path * (copies - 1):
            twin = Block(block.weight, False)
            twin.lines = [line.copy() for line in block.lines]
            twin.end_like(block)
            trace.append(twin)
        for index, block in enumerate(trace):
            following = path[(index + 1) % len(path)]
            block.succs[block.succs.index(following)] = trace[(index + 1) % len(trace)]
        trace[-1].weight *= 0.99  # so that this is the branch back


def _usual_cycle(header: Block) -> list[Block]:
    """The path that most turns take, if there is one and it makes no call."""
    path = [header]
    chance = 1.0
    while len(path) < _LONGEST_UNROLLED:
        block = path[-1]
        if not block.succs or block.cold or any(line.text.startswith("bl") for line in block.lines):
            break
        following = block.succs[block.jump is Jump.JNZ and block.share < 0.5]
        chance *= flow(block, following) / (block.weight or 1)
        if chance < _LIKELY or following in path[1:]:
            break
        if following is header:
            return path
        path.append(following)
    return []
