"""Finds where an address that a loop does not change can be worked out ahead of it."""

from typing import Final

from toolchain.graph import Dominators, Loop
from toolchain.qbe.il import Block, Call, Function, Operand, Temp

_LEAST_GAIN: Final = 2  # runs of the use for each entry of the loop
_SMALL_LOOP: Final = 100  # instructions


class Invariants:
    def __init__(self, function: Function) -> None:
        self.dominators = Dominators(function.blocks[0])
        self._loops = self.dominators.loops()
        self._homes = {
            instr.result.id: block for block in self._loops for instr in block.phis + block.body if instr.result
        }
        self._sizes: dict[Loop[Block], int] = {}
        self._is_suitable: dict[Loop[Block], bool] = {}

    def header_to_precede(self, base: Operand, use: Block) -> Block | None:
        """The header of the outermost loop around `use` that could be served by one address made from `base`."""
        home = self._homes.get(base.id) if isinstance(base, Temp) else None
        header = None
        loop = self._loops.get(use)
        while loop and home not in loop.blocks and self._suits(loop):
            header, loop = loop.header, loop.parent
        if header is None or use.cold:
            return None
        return header if use.weight >= min(self.entrance(header).weight, header.weight / 4) * _LEAST_GAIN else None

    def has_spare_registers(self, block: Block) -> bool:
        """Whether it is in a loop so small that constants are likely to stay in registers."""
        loop = self._loops.get(block)
        if loop and loop not in self._sizes:
            self._sizes[loop] = sum(len(member.body) for member in loop.blocks if not member.cold)
        return loop is not None and self._sizes[loop] <= _SMALL_LOOP

    def entrance(self, header: Block) -> Block:
        return next(pred for pred in header.preds if pred not in self._loops[header].blocks)

    def _suits(self, loop: Loop[Block]) -> bool:
        """It has one way in, and no collection can leave an address behind."""
        if loop not in self._is_suitable:
            entrances = sum(pred not in loop.blocks for pred in loop.header.preds)
            collects = any(type(instr) is Call and instr.collects for block in loop.blocks for instr in block.body)
            self._is_suitable[loop] = entrances == 1 and not collects
        return self._is_suitable[loop]
