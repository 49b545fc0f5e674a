"""How values and objects are spelled in words. runtime/c/value.h and object.h state the same for the runtime."""

from enum import IntEnum

from toolchain.layout.numerals import numeral_code

NULL = 1
FALSE = 5
TRUE = 9
LAST_CONSTANT = 255
POINTER_TAG = 1
FRACTION_TAG = 3
DOUBLE_BIAS = 1 << 32  # added to a double's bits under nan64
# Under f32, a single's bits are biased and then rotated left, which brings two set bits to the tag.
SINGLE_BIAS = 0x30000000
SINGLE_ROTATION = 3

WORD_MASK = 0xFFFFFFFF

STONE = 1 << 31
NOT_A_RECORD = 2
KIND_SHIFT = 2
SIZE_SHIFT = 6
KIND_MASK = (1 << SIZE_SHIFT) - 1  # the kind, and the two bits that tell a record from the rest

CELL_VALUE_WORD = 1
CODE_WORD = 1
TABLE_SHAPE_WORD = 1
CAPTURES_WORD = 2

# Byte offsets in a PitCode, and in pit_nursery.
ARITY_OFFSET = 0
ENTRY_OFFSET = 8
TOP_OFFSET = 0
LIMIT_OFFSET = 4
# In pit_current, and in its heap.
IS_MARKING_OFFSET = 12
HEAP_OFFSET = 16
FRESH_OFFSET = 0

PLAIN_HASH = 2  # set in the hash of every text but a numeral
GOLDEN_RATIO = 0x9E3779B1
CODE_MULTIPLIER = 0x3D644B75

# Byte offsets in a PitKeyTable, on the console.
TABLE_IDENTITY_OFFSET = 8
TABLE_END_OFFSET = 12
TABLE_SHIFT_OFFSET = 17
TABLE_INDEX_OFFSET = 20

KEEPS_ORDER = 1  # the flags of a PitShape
HAS_RANKS = 2
ORDER_WORD = 4

MAX_ARGUMENTS = 4
MOST_LINEAR_KEYS = 16  # a larger shape has an index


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
