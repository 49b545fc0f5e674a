"""Selects ARM instructions: shifted operands, indexed addresses, conditional moves and the reuse of flags."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import Final, NamedTuple

from toolchain.layout.encoding import NULL, WORD_MASK
from toolchain.qbe import il
from toolchain.qbe.il import Operand, Symbol, Temp
from toolchain.targets.gba.backend.machine import (
    APART,
    ARM_IMMEDIATES,
    FLAGS,
    KEEP,
    OPPOSITE,
    TIED,
    Inst,
    immediate_parts,
)
from toolchain.targets.gba.backend.selection import MIRRORED, SHIFTS, Selector, Test
from toolchain.targets.gba.memory_map import IWRAM_START

_MNEMONICS: Final = {"add": "add", "sub": "sub", "and": "and", "or": "orr", "xor": "eor"}
# What a comparison with zero becomes when the flags are those of the value's own making.
_FROM_RESULT: Final = {"eq": "eq", "ne": "ne", "lt": "mi", "ge": "pl"}
# A comparison with a constant, restated with the constant next to it.
_NEIGHBOURS: Final = {"lt": ("le", -1), "le": ("lt", 1), "gt": ("ge", 1), "ge": ("gt", -1)}
_NEIGHBOURS.update({"lo": ("ls", -1), "ls": ("lo", 1), "hi": ("hs", 1), "hs": ("hi", -1)})

_USES_IN_A_SUM: Final = 3  # of an operand: its tag is tested, and it is added for the result and for the overflow

Key = tuple[str, Operand, Operand]


def _is_immediate(operand: Operand) -> bool:
    return type(operand) is int and operand & WORD_MASK in ARM_IMMEDIATES


class _Sum(NamedTuple):
    """A sum that is null if the overflow flag, as it stands, is set."""

    result: int
    unchecked: Temp  # what it is otherwise
    setter: Inst
    hidden: _Sum | None  # the one before, whose flag stands again if this is removed as dead


def _is_result(last: _Sum | None, operand: Operand) -> bool:
    return last is not None and type(operand) is Temp and operand.id == last.result and operand.is_int_or_null


class ArmSelector(Selector):
    thumb = False

    def __init__(self, function: il.Function, addresses: Mapping[str, int]) -> None:
        super().__init__(function, addresses)
        self.setter: Inst | None = None
        self.flags: Key | None = None  # the operation whose flags stand
        self.last_sum: _Sum | None = None
        # Instructions since the flags were last set or tested, which could set them too: by operation and by result.
        self.by_operation: dict[Key, Inst] = {}
        self.by_result: dict[int, Inst] = {}
        self.near_offsets: dict[tuple[il.Block, Temp], Temp] = {}
        self.products: dict[tuple[Operand, Operand], Inst] = {}

    def add_ahead(self, result: int, base: Operand, offset: int) -> None:
        self.emit(f"add {{}}, {{}}, #{offset}", [result], [self.value(base)])

    def forget(self) -> None:
        self._flags_become(None)
        self.products.clear()

    def _flags_become(self, flags: Key | None) -> None:
        self.flags = flags
        self.last_sum = None
        self.by_operation.clear()
        self.by_result.clear()

    def _shifted(self, operand: Operand) -> tuple[str, list[int]] | None:
        op, args, stretch = self.definition(operand)
        if op not in SHIFTS or type(args[1]) is not int or not isinstance(operand, Temp):
            return None
        if stretch != self.stretch and self.uses[operand.id] > 1:
            return None
        return f"{{}}, {SHIFTS[op]} #{args[1]}", [self.value(args[0])]

    def _flexible(self, operand: Operand) -> tuple[str, list[int]]:
        """The second operand of a data-processing instruction."""
        if type(operand) is int and operand & WORD_MASK in ARM_IMMEDIATES:
            return f"#{operand & WORD_MASK}", []
        return self._shifted(operand) or ("{}", [self.value(operand)])

    def _goes_second(self, left: Operand, right: Operand) -> bool:
        if _is_immediate(left):
            return True
        return not _is_immediate(right) and bool(self._shifted(left)) and not self._shifted(right)

    def arithmetic(self, op: str, result: int, left: Operand, right: Operand) -> None:
        if op in SHIFTS:
            if type(right) is int:
                inst = self.emit(f"{SHIFTS[op]} {{}}, {{}}, #{right}", [result], [self.value(left)])
            else:
                count = self.value(self.shift_count(right))
                inst = self.emit(f"{SHIFTS[op]} {{}}, {{}}, {{}}", [result], [self.value(left), count])
            self.by_result[result] = inst
        elif op == "shr_far":
            self.emit("lsr {}, {}, {}", [result], [self.value(left), self.value(right)])
        elif op == "mul":
            self._multiply(result, left, right)
        elif op == "mul_high":
            self.emit("", [result], [self._long_product(left, right)[1]], TIED)
        elif op != "add" or not self._accumulate(result, left, right):
            inst = self._data_processing(op, result, left, right)
            self.by_operation[op, left, right] = self.by_result[result] = inst

    def _data_processing(self, op: str, result: int, left: Operand, right: Operand) -> Inst:
        mnemonic = _MNEMONICS[op]
        if type(right) is int and not _is_immediate(right):
            if op == "add" and _is_immediate(-right):
                mnemonic, right = "sub", -right
            elif op == "and" and _is_immediate(~right):
                mnemonic, right = "bic", ~right
            elif op == "xor" and right == -1:
                text, args = self._flexible(left)
                return self.emit(f"mvn {{}}, {text}", [result], args)
        elif self._goes_second(left, right):
            left, right = right, left
            mnemonic = "rsb" if op == "sub" else mnemonic
        text, args = self._flexible(right)
        return self.emit(f"{mnemonic} {{}}, {{}}, {text}", [result], [self.value(left), *args])

    def _accumulate(self, result: int, left: Operand, right: Operand) -> bool:
        for product, addend in ((left, right), (right, left)):
            op, args, stretch = self.definition(product)
            if op != "mul" or stretch != self.stretch or type(addend) is not Temp or type(args[1]) is not Temp:
                continue
            made = self.products.get((args[0], args[1]))
            if isinstance(product, Temp) and self.uses[product.id] == 1 and made and len(made.results) == 1:
                self.emit("mla {}, {}, {}, {}", [result], [*made.args, addend.id], APART)
                return True
        return False

    def _multiply(self, result: int, left: Operand, right: Operand) -> None:
        is_long = self.following in ("mul_overflows", "mul_high")
        if type(right) is int and not is_long and self._multiply_by_shifts(result, self.value(left), right):
            return
        self.products[left, right] = self.emit("mul {}, {}, {}", [result], self._factors(left, right), APART)

    def _factors(self, left: Operand, right: Operand) -> list[int]:
        """The time taken depends on the size of the last operand. A constant is mostly small, but not always."""
        is_slowest = type(right) is int and abs(right) >= 1 << 24
        return [self.value(right), self.value(left)] if is_slowest else [self.value(left), self.value(right)]

    def _multiply_by_shifts(self, result: int, value: int, factor: int) -> bool:
        steps = _shift_steps(factor)
        if steps is None:
            return False
        product = value
        for index, step in enumerate(steps):
            target = result if index == len(steps) - 1 else self.new_temp().id
            self.emit(step, [target], [product, value] if "{2}" in step else [product])
            product = target
        return True

    def _long_product(self, left: Operand, right: Operand) -> list[int]:
        """The low and high words, from the multiplication that is already there if there is one."""
        inst = self.products.get((left, right))
        if inst is None:
            inst = self.emit("", [self.new_temp().id], self._factors(left, right), APART)
            self.products[left, right] = inst
        if len(inst.results) == 1:
            inst.text = "smull {}, {}, {}, {}"
            inst.results.append(self.new_temp().id)
        return inst.results

    def access(self, mnemonic: str, results: list[int], stored: list[int], address: Operand) -> None:
        base, offset = self.split_address(address)
        full = mnemonic in ("ldr", "str", "ldrb", "strb")  # the others have short offsets, and no shifts
        reach = 4095 if full else 255
        traits = KEEP if stored else 0
        op, args, stretch = self.definition(base)
        indexed = None
        if op == "add" and stretch == self.stretch:
            start, index = args[::-1] if self._goes_second(args[0], args[1]) else args
            indexed = self._offset_base(start, offset)
        if indexed is not None:
            base = indexed
            text, indices = (full and self._shifted(index)) or ("{}", [self.value(index)])
            self.emit(f"{mnemonic} {{}}, [{{}}, {text}]", results, [*stored, self.value(base), *indices], traits)
        elif abs(offset) > reach:
            self.emit(
                f"{mnemonic} {{}}, [{{}}, {{}}]", results, [*stored, self.value(base), self.value(offset)], traits
            )
        else:
            inst = self.emit(f"{mnemonic} {{}}, [{{}}, #{offset}]", results, [*stored, self.value(base)], traits)
            if mnemonic in ("ldr", "str"):
                inst.offset = offset

    def _offset_base(self, base: Operand, offset: int) -> Operand | None:
        """The sum, if it can be had for nothing here."""
        if offset == 0:
            return base
        if isinstance(base, Symbol):
            return Symbol(base.name, base.offset + offset)
        return self.sum_ahead_of_loop(base, offset) if _is_immediate(offset) else None

    def _choose_checked_sum(
        self, result: int, failure: Operand, tested: list[Operand], overflow: Test, last: _Sum | None
    ) -> None:
        """Taking 2^31 from any positive number overflows, and sp is one. So one flag stands for both failures."""
        left, right = overflow.left, overflow.right
        steps: list[Inst] = []
        earlier = next((operand for operand in tested if _is_result(last, operand)), None)
        if last and isinstance(earlier, Temp):  # the flag tells of that one already
            steps.append(last.setter)
            if self.uses[earlier.id] == _USES_IN_A_SUM:
                left, right = (last.unchecked if operand is earlier else operand for operand in (left, right))
        for operand in tested:
            if operand is not earlier:
                steps.append(self.emit(f"cmp{'vc' * bool(steps)} sp, {{}}, lsl #31", [], [self.value(operand)]))
        total = self.new_temp()
        self.setter = self._data_processing(overflow.op, total.id, left, right)
        self.setter.text = self.setter.text.replace(" ", "svc ", 1)
        steps += [self.setter, self.emit(f"movvs {{}}, #{failure}", [result], [total.id], TIED)]
        for setter, step in pairwise(steps):
            step.setter = setter
            step.traits |= FLAGS
        steps[0].traits |= FLAGS
        self._flags_become(None)
        self.last_sum = _Sum(result, total, self.setter, None) if failure == NULL else None

    def choose(self, result: int, test: Test, chosen: Operand, otherwise: Operand) -> None:
        last = self.last_sum
        checked = self.checked_sum(test, chosen, otherwise)
        if checked and _is_immediate(chosen):
            # `otherwise` is the same sum with no test of tags. If nothing else needs it, it will set no flags.
            is_absorbed = last and isinstance(otherwise, Temp) and otherwise.id == last.result
            self._choose_checked_sum(result, chosen, *checked, last.hidden if last and is_absorbed else None)
            return
        code = self._test(test)
        if type(otherwise) is not Temp and (type(chosen) is Temp or not _is_immediate(otherwise)):
            code, chosen, otherwise = OPPOSITE[code], otherwise, chosen
        text, args = self._conditional(code, chosen, otherwise)
        self.emit(text, [result], [self.value(otherwise), *args], TIED | FLAGS).setter = self.setter
        self._flags_become(self.flags)
        if code == "vs" and chosen == NULL and self.is_sum_of(test, otherwise):
            assert self.setter and isinstance(otherwise, Temp)
            is_alone = self.uses[result] == self.uses[otherwise.id] == 1 and self.setter.results == [otherwise.id]
            is_alone = is_alone and not (last and last.setter is self.setter)
            self.last_sum = _Sum(result, otherwise, self.setter, last if is_alone else None)

    def _conditional(self, code: str, chosen: Operand, otherwise: Operand) -> tuple[str, list[int]]:
        """Overwrites `otherwise`. A step that was taken only for this choice is itself made conditional."""
        op, makings, stretch = self.definition(chosen)
        if op in _MNEMONICS and stretch == self.stretch and isinstance(chosen, Temp) and self.uses[chosen.id] == 1:
            source, constant = makings
            sets_the_flags = self.setter is not None and chosen.id in self.setter.results
            if type(constant) is int and _is_immediate(constant) and not sets_the_flags:
                field, args = ("{0}", []) if source == otherwise else ("{1}", [self.value(source)])
                return f"{_MNEMONICS[op]}{code} {{0}}, {field}, #{constant & WORD_MASK}", args
        text, args = self._flexible(chosen)
        return f"mov{code} {{}}, {text}", args

    def set_flags(self, test: Test) -> str:
        code = self._test(test)
        assert self.setter
        self.setter.traits |= KEEP
        return code

    def _test(self, test: Test) -> str:
        code, op, left, right = test
        if op == "cmp" and right == NULL and code in ("eq", "ne") and _is_result(self.last_sum, left):
            return "vs" if code == "eq" else "vc"
        if op == "mul":
            low, high = self._long_product(left, right)
            self._compare("cmp {}, {}, asr #31", [high, low], None)
            return "ne" if code == "vs" else "eq"
        if op == "cmp" and right == 0 and code in _FROM_RESULT and type(left) is Temp and left.id in self.by_result:
            self._reuse(self.by_result[left.id], None)
            return _FROM_RESULT[code]
        if op == "cmp" and code in ("eq", "ne") and (doubled := self._doubled_comparison(left, right)):
            self._compare("cmp {}, {}, lsl #1", doubled, None)
            return code
        if op == "cmp" and code in ("eq", "ne") and isinstance(right, Symbol) and isinstance(left, Temp):
            address = self.located(right)
            is_near = isinstance(address, int) and _is_immediate(address - IWRAM_START)
            if isinstance(address, int) and is_near and not self.invariants.has_spare_registers(self.source):
                left, right = self._near_offset(left), address - IWRAM_START
        if op == "cmp":
            code, right = _encodable_comparison(code, right)
        key = (op, left, right)
        made = self.by_operation.get(("sub", left, right) if op == "cmp" else key)
        if self.flags == key:
            return code
        if made is not None and (op != "and" or self.uses[made.results[0]] > 1):
            self._reuse(made, key)
            return code
        mnemonic = {"cmp": "cmp", "sub": "cmp", "add": "cmn", "and": "tst"}[op]
        if op != "and" and type(right) is int and not _is_immediate(right) and _is_immediate(-right):
            mnemonic, right = "cmp" if op == "add" else "cmn", -right
        elif op != "sub" and self._goes_second(left, right):
            left, right, code = right, left, MIRRORED.get(code, code)
            key = (op, left, right)
        text, args = self._flexible(right)
        self._compare(f"{mnemonic} {{}}, {text}", [self.value(left), *args], key)
        return code

    def _near_offset(self, word: Temp) -> Temp:
        """The word less the start of IWRAM. A row of tests of one word shares it."""
        block = self.source
        shared = self.near_offsets.get((block.preds[0], word)) if len(block.preds) == 1 else None
        if shared is None or any(type(instr) is il.Call for each in (block, block.preds[0]) for instr in each.body):
            shared = self.new_temp()
            self.emit(f"sub {{}}, {{}}, #{IWRAM_START}", [shared.id], [word.id])
        self.near_offsets[block, word] = shared
        return shared

    def _doubled_comparison(self, left: Operand, right: Operand) -> list[int] | None:
        """Comparing doubles leaves out the top bit, which then needs no mask. A test of a shape is such a one."""
        op, args, stretch = self.definition(left)
        if op != "and" or args[1] != WORD_MASK >> 1 or stretch != self.stretch or not isinstance(right, Symbol):
            return None
        address = self.located(right)
        return [self.value(2 * address), self.value(args[0])] if isinstance(address, int) else None

    def _compare(self, text: str, args: list[int], flags: Key | None) -> None:
        self.setter = self.emit(text, [], args, FLAGS)
        self._flags_become(flags)

    def _reuse(self, inst: Inst, flags: Key | None) -> None:
        inst.text = inst.text.replace(" ", "s ", 1)
        inst.traits |= FLAGS
        self.setter = inst
        self._flags_become(flags)


def _encodable_comparison(code: str, right: Operand) -> tuple[str, Operand]:
    if type(right) is not int or code not in _NEIGHBOURS or _is_immediate(right) or _is_immediate(-right):
        return code, right
    other, step = _NEIGHBOURS[code]
    if abs(right) < 0x7FFFFFFF and (_is_immediate(right + step) or _is_immediate(-right - step)):
        return other, right + step
    return code, right


def _shift_steps(factor: int) -> list[str] | None:
    """At most three instructions that multiply by a constant. {1} is the product so far, and {2} the multiplicand."""
    if factor == 0:
        return None
    twos = (factor & -factor).bit_length() - 1
    odd = abs(factor) >> twos
    steps = _odd_steps(odd)
    if steps is None:
        return None
    if twos:
        steps.append(f"lsl {{0}}, {{1}}, #{twos}")
    if factor < 0:
        steps.append("rsb {0}, {1}, #0")
    is_costly_factor = len(immediate_parts(abs(factor))) > 1 or odd > 255
    return steps if 0 < len(steps) <= (3 if is_costly_factor else 2) else None


def _odd_steps(odd: int) -> list[str] | None:
    if odd == 1:
        return []
    single = _single_step(odd)
    if single:
        return [single]
    for mnemonic, rest in (("add", odd - 1), ("rsb", odd + 1)):
        count = (rest & -rest).bit_length() - 1
        first = _single_step(rest >> count)
        if first:
            return [first, f"{mnemonic} {{0}}, {{2}}, {{1}}, lsl #{count}"]
    return None


def _single_step(odd: int) -> str | None:
    for mnemonic, power in (("add", odd - 1), ("rsb", odd + 1)):
        if power > 1 and power & power - 1 == 0:
            return f"{mnemonic} {{0}}, {{1}}, {{1}}, lsl #{power.bit_length() - 1}"
    return None
