"""Numbers of the `f32` model on the GBA, where rom/numbers/ does the arithmetic.

A *single* is a word that is laid out as a tagged fraction. A *raw* number is a tagged one, or else a single that is
whole and below 2^23 in size. So zero, null and the large whole numbers stand for themselves, unpacking costs nothing,
and packing makes a whole single an integer. raw.py chooses the values that stay raw.
"""

from fractions import Fraction
from typing import Final

from toolchain.layout import encoding
from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.ir import Value
from toolchain.numbers.model import Number
from toolchain.qbe.builder import Comparison
from toolchain.qbe.context import Context
from toolchain.qbe.fractions.form import NUMERIC, Form
from toolchain.qbe.fractions.likely import Fractions
from toolchain.qbe.fractions.raw import choose_raw, takes_raw, whole_factors
from toolchain.qbe.il import Operand, Symbol, Temp

WHOLE_LIMIT: Final = 1 << 23  # of a single
_SHORT_DIVISOR_BITS: Final = 7
_NAMES: Final = {unchecked.NUM_ADD: "add", unchecked.NUM_SUBTRACT: "subtract", unchecked.NUM_MULTIPLY: "multiply"}


class Singles(Form):
    type = "w"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.raw: set[Value] = set()
        self._converted: dict[Value, Operand] = {}  # whole factors, made singles ahead of the loops that use them

    def choose(self, fractions: Fractions) -> tuple[set[Value], set[Value]]:
        source = self.context.source
        factors = whole_factors(source, fractions.likely)
        self.raw = choose_raw(source, fractions.likely, factors)
        return {value for value in self.raw if value.op is ops.PHI}, factors

    def unpack_ahead(self, value: Value) -> None:
        self._converted[value] = self.call("pit_raw_single", self.context.word(value))

    def constant(self, number: Number | None) -> int:
        return encoding.signed(encoding.NULL if number is None else self.context.layout.model.encode(number))

    def unpack(self, tagged: Operand, possible: int) -> Operand:
        return tagged

    def pack(self, number: Operand) -> Operand:
        return self.call("pit_raw_tag", number)

    def is_null(self, number: Operand) -> Comparison:
        return Comparison("eq", number, encoding.NULL)

    def spell(self, number: Number) -> int:
        """A constant as a single."""
        return encoding.signed(self.context.layout.model.encode_fraction(number))

    def takes_unpacked(self, value: Value, operand: Value) -> bool:
        return takes_raw(value, operand, value in self.raw)

    def call(self, routine: str, *arguments: Operand) -> Temp:
        result = self.context.function.new_temp("w")
        self.context.call_with_effects(result, Symbol(routine), arguments, 0)
        return result

    def compute(self, value: Value) -> Operand:
        """Calls the routine that suits a NUM_ operation best."""
        if value.op is unchecked.NUM_DIVIDE and (quotient := self._divide_by_constant(value)):
            return quotient
        left, right = self._arguments(value)
        if value.op not in _NAMES:
            return self.call(f"pit_{value.op.name}", left, right)
        if value.op is unchecked.NUM_MULTIPLY and value in self.raw and value.args[0] is value.args[1]:
            return self.call("pit_raw_square", left)
        if not self.context.block.cold and self._converted.keys().isdisjoint(value.args):
            if self._is_integer(value, 1):
                return self.call(f"pit_num_{_NAMES[value.op]}_whole", left, right)
            if self._is_integer(value, 0) and value.op is not unchecked.NUM_SUBTRACT:
                return self.call(f"pit_num_{_NAMES[value.op]}_whole", right, left)
        return self.combine(value, left, right)

    def combine(self, value: Value, left: Operand, right: Operand) -> Operand:
        """A sum, difference, product or quotient of these words."""
        op = value.op
        if op is unchecked.NUM_DIVIDE:
            return self._divide_by_constant(value) or self.call("pit_num_divide", left, right)
        if op is unchecked.NUM_SUBTRACT and isinstance(right, int) and right & 3 == encoding.FRACTION_TAG:
            op, right = unchecked.NUM_ADD, right ^ 4
        # The newer one is likely to be in the first argument's register already.
        if op is not unchecked.NUM_SUBTRACT and _age(right) < _age(left):
            left, right = right, left
        return self.call(f"pit_{'raw' if value in self.raw else 'num'}_{_NAMES[op]}", left, right)

    def _is_integer(self, value: Value, index: int) -> bool:
        return bool(value.aux[index] & NUMERIC == kinds.INT)

    def _arguments(self, value: Value) -> list[Operand]:
        """A whole factor is passed as a single unless the other operand is an integer too, which is quicker still."""
        context = self.context
        words = [context.word(operand) for operand in value.args]
        if value.op in (unchecked.NUM_MULTIPLY, unchecked.NUM_DIVIDE) and not context.block.cold:
            for index, operand in enumerate(value.args):
                if operand in self._converted and value.args[1 - index] in context.fractional:
                    is_odd = Comparison("ne", context.binary("and", words[1 - index], 1))
                    words[index] = context.select(is_odd, self._converted[operand], words[index])
        return words

    def _divide_by_constant(self, value: Value) -> Operand | None:
        dividend, divisor = value.args
        if divisor.op is not ops.CONSTANT or not divisor.kinds & kinds.NUMBER or self.context.block.cold:
            return None
        if (reciprocal := short_reciprocal(divisor.aux)) is None:
            return None
        return self.call("pit_num_divide_by_constant", self.context.word(dividend), self.spell(divisor.aux), reciprocal)


def short_reciprocal(divisor: Number) -> int | None:
    """The mantissa of one over it, to 32 bits, if multiplying by that always rounds as dividing does."""
    if not 1 < abs(divisor) < WHOLE_LIMIT:
        return None
    digits = abs(Fraction(divisor).numerator)
    digits //= digits & -digits
    if not 1 < digits.bit_length() <= _SHORT_DIVISOR_BITS:
        return None
    return encoding.signed(round(Fraction(1 << 31 + digits.bit_length(), digits)))


def _age(operand: Operand) -> int:
    return -operand.id if isinstance(operand, Temp) else 1
