"""Sets of code points, as sorted ranges that include both ends and do not touch."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

Ranges: TypeAlias = tuple[tuple[int, int], ...]

LAST_CODE_POINT = 0x10FFFF
_LAST_CASED = 0x1E943


def merge(ranges: Iterable[tuple[int, int]]) -> Ranges:
    merged: list[tuple[int, int]] = []
    for low, high in sorted(ranges):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
        else:
            merged.append((low, high))
    return tuple(merged)


def of_characters(characters: str) -> Ranges:
    return merge((ord(character), ord(character)) for character in characters)


def overlap(first: Ranges, second: Ranges) -> bool:
    return any(low <= other_high and other_low <= high for low, high in first for other_low, other_high in second)


def complement(ranges: Ranges) -> Ranges:
    lows = [0, *(high + 1 for _, high in ranges)]
    highs = [*(low - 1 for low, _ in ranges), LAST_CODE_POINT]
    return tuple((low, high) for low, high in zip(lows, highs, strict=True) if low <= high)


@cache
def _sharing_a_capital() -> dict[str, list[str]]:
    """The small letters, by their capitals. A few have two, as the Greek sigma does."""
    letters: dict[str, list[str]] = {}
    for letter in map(chr, range(_LAST_CASED + 1)):
        if (capital := letter.upper()) != letter and len(capital) == 1:
            letters.setdefault(capital, []).append(letter)
    return letters


def in_either_case(ranges: Ranges) -> Ranges:
    """Adds each letter's other case. As in JavaScript, no letter beyond ASCII matches one within it."""
    others = []
    for low, high in ranges:
        for point in range(low, min(high, _LAST_CASED) + 1):
            letter = chr(point)
            alike = () if letter.isascii() else _sharing_a_capital().get(letter.upper(), ())
            for other in (letter.lower(), letter.upper(), *alike):
                if other != letter and len(other) == 1 and other.isascii() == letter.isascii():
                    others.append((ord(other), ord(other)))
    return merge([*ranges, *others])


EVERYTHING = complement(())
DIGITS: Ranges = ((0x30, 0x39),)
WORD = merge([*DIGITS, (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A)])
LINE_ENDS = of_characters("\n\r")
# Unicode's White_Space, which is also what is_whitespace accepts.
SPACES = merge([(0x2000, 0x200A), *of_characters("\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000")])
