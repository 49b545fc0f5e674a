"""Numbers as hardware doubles, on the host. Null is NaN."""

import math
import struct
from abc import abstractmethod

from toolchain.layout import encoding
from toolchain.mcode import kinds, ops
from toolchain.mcode.ir import Value
from toolchain.numbers.model import Number
from toolchain.qbe.builder import Comparison, Join, opposite
from toolchain.qbe.fractions.form import INSTRUCTIONS, InlineForm
from toolchain.qbe.il import Block, Operand, Temp
from toolchain.qbe.rules.kind_tests import test_kind


class Doubles(InlineForm):
    type = "d"
    operations = tuple(INSTRUCTIONS)

    @abstractmethod
    def unpack_fraction(self, tagged: Operand) -> Operand: ...

    @abstractmethod
    def pack_fraction(self, number: Operand) -> Operand: ...

    def constant(self, number: Number | None) -> int:
        return int.from_bytes(struct.pack("<d", math.nan if number is None else number), "little", signed=True)

    def unpack(self, tagged: Operand, possible: int) -> Operand:
        context = self.context
        if not possible & kinds.NUMBER:
            return self.constant(None)
        first = kinds.FRACTION if possible & kinds.FRACTION else kinds.INT
        if possible == first:
            if first == kinds.FRACTION:
                return self.unpack_fraction(tagged)
            return context.emit("swtof", context.binary("sar", tagged, 1), type="d")
        join = Join(context, "d")
        other = context.new_block(0.5)
        context.require(test_kind(context, tagged, first, possible), other)
        join.arrive(self.unpack(tagged, first))
        context.enter(other)
        return join.finish(self.unpack(tagged, possible & ~first))

    def pack(self, number: Operand) -> Operand:
        context = self.context
        join = Join(context, context.value_type)
        fraction, null = context.new_block(0.5), context.cold_block()
        context.require(opposite(self.is_null(number)), null)
        whole = context.emit("dtosi", number)
        # Doubling and halving loses the top bit, so only a number in the small range comes back the same.
        tagged = context.binary("shl", whole, 1)
        context.require(Comparison("eq", self.unpack(tagged, kinds.INT), number, "d"), fraction)
        join.arrive(context.widen_value(tagged))
        context.enter(null)
        join.arrive(encoding.NULL)
        context.enter(fraction)
        return join.finish(self.pack_fraction(number))

    def order(self, relation: str, left: Operand, right: Operand) -> Comparison:
        return Comparison(relation, left, right, "d")


class Nan64(Doubles):
    """Infinity is null too, so a chain of operations needs no checks at all."""

    def unpack_fraction(self, tagged: Operand) -> Operand:
        return self.context.emit("cast", self.context.emit("sub", tagged, encoding.DOUBLE_BIAS, type="l"), type="d")

    def pack_fraction(self, number: Operand) -> Operand:
        return self.context.emit("add", self.context.emit("cast", number, type="l"), encoding.DOUBLE_BIAS, type="l")

    def is_null(self, number: Operand) -> Comparison:
        zero = self._zero_or_nan(number)
        return Comparison("uo", zero, zero, "d")

    def operate(self, value: Value, operands: dict[Value, Operand], slow: Block) -> Operand:
        left, right = (operands[operand] for operand in value.args)
        instruction = INSTRUCTIONS[value.op]
        if instruction == "div" and value.aux.right & kinds.NULL:  # dividing by infinity must not give zero
            right = self.context.emit("add", right, self._zero_or_nan(right), type="d")
        return self.context.emit(instruction, left, right, type="d")

    def _zero_or_nan(self, number: Operand) -> Temp:
        return self.context.emit("sub", number, number, type="d")


class F32(Doubles):
    """A double holds every integer and every single exactly. Each result is rounded to a single and checked."""

    # From 2^-31 up to 2^24, rounding to a single is all that the model asks. These are singles' bits, without the sign.
    _SMALLEST = (127 - 31) << 24
    _LIMIT = (127 + 24) << 24
    _LOST_BITS = 29

    def unpack_fraction(self, tagged: Operand) -> Operand:
        bits = self.context.binary(
            "sub", self._rotate_left(tagged, 32 - encoding.SINGLE_ROTATION), encoding.SINGLE_BIAS
        )
        return self.context.emit("exts", self.context.emit("cast", bits, type="s"), type="d")

    def pack_fraction(self, number: Operand) -> Operand:
        bits = self.context.emit("cast", self.context.emit("truncd", number, type="s"))
        return self._rotate_left(self.context.binary("add", bits, encoding.SINGLE_BIAS), encoding.SINGLE_ROTATION)

    def is_null(self, number: Operand) -> Comparison:
        return Comparison("uo", number, number, "d")

    def operate(self, value: Value, operands: dict[Value, Operand], slow: Block) -> Operand:
        context = self.context
        instruction = INSTRUCTIONS[value.op]
        double = context.emit(instruction, *(operands[operand] for operand in value.args), type="d")
        if self._may_round_twice(value):
            lost = context.binary("shl", context.emit("cast", double, type="l"), 32 - self._LOST_BITS)
            context.require(Comparison("ne", lost, encoding.signed(1 << 31)), slow)
        single = context.emit("truncd", double, type="s")
        size = context.binary("shl", context.emit("cast", single), 1)
        usual, unusual = context.new_block(), context.cold_block()
        above_smallest = context.binary("sub", size, self._SMALLEST)
        context.branch(Comparison("ult", above_smallest, self._LIMIT - self._SMALLEST), usual, unusual)
        context.enter(unusual)
        context.branch(Comparison("eq", size), usual, slow)
        context.enter(usual)
        return context.emit("exts", single, type="d")

    def _may_round_twice(self, value: Value) -> bool:
        """An integer has up to 30 bits, so a product or quotient can be rounded onto a tie between two singles."""
        if INSTRUCTIONS[value.op] in ("add", "sub") or not (value.aux.left | value.aux.right) & kinds.INT:
            return False
        constants = [each.aux for each in value.args if each.op is ops.CONSTANT and each.kinds & kinds.NUMBER]
        short = any(abs(number.as_integer_ratio()[0]).bit_length() <= 22 for number in constants)
        return INSTRUCTIONS[value.op] == "div" or not short

    def _rotate_left(self, word: Operand, bits: int) -> Operand:
        binary = self.context.binary
        return binary("or", binary("shl", word, bits), binary("shr", word, 32 - bits))
