"""A tagged fraction with a constant, in a few integer instructions, where the runtime would take a hundred cycles.

These are what games do most: halving, negating, finding the tile under a point, and comparing with an edge.
"""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple, TypeAlias

from toolchain.layout.encoding import FRACTION_TAG, signed, small_integer
from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Value
from toolchain.numbers.model import Number
from toolchain.qbe.builder import Comparison, Join
from toolchain.qbe.context import Context
from toolchain.qbe.fractions.form import INSTRUCTIONS
from toolchain.qbe.fractions.raw import TO_WHOLE, doublings, is_negation
from toolchain.qbe.fractions.singles import WHOLE_LIMIT, Singles
from toolchain.qbe.fractions.steps import STEP_DIVISIONS, Steps, is_small_divisor
from toolchain.qbe.il import Block, Operand
from toolchain.qbe.rules.integers import divide_by_constant

# An f32 fraction is, from the top: six bits of exponent (zero for 2^-31), 23 of mantissa, the sign and the tag.
_EXPONENT_SHIFT: Final = 26
_EXPONENT_OF_ONE: Final = 31
_MANTISSA_BITS: Final = 23
_SIGN_BIT: Final = 2
_MOST_DOUBLINGS: Final = 10  # of the largest fraction, before its exponent would overflow

# Takes the fraction, and where to go if it cannot give the result.
Computation: TypeAlias = Callable[[Operand, Block], Operand]


class Mixed(NamedTuple):
    """The operands of an operation on a probable fraction and a constant number."""

    variable: Value
    possible: int
    constant: Number
    constant_first: bool


def find_mixed(context: Context, value: Value) -> Mixed | None:
    constant_first = value.args[0].op is ops.CONSTANT
    variable, constant = value.args[::-1] if constant_first else value.args
    possible = value.aux.right if constant_first else value.aux.left
    if constant.op is not ops.CONSTANT or not constant.kinds & kinds.NUMBER or not possible & kinds.FRACTION:
        return None
    if variable.op is ops.CONSTANT:
        return None
    if context.block.cold or (variable not in context.fractional and possible & kinds.INT):
        return None
    return Mixed(variable, possible, constant.aux, constant_first)


def find_shortcut(context: Context, value: Value, mixed: Mixed) -> Computation | None:
    if context.layout.model.name == "f32":
        return _for_f32(context, value, mixed)
    if context.layout.model.name == "fixed" and not mixed.constant_first:
        return _for_fixed(context, value.op, mixed.constant)
    return None


def order_f32(context: Context, word: Operand, relation: str, mixed: Mixed, if_true: Block, if_false: Block) -> None:
    """Branches on `relation`, lt or le, between the fraction `word` and the constant."""
    if mixed.constant_first:  # c < x is the opposite of x <= c
        relation, if_true, if_false = {"lt": "le", "le": "lt"}[relation], if_false, if_true
    is_negative = Comparison("ne", context.binary("and", word, 1 << _SIGN_BIT))
    if mixed.constant == 0:
        context.branch(is_negative, if_true, if_false)
        return
    # Words of one sign are in the order of their sizes. A constant that needs rounding is beyond every fraction.
    bound = signed(context.layout.model.encode_fraction(mixed.constant))
    if mixed.constant > 0:
        context.require(is_negative.negated(), if_true)
        context.branch(Comparison(f"u{relation}", word, bound), if_true, if_false)
    else:
        context.require(is_negative, if_false)
        context.branch(Comparison(f"u{relation}", bound, word), if_true, if_false)


def order_singles(context: Context, relation: str, left: Operand, right: Operand) -> Comparison:
    def signed_size(word: Operand) -> Operand:
        return context.binary("xor", context.binary("shr", word, _SIGN_BIT + 1), _sign_mask(context, word))

    return Comparison(f"s{relation}", signed_size(left), signed_size(right))


def _for_f32(context: Context, value: Value, mixed: Mixed) -> Computation | None:
    op, form, constant = value.op, context.form, mixed.constant
    raw = form.raw if isinstance(form, Singles) else set()
    if is_negation(value):
        return lambda word, slow: context.binary("xor", word, 1 << _SIGN_BIT)
    times = doublings(value)
    if times is not None and times <= 0:
        return partial(halve, context, -times)
    if times is not None and times <= _MOST_DOUBLINGS:
        return partial(_double_raw if value in raw else _double, context, times)
    if op is unchecked.NUM_REMAINDER and not mixed.constant_first and 0 < constant < WHOLE_LIMIT:
        return partial(_wrap, context, constant)
    if not isinstance(constant, int) or not 0 < abs(constant) < WHOLE_LIMIT:
        return None
    if op in TO_WHOLE and not mixed.constant_first and constant > 0:
        return partial(_divide_to_whole, context, op is unchecked.NUM_FLOOR_DIVIDE, constant, mixed.variable in raw)
    if op in INSTRUCTIONS and isinstance(form, Singles):
        # The console's routines take a whole number as a single, and so need not convert it each time.
        if mixed.constant_first:
            return lambda word, slow: form.combine(value, form.spell(constant), word)
        return lambda word, slow: form.combine(value, word, form.spell(constant))
    return None


