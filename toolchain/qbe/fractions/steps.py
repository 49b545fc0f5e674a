"""Numbers of the `fixed` model as a count of steps, on any target.

A number below 2^17 in size is its count of steps times four: 14 bits follow the point, and the last two are zero. Any
other value is its tagged word, with the last two bits set if both were zero. So no such word looks like a pointer, and
it can be stored as it is.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Final

from toolchain.layout import encoding
from toolchain.layout.encoding import FRACTION_TAG
from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Value
from toolchain.mcode.magnitudes import STEPS, Magnitudes, Span
from toolchain.numbers.model import Number
from toolchain.qbe.builder import Comparison, Decision, Join
from toolchain.qbe.context import Context, Unpacked, integer_constant, rule
from toolchain.qbe.fractions.form import INSTRUCTIONS, NUMERIC, InlineForm, compute
from toolchain.qbe.il import Block, Operand
from toolchain.qbe.rules.integers import divide_by_constant, overflow_test
from toolchain.qbe.rules.kind_tests import test_kind

POINT: Final = 14
STEP_DIVISIONS: Final = (
    unchecked.NUM_DIVIDE,
    unchecked.NUM_FLOOR_DIVIDE,
    unchecked.NUM_WHOLE_DIVIDE,
    unchecked.NUM_REMAINDER,
)
_STEP: Final = 4
_COUNT_POINT: Final = POINT - 2
_TAGGED_SHIFT: Final = POINT - 1
_LIMIT: Final = 1 << 31 - POINT
_FINEST_DIVISOR: Final = 16  # parts of one. The dividend is multiplied by that first, and may overflow


def is_small_divisor(number: Number) -> bool:
    return isinstance(number, int) and 0 < number < _LIMIT


class Steps(InlineForm):
    type = "w"
    operations: tuple[Op, ...] = (unchecked.NUM_ADD, unchecked.NUM_SUBTRACT, unchecked.NUM_MULTIPLY)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._counts: dict[Operand, Operand] = {}  # of the numbers that were made by shifting a count of steps
        self._shifted: dict[tuple[Operand, Block], Operand] = {}  # the counts of others, where each was needed
        self._magnitudes = cache(partial(Magnitudes, context.source))

    def _span(self, value: Value) -> Span:
        return self._magnitudes().of(value, self.context.source_block)

    def constant(self, number: Number | None) -> int:
        if number is None:
            return encoding.NULL
        if -_LIMIT <= number < _LIMIT:
            return int(number * (1 << POINT))
        tagged = encoding.signed(encoding.small_integer(int(number)))
        return tagged if tagged & FRACTION_TAG else tagged | FRACTION_TAG

    def unpack(self, tagged: Operand, possible: int) -> Operand:
        context = self.context
        if possible == kinds.FRACTION:
            return context.binary("xor", tagged, FRACTION_TAG)
        other = self._swap_tags(tagged)
        if not possible & kinds.INT:
            return other
        scaled, fits = self._scale(tagged)
        whole = context.select(fits, scaled, other)
        if possible == kinds.INT:
            return whole
        return context.select(Comparison("eq", context.binary("and", tagged, 1)), whole, other)

    def pack(self, number: Operand) -> Operand:
        return self._pack(number, self._swap_tags(number))

    def packed(self, value: Value, number: Operand) -> Operand:
        context = self.context
        if self._span(value).keeps_fractions:
            return self._pack_steps(number)
        if context.block.cold:
            return self.pack(number)
        join, unusual = Join(context, "w"), context.cold_block()
        context.require(self._is_steps(number), unusual)
        join.arrive(self._pack_steps(number))
        context.enter(unusual)
        return join.finish(self._swap_tags(number))

    def is_null(self, number: Operand) -> Comparison | Decision:
        context = self.context

        # Arithmetic or a comparison mostly follows, and then shares the first test.
        def decide(if_true: Block, if_false: Block) -> None:
            unusual = context.cold_block()
            context.branch(self._is_steps(number), if_false, unusual)
            context.enter(unusual)
            context.branch(Comparison("eq", number, encoding.NULL), if_true, if_false)

        return decide

    def is_value_null(self, value: Value, number: Operand) -> Comparison | Decision:
        return self.is_null(number) if self._span(value).doubtful else Comparison("ne", 0)

    def is_whole(self, number: Operand) -> Decision:
        context = self.context

        def decide(if_true: Block, if_false: Block) -> None:
            unusual = context.cold_block()
            context.require(self._is_steps(number), unusual)
            context.branch(Comparison("eq", context.binary("shl", number, 32 - POINT)), if_true, if_false)
            context.enter(unusual)
            context.branch(Comparison("ne", number, encoding.NULL), if_true, if_false)

        return decide

    def order(self, relation: str, left: Operand, right: Operand) -> Comparison:
        if all(isinstance(number, int) or number in self._counts for number in (left, right)):
            left, right = self._count(left), self._count(right)
        return Comparison(f"s{relation}", left, right)

    def takes(self, value: Value) -> bool:
        if value.op is not unchecked.NUM_DIVIDE:
            return super().takes(value)
        divisor = value.args[1]
        is_number = divisor.op is ops.CONSTANT and divisor.kinds & kinds.NUMBER
        if not is_number or divisor.aux <= 0:
            return False
        ratio = Fraction(divisor.aux)
        return ratio.denominator <= _FINEST_DIVISOR and ratio.numerator < _LIMIT

    def needs(self, value: Value) -> Sequence[Value]:
        count = self._whole_factor(value)
        return [operand for operand in value.args if operand is not count]

    def admit(self, inputs: dict[Value, int], slow: Block) -> dict[Value, Operand]:
        context = self.context
        numbers = {}
        untested: Operand = 0
        for value, possible in inputs.items():
            if value.op is ops.CONSTANT or self.is_unpacked(value):
                numbers[value] = number = self.read(value, possible)
                if not self._span(value).keeps_fractions:
                    untested = context.binary("or", untested, number & FRACTION_TAG if type(number) is int else number)
        for value, possible in inputs.items():
            if value not in numbers:
                possible &= value.kinds & NUMERIC
                numbers[value] = self._admit_tagged(context.word(value), possible, untested, slow)
                untested = 0
        context.require(self._is_steps(untested), slow)
        return numbers

    def operate(self, value: Value, operands: dict[Value, Operand], slow: Block) -> Operand:
        instruction = INSTRUCTIONS[value.op]
        left, *rest = (operands[operand] for operand in self.needs(value))
        overflow = None if self._span(value).keeps_fractions else slow
        if (count := self._whole_factor(value)) is not None:
            if overflow is None and integer_constant(count):
                return self._from_count(self.context.binary("mul", self._count(left), count.aux))
            return self._exactly("mul", left, self.context.binary("sar", self.context.word(count), 1), overflow)
        if instruction == "div":
            ratio = Fraction(value.args[1].aux)
            return self._quotient(self._exactly("mul", left, ratio.denominator, slow), ratio.numerator)
        if instruction == "mul":
            return self._multiply(value, operands, overflow)
        if overflow is None and left in self._counts and rest[0] in self._counts:
            return self._from_count(self.context.binary(instruction, self._counts[left], self._counts[rest[0]]))
        return self._exactly(instruction, left, rest[0], overflow)

    def can_divide_unpacked(self, value: Value) -> bool:
        """With a larger divisor, the floor for a whole dividend is not that of the quotient cut to a step."""
        return self.is_unpacked(value.args[0]) and 0 < (integer_constant(value.args[1]) or 0) <= STEPS

    def divide(self, op: Op, number: Operand, divisor: int) -> Operand:
        """One of STEP_DIVISIONS of an admitted number. The result is tagged."""
        context = self.context
        if op is unchecked.NUM_DIVIDE:
            return self._pack_steps(self._quotient(number, divisor))
        if op is unchecked.NUM_FLOOR_DIVIDE:
            return context.binary("shl", context.binary("sar", self._quotient(number, divisor), POINT), 1)
        # Read as a tagged integer, an unpacked number is twice its count of steps.
        if op is unchecked.NUM_WHOLE_DIVIDE:
            return divide_by_constant(context, unchecked.INT_QUOTIENT, number, divisor << _TAGGED_SHIFT, natural=False)
        rest = divide_by_constant(context, unchecked.INT_REMAINDER, number, divisor << _TAGGED_SHIFT, natural=False)
        return self._pack_steps(rest)

    def _quotient(self, number: Operand, divisor: int) -> Operand:
        if divisor == 1:
            return number
        tagged = divide_by_constant(self.context, unchecked.INT_QUOTIENT, number, 2 * divisor, natural=False)
        return self.context.binary("shl", tagged, 1)

    def _exactly(self, instruction: str, left: Operand, right: Operand, overflow: Block | None) -> Operand:
        context = self.context
        if instruction == "mul" and right == 1:
            return left
        if instruction == "mul" and right == 2:
            instruction, right = "add", left
        result = context.binary(instruction, left, right)
        if overflow:
            context.require(overflow_test(context, instruction, left, right).negated(), overflow)
        return result

    def _swap_tags(self, word: Operand) -> Operand:
        """Flips the last two bits if they are alike."""
        binary = self.context.binary
        alike = Comparison("eq", binary("and", binary("add", word, 1), 2))
        return self.context.select(alike, binary("xor", word, FRACTION_TAG), word)

    def _pack_steps(self, number: Operand) -> Operand:
        return self._pack(number, self.context.binary("xor", number, FRACTION_TAG))

    def _pack(self, number: Operand, unless_whole: Operand) -> Operand:
        binary = self.context.binary
        whole = binary("sar", number, _TAGGED_SHIFT)
        return self.context.select(Comparison("eq", binary("shl", number, 32 - POINT)), whole, unless_whole)

    def _count(self, number: Operand) -> Operand:
        if number in self._counts:
            return self._counts[number]
        key = number, self.context.block
        if key not in self._shifted:
            self._shifted[key] = self.context.binary("sar", number, 2)
        return self._shifted[key]

    def _from_count(self, count: Operand) -> Operand:
        number = self.context.binary("shl", count, 2)
        self._counts[number] = count
        return number

    def _whole_factor(self, value: Value) -> Value | None:
        """An operand of a product that is surely an integer: steps times a count need no rounding."""
        if value.op is not unchecked.NUM_MULTIPLY or value.args[0] is value.args[1]:
            return None
        wholes = (operand for operand in value.args if operand.kinds == kinds.INT)
        return next((operand for operand in wholes if operand not in self.context.fractional), None)

    def _is_steps(self, number: Operand) -> Comparison:
        return Comparison("eq", self.context.binary("and", number, FRACTION_TAG))

    def _admit_tagged(self, tagged: Operand, possible: int, untested: Operand, slow: Block) -> Operand:
        """A fraction takes one test, which also admits `untested`."""
        context = self.context
        join = Join(context, "w")
        other = context.new_block(0.2 if possible & kinds.FRACTION else 1.0)
        flipped = context.binary("xor", tagged, FRACTION_TAG)
        if possible & kinds.FRACTION and (possible & kinds.NULL or untested != 0):
            context.require(self._is_steps(context.binary("or", flipped, untested)), other)
        else:
            context.require(test_kind(context, tagged, kinds.FRACTION, possible), other)
        join.arrive(flipped)
        context.enter(other)
        context.require(self._is_steps(untested), slow)
        context.require(test_kind(context, tagged, kinds.INT, possible & ~kinds.FRACTION), slow)
        scaled, fits = self._scale(tagged)
        context.require(fits, slow)
        return join.finish(scaled)

    def _scale(self, tagged: Operand) -> tuple[Operand, Comparison]:
        """An integer's steps, and whether they fit."""
        scaled = self.context.binary("shl", tagged, _TAGGED_SHIFT)
        return scaled, Comparison("eq", tagged, self.context.binary("sar", scaled, _TAGGED_SHIFT))

    def _multiply(self, value: Value, operands: dict[Value, Operand], overflow: Block | None) -> Operand:
        context = self.context
        binary = context.binary
        factors = value.args[::-1] if value.args[0].op is ops.CONSTANT else value.args
        left, right = (operands[factor] for factor in factors)
        first, second = map(self._span, factors)
        if isinstance(right, int) and 0 < right <= 1 << POINT and right.bit_count() == 1:
            return self._quotient(left, (1 << POINT) // right)
        if value.args[0] is value.args[1] and first.size**2 < 1 << 32:
            count = self._count(left)
            return self._from_count(binary("shr", binary("mul", count, count), _COUNT_POINT))
        if first.size * second.size < 1 << 31:
            product = binary("mul", self._count(left), self._count(right))
            bias = binary("shr", binary("sar", product, 31), 32 - _COUNT_POINT)
            return self._from_count(binary("sar", binary("add", product, bias), _COUNT_POINT))
        if min(first.size, second.size) < STEPS:
            # This cannot overflow, and the factor can be scaled so that the upper word is the count of steps.
            left, right = (left, right) if second.size < STEPS else (right, left)
            factor = binary("shl", right, 32 - POINT - 2)
            left, factor = (left, factor) if isinstance(factor, int) else (factor, left)  # the smaller is quicker last
            lost, steps = context.emit("mul", left, factor), context.emit("mul_high", left, factor)
            return self._from_count(self._toward_zero(steps, 1, lost, steps))
        low, high = binary("mul", left, right), binary("mul_high", left, right)
        upper = binary("shl", high, 32 - POINT)
        if overflow:
            context.require(Comparison("eq", high, binary("sar", upper, 32 - POINT)), overflow)
        floor = binary("and", binary("or", upper, binary("shr", low, POINT)), -_STEP)
        if left is right:
            return floor
        return self._toward_zero(floor, _STEP, binary("shl", low, 32 - POINT - 2), high)

    def _toward_zero(self, floor: Operand, step: int, lost_bits: Operand, product: Operand) -> Operand:
        """Results round toward zero, which is a step up for a negative product that lost any bits."""
        binary = self.context.binary
        raised = binary("add", floor, step)
        return self.context.select(
            Comparison("ne", binary("and", lost_bits, binary("sar", product, 31))), raised, floor
        )


@rule(unchecked.TO_STEPS)
def _to_steps(context: Context, value: Value) -> Operand:
    return context.form.read(value.args[0], NUMERIC)


@rule(unchecked.FROM_STEPS)
def _from_steps(context: Context, value: Value) -> Unpacked:
    return Unpacked(context.word(value.args[0]))


@rule(unchecked.STAYS_IN_STEPS)
def _stays_in_steps(context: Context, value: Value) -> Decision:
    """It computes its operand too."""

    def decide(if_true: Block, if_false: Block) -> None:
        assert isinstance(context.form, Steps)
        (result,) = value.args
        context.lowered[result] = Unpacked(compute(context, context.form, [result], if_false)[result])
        context.jump(if_true)

    return decide
