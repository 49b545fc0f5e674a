"""Selects Thumb instructions.

Nearly every Thumb instruction sets the flags, and so do the allocator's moves. A test is therefore either the last
instruction of its block, or one piece of text with whatever depends on it.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from toolchain.graph import known_on_every_way
from toolchain.layout.encoding import WORD_MASK
from toolchain.qbe import il
from toolchain.qbe.il import Operand, Symbol, Temp
from toolchain.targets.gba.backend.machine import APART, COMMUTES, KEEP, OPPOSITE, TIED, WORKS, Inst, Kind
from toolchain.targets.gba.backend.selection import BARRIER, SHIFTS, Selector, Test

_LOGIC: Final = {"and": "ands", "or": "orrs", "xor": "eors"}
_WIDTHS: Final = {"ldr": 4, "str": 4, "ldrh": 2, "strh": 2, "ldrb": 1, "strb": 1}
_LEAST_GAIN: Final = 3  # uses of a constant for each time that it is made ahead of a loop
_MOST_HOISTED: Final = 32  # each may take a word of the frame

_Bases = dict[tuple[Operand, int], Temp]  # each base less a tag


def _is_byte(operand: Operand) -> bool:
    return type(operand) is int and 0 <= operand <= 255


class ThumbSelector(Selector):
    thumb = True

    def __init__(self, function: il.Function, addresses: Mapping[str, int]) -> None:
        super().__init__(function, addresses)
        self.bases: _Bases = {}
        self.latest: tuple[Inst, str, Operand, Operand] | None = None  # the last sum or difference
        self._bases_at_end: dict[il.Block, _Bases] = {}
        self._dominators = self.invariants.dominators
        self._loops = self._dominators.loops()
        self._ahead: il.Block | None = None  # where the block in hand has its constants made
        self._hoisted: dict[tuple[il.Block, int], int] = {}

    def forget(self) -> None:
        self.latest = None

    def add_ahead(self, result: int, base: Operand, offset: int) -> None:
        self._sum("add", result, base, offset)

    def value(self, operand: Operand) -> int:
        """A large constant takes up to 11 cycles to make and 2 to reload, so a loop's are made ahead of it."""
        value = super().value(operand)
        if value >= 0 or self._ahead is None or _is_byte(self.routine.constants[value]):
            return value
        if (self._ahead, value) not in self._hoisted and len(self._hoisted) < _MOST_HOISTED:
            copy = self._hoisted[self._ahead, value] = self.new_temp().id
            self.starts[self._ahead].insts.insert(0, Inst(Kind.PLAIN, "", [copy], [value], TIED, 0))
        return self._hoisted.get((self._ahead, value), value)

    def _select_block(self, source: il.Block) -> None:
        inherited = known_on_every_way([self._bases_at_end.get(pred, {}) for pred in source.preds])
        self.bases = {} if source.cold else inherited
        self._ahead = self._block_ahead_of_loop(source)
        super()._select_block(source)
        self._ahead = None
        if not source.cold:
            self._bases_at_end[source] = self.bases
        elif not any(type(instr) is il.Call and instr.collects for instr in source.body):
            self._bases_at_end[source] = inherited

    def _block_ahead_of_loop(self, source: il.Block) -> il.Block | None:
        loop = self._loops.get(source)
        if loop is None or source.cold:
            return None
        ahead = self._dominators.parent.get((loop.parent or loop).header)
        while ahead and (earlier := self._loops.get(ahead)) and source not in earlier.blocks:
            ahead = self._dominators.parent.get(earlier.header)
        return ahead if ahead and source.weight >= ahead.weight * _LEAST_GAIN else None

    def _select_call(self, instr: il.Call, args: list[Operand]) -> None:
        super()._select_call(instr, args)
        if instr.collects or args[0] != Symbol(BARRIER):
            self.bases.clear()

    def arithmetic(self, op: str, result: int, left: Operand, right: Operand) -> None:
        first = self.value(left)
        if op == "sub" and left == 0 and self.following != "sub_overflows":
            self.emit("negs {}, {}", [result], [self.value(right)])  # its flags are not used: mGBA 0.10 never sets V
        elif op in ("add", "sub"):
            self.latest = (self._sum(op, result, left, right), op, left, right)
        elif op in SHIFTS and type(right) is int:
            self.emit(f"{SHIFTS[op]}s {{}}, {{}}, #{right}", [result], [first])
        elif op in SHIFTS:
            self.emit(f"{SHIFTS[op]}s {{}}, {{}}", [result], [first, self.value(self.shift_count(right))], TIED)
        elif op == "shr_far":
            self.emit("lsrs {}, {}", [result], [first, self.value(right)], TIED)
        elif op == "mul_high":
            self.call("pit_multiply_high", [result], [left, right]).in_place = True
        elif op == "mul" and first == self.value(right):
            self.emit("movs {0}, {1}\nmuls {0}, {1}", [result], [first], APART)
        elif op == "xor" and right == -1:
            self.emit("mvns {}, {}", [result], [first])
        elif op == "and" and type(right) is int and (field := self._bit_field(left, right)):
            self.arithmetic("shr", result, *field)
        elif op == "and" and type(right) is int and right > 255 and right & right + 1 == 0:
            count = 32 - right.bit_length()
            self.emit(f"lsls {{0}}, {{1}}, #{count}\nlsrs {{0}}, {{0}}, #{count}", [result], [first])
        elif op == "and" and type(right) is int and _is_byte(~right):
            self.emit("bics {}, {}", [result], [first, self.value(~right)], TIED)
        else:
            self.emit(f"{_LOGIC.get(op, 'muls')} {{}}, {{}}", [result], [first, self.value(right)], TIED | COMMUTES)

    def _bit_field(self, shifted: Operand, mask: int) -> tuple[Operand, int] | None:
        """The low bits of a shift, as a word that has them at its top, and how far that is."""
        op, args, stretch = self.definition(shifted)
        if op not in SHIFTS or stretch != self.stretch or type(args[1]) is not int:
            return None
        count = 32 - mask.bit_length()
        upwards = count + args[1] if op == "shl" else count - args[1]
        if mask <= 0 or mask & mask + 1 or not 0 < upwards < 32 or not self._is_used_once(shifted):
            return None
        return self.compute("shl", args[0], upwards), count

    def _sum(self, op: str, result: int, left: Operand, right: Operand) -> Inst:
        if op == "add" and type(right) is int and abs(right) <= 255:
            mnemonic = "adds" if right >= 0 else "subs"
            if abs(right) <= 7:
                return self.emit(f"{mnemonic} {{}}, {{}}, #{abs(right)}", [result], [self.value(left)])
            return self.emit(f"{mnemonic} {{}}, #{abs(right)}", [result], [self.value(left)], TIED)
        return self.emit(f"{op}s {{}}, {{}}, {{}}", [result], [self.value(left), self.value(right)])

    def access(self, mnemonic: str, results: list[int], stored: list[int], address: Operand) -> None:
        base, offset = self.split_address(address)
        traits = KEEP if stored else 0
        width = _WIDTHS.get(mnemonic)
        op, args, stretch = self.definition(base)
        is_sum = op == "add" and stretch == self.stretch
        if is_sum and type(args[1]) is Temp and offset and self._is_used_once(base):
            start, index = args[::-1] if self.definition(args[0]).op == "shl" else args
            if type(start) is Temp and (elements := self.sum_ahead_of_loop(start, offset)):
                self.emit(f"{mnemonic} {{}}, [{{}}, {{}}]", results, [*stored, elements.id, self.value(index)], traits)
                return
        if mnemonic == "str" and (base, -offset % 4) not in self.bases:
            offset = offset + 3 & ~3  # a store ignores the low bits of its address, which here are the base's tag
        if is_sum and type(args[1]) is Symbol:
            indexed = [self.value(args[0]), self.value(Symbol(args[1].name, args[1].offset + offset))]
        elif is_sum and offset == 0:
            indexed = [self.value(arg) for arg in args]
        elif is_sum and width and offset % width and _is_byte(offset) and self._is_used_once(base):
            start, index = args[::-1] if self.definition(args[0]).op == "shl" else args
            indexed = [self.value(start), self.compute("add", index, offset).id]
        elif width is None or not -width < offset <= 31 * width:
            indexed = [self.value(base), self.value(offset)]
        else:
            tag = -offset % width
            if tag:
                if (base, tag) not in self.bases:
                    self.bases[base, tag] = self.compute("add", base, -tag)
                base = self.bases[base, tag]
            self.emit(f"{mnemonic} {{}}, [{{}}, #{offset + tag}]", results, [*stored, self.value(base)], traits)
            return
        self.emit(f"{mnemonic} {{}}, [{{}}, {{}}]", results, stored + indexed, traits)

    def _is_used_once(self, operand: Operand) -> bool:
        return type(operand) is Temp and self.uses[operand.id] == 1

    def choose(self, result: int, test: Test, chosen: Operand, otherwise: Operand) -> None:
        if _is_byte(chosen):
            checked = ([], test) if self.is_sum_of(test, otherwise) else self.checked_sum(test, chosen, otherwise)
            if checked:
                self._choose_checked_sum(result, chosen, *checked)
                return
        code, comparison, args = self._comparison(test)
        if _is_byte(otherwise) and not _is_byte(chosen):
            code, chosen, otherwise = OPPOSITE[code], otherwise, chosen
        comparison = comparison.format(*(f"{{{index + 1}}}" for index in range(len(args))))
        if _is_byte(chosen):
            change = f"movs {{0}}, #{chosen}"
        else:
            args.append(self.value(chosen))
            change = f"movs {{0}}, {{{len(args)}}}"
        args.insert(0, self.value(otherwise))
        if test.code == "vs" or (test[:2] == ("ne", "and") and test.right == 1 and chosen == 1):  # a failure is rare
            self.emit(f"{comparison}\nb{code} @", [result], args, TIED).aside = change
        else:
            self.emit(f"{comparison}\nb{OPPOSITE[code]} .+4\n{change}", [result], args, TIED)

    def _choose_checked_sum(self, result: int, failure: Operand, tested: list[Operand], overflow: Test) -> None:
        results = [self.new_temp().id, result] if tested else [result]
        total = f"{{{len(results) - 1}}}"
        args: list[int] = []

        def field(operand: Operand) -> str:
            args.append(self.value(operand))
            return f"{{{len(results) + len(args) - 1}}}"

        lines = [f"lsrs {{0}}, {field(operand)}, #1\nbcs @" for operand in tested]
        _, op, left, right = overflow
        if op == "add" and type(right) is int and abs(right) <= 7:
            lines.append(f"{'adds' if right >= 0 else 'subs'} {total}, {field(left)}, #{abs(right)}")
        else:
            lines.append(f"{op}s {total}, {field(left)}, {field(right)}")
        inst = self.emit("\n".join([*lines, "bvs @"]), results, args, WORKS if tested else 0)
        inst.aside = f"movs {total}, #{failure}"

    def set_flags(self, test: Test) -> str:
        code, op, left, right = test
        insts = self.block.insts
        if self.latest and insts and self.latest == (insts[-1], op, left, right):
            insts[-1].traits |= KEEP
            return code
        if op == "and" and type(right) is int and right > 0:
            # Shifting the wanted bits to the top needs no mask.
            count = 32 - (right & WORD_MASK).bit_length()
            if right & right + 1 == 0 or right & right - 1 == 0:
                self.emit(f"lsls {{}}, {{}}, #{count}", [self.new_temp().id], [self.value(left)], KEEP)
                return code if right & right + 1 == 0 else {"ne": "mi", "eq": "pl"}[code]
        if op == "cmp" and code in ("eq", "ne") and type(right) is Symbol and self._is_used_once(left):
            maker, makings, stretch = self.definition(left)
            if maker == "and" and makings[1] == WORD_MASK >> 1 and stretch == self.stretch:  # a header, less its mark
                difference = self.compute("sub", makings[0], right)
                self.emit("lsls {}, {}, #1", [self.new_temp().id], [difference.id], KEEP)
                return code
        code, comparison, args = self._comparison(test)
        self.emit(comparison, [], args, KEEP)
        return code

    def _comparison(self, test: Test) -> tuple[str, str, list[int]]:
        """The condition, and the text and operands of one instruction that sets the flags for it."""
        code, op, left, right = test
        if op == "mul" and type(right) is int and right > 1:
            lowest, highest = -(2**31 // right), (2**31 - 1) // right
            moved = self.compute("add", left, -lowest)
            return "hi" if code == "vs" else "ls", "cmp {}, {}", [moved.id, self.value(highest - lowest)]
        if op == "mul":
            return "ne" if code == "vs" else "eq", "cmp {}, #0", [self._product_overflows(left, right)]
        if op in ("cmp", "sub") and _is_byte(right):
            return code, f"cmp {{}}, #{right}", [self.value(left)]
        mnemonic = {"cmp": "cmp", "sub": "cmp", "add": "cmn", "and": "tst"}[op]
        return code, f"{mnemonic} {{}}, {{}}", [self.value(left), self.value(right)]

    def _product_overflows(self, left: Operand, right: Operand) -> int:
        """Not zero if it does. Only a factor of over 16 bits needs the long multiply, which Thumb lacks."""
        op, args, _ = self.definition(right)
        is_square = right == left or (op == "sar" and args[0] == left)
        fields = ["{1}"] if is_square else ["{1}", "{2}"]
        text = "\n".join(f"asrs {{0}}, {field}, #15\nadds {{0}}, #1\nlsrs {{0}}, {{0}}, #1\nbne @" for field in fields)
        result = self.new_temp().id
        inst = self.emit(text, [result], [self.value(left), self.value(right)], WORKS)
        inst.aside = "mov ip, lr\npush {{{1}}}\npush {{{2}}}\nbl pit_multiply_overflows\npop {{{0}}}\nmov lr, ip"
        return result