def _wrap(context: Context, modulus: Number, word: Operand, other: Block) -> Operand:
    """An angle or a phase is mostly in range already. Fractions' words are in the order of their sizes."""
    is_below = Comparison("ult", word, signed(context.layout.model.encode_fraction(modulus)))
    form = context.form
    if not (isinstance(form, Singles) and isinstance(modulus, int) and 2 * modulus < WHOLE_LIMIT):
        context.require(is_below, other)
        return word
    # As in `(x + WIDTH) % WIDTH`. Below twice the modulus the difference is exact.
    wrapped, above = Join(context, "w"), context.new_block(0.5)
    context.require(is_below, above, 0.5)
    wrapped.arrive(word)
    context.enter(above)
    context.require(Comparison("eq", context.binary("and", word, 1 << _SIGN_BIT)), other)
    context.require(Comparison("ult", word, form.spell(2 * modulus)), other)
    return wrapped.finish(form.call("pit_num_subtract_whole", word, small_integer(modulus)))


def _double(context: Context, times: int, word: Operand, slow: Block) -> Operand:
    """Only the exponent changes, unless the result is whole."""
    binary = context.binary
    doubled = binary("add", word, times << _EXPONENT_SHIFT)
    done = context.new_block()
    context.require(Comparison("uge", doubled, _EXPONENT_OF_ONE << _EXPONENT_SHIFT), done, 0.5)
    whole_bits = binary("sub", binary("shr", doubled, _EXPONENT_SHIFT), _EXPONENT_OF_ONE)
    context.require(Comparison("ult", whole_bits, _MANTISSA_BITS), slow)
    mantissa = binary("shl", binary("shr", doubled, _SIGN_BIT + 1), 32 - _MANTISSA_BITS)
    context.branch(Comparison("ne", binary("shl", mantissa, whole_bits)), done, slow)
    context.enter(done)
    return doubled


def _double_raw(context: Context, times: int, word: Operand, slow: Block) -> Operand:
    limit = _EXPONENT_OF_ONE + _MANTISSA_BITS - times << _EXPONENT_SHIFT
    context.require(Comparison("ult", word, signed(limit)), slow)
    return context.binary("add", word, times << _EXPONENT_SHIFT)


def halve(context: Context, times: int, word: Operand, slow: Block) -> Operand:
    """Half of a fraction is never whole, so only the exponent changes."""
    if times:
        context.require(Comparison("uge", word, signed(times << _EXPONENT_SHIFT)), slow)
    return context.binary("sub", word, times << _EXPONENT_SHIFT)


def _divide_to_whole(
    context: Context, floors: bool, divisor: int, may_be_whole: bool, word: Operand, slow: Block
) -> Operand:
    """Rounding never takes a fraction's quotient to a whole number, so it is enough to divide the whole part."""
    if floors and divisor > 1:  # but a tiny negative quotient does become zero
        context.require(Comparison("uge", word, signed(divisor.bit_length() << _EXPONENT_SHIFT)), slow)
    if divisor.bit_count() == 1:
        return _to_whole(context, word, floors, may_be_whole, divisor.bit_length() - 1)
    division = unchecked.INT_FLOOR_QUOTIENT if floors else unchecked.INT_QUOTIENT
    return divide_by_constant(context, division, _to_whole(context, word, floors, may_be_whole), divisor, natural=False)


def _to_whole(context: Context, word: Operand, floors: bool, may_be_whole: bool = False, halvings: int = 0) -> Operand:
    binary = context.binary
    sign = _sign_mask(context, word)
    mantissa = _mantissa(context, word)
    if floors and may_be_whole:  # a negative whole number is its own floor: drop the sign and tag, and take off a bit
        mantissa = binary("add", binary("and", mantissa, -256), sign)
    floor = binary("xor", _whole_part(context, word, mantissa, halvings), sign)
    return binary("shl", floor if floors else binary("sub", floor, sign), 1)


def _mantissa(context: Context, word: Operand) -> Operand:
    """At the top of a word, with the sign and tag after it."""
    return context.binary("or", context.binary("shl", word, 31 - _EXPONENT_SHIFT), 1 << 31)


def _whole_part(context: Context, word: Operand, mantissa: Operand, halvings: int) -> Operand:
    count = context.binary("sub", _EXPONENT_OF_ONE + 31 + halvings, context.binary("shr", word, _EXPONENT_SHIFT))
    return context.emit("shr_far", mantissa, count)


def _sign_mask(context: Context, word: Operand) -> Operand:
    return context.binary("sar", context.binary("shl", word, 31 - _SIGN_BIT), 31)


def bracket_f32(context: Context, word: Operand) -> Operand:
    """The odd number between the tagged integers on either side of a fraction."""
    doubled = _whole_part(context, word, _mantissa(context, word), -1)
    return context.binary("or", context.binary("xor", doubled, _sign_mask(context, word)), 1)


def _for_fixed(context: Context, op: Op, divisor: Number) -> Computation | None:
    form = context.form
    if not isinstance(form, Steps) or op not in STEP_DIVISIONS or not is_small_divisor(divisor):
        return None
    return lambda word, slow: form.divide(op, context.binary("xor", word, FRACTION_TAG), int(divisor))
