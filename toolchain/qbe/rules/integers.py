"""Arithmetic on small integers, which stay tagged (doubled) throughout, and on raw bits."""

from typing import Final

from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Value
from toolchain.qbe.builder import Comparison
from toolchain.qbe.context import Context, integer_constant, rule
from toolchain.qbe.il import Operand

_INSTRUCTIONS: Final = {
    unchecked.INT_ADD: "add",
    unchecked.INT_SUBTRACT: "sub",
    unchecked.INT_MULTIPLY: "mul",
    unchecked.INT_AND: "and",
    unchecked.INT_OR: "or",
    unchecked.INT_XOR: "xor",
    ops.BIT_AND: "and",
    ops.BIT_OR: "or",
    ops.BIT_XOR: "xor",
}
_OVERFLOW_TESTS: Final = {
    unchecked.ADD_OVERFLOWS: "add",
    unchecked.SUBTRACT_OVERFLOWS: "sub",
    unchecked.MULTIPLY_OVERFLOWS: "mul",
}
_SHIFTS: Final = {ops.SHIFT_LEFT: "shl", ops.SHIFT_RIGHT: "sar", ops.SHIFT_RIGHT_UNSIGNED: "shr"}
_RELATIONS: Final = {unchecked.INT_LESS: "slt", unchecked.INT_LESS_EQUAL: "sle", unchecked.INT_BELOW: "ult"}
_SHORT_BITS: Final = 15


@rule(*_INSTRUCTIONS)
def _arithmetic(context: Context, value: Value) -> Operand:
    instruction = _INSTRUCTIONS[value.op]
    return context.binary(instruction, *_operands(context, instruction, value))


@rule(*_OVERFLOW_TESTS)
def _overflows(context: Context, value: Value) -> Comparison:
    instruction = _OVERFLOW_TESTS[value.op]
    return overflow_test(context, instruction, *_operands(context, instruction, value))


@rule(unchecked.BIT_MULTIPLY)
def _multiply_bits(context: Context, value: Value) -> Operand:
    return context.binary("mul", *map(context.word, value.args))


@rule(*_SHIFTS)
def _shift(context: Context, value: Value) -> Operand:
    shifted, count = map(context.word, value.args)
    return context.binary(_SHIFTS[value.op], shifted, count & 31 if isinstance(count, int) else count)


@rule(*_RELATIONS)
def _compare(context: Context, value: Value) -> Comparison:
    left, right = map(context.word, value.args)
    return Comparison(_RELATIONS[value.op], left, right)


@rule(unchecked.UNTAG)
def _untag(context: Context, value: Value) -> Operand:
    return context.binary("sar", context.word(value.args[0]), 1)


@rule(unchecked.TAG)
def _tag(context: Context, value: Value) -> Operand:
    return context.binary("shl", context.word(value.args[0]), 1)


@rule(unchecked.BITS_FIT)
def _bits_fit(context: Context, value: Value) -> Comparison:
    bits = context.word(value.args[0])
    if value.aux:
        return Comparison("sge", context.binary("add", bits, -kinds.INT_MIN))
    return Comparison("ult", bits, kinds.INT_MAX + 1)


@rule(unchecked.INT_QUOTIENT, unchecked.INT_FLOOR_QUOTIENT, unchecked.INT_REMAINDER)
def _division(context: Context, value: Value) -> Operand:
    dividend, divisor = value.args
    known = integer_constant(divisor) or 0
    if value.aux and value.aux <= _SHORT_BITS and 0 < known < 1 << _SHORT_BITS and known.bit_count() > 1:
        word = context.word(dividend)
        return _from_quotient(context, value.op, word, known, _scale_short_down(context, word, known, value.aux))
    return divide(context, value.op, dividend, divisor, bool(value.aux))


def overflow_test(context: Context, instruction: str, left: Operand, right: Operand) -> Comparison:
    if instruction == "mul" and right == 2:
        instruction, right = "add", left
    return Comparison("ne", context.binary(f"{instruction}_overflows", left, right))


