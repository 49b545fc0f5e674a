"""The shape of an allocated function's frame, and which blocks need it.

From the stack pointer up: outgoing arguments, slots, local memory, saved registers, and last the return address.
"""

from __future__ import annotations

from typing import Final

from toolchain.qbe.il import Jump
from toolchain.targets.gba.backend.machine import (
    CALLEE_SAVED,
    LR,
    OUTGOING,
    SCRATCH,
    Block,
    CallInst,
    Kind,
    Routine,
    registers_in,
)

_MOST_PROLOGUES: Final = 2
_THUMB_LEAF_INSTRUCTIONS: Final = 100  # so few that no branch needs `bl`, which would overwrite the return address
_THUMB_CHECK_REGISTER: Final = 4


class Frame:
    def __init__(self, routine: Routine) -> None:
        self.routine = routine
        self.outgoing_bytes = 0
        self.pushed_bytes = 0  # the most that a call adds in place
        self._needy: list[Block] = []
        used = 0
        for block in routine.blocks:
            needs, registers = self._survey(block)
            used |= registers
            if needs or registers & ~SCRATCH:
                self._needy.append(block)
        self._used = used & CALLEE_SAVED
        self.locals_offset = self.outgoing_bytes + 4 * routine.slot_count
        self.body_bytes = self.locals_offset + routine.local_bytes

    def _survey(self, block: Block) -> tuple[bool, int]:
        """Whether a block calls or touches the frame, and the registers that it names."""
        needs = False
        registers = 0
        for inst in block.insts:
            if type(inst) is CallInst:
                if not inst.in_place:
                    self.outgoing_bytes = max(self.outgoing_bytes, inst.offset or 0)
                needs = needs or self.routine.thumb or not inst.in_place
            elif inst.kind is Kind.SAVE:
                self.pushed_bytes = max(self.pushed_bytes, 4 * len(inst.places) + (inst.offset or 0))
            elif inst.kind is Kind.LOCAL:
                needs = True
            for place in inst.places:
                if 0 <= place < OUTGOING:
                    registers |= 1 << place
                elif place in self.routine.slots:
                    needs = True
        return needs, registers

    def saved_registers(self, checked: bool) -> list[int]:
        scratch = 1 << _THUMB_CHECK_REGISTER if checked and self.routine.thumb else 0
        return registers_in(self._used | scratch | 1 << LR)

    def check_register(self) -> int:
        """A register that the prologue may use once it has pushed."""
        return _THUMB_CHECK_REGISTER if self.routine.thumb else LR

    def most_bytes(self) -> int:
        """The deepest that this function alone takes the stack."""
        return self.body_bytes + 4 * len(self.saved_registers(True)) + self.pushed_bytes + 4

    def framed_blocks(self, guarded_calls: list[Block]) -> set[Block]:
        """The blocks that run after a prologue. `guarded_calls` must be among them, since it checks the stack."""
        blocks = self.routine.blocks
        pending = self._needy + guarded_calls
        if self.routine.thumb:
            size = len(blocks) + sum(1 + bool(inst.aside) for block in blocks for inst in block.insts)
            return set(blocks) if pending or size > _THUMB_LEAF_INSTRUCTIONS else set()
        framed: set[Block] = set()
        while pending:
            block = pending.pop()
            if block not in framed:
                framed.add(block)
                pending += block.succs
        entries = [block for block in framed if any(pred not in framed for pred in block.preds)]
        warm = [block for block in entries if not block.cold]
        avoids_frame = any(block.jump is Jump.RET and block not in framed for block in blocks)
        return framed if not framed or (avoids_frame and len(warm) <= _MOST_PROLOGUES) else set(blocks)
