"""Makes a row of ARM tests share one branch.

    cmp   r0, #1            cmp   r0, #1
    beq   null              cmpne r0, r1
    cmp   r0, r1            bhs   either
    bhs   outside

This works when the flags with which each test leaves would make the later ones leave too. If they lead to different
slow paths, the tests are made again there to tell which.
"""

import re
from typing import Final

from toolchain.qbe.il import Jump
from toolchain.targets.gba.backend.machine import OPPOSITE, Block, Line, link

_MOST_LINES: Final = 6
_RARE: Final = 0.02
_IMPLIED: Final = {"eq": "le ls", "gt": "ge ne", "lt": "le", "hi": "hs ne", "lo": "ls"}
_IMPLIED_BY_CMP: Final = _IMPLIED | {"eq": "le ls ge hs", "lt": "le ne", "lo": "ls ne"}
_SIGNED: Final = ("eq", "ne", "lt", "le", "gt", "ge")
_SUM: Final = re.compile(r"(?:add|sub|rsb)s (\w+),.*")
_REGISTER: Final = re.compile(r"\b(?:r\d+|ip|sp|lr)\b")
_WRITES_FIRST_OPERAND: Final = re.compile(r"(?:ldr\w*|add|sub|rsb|and|orr|eor|bic|mov|mvn|lsl|lsr|asr|mul|mla) (\w+),")


class _Test:
    """A block's last comparison, seen as a way out of the row."""

    def __init__(self, block: Block, side: int) -> None:
        self.line = block.lines[-1]
        self.condition = OPPOSITE[block.condition] if side else block.condition
        self.share = 1 - block.share if side else block.share
        self.target, self.onward = block.succs[side], block.succs[1 - side]

    def implies(self, condition: str) -> bool:
        implied = _IMPLIED_BY_CMP if self.line.text.startswith("cmp") else _IMPLIED
        return condition == self.condition or condition in implied.get(self.condition, "").split()


def share_branches(blocks: list[Block]) -> None:
    absorbed: set[Block] = set()
    for block in blocks:
        if block not in absorbed and not block.cold and _ends_with_comparison(block):
            row = max((_row_from(_Test(block, side)) for side in (0, 1)), key=len)
            if len(row) > 1:
                absorbed.update(test.onward for test in row[:-1])
                _join(block, row)


def drop_repeats(blocks: list[Block]) -> None:
    """Removes a block's first line if the only way in has just made the same comparison, or shown it needless."""
    for block in blocks:
        _test_sign_of_sum(block)
    for block in reversed(blocks):
        if not _ends_with_comparison(block):
            continue
        comparison = block.lines[-1].text
        for side, succ in enumerate(block.succs):
            repeats = [comparison]
            if comparison.startswith("cmp") and _Test(block, side).condition == "eq":
                repeats.append(comparison.replace("cmp", "mov"))
            if len(succ.preds) == 1 and succ.lines and succ.lines[0].text in repeats:
                del succ.lines[0]


def _test_sign_of_sum(block: Block) -> None:
    """A sum that has not overflowed has set the flags as a comparison with zero would."""
    if block.jump is not Jump.JNZ or block.condition not in ("vs", "vc") or not block.lines:
        return
    total = _SUM.fullmatch(block.lines[-1].text)
    onward = block.succs[block.condition == "vs"]
    if total and len(onward.preds) == 1 and onward.jump is Jump.JNZ and onward.condition in _SIGNED and onward.lines:
        *stores, test = onward.lines
        if test.text == f"cmp {total[1]}, #0" and all(line.text.startswith("str ") for line in stores):
            onward.lines = stores


def _ends_with_comparison(block: Block) -> bool:
    is_test = block.jump is Jump.JNZ and bool(block.lines)
    return is_test and block.lines[-1].text[:4] in ("cmp ", "cmn ", "tst ") and "\n" not in block.lines[-1].text


def _row_from(first: _Test) -> list[_Test]:
    row = [first]
    while True:
        block = row[-1].onward
        if block.cold or len(block.preds) > 1 or not _ends_with_comparison(block) or len(block.lines) > _MOST_LINES:
            return row
        if any(line.fixed for line in block.lines[:-1]):
            return row
        following = [test for side in (0, 1) if _can_follow(row, block, test := _Test(block, side))]
        if not following:
            return row
        row.append(following[0])


def _can_follow(row: list[_Test], block: Block, test: _Test) -> bool:
    if not all(earlier.implies(test.condition) for earlier in row):
        return False
    if all(earlier.target is test.target for earlier in row):
        leaving = sum(earlier.share for earlier in row)
        return leaving * len(block.lines) < 1 - leaving  # those who leave early now run through the rest
    if not all(each.target.cold and each.share < _RARE for each in (*row, test)):
        return False
    # No test may lose its operands, not even to the blocks that are in the row already.
    lines = [earlier.onward.lines[:-1] for earlier in row]
    return all(_keep_operands(earlier.line, later) for n, earlier in enumerate(row) for later in lines[n:])


def _keep_operands(comparison: Line, lines: list[Line]) -> bool:
    operands = _REGISTER.findall(comparison.text)
    for line in lines:
        written = _WRITES_FIRST_OPERAND.match(line.text)
        if not (line.text.startswith("str") or (written and written[1] not in operands)):
            return False
    return True


def _join(block: Block, row: list[_Test]) -> None:
    last = row[-1]
    target = last.target
    for test in reversed(row[:-1]):
        if test.target is not target:
            again = Block(0, True)
            again.lines = [test.line.copy()]
            again.jump, again.condition, again.share = Jump.JNZ, test.condition, 0.5
            link(again, test.target, target)
            target = again
    for test in row[:-1]:
        for line in test.onward.lines:
            block.lines.append(line.only_if(OPPOSITE[test.condition]))
    block.condition, block.share = last.condition, min(sum(test.share for test in row), 0.999)
    block.succs = [target, last.onward]
