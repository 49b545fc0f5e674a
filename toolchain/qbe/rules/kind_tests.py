"""Tests of what a value is, with the fewest comparisons that tell the wanted kinds from the other possible ones."""

from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple

from toolchain.layout import encoding
from toolchain.layout.encoding import WORD_MASK, ObjectKind
from toolchain.mcode import ops, unchecked
from toolchain.mcode.ir import Value
from toolchain.mcode.kinds import (
    ACTOR,
    ARRAY,
    BLOB,
    CELL,
    FALSE,
    FRACTION,
    FUNCTION,
    HEAP,
    INT,
    LOGICAL,
    MARKER,
    NULL,
    NUMBER,
    OBJECT,
    PATTERN,
    RECORD,
    TEXT,
    TRUE,
    UNKNOWN,
)
from toolchain.qbe.builder import Comparison, Decision, opposite
from toolchain.qbe.context import Context, Unpacked, rule
from toolchain.qbe.il import Block, Operand

_UPPER_HALF: Final = WORD_MASK << 32
_NOT_NUMBERS: Final = UNKNOWN & ~NUMBER


class _Test(NamedTuple):
    holds_for: int
    valid_for: int  # it gives the right answer for these kinds
    compare: Callable[[Context, Operand, int], Comparison]  # takes the value and its possible kinds


def _is_wide(context: Context, possible: int) -> bool:
    return context.word_bytes == 8 and bool(possible & FRACTION)


def _against(relation: str, bound: int) -> Callable[[Context, Operand, int], Comparison]:
    return lambda context, word, possible: Comparison(
        relation, word, bound, "l" if _is_wide(context, possible) else "w"
    )


def _masked(mask: int, relation: str, expected: int) -> Callable[[Context, Operand, int], Comparison]:
    def compare(context: Context, word: Operand, possible: int) -> Comparison:
        if _is_wide(context, possible):
            return Comparison(relation, context.emit("and", word, mask | _UPPER_HALF, type="l"), expected, "l")
        return Comparison(relation, context.binary("and", word, mask), expected)

    return compare


def _is_fraction(context: Context, word: Operand, possible: int) -> Comparison:
    if context.word_bytes == 8:
        return Comparison("ugt", word, WORD_MASK, "l")
    if possible & INT:
        return Comparison("eq", context.binary("and", word, 3), encoding.FRACTION_TAG)
    return Comparison("ne", context.binary("and", word, 2))


def _is_logical(context: Context, word: Operand, possible: int) -> Comparison:
    distance = context.binary("sub", word, encoding.FALSE)
    return Comparison("eq", context.binary("and", distance, ~(encoding.TRUE - encoding.FALSE)))


def _header_byte(context: Context, word: Operand) -> Operand:
    return context.emit("loadub", context.field_address(word, 0))


def _is_record(context: Context, word: Operand, possible: int) -> Comparison:
    return Comparison("eq", context.binary("and", _header_byte(context, word), encoding.NOT_A_RECORD))


def _has_kind(kind: ObjectKind) -> Callable[[Context, Operand, int], Comparison]:
    def compare(context: Context, word: Operand, possible: int) -> Comparison:
        bits = context.binary("and", _header_byte(context, word), encoding.KIND_MASK)
        return Comparison("eq", bits, encoding.header(kind, 0))

    return compare


def _is_text(context: Context, word: Operand, possible: int) -> Comparison:
    distance = context.binary("sub", _header_byte(context, word), encoding.header(ObjectKind.TEXT_VIEW, 0))
    return Comparison("eq", context.binary("and", distance, encoding.KIND_MASK & ~(1 << encoding.KIND_SHIFT)))


_IS_INT: Final = _Test(INT, UNKNOWN, _masked(1, "eq", 0))
_IS_NUMBER: Final = _Test(NUMBER, UNKNOWN, _masked(3, "ne", encoding.POINTER_TAG))
_IS_OBJECT: Final = _Test(OBJECT, _NOT_NUMBERS, _against("ugt", encoding.LAST_CONSTANT))

# Cheapest first.
_TESTS: Final = (
    _Test(NULL, UNKNOWN, _against("eq", encoding.NULL)),
    _Test(FALSE, UNKNOWN, _against("eq", encoding.FALSE)),
    _Test(TRUE, UNKNOWN, _against("eq", encoding.TRUE)),
    _IS_INT,
    _IS_OBJECT,
    _Test(NULL | FALSE, _NOT_NUMBERS, _against("ule", encoding.FALSE)),
    _Test(NULL | LOGICAL, _NOT_NUMBERS, _against("ule", encoding.TRUE)),
    _Test(FRACTION, UNKNOWN, _is_fraction),
    _IS_NUMBER,
    _Test(NULL | FALSE, UNKNOWN, _masked(~(encoding.FALSE - encoding.NULL) & WORD_MASK, "eq", encoding.NULL)),
    _Test(LOGICAL, _NOT_NUMBERS | INT, _is_logical),
    _Test(RECORD, OBJECT, _is_record),
    _Test(ARRAY, OBJECT, _has_kind(ObjectKind.ARRAY)),
    _Test(FUNCTION, OBJECT, _has_kind(ObjectKind.FUNCTION)),
    _Test(TEXT, OBJECT, _is_text),
    _Test(BLOB, OBJECT, _has_kind(ObjectKind.BLOB)),
    _Test(PATTERN, OBJECT, _has_kind(ObjectKind.PATTERN)),
    _Test(ACTOR, OBJECT, _has_kind(ObjectKind.ACTOR)),
    _Test(CELL, OBJECT, _has_kind(ObjectKind.CELL)),
)