def factors(value: Value) -> tuple[Value, Value]:
    """The operand of a product that stays tagged, and the one to untag: a constant, if there is one."""
    left, right = value.args
    return (right, left) if left.op is ops.CONSTANT else (left, right)


def divide(context: Context, op: Op, dividend: Value, divisor: Value, natural: bool) -> Operand:
    """One of the three divisions, by a divisor above zero. A `natural` dividend is not negative."""
    word = context.word(dividend)
    known = integer_constant(divisor)
    if known is None or known <= 0:
        return _divide_by_variable(context, op, word, context.word(divisor), natural)
    return divide_by_constant(context, op, word, known, natural)


def divide_by_constant(context: Context, op: Op, word: Operand, known: int, natural: bool) -> Operand:
    floors = natural or op is unchecked.INT_FLOOR_QUOTIENT
    if known.bit_count() == 1:
        return _divide_by_power_of_two(context, op, word, known, floors)
    if natural:
        quotient = _scale_down(context, word, known)
    else:
        sign = context.binary("sar", word, 31)
        if floors:  # floor(n / d) is ~(~n / d) for a negative n
            flipped = context.binary("xor", word, context.binary("shl", sign, 1))
            quotient = context.binary("xor", _scale_down(context, flipped, known), sign)
        else:
            quotient = context.binary("sub", _scale_down(context, word, known), sign)
    return _from_quotient(context, op, word, known, quotient)


def _from_quotient(context: Context, op: Op, word: Operand, divisor: int, quotient: Operand) -> Operand:
    if op is unchecked.INT_REMAINDER:
        return context.binary("sub", word, context.binary("mul", quotient, 2 * divisor))
    return context.binary("shl", quotient, 1)


def _operands(context: Context, instruction: str, value: Value) -> tuple[Operand, Operand]:
    if instruction != "mul":
        return context.word(value.args[0]), context.word(value.args[1])
    tagged, plain = factors(value)
    return context.word(tagged), context.untagged(plain)


def _divide_by_variable(context: Context, op: Op, word: Operand, divisor: Operand, natural: bool) -> Operand:
    if op is unchecked.INT_REMAINDER:
        return context.emit("urem" if natural else "rem", word, divisor)
    if natural or op is unchecked.INT_QUOTIENT:
        quotient: Operand = context.emit("udiv" if natural else "div", word, divisor)
    else:
        sign = context.binary("sar", word, 31)
        quotient = context.binary("xor", context.emit("udiv", context.binary("xor", word, sign), divisor), sign)
    return context.binary("shl", quotient, 1)


def _divide_by_power_of_two(context: Context, op: Op, word: Operand, divisor: int, floors: bool) -> Operand:
    bits = divisor.bit_length()  # of a tagged remainder
    mask = (1 << bits) - 1
    biased = word
    if not floors:
        biased = context.binary("add", word, context.binary("shr", context.binary("sar", word, 31), 32 - bits))
    if op is not unchecked.INT_REMAINDER:
        return context.binary("shl", context.binary("sar", biased, bits), 1)
    if floors:
        return context.binary("and", word, mask)
    return context.binary("sub", word, context.binary("and", biased, ~mask))


def _scale_down(context: Context, word: Operand, divisor: int) -> Operand:
    """floor(n / divisor), untagged, except that it is one less for a negative multiple of the divisor.

    This is Granlund and Montgomery's multiplication by a rounded-up reciprocal. As n has only 31 bits, a multiplier
    below 2^31 is always exact enough.
    """
    shift = next(shift for shift in range(31) if -(1 << 31 + shift) % divisor < 2 << shift)
    multiplier = -(-(1 << 31 + shift) // divisor)
    return context.binary("sar", context.binary("mul_high", word, multiplier), shift)


def _scale_short_down(context: Context, word: Operand, divisor: int, bits: int) -> Operand:
    """The same for an n of a few bits and no sign. Its product fits in a word, which spares Thumb a call."""
    shift = next(shift for shift in range(31) if (-(1 << shift) % divisor) << bits <= 1 << shift)
    return context.binary("shr", context.binary("mul", word, -(-(1 << shift) // divisor)), shift + 1)
