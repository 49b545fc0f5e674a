"""Inference over numbers, bits and comparisons."""

import math
import operator
from collections.abc import Callable
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import Op
from toolchain.mcode.kinds import INT_MAX, INT_MIN
from toolchain.streamline.analysis import facts, narrowing
from toolchain.streamline.analysis.facts import ALL_BITS, BITS_MAX, BITS_MIN, NOTHING, Fact, integers, join, logical
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import COMPARED
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.texts import made_from

Range = tuple[int, int]
_LARGEST_FRACTION: Final = 1 << 23  # under f32 and fixed, every larger number is whole
_ROUNDED_UP: Final = 1 + 2.0**-22  # more than rounding can add
_ANY_RESULT: Final = facts.unknown(k.NUMBER | k.NULL)


def _corners(left: Fact, right: Fact, combine: Callable[[int, int], int]) -> Range:
    results = (
        combine(left.low, right.low),
        combine(left.low, right.high),
        combine(left.high, right.low),
        combine(left.high, right.high),
    )
    return min(results), max(results)


def _magnitude(fact: Fact) -> int:
    return max(-fact.low, fact.high)


def _quotients(left: Fact, right: Fact) -> Range:
    """A range that holds the quotient however it is rounded to a whole number."""
    if right.low > 0:
        return _corners(left, right, lambda a, b: a // b)[0], _corners(left, right, lambda a, b: -(-a // b))[1]
    return (0 if left.low >= 0 and right.low >= 0 else -_magnitude(left)), _magnitude(left)


def _floor_quotients(left: Fact, right: Fact) -> Range:
    return _corners(left, right, lambda a, b: a // b) if right.low > 0 else _quotients(left, right)


def _whole_quotients(left: Fact, right: Fact) -> Range:
    return _floor_quotients(left, right) if left.low >= 0 else _quotients(left, right)


def _rounded_quotients(left: Fact, right: Fact) -> Range:
    low, high = _quotients(left, right)
    exact = max(-low, high) < 1 << 24  # above that, a quotient that is not whole rounds to a multiple of 2, 4 and so on
    if exact:
        return low, high
    return (-_magnitude(left) if low < 0 else min(0, left.low)), _magnitude(left)


def _remainders(left: Fact, right: Fact) -> Range:
    bound = max(_magnitude(right) - 1, 0)
    return max(min(left.low, 0), -bound), min(max(left.high, 0), bound)


# The range of the whole results of whole operands, before overflow.
WHOLE_RESULTS: Final[dict[Op, Callable[[Fact, Fact], Range]]] = {
    ops.ADD: lambda left, right: (left.low + right.low, left.high + right.high),
    ops.SUBTRACT: lambda left, right: (left.low - right.high, left.high - right.low),
    ops.MULTIPLY: lambda left, right: _corners(left, right, operator.mul),
    ops.DIVIDE: _rounded_quotients,
    ops.FLOOR_DIVIDE: _floor_quotients,
    ops.WHOLE_DIVIDE: _whole_quotients,
    ops.REMAINDER: _remainders,
}
DIVISIONS: Final = (ops.DIVIDE, ops.FLOOR_DIVIDE, ops.WHOLE_DIVIDE, ops.REMAINDER)


def _fitted(solver: Solver, low: int, high: int, beyond: Fact = facts.NULL) -> Fact:
    """Whole results. Those out of range are `beyond`, except under nan64, where they are fractions."""
    if low >= INT_MIN and high <= INT_MAX:
        return integers(low, high)
    result = integers(max(low, INT_MIN), min(high, INT_MAX))
    return join(result, facts.SOME_FRACTION if solver.model.name == "nan64" else beyond)


def arithmetic(solver: Solver, node: Node) -> Fact:
    op = node.value.op
    left, right = node.args[0].fact, node.args[1].fact
    result = made_from(solver.origins, left, right) if op is ops.ADD and left.kinds & right.kinds & k.TEXT else NOTHING
    if not (left.kinds & ops.NUMERIC and right.kinds & ops.NUMERIC):
        return result
    if (left.kinds | right.kinds) & k.NULL:
        result = join(result, facts.NULL)
    if not (left.kinds & k.NUMBER and right.kinds & k.NUMBER):
        return result
    if (first := solver.origins.constant_in(left)) and (second := solver.origins.constant_in(right)):
        return solver.origins.of_constant(getattr(solver.model, op.name)(first[0], second[0]))
    has_fractions = (left.kinds | right.kinds) & k.FRACTION
    is_compact = solver.model.name != "nan64"
    if op is ops.POWER:
        is_whole = is_compact and not has_fractions and right.low >= 0
        return join(result, facts.unknown(k.INT | k.NULL) if is_whole else _ANY_RESULT)
    if has_fractions:
        if is_compact and op in (ops.MULTIPLY, ops.DIVIDE, ops.REMAINDER):
            return join(result, _scaled(solver, op, left, right))
        if op not in (ops.FLOOR_DIVIDE, ops.WHOLE_DIVIDE) or not is_compact:
            return join(result, _ANY_RESULT)
        if right.kinds & k.FRACTION or right.low < 1:
            return join(result, facts.unknown(k.INT | k.NULL))
        left = join(left, integers(-_LARGEST_FRACTION, _LARGEST_FRACTION))
    if op in DIVISIONS and right.low <= 0 <= right.high:
        result = join(result, facts.NULL)
    if op is ops.DIVIDE:
        result = join(result, facts.SOME_FRACTION)
    low, high = WHOLE_RESULTS[op](left, right)
    is_square = op is ops.MULTIPLY and node.value.args[0] is node.value.args[1]
    return join(result, _fitted(solver, max(low, 0) if is_square else low, high))


def _sizes(solver: Solver, fact: Fact) -> tuple[float, float]:
    """Bounds on the size of its numbers."""
    if not fact.kinds & k.FRACTION:
        return max(fact.low, -fact.high, 0), _magnitude(fact)
    known = solver.origins.constant_in(fact)
    if known and isinstance(known[0], float):
        return abs(known[0]), abs(known[0])
    return 0, max(_magnitude(fact), _LARGEST_FRACTION)


def _scaled(solver: Solver, op: Op, left: Fact, right: Fact) -> Fact:
    """A product, quotient or remainder that involves a fraction. Mostly its use is to rule out null."""
    size = _sizes(solver, left)[1]
    least, most = _sizes(solver, right)
    if op is not ops.MULTIPLY and least == 0:
        return _ANY_RESULT
    size = size * most if op is ops.MULTIPLY else size / least if op is ops.DIVIDE else most
    bound = math.ceil(size * _ROUNDED_UP)
    return join(facts.SOME_FRACTION, _fitted(solver, -bound, bound))


def from_steps(solver: Solver, node: Node) -> Fact:
    return facts.unknown(*node.value.aux)


def to_bits(solver: Solver, node: Node) -> Fact:
    fact = node.args[0].fact
    if fact.kinds & k.FRACTION:
        return ALL_BITS
    return Fact(k.BITS, fact.low, fact.high) if fact.kinds & k.INT else NOTHING


def unsigned_range(bits: Fact) -> Range:
    if bits.high < 0:
        return bits.low + (1 << 32), bits.high + (1 << 32)
    return (bits.low, bits.high) if bits.low >= 0 else (0, 0xFFFFFFFF)


def from_bits(solver: Solver, node: Node) -> Fact:
    bits = node.args[0].fact
    low, high = (bits.low, bits.high) if node.value.op is ops.FROM_BITS else unsigned_range(bits)
    return _fitted(solver, low, high, beyond=NOTHING)


def _signed(word: int) -> int:
    return (word - BITS_MIN & 0xFFFFFFFF) + BITS_MIN


BIT_OPERATORS: Final[dict[Op, Callable[[int, int], int]]] = {
    ops.BIT_AND: lambda a, b: a & b,
    ops.BIT_OR: lambda a, b: a | b,
    ops.BIT_XOR: lambda a, b: a ^ b,
    ops.SHIFT_LEFT: lambda a, b: a << (b & 31),
    ops.SHIFT_RIGHT: lambda a, b: a >> (b & 31),
    ops.SHIFT_RIGHT_UNSIGNED: lambda a, b: (a & 0xFFFFFFFF) >> (b & 31),
}


def bit_operator(solver: Solver, node: Node) -> Fact:
    op = node.value.op
    left, right = node.args[0].fact, node.args[1].fact
    if left.low == left.high and right.low == right.high:
        low = high = _signed(BIT_OPERATORS[op](left.low, right.low))
    elif op in (ops.BIT_AND, ops.BIT_OR, ops.BIT_XOR):
        low, high = _mask_range(op, left, right)
    else:
        counts = right if right.low >= 0 and right.high < 32 else integers(0, 31)
        shifted = integers(*unsigned_range(left)) if op is ops.SHIFT_RIGHT_UNSIGNED else left
        low, high = _corners(shifted, counts, BIT_OPERATORS[op])
    return Fact(k.BITS, low, high) if low >= BITS_MIN and high <= BITS_MAX else ALL_BITS


def _mask_range(op: Op, left: Fact, right: Fact) -> Range:
    if op is ops.BIT_AND and (left.low >= 0 or right.low >= 0):
        return 0, min(operand.high for operand in (left, right) if operand.low >= 0)
    ones = (1 << max(left.high, right.high, ~left.low, ~right.low).bit_length()) - 1
    return (0 if left.low >= 0 and right.low >= 0 else ~ones), ones


def order(solver: Solver, node: Node) -> Fact:
    left, right = node.args[0].fact, node.args[1].fact
    if node.value.args[0] is node.value.args[1]:
        return logical(node.value.op is ops.LESS_EQUAL, node.value.op is ops.LESS)
    holds, fails = (
        (narrowing.below, narrowing.at_least) if node.value.op is ops.LESS else (narrowing.at_most, narrowing.above)
    )
    return logical(holds(solver, left, right).kinds, fails(solver, left, right).kinds)


def equal(solver: Solver, node: Node) -> Fact:
    left, right = node.args[0].fact, node.args[1].fact
    if left.kinds & right.kinds & (k.FUNCTION | k.ARRAY | k.RECORD):
        solver.mark(join(left, right), COMPARED)
    may_be_equal = narrowing.equal_to(solver, left, right).kinds and narrowing.equal_to(solver, right, left).kinds
    return logical(may_be_equal, narrowing.unequal_to(solver, left, right).kinds)


def truthy(solver: Solver, node: Node) -> Fact:
    fact = node.args[0].fact
    may_be_true = narrowing.unequal_to(solver, narrowing.truthy(solver, fact, None), solver.origins.of_constant(""))
    return logical(may_be_true.kinds, narrowing.falsy(solver, fact, None).kinds)


def negation(solver: Solver, node: Node) -> Fact:
    return logical(node.args[0].fact.kinds & k.FALSE, node.args[0].fact.kinds & k.TRUE)


def is_kind(solver: Solver, node: Node) -> Fact:
    kinds = node.args[0].fact.kinds
    return logical(kinds & node.value.aux.wanted, kinds & ~node.value.aux.wanted)


def has_code(solver: Solver, node: Node) -> Fact:
    fact, function = node.args[0].fact, node.value.aux
    return logical(
        narrowing.with_code(solver, fact, function).kinds, narrowing.without_code(solver, fact, function).kinds
    )
