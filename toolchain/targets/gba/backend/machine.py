"""Machine code before and during register allocation, for ARM and Thumb alike.

A value is a number: from zero up it is an SSA temporary, and below zero an entry of `Routine.constants`. A constant has
no definition and no stack slot. The allocator makes it wherever it is needed, and keeps it in a register when that
pays.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import Final, NamedTuple, TypeAlias

from toolchain.layout.encoding import WORD_MASK, signed
from toolchain.qbe.il import Function, Jump, Symbol

REGISTER_NAMES: Final = (
    "r0",
    "r1",
    "r2",
    "r3",
    "r4",
    "r5",
    "r6",
    "r7",
    "r8",
    "r9",
    "r10",
    "r11",
    "ip",
    "sp",
    "lr",
    "pc",
)
IP, SP, LR, PC = 12, 13, 14, 15
ARGUMENT_REGISTERS: Final = 4

# Sets of registers, as bits.
LOW: Final = 0x00FF
SCRATCH: Final = 0x100F  # those that a function may use without a frame
CALLER_SAVED: Final = SCRATCH | 1 << LR
CALLEE_SAVED: Final = 0x0FF0

# A location is a register, a constant (below zero), OUTGOING + n for a word of arguments on the stack, or SLOT + web.
OUTGOING: Final = 16
SLOT: Final = 1 << 16

# rom/barrier.s. It takes its argument in ip, and changes no other register but lr.
QUICK_BARRIER: Final = "pit_barrier_in_r12"
QUICK_BARRIER_CLOBBERS: Final = 1 << IP | 1 << LR

Constant: TypeAlias = int | Symbol

_PAIRS: Final = (("eq", "ne"), ("lt", "ge"), ("gt", "le"), ("lo", "hs"), ("hi", "ls"), ("mi", "pl"), ("vs", "vc"))
OPPOSITE: Final = dict(_PAIRS) | {second: first for first, second in _PAIRS}
ARM_IMMEDIATES: Final = frozenset(
    (byte >> turn | byte << 32 - turn) & WORD_MASK for byte in range(256) for turn in range(0, 32, 2)
)

# Traits of an instruction.
KEEP: Final = 1  # it has an effect besides its result
TIED: Final = 2  # the result takes the register of the first operand, which the text leaves out
COMMUTES: Final = 4  # either of two operands may be the tied one
APART: Final = 8  # no result shares a register with the first operand
FLAGS: Final = 16  # it sets or tests the flags, so it cannot be made conditional
ASCENDING: Final = 32  # the results' registers must be in ascending order
WORKS: Final = 64  # the first result is scratch, and shares a register with no operand


class Kind(Enum):
    PLAIN = "plain"  # `text`, whose fields are the results and then the operands
    CALL = "call"
    STORES = "stores"  # stores its operands to consecutive words, from the last operand plus `offset`
    ARGUMENT = "argument"  # loads word `offset` of the arguments on the stack
    LOCAL = "local"  # gives the address `offset` bytes into the frame's own memory
    # The allocator makes the rest.
    MOVE = "move"  # `places` is a target and a source, at least one of them a register
    SPILL = "spill"  # stores args[0] from places[0], unless it turns out to be stored where it is defined
    SHUFFLE = "shuffle"  # moves that happen at once
    SAVE = "save"  # pushes the registers in `places`, and makes room for `offset` bytes of arguments
    RESTORE = "restore"  # undoes a SAVE


class Inst:
    __slots__ = (
        "args",
        "aside",
        "kind",
        "next_uses",
        "offset",
        "places",
        "results",
        "setter",
        "site",
        "text",
        "traits",
    )

    def __init__(self, kind: Kind, text: str, results: list[int], args: list[int], traits: int, site: int) -> None:
        self.kind = kind
        self.text = text
        self.results = results
        self.args = args
        self.traits = traits
        self.site = site
        self.offset: int | None = None  # of a PLAIN one, it marks a word moved to or from its last operand plus this
        self.aside = ""  # Thumb instructions out of line: the text branches to `@`, and it branches back
        self.setter: Inst | None = None  # the instruction whose flags it tests
        self.places: list[int] = []  # the register of each field of the text
        self.next_uses: list[int] = []  # for each operand and then each result


class CallInst(Inst):
    """`text` is the callee. If it is empty, the last operand is the callee's address."""

    __slots__ = (
        "clobbers",
        "collects",
        "in_place",
        "pushed_roots",
        "result_register",
        "root_slots",
        "roots",
        "traced",
        "unsaved_roots",
    )

    def __init__(self, callee: str, results: list[int], args: list[int], site: int) -> None:
        super().__init__(Kind.CALL, callee, results, args, KEEP | FLAGS, site)
        self.clobbers = CALLER_SAVED
        self.collects = False
        self.traced = False
        self.in_place = False  # live registers are pushed around it, so that other paths pay nothing
        self.result_register = 0
        self.roots = 0  # the set of pointers that are live across it
        self.root_slots = 0  # a bit for each slot that holds one
        self.pushed_roots: list[int] = []  # the pushed registers that hold one
        self.unsaved_roots: list[int] = []  # those whose own slot may hold nothing yet


class Shuffle(Inst):
    __slots__ = ("busy", "moves")

    def __init__(self, moves: dict[int, int], busy: int, site: int) -> None:
        super().__init__(Kind.SHUFFLE, "", [], [], 0, site)
        self.moves = moves  # the source of each target
        self.busy = busy  # registers to leave alone


class FrameEntry(NamedTuple):
    """What the stack looks like during one call. The caller's own return address is the frame's last word."""

    site: int
    words: int
    roots: int  # a bit for each word that holds a pointer


