"""What specialised code calls to use a record as a dictionary. Unlike other primitives, these trust their operands."""

from typing import Final, NamedTuple

from toolchain.layout.numerals import Form
from toolchain.mcode.effects import ALLOCATES, READS, WRITES, Op, primitive
from toolchain.mcode.kinds import ANY, ARRAY, BITS, INT, LOGICAL, RECORD, TEXT

# Each gives the address of the key's value in the record's table, or zero. Any allocation makes it stale.
FIND_TEXT: Final = primitive("find_text", (RECORD, TEXT), BITS, READS)  # aux: whether the text is likely a numeral
FIND_NUMERAL: Final = primitive(
    "find_numeral", (RECORD, INT | TEXT), BITS, READS
)  # aux: whether the key is likely a code
FIND_KEY: Final = primitive("find_key", (RECORD, ANY), BITS, READS)
FINDS: Final = (FIND_TEXT, FIND_NUMERAL, FIND_KEY)
KEY_COUNT: Final = primitive("own_key_count", (RECORD,), INT, READS, low=0)
# For a record that has never lost a key, and has them all in its table. The second gives what a search would.
ENTRY_COUNT: Final = primitive("entry_count", (RECORD,), INT, READS, low=0)
ENTRY_AT: Final = primitive("entry_at", (RECORD, INT), BITS, READS)

# The key is absent, and may be a code. It gives what a search now would. aux: whether it is likely a code.
ADD_KEY: Final = primitive("add_key", (RECORD, ANY, ANY), BITS, WRITES | ALLOCATES)
RECORD_RESERVE: Final = primitive("record_reserve", (RECORD, BITS), 0, WRITES | ALLOCATES)  # room for so many more keys
REMOVE_ENTRY: Final = primitive("remove_entry", (RECORD, BITS), 0, WRITES)
# They note that a late field, in that word of a record that keeps its keys' order, has come or has gone.
ADD_LATE_KEY: Final = primitive("add_late_key", (RECORD, INT), 0, WRITES | ALLOCATES)
REMOVE_LATE_KEY: Final = primitive("remove_late_key", (RECORD, INT), 0, WRITES)
STORED_KEYS: Final = primitive("stored_keys", (ANY,), ARRAY, READS | ALLOCATES)  # as KEYS, but numerals may be codes
# Either of those, for a record whose shape has no keys. The second operand says whether numerals are spelled.
DICTIONARY_KEYS: Final = primitive("dictionary_keys", (RECORD, LOGICAL), ARRAY, READS | ALLOCATES)
# Either, for one that lists its late keys in its own words.
GAINED_KEYS: Final = primitive("gained_keys", (RECORD,), ARRAY, READS | ALLOCATES)
# A copy of a record that has no table, word for word.
CLONE_RECORD: Final = primitive("clone_record", (RECORD,), RECORD, READS | ALLOCATES)


class Template(NamedTuple):
    """The operands of a NUMERAL are its numbers. If a word picks the form, that form's index and the word follow."""

    form: Form
    parts: tuple[str | int, ...]  # what spells it: texts, and the positions of operands


# aux: Template. It gives a code, or else the text. Specialisation expands it.
NUMERAL: Final = Op("numeral", None, INT | TEXT, ALLOCATES)
KEY_TEXT: Final = primitive("key_text", (ANY,), ANY, ALLOCATES)  # it spells a code, and gives any other value back

TEXT_HASH: Final = primitive("text_hash", (TEXT,), BITS)
TEXT_EQUAL: Final = primitive("text_equal", (TEXT, TEXT), BITS)
SAME_CHARACTERS: Final = primitive(
    "same_characters", (TEXT, TEXT), BITS
)  # the same, for two of one length that are not empty
