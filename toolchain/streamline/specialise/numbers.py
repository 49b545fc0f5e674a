"""Specialise arithmetic, comparisons, bit operators and truth tests."""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Constant
from toolchain.mcode.ir import ON_FRACTIONS, Value, constant
from toolchain.mcode.unchecked import Operands
from toolchain.streamline.analysis.arithmetic import WHOLE_RESULTS
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.edit import Fallback
from toolchain.streamline.specialise.context import Specialiser
from toolchain.streamline.specialise.texts import concatenate, order_texts

_ON_NUMBERS: Final = {
    ops.ADD: unchecked.NUM_ADD,
    ops.SUBTRACT: unchecked.NUM_SUBTRACT,
    ops.MULTIPLY: unchecked.NUM_MULTIPLY,
    ops.DIVIDE: unchecked.NUM_DIVIDE,
    ops.REMAINDER: unchecked.NUM_REMAINDER,
    ops.FLOOR_DIVIDE: unchecked.NUM_FLOOR_DIVIDE,
    ops.WHOLE_DIVIDE: unchecked.NUM_WHOLE_DIVIDE,
    ops.LESS: unchecked.NUM_LESS,
    ops.LESS_EQUAL: unchecked.NUM_LESS_EQUAL,
}
_ON_INTEGERS: Final = {
    ops.ADD: unchecked.INT_ADD,
    ops.SUBTRACT: unchecked.INT_SUBTRACT,
    ops.MULTIPLY: unchecked.INT_MULTIPLY,
    ops.REMAINDER: unchecked.INT_REMAINDER,
    ops.FLOOR_DIVIDE: unchecked.INT_FLOOR_QUOTIENT,
    ops.WHOLE_DIVIDE: unchecked.INT_QUOTIENT,
    ops.LESS: unchecked.INT_LESS,
    ops.LESS_EQUAL: unchecked.INT_LESS_EQUAL,
}
_OVERFLOW_TESTS: Final = {
    ops.ADD: unchecked.ADD_OVERFLOWS,
    ops.SUBTRACT: unchecked.SUBTRACT_OVERFLOWS,
    ops.MULTIPLY: unchecked.MULTIPLY_OVERFLOWS,
}


def _may_overflow(value: Value, left: Fact, right: Fact) -> bool:
    low, high = WHOLE_RESULTS[value.op](left, right)
    return low < k.INT_MIN or high > k.INT_MAX


def _natural_bits(dividend: Fact) -> int:
    return max(dividend.high.bit_length(), 1) if dividend.low >= 0 else 0


def _mixed(left: Fact, right: Fact) -> str:
    return f"its operands may be {k.describe(left.kinds)} and {k.describe(right.kinds)}"


def _require_integers(context: Specialiser, fallback: Fallback, value: Value) -> None:
    left, right = context.facts_of(value)
    if left.kinds != k.INT and right.kinds != k.INT:
        fallback.require(context.emit(unchecked.BOTH_INT, list(value.args)))
    else:
        context.require_kind(fallback, value.args[0], left, k.INT)
        context.require_kind(fallback, value.args[1], right, k.INT)


def arithmetic(context: Specialiser, value: Value) -> Value | None:
    left, right = context.facts_of(value)
    both = left.kinds | right.kinds
    has_integers = left.kinds & right.kinds & k.INT

    def on_numbers(operands: Operands) -> Value:
        return context.emit(
            _ON_NUMBERS[value.op], list(value.args), operands, context.result_kinds(value) & ops.NUMERIC
        )

    if value.op in (ops.FLOOR_DIVIDE, ops.WHOLE_DIVIDE) and both == k.INT and right.low == right.high == 1:
        return value.args[0]
    if both & ~ops.NUMERIC:
        only_joins = not (left.kinds & k.NUMBER and right.kinds & k.NUMBER) and left.kinds & right.kinds & k.TEXT
        if value.op is ops.ADD and only_joins and (both == k.TEXT or context.guards_pay):
            return concatenate(context, value)
        if not (left.kinds & k.NUMBER and right.kinds & k.NUMBER and context.guards_pay):
            return context.generic(value)
        may_be_text = value.op is ops.ADD and left.kinds & right.kinds & k.TEXT
        if may_be_text:
            context.remark(_mixed(left, right))
        slow = context.slow_path(value, cold=False) if may_be_text else context.failure(value)
        context.require_kind(slow, value.args[0], left, ops.NUMERIC)
        context.require_kind(slow, value.args[1], right, ops.NUMERIC)
        return slow.join(on_numbers(Operands(left.kinds & ops.NUMERIC, right.kinds & ops.NUMERIC)))
    operands = Operands(left.kinds, right.kinds)
    if value in context.trees.inner:  # its root works it out again, and leaves this dead
        return on_numbers(operands)
    if value in context.trees.roots and value not in context.required and context.guards_pay:
        null = context.giving_null()
        return null.join(_whole_or_leave(context, value, null))
    if value.op in _OVERFLOW_TESTS:
        if both == k.INT and not _may_overflow(value, left, right):
            return context.emit(_ON_INTEGERS[value.op], list(value.args))
        if value in context.required and has_integers and not (both | context.fact_of(value).kinds) & k.FRACTION:
            return _whole_or_leave(context, value, context.early_failure(context.required[value]))
    elif _divides_integers(context, value, left, right):
        slow = (
            Fallback(context, lambda: on_numbers(operands), cold=False) if both & k.FRACTION else context.giving_null()
        )
        _require_integers(context, slow, value)
        return slow.join(context.emit(_ON_INTEGERS[value.op], list(value.args), _natural_bits(left)))
    if both & k.FRACTION or value.op is ops.DIVIDE:
        context.remark(ON_FRACTIONS)
    return on_numbers(operands)


