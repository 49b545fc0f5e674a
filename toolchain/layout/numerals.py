"""The codes of the texts that spell a few small whole numbers. runtime/c/core/numerals.h explains them."""

import re
from typing import NamedTuple

LONE_NUMERAL = 4
LONE_SHIFT = 3
LONE_BITS = 29
FIELDS_SHIFT = 6
PAIR_BITS = 13
TRIPLE_BITS = 8
TRIPLE_FORM = 7

_NUMBER = r"(0|-?[1-9][0-9]{0,8})"
_NUMERAL = re.compile(rf"{_NUMBER}(?:([^0-9]){_NUMBER}(?:\2{_NUMBER})?)?")


class Form(NamedTuple):
    separator: str
    numbers: int
    tag: int  # the low bits of its codes
    shift: int  # of the first field
    bits: int  # of each field

    @property
    def bias(self) -> int:
        return 1 << self.bits >> 2


FORMS = {
    (form.separator, form.numbers): form
    for form in (
        Form("", 1, LONE_NUMERAL, LONE_SHIFT, LONE_BITS),
        *(Form(each, 2, number << LONE_SHIFT, FIELDS_SHIFT, PAIR_BITS) for number, each in enumerate(",:_ -|", 1)),
        Form(",", 3, TRIPLE_FORM << LONE_SHIFT, FIELDS_SHIFT, TRIPLE_BITS),
    )
}


def numeral_code(text: str) -> int | None:
    match = _NUMERAL.fullmatch(text)
    if not match:
        return None
    numbers = [int(each) for each in match.group(1, 3, 4) if each]
    form = FORMS.get((match[2] or "", len(numbers)))
    if not form or any((number + form.bias) >> form.bits for number in numbers):
        return None
    return form.tag | sum(number + form.bias << form.shift + index * form.bits for index, number in enumerate(numbers))
