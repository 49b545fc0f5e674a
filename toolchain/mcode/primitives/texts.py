"""Texts, patterns and `log`. Unsuitable operands give null."""

from typing import Final

from toolchain.mcode.effects import ALLOCATES, DISRUPTS, INSPECTS, KEEPS, READS, WRITES, primitive
from toolchain.mcode.kinds import ANY, ARRAY, INT, LOGICAL, NULL, PATTERN, RECORD, TEXT

WHOLE_TO_TEXT: Final = primitive("whole_to_text", (INT,), TEXT, ALLOCATES)  # it trusts its operand
CHARACTER_OF: Final = primitive("character_of", (ANY,), TEXT, ALLOCATES)
IS_WHITESPACE: Final = primitive("is_whitespace", (ANY,), LOGICAL)

# Of a code point, or of null.
IS_LETTER: Final = primitive("is_letter", (INT | NULL,), LOGICAL)
IS_LOWER: Final = primitive("is_lower", (INT | NULL,), LOGICAL)
IS_UPPER: Final = primitive("is_upper", (INT | NULL,), LOGICAL)
IS_SPACE: Final = primitive("is_space", (INT | NULL,), LOGICAL)
DIGIT_VALUE: Final = primitive("digit_value", (INT | NULL,), INT | NULL, low=0, high=9)
LOWER_POINT: Final = primitive("lower_point", (INT | NULL,), INT | NULL, low=0, high=0x10FFFF)
UPPER_POINT: Final = primitive("upper_point", (INT | NULL,), INT | NULL, low=0, high=0x10FFFF)

LOWER_TEXT: Final = primitive("lower_text", (ANY,), TEXT | NULL, ALLOCATES)
UPPER_TEXT: Final = primitive("upper_text", (ANY,), TEXT | NULL, ALLOCATES)
TRIM_TEXT: Final = primitive("trim_text", (ANY, ANY), TEXT | NULL, ALLOCATES)

REPLACE_TEXT: Final = primitive(
    "replace_text", (ANY, ANY, ANY), TEXT | NULL, ALLOCATES
)  # or null if it is no simple case
SLICE_TEXT: Final = primitive("slice_text", (ANY, ANY, ANY), TEXT | NULL, ALLOCATES)
REVERSE_TEXT: Final = primitive("reverse_text", (ANY,), TEXT | NULL, ALLOCATES)
# A new flat, narrow text, whose characters may be stored to. It gives null if it is no simple case.
COPY_TEXT: Final = primitive("copy_text", (TEXT,), TEXT | NULL, ALLOCATES)
# The first text, with the last in place of what lies between the bounds. Null if it is no simple case.
SPLICE_TEXT: Final = primitive("splice_text", (TEXT, INT, INT, TEXT), TEXT | NULL, ALLOCATES)

SEARCH_TEXT: Final = primitive("search_text", (ANY, ANY, ANY), INT | NULL, low=0)

# These trust their operands. READS keeps the last two behind the tests that guard them.
JOIN_TEXTS: Final = primitive("join_texts", (ARRAY, TEXT), TEXT, READS | INSPECTS | ALLOCATES)
# For an array of nothing but texts, integers, logicals and nulls.
JOIN_PLAIN: Final = primitive("join_plain", (ARRAY, TEXT), TEXT, READS | ALLOCATES)
JOIN_WIDE: Final = primitive("join_wide", (ARRAY, TEXT), TEXT, READS | ALLOCATES)  # if some are likely to be wide
CONCAT_ALL: Final = primitive("text_concat_all", (ARRAY,), TEXT, READS | ALLOCATES)
PIECE_OF: Final = primitive("piece_of", (TEXT, INT, INT), TEXT, ALLOCATES)  # a slice whose bounds are inside the text
# A text is built from "" by adding pieces, and nothing else may look at it until it is finished.
ADD_PIECE: Final = primitive("add_piece", (TEXT, TEXT, INT, INT), TEXT, WRITES | ALLOCATES)
BUILDER_FINISH: Final = primitive("builder_finish", (TEXT,), TEXT, WRITES)
SPLIT_CHARACTERS: Final = primitive("split_characters", (TEXT,), ARRAY, ALLOCATES)
SPLIT_AT_TEXT: Final = primitive("split_at_text", (TEXT, TEXT), ARRAY | NULL, ALLOCATES)  # null for an empty separator
SPLIT_AT_WORD: Final = primitive("split_at_word", (TEXT, TEXT), ARRAY | NULL, ALLOCATES)  # quicker for a longer one
SEARCH_ASCII: Final = primitive(
    "search_ascii", (TEXT, INT, INT), INT | NULL, low=0
)  # a code point, from inside the text
STARTS_WITH: Final = primitive("starts_with", (TEXT, TEXT), LOGICAL, READS)
ENDS_WITH: Final = primitive("ends_with", (TEXT, TEXT), LOGICAL, READS)

# Text, pattern, from, to. It gives each group's start and end, which are null for a group that took no part.
MATCH_PATTERN: Final = primitive("match_pattern", (ANY, ANY, ANY, ANY), ARRAY | NULL, ALLOCATES)
# These two trust their operands. The second makes a record of those in an array of groups that have names.
HAS_NAMED_GROUPS: Final = primitive("has_named_groups", (PATTERN,), LOGICAL, READS)
NAME_GROUPS: Final = primitive("name_groups", (ARRAY, PATTERN), RECORD, READS | KEEPS | ALLOCATES)

primitive("log_line", (ANY, ANY), 0, READS | WRITES | INSPECTS)
primitive("log_error", (ANY,), 0, READS | WRITES | INSPECTS | DISRUPTS)  # it never does, but its trace needs a site
