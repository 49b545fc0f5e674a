"""What specialised code calls to use a record as a dictionary. Unlike other primitives, these trust their operands."""

from toolchain.mcode.effects import ALLOCATES, READS, WRITES, primitive
from toolchain.mcode.kinds import ANY, ARRAY, BITS, INT, RECORD, TEXT

# Each gives the address of the key's value in the record's table, or zero. Any allocation makes it stale.
FIND_TEXT = primitive("find_text", (RECORD, TEXT), BITS, READS)
FIND_NUMERAL = primitive("find_numeral", (RECORD, INT | TEXT), BITS, READS)  # aux: whether the key is likely a code
FIND_KEY = primitive("find_key", (RECORD, ANY), BITS, READS)
FINDS = (FIND_TEXT, FIND_NUMERAL, FIND_KEY)

ADD_KEY = primitive("add_key", (RECORD, ANY, ANY), 0, WRITES | ALLOCATES)  # the key is absent, and may be a code
REMOVE_ENTRY = primitive("remove_entry", (RECORD, BITS), 0, WRITES)
STORED_KEYS = primitive("stored_keys", (ANY,), ARRAY, READS | ALLOCATES)  # as KEYS, but numerals may be codes
KEY_TEXT = primitive("key_text", (ANY,), ANY, ALLOCATES)  # it spells a code, and gives any other value back

TEXT_HASH = primitive("text_hash", (TEXT,), BITS)
TEXT_EQUAL = primitive("text_equal", (TEXT, TEXT), BITS)
