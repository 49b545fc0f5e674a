"""The operations that streamline puts in place of the builder's, behind explicit guards or a proof.

They check nothing. Each lane does them itself.
"""

from typing import Final, NamedTuple

from toolchain.mcode.effects import ALLOCATES, ANYTHING, READS, WRITES, Op
from toolchain.mcode.kinds import (
    ANY,
    ARRAY,
    BITS,
    FUNCTION,
    INT,
    INT_MAX,
    INT_MIN,
    LOGICAL,
    NULL,
    NUMBER,
    OBJECT,
    RECORD,
    TEXT,
)

NUMERIC: Final = NUMBER | NULL


class Operands(NamedTuple):
    """The kinds that two operands can have at this use, from which a lane picks its fast paths."""

    left: int
    right: int


class Stored(NamedTuple):
    """What a place that is kept in steps may hold: its kinds, and the range of its integers."""

    kinds: int = NUMERIC
    low: int = INT_MIN
    high: int = INT_MAX


class Slot(NamedTuple):
    word: int  # the header is word 0
    memory: int  # the set of places that it may be, as bits: slots with none in common never alias
    # For an element: 1 or 2 if its other bytes are always zero, so that a lane may leave them alone. EWRAM and ROM move
    # two bytes in half the time of four.
    used_bytes: int = 0


# Integers. A result out of range wraps, and only the matching test, directly after it, may then follow.
INT_ADD: Final = Op("int_add", (INT, INT), INT)
INT_SUBTRACT: Final = Op("int_subtract", (INT, INT), INT)
INT_MULTIPLY: Final = Op("int_multiply", (INT, INT), INT)
ADD_OVERFLOWS: Final = Op("add_overflows", (INT, INT), LOGICAL)
SUBTRACT_OVERFLOWS: Final = Op("subtract_overflows", (INT, INT), LOGICAL)
MULTIPLY_OVERFLOWS: Final = Op("multiply_overflows", (INT, INT), LOGICAL)
# The divisor is above zero. aux: how many bits the dividend can have, or 0 if it may be negative.
INT_QUOTIENT: Final = Op("int_quotient", (INT, INT), INT)  # toward zero
INT_FLOOR_QUOTIENT: Final = Op("int_floor_quotient", (INT, INT), INT)
INT_REMAINDER: Final = Op("int_remainder", (INT, INT), INT)
INT_AND: Final = Op("int_and", (INT, INT), INT)
INT_OR: Final = Op("int_or", (INT, INT), INT)
INT_XOR: Final = Op("int_xor", (INT, INT), INT)
INT_LESS: Final = Op("int_less", (INT, INT), LOGICAL)
INT_LESS_EQUAL: Final = Op("int_less_equal", (INT, INT), LOGICAL)
INT_BELOW: Final = Op("int_below", (INT, INT), LOGICAL)  # 0 <= left < right, where right is not negative
BOTH_INT: Final = Op("both_int", (ANY, ANY), LOGICAL)

BIT_MULTIPLY: Final = Op("bit_multiply", (BITS, BITS), BITS)  # in the native lanes alone
UNTAG: Final = Op("untag", (INT,), BITS)
TAG: Final = Op("tag", (BITS,), INT)  # the bits, read as signed, are in range
BITS_FIT: Final = Op("bits_fit", (BITS,), LOGICAL)  # aux: whether they are read as signed

# Numbers or null, with the model's whole meaning. aux: Operands. Whatever a lane does not do inline is pit_num_add and
# its like.
NUM_ADD: Final = Op("num_add", (NUMERIC, NUMERIC), NUMERIC)
NUM_SUBTRACT: Final = Op("num_subtract", (NUMERIC, NUMERIC), NUMERIC)
NUM_MULTIPLY: Final = Op("num_multiply", (NUMERIC, NUMERIC), NUMERIC)
NUM_DIVIDE: Final = Op("num_divide", (NUMERIC, NUMERIC), NUMERIC)
NUM_REMAINDER: Final = Op("num_remainder", (NUMERIC, NUMERIC), NUMERIC)
NUM_FLOOR_DIVIDE: Final = Op("num_floor_divide", (NUMERIC, NUMERIC), NUMERIC)
NUM_WHOLE_DIVIDE: Final = Op("num_whole_divide", (NUMERIC, NUMERIC), NUMERIC)
NUM_LESS: Final = Op("num_less", (NUMBER, NUMBER), LOGICAL)
NUM_LESS_EQUAL: Final = Op("num_less_equal", (NUMBER, NUMBER), LOGICAL)
# Under `fixed`, in the native lanes: to and from the word that qbe/fractions/steps.py computes with. That word passes
# for some other number, but null stays null.
TO_STEPS: Final = Op("to_steps", (NUMERIC,), NUMERIC)
FROM_STEPS: Final = Op("from_steps", (NUMERIC,), NUMERIC)  # aux: Stored
# It ends a block, directly after the sum, difference or product that it asks about. If true, that result and the
# operands that may be fractions are numbers small enough to have one. If false, the result must not be used.
STAYS_IN_STEPS: Final = Op("stays_in_steps", (NUMERIC,), LOGICAL)

