"""Spells moves, constants and stack adjustments in either instruction set. In ARM none of them changes the flags."""

from __future__ import annotations

from typing import Final

from toolchain.layout.encoding import WORD_MASK
from toolchain.targets.gba.backend.machine import (
    ARM_IMMEDIATES,
    REGISTER_NAMES,
    Constant,
    Line,
    immediate_parts,
    spell,
)

_ARM_REACH: Final = 4095
_THUMB_REACH: Final = 1020
_THUMB_ADJUSTMENT: Final = 508


class Writer:
    def __init__(self, thumb: bool) -> None:
        self.thumb = thumb
        self.width = 2 if thumb else 4
        self.lines: list[Line] = []
        self.site = 0
        self.depth = 0

    def write(self, text: str, fixed: bool = False) -> Line:
        """Several instructions in one text stay together."""
        count = text.count("\n") + 1
        line = Line(text, self.width * count, self.site, fixed or count > 1)
        line.depth = self.depth
        self.lines.append(line)
        return line

    def call(self, callee: str) -> Line:
        line = self.write(f"bl {callee}", fixed=True)
        line.size = 4
        return line

    def load_literal(self, register: int, word: str) -> None:
        self.write(f"ldr {REGISTER_NAMES[register]}, ").literal = word

    def copy(self, target: int, source: int) -> None:
        mnemonic = "movs" if self.thumb and target < 8 and source < 8 else "mov"
        self.write(f"{mnemonic} {REGISTER_NAMES[target]}, {REGISTER_NAMES[source]}")

    def constant(self, register: int, constant: Constant) -> None:
        name = REGISTER_NAMES[register]
        steps = None
        if isinstance(constant, int):
            steps = _thumb_steps(name, constant) if self.thumb else _arm_steps(name, constant)
        if steps is None:
            self.load_literal(register, spell(constant))
        for step in steps or ():
            self.write(step)

    def transfer(self, mnemonic: str, registers: list[int]) -> None:
        """A push or a pop."""
        if not registers:
            return
        names = ", ".join(REGISTER_NAMES[register] for register in registers)
        self.write(f"{mnemonic} {{{names}}}")
        self.depth += 4 * len(registers) * (1 if mnemonic == "push" else -1)

    def move_stack(self, change: int, scratch: int | None = None) -> None:
        """Thumb makes a large change quicker through a scratch register."""
        mnemonic = "add" if change > 0 else "sub"
        size = abs(change)
        if not self.thumb:
            parts = immediate_parts(size) if size else []
        elif size > 3 * _THUMB_ADJUSTMENT and scratch is not None:
            self.load_literal(scratch, str(change))
            self.write(f"add sp, {REGISTER_NAMES[scratch]}")
            self.depth -= change
            return
        else:
            parts = [min(_THUMB_ADJUSTMENT, size - done) for done in range(0, size, _THUMB_ADJUSTMENT)]
        for part in parts:
            self.write(f"{mnemonic} sp, sp, #{part}")
            self.depth += part if change < 0 else -part

    def stack_address(self, register: int, offset: int) -> None:
        name = REGISTER_NAMES[register]
        if self.thumb and offset > _THUMB_REACH:
            self.load_literal(register, str(offset))
            self.write(f"add {name}, sp")
            return
        base = "sp"
        for part in [offset] if self.thumb else immediate_parts(offset):
            self.write(f"add {name}, {base}, #{part}")
            base = name

    def stack_access(self, mnemonic: str, register: int, offset: int) -> None:
        """`ldr` or `str`. It leaves the flags alone in Thumb too."""
        name = REGISTER_NAMES[register]
        if offset <= (_THUMB_REACH if self.thumb else _ARM_REACH):
            self.write(f"{mnemonic} {name}, [sp, #{offset}]")
        elif mnemonic == "ldr":
            self.stack_address(register, offset)
            self.write(f"ldr {name}, [{name}]")
        else:
            borrowed = int(register == 0)
            self.transfer("push", [borrowed])
            self.stack_address(borrowed, offset + 4)
            self.write(f"str {name}, [{REGISTER_NAMES[borrowed]}]")
            self.transfer("pop", [borrowed])


def _arm_steps(name: str, word: int) -> list[str] | None:
    """Two instructions are quicker than a load, and no larger."""
    if word in ARM_IMMEDIATES:
        return [f"mov {name}, #{word}"]
    inverse = immediate_parts(word ^ WORD_MASK)
    if len(inverse) == 1:
        return [f"mvn {name}, #{inverse[0]}"]
    for first, second, parts in (("mov", "orr", immediate_parts(word)), ("mvn", "bic", inverse)):
        if len(parts) == 2:
            return [f"{first} {name}, #{parts[0]}", f"{second} {name}, {name}, #{parts[1]}"]
    return None


def _thumb_steps(name: str, word: int) -> list[str] | None:
    """A load from ROM takes longer than five instructions."""
    if word < 256:
        return [f"movs {name}, #{word}"]
    if word ^ WORD_MASK < 256:
        return [f"movs {name}, #{word ^ WORD_MASK}", f"mvns {name}, {name}"]
    if 256 < word <= 2 * 255:
        return [f"movs {name}, #255", f"adds {name}, #{word - 255}"]
    for low, mnemonic in ((0, ""), (word & 255, "adds"), (-(-word & 255), "subs")):
        rest = word - low & WORD_MASK
        count = (rest & -rest).bit_length() - 1
        if rest and rest >> count < 256:
            steps = [f"movs {name}, #{rest >> count}", f"lsls {name}, {name}, #{count}"]
            return [*steps, f"{mnemonic} {name}, #{abs(low)}"] if low else steps
    if word >> 31 and (inverse := _thumb_steps(name, word ^ WORD_MASK)):
        return [*inverse, f"mvns {name}, {name}"]
    return None
