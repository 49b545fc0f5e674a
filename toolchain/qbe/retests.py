"""Sends a path that has just tested some bits of a word past a block that only tests them again."""

from collections import Counter
from typing import Final

from toolchain.graph import reverse_postorder
from toolchain.qbe.il import Block, Function, Jump, Operand

_MOST_BLOCKS_BACK: Final = 8


def skip_retests(function: Function) -> bool:
    """Tells whether it changed anything. That can leave blocks unreachable."""
    changed = False
    uses: Counter[Operand | None] = Counter(operand for instr in function.instructions() for operand in instr.args)
    uses.update(block.operand for block in function.blocks)
    earlier: set[Block] = set()
    for block in reverse_postorder(function.blocks[0]):
        test = _bits_tested(block)
        only_tests = len(block.body) == 1 and not block.phis and uses[block.operand] == 1
        # A loop must keep its one way in, so its header is left alone.
        if test and only_tests and block.preds and earlier.issuperset(block.preds):
            for pred in list(block.preds):
                side = _side_taken(test, pred, block)
                if side is not None and block.succs[side] not in pred.succs:
                    _redirect(pred, block, block.succs[side])
                    changed = True
            if not block.preds:
                _detach(block)
        earlier.add(block)
    return changed


def _bits_tested(block: Block) -> list[Operand] | None:
    """The operands of the `and` that the block ends by branching on."""
    if block.jump is Jump.JNZ and block.body and block.body[-1].op == "and" and block.body[-1].result is block.operand:
        return block.body[-1].args
    return None


def _side_taken(test: list[Operand], pred: Block, block: Block) -> int | None:
    """Which way the same test went, on the only path that leads to this edge."""
    for _ in range(_MOST_BLOCKS_BACK):
        if _bits_tested(pred) == test:
            return pred.succs.index(block)
        if len(pred.preds) != 1:
            break
        pred, block = pred.preds[0], pred
    return None


def _redirect(pred: Block, skipped: Block, target: Block) -> None:
    pred.succs[pred.succs.index(skipped)] = target
    skipped.preds.remove(pred)
    index = target.preds.index(skipped)
    target.preds.append(pred)
    for phi in target.phis:
        phi.args.append(phi.args[index])


def _detach(block: Block) -> None:
    for successor in block.succs:
        index = successor.preds.index(block)
        del successor.preds[index]
        for phi in successor.phis:
            del phi.args[index]
