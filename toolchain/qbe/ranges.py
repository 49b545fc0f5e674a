"""Turns `x < 0 || x >= 9` into one unsigned comparison, even with other tests for the same way out between them."""

from typing import Final, NamedTuple

from toolchain.qbe.il import Block, Function, Instr, Jump, Operand

_OPPOSITE: Final = {"csltw": "csgew", "csgew": "csltw", "cslew": "csgtw", "csgtw": "cslew"}
_UNSIGNED: Final = {"csgew": "cugew", "csgtw": "cugtw"}
_MOST_BLOCKS: Final = 4


class _Exit(NamedTuple):
    """A block goes to its successor `side` if `operand relation bound`."""

    block: Block
    side: int
    relation: str
    operand: Operand
    bound: int


def merge_range_tests(function: Function) -> bool:
    """Tells whether it changed anything. That leaves unused comparisons."""
    changed = False
    for block in function.blocks:
        for low in _exits(block):
            if (low.relation, low.bound) == ("csltw", 0) and (high := _upper_test(low)):
                _merge(function, low, high)
                changed = True
                break
    return changed


def _exits(block: Block) -> list[_Exit]:
    test = block.body[-1] if block.jump is Jump.JNZ and block.body else None
    if not test or test.result is not block.operand or test.op not in _OPPOSITE or type(test.args[1]) is not int:
        return []
    relations = (test.op, _OPPOSITE[test.op])
    return [_Exit(block, side, relations[side], test.args[0], test.args[1]) for side in (0, 1)]


def _upper_test(low: _Exit) -> _Exit | None:
    block, outside = low.block, low.block.succs[low.side]
    given = _phi_operands(block, outside)
    for _ in range(_MOST_BLOCKS):
        block = block.succs[-1 if block.succs[0] is outside else 0]
        if len(block.preds) != 1 or len(block.body) != 1 or block.body[0].op not in _OPPOSITE:
            return None
        if block.jump is Jump.JMP:  # its test was merged already
            continue
        if not _exits(block) or outside not in block.succs or _phi_operands(block, outside) != given:
            return None
        high = _exits(block)[block.succs.index(outside)]
        if high.operand is low.operand and high.relation in _UNSIGNED and 0 <= high.bound < 1 << 31:
            return high
    return None


def _phi_operands(pred: Block, block: Block) -> list[Operand]:
    return [phi.args[block.preds.index(pred)] for phi in block.phis]


def _merge(function: Function, low: _Exit, high: _Exit) -> None:
    """The first block makes both tests, and the second goes straight on."""
    first, second = low.block, high.block
    outside = first.succs[low.side]
    is_outside = function.new_temp("w")
    first.body.append(Instr(_UNSIGNED[high.relation], is_outside, [low.operand, high.bound], first.body[-1].site))
    first.operand, first.succs = is_outside, [outside, first.succs[1 - low.side]]
    index = outside.preds.index(second)
    del outside.preds[index]
    for phi in outside.phis:
        del phi.args[index]
    second.jump, second.operand, second.succs = Jump.JMP, None, [second.succs[1 - high.side]]
