"""The operations that the builder emits. Each has the language's whole meaning, checks included.

Those declared with `primitive` are C functions of the runtime, which is all that a lane needs to know of them. The
others each lane does itself.
"""

from typing import Final

from toolchain.mcode.effects import (
    ALLOCATES,
    ANYTHING,
    DISRUPTS,
    INSPECTS,
    READS,
    WRITES,
    Op,
    primitive,
)
from toolchain.mcode.kinds import (
    ANY,
    ARRAY,
    BITS,
    CELL,
    FUNCTION,
    INT,
    LOGICAL,
    MARKER,
    NULL,
    NUMBER,
    RECORD,
    TEXT,
)

NUMERIC: Final = NUMBER | NULL

# Values that are not computed.
CONSTANT: Final = Op("constant", (), ANY)  # aux: Constant. It is in no block.
PARAMETER: Final = Op("parameter", (), ANY)  # in Function.parameters, and in no block
PHI: Final = Op("phi", None, ANY)  # one operand for each predecessor

# Variables that outlive a call.
LOAD_GLOBAL: Final = Op("load_global", (), ANY, READS)  # aux: Global
STORE_GLOBAL: Final = Op("store_global", (ANY,), 0, WRITES)  # aux: Global
NEW_CELL: Final = Op("new_cell", (ANY,), CELL, ALLOCATES)
LOAD_CELL: Final = Op("load_cell", (CELL,), ANY, READS)
STORE_CELL: Final = Op("store_cell", (CELL, ANY), 0, WRITES)
CAPTURE: Final = Op("capture", (FUNCTION,), ANY | CELL)  # aux: index among the captures of the callee parameter

# Literals.
NEW_FUNCTION: Final = Op("new_function", None, FUNCTION, ALLOCATES)  # aux: Function; operands: its captures
NEW_ARRAY: Final = Op("new_array", None, ARRAY, ALLOCATES)  # operands: elements; aux: spare capacity, or None
NEW_RECORD: Final = Op("new_record", None, RECORD, ALLOCATES)  # aux: Shape; operands: prototype if any, then fields

# Calls. Operands: callee, this, up to four arguments. Missing arguments are null.
CALL: Final = Op("call", None, ANY, ANYTHING)  # a non-function or a surplus argument goes to REFUSE_CALL
CALL_BACK: Final = Op("call_back", None, ANY, ANYTHING)  # the same, but surplus arguments are dropped
REFUSE_CALL: Final = primitive("refuse_call", (ANY, INT), 0, DISRUPTS | WRITES)  # callee, count; never returns
# Operands: a module's flag, which is false if its body has begun before, and its name.
BEGIN_MODULE: Final = primitive("begin_module", (ANY, TEXT), 0, DISRUPTS | WRITES)
# A function with a handler keeps its body in a function of no parameters, and runs it through ATTEMPT.
ATTEMPT: Final = primitive("attempt", (FUNCTION,), ANY | MARKER, ANYTHING)  # the body's result, or Marker.DISRUPTED
DISRUPT: Final = primitive("disrupt", (), 0, DISRUPTS | WRITES)  # never returns
# A function that holds a `go` starts with GO_ENTER, which tells whether GO's loop called it. If so, its own GO leaves
# the call pending and gives Marker.TAIL_CALL; if not, GO runs that loop. The function returns GO's result at once.
GO_ENTER: Final = primitive("go_enter", (), LOGICAL, READS | WRITES)
# Operands: GO_ENTER's result, the number of arguments, callee, this, four arguments.
GO: Final = primitive("go", (LOGICAL, INT, FUNCTION, ANY, ANY, ANY, ANY, ANY), ANY | MARKER, ANYTHING)

# Tests. A branch takes a logical.
IS_KIND: Final = Op("is_kind", (ANY,), LOGICAL)  # aux: KindTest
NOT: Final = Op("not", (LOGICAL,), LOGICAL)
SAME: Final = Op("same", (ANY, ANY), LOGICAL)  # the same word; both operands may be BITS
IS_REUSABLE: Final = Op(
    "is_reusable", (ANY,), LOGICAL
)  # aux: Shape. Specialisation expands it, and may just give false.
TRUTHY: Final = primitive("truthy", (ANY,), LOGICAL)
EQUAL: Final = primitive("equal", (ANY, ANY), LOGICAL)
LESS: Final = primitive("less", (NUMBER | TEXT, NUMBER | TEXT), LOGICAL, DISRUPTS)  # a > b is less(b, a)
LESS_EQUAL: Final = primitive("less_equal", (NUMBER | TEXT, NUMBER | TEXT), LOGICAL, DISRUPTS)

# Arithmetic.
ADD: Final = primitive("add", (NUMERIC | TEXT, NUMERIC | TEXT), NUMERIC | TEXT, DISRUPTS | ALLOCATES)
SUBTRACT: Final = primitive("subtract", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)  # -x is 0 - x
MULTIPLY: Final = primitive("multiply", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)
DIVIDE: Final = primitive("divide", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)
REMAINDER: Final = primitive("remainder", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)
POWER: Final = primitive("power", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)
FLOOR_DIVIDE: Final = primitive("floor_divide", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)  # floor(a / b)
WHOLE_DIVIDE: Final = primitive("whole_divide", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)  # whole(a / b)
# For --trace-null alone. Operands: how to show the operation, its PitNullKind, its two operands.
TRACE_NULL: Final = primitive("trace_null", (TEXT, INT, ANY, ANY), 0, WRITES | INSPECTS | DISRUPTS)

