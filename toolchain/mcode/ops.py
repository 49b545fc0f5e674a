"""The operations that the builder emits. Each has the language's whole meaning, checks included.

Those declared with `primitive` are C functions of the runtime, which is all that a lane needs to know of them. The
others each lane does itself.
"""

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

NUMERIC = NUMBER | NULL

# Values that are not computed.
CONSTANT = Op("constant", (), ANY)  # aux: Constant. It is in no block.
PARAMETER = Op("parameter", (), ANY)  # in Function.parameters, and in no block
PHI = Op("phi", None, ANY)  # one operand for each predecessor

# Variables that outlive a call.
LOAD_GLOBAL = Op("load_global", (), ANY, READS)  # aux: Global
STORE_GLOBAL = Op("store_global", (ANY,), 0, WRITES)  # aux: Global
NEW_CELL = Op("new_cell", (ANY,), CELL, ALLOCATES)
LOAD_CELL = Op("load_cell", (CELL,), ANY, READS)
STORE_CELL = Op("store_cell", (CELL, ANY), 0, WRITES)
CAPTURE = Op("capture", (FUNCTION,), ANY | CELL)  # aux: index among the captures of the callee parameter

# Literals.
NEW_FUNCTION = Op("new_function", None, FUNCTION, ALLOCATES)  # aux: Function; operands: its captures
NEW_ARRAY = Op("new_array", None, ARRAY, ALLOCATES)  # operands: elements; aux: spare capacity, or None
NEW_RECORD = Op("new_record", None, RECORD, ALLOCATES)  # aux: Shape; operands: prototype if any, then fields

# Calls. Operands: callee, this, up to four arguments. Missing arguments are null.
CALL = Op("call", None, ANY, ANYTHING)  # a non-function or a surplus argument goes to REFUSE_CALL
CALL_BACK = Op("call_back", None, ANY, ANYTHING)  # the same, but surplus arguments are dropped
REFUSE_CALL = primitive("refuse_call", (ANY, INT), 0, DISRUPTS | WRITES)  # callee, count; never returns
# A function with a handler keeps its body in a function of no parameters, and runs it through ATTEMPT.
ATTEMPT = primitive("attempt", (FUNCTION,), ANY | MARKER, ANYTHING)  # the body's result, or Marker.DISRUPTED
DISRUPT = primitive("disrupt", (), 0, DISRUPTS | WRITES)  # never returns
# A function that holds a `go` starts with GO_ENTER, which tells whether GO's loop called it. If so, its own GO leaves
# the call pending and gives Marker.TAIL_CALL; if not, GO runs that loop. The function returns GO's result at once.
GO_ENTER = primitive("go_enter", (), LOGICAL, READS | WRITES)
# Operands: GO_ENTER's result, the number of arguments, callee, this, four arguments.
GO = primitive("go", (LOGICAL, INT, FUNCTION, ANY, ANY, ANY, ANY, ANY), ANY | MARKER, ANYTHING)

# Tests. A branch takes a logical.
IS_KIND = Op("is_kind", (ANY,), LOGICAL)  # aux: KindTest
NOT = Op("not", (LOGICAL,), LOGICAL)
SAME = Op("same", (ANY, ANY), LOGICAL)  # the same word; both operands may be BITS
IS_REUSABLE = Op("is_reusable", (ANY,), LOGICAL)  # aux: Shape. Specialisation expands it, and may just give false.
TRUTHY = primitive("truthy", (ANY,), LOGICAL)
EQUAL = primitive("equal", (ANY, ANY), LOGICAL)
LESS = primitive("less", (NUMBER | TEXT, NUMBER | TEXT), LOGICAL, DISRUPTS)  # a > b is less(b, a)
LESS_EQUAL = primitive("less_equal", (NUMBER | TEXT, NUMBER | TEXT), LOGICAL, DISRUPTS)

# Arithmetic.
ADD = primitive("add", (NUMERIC | TEXT, NUMERIC | TEXT), NUMERIC | TEXT, DISRUPTS | ALLOCATES)
SUBTRACT = primitive("subtract", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)  # -x is 0 - x
MULTIPLY = primitive("multiply", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)
DIVIDE = primitive("divide", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)
REMAINDER = primitive("remainder", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)
POWER = primitive("power", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)
FLOOR_DIVIDE = primitive("floor_divide", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)  # floor(a / b)
WHOLE_DIVIDE = primitive("whole_divide", (NUMERIC, NUMERIC), NUMERIC, DISRUPTS)  # whole(a / b)
# For --trace-null alone. Operands: how to show the operation, its PitNullKind, its two operands.
TRACE_NULL = primitive("trace_null", (TEXT, INT, ANY, ANY), 0, WRITES | INSPECTS | DISRUPTS)

