"""Instruction selection: the walk over a function, and all that ARM and Thumb have in common.

Each IL instruction is selected in order, looking back through its operands' definitions for what it can absorb. What
was absorbed everywhere is then removed as dead. A comparison is made where it is tested, so flags never cross a block.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import zip_longest
from typing import Final, NamedTuple

from toolchain.errors import InternalError
from toolchain.graph import reverse_postorder
from toolchain.layout.encoding import signed
from toolchain.qbe import il
from toolchain.qbe.il import Jump, Operand, Symbol, Temp
from toolchain.targets.gba.backend.invariants import Invariants
from toolchain.targets.gba.backend.machine import (
    ARGUMENT_REGISTERS,
    OPPOSITE,
    QUICK_BARRIER,
    QUICK_BARRIER_CLOBBERS,
    Block,
    CallInst,
    Constant,
    Inst,
    Kind,
    Routine,
    block_on_edge,
    estimate_share,
    link,
)
from toolchain.targets.gba.memory_map import FAST_NURSERY_START

_CODES: Final = {"eq": "eq", "ne": "ne", "slt": "lt", "sle": "le", "sgt": "gt", "sge": "ge"}
_CODES.update({"ult": "lo", "ule": "ls", "ugt": "hi", "uge": "hs"})
COMPARISONS: Final = {f"c{name}{width}": code for name, code in _CODES.items() for width in "wl"}
MIRRORED: Final = {"eq": "eq", "ne": "ne", "lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}
MIRRORED.update({"lo": "hi", "hi": "lo", "ls": "hs", "hs": "ls"})
OVERFLOWS: Final = {"add_overflows": "add", "sub_overflows": "sub", "mul_overflows": "mul"}
SHIFTS: Final = {"shl": "lsl", "shr": "lsr", "sar": "asr"}
LOADS: Final = dict.fromkeys(("load", "loadw", "loadl", "loadsw", "loaduw"), "ldr")
LOADS.update({"loadub": "ldrb", "loadsb": "ldrsb", "loaduh": "ldrh", "loadsh": "ldrsh"})
STORES: Final = {"storew": "str", "storel": "str", "storeh": "strh", "storeb": "strb"}
_COPIES: Final = frozenset(("copy", "extuw", "extsw"))
_EXTENSIONS: Final = {"extub": (24, "shr"), "extsb": (24, "sar"), "extuh": (16, "shr"), "extsh": (16, "sar")}
# The routine, and the register that holds the answer.
_DIVISIONS: Final = {"div": ("__aeabi_idiv", 0), "udiv": ("__aeabi_uidiv", 0)}
_DIVISIONS.update({"rem": ("__aeabi_idivmod", 1), "urem": ("__aeabi_uidivmod", 1)})
BARRIER: Final = "pit_barrier"
_OLD_SHARE: Final = 0.35  # of the slots that reach a barrier
_YOUNG_SHARE: Final = 0.4  # of the values that are stored in old slots, and are not new
_MIRROR_SHIFT: Final = 23
_FLOOR_SHIFT: Final = 5  # see runtime/c/heap/heap.c


class Definition(NamedTuple):
    op: str
    args: list[Operand]
    stretch: int  # a run of one block with no collecting call in it


class Test(NamedTuple):
    """`code` holds of the flags after `op`, which is cmp, and, add, sub or mul. For the last three it is overflow."""

    code: str
    op: str
    left: Operand
    right: Operand


NO_DEFINITION: Final = Definition("", [], -1)


class Selector(ABC):
    thumb: bool

    def __init__(self, function: il.Function, addresses: Mapping[str, int]) -> None:
        self.addresses = addresses
        self.function = function
        self.routine = Routine(function, self.thumb)
        self.aliases: list[Operand] = list(function.temps)
        self.definitions = [NO_DEFINITION] * len(function.temps)
        self.uses = _count_uses(function)
        # The first and last machine blocks of each IL block.
        self.starts: dict[il.Block, Block] = {}
        self.ends: dict[il.Block, Block] = {}
        self.following = ""  # the operation after the one in hand
        self.source = function.blocks[0]
        self.block = Block(0, False)
        self.known: dict[tuple[str, Operand, Operand], Temp] = {}  # the arithmetic done in this stretch
        self.invariants = Invariants(function)
        self._sums_ahead: dict[il.Block, dict[tuple[Operand, int], Temp]] = {}  # of each loop's header
        self.stretch = 0
        self.site = function.site

    @abstractmethod
    def arithmetic(self, op: str, result: int, left: Operand, right: Operand) -> None:
        """add, sub, mul, mul_high, and, or, xor or a shift."""

    @abstractmethod
    def access(self, mnemonic: str, results: list[int], stored: list[int], address: Operand) -> None:
        """A load or a store."""

    @abstractmethod
    def choose(self, result: int, test: Test, chosen: Operand, otherwise: Operand) -> None: ...

    @abstractmethod
    def set_flags(self, test: Test) -> str:
        """Ends the block with the flags of a test, and gives the condition under which it holds."""

    @abstractmethod
    def add_ahead(self, result: int, base: Operand, offset: int) -> None:
        """A sum at the end of a block that leads to a loop."""

    @abstractmethod
    def forget(self) -> None:
        """A block begins, or a call was made."""

    def select(self) -> Routine:
        order = self.invariants.dominators.order
        starts = self.starts = {source: Block(source.weight, source.cold) for source in order}
        self.block = starts[order[0]]
        for index, temp in enumerate(self.function.parameters[ARGUMENT_REGISTERS:]):
            self._emit_special(Kind.ARGUMENT, temp.id, index)
        for source in order:
            self._select_block(source)
        for source, start in starts.items():
            start.preds = [self.ends[pred] for pred in source.preds]
            self.ends[source].succs = [starts[succ] for succ in source.succs]
            for phi in source.phis:
                assert phi.result is not None
                start.phis[phi.result.id] = [self.value(self._resolve(arg)) for arg in phi.args]
        for end in self.ends.values():
            if end.jump is Jump.JNZ:
                estimate_share(end)
        self._make_sums_ahead()
        return self.routine

    def sum_ahead_of_loop(self, base: Operand, offset: int) -> Temp | None:
        """An address that is made before the loop in hand, if it can be."""
        header = self.invariants.header_to_precede(base, self.source)
        if header is None:
            return None
        sums = self._sums_ahead.setdefault(header, {})
        if (base, offset) not in sums:
            sums[base, offset] = self.new_temp()
        return sums[base, offset]

    def _make_sums_ahead(self) -> None:
        self.site = 0
        for header, sums in self._sums_ahead.items():
            self.block = block_on_edge(self.ends[self.invariants.entrance(header)], self.starts[header])
            for (base, offset), address in sums.items():
                self.add_ahead(address.id, base, offset)
        if self._sums_ahead:
            self.routine.blocks = reverse_postorder(self.routine.blocks[0])

    def value(self, operand: Operand) -> int:
        return operand.id if isinstance(operand, Temp) else self.routine.constant(self.located(operand))

    def located(self, constant: Constant) -> Constant:
        """A number in place of a symbol, if its address is known."""
        if isinstance(constant, Symbol) and constant.name in self.addresses:
            return self.addresses[constant.name] + constant.offset
        return constant

    def definition(self, operand: Operand) -> Definition:
        """How an operand was made, if its makings may be used here in its place."""
        if type(operand) is not Temp:
            return NO_DEFINITION
        definition = self.definitions[operand.id]
        # A pointer may be made from a bare address, which a collection leaves behind.
        if operand.pointer and definition.stretch != self.stretch:
            return NO_DEFINITION
        return definition

    def emit(self, text: str, results: list[int], args: list[int], traits: int = 0) -> Inst:
        inst = Inst(Kind.PLAIN, text, results, args, traits, self.site)
        self.block.insts.append(inst)
        return inst

    def compute(self, op: str, left: Operand, right: Operand) -> Temp:
        """Selects an operation that the IL does not spell out."""
        temp = self.new_temp()
        self.arithmetic(op, temp.id, left, right)
        self.definitions[temp.id] = Definition(op, [left, right], self.stretch)
        return temp

    def new_temp(self) -> Temp:
        self.definitions.append(NO_DEFINITION)
        self.uses.append(1)
        return Temp(self.routine.new_value(), "w", False)

    def call(self, callee: str, results: list[int], args: list[Operand]) -> CallInst:
        call = CallInst(callee, results, [self.value(arg) for arg in args], self.site)
        call.in_place = self.block.cold or callee == BARRIER
        self.block.insts.append(call)
        self.forget()
        return call

    def split_address(self, address: Operand) -> tuple[Operand, int]:
        """A base and a constant offset. Addresses in one symbol share their base."""
        offset = 0
        while True:
            op, args, _ = self.definition(address)
            if op != "add" or type(args[1]) is not int:
                break
            address = args[0]
            offset += args[1]
        if isinstance(address, Symbol):
            offset += address.offset + self.addresses.get(address.name, 0)
            beyond = offset & -(128 if self.thumb else 4096)
            return beyond if address.name in self.addresses else Symbol(address.name, beyond), offset - beyond
        return address, signed(offset)

    def checked_sum(self, test: Test, failure: Operand, checked: Operand) -> tuple[list[Operand], Test] | None:
        """Recognises a choice that gives `failure` if an operand is odd or the sum overflows, and else the sum.

        Gives the operands that are tested, and the test for overflow.
        """
        if test.code != "ne" or test.op != "and" or test.right != 1:
            return None
        op, args, stretch = self.definition(checked)
        if op != "select" or stretch != self.stretch or args[1] != failure:
            return None
        if self.definition(args[0]).op not in ("add_overflows", "sub_overflows"):
            return None
        overflow = self.test_of(args[0])
        if not self.is_sum_of(overflow, args[2]):
            return None
        op, args, stretch = self.definition(test.left)
        return (args if op == "or" and stretch == self.stretch else [test.left]), overflow

    def is_sum_of(self, overflow: Test, operand: Operand) -> bool:
        is_overflow = overflow.code == "vs" and overflow.op != "mul"
        return is_overflow and self.definition(operand)[:2] == (overflow.op, [overflow.left, overflow.right])

    def shift_count(self, count: Operand) -> Operand:
        """The IL takes a count modulo 32, and the machine modulo 256."""
        op, args, _ = self.definition(count)
        if op == "and" and type(args[1]) is int and 0 <= args[1] < 32:
            return count
        return self.compute("and", count, 31)

    def _resolve(self, operand: Operand) -> Operand:
        if type(operand) is Temp:
            return self.aliases[operand.id]
        return signed(operand) if type(operand) is int else operand

    def _emit_special(self, kind: Kind, result: int, offset: int) -> None:
        inst = self.emit("", [result], [])
        inst.kind = kind
        inst.offset = offset

    def _enter(self, block: Block) -> None:
        self.block = block
        self.routine.blocks.append(block)
        self.known.clear()
        self.forget()

    def _select_block(self, source: il.Block) -> None:
        self.source = source
        self.stretch += 1
        self._enter(self.starts[source])
        resolve = self._resolve
        for instr, following in zip_longest(source.body, source.body[1:]):
            self.site = instr.site or self.site
            self.following = following.op if following else ""
            args = [resolve(arg) for arg in instr.args]
            if isinstance(instr, il.Call):
                self._select_call(instr, args)
            elif instr.result is None:
                self.access(STORES[instr.op], [], [self.value(args[0])], args[1])
            else:
                self._select_value(instr.op, instr.result, args)
        block = self.ends[source] = self.block
        block.jump = source.jump
        if source.operand is None:
            return
        if source.jump is Jump.JNZ:
            block.condition = self.set_flags(self.test_of(resolve(source.operand)))
        elif source.jump is Jump.RET:
            block.returned = self.value(resolve(source.operand))

    def _select_barrier(self, slot: Operand, stored: Operand | None = None) -> None:
        """Skips the call if the slot is in IWRAM's nursery or, outside marking, if what was `stored` lies below."""
        base, offset = self.split_address(slot)
        onward = Block(self.block.weight, False)
        if self.thumb:
            is_old = Test("lo", "cmp", self.compute("shr", base, _MIRROR_SHIFT), FAST_NURSERY_START >> _MIRROR_SHIFT)
        else:
            is_old = Test("lo", "cmp", base, FAST_NURSERY_START)
        self._require(is_old, _OLD_SHARE, onward)
        if stored is not None:
            floor = self.new_temp()
            self.access("ldr", [floor.id], [], Symbol("pit_barrier_floor"))
            self._require(Test("hs", "cmp", self.compute("shl", stored, _FLOOR_SHIFT), floor), _YOUNG_SHARE, onward)
        link(self.block, onward)
        call = self.call(BARRIER, [], [self.compute("add", base, offset) if offset else base])
        call.text, call.clobbers = QUICK_BARRIER, QUICK_BARRIER_CLOBBERS
        self._enter(onward)

    def _require(self, test: Test, share: float, otherwise: Block) -> None:
        block = self.block
        block.jump, block.share = Jump.JNZ, share
        block.condition = self.set_flags(test)
        passed = Block(block.weight * share, False)
        link(block, passed, otherwise)
        self._enter(passed)

    def _select_call(self, instr: il.Call, args: list[Operand]) -> None:
        results = [] if instr.result is None else [instr.result.id]
        callee = args[0]
        if callee == Symbol(BARRIER):
            if not self.block.cold:
                self._select_barrier(*args[1:])
                return
            args = args[:2]
        if isinstance(callee, Symbol):
            call = self.call(callee.name, results, args[1:])
        else:
            call = self.call("", results, [*args[1:], callee])
        call.collects = instr.collects
        call.traced = instr.traced or instr.collects
        self.stretch += instr.collects
        self.known.clear()  # keeping a value across a call costs more than making it again

    def _select_value(self, op: str, result: Temp, args: list[Operand]) -> None:
        if op in _COPIES:
            self._alias(result, args[0])
            return
        if op in LOADS:
            self.access(LOADS[op], [result.id], [], args[0])
            return
        op, args = self._merge_shifts(*_canonical(op, args))
        if op == "copy":
            self._alias(result, args[0])
            return
        if op in COMPARISONS or op in OVERFLOWS:
            self.definitions[result.id] = Definition(op, args, self.stretch)
            if self.uses[result.id]:
                self.choose(result.id, self.test_of(result), 1, 0)
        elif op == "select":
            self.choose(result.id, self.test_of(args[0]), args[1], args[2])
        elif op in _DIVISIONS:
            callee, register = _DIVISIONS[op]
            self.call(callee, [result.id], args).result_register = register
        elif op in _EXTENSIONS:
            count, shift = _EXTENSIONS[op]
            self.arithmetic(shift, result.id, self.compute("shl", args[0], count), count)
        elif op.startswith("alloc") and isinstance(args[0], int):
            self._emit_special(Kind.LOCAL, result.id, self.routine.local_bytes)
            self.routine.local_bytes += args[0] + 3 & ~3
        elif op in il.COMMUTATIVE or op in SHIFTS or op in ("sub", "shr_far"):
            earlier = self.known.setdefault((op, args[0], args[1]), result)
            if earlier is not result and earlier.pointer == result.pointer and result.type == "l":
                self._alias(result, earlier)
                return
            self.arithmetic(op, result.id, args[0], args[1])
        else:
            raise InternalError(f"{self.function.name}: the ARM back end has no instruction for {op}")
        self.definitions[result.id] = Definition(op, args, self.stretch)

    def _merge_shifts(self, op: str, args: list[Operand]) -> tuple[str, list[Operand]]:
        if op not in SHIFTS or type(args[1]) is not int:
            return op, args
        inner, makings, stretch = self.definition(args[0])
        if stretch != self.stretch or inner not in SHIFTS or type(makings[1]) is not int:
            return op, args
        if inner == op and args[1] + makings[1] < 32:
            return op, [makings[0], args[1] + makings[1]]
        if op == "shl" and inner != op and args[1] == makings[1] <= 8 and not self.thumb:
            return "and", [makings[0], -1 << args[1]]
        return op, args

    def _alias(self, result: Temp, source: Operand) -> None:
        if isinstance(source, Temp):
            self.uses[source.id] += self.uses[result.id] - 1
            if result.pointer and not source.pointer:
                self.routine.pointers.add(source.id)
                source = Temp(source.id, source.type, True)
        self.aliases[result.id] = source

    def test_of(self, operand: Operand) -> Test:
        """The cheapest test of whether an operand is not zero."""
        code = "ne"
        left: Operand = operand
        right: Operand = 0
        while right == 0 and code in ("eq", "ne"):
            op, args, stretch = self.definitions[left.id] if isinstance(left, Temp) else NO_DEFINITION
            if op in COMPARISONS:
                code = COMPARISONS[op] if code == "ne" else OPPOSITE[COMPARISONS[op]]
                left, right = args
                if type(left) is not Temp:
                    code, left, right = MIRRORED[code], right, left
            elif op == "mul_overflows" and type(args[1]) is int and args[1] > 1 and args[1].bit_count() == 1:
                count = args[1].bit_length() - 1
                product = self.known.get(("shl", args[0], count)) or self.compute("shl", args[0], count)
                return Test(code, "cmp", args[0], self.compute("sar", product, count))
            elif op in OVERFLOWS:
                return Test("vs" if code == "ne" else "vc", OVERFLOWS[op], args[0], args[1])
            elif op == "and" and isinstance(left, Temp) and (stretch == self.stretch or not self.uses[left.id]):
                return Test(code, "and", args[0], args[1])
            else:
                break
        return Test(code, "cmp", left, right)


