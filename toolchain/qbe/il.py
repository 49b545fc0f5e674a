"""QBE IL in memory, in SSA form.

It is upstream's IL with two additions, which each target spells its own way:

- Roots. A temporary may be marked `pointer`, and a call `collects`. A pointer that is live across such a call must be
  visible to the collector, which may change it. No other temporary that is derived from a pointer, such as an address,
  is ever live across one, so a target must not move the making of one past such a call.
- The reserved operations in RESERVED. The printer expands them; the ARM back end selects instructions for them.

An address is an `l`, made from a `w` by `extuw`. Every address is below 2^31, and the ARM back end takes `l` to be 32
bits wide, in data too. It is never given nan64 code or floating-point operations.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import Final, NamedTuple, TypeAlias

from toolchain.mcode.ir import Site

RESERVED: Final = {
    "add_overflows": "1 if the signed sum of two words does not fit in a word, else 0",
    "sub_overflows": "the same for their difference",
    "mul_overflows": "the same for their product",
    "mul_high": "the upper word of the signed 64-bit product of two words",
    "shr_far": "a logical shift right by the count's low byte, so that 32 or more gives 0",
    "select": "the second operand if the first is not zero, else the third",
}
CATCH: Final = "pit_catch"  # the runtime's function that calls its last argument: see runtime/c/frames.h
COMMUTATIVE: Final = frozenset(("add", "mul", "and", "or", "xor", "add_overflows", "mul_overflows", "mul_high"))


class Temp:
    __slots__ = ("id", "is_int_or_null", "pointer", "type")

    def __init__(self, id: int, type: str, pointer: bool) -> None:
        self.id = id  # its index in Function.temps
        self.type = type  # w, l, s or d
        self.pointer = pointer  # it is a tagged value that may point into the heap
        self.is_int_or_null = False  # a select that is null if one of its tests says so, and otherwise even


class Symbol(NamedTuple):
    """An address. The name holds only letters, digits, `_` and `.`."""

    name: str
    offset: int = 0


Operand: TypeAlias = Temp | int | Symbol


class Instr:
    """`result = op args`, with upstream's names and order of operands: `storew value, address`."""

    __slots__ = ("args", "op", "result", "site")

    def __init__(self, op: str, result: Temp | None, args: list[Operand], site: int = 0) -> None:
        self.op = op
        self.result = result
        self.args = args
        self.site = site  # an index into Module.sites


class Call(Instr):
    """args[0] is the callee, a Symbol or an address; the rest are passed as C passes them.

    A Symbol that names no function of the module is a C function of the runtime.
    """

    __slots__ = ("arg_types", "collects", "traced")

    def __init__(
        self,
        result: Temp | None,
        args: list[Operand],
        arg_types: str,
        site: int,
        collects: bool,
        traced: bool,
    ) -> None:
        super().__init__("call", result, args, site)
        self.arg_types = arg_types  # a letter for each of args[1:]
        self.collects = collects
        self.traced = traced  # the callee may walk the stack, to collect or to disrupt; implied by `collects`


class Jump(Enum):
    JMP = "jmp"  # to succs[0]
    JNZ = "jnz"  # to succs[0] if `operand` is not zero, else to succs[1]; the two differ
    RET = "ret"  # gives `operand`
    HLT = "hlt"  # never reached


class Block:
    __slots__ = ("body", "cold", "id", "jump", "operand", "phis", "preds", "succs", "weight")

    def __init__(self, id: int, weight: float, cold: bool) -> None:
        self.id = id  # unique in its function
        self.phis: list[Instr] = []  # op "phi", with one operand for each predecessor
        self.body: list[Instr] = []
        self.jump = Jump.HLT
        self.operand: Operand | None = None
        self.preds: list[Block] = []
        self.succs: list[Block] = []
        self.weight = weight  # how often it is expected to run for each call of its function
        self.cold = cold  # a slow path or a failure: keep it, and the cost of its calls, out of the way


class Function:
    __slots__ = ("blocks", "name", "parameters", "result_type", "site", "temps", "weight")

    def __init__(self, name: str, result_type: str, site: int, weight: float) -> None:
        self.name = name
        self.result_type = result_type
        self.site = site
        self.weight = weight  # how often it is expected to be called in a run
        self.parameters: list[Temp] = []
        self.temps: list[Temp] = []
        self.blocks: list[Block] = []  # the first is the entry, and has no predecessors; all are reachable

    def new_temp(self, type: str, pointer: bool = False) -> Temp:
        temp = Temp(len(self.temps), type, pointer)
        self.temps.append(temp)
        return temp

    def instructions(self) -> Iterator[Instr]:
        instructions: list[Instr] = []
        for block in self.blocks:
            instructions += block.phis
            instructions += block.body
        return iter(instructions)


class Item(NamedTuple):
    type: str  # w or l
    value: int | Symbol


class Data(NamedTuple):
    """Aligned to a Value. Among the items, bytes stand for themselves and an int for that many zero bytes."""

    name: str
    items: list[Item | bytes | int]
    writable: bool = False
    exported: bool = False


class SourceLine(NamedTuple):
    file: str
    line: int
    origin: Site | None = None  # with the function, and the calls that it was inlined into


class Module:
    __slots__ = ("data", "functions", "sites")

    def __init__(self) -> None:
        self.functions: list[Function] = []
        self.data: list[Data] = []
        self.sites = [SourceLine("", 0)]  # parallel to the image's table of sites, for debug information