# A tree of bit operators works on raw bits. Shift counts are taken modulo 32, and ~x is x ^ 0xFFFFFFFF.
TO_BITS = primitive("to_bits", (NUMBER,), BITS, DISRUPTS)
FROM_BITS = primitive("from_bits", (BITS,), NUMBER, DISRUPTS)
FROM_UNSIGNED_BITS = primitive("from_unsigned_bits", (BITS,), NUMBER, DISRUPTS)  # the tree ends in >>>
BIT_AND = Op("bit_and", (BITS, BITS), BITS)
BIT_OR = Op("bit_or", (BITS, BITS), BITS)
BIT_XOR = Op("bit_xor", (BITS, BITS), BITS)
SHIFT_LEFT = Op("shift_left", (BITS, BITS), BITS)
SHIFT_RIGHT = Op("shift_right", (BITS, BITS), BITS)
SHIFT_RIGHT_UNSIGNED = Op("shift_right_unsigned", (BITS, BITS), BITS)

# Records and arrays. The key of a field or method is a constant text.
GET_FIELD = primitive("get_field", (RECORD | NULL, TEXT), ANY, READS | DISRUPTS)
# As GET_FIELD, but a function gives itself: the builder then makes the proxy call.
GET_METHOD = primitive("get_method", (RECORD | NULL | FUNCTION, TEXT), ANY, READS | DISRUPTS)
SET_FIELD = primitive("set_field", (RECORD, TEXT, ANY), 0, WRITES | DISRUPTS | ALLOCATES)
GET_INDEX = primitive("get_index", (ANY, ANY), ANY, READS | DISRUPTS | ALLOCATES)
SET_INDEX = primitive("set_index", (ARRAY | RECORD, ANY, ANY), 0, WRITES | DISRUPTS | ALLOCATES)
PUSH = primitive("push", (ARRAY, ANY), 0, WRITES | DISRUPTS | ALLOCATES)
PUSH_FIRST_OF = primitive("push_first_of", (ARRAY, ANY, INT), 0, PUSH.effects)  # a hint: about so many more will follow
POP = primitive("pop", (ARRAY,), ANY, READS | WRITES | DISRUPTS)
HAS_KEY = primitive("has_key", (ANY, ANY), LOGICAL, READS | DISRUPTS)  # record, key
DELETE_KEY = primitive("delete_key", (RECORD, ANY), 0, WRITES | DISRUPTS | ALLOCATES)
LENGTH = primitive("length", (ANY,), INT | NULL, READS, low=0)
KEYS = primitive("keys", (ANY,), ARRAY, READS | ALLOCATES)  # a record's own keys
MEME = primitive("meme", (RECORD | NULL,), RECORD, ALLOCATES)
COPY_RECORD = primitive("copy_record", (RECORD,), RECORD, READS | ALLOCATES)  # shallow, and of the same shape
MERGE_RECORDS = primitive("merge_records", (RECORD, RECORD), RECORD, READS | ALLOCATES)  # a copy, with more fields set
PROTO = primitive("proto", (ANY,), RECORD | NULL)
STONE = primitive("stone", (ANY,), 0, WRITES)  # deep, through prototypes but not captured variables
IS_STONE = primitive("is_stone", (ANY,), LOGICAL, READS)

# GET_INDEX of a text, in two steps. Each gives null for null.
CODE_POINT_AT = primitive("code_point_at", (TEXT | NULL, NUMERIC), INT | NULL, low=0, high=0x10FFFF)
CHARACTER = primitive("character", (INT | NULL,), TEXT | NULL, ALLOCATES)
FIRST_CODE_POINT = primitive("first_codepoint", (ANY,), INT | NULL, low=0, high=0x10FFFF)
SOLE_CODE_POINT = primitive("sole_codepoint", (ANY,), INT | NULL, low=0, high=0x10FFFF)  # of a text of one character

# Unlike the rest, these trust their operands.
TEXT_CONCAT = primitive("text_concat", (TEXT, TEXT), TEXT, ALLOCATES)  # aux: whether the second is one ASCII character
TEXT_EXTEND = primitive("text_extend", (TEXT, TEXT), TEXT, ALLOCATES | WRITES)  # see streamline/texts/appends.py
TEXT_SEAL = primitive("text_seal", (TEXT | NULL,), 0, WRITES)
TEXT_COMPARE = primitive("text_compare", (TEXT, TEXT), BITS)

