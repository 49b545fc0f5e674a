"""The state of the registers at one point of the allocator's walk, and the choice of a register for a value."""

from __future__ import annotations

from typing import Final

from toolchain.layout.encoding import WORD_MASK
from toolchain.targets.gba.backend.lifetimes import Lifetimes
from toolchain.targets.gba.backend.machine import (
    ARM_IMMEDIATES,
    CALLEE_SAVED,
    LR,
    SCRATCH,
    SLOT,
    Routine,
)

LOAD_CYCLES: Final = 3


class Registers:
    """A live value that is in no register is in its slot. One that is `clean` is in both."""

    __slots__ = ("clean", "occupied", "where")

    def __init__(self) -> None:
        self.where: dict[int, int] = {}  # the register of each value that has one
        self.occupied = 0
        self.clean = 0

    def copy(self) -> Registers:
        other = Registers()
        other.where = self.where.copy()
        other.occupied = self.occupied
        other.clean = self.clean
        return other

    def put(self, value: int, register: int, clean: bool) -> None:
        self.where[value] = register
        self.occupied |= 1 << register
        if clean:
            self.clean |= 1 << register

    def release(self, value: int) -> None:
        others = ~(1 << self.where.pop(value))
        self.occupied &= others
        self.clean &= others

    def is_saved(self, value: int) -> bool:
        """Whether the value would survive the loss of its register."""
        register = self.where.get(value)
        return register is None or value < 0 or bool(self.clean >> register & 1)


class Preferences:
    """Chooses among free registers."""

    def __init__(self, routine: Routine, lifetimes: Lifetimes) -> None:
        self.routine = routine
        self.lifetimes = lifetimes
        self.webs = lifetimes.webs
        self.homes: dict[int, int] = {}  # the register that a web or a constant had where paths last met
        self.web_wishes = {self.webs[value]: wish for value, wish in lifetimes.wishes.items() if value >= 0}
        self.paid = SCRATCH  # registers whose use adds nothing to the prologue
        self.reserved = 0  # registers that the current loop's phis will want back
        self.in_loop = False
        self.before_frame = False  # this block may yet return without making a frame

    def slot(self, value: int) -> int:
        return value if value < 0 else SLOT + self.webs[value]

    def location(self, registers: Registers, value: int) -> int:
        register = registers.where.get(value)
        return self.slot(value) if register is None else register

    def settle(self, value: int, register: int) -> None:
        self.homes[value if value < 0 else self.webs[value]] = register

    def suggest(self, value: int, register: int) -> None:
        """Draws the rest of a value's web to its register."""
        if value >= 0 and self._final_web(value) in self.lifetimes.joined_webs:
            self.homes.setdefault(self._final_web(value), register)

    def reload_cycles(self, value: int) -> int:
        constant = self.routine.constants.get(value)
        if not isinstance(constant, int):
            return LOAD_CYCLES
        if self.routine.thumb:
            return 1 if constant < 256 else LOAD_CYCLES
        return 1 if constant in ARM_IMMEDIATES or constant ^ WORD_MASK in ARM_IMMEDIATES else 2

    def wanted(self, value: int) -> int | None:
        """The register that would save a move later."""
        if value < 0:
            return self.homes.get(value)
        web = self._final_web(value)
        return self.homes.get(web, self.web_wishes.get(web))

    def _final_web(self, value: int) -> int:
        return self.webs[self.lifetimes.tied_to.get(value, value)]

    def pick(self, value: int, free: int, crosses: bool | None = None, fitting: int = 0) -> int:
        """One of the free registers, of which there is at least one. Those in `fitting` suit an `stm`."""
        if crosses is None:
            crosses = value in self.lifetimes.crossing and not self.before_frame
        wanted = self.wanted(value)
        if wanted is not None and free >> wanted & 1 and (value < 0 or self._final_web(value) in self.homes):
            return self.take(wanted)
        if crosses:
            free = free & CALLEE_SAVED or free
        if wanted is not None and free >> wanted & 1:
            return self.take(wanted)
        free = free & ~self.reserved or free
        if self.in_loop or free & self.paid & ~self.lifetimes.barrier_registers:
            free = free & ~self.lifetimes.barrier_registers or free
        fitting &= free
        if not self.in_loop:
            fitting &= self.paid
        if fitting:
            return self.take((fitting & -fitting).bit_length() - 1)
        free = free & self.paid or free
        if free & SCRATCH:
            return (free & SCRATCH).bit_length() - 1  # the low ones are left for arguments
        return self.take(LR if free >> LR else (free & -free).bit_length() - 1)

    def take(self, register: int) -> int:
        self.paid |= 1 << register
        return register
