"""Building an asset's blob and its records, as runtime/c/console/assets.h describes them."""

import hashlib
import math
import struct
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from toolchain.assets.model import Data
from toolchain.mcode.constants import ASSET_MARK, Constant, StaticArray, StaticBlob, StaticRecord
from toolchain.numbers import Model


class Unsuitable(Exception):
    """The console cannot show this. The message says why, and the caller adds the file's name."""


class Mark(IntEnum):
    SPRITE = 0x2A55E700
    MAP = 0x2A55E701
    FONT = 0x2A55E702
    BITMAP = 0x2A55E703


class Place(NamedTuple):
    """Where something is in the blob. As a field, it is stored as a distance."""

    offset: int


class Blob:
    """Whatever a structure names is added before it."""

    def __init__(self) -> None:
        self._contents = bytearray()
        self._places: dict[bytes, Place] = {}
        self._constant = StaticBlob(b"")

    def add(self, data: bytes) -> Place:
        """Equal data is stored once."""
        if data not in self._places:
            self._places[data] = self.add_unshared(data)
        return self._places[data]

    def add_structure(self, layout: str, *fields: int | Place) -> Place:
        here = len(self._contents)
        values = [field.offset - here if isinstance(field, Place) else field for field in fields]
        return self.add_unshared(struct.pack(f"<{layout}", *values))

    def record(self, mark: Mark, place: Place, fields: dict[str, Constant]) -> StaticRecord:
        return StaticRecord({ASSET_MARK: int(mark), "_data": self._constant, "_place": place.offset, **fields})

    def finish(self) -> None:
        self._constant.data = bytes(self._contents)

    def add_unshared(self, data: bytes) -> Place:
        place = Place(len(self._contents))
        self._contents += data + bytes(-len(data) % 4)
        return place


def key_of(data: bytes) -> int:
    """Odd, as the runtime keeps zero for no key; the other low bits choose a bucket."""
    return int.from_bytes(hashlib.sha256(data).digest()[:4], "little") | 1


def halfwords(numbers: list[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}H", *numbers)


def plain_constant(data: Data, model: Model) -> Constant:
    if isinstance(data, list):
        return StaticArray([plain_constant(element, model) for element in data])
    if isinstance(data, dict):
        return StaticRecord({key: plain_constant(value, model) for key, value in data.items()})
    if isinstance(data, bool) or not isinstance(data, int | float):
        return data
    number = None
    if isinstance(data, int) or math.isfinite(data):
        exact = Fraction(str(data))  # through its decimal, so that it equals the same digits in a program
        number = model.whole(int(exact)) if exact.denominator == 1 else model.nearest(exact)
    if number is None:
        raise Unsuitable(f"the number {data} is too large for the {model.name} model: {model.range_hint}")
    return number