def helper_symbols(module: il.Module) -> set[str]:
    """The runtime's routines that selected code may call although the IL does not name them."""
    symbols = {"pit_call_traced", "pit_multiply_high", "pit_stack_short"}
    for function in module.functions:
        for instr in function.instructions():
            if instr.op in _DIVISIONS:
                symbols.add(_DIVISIONS[instr.op][0])
            elif instr.op == "call" and instr.args[0] == Symbol(BARRIER):
                symbols.add(QUICK_BARRIER)
    return symbols


def _canonical(op: str, args: list[Operand]) -> tuple[str, list[Operand]]:
    """Puts constants on the right, and gives each operation one spelling."""
    if op == "neg":
        return "sub", [0, args[0]]
    if op in il.COMMUTATIVE and type(args[1]) is Temp and type(args[0]) is not Temp:
        args = [args[1], args[0]]
    right = args[-1]
    if type(right) is not int:
        return op, args
    if op == "sub":
        op, right = "add", signed(-right)
    elif op == "sub_overflows" and right != -0x80000000:
        op, right = "add_overflows", -right
    elif op == "mul" and right > 0 and right & right - 1 == 0:
        op, right = "shl", right.bit_length() - 1
    elif op in SHIFTS:
        right &= 31
    else:
        return op, args
    if right == 0 and op != "add_overflows":
        return "copy", args
    return op, [args[0], right]


def _count_uses(function: il.Function) -> list[int]:
    """How often each temporary is used other than as a condition."""
    uses = [0] * len(function.temps)
    for block in function.blocks:
        for instr in block.phis + block.body:
            for arg in instr.args[1:] if instr.op == "select" else instr.args:
                if type(arg) is Temp:
                    uses[arg.id] += 1
        if block.jump is Jump.RET and type(block.operand) is Temp:
            uses[block.operand.id] += 1
    return uses