# How the library builds arrays, so that the optimiser knows their lengths and contents. A length is an integer >= 0.
FILLED_ARRAY = primitive("filled_array", (INT, ANY), ARRAY, ALLOCATES)
# Its elements are null, but the caller must give each one INIT_ELEMENT before the program sees the array.
BLANK_ARRAY = primitive("blank_array", (INT,), ARRAY, ALLOCATES)
INIT_ELEMENT = primitive("init_element", (ARRAY, INT, ANY), 0, WRITES)
# New arrays with the elements of others. The last operand is a hint: how much room to leave for more.
COPY_RANGE = primitive("copy_range", (ARRAY, INT, INT, INT), ARRAY, READS | ALLOCATES)  # source, start, length
TAKE_RANGE = primitive("take_range", (ARRAY, INT, INT, INT), ARRAY, READS | ALLOCATES)  # it spoils the source
COPY_WITHOUT = primitive("copy_without", (ARRAY, INT, INT, INT), ARRAY, READS | ALLOCATES)  # all but that range
TAKE_WITHOUT = primitive("take_without", (ARRAY, INT, INT, INT), ARRAY, READS | ALLOCATES)  # it spoils the source
CONCATENATE = primitive("concatenate", (ARRAY, ARRAY, INT), ARRAY, READS | ALLOCATES)
# The first array, which it spoils, then a range of the second.
TAKE_JOINED = primitive("take_joined", (ARRAY, ARRAY, INT, INT), ARRAY, READS | ALLOCATES)
# The first array with an element, or another array's, after its own. If it has room, it is itself the result.
APPEND = primitive("append", (ARRAY, ANY), ARRAY, READS | WRITES | ALLOCATES)
EXTEND = primitive("extend", (ARRAY, ARRAY), ARRAY, READS | WRITES | ALLOCATES)
SORTED = primitive("sorted", (ARRAY, ARRAY), ARRAY, READS | ALLOCATES)  # by as many keys: all numbers, or all texts
# The `items` of an array that is never used again, and whose length is the second operand.
FINISH_ARRAY = Op("finish_array", (ARRAY, INT), ARRAY, READS)  # in the native lanes alone
# For an array that holds tuples side by side, or a slice: see streamline/arrays/. None checks its index.
SCALE_INDEX = Op("scale_index", (INT, INT), INT, READS)  # their product. It stays behind the tests that guard it.
OFFSET_INDEX = Op("offset_index", (INT, INT), INT, READS)  # their sum, likewise
PART_AT = Op("part_at", (ARRAY, INT), ANY, READS)  # aux: how far past the index
# An empty array, with room for a loop from the first operand to the second to fill. They are only a hint.
ARRAY_FOR_RANGE = primitive("array_for_range", (ANY, ANY), ARRAY, ALLOCATES)
# A new array or record with the contents of a StaticArray or StaticRecord, to any depth: a large constant literal.
THAW = primitive("thaw", (ARRAY | RECORD,), ARRAY | RECORD, ALLOCATES)

# Output. A template is ADD over TO_TEXT. `print` evaluates its arguments, then gives each to PRINT with the code point
# that follows it.
TO_TEXT = primitive("to_text", (ANY,), TEXT, READS | INSPECTS | ALLOCATES)
PRINT = primitive("print", (ANY, INT), 0, WRITES | INSPECTS)
# These link much less code.
PRINT_PLAIN = primitive("print_plain", (NUMERIC | LOGICAL | TEXT, INT), 0, WRITES)
PRINT_SIMPLE = primitive("print_simple", (INT | NULL | LOGICAL | TEXT, INT), 0, WRITES)

# Families, for the passes that treat their members alike.
FIELD_READS = (GET_FIELD, GET_METHOD)
INDEXED = (GET_INDEX, SET_INDEX)
KEYED = (*INDEXED, HAS_KEY, DELETE_KEY)
ARRAY_MAKERS = (NEW_ARRAY, FILLED_ARRAY, BLANK_ARRAY, ARRAY_FOR_RANGE)
# Each copy of a part, and its twin that spoils the source.
TAKING = {COPY_RANGE: TAKE_RANGE, COPY_WITHOUT: TAKE_WITHOUT}
ARRAY_COPIES = (*TAKING, *TAKING.values(), CONCATENATE, TAKE_JOINED, SORTED)
RECORD_COPIES = (COPY_RECORD, MERGE_RECORDS)
# These keep their operands from this one on, each in one place.
FIRST_KEPT = {
    **dict.fromkeys((NEW_RECORD, NEW_ARRAY, NEW_CELL, NEW_FUNCTION, STORE_GLOBAL), 0),
    **dict.fromkeys((STORE_CELL, PUSH), 1),
    **dict.fromkeys((SET_FIELD, SET_INDEX, INIT_ELEMENT), 2),
}