# Objects. A store has a barrier exactly when the kinds of the stored value include HEAP.
LOAD_SLOT: Final = Op("load_slot", (OBJECT,), ANY, READS)  # aux: Slot
STORE_SLOT: Final = Op("store_slot", (OBJECT, ANY), 0, WRITES)  # aux: Slot
# The first operand is an array's `items`. aux: a Slot whose word is that of element 0.
LOAD_ELEMENT: Final = Op("load_element", (ARRAY, INT), ANY, READS)
STORE_ELEMENT: Final = Op("store_element", (ARRAY, INT, ANY), 0, WRITES)
LOAD_WIDE_CHARACTER: Final = Op(
    "load_wide_character", (TEXT, INT), INT, READS
)  # of a flat text with four bytes for each
LOAD_CHARACTER: Final = Op(
    "load_character", (TEXT, INT), INT, READS
)  # a code point of a flat text with a byte for each
# The byte at an index in a literal text, read as a value. The index is inside it on every path.
TABLE_BYTE: Final = Op("table_byte", (TEXT, BITS), INT | NULL | LOGICAL)
ASCII_TEXT: Final = Op("ascii_text", (INT,), TEXT, READS)  # the runtime's text of that one character
ASCII_POINT: Final = Op("ascii_point", (TEXT,), INT)  # and back, from its address
IS_VIEW: Final = Op("is_view", (TEXT,), LOGICAL, READS)
# The flat text that holds the characters of one that is all ASCII, and where in it they start. Null counts as flat, so
# that they can leave a loop. aux: whether it may be null.
TEXT_BUFFER: Final = Op("text_buffer", (TEXT | NULL,), TEXT | NULL)
TEXT_START: Final = Op("text_start", (TEXT | NULL,), INT)
HAS_SPARE_BYTE: Final = Op("has_spare_byte", (TEXT, INT), LOGICAL, READS)  # past that length, which is its own
STORE_CHARACTER: Final = Op("store_character", (TEXT, INT, INT), 0, WRITES)  # at an index that nothing has seen
HAS_ROOM: Final = Op("has_room", (ARRAY, INT), LOGICAL)  # can these `items` hold that many elements?
ARRAY_UP_TO: Final = Op(
    "array_up_to", (INT,), ARRAY, ALLOCATES
)  # ARRAY_FOR_RANGE from 0, for one that suits the nursery
# NEW_ARRAY and FILLED_ARRAY, in the memory of the last array that was made for a slot.
SPARE_ARRAY: Final = Op("spare_array", None, ARRAY, ALLOCATES)  # slot, last index to have room for, elements
REFILL_SPARE: Final = Op("refill_spare", (INT, ANY, INT), ARRAY, ALLOCATES, "pit_refill_spare")  # the slot is last
TRIM_ARRAY: Final = Op("trim_array", (ARRAY,), 0, WRITES, "pit_trim_array")  # it gives up its spare room
# The collector relies on the start of no array. aux: whether the one in question may hold pointers.
FRONTS_MAY_MOVE: Final = Op("fronts_may_move", (), LOGICAL, READS)
# If so, the prefix of `items` moves up by aux elements, and leaves a gap. The second operand is their new length.
DROP_FRONT: Final = Op("drop_front", (ARRAY, INT), ARRAY, READS | WRITES)
OBJECT_IS_STONE: Final = Op("object_is_stone", (OBJECT,), LOGICAL, READS)
# aux: Shape. The record has that shape and no table. It may be stone.
HAS_SHAPE: Final = Op("has_shape", (RECORD,), LOGICAL, READS)
WAS_MADE_AS: Final = Op("was_made_as", (RECORD,), LOGICAL)  # the same, but it may have a table
KEY_LIST: Final = Op("key_list", (RECORD,), ARRAY, READS)  # what Program.key_lists has for its shape. It has no table.
# ADD_LATE_KEY, in the native lanes, for a record that lists its late keys itself. aux: the word at which it does.
LIST_LATE_KEY: Final = Op("list_late_key", (RECORD, INT), 0, WRITES)
# aux: the Shape of such a record. The word of the field that came at that position; or, at -1, how many have come.
LATE_KEY_AT: Final = Op("late_key_at", (RECORD, INT), INT, READS)
HAS_CODE: Final = Op("has_code", (FUNCTION,), LOGICAL)  # aux: Function

# At an address that a search of a table gave.
LOAD_ENTRY: Final = Op("load_entry", (BITS,), ANY, READS)
LOAD_ENTRY_KEY: Final = Op("load_entry_key", (BITS,), ANY, READS)  # in the native lanes
STORE_ENTRY: Final = Op("store_entry", (BITS, ANY), 0, WRITES)
# aux: the Form of a numeral; operands: its integers.
NUMERAL_FITS: Final = Op("numeral_fits", None, LOGICAL)
LONE_NUMBER: Final = Op("lone_number", (ANY,), INT | NULL)  # what a code spells, if it is a code and spells one number
NUMERAL_CODE: Final = Op("numeral_code", None, INT)  # one operand more is added to the index of the form

ITEMS_WORD: Final = 1
LENGTH_WORD: Final = 2  # of an array's items
ELEMENTS_WORD: Final = 3
MOST_DROPPED: Final = 8  # elements, by a slice that copies nothing
TEXT_LENGTH_WORD: Final = 1
TEXT_HASH_WORD: Final = 2
CHARACTERS_WORD: Final = 3
VIEW_BUFFER_WORD: Final = 2
VIEW_START_WORD: Final = 3

# aux: Function, with one operand for each of its parameters. Its `effects` say whether it may collect or disrupt.
CALL_DIRECT: Final = Op("call_direct", None, ANY, ANYTHING)
# Operands: a function, this, and at least as many arguments as it has parameters.
CALL_ENTRY: Final = Op("call_entry", None, ANY, ANYTHING)
