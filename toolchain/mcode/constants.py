"""What a constant in mcode can be. Those that are objects live in ROM, are stone, and compare by identity."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Final, NamedTuple, TypeAlias

from toolchain.mcode import kinds

if TYPE_CHECKING:
    from pathlib import Path

    from toolchain.mcode.ir import Function
    from toolchain.patterns.tree import Pattern

ASSET_MARK: Final = "_mark"  # the first key of an asset's record. C reads it and the next two by their positions.


class Marker(Enum):
    DELETED = 13
    DISRUPTED = 17
    TAIL_CALL = 21


class Bits(NamedTuple):
    """An operand in a tree of bit operators."""

    word: int  # 0..0xFFFFFFFF


class Shape(NamedTuple):
    """The fields that a record is made with. Its prototype, if it has one, is stored before them."""

    keys: tuple[str, ...]
    has_prototype: bool = False
    # The keys that it starts with, in the order that the program sees, if not simply `keys`. The others are late:
    # their slots hold Marker.DELETED while they are absent.
    order: tuple[str, ...] | None = None
    keeps_order: bool = True  # if not, the program never lists the keys, and a late one may be there from the start
    order_words: int = 0  # so many at its end, and not a table, note the order that the late keys came in
    is_reusable: bool = False  # one place alone holds each such record: see streamline/reuse/records.py

    @property
    def early_keys(self) -> tuple[str, ...]:
        return self.keys if self.order is None else self.order

    def is_late(self, key: str) -> bool:
        return self.order is not None and key not in self.order and key in self.keys

    @property
    def words(self) -> int:
        return 1 + self.has_prototype + len(self.keys) + self.order_words

    def word_of(self, key: str) -> int:
        return 1 + self.has_prototype + self.keys.index(key)


# The cache of assets pickles constants, and a class that mypyc has compiled can only be made through `__init__`.
_Recipe: TypeAlias = tuple[type, tuple[object, ...]]


class StaticArray:
    __slots__ = ("elements",)

    def __init__(self, elements: list[Constant]) -> None:
        self.elements = elements

    def __reduce__(self) -> _Recipe:
        return StaticArray, (self.elements,)


class StaticRecord:
    __slots__ = ("fields",)

    def __init__(self, fields: dict[str, Constant]) -> None:
        self.fields = fields

    def __reduce__(self) -> _Recipe:
        return StaticRecord, (self.fields,)


class StaticFunction:
    """A function value that captures nothing."""

    __slots__ = ("function",)

    def __init__(self, function: Function) -> None:
        self.function = function


class StaticBlob:
    __slots__ = ("data", "sound_file")

    def __init__(self, data: bytes, sound_file: Path | None = None) -> None:
        self.data = data
        self.sound_file = sound_file  # for the build's report; it does not reach the ROM

    def __reduce__(self) -> _Recipe:
        return StaticBlob, (self.data, self.sound_file)


class StaticPattern:
    """A compiled pattern: `program` follows the header of a raw object."""

    __slots__ = ("program", "tree")

    def __init__(self, program: bytes, tree: Pattern) -> None:
        self.program = program
        self.tree = tree


# A number is an int exactly when it is in INT_MIN..INT_MAX, and otherwise a float that the model holds exactly.
Constant: TypeAlias = (
    bool
    | int
    | float
    | str
    | Marker
    | Bits
    | StaticArray
    | StaticRecord
    | StaticFunction
    | StaticBlob
    | StaticPattern
    | None
)

_KINDS: Final[dict[type, int]] = {
    type(None): kinds.NULL,
    int: kinds.INT,
    float: kinds.FRACTION,
    str: kinds.TEXT,
    Marker: kinds.MARKER,
    Bits: kinds.BITS,
    StaticArray: kinds.ARRAY,
    StaticRecord: kinds.RECORD,
    StaticFunction: kinds.FUNCTION,
    StaticBlob: kinds.BLOB,
    StaticPattern: kinds.PATTERN,
}


def kind_of(constant: Constant) -> int:
    if isinstance(constant, bool):
        return kinds.TRUE if constant else kinds.FALSE
    return _KINDS[type(constant)]
