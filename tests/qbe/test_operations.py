"""The inline code of each operation agrees with the number models at their edges, whatever is known of operands."""

import itertools
import operator
import random
from fractions import Fraction
from functools import cache

import pytest

from tests.qbe.probes import Probe, wrong_answers
from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.constants import Marker, StaticArray, StaticBlob, StaticRecord, kind_of
from toolchain.mcode.ir import KindTest, Value, constant
from toolchain.mcode.kinds import FRACTION, INT, INT_MAX, INT_MIN, NULL, NUMBER
from toolchain.numbers import MODELS
from toolchain.patterns import compile_pattern

LANES = [("f32", "host"), ("fixed", "host"), ("nan64", "host"), ("f32", "gba"), ("fixed", "gba")]
INTEGERS = [0, 1, -1, 2, 3, -7, 1000, 32768, -32768, 131071, 131072, -131072, 16777217, INT_MAX, INT_MIN]
DECIMALS = ["0.5", "-0.25", "1.5", "0.98", "-0.015", "0.0003", "-1e-9", "362.04", "131071.75", "-131071.5"]
DECIMALS += ["8388607.5", "-8.0003", "-0.0003"]
ARITHMETIC = {
    unchecked.NUM_ADD: "add",
    unchecked.NUM_SUBTRACT: "subtract",
    unchecked.NUM_MULTIPLY: "multiply",
    unchecked.NUM_DIVIDE: "divide",
    unchecked.NUM_REMAINDER: "remainder",
    unchecked.NUM_FLOOR_DIVIDE: "floor_divide",
    unchecked.NUM_WHOLE_DIVIDE: "whole_divide",
}
NUMERIC = NUMBER | NULL


@cache
def edge_values(numbers):
    decimals = DECIMALS + (["1e308", "-1e300", "5e-324", "1073741824"] if numbers == "nan64" else [])
    return list(dict.fromkeys([None, *INTEGERS, *(MODELS[numbers].nearest(Fraction(text)) for text in decimals)]))


@cache
def answer(numbers, op, left, right):
    return getattr(MODELS[numbers], ARITHMETIC[op])(left, right)


def constants(numbers):
    return [1, 2, 8, 1024, 3, -7, 1000, 131071, INT_MAX, 0.5, -0.75, 1.5, MODELS[numbers].nearest(Fraction("0.98"))]


def pairs(numbers, left, right):
    values = edge_values(numbers)
    return [(a, b) for a in values if kind_of(a) & left for b in values if kind_of(b) & right]


def arithmetic_trials(numbers, op):
    # A value of any kind that a guard has narrowed tries integers first; one known to be a number stays unpacked.
    for declared, left, right in [
        (kinds.ANY, NUMERIC, NUMERIC),
        (0, NUMERIC, NUMBER),
        (0, INT | NULL, INT),
        (0, INT, FRACTION),
    ]:
        probe = Probe(f"{op} {declared} {left} {right}", declared or left, declared or right)
        function = probe.give(probe.emit(op, *probe.arguments, aux=unchecked.Operands(left, right)))
        yield function, [(a, b, answer(numbers, op, a, b)) for a, b in pairs(numbers, left, right)]
    for known, order in [*itertools.product(constants(numbers), [1]), (0, -1), (0.5, -1), (4, -1), (-3, -1)]:
        probe = Probe(f"{op} with {known}", NUMERIC)
        operands = unchecked.Operands(*[NUMERIC, kind_of(known)][::order])
        function = probe.give(probe.emit(op, *[*probe.arguments, known][::order], aux=operands))
        yield function, [(a, known, answer(numbers, op, *[a, known][::order])) for a in edge_values(numbers)]