def _divides_integers(context: Specialiser, value: Value, left: Fact, right: Fact) -> bool:
    """Whether to divide as integers, after a test if one is needed."""
    if value.op is ops.DIVIDE or not left.kinds & right.kinds & k.INT or right.low <= 0:
        return False
    if left.kinds & k.FRACTION and right.low == right.high:
        # A lane may hold the number unpacked, and then does better without the test.
        return right.low != 1 and context.solver.model.name != "fixed" and context.guards_pay
    return left.kinds | right.kinds == k.INT or context.guards_pay


def _whole_or_leave(context: Specialiser, value: Value, way_out: Fallback) -> Value:
    """A null or an overflow anywhere in the expression branches straight out, instead of being passed on."""
    left, right = context.facts_of(value)
    inner = context.trees.inner
    args = [_whole_or_leave(context, arg, way_out) if arg in inner else arg for arg in value.args]
    for arg, fact in zip(value.args, (left, right), strict=True):
        if arg not in inner:
            context.require_kind(way_out, arg, fact, k.INT)
    if value.op not in _OVERFLOW_TESTS:
        return context.emit(_ON_INTEGERS[value.op], args, _natural_bits(left))
    result = context.emit(_ON_INTEGERS[value.op], args)
    if _may_overflow(value, left, right):
        way_out.require(context.emit(_OVERFLOW_TESTS[value.op], list(args)), expected=False)
    return result


def require(context: Specialiser, value: Value) -> None:
    (fact,) = context.facts_of(value)
    if context.walk_in_place_of(value.args[0]):
        context.require_not_null(context.early_failure(value), value.args[0], fact)
    else:
        context.require_kind(context.early_failure(value), value.args[0], fact, ~k.NULL & k.ANY)


def order(context: Specialiser, value: Value) -> Value | None:
    left, right = context.facts_of(value)
    both = left.kinds | right.kinds
    if (
        context.guards_pay
        and left.kinds & right.kinds & k.TEXT
        and not (left.kinds & k.NUMBER and right.kinds & k.NUMBER)
    ):
        return order_texts(context, value, _ON_INTEGERS[value.op])
    if both & ~k.NUMBER and not (context.guards_pay and left.kinds & k.NUMBER and right.kinds & k.NUMBER):
        return context.generic(value)
    if left.kinds & right.kinds & k.TEXT:
        context.remark(_mixed(left, right))
        slow = context.slow_path(value, cold=False)
        _require_integers(context, slow, value)
        return slow.join(context.emit(_ON_INTEGERS[value.op], list(value.args)))
    failure = context.failure(value)
    context.require_kind(failure, value.args[0], left, k.NUMBER)
    context.require_kind(failure, value.args[1], right, k.NUMBER)
    if both & k.NUMBER == k.INT:
        return context.emit(_ON_INTEGERS[value.op], list(value.args))
    operands = Operands(left.kinds & k.NUMBER, right.kinds & k.NUMBER)
    return context.emit(_ON_NUMBERS[value.op], list(value.args), operands)


def to_bits(context: Specialiser, value: Value) -> Value | None:
    (fact,) = context.facts_of(value)
    operand = value.args[0]
    if fact.kinds != k.INT and not (context.guards_pay and fact.kinds & k.INT):
        return context.generic(value)
    if fact.kinds & k.FRACTION and context.solver.model.name != "nan64":  # where a fraction's whole part always fits
        context.require_kind(context.failure(value), operand, fact, k.NUMBER)
        whole = context.emit(unchecked.NUM_WHOLE_DIVIDE, [operand, constant(1)], Operands(k.NUMBER, k.INT), k.INT)
        return context.emit(unchecked.UNTAG, [whole])
    slow = context.slow_path(value, cold=False) if fact.kinds & k.FRACTION else context.failure(value)
    context.require_kind(slow, operand, fact, k.INT)
    return slow.join(context.emit(unchecked.UNTAG, [operand]))


def from_bits(context: Specialiser, value: Value) -> Value | None:
    slow = context.slow_path(value) if context.fact_of(value).kinds & k.FRACTION else context.failure(value)
    if value not in context.harmless:
        if not context.guards_pay:
            return context.generic(value)
        slow.require(context.emit(unchecked.BITS_FIT, list(value.args), value.op is ops.FROM_BITS))
    return slow.join(context.emit(unchecked.TAG, list(value.args)))


def truthy(context: Specialiser, value: Value) -> Value | None:
    (fact,) = context.facts_of(value)
    operand = value.args[0]
    falsy: list[Constant] = []
    if fact.low <= 0 <= fact.high:
        falsy.append(0)
    if fact.kinds & k.TEXT:
        falsy.append("")
    by_kind = fact.kinds & (k.NULL | k.FALSE)
    if len(falsy) + bool(by_kind) > 1 and not context.guards_pay:
        return context.generic(value)
    otherwise = Fallback(context, lambda: constant(False), cold=False)
    result = context.is_kind(operand, fact.kinds, k.ANY & ~by_kind) if by_kind else None
    for each in falsy:
        if result:
            otherwise.require(result)
        result = context.emit(ops.NOT, [context.emit(ops.SAME, [operand, constant(each)])])
    return otherwise.join(result or constant(True))


def is_kind(context: Specialiser, value: Value) -> Value | None:
    value.aux = value.aux._replace(possible=context.facts_of(value)[0].kinds)
    return context.keep(value)
