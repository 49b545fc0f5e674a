"""Arithmetic and order on values that may be fractions or null.

Integers are tried inline first, unless the operands are more likely fractions. Fractions are computed inline if the
target has a form or a shortcut for them (see fractions/), and otherwise by the runtime.
"""

import math
from typing import Final

from toolchain.layout import encoding
from toolchain.mcode import unchecked
from toolchain.mcode.ir import Value, constant
from toolchain.mcode.kinds import FRACTION, INT, NUMBER
from toolchain.mcode.primitives.numbers import SQUARE_ROOT
from toolchain.qbe.builder import Comparison, Decision, Join
from toolchain.qbe.context import Context, Unpacked, integer_constant, rule
from toolchain.qbe.fractions.form import (
    INSTRUCTIONS,
    NUMERIC,
    RELATIONS,
    InlineForm,
    compare,
    compute,
    runtime_comparison,
)
from toolchain.qbe.fractions.shortcuts import (
    Mixed,
    bracket_f32,
    find_mixed,
    find_shortcut,
    halve,
    order_f32,
    order_singles,
)
from toolchain.qbe.fractions.singles import Singles
from toolchain.qbe.fractions.steps import Steps
from toolchain.qbe.il import Block, Operand, Temp
from toolchain.qbe.rules.calls import call_primitive
from toolchain.qbe.rules.integers import divide, divide_by_constant, factors, overflow_test
from toolchain.qbe.rules.kind_tests import both_integers, test_kind

_DIVISIONS: Final = {
    unchecked.NUM_REMAINDER: unchecked.INT_REMAINDER,
    unchecked.NUM_FLOOR_DIVIDE: unchecked.INT_FLOOR_QUOTIENT,
    unchecked.NUM_WHOLE_DIVIDE: unchecked.INT_QUOTIENT,
}
_LARGEST_INVERTED: Final = 4096  # every model holds its reciprocal
_UNLIKELY_SHARE: Final = 0.2  # of an operation's runs, for the kind of number that it does not try first
_FRACTION_SHARE: Final = 0.5  # of a number that may as well be whole


@rule(*INSTRUCTIONS, *_DIVISIONS)
def _operation(context: Context, value: Value) -> Operand | Unpacked:
    form = context.form
    if not isinstance(form, Singles):
        return _compute(context, value)
    with form.operands_of(value):
        result = _compute(context, value)
    return Unpacked(result) if value in form.raw else result


def _compute(context: Context, value: Value) -> Operand:
    in_general = _division if value.op in _DIVISIONS else _arithmetic
    form = context.form
    if isinstance(form, Steps) and value.op in _DIVISIONS and form.can_divide_unpacked(value):
        join, slow = Join(context, "w"), context.cold_block()
        dividend, divisor = value.args
        join.arrive(form.divide(value.op, form.admit({dividend: value.aux.left}, slow)[dividend], divisor.aux))
        context.enter(slow)
        return join.finish(_call_runtime(context, value))
    mixed = find_mixed(context, value)
    shortcut = mixed and find_shortcut(context, value, mixed)
    if mixed is None or not shortcut:
        return in_general(context, value, _tries_integers(context, value))
    join = Join(context, "w")
    other = context.new_block(_UNLIKELY_SHARE) if mixed.possible & INT else context.cold_block()
    word = context.word(mixed.variable)
    context.require(test_kind(context, word, FRACTION, mixed.possible & NUMERIC), other)
    join.arrive(shortcut(word, other))
    context.enter(other)
    return join.finish(in_general(context, value, bool(value.aux.left & value.aux.right & INT)))