# A tree of bit operators works on raw bits. Shift counts are taken modulo 32, and ~x is x ^ 0xFFFFFFFF.
TO_BITS: Final = primitive("to_bits", (NUMBER,), BITS, DISRUPTS)
FROM_BITS: Final = primitive("from_bits", (BITS,), NUMBER, DISRUPTS)
FROM_UNSIGNED_BITS: Final = primitive("from_unsigned_bits", (BITS,), NUMBER, DISRUPTS)  # the tree ends in >>>
BIT_AND: Final = Op("bit_and", (BITS, BITS), BITS)
BIT_OR: Final = Op("bit_or", (BITS, BITS), BITS)
BIT_XOR: Final = Op("bit_xor", (BITS, BITS), BITS)
SHIFT_LEFT: Final = Op("shift_left", (BITS, BITS), BITS)
SHIFT_RIGHT: Final = Op("shift_right", (BITS, BITS), BITS)
SHIFT_RIGHT_UNSIGNED: Final = Op("shift_right_unsigned", (BITS, BITS), BITS)

# Records and arrays. The key of a field or method is a constant text.
GET_FIELD: Final = primitive("get_field", (RECORD | NULL, TEXT), ANY, READS | DISRUPTS)
# As GET_FIELD, but a function gives itself: the builder then makes the proxy call.
GET_METHOD: Final = primitive("get_method", (RECORD | NULL | FUNCTION, TEXT), ANY, READS | DISRUPTS)
SET_FIELD: Final = primitive("set_field", (RECORD, TEXT, ANY), 0, WRITES | DISRUPTS | ALLOCATES)
GET_INDEX: Final = primitive("get_index", (ANY, ANY), ANY, READS | DISRUPTS | ALLOCATES)
SET_INDEX: Final = primitive("set_index", (ARRAY | RECORD, ANY, ANY), 0, WRITES | DISRUPTS | ALLOCATES)
PUSH: Final = primitive("push", (ARRAY, ANY), 0, WRITES | DISRUPTS | ALLOCATES)
PUSH_FIRST_OF: Final = primitive(
    "push_first_of", (ARRAY, ANY, INT), 0, PUSH.effects
)  # a hint: about so many more will follow
POP: Final = primitive("pop", (ARRAY,), ANY, READS | WRITES | DISRUPTS)
HAS_KEY: Final = primitive("has_key", (ANY, ANY), LOGICAL, READS | DISRUPTS)  # record, key
DELETE_KEY: Final = primitive("delete_key", (RECORD, ANY), 0, WRITES | DISRUPTS | ALLOCATES)
LENGTH: Final = primitive("length", (ANY,), INT | NULL, READS, low=0)
KEYS: Final = primitive("keys", (ANY,), ARRAY, READS | ALLOCATES)  # a record's own keys
MEME: Final = primitive("meme", (RECORD | NULL,), RECORD, ALLOCATES)
COPY_RECORD: Final = primitive("copy_record", (RECORD,), RECORD, READS | ALLOCATES)  # shallow, and of the same shape
MERGE_RECORDS: Final = primitive(
    "merge_records", (RECORD, RECORD), RECORD, READS | ALLOCATES
)  # a copy, with more fields set
PROTO: Final = primitive("proto", (ANY,), RECORD | NULL)
STONE: Final = primitive("stone", (ANY,), 0, WRITES)  # deep, through prototypes but not captured variables
IS_STONE: Final = primitive("is_stone", (ANY,), LOGICAL, READS)

# GET_INDEX of a text, in two steps. Each gives null for null.
CODE_POINT_AT: Final = primitive("code_point_at", (TEXT | NULL, NUMERIC), INT | NULL, low=0, high=0x10FFFF)
CHARACTER: Final = primitive("character", (INT | NULL,), TEXT | NULL, ALLOCATES)
FIRST_CODE_POINT: Final = primitive("first_codepoint", (ANY,), INT | NULL, low=0, high=0x10FFFF)
SOLE_CODE_POINT: Final = primitive(
    "sole_codepoint", (ANY,), INT | NULL, low=0, high=0x10FFFF
)  # of a text of one character

# Unlike the rest, these trust their operands.
TEXT_CONCAT: Final = primitive(
    "text_concat", (TEXT, TEXT), TEXT, ALLOCATES
)  # aux: whether the second is one ASCII character
TEXT_EXTEND: Final = primitive("text_extend", (TEXT, TEXT), TEXT, ALLOCATES | WRITES)  # see streamline/texts/appends.py
TEXT_SEAL: Final = primitive("text_seal", (TEXT | NULL,), 0, WRITES)
TEXT_COMPARE: Final = primitive("text_compare", (TEXT, TEXT), BITS)