def chain_trial(numbers, first, second):
    """b `second` (a `first` b), where the inner result is never packed."""
    probe = Probe(f"{first} then {second}", NUMERIC, FRACTION)
    a, b = probe.arguments
    inner = probe.emit(first, a, b, aux=unchecked.Operands(NUMERIC, FRACTION))
    function = probe.give(probe.emit(second, b, inner, aux=unchecked.Operands(FRACTION, NUMERIC)))
    rows = pairs(numbers, NUMERIC, FRACTION)
    return function, [(a, b, answer(numbers, second, b, answer(numbers, first, a, b))) for a, b in rows]


def square_is_number_trial(numbers):
    probe = Probe("square is a number", NUMERIC | FRACTION)
    square = probe.emit(unchecked.NUM_MULTIPLY, *probe.arguments * 2, aux=unchecked.Operands(NUMERIC, NUMERIC))
    function = probe.give(probe.emit(ops.IS_KIND, square, aux=KindTest(NUMBER, NUMERIC)))
    return function, [(a, a, answer(numbers, unchecked.NUM_MULTIPLY, a, a) is not None) for a in edge_values(numbers)]


def order_trials(numbers):
    for op, holds in [(unchecked.NUM_LESS, operator.lt), (unchecked.NUM_LESS_EQUAL, operator.le)]:
        for declared, finish in itertools.product([kinds.ANY, NUMBER], [Probe.give, Probe.give_by_branching]):
            probe = Probe(f"{op} {declared}", declared, declared)
            function = finish(probe, probe.emit(op, *probe.arguments, aux=unchecked.Operands(NUMBER, NUMBER)))
            yield function, [(a, b, holds(a, b)) for a, b in pairs(numbers, NUMBER, NUMBER)]
        for known, order in itertools.product([0, 3, -7, INT_MAX, INT_MIN, 1.5, -0.25], [1, -1]):
            probe = Probe(f"{op} with {known} {order}", NUMBER)
            operands = unchecked.Operands(*[NUMBER, kind_of(known)][::order])
            function = probe.give_by_branching(probe.emit(op, *[*probe.arguments, known][::order], aux=operands))
            yield function, [(a, known, holds(*[a, known][::order])) for a in edge_values(numbers)[1:]]


@pytest.mark.parametrize(("numbers", "lane"), LANES)
def test_numbers(numbers, lane):
    trials = [trial for op in ARITHMETIC for trial in arithmetic_trials(numbers, op)]
    trials += [chain_trial(numbers, *chain) for chain in itertools.product(list(ARITHMETIC)[1:4], repeat=2)]
    trials += [square_is_number_trial(numbers), *order_trials(numbers)]
    assert wrong_answers(trials, numbers, lane)[:20] == []


@pytest.mark.parametrize("numbers", ["f32", "fixed"])
def test_random_fractions_with_constants_on_the_console(numbers):
    chance = random.Random(2)
    trials = []
    for op, order in itertools.product(ARITHMETIC, [1, -1]):
        for known in (1, 4, -5, 60, 0.25, chance.randrange(1 << 23)):
            exact = (Fraction(chance.randint(-(2**bits), 2**bits), 2 ** chance.randint(1, 30)) for bits in range(2, 26))
            probe = Probe(f"{op} {order}", NUMERIC)
            operands = unchecked.Operands(*[NUMERIC, kind_of(known)][::order])
            function = probe.give(probe.emit(op, *[*probe.arguments, known][::order], aux=operands))
            values = map(MODELS[numbers].nearest, exact)
            trials.append((function, [(a, known, answer(numbers, op, *[a, known][::order])) for a in values]))
    assert wrong_answers(trials, numbers, "gba")[:20] == []


def test_an_address_can_be_compared_with_a_constant():
    """qbe finds that the phi is constant, and then has two constants to compare."""
    probe = Probe("same text")
    merge = probe.new_block()
    probe.block.jump(merge)
    probe.block = merge
    merge.phis.append(Value(ops.PHI, [constant("a")]))
    function = probe.give(probe.emit(ops.SAME, merge.phis[0], "b"))
    assert wrong_answers([(function, [(None, None, False)])], "f32", "host") == []