def _arithmetic(context: Context, value: Value, tries_integers: bool) -> Operand:
    if value.op is unchecked.NUM_DIVIDE:
        return _quotient(context, value)
    possible = value.aux.left | value.aux.right
    if not possible & FRACTION and context.word_bytes == 4:
        result, overflows = _wrapping(context, value)
        result = context.select(overflows, encoding.NULL, result)
        result = context.select(_are_integers(context, value), result, encoding.NULL)
        if isinstance(result, Temp):
            result.is_int_or_null = True
        return result
    if not tries_integers:
        return _call_runtime(context, value)
    join = Join(context, context.value_type)
    rare = context.cold_block()
    inline = context.form if isinstance(context.form, InlineForm) and possible & FRACTION else None
    other = context.new_block(_UNLIKELY_SHARE) if possible & FRACTION else rare
    context.require(_are_integers(context, value), other)
    result, overflows = _wrapping(context, value)
    context.require(overflows.negated(), rare if inline else other)
    join.arrive(context.widen_value(result))
    if inline:
        context.enter(other)
        join.arrive(inline.pack(compute(context, inline, [value], rare)[value]))
    context.enter(rare if inline else other)
    return join.finish(_call_runtime(context, value))


def _quotient(context: Context, value: Value) -> Operand:
    """A constant often divides a whole number exactly. If a power of two does not, its reciprocal is quicker to use."""
    dividend = value.args[0]
    divisor = integer_constant(value.args[1]) or 0
    if not (1 < divisor <= _LARGEST_INVERTED and value.aux.left & INT) or context.block.cold or context.word_bytes == 8:
        return _call_runtime(context, value)
    is_power_of_two = divisor.bit_count() == 1
    if dividend in context.fractional and not is_power_of_two:
        return _call_runtime(context, value)
    word = context.word(dividend)
    join, inexact = Join(context, "w"), context.new_block(_FRACTION_SHARE)
    if is_power_of_two:
        context.require(Comparison("eq", context.binary("and", word, 2 * divisor - 1)), inexact, _FRACTION_SHARE)
        join.arrive(context.binary("sar", word, divisor.bit_length() - 1))
        context.enter(inexact)
        if isinstance(context.form, Singles) and not value.aux.left & FRACTION:
            single, other = context.form.call("pit_raw_single", word), context.cold_block()
            context.require(test_kind(context, single, FRACTION, NUMERIC), other)
            join.arrive(halve(context, divisor.bit_length() - 1, single, other))
            context.enter(other)
        return join.finish(context.call_arithmetic(unchecked.NUM_MULTIPLY, word, context.word(constant(1 / divisor))))
    # The product is even, so it never matches a fraction or null.
    quotient = divide_by_constant(context, unchecked.INT_QUOTIENT, word, divisor, natural=False)
    context.require(Comparison("eq", context.binary("mul", quotient, divisor), word), inexact, _FRACTION_SHARE)
    join.arrive(quotient)
    context.enter(inexact)
    return join.finish(_call_runtime(context, value))


def _division(context: Context, value: Value, tries_integers: bool) -> Operand:
    dividend, divisor = value.args
    known = integer_constant(divisor)
    if (known is not None and known <= 0) or not tries_integers:
        return _call_runtime(context, value)
    join = Join(context, context.value_type)
    possible = value.aux.left | value.aux.right
    other = context.new_block(_UNLIKELY_SHARE) if possible & FRACTION else context.cold_block()
    context.require(_are_integers(context, value), other)
    context.require(Comparison("sgt", context.word(divisor)), other)
    join.arrive(context.widen_value(divide(context, _DIVISIONS[value.op], dividend, divisor, natural=False)))
    context.enter(other)
    return join.finish(_call_runtime(context, value))


def _call_runtime(context: Context, value: Value) -> Operand:
    if isinstance(context.form, Singles):
        return context.form.compute(value)
    return context.call_arithmetic(value.op, context.whole(value.args[0]), context.whole(value.args[1]))


@rule(SQUARE_ROOT)
def _square_root(context: Context, value: Value) -> Operand | None:
    with context.form.operands_of(value):
        return call_primitive(context, value)


@rule(*RELATIONS)
def _order(context: Context, value: Value) -> Comparison | Decision:
    form = context.form

    def decide(if_true: Block, if_false: Block) -> None:
        if isinstance(form, Singles):
            with form.operands_of(value):
                _order_on_console(context, value, if_true, if_false)
            return
        _try_integers(context, value, if_true, if_false)
        if isinstance(form, InlineForm) and not context.block.cold:
            compare(context, form, value, if_true, if_false)
        else:
            context.branch(runtime_comparison(context, value), if_true, if_false)

    return decide if (value.aux.left | value.aux.right) & FRACTION else _order_of_integers(context, value)