# How the library builds arrays, so that the optimiser knows their lengths and contents. A length is an integer >= 0.
FILLED_ARRAY: Final = primitive("filled_array", (INT, ANY), ARRAY, ALLOCATES)
# Its elements are null, but the caller must give each one INIT_ELEMENT before the program sees the array.
BLANK_ARRAY: Final = primitive("blank_array", (INT,), ARRAY, ALLOCATES)
INIT_ELEMENT: Final = primitive("init_element", (ARRAY, INT, ANY), 0, WRITES)
# New arrays with the elements of others. The last operand is a hint: how much room to leave for more.
COPY_RANGE: Final = primitive("copy_range", (ARRAY, INT, INT, INT), ARRAY, READS | ALLOCATES)  # source, start, length
TAKE_RANGE: Final = primitive("take_range", (ARRAY, INT, INT, INT), ARRAY, READS | ALLOCATES)  # it spoils the source
COPY_WITHOUT: Final = primitive("copy_without", (ARRAY, INT, INT, INT), ARRAY, READS | ALLOCATES)  # all but that range
TAKE_WITHOUT: Final = primitive(
    "take_without", (ARRAY, INT, INT, INT), ARRAY, READS | ALLOCATES
)  # it spoils the source
CONCATENATE: Final = primitive("concatenate", (ARRAY, ARRAY, INT), ARRAY, READS | ALLOCATES)
# The first array, which it spoils, then a range of the second.
TAKE_JOINED: Final = primitive("take_joined", (ARRAY, ARRAY, INT, INT), ARRAY, READS | ALLOCATES)
# The first array with an element, or another array's, after its own. If it has room, it is itself the result.
APPEND: Final = primitive("append", (ARRAY, ANY), ARRAY, READS | WRITES | ALLOCATES)
EXTEND: Final = primitive("extend", (ARRAY, ARRAY), ARRAY, READS | WRITES | ALLOCATES)
SORTED: Final = primitive(
    "sorted", (ARRAY, ARRAY), ARRAY, READS | ALLOCATES
)  # by as many keys: all numbers, or all texts
# The `items` of an array that is never used again, and whose length is the second operand.
FINISH_ARRAY: Final = Op("finish_array", (ARRAY, INT), ARRAY, READS)  # in the native lanes alone
# For an array that holds tuples side by side, or a slice: see streamline/arrays/. None checks its index.
SCALE_INDEX: Final = Op(
    "scale_index", (INT, INT), INT, READS
)  # their product. It stays behind the tests that guard it.
OFFSET_INDEX: Final = Op("offset_index", (INT, INT), INT, READS)  # their sum, likewise
PART_AT: Final = Op("part_at", (ARRAY, INT), ANY, READS)  # aux: how far past the index
# An empty array, with room for a loop from the first operand to the second to fill. They are only a hint.
ARRAY_FOR_RANGE: Final = primitive("array_for_range", (ANY, ANY), ARRAY, ALLOCATES)
# A new array or record with the contents of a StaticArray or StaticRecord, to any depth: a large constant literal.
THAW: Final = primitive("thaw", (ARRAY | RECORD,), ARRAY | RECORD, ALLOCATES)

# Output. A template is ADD over TO_TEXT. `print` evaluates its arguments, then gives each to PRINT with the code point
# that follows it.
TO_TEXT: Final = primitive("to_text", (ANY,), TEXT, READS | INSPECTS | ALLOCATES)
PRINT: Final = primitive("print", (ANY, INT), 0, WRITES | INSPECTS)
# These link much less code.
PRINT_PLAIN: Final = primitive("print_plain", (NUMERIC | LOGICAL | TEXT, INT), 0, WRITES)
PRINT_SIMPLE: Final = primitive("print_simple", (INT | NULL | LOGICAL | TEXT, INT), 0, WRITES)

# Families, for the passes that treat their members alike.
FIELD_READS: Final = (GET_FIELD, GET_METHOD)
INDEXED: Final = (GET_INDEX, SET_INDEX)
KEYED: Final = (*INDEXED, HAS_KEY, DELETE_KEY)
ARRAY_MAKERS: Final = (NEW_ARRAY, FILLED_ARRAY, BLANK_ARRAY, ARRAY_FOR_RANGE)
# Each copy of a part, and its twin that spoils the source.
TAKING: Final = {COPY_RANGE: TAKE_RANGE, COPY_WITHOUT: TAKE_WITHOUT}
ARRAY_COPIES: Final = (*TAKING, *TAKING.values(), CONCATENATE, TAKE_JOINED, SORTED)
RECORD_COPIES: Final = (COPY_RECORD, MERGE_RECORDS)
# These keep their operands from this one on, each in one place.
FIRST_KEPT: Final = {
    **dict.fromkeys((NEW_RECORD, NEW_ARRAY, NEW_CELL, NEW_FUNCTION, STORE_GLOBAL), 0),
    **dict.fromkeys((STORE_CELL, PUSH), 1),
    **dict.fromkeys((SET_FIELD, SET_INDEX, INIT_ELEMENT), 2),
}
