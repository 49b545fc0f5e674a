"""Where each intrinsic is defined: a top-level `def` in a file of runtime/pit/intrinsics/."""

from typing import Final, NamedTuple


class Intrinsic(NamedTuple):
    file: str
    definition: str


# Each file, with the intrinsics that it defines under their own names. A file is parsed only if one of them is used.
_DEFINED_IN: Final = {
    "values.cm": "length stone is_stone meme proto isa logical",
    "kinds.cm": (
        "is_actor is_array is_blob is_data is_false is_fit is_function is_integer is_logical is_null is_number "
        "is_pattern is_record is_text is_true"
    ),
    "numbers.cm": "number abs sign neg whole fraction modulo remainder pi min max floor ceiling round trunc",
    "array.cm": "array",
    "iterate.cm": "arrfor every some filter reduce",
    "find.cm": "find reverse",
    "sort.cm": "sort",
    "record.cm": "record splat",
    "text.cm": "text",
    "characters.cm": "character codepoint lower upper is_character is_digit is_letter is_lower is_upper is_whitespace",
    "search.cm": "search starts_with ends_with trim extract",
    "replace.cm": "replace",
    "format.cm": "format",
    "functions.cm": "apply call",
    "output.cm": "print log",
    "actors.cm": "$start $stop $couple $receiver send $clock $delay $unneeded",
    "requestors.cm": "sequence parallel race fallback",
}

_OTHER_SPELLINGS: Final = {
    "object": "record",
    "is_object": "is_record",
    "array.for": "arrfor",
    "array.find": "find",
    "array.filter": "filter",
    "array.reduce": "reduce",
    "array.sort": "sort",
}

INTRINSICS: Final = {name: Intrinsic(file, name) for file, names in _DEFINED_IN.items() for name in names.split()}
INTRINSICS.update({spelling: INTRINSICS[name] for spelling, name in _OTHER_SPELLINGS.items()})

# What `log.NAME(value)` calls, with the name and the value. Programs cannot name it.
LOG_CHANNEL: Final = Intrinsic("output.cm", "log_channel")
REMOVAL: Final = Intrinsic("array.cm", "without")  # see builder/removals.py
VM_STATS: Final = Intrinsic("actors.cm", "vm_stats")  # what `$runtime.vm_stats()` calls
