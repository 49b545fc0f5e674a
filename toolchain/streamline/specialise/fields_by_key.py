"""Find the field that a computed key names, in a record whose shape is known.

A text holds its hash. A few of those bits, chosen at build time so that no two keys share them, index a table of field
positions. For `record[text[i]]` the code point does, and for a text that was made at run time, spellings.py.
"""

from functools import lru_cache
from itertools import product
from typing import Final, NamedTuple

from toolchain.layout import encoding
from toolchain.layout.encoding import PLAIN_HASH, text_hash
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Bits, Constant, Shape, StaticRecord, kind_of
from toolchain.mcode.ir import Value, constant
from toolchain.mcode.primitives import tables
from toolchain.mcode.unchecked import ELEMENTS_WORD, TEXT_HASH_WORD, Slot
from toolchain.streamline.analysis.facts import LAST_ASCII, Fact
from toolchain.streamline.analysis.origins import Origin
from toolchain.streamline.analysis.texts import is_ascii
from toolchain.streamline.edit import Fallback
from toolchain.streamline.objects.layouts import MOST_TESTS
from toolchain.streamline.specialise.context import Specialiser
from toolchain.streamline.specialise.shapes import dispatch
from toolchain.streamline.specialise.spellings import SpelledKey, tell_apart
from toolchain.streamline.specialise.texts import Text

_MOST_KEYS: Final = 64
_MOST_FIELDS: Final = 120  # so that a position fits in a byte
_WIDEST_INDEX: Final = 10  # bits


class _PerfectHash(NamedTuple):
    stir: int  # unless it is zero, the hash is first mixed with itself shifted left by this much
    shift: int
    slots: list[str | None]


@lru_cache(maxsize=64)
def _perfect_hash(keys: tuple[str, ...]) -> _PerfectHash | None:
    plain = [text_hash(key) for key in keys]
    stirred = [plain, *([digest ^ digest << stir for digest in plain] for stir in range(1, 32))]
    for width in range(len(keys).bit_length(), _WIDEST_INDEX + 1):
        mask, top = (1 << width) - 1, 32 - width  # the top bits need no mask
        shifts = range(top, 0, -1)
        choices = product(range(32), shifts) if width == _WIDEST_INDEX else product([0], shifts)
        for stir, shift in (*choices, *product(range(1, 32), [top])):
            positions = {digest >> shift & mask: key for digest, key in zip(stirred[stir], keys, strict=True)}
            if len(positions) == len(keys):
                return _PerfectHash(stir, shift, [positions.get(position) for position in range(mask + 1)])
    return None


def fits_in_byte(entry: Constant) -> bool:
    return entry is None or (isinstance(entry, int) and 0 <= entry <= LAST_ASCII)


def _byte_of(entry: Constant) -> int:
    if entry is None or isinstance(entry, bool):
        return encoding.NULL if entry is None else encoding.TRUE if entry else encoding.FALSE
    assert isinstance(entry, int)
    return encoding.small_integer(entry)


