"""A fact: all that a value may be at one point. Its kinds, the range of its integers, and its objects' origins."""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode.kinds import INT_MAX, INT_MIN

BITS_MIN: Final = -(1 << 31)
BITS_MAX: Final = (1 << 31) - 1
_NO_LOW: Final = 1 << 40
_NO_HIGH: Final = -(1 << 40)
MAX_LENGTH: Final = 1 << 27  # a header has no room for a longer array or text
LAST_ASCII: Final = 127
CROWDED: Final = 24  # origins

# Each of these kinds has origins. Fractions do so that a constant one is known.
TRACKED_KINDS: Final = (k.FRACTION, k.TEXT, k.ARRAY, k.RECORD, k.FUNCTION, k.BLOB, k.PATTERN, k.ACTOR, k.CELL)
# The first origins stand for whatever the runtime made, or was given.
UNKNOWN_ORIGIN: Final = {kind: 1 << index for index, kind in enumerate(TRACKED_KINDS)}


class Fact:
    """It never changes. A named tuple would be slower both to make and to read."""

    __slots__ = ("high", "is_crowded", "kinds", "low", "origins")

    def __init__(self, kinds: int, low: int = _NO_LOW, high: int = _NO_HIGH, origins: int = 0) -> None:
        self.kinds = kinds
        self.low = low  # of its integers, or of its bits read as signed
        self.high = high
        self.origins = origins  # a set of bits
        self.is_crowded = origins.bit_count() > CROWDED if origins else False

    def _parts(self) -> tuple[int, int, int, int]:
        return self.kinds, self.low, self.high, self.origins

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fact) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash((self._parts(), self.origins.bit_length()))  # all the powers of two have just 61 hashes

    def __repr__(self) -> str:
        return f"Fact{self._parts()}"


NOTHING: Final = Fact(0)
NULL: Final = Fact(k.NULL)
TRUE: Final = Fact(k.TRUE)
FALSE: Final = Fact(k.FALSE)
LOGICAL: Final = Fact(k.LOGICAL)
ALL_BITS: Final = Fact(k.BITS, BITS_MIN, BITS_MAX)


def unknown(kinds: int, low: int = INT_MIN, high: int = INT_MAX) -> Fact:
    if kinds == k.BITS:
        return ALL_BITS
    origins = sum(bit for kind, bit in UNKNOWN_ORIGIN.items() if kinds & kind)
    return Fact(kinds, low, high, origins) if kinds & k.INT else Fact(kinds, origins=origins)


ANYTHING: Final = unknown(k.ANY)
SOME_TEXT: Final = unknown(k.TEXT)
SOME_FRACTION: Final = unknown(k.FRACTION)


def integers(low: int, high: int) -> Fact:
    return Fact(k.INT, low, high) if low <= high else NOTHING


def logical(may_be_true: object, may_be_false: object) -> Fact:
    if may_be_true:
        return LOGICAL if may_be_false else TRUE
    return FALSE if may_be_false else NOTHING


def join(old: Fact, new: Fact) -> Fact:
    """Gives `old` itself when `new` adds nothing."""
    # No function of the compiler runs more often, so it does without `min` and `max`.
    if old is new or not new.kinds:
        return old
    if not old.kinds:
        return new
    kinds, origins = old.kinds | new.kinds, old.origins
    if new.origins and new.origins is not origins:  # a long set is slow to copy
        origins = origins | new.origins if origins else new.origins
    if kinds == old.kinds and old.low <= new.low and new.high <= old.high and origins == old.origins:
        return old
    if kinds == new.kinds and new.low <= old.low and old.high <= new.high and origins == new.origins:
        return new
    return Fact(
        kinds, old.low if old.low < new.low else new.low, old.high if old.high > new.high else new.high, origins
    )


def with_range(fact: Fact, low: int, high: int) -> Fact:
    """The fact without its integers outside a range."""
    if low <= fact.low and fact.high <= high:
        return fact
    low = low if low > fact.low else fact.low
    high = high if high < fact.high else fact.high
    if low > high:
        return Fact(fact.kinds & ~(k.INT | k.BITS), origins=fact.origins)
    return Fact(fact.kinds, low, high, fact.origins)


def without_integers(fact: Fact) -> Fact:
    return with_range(fact, _NO_LOW, _NO_HIGH)


# They mirror each other, so that negating a widened value does not widen it again.
_HIGH_RUNGS: Final = (0, 255, 65535, (1 << 24) - 1, INT_MAX, BITS_MAX)
_LOW_RUNGS: Final = (*(-rung for rung in _HIGH_RUNGS[:-1]), INT_MIN, BITS_MIN)


def widen(old: Fact, new: Fact, at_once: bool = False) -> Fact:
    """Move each bound that has grown to the next of a few round numbers, so that it cannot grow for ever."""
    low, high = new.low, new.high
    if high > old.high:
        high = INT_MAX if at_once else next(rung for rung in _HIGH_RUNGS if rung >= high)
    if low < old.low:
        low = INT_MIN if at_once else next(rung for rung in _LOW_RUNGS if rung <= low)
    return Fact(new.kinds, low, high, new.origins)
