"""Kinds: what a value may be, as a set of bits."""

from typing import Final

NULL: Final = 1 << 0
FALSE: Final = 1 << 1
TRUE: Final = 1 << 2
INT: Final = 1 << 3  # a whole number in INT_MIN..INT_MAX
FRACTION: Final = 1 << 4  # any other number
TEXT: Final = 1 << 5
ARRAY: Final = 1 << 6
RECORD: Final = 1 << 7
FUNCTION: Final = 1 << 8
BLOB: Final = 1 << 9
PATTERN: Final = 1 << 10
ACTOR: Final = 1 << 11
CELL: Final = 1 << 12
MARKER: Final = 1 << 13

HEAP: Final = 1 << 14  # beside an object's kind: it may be in the heap, so it needs roots and barriers
BITS: Final = 1 << 15  # alone: 32 raw bits, not a tagged value

LOGICAL: Final = FALSE | TRUE
NUMBER: Final = INT | FRACTION
OBJECT: Final = TEXT | ARRAY | RECORD | FUNCTION | BLOB | PATTERN | ACTOR | CELL
ANY: Final = NULL | LOGICAL | NUMBER | OBJECT & ~CELL  # all that a program can see
UNKNOWN: Final = ANY | CELL | MARKER | HEAP

INT_MIN: Final = -(1 << 30)
INT_MAX: Final = (1 << 30) - 1

_NAMES: Final = "null false true int fraction text array record function blob pattern actor cell marker heap bits"


def describe(kinds: int) -> str:
    if kinds & ANY == ANY:
        return "any"
    return "|".join(name for bit, name in enumerate(_NAMES.split()) if kinds >> bit & 1) or "nothing"