def _order_of_integers(context: Context, value: Value) -> Comparison:
    return Comparison(f"s{RELATIONS[value.op]}", context.word(value.args[0]), context.word(value.args[1]))


def _try_integers(context: Context, value: Value, if_true: Block, if_false: Block) -> None:
    if _tries_integers(context, value):
        other = context.new_block(_UNLIKELY_SHARE)
        context.require(_are_integers(context, value), other)
        context.branch(_order_of_integers(context, value), if_true, if_false)
        context.enter(other)


def _order_on_console(context: Context, value: Value, if_true: Block, if_false: Block) -> None:
    """Under f32. An operand may be raw, unless the other is a variable that is surely an integer."""
    left, right = value.args
    relation = RELATIONS[value.op]
    if mixed := find_mixed(context, value):
        _order_with_constant(context, relation, mixed, if_true, if_false)
        return
    if not context.block.cold and not value.aux.left & value.aux.right & FRACTION:
        words = _among_integers(context, left, value.aux.left), _among_integers(context, right, value.aux.right)
        context.branch(Comparison(f"s{relation}", words[0], words[1]), if_true, if_false)
        return
    _try_integers(context, value, if_true, if_false)
    if not context.block.cold and left in context.fractional and right in context.fractional:
        first, second = context.word(left), context.word(right)
        other = context.new_block(_UNLIKELY_SHARE)
        # Of two numbers, only a fraction is odd.
        context.require(Comparison("ne", context.binary("and", context.binary("and", first, second), 1)), other)
        context.branch(order_singles(context, relation, first, second), if_true, if_false)
        context.enter(other)
    context.branch(runtime_comparison(context, value), if_true, if_false)


def _among_integers(context: Context, value: Value, possible: int) -> Operand:
    """A word that has the number's order beside any tagged integer."""
    word = context.word(value)
    if not possible & FRACTION:
        return word
    if value in context.brackets:
        block, earlier = context.brackets[value]
        if context.dominators().dominates(block, context.source_block):
            return earlier
    join = Join(context, "w")
    fraction = context.new_block(1.0 if value in context.fractional else _FRACTION_SHARE)
    context.require(test_kind(context, word, INT, possible & NUMBER), fraction)
    join.arrive(word)
    context.enter(fraction)
    bracketed = join.finish(bracket_f32(context, word))
    context.brackets[value] = context.source_block, bracketed
    return bracketed


def _order_with_constant(context: Context, relation: str, mixed: Mixed, if_true: Block, if_false: Block) -> None:
    word = context.word(mixed.variable)
    whole = context.new_block(_UNLIKELY_SHARE)
    context.require(test_kind(context, word, FRACTION, mixed.possible & NUMBER), whole)
    order_f32(context, word, relation, mixed, if_true, if_false)
    context.enter(whole)
    # Among tagged integers, a fraction stands at the odd number between its neighbours.
    bound = math.floor(mixed.constant) + math.ceil(mixed.constant)
    left, right = (bound, word) if mixed.constant_first else (word, bound)
    context.branch(Comparison(f"s{relation}", left, right), if_true, if_false)


def _tries_integers(context: Context, value: Value) -> bool:
    return bool(value.aux.left & value.aux.right & INT) and not (
        context.block.cold or any(operand in context.fractional for operand in value.args)
    )


def _are_integers(context: Context, value: Value) -> Comparison:
    return both_integers(context, value.args[0], value.args[1], (value.aux.left & NUMERIC, value.aux.right & NUMERIC))


def _wrapping(context: Context, value: Value) -> tuple[Operand, Comparison]:
    """The result for integer operands, and whether it overflowed."""
    instruction = INSTRUCTIONS[value.op]
    left, right = map(context.word, factors(value) if instruction == "mul" else value.args)
    if instruction == "mul":
        right = context.binary("sar", right, 1)
    return context.binary(instruction, left, right), overflow_test(context, instruction, left, right)
