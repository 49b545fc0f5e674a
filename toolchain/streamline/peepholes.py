"""Small rewrites of unchecked operations. A rule gives what to use in place of a value, or None."""

from collections.abc import Callable
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Bits
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Value, constant
from toolchain.streamline.edit import same_constant

Emit = Callable[[Op, list[Value]], Value]
Rule = Callable[[Value, Emit], Value | None]

RULES: Final[dict[Op, Rule]] = {}
_ON_TAGGED: Final = {ops.BIT_AND: unchecked.INT_AND, ops.BIT_OR: unchecked.INT_OR, ops.BIT_XOR: unchecked.INT_XOR}
_DEEPEST_TREE: Final = 6


def rule(*operations: Op) -> Callable[[Rule], Rule]:
    def register(function: Rule) -> Rule:
        RULES.update(dict.fromkeys(operations, function))
        return function

    return register


def integer_in(value: Value) -> int | None:
    return int(value.aux) if value.op is ops.CONSTANT and value.kinds == k.INT else None


def _signed_in(value: Value) -> int | None:
    return (value.aux.word ^ 1 << 31) - (1 << 31) if value.op is ops.CONSTANT and value.kinds == k.BITS else None


def _is_taggable(bits: Value, depth: int = 0) -> bool:
    """Whether bits are a mask of integers, which can be taken without untagging them."""
    if (number := _signed_in(bits)) is not None:
        return k.INT_MIN <= number <= k.INT_MAX
    if bits.op in _ON_TAGGED and depth < _DEEPEST_TREE:
        return all(_is_taggable(arg, depth + 1) for arg in bits.args)
    return bits.op is unchecked.UNTAG


def _tagged(bits: Value, emit: Emit) -> Value:
    if bits.op in _ON_TAGGED:
        return emit(_ON_TAGGED[bits.op], [_tagged(arg, emit) for arg in bits.args])
    return bits.args[0] if bits.op is unchecked.UNTAG else constant(_signed_in(bits))


@rule(unchecked.TAG)
def tag_of_untagged(value: Value, emit: Emit) -> Value | None:
    bits = value.args[0]
    if _is_taggable(bits):
        return _tagged(bits, emit)
    if bits.op is ops.SHIFT_LEFT and _is_taggable(bits.args[0]) and (count := _signed_in(bits.args[1])) in range(30):
        return emit(unchecked.INT_MULTIPLY, [_tagged(bits.args[0], emit), constant(1 << (count or 0))])
    return None


@rule(unchecked.UNTAG)
def untag_of_tag(value: Value, emit: Emit) -> Value | None:
    if (number := integer_in(value.args[0])) is not None:
        return constant(Bits(number & 0xFFFFFFFF))
    return value.args[0].args[0] if value.args[0].op is unchecked.TAG else None


@rule(unchecked.FROM_STEPS, unchecked.TO_STEPS)
def there_and_back(value: Value, emit: Emit) -> Value | None:
    inner = value.args[0]
    return inner.args[0] if inner.op in (unchecked.FROM_STEPS, unchecked.TO_STEPS) else None


@rule(ops.SAME)
def same(value: Value, emit: Emit) -> Value | None:
    left, right = value.args
    if left.op is right.op is ops.CONSTANT:
        return constant(same_constant(left, right))
    if left is right or not left.kinds & right.kinds & ~k.HEAP:
        return constant(left is right)
    if left.op is unchecked.INT_ADD and left.args[0].op is unchecked.INT_SUBTRACT:
        whole, part = left.args[0].args
        if whole is right and same_constant(part, left.args[1]):  # as where a slice runs to the end
            return constant(True)
    if left.op is unchecked.INT_REMAINDER and integer_in(right) == 0:
        divisor = integer_in(left.args[1]) or 0
        if divisor > 0 and divisor.bit_count() == 1:  # the dividend's sign makes no difference
            return emit(ops.SAME, [emit(unchecked.INT_AND, [left.args[0], constant(divisor - 1)]), right])
    if left.kinds == k.BITS and _is_taggable(left) and _is_taggable(right):
        return emit(ops.SAME, [_tagged(left, emit), _tagged(right, emit)])
    return None


@rule(unchecked.INT_LESS, unchecked.INT_LESS_EQUAL)
def order_of_same(value: Value, emit: Emit) -> Value | None:
    return constant(value.op is unchecked.INT_LESS_EQUAL) if value.args[0] is value.args[1] else None


@rule(ops.NOT)
def not_of_constant(value: Value, emit: Emit) -> Value | None:
    return constant(not value.args[0].aux) if value.args[0].op is ops.CONSTANT else None


@rule(unchecked.INT_ADD, unchecked.INT_SUBTRACT, unchecked.INT_OR, unchecked.INT_XOR)
def with_zero(value: Value, emit: Emit) -> Value | None:
    return value.args[0] if integer_in(value.args[1]) == 0 and value.args[0].kinds == k.INT else None


@rule(unchecked.INT_REMAINDER)
def wrap_as_mask(value: Value, emit: Emit) -> Value | None:
    """`(x % 32 + 32) % 32` is `x & 31`."""
    total, size = value.args[0], integer_in(value.args[1]) or 0
    if size.bit_count() != 1 or total.op is not unchecked.INT_ADD:
        return None
    rest = total.args[0]
    if rest.op is unchecked.INT_REMAINDER and integer_in(rest.args[1]) == integer_in(total.args[1]) == size < 1 << 29:
        return emit(unchecked.INT_AND, [rest.args[0], constant(size - 1)])
    return None


@rule(unchecked.INT_MULTIPLY)
def times_one(value: Value, emit: Emit) -> Value | None:
    return value.args[0] if integer_in(value.args[1]) == 1 and value.args[0].kinds == k.INT else None