class Line:
    """Finished assembly, but for the address of its literal or the form of its branch."""

    __slots__ = ("aside", "depth", "entry", "fixed", "literal", "site", "size", "text")

    def __init__(self, text: str, size: int, site: int, fixed: bool = False) -> None:
        self.text = text
        self.size = size
        self.site = site
        self.fixed = fixed  # it cannot be made conditional
        self.depth: int | None = None  # bytes of stack that the function holds as this begins
        self.aside: str | None = None  # see Inst.aside
        self.literal: str | None = None  # a word whose address completes the text
        self.entry: FrameEntry | None = None  # it ends with a call that the frame table lists

    def copy(self) -> Line:
        twin = Line(self.text, self.size, self.site, self.fixed)
        twin.depth, twin.aside, twin.literal, twin.entry = self.depth, self.aside, self.literal, self.entry
        return twin

    def only_if(self, condition: str) -> Line:
        self.text = self.text.replace(" ", f"{condition} ", 1)
        self.fixed = True
        return self


class Block:
    """A JNZ goes to succs[0] if `condition` holds of the flags. A RET gives `returned`, if there is one."""

    __slots__ = ("cold", "condition", "insts", "jump", "lines", "phis", "preds", "returned", "share", "succs", "weight")

    def __init__(self, weight: float, cold: bool) -> None:
        self.weight = weight
        self.cold = cold
        self.phis: dict[int, list[int]] = {}  # each result's operands, one for each predecessor
        self.insts: list[Inst] = []
        self.lines: list[Line] = []  # in place of `insts`, once the frame is known
        self.jump = Jump.JMP
        self.condition = ""
        self.share = 1.0  # of its runs that go to succs[0]
        self.returned: int | None = None
        self.preds: list[Block] = []
        self.succs: list[Block] = []

    def end_like(self, other: Block) -> None:
        self.jump, self.condition, self.share, self.succs = other.jump, other.condition, other.share, list(other.succs)


class Routine:
    """One function, in one instruction set."""

    def __init__(self, function: Function, thumb: bool) -> None:
        self.name = function.name
        self.site = function.site
        self.thumb = thumb
        self.registers = LOW if thumb else CALLER_SAVED | CALLEE_SAVED
        self.blocks: list[Block] = []  # in reverse postorder, until the allocator adds its own
        self.parameters = [temp.id for temp in function.parameters[:ARGUMENT_REGISTERS]]
        self.value_count = len(function.temps)
        self.pointers = {temp.id for temp in function.temps if temp.pointer}
        self.constants: dict[int, Constant] = {}
        self._constant_values: dict[Constant, int] = {}
        self.local_bytes = 0
        # The allocator's findings.
        self.slots: dict[int, int] = {}  # the index of each SLOT location that is used
        self.slot_count = 0

    def new_value(self) -> int:
        self.value_count += 1
        return self.value_count - 1

    def constant(self, constant: Constant) -> int:
        if isinstance(constant, int):
            constant &= WORD_MASK
        value = self._constant_values.get(constant)
        if value is None:
            value = self._constant_values[constant] = -1 - len(self.constants)
            self.constants[value] = constant
        return value

    def calls(self) -> Iterator[CallInst]:
        for block in self.blocks:
            for inst in block.insts:
                if type(inst) is CallInst:
                    yield inst


def registers_in(mask: int) -> list[int]:
    return [register for register in range(16) if mask >> register & 1]


def immediate_parts(word: int) -> list[int]:
    """ARM immediates with no bit in common, whose sum is this word."""
    if word in ARM_IMMEDIATES:
        return [word]
    parts = []
    while word:
        lowest = ((word & -word).bit_length() - 1) & ~1
        parts.append(word & 0xFF << lowest)
        word ^= parts[-1]
    return parts


def multiple_mode(offset: int) -> str | None:
    """The form of `ldm` or `stm` that starts this far from its base, whose low bits it ignores."""
    return "ia" if -4 < offset <= 0 else "ib" if 0 < offset <= 4 else None


def spell(constant: Constant) -> str:
    """A constant as the assembler reads it."""
    if isinstance(constant, int):
        return str(signed(constant))
    return f"{constant.name}{constant.offset:+}" if constant.offset else constant.name


def link(source: Block, *targets: Block) -> None:
    source.succs = list(targets)
    for target in targets:
        target.preds.append(source)


def unlink(blocks: list[Block]) -> None:
    """Lets Python free them at once. A build runs with no collector of cycles."""
    for block in blocks:
        block.preds = block.succs = []


def block_on_edge(source: Block, target: Block) -> Block:
    """A block at whose end code runs on that edge alone: the source, or else a new one."""
    if len(source.succs) == 1:
        return source
    edge = Block(flow(source, target), source.cold or target.cold)
    edge.preds, edge.succs = [source], [target]
    source.succs[source.succs.index(target)] = target.preds[target.preds.index(source)] = edge
    return edge


def flow(source: Block, target: Block) -> float:
    """How often an edge is taken."""
    if len(source.succs) == 1:
        return source.weight
    return source.weight * (source.share if target is source.succs[0] else 1 - source.share)


def estimate_share(block: Block) -> None:
    """Works out a branch's odds from the weights of blocks. One with a single predecessor tells the most."""
    first, second = block.succs
    if first.cold != second.cold and not block.cold:
        block.share = 0.001 if first.cold else 0.999
        return
    weights = [first.weight, second.weight]
    for known in (0, 1):
        if len(block.succs[known].preds) == 1 and len(block.succs[1 - known].preds) > 1:
            weights[1 - known] = max(block.weight - weights[known], block.weight / 16)
    block.share = weights[0] / sum(weights) if sum(weights) else 0.5
