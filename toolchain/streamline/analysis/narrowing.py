"""What a test that went one way, or an operation that did not disrupt, says about its operands."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import Function, Value
from toolchain.streamline.analysis import facts
from toolchain.streamline.analysis.facts import BITS_MAX, BITS_MIN, NOTHING, Fact, with_range
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.tags import is_tag, tagged
from toolchain.streamline.nulls import ARITHMETIC, REQUIRE, null_sources

_FEW_ORIGINS: Final = 6  # more are worth an index

Narrow = Callable[[Solver, Fact, Any], Fact]


class Narrowing:
    __slots__ = ("detail", "key", "narrow", "other", "subject", "unless_null")

    def __init__(
        self, subject: Value, narrow: Narrow, detail: Any = None, other: Value | None = None, key: str | None = None
    ) -> None:
        self.subject = subject
        self.narrow = narrow
        self.detail = detail  # the last argument of `narrow`, unless that is the fact of `other`
        self.other = other
        self.key = key  # what is narrowed is this field of the subject, which rules out some of its origins
        self.unless_null: Value | None = None  # it holds only if this is never null; that is the node's last operand


def narrowed(solver: Solver, node: Node) -> Fact:
    narrowing: Narrowing = node.aux
    fact = node.args[0].fact
    if narrowing.narrow is by_every_path:
        return by_every_path(solver, fact, [arg.fact for arg in node.args[1:]])
    if narrowing.unless_null and node.args[-1].fact.kinds & k.NULL:
        return fact
    detail = node.args[1].fact if narrowing.other else narrowing.detail
    if narrowing.key is None:
        return narrowing.narrow(solver, fact, detail)
    return by_field(solver, fact, narrowing.key, narrowing.narrow, detail, passed=node.fact.origins)


def by_field(solver: Solver, fact: Fact, key: str, narrow: Narrow, detail: Any, passed: int = 0) -> Fact:
    """`passed` has origins that the test is already known to let through."""
    ruled_out = 0
    undecided = fact.origins & solver.origins.of_kind[k.RECORD] & ~passed
    if undecided.bit_count() > _FEW_ORIGINS and narrow in (equal_to, unequal_to) and is_tag(solver, detail):
        always, never, decided = tagged(solver, undecided, key, detail)
        ruled_out = never if narrow is equal_to else always
        undecided &= ~decided
    for origin in solver.origins.listed(undecided):
        if not narrow(solver, solver.look_up(origin, key), detail).kinds:
            ruled_out |= origin.bit
    if not narrow(solver, facts.NULL, detail).kinds:
        fact = solver.origins.restrict(fact, ~k.NULL)
    return solver.origins.without(fact, k.RECORD, ruled_out) if ruled_out else fact


def by_every_path(solver: Solver, fact: Fact, arriving: list[Fact]) -> Fact:
    return reduce(facts.join, arriving)


def of_kinds(solver: Solver, fact: Fact, kinds: int) -> Fact:
    return solver.origins.restrict(fact, kinds)


def truthy(solver: Solver, fact: Fact, _: None) -> Fact:
    fact = solver.origins.restrict(fact, ~(k.NULL | k.FALSE))
    return unequal_to(solver, fact, facts.integers(0, 0))


def falsy(solver: Solver, fact: Fact, _: None) -> Fact:
    result = with_range(solver.origins.restrict(fact, k.NULL | k.FALSE | k.INT), 0, 0)
    if fact.kinds & k.TEXT:
        result = facts.join(result, equal_to(solver, fact, solver.origins.of_constant("")))
    return result


def equal_to(solver: Solver, fact: Fact, other: Fact) -> Fact:
    fact = with_range(solver.origins.restrict(fact, other.kinds), other.low, other.high)
    if fact.kinds in (k.TEXT, k.FUNCTION) and solver.origins.constant_in(other):
        return solver.origins.without(fact, fact.kinds, solver.origins.known & ~other.origins)
    return fact


def unequal_to(solver: Solver, fact: Fact, other: Fact) -> Fact:
    if other.kinds in (k.NULL, k.TRUE, k.FALSE, k.MARKER):
        return solver.origins.restrict(fact, ~other.kinds)
    if other.kinds in (k.INT, k.BITS) and other.low == other.high:
        return with_range(fact, fact.low + (fact.low == other.low), fact.high - (fact.high == other.low))
    if other.kinds in (k.TEXT, k.FUNCTION) and fact.kinds & other.kinds and solver.origins.constant_in(other):
        return solver.origins.without(fact, other.kinds, other.origins)
    return fact


def _ordered(solver: Solver, fact: Fact, other: Fact, low: int, high: int) -> Fact:
    comparable = (k.NUMBER if other.kinds & k.NUMBER else 0) | other.kinds & k.TEXT
    fact = solver.origins.restrict(fact, comparable)
    return fact if other.kinds & k.FRACTION else with_range(fact, low, high)


def below(solver: Solver, fact: Fact, other: Fact) -> Fact:
    return _ordered(solver, fact, other, BITS_MIN, other.high - 1)


def at_most(solver: Solver, fact: Fact, other: Fact) -> Fact:
    return _ordered(solver, fact, other, BITS_MIN, other.high)


def above(solver: Solver, fact: Fact, other: Fact) -> Fact:
    return _ordered(solver, fact, other, other.low + 1, BITS_MAX)


def at_least(solver: Solver, fact: Fact, other: Fact) -> Fact:
    return _ordered(solver, fact, other, other.low, BITS_MAX)


def inside(solver: Solver, index: Fact, receiver: Fact) -> Fact:
    if receiver.kinds & ~(k.ARRAY | k.NULL):
        return solver.origins.restrict(index, ~k.NULL)
    lengths = [solver.read(origin.length).high for origin in solver.origins.among(receiver, k.ARRAY)]
    return with_range(solver.origins.restrict(index, k.INT), 0, max(lengths, default=0) - 1)


def with_code(solver: Solver, fact: Fact, function: Function) -> Fact:
    origins = solver.origins.among(fact, k.FUNCTION)
    kept = sum(origin.bit for origin in origins if origin.function in (function, None))
    return Fact(k.FUNCTION, origins=kept) if kept else NOTHING


def without_code(solver: Solver, fact: Fact, function: Function) -> Fact:
    origins = solver.origins.among(fact, k.FUNCTION)
    return solver.origins.without(fact, k.FUNCTION, sum(each.bit for each in origins if each.function is function))


def made_as(solver: Solver, fact: Fact, shape: Shape) -> Fact:
    kept = sum(origin.bit for origin in solver.origins.among(fact, k.RECORD) if origin.shape == shape)
    return Fact(k.RECORD, origins=kept) if kept else NOTHING


# For each comparison and outcome: what it says of the left operand, and of the right.
_COMPARISONS: Final[dict[tuple[object, bool], tuple[Narrow, Narrow]]] = {
    (ops.LESS, True): (below, above),
    (ops.LESS, False): (at_least, at_most),
    (ops.LESS_EQUAL, True): (at_most, at_least),
    (ops.LESS_EQUAL, False): (above, below),
    (ops.EQUAL, True): (equal_to, equal_to),
    (ops.EQUAL, False): (unequal_to, unequal_to),
    (ops.SAME, True): (equal_to, equal_to),
    (ops.SAME, False): (unequal_to, unequal_to),
}


def from_test(test: Value, outcome: bool) -> Iterator[Narrowing]:
    while test.op is ops.NOT:
        test, outcome = test.args[0], not outcome
    for narrowing in _direct(test, outcome):
        yield narrowing
        subject = narrowing.subject
        if subject.op in ops.FIELD_READS and test.op not in (ops.LESS, ops.LESS_EQUAL):
            yield Narrowing(subject.args[0], narrowing.narrow, narrowing.detail, narrowing.other, subject.args[1].aux)
        if _rules_out_null(narrowing) and test.op not in (ops.LESS, ops.LESS_EQUAL):
            yield from _not_null(subject)
        elif narrowing.narrow is equal_to and subject.op is ops.GET_INDEX:
            yield from _not_null_if_equal(narrowing)


def _not_null_if_equal(equality: Narrowing) -> Iterator[Narrowing]:
    array, index = equality.subject.args
    found = Narrowing(index, inside, other=array)
    found.unless_null = equality.other
    yield found


def _rules_out_null(narrowing: Narrowing) -> bool:
    other = narrowing.other
    if other:
        return other.op is ops.CONSTANT and (other.kinds == k.NULL) == (narrowing.narrow is unequal_to)
    return narrowing.narrow is truthy or (narrowing.narrow is of_kinds and not narrowing.detail & k.NULL)


def _direct(test: Value, outcome: bool) -> Iterator[Narrowing]:
    if pair := _COMPARISONS.get((test.op, outcome)):
        left, right = test.args
        yield Narrowing(left, pair[0], other=right)
        yield Narrowing(right, pair[1], other=left)
    elif test.op is ops.TRUTHY:
        yield Narrowing(test.args[0], truthy if outcome else falsy)
    elif test.op is ops.IS_KIND:
        yield Narrowing(test.args[0], of_kinds, test.aux.wanted if outcome else ~test.aux.wanted)
    elif test.op is unchecked.HAS_CODE:
        yield Narrowing(test.args[0], with_code if outcome else without_code, test.aux)
    elif test.op is ops.IS_REUSABLE and outcome:
        yield Narrowing(test.args[0], made_as, test.aux)
    else:
        yield Narrowing(test, truthy if outcome else falsy)


_STORES: Final = (ops.SET_FIELD, ops.SET_INDEX, ops.PUSH)
CHECKS_OPERANDS: Final = frozenset(
    (*ARITHMETIC, *ops.FIELD_READS, *_STORES, ops.LESS, ops.LESS_EQUAL, ops.TO_BITS, REQUIRE)
)


def from_success(value: Value) -> Iterator[Narrowing]:
    for operand, kinds in zip(value.args, value.op.operand_kinds or (), strict=True):
        if kinds != k.ANY and operand.kinds & k.ANY & ~kinds and operand.op is not ops.CONSTANT:
            yield Narrowing(operand, of_kinds, kinds)
            if not kinds & k.NULL:
                yield from _not_null(operand)
    if value.op is ops.SET_INDEX:
        yield Narrowing(value.args[1], inside, other=value.args[0])
        yield from _not_null(value.args[1])


def _not_null(value: Value, depth: int = 3) -> Iterator[Narrowing]:
    """A result that is not null did not come from null, or from outside an array."""
    if not value.kinds & k.NULL:
        return
    if value.op is ops.GET_INDEX:
        yield Narrowing(value.args[1], inside, other=value.args[0])
    for source in null_sources(value):
        if source.kinds & k.NULL:
            yield Narrowing(source, of_kinds, ~k.NULL)
        if depth:
            yield from _not_null(source, depth - 1)
