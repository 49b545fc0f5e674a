"""Mends what qbe 1.2 writes wrongly for x86-64."""

import re

_SLOT = r"-?\d+\(%r[bs]p\)"
_LONG_DISPLACEMENT = re.compile(r"\d{10,}(?=\(,? ?%)")
_LARGEST_HEAP = 1 << 30
# No instruction exchanges two slots. For fractions qbe uses one register both to hold the first and to move the second.
_WORD_SWAP = re.compile(rf"\txchg([lq]) ({_SLOT}), ({_SLOT})\n")
_FRACTION_SWAP = re.compile(
    rf"\tmovs([sd]) ({_SLOT}), %xmm15\n\tmovs\1 ({_SLOT}), %xmm15\n\tmovs\1 %xmm15, \2\n\tmovs\1 %xmm15, \3\n"
)


def mend(assembly: str) -> str:
    assembly = _LONG_DISPLACEMENT.sub(_within_reach, assembly)
    return _FRACTION_SWAP.sub(_swap_slots, _WORD_SWAP.sub(_swap_slots, assembly))


def _within_reach(displacement: re.Match[str]) -> str:
    """It folds any constant index into an address, even one too large to encode. A bounds test guards it."""
    return displacement[0] if int(displacement[0]) < _LARGEST_HEAP else "0"


def _swap_slots(swap: re.Match[str]) -> str:
    """Three exchanges leave the register and the flags as they were."""
    size, first, second = swap.groups()
    register = "%eax" if size in "ls" else "%rax"
    return "".join(f"\txchg {register}, {slot}\n" for slot in (first, second, first))
