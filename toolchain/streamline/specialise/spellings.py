"""Tell which of a few literals a text made at run time spells, from its length and its first four characters.

Such a text has no hash yet, and is never the literal itself. Most are so short that this needs no call.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from toolchain.layout.encoding import GOLDEN_RATIO
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Bits
from toolchain.mcode.ir import Value, constant
from toolchain.mcode.primitives.tables import SAME_CHARACTERS
from toolchain.streamline.edit import Fallback
from toolchain.streamline.specialise.texts import LOADED_CHARACTERS, Text

_WIDEST_INDEX: Final = 9  # bits
_TRIED_MULTIPLIERS: Final = 100  # for each width
_WORD: Final = (1 << 32) - 1


class Spellings(NamedTuple):
    multiplier: int
    shift: int
    slots: list[str | None]


def _signature(name: str) -> int:
    return int.from_bytes(name[:LOADED_CHARACTERS].encode().rjust(LOADED_CHARACTERS, b"\0"), "little") ^ len(name)


@lru_cache(maxsize=64)
def tell_apart(names: tuple[str, ...]) -> Spellings | None:
    signatures = list(map(_signature, names))
    if not names or not all(name and name.isascii() for name in names) or len(set(signatures)) < len(names):
        return None
    for width in range(len(names).bit_length(), _WIDEST_INDEX + 1):
        for power in range(1, _TRIED_MULTIPLIERS):
            multiplier, shift = pow(GOLDEN_RATIO, power, _WORD + 1), 32 - width
            positions = {
                (each * multiplier & _WORD) >> shift: name for each, name in zip(signatures, names, strict=True)
            }
            if len(positions) == len(names):
                return Spellings(multiplier, shift, [positions.get(position) for position in range(1 << width)])
    return None


class SpelledKey:
    """Emits the reads of such a text."""

    def __init__(self, key: Text, not_flat_and_narrow: Fallback) -> None:
        self.key = key
        self.context = context = key.context
        self.length = key.length()
        self.characters = key.first_characters(not_flat_and_narrow)
        long = Fallback(context, lambda: constant(0), cold=False)
        long.require(context.emit(unchecked.INT_LESS, [self.length, constant(LOADED_CHARACTERS)]))
        spare_bytes = context.emit(unchecked.INT_SUBTRACT, [constant(LOADED_CHARACTERS), self.length])
        spare_bits = long.join(context.emit(unchecked.INT_MULTIPLY, [spare_bytes, constant(8)]))
        assert spare_bits
        self.spare_bits = context.emit(unchecked.UNTAG, [spare_bits])

    def index_in(self, spellings: Spellings) -> Value:
        emit = self.context.emit
        head = emit(ops.SHIFT_LEFT, [self.characters, self.spare_bits])
        signature = emit(ops.BIT_XOR, [head, emit(unchecked.UNTAG, [self.length])])
        product = emit(unchecked.BIT_MULTIPLY, [signature, constant(Bits(spellings.multiplier))])
        return emit(unchecked.TAG, [emit(ops.SHIFT_RIGHT_UNSIGNED, [product, constant(Bits(spellings.shift))])])

    def require_equal(self, name: Value, longest: int, otherwise: Fallback) -> None:
        emit, zero = self.context.emit, constant(Bits(0))
        otherwise.require(emit(ops.SAME, [self.key.load_here(name, unchecked.TEXT_LENGTH_WORD, k.INT), self.length]))
        difference = emit(ops.BIT_XOR, [self.key.load_here(name, unchecked.CHARACTERS_WORD, k.BITS), self.characters])
        otherwise.require(emit(ops.SAME, [emit(ops.SHIFT_LEFT, [difference, self.spare_bits]), zero]))
        if longest <= LOADED_CHARACTERS:
            return

        def compare_the_rest() -> None:
            otherwise.require(emit(ops.SAME, [emit(SAME_CHARACTERS, [name, self.key.text]), zero]), expected=False)

        long = Fallback(self.context, compare_the_rest, cold=False)
        long.require(emit(unchecked.INT_LESS_EQUAL, [self.length, constant(LOADED_CHARACTERS)]))
        long.join(None)
