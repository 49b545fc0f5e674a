"""The constant arrays that computed keys are looked up in, one of each."""

from collections.abc import Sequence

from toolchain.mcode.constants import Constant, StaticArray


class ConstantLists:
    def __init__(self) -> None:
        self._made: dict[tuple[tuple[type, Constant], ...], StaticArray] = {}

    def of(self, elements: Sequence[Constant]) -> StaticArray:
        typed = tuple([(type(each), each) for each in elements])  # Python takes True for 1
        return self._made.setdefault(typed, StaticArray(list(elements)))
