"""How values and objects are spelled in words. runtime/c/value.h and object.h state the same for the runtime."""

from enum import IntEnum
from typing import Final

from toolchain.layout.numerals import numeral_code

NULL: Final = 1
FALSE: Final = 5
TRUE: Final = 9
LAST_CONSTANT: Final = 255
POINTER_TAG: Final = 1
FRACTION_TAG: Final = 3
DOUBLE_BIAS: Final = 1 << 32  # added to a double's bits under nan64
# Under f32, a single's bits are biased and then rotated left, which brings two set bits to the tag.
SINGLE_BIAS: Final = 0x30000000
SINGLE_ROTATION: Final = 3

WORD_MASK: Final = 0xFFFFFFFF

STONE: Final = 1 << 31
NOT_A_RECORD: Final = 2
KIND_SHIFT: Final = 2
SIZE_SHIFT: Final = 6
KIND_MASK: Final = (1 << SIZE_SHIFT) - 1  # the kind, and the two bits that tell a record from the rest

CELL_VALUE_WORD: Final = 1
CODE_WORD: Final = 1
TABLE_SHAPE_WORD: Final = 1
CAPTURES_WORD: Final = 2

# Byte offsets in a PitCode, and in pit_nursery.
ARITY_OFFSET: Final = 0
ENTRY_OFFSET: Final = 8
TOP_OFFSET: Final = 0
LIMIT_OFFSET: Final = 4
# In pit_current, and in its heap.
IS_MARKING_OFFSET: Final = 12
HEAP_OFFSET: Final = 16
FRESH_OFFSET: Final = 0
SPARE_SLOTS: Final = 16  # the arrays of PitSpares

PLAIN_HASH: Final = 2  # set in the hash of every text but a numeral
GOLDEN_RATIO: Final = 0x9E3779B1
CODE_MULTIPLIER: Final = 0x3D644B75

# Byte offsets in a PitKeyTable, on the console.
TABLE_IDENTITY_OFFSET: Final = 8
TABLE_END_OFFSET: Final = 12
TABLE_SHIFT_OFFSET: Final = 17
TABLE_INDEX_OFFSET: Final = 20

KEEPS_ORDER: Final = 1  # the flags of a PitShape
HAS_RANKS: Final = 2
ORDER_WORD: Final = 4

MAX_ARGUMENTS: Final = 4
MOST_LINEAR_KEYS: Final = 16  # a larger shape has an index


class ObjectKind(IntEnum):
    ARRAY = 0
    FUNCTION = 1
    CELL = 2
    BLOB = 4
    ACTOR = 5
    TEXT_VIEW = 7
    TEXT = 8
    BYTES = 9
    PATTERN = 10


def header(kind: ObjectKind, words: int) -> int:
    return words << SIZE_SHIFT | kind << KIND_SHIFT | NOT_A_RECORD


def small_integer(number: int) -> int:
    return number << 1 & WORD_MASK


def signed(word: int) -> int:
    """The low 32 bits, read as two's complement."""
    return (word + (1 << 31) & WORD_MASK) - (1 << 31)


def text_hash(text: str) -> int:
    """As pit_text_hash."""
    if code := numeral_code(text):
        return code
    digest = len(text)
    for start in range(0, len(text), 4):
        digest = digest << 13 | digest >> 19
        for index, character in enumerate(text[start : start + 4]):
            digest ^= ord(character) << 8 * index
        digest = digest * GOLDEN_RATIO & WORD_MASK
    return digest & ~1 | PLAIN_HASH


def index_of_keys(keys: tuple[str, ...]) -> list[int]:
    """The words that follow a large shape's keys: see runtime/c/core/record.h."""
    bits = (len(keys) * 3 // 2).bit_length()
    slots = [0] * (1 << bits)
    for number, key in enumerate(keys, 1):
        digest = text_hash(key)
        slot = (digest if digest & PLAIN_HASH else digest * CODE_MULTIPLIER & WORD_MASK) >> 32 - bits
        while slots[slot]:
            slot = (slot - 1) % len(slots)
        slots[slot] = number
    return [32 - bits, *slots]


def text_contents(text: str) -> tuple[int, bytes]:
    """The `hash` word and the characters of a PitText."""
    if max(text) <= "\xff":
        return text_hash(text), text.encode("latin-1")
    return text_hash(text) | 1, text.encode("utf-32-le", "surrogatepass")