def test_a_product_is_not_rounded_twice():
    """As a double, this product is a tie between two singles, which the exact one is not."""
    whole, fraction = next(
        (whole, mantissa / 2**40)
        for mantissa in range(2**24 - 1, 2**23, -2)
        for whole in [(2**29 + 1) * pow(mantissa, -1, 2**31) % 2**31]
        if whole < 2**30 and whole * mantissa >= 2**53
    )
    probe = Probe("product", INT, FRACTION)
    function = probe.give(probe.emit(unchecked.NUM_MULTIPLY, *probe.arguments, aux=unchecked.Operands(INT, FRACTION)))
    exact = MODELS["f32"].multiply(whole, fraction)
    assert exact != MODELS["f32"].nearest(Fraction(whole * fraction))
    assert wrong_answers([(function, [(whole, fraction, exact)])], "f32", "host") == []


@pytest.mark.parametrize(("numbers", "lane"), [("f32", "host"), ("nan64", "host"), ("f32", "gba")])
def test_integer_division(numbers, lane):
    divisions = {
        unchecked.INT_QUOTIENT: lambda a, b: int(Fraction(a, b)),
        unchecked.INT_FLOOR_QUOTIENT: operator.floordiv,
        unchecked.INT_REMAINDER: lambda a, b: a - b * int(Fraction(a, b)),
    }
    trials = []
    for (op, divide), bits in itertools.product(divisions.items(), [0, 6, 15, 30]):  # 0 for either sign
        for divisor in (1, 2, 3, 7, 10, 11, 13, 16, 60, 641, 1000, 1000003, 1 << 29, INT_MAX):
            most = (1 << bits) - 1 if bits else INT_MAX
            largest = most // divisor * divisor
            near = [sign * size for sign in (1, -1) for size in (divisor, divisor - 1, largest, largest - 1, most)]
            rows = [(a, divisor, divide(a, divisor)) for a in [*INTEGERS, *near] if not bits or 0 <= a <= most]
            for is_known in (True, False):
                probe = Probe(f"{op} {bits} {is_known}", INT, INT)
                dividend, variable = probe.arguments
                trials.append((probe.give(probe.emit(op, dividend, divisor if is_known else variable, aux=bits)), rows))
    assert wrong_answers(trials, numbers, lane)[:20] == []


@pytest.mark.parametrize(("numbers", "lane"), [("f32", "host"), ("nan64", "host"), ("f32", "gba")])
def test_kind_tests(numbers, lane):
    nothing = Probe("nothing").give(constant(None))
    objects = ["a", StaticArray([]), StaticRecord({"a": 1}), nothing.static, StaticBlob(b"a")]
    objects.append(compile_pattern("a", ""))
    # Under nan64, the low half of each of these fractions reads as another kind.
    disguised = [1 + low / 2**52 for low in (1, 5, 9, 13, 257)] if numbers == "nan64" else []
    values = [None, False, True, 0, 2, 4, -1, 1000, 0.5, -1.5, Marker.DELETED, *objects, *disguised]
    everything = kinds.UNKNOWN & ~kinds.HEAP
    groups = [1 << bit for bit in range(14)] + [NUMBER, NUMERIC, kinds.LOGICAL, NULL | kinds.FALSE, kinds.OBJECT]
    chance = random.Random(1)
    choices = [(wanted, everything) for wanted in groups]
    for _ in range(120):
        wanted, other = (chance.choice(groups) | chance.choice(groups) for _ in range(2))
        choices.append((wanted, wanted | other))
    trials = []
    for wanted, possible in choices:
        probe = Probe(f"is {wanted} among {possible}", possible)
        test = probe.emit(ops.IS_KIND, *probe.arguments, aux=KindTest(wanted, possible))
        rows = [(value, None, bool(kind_of(value) & wanted)) for value in values if kind_of(value) & possible]
        trials.append((chance.choice([probe.give, probe.give_by_branching])(test), rows))
    assert wrong_answers(trials, numbers, lane)[:20] == []