def _is_some_of(part: int, possible: int) -> bool:
    """Neither none of those kinds nor all of them."""
    return part & possible not in (0, possible)


@cache
def _choose(wanted: int, possible: int) -> _Test:
    """A test that decides the matter if there is one, and otherwise the best to start with."""
    usable = [test for test in _TESTS if not possible & ~test.valid_for and _is_some_of(test.holds_for, possible)]
    for test in usable:
        if test.holds_for & possible in (wanted, possible & ~wanted):
            return test
    if possible & OBJECT and possible & ~OBJECT and wanted & OBJECT not in (0, possible & OBJECT):
        # Only a value known to be an object has a header to read.
        return _IS_NUMBER if possible & FRACTION else _IS_INT if possible & INT else _IS_OBJECT
    if wanted & possible & (OBJECT | MARKER) and possible & NUMBER and wanted & NUMBER in (0, possible & NUMBER):
        return _IS_NUMBER if possible & FRACTION else _IS_INT
    fewer = min(wanted, possible & ~wanted, key=int.bit_count)
    settling = [test for test in usable if not test.holds_for & possible & ~fewer]
    return max(settling, key=lambda test: (test.holds_for & possible).bit_count(), default=usable[-1])


def test_kind(context: Context, word: Operand, wanted: int, possible: int) -> Comparison | Decision:
    """`word` is the whole Value if it may be a fraction."""
    possible &= ~HEAP
    wanted &= possible
    if wanted in (0, possible):
        return Comparison("ne", int(wanted != 0))
    test = _choose(wanted, possible)
    passing, failing = possible & test.holds_for, possible & ~test.holds_for
    if wanted in (passing, failing):
        comparison = test.compare(context, word, possible)
        return comparison if wanted == passing else comparison.negated()

    def decide(if_true: Block, if_false: Block) -> None:
        settled = {side: if_true if side & wanted else if_false for side in (passing, failing)}
        undecided = {side: context.new_block() for side in (passing, failing) if 0 != side & wanted != side}
        targets = settled | undecided
        context.branch(test.compare(context, word, possible), targets[passing], targets[failing])
        for side, block in undecided.items():
            context.enter(block)
            context.branch(test_kind(context, word, wanted, side), if_true, if_false)

    return decide


def test_value(context: Context, value: Value, wanted: int, possible: int) -> Comparison | Decision:
    if value.op is ops.CONSTANT:
        return Comparison("ne", int(bool(value.kinds & wanted)))
    lowered = context.lowered[value]
    if isinstance(lowered, Unpacked):
        possible &= NUMBER | NULL
        if possible & NULL and wanted & possible in (NULL, possible & NUMBER) and wanted & possible:
            is_null = context.form.is_value_null(value, lowered.operand)
            return is_null if wanted & NULL else opposite(is_null)
        if wanted & possible == INT and (is_whole := context.form.is_whole(lowered.operand)):
            return is_whole
    if isinstance(lowered, Comparison) and wanted & LOGICAL in (TRUE, FALSE):
        return lowered if wanted & TRUE else lowered.negated()
    if context.type_of(value) != context.value_type:
        possible &= ~FRACTION
    return test_kind(context, context.whole(value) if possible & FRACTION else context.word(value), wanted, possible)


def both_integers(context: Context, left: Value, right: Value, possible: tuple[int, int]) -> Comparison:
    """One test for the two, of which each may be any of its `possible` kinds."""
    unproved = [value for value, kinds in zip((left, right), possible, strict=True) if kinds & ~HEAP != INT]
    wide = context.word_bytes == 8 and any(value.kinds & FRACTION for value in unproved)
    words = [context.whole(value) if wide else context.word(value) for value in dict.fromkeys(unproved)]
    if len(words) == 2:
        words = [context.emit("or", *words, type="l") if wide else context.binary("or", *words)]
    return _IS_INT.compare(context, words[0] if words else 0, FRACTION if wide else 0)


@rule(ops.IS_KIND)
def _is_kind(context: Context, value: Value) -> Comparison | Decision:
    return test_value(context, value.args[0], *value.aux)


@rule(unchecked.BOTH_INT)
def _both_int(context: Context, value: Value) -> Comparison:
    left, right = value.args
    return both_integers(context, left, right, (left.kinds, right.kinds))


@rule(ops.NOT)
def _not(context: Context, value: Value) -> Comparison:
    return context.condition(value.args[0]).negated()


@rule(ops.SAME)
def _same(context: Context, value: Value) -> Comparison | Decision:
    left, right = sorted(value.args, key=lambda operand: operand.op is ops.CONSTANT)
    if right.op is ops.CONSTANT and right.kinds in (NULL, FALSE, TRUE):
        return test_value(context, left, right.kinds, UNKNOWN)
    if "l" in (context.type_of(left), context.type_of(right)):
        return Comparison("eq", context.whole(left), context.whole(right), "l")
    return Comparison("eq", context.word(left), context.word(right))
