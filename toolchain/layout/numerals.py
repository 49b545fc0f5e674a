"""The codes of the texts that spell a few small whole numbers. runtime/c/core/numerals.h explains them."""

import re
from typing import Final, NamedTuple

LONE_NUMERAL: Final = 4
LONE_SHIFT: Final = 3
LONE_BITS: Final = 28
FIELDS_SHIFT: Final = 6
PAIR_BITS: Final = 13
TRIPLE_BITS: Final = 8
TRIPLE_FORM: Final = 7
OWN_FORM: Final = 1 << 31
OWN_FORM_SHIFT: Final = 25
OWN_FIELDS_BITS: Final = 22
MOST_OWN_FORMS: Final = 64
MOST_NUMBERS: Final = 3
LABEL_BYTES: Final = 22

_NUMBER: Final = r"(0|-?[1-9][0-9]{0,8})"
_NUMERAL: Final = re.compile(rf"{_NUMBER}(?:([^0-9]){_NUMBER}(?:\2{_NUMBER})?)?")

Labels = tuple[str, ...]  # the text before each number


class Form(NamedTuple):
    labels: Labels
    tag: int  # the bits that all its codes have
    shift: int  # of the first field
    bits: int  # of each field

    @property
    def bias(self) -> int:
        return 1 << self.bits >> 2


FORMS: Final = {
    form.labels: form
    for form in (
        Form(("",), LONE_NUMERAL, LONE_SHIFT, LONE_BITS),
        *(Form(("", each), number << LONE_SHIFT, FIELDS_SHIFT, PAIR_BITS) for number, each in enumerate(",:_ -|", 1)),
        Form(("", ",", ","), TRIPLE_FORM << LONE_SHIFT, FIELDS_SHIFT, TRIPLE_BITS),
    )
}


def numeral_code(text: str) -> int | None:
    """For a literal, which never has one of the program's own forms."""
    match = _NUMERAL.fullmatch(text)
    if not match:
        return None
    numbers = [int(each) for each in match.group(1, 3, 4) if each]
    form = FORMS.get(("", *[match[2]] * (len(numbers) - 1)))
    if not form or any((number + form.bias) >> form.bits for number in numbers):
        return None
    return form.tag | sum(number + form.bias << form.shift + index * form.bits for index, number in enumerate(numbers))


def is_new_form(labels: Labels, taken: list[Labels], literals: list[str]) -> bool:
    """Whether the program can have it too: no text may have two readings, and no literal this one."""
    size = len("".join(labels)) + len(labels)
    has_room = len(labels) <= MOST_NUMBERS and size <= LABEL_BYTES and len(taken) < MOST_OWN_FORMS
    if not (has_room and is_unambiguous(labels, [*FORMS, *taken])):
        return False
    return not any(map(pattern_of(labels).fullmatch, literals))


def is_unambiguous(labels: Labels, others: list[Labels]) -> bool:
    """Whether its texts each have one reading, and none in the other forms."""
    joined = "".join(labels)
    is_plain = joined.isascii() and joined.isprintable() and not any(map(str.isdigit, joined)) and all(labels[1:])
    return is_plain and _outline(labels) not in map(_outline, others)


def pattern_of(labels: Labels) -> re.Pattern[str]:
    """It has a group for each number."""
    return re.compile(_NUMBER.join(map(re.escape, (*labels, ""))))


def own_form(labels: Labels, index: int) -> Form:
    return Form(labels, OWN_FORM | index << OWN_FORM_SHIFT | LONE_NUMERAL, LONE_SHIFT, OWN_FIELDS_BITS // len(labels))


def _outline(labels: Labels) -> Labels:
    """A dash at the end of a label could be taken for a sign."""
    return tuple(label.rstrip("-") for label in labels)


def form_row(labels: Labels) -> bytes:
    """Its PitNumeralForm."""
    spelled = "\0".join(labels).encode().ljust(LABEL_BYTES, b"\0")
    return bytes([len(labels), OWN_FIELDS_BITS // len(labels)]) + spelled
