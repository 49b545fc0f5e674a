"""Chooses which of an ARM function's blocks lie in ROM.

Weight decides at first. But a jump between IWRAM and ROM costs as much as a dozen instructions, so a short block then
joins its neighbours if that pays, either way.
"""

from typing import Final

from toolchain.targets.gba.backend.machine import Block, flow

_GAIN_CYCLES: Final = 3  # of an instruction in IWRAM
_CROSSING_CYCLES: Final = 12
_CROSSING_WORDS: Final = 1  # for the address of its target
_MOST_SWEEPS: Final = 4


def blocks_in_rom(blocks: list[Block], least_weight: float) -> set[Block]:
    """A word of IWRAM is worth what it would gain in a block of `least_weight`."""
    in_rom = {block for block in blocks if block.cold or block.weight < least_weight}
    if not least_weight:
        return in_rom
    price = least_weight * _GAIN_CYCLES
    edges: dict[Block, list[tuple[Block, float]]] = {block: [] for block in blocks}
    for block in blocks:
        for succ in block.succs:
            if succ is not block:
                cost = flow(block, succ) * _CROSSING_CYCLES + price * _CROSSING_WORDS
                edges[block].append((succ, cost))
                edges[succ].append((block, cost))
    gains = {block: (block.weight * _GAIN_CYCLES - price) * _words(block) for block in blocks if not block.cold}
    for _ in range(_MOST_SWEEPS):
        before = set(in_rom)
        for block, gain in gains.items():
            if gain + sum(-cost if other in in_rom else cost for other, cost in edges[block]) >= 0:
                in_rom.discard(block)
            else:
                in_rom.add(block)
        if in_rom == before:
            break
    return in_rom


def _words(block: Block) -> int:
    return len(block.insts) + (len(block.succs) > 1)