class FieldsByKey:
    def __init__(self, context: Specialiser, origins: list[Origin], key: Fact, is_character: bool) -> None:
        self.context = context
        self.key = key
        layouts = {origin: context.knowledge.layouts.get(origin) for origin in origins}
        # Only the positions of the fields matter here.
        self.shapes = {origin: each and Shape(each.keys, each.has_prototype) for origin, each in layouts.items()}
        distinct = list(dict.fromkeys(self.shapes.values()))
        named = [text.constant for text in context.origins.among(key, k.TEXT)]
        self.all_named = all(isinstance(text, str) for text in named)  # so a hash is enough to tell which it is
        in_shapes = dict.fromkeys(name for shape in distinct if shape for name in shape.keys)
        self.keys = [text for text in named if isinstance(text, str)] if self.all_named else list(in_shapes)
        self.by_code_point = is_character and not self.all_named and all(map(str.isascii, in_shapes))
        if self.by_code_point:
            self.keys = [name for name in in_shapes if len(name) == 1]
        is_moot = all(distinct) and not any(name in in_shapes for name in self.keys)
        is_few = self.by_code_point or len(self.keys) <= _MOST_KEYS
        is_small = is_few and all(each and len(each.keys) <= _MOST_FIELDS for each in distinct)
        tells_shapes = len(distinct) == 1 or len(set(layouts.values())) <= MOST_TESTS
        is_worth_it = not is_moot and is_small and tells_shapes and context.guards_pay
        needs_index = is_worth_it and not self.by_code_point
        is_new = not any(isinstance(text, str) for text in named)
        self.spellings = tell_apart(tuple(self.keys)) if needs_index and is_new else None
        self.hash = _perfect_hash(tuple(self.keys)) if needs_index and not self.spellings else None
        self.is_usable = is_worth_it and bool(self.by_code_point or self.spellings or self.hash)
        self.memory = context.memory.of(origins, *in_shapes) if self.is_usable else 0
        # Whether a key that this does not find is certainly in no field.
        self.is_exact = is_moot or self.is_usable
        # Whether each shape has every key that is foreseen.
        self.is_complete = all(shape and all(name in shape.keys for name in self.keys) for shape in distinct)

    def find_word(self, record: Value, key: Value, missing: Fallback, slow: Fallback, reason: str) -> Value:
        """The position of the field. The key is a text."""
        context = self.context
        slots, index = self._find_slot(key, missing, slow)

        def word_in(shape: Shape, _: list[Origin]) -> Value:
            names = [name if name in shape.keys else None for name in slots]
            return self._look_in([0 if name is None else shape.word_of(name) for name in names], index)

        word = dispatch(context, record, self.shapes, word_in, lambda: constant(0), reason)
        assert word
        if not self.is_complete or self.by_code_point:
            missing.require(context.emit(ops.SAME, [word, constant(0)]), expected=False)
        return word

    def find_constant(self, record: StaticRecord, key: Value, missing: Fallback, slow: Fallback) -> Value:
        """The field's value itself."""
        slots, index = self._find_slot(key, missing, slow)
        return self._look_in([None if name is None else record.fields.get(name) for name in slots], index)

    def _find_slot(self, key: Value, missing: Fallback, slow: Fallback) -> tuple[list[str | None], Value]:
        """The names, spread out, and the index among them."""
        context = self.context
        slots: list[str | None]
        if self.all_named and len(self.keys) == 1:
            slots, index = [self.keys[0]], constant(0)
        elif self.by_code_point:
            slots = [chr(point) for point in range(LAST_ASCII + 1)]
            index = key.args[0]
            if not is_ascii(context.origins, self.key):
                missing.require(context.emit(unchecked.INT_LESS, [index, constant(len(slots))]))
        elif self.spellings:
            slots = self.spellings.slots
            spelled = SpelledKey(Text(context, key, self.key), slow)
            index = spelled.index_in(self.spellings)
            # No text that leads to an empty slot is equal to any name.
            name = self._look_in([name or self.keys[0] for name in slots], index)
            spelled.require_equal(name, max(map(len, self.keys)), missing)
        else:
            assert self.hash
            stir, shift, slots = self.hash
            bits = self._hash_of(key)
            if shift <= stir:  # which would bring in the bit that marks a wide text
                bits = context.emit(ops.BIT_AND, [bits, constant(Bits(0xFFFFFFFE))])
            if stir:
                bits = context.emit(ops.BIT_XOR, [bits, context.emit(ops.SHIFT_LEFT, [bits, constant(Bits(stir))])])
            bits = context.emit(ops.SHIFT_RIGHT_UNSIGNED, [bits, constant(Bits(shift))])
            if (len(slots) << shift) < 1 << 32:
                bits = context.emit(ops.BIT_AND, [bits, constant(Bits(len(slots) - 1))])
            index = context.emit(unchecked.TAG, [bits])
            if not self.all_named:
                self._require_equal(self._look_in(list(slots), index), key, missing)
        return slots, index

    def _hash_of(self, key: Value) -> Value:
        context = self.context
        bits = context.emit(unchecked.LOAD_SLOT, [key], Slot(TEXT_HASH_WORD, 0), k.BITS)
        texts = self.key.origins & context.origins.of_kind[k.TEXT]
        context.memory.safe_for[bits] = Fact(k.TEXT, origins=texts)
        if not texts & context.origins.in_heap:
            return bits
        # A view has no hash there, and a text made at run time may not have one yet.
        unhashed = Fallback(context, lambda: context.emit(tables.TEXT_HASH, [key]), cold=False)
        flag = context.emit(ops.BIT_AND, [bits, constant(Bits(PLAIN_HASH))])
        unhashed.require(context.emit(ops.SAME, [flag, constant(Bits(0))]), expected=False)
        hashed = unhashed.join(bits)
        assert hashed
        return hashed

    def _require_equal(self, name: Value, key: Value, missing: Fallback) -> None:
        context = self.context

        def compare_characters() -> None:
            missing.require(context.is_kind(name, name.kinds, k.TEXT))
            outcome = context.emit(tables.TEXT_EQUAL, [name, key])
            missing.require(context.emit(ops.SAME, [outcome, constant(Bits(0))]), expected=False)

        may_be_a_copy = self.key.origins & context.origins.of_kind[k.TEXT] & context.origins.in_heap
        otherwise = Fallback(context, compare_characters, cold=False) if may_be_a_copy else missing
        otherwise.require(context.emit(ops.SAME, [name, key]))
        if may_be_a_copy:
            otherwise.join(None)

    def _look_in(self, table: list[Constant], index: Value) -> Value:
        if len(table) == 1:
            return constant(table[0])
        kinds = 0
        for entry in table:
            kinds |= kind_of(entry)
        are_bytes = all(map(fits_in_byte, table))
        if are_bytes and index.op is unchecked.TAG:
            spelled = "".join(chr(_byte_of(entry)) for entry in table)
            return self.context.emit(unchecked.TABLE_BYTE, [constant(spelled), *index.args], kinds=kinds)
        slot = Slot(ELEMENTS_WORD, 0, used_bytes=int(are_bytes))
        shared = self.context.knowledge.lists.of(table)
        return self.context.emit(unchecked.LOAD_ELEMENT, [constant(shared), index], slot, kinds)
