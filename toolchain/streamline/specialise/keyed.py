"""Specialise `record[key]`, `key in record` and `delete record[key]`.

A key is sought among the fields of the shape, by fields_by_key.py, and then in the record's table, by one small routine
that gives the address of its entry. The generic operation does whatever those two cannot settle.
"""

from collections.abc import Callable
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Bits, Marker, Shape, StaticRecord
from toolchain.mcode.ir import Block, Value, constant
from toolchain.mcode.primitives import tables
from toolchain.mcode.unchecked import Slot
from toolchain.streamline.analysis.facts import NULL, join
from toolchain.streamline.analysis.origins import CHANGED, COMPARED, Origin
from toolchain.streamline.edit import Fallback, identity
from toolchain.streamline.sharing import memory as places
from toolchain.streamline.specialise.context import Specialiser
from toolchain.streamline.specialise.fields_by_key import FieldsByKey, fits_in_byte
from toolchain.streamline.specialise.key_order import Store, are_all_noted, note_if_vacant
from toolchain.streamline.specialise.shapes import (
    dispatch,
    has_fixed_keys,
    is_filled_in_order,
    may_be_vacant,
    may_spill,
    never_has_table,
    require_occupied,
)
from toolchain.streamline.specialise.walks import Walk

_MOST_TESTED_LISTS: Final = 2
_REASON: Final = "the key is computed, and records of many shapes come here, so it is looked up at run time"
_IN_TABLE: Final = "the key is computed, so it is looked up in a hash table"

Step = Callable[[Value], Value | None]


class _Access:
    def __init__(self, context: Specialiser, value: Value, why_in_table: str = _IN_TABLE) -> None:
        self.context = context
        self.why_in_table = why_in_table
        self.value = value
        self.record, self.key = value.args[:2]
        self.receiver, self.key_fact = context.facts_of(value)[:2]
        self.origins = context.origins.among(self.receiver, k.RECORD)
        self.changes = value.op in (ops.SET_INDEX, ops.SET_FIELD, ops.DELETE_KEY)
        self.writes = context.all_of(self.receiver) if self.changes else 0
        self.fields = FieldsByKey(context, self.origins, self.key_fact, self.key.op is ops.CHARACTER)
        self.has_tables = any(may_spill(context, origin) for origin in self.origins)
        is_spelled = self.key.op is tables.KEY_TEXT and context.facts_of(self.key)[0].kinds & k.INT
        self.is_numeral = bool(is_spelled) and self.key_fact.kinds == k.TEXT
        self.inherits = not self.changes and any(
            origin.prototype.fact.origins or not origin.shape for origin in self.origins
        )
        self.elsewhere = self.slow = Fallback(context, self._generic)

    def _generic(self) -> Value:
        """The text of a numeral is made only here, where it is needed."""
        generic = self.context.generic(self.value, self.writes)
        if self.is_numeral:
            generic.args[1] = Value(tables.KEY_TEXT, list(self.key.args), site=self.value.site)
            generic.args[1].kinds = k.TEXT | k.HEAP
            self.context.block.body.insert(-1, generic.args[1])
        return generic

    def emit(self, in_field: Step, in_table: Step, when_absent: Callable[[], Value | None] | None) -> Value | None:
        """The first two are given a field's word or an entry's address. Without the third, absence is generic."""
        context, fields = self.context, self.fields
        is_table_first = self.has_tables and not fields.is_usable
        if not context.guards_pay or not (fields.is_usable or self.has_tables):
            return context.give_up(self.value, _REASON, self.writes)
        context.require_kind(self.slow, self.record, self.receiver, k.RECORD)
        if self.changes:
            context.require_writable(self.slow, self.record, self.origins)
        is_settled = when_absent and not self.inherits and fields.is_exact
        absent = Fallback(context, when_absent if when_absent and is_settled else self._generic, cold=False)
        if not is_settled and fields.is_complete and not self.has_tables:
            absent = self.slow

        def search_table() -> Value | None:
            context.remark(self.why_in_table)
            found = self._find(absent)
            absent.require(context.emit(ops.SAME, [found, constant(Bits(0))]), expected=False)
            return in_table(found)

        arms: list[tuple[Block, Value | None]] = []
        if is_table_first:
            result = search_table()
        else:
            self.elsewhere = Fallback(context, search_table, cold=False) if self.has_tables else absent
            context.require_kind(self.slow, self.key, self.key_fact, k.TEXT)
            result = in_field(fields.find_word(self.record, self.key, self.elsewhere, self.slow, _REASON))
            arms += self.elsewhere.arms if self.has_tables else []
        arms += absent.arms if absent is not self.slow else []
        return context.merge([(context.block, result), *arms, *self.slow.arms])

    def read_small_constant(self) -> Value | None:
        """From a table of bytes, if the record is a constant of such values. Otherwise it emits nothing."""
        context = self.context
        (record,) = context.origins.constant_in(self.receiver) or (None,)
        if not (isinstance(record, StaticRecord) and self.fields.is_usable and self.key_fact.kinds & k.TEXT):
            return None
        if not all(map(fits_in_byte, record.fields.values())):
            return None
        absent = Fallback(context, lambda: constant(None), cold=False)
        context.require_kind(self.slow, self.key, self.key_fact, k.TEXT)
        found = self.fields.find_constant(record, self.key, absent, self.slow)
        if found.op is not ops.CONSTANT:
            context.describe(found, context.fact_of(self.value))
        return context.merge([(context.block, found), *absent.arms, *self.slow.arms])

    def emit_in_walk(self, in_field: Step, in_table: Step) -> Value | None:
        """As `emit`, if the key is known to be there, by its position. Otherwise it emits nothing."""
        element = _element_of_keys(self.context, self.value)
        walk = self.context.walks.get(element.args[0]) if element else None
        if not (element and walk):
            return None
        return (in_field if walk.fields else in_table)(walk.emit_place(self.context, element.args[1]))

    def _find(self, absent: Fallback) -> Value:
        if self.is_numeral:
            code = self.key.args[0]
            return self.context.emit(tables.FIND_NUMERAL, [self.record, code], code.op is tables.NUMERAL)
        if self.key_fact.kinds & (k.RECORD | k.ACTOR) or not self.key_fact.kinds & k.TEXT:
            return self.context.emit(tables.FIND_KEY, [self.record, self.key])
        self.context.require_kind(absent, self.key, self.key_fact, k.TEXT)
        origins = self.context.origins
        spells_numbers = self.key_fact.origins & origins.in_heap == origins.numeral_text.origins
        return self.context.emit(tables.FIND_TEXT, [self.record, self.key], spells_numbers)

    def load_slot(self, word: Value) -> Value:
        context = self.context
        slot = Slot(0, self.fields.memory | context.memory.of(self.origins, places.ANY_FIELD))
        loaded = context.emit(unchecked.LOAD_ELEMENT, [self.record, word], slot)
        if self.value.op is ops.GET_INDEX:
            context.describe(loaded, context.fact_of(self.value))
        else:
            loaded.kinds = k.ANY | k.HEAP
        return loaded

    def load_field(self, word: Value) -> Value:
        loaded = self.load_slot(word)
        if self.may_be_vacant():
            require_occupied(self.context, loaded, self.elsewhere)
        return loaded

    def keeps_order(self) -> bool:
        return any(is_filled_in_order(self.context, origin, key) for origin in self.origins for key in self.fields.keys)

    def notes_keys(self) -> bool:
        return self.keeps_order() and are_all_noted(self.context, self.origins, self.fields.keys)

    def may_be_vacant(self) -> bool:
        return any(may_be_vacant(self.context, origin, key) for origin in self.origins for key in self.fields.keys)


def _are_same(context: Specialiser, first: Value, second: Value) -> bool:
    """They are one value, or two reads of a field that is never stored to."""
    while identity(first) != identity(second):
        if not (first.op is second.op is ops.GET_FIELD and first.args[1].aux == second.args[1].aux):
            return False
        key = first.args[1].aux
        for holder in context.origins.among(context.facts_of(first)[0], k.RECORD):
            if not holder.always_has(key) or key in holder.written or holder.contents.fact.kinds:
                return False
        first, second = first.args[0], second.args[0]
    return True


def _element_of_keys(context: Specialiser, access: Value) -> Value | None:
    """The `array(r)[i]` of `r[array(r)[i]]`, if that list is as it was made, and `i` is inside it."""
    record, key = access.args[:2]
    element = key.args[0] if key.op is tables.KEY_TEXT else key
    if (
        element.op is not ops.GET_INDEX
        or element not in context.solver.nodes
        or context.fact_of(element).kinds & k.NULL
    ):
        return None
    walk = context.walks.get(element.args[0])
    keys = walk.listing if walk else element.args[0]
    if keys.op not in (ops.KEYS, tables.STORED_KEYS) or not _are_same(context, keys.args[0], record):
        return None
    return None if context.origins.made_by(keys, k.ARRAY).marks & CHANGED else element


def _get_by_position(context: Specialiser, read: Value) -> Value | None:
    """A loop over a record's keys needs no search, if its fields lie in the order that they are listed in."""
    element = _element_of_keys(context, read)
    receiver = context.facts_of(read)[0]
    if not element or receiver.kinds != k.RECORD:
        return None
    origins = context.origins.among(receiver, k.RECORD)
    for origin in origins:
        if not origin.shape or not has_fixed_keys(context, origin):
            return None
        if context.knowledge.layouts[origin] != Shape(origin.shape.keys):
            return None
    names = dict.fromkeys(key for origin in origins for key in context.knowledge.layouts[origin].keys)
    first_field = Slot(1, context.memory.of(origins, *names, places.ANY_FIELD))
    found = context.emit(unchecked.LOAD_ELEMENT, [read.args[0], element.args[1]], first_field)
    return context.describe(found, context.fact_of(read))


def key_in_walk(context: Specialiser, walk: Walk, read: Value) -> Value | None:
    no_list = context.giving_null()
    context.require_not_null(no_list, read.args[0], context.facts_of(read)[0])
    key = walk.emit_key(context, read.args[1], context.knowledge.lists)
    return no_list.join(context.describe(key, context.fact_of(read)))


def get_by_key(context: Specialiser, value: Value, why_in_table: str = _IN_TABLE) -> Value | None:
    if found := _get_by_position(context, value):
        return found
    access = _Access(context, value, why_in_table)

    def load_entry(found: Value) -> Value:
        return context.describe(context.emit(unchecked.LOAD_ENTRY, [found]), context.fact_of(value))

    found = access.emit_in_walk(access.load_slot, load_entry) or access.read_small_constant()
    return found or access.emit(access.load_field, load_entry, lambda: constant(None))


def has_key(context: Specialiser, value: Value) -> Value | None:
    if not context.facts_of(value)[0].kinds & k.RECORD:
        return context.generic(value)
    access = _Access(context, value)

    def in_field(word: Value) -> Value:
        access.load_field(word)
        return constant(True)

    return access.emit(in_field, lambda _: constant(True), lambda: constant(False))


def set_by_key(context: Specialiser, value: Value, why_in_table: str = _IN_TABLE) -> Value | None:
    access = _Access(context, value, why_in_table)
    record, key, stored = value.args

    def in_field(word: Value) -> None:
        if access.keeps_order():
            note_if_vacant(
                context, Store(record, word, access.origins, access.fields.keys), access.load_slot(word), access.slow
            )
        context.emit(unchecked.STORE_ELEMENT, [record, word, stored], Slot(0, access.fields.memory))

    def in_table(found: Value) -> None:
        context.emit(unchecked.STORE_ENTRY, [found, stored])

    def add() -> None:
        context.require_kind(access.slow, key, access.key_fact, k.TEXT | k.RECORD | k.ACTOR)
        added = key.args[0] if access.is_numeral else key
        context.emit(tables.ADD_KEY, [record, added, stored], added.op is tables.NUMERAL)

    return access.emit(in_field, in_table, add if access.has_tables else None)


def delete_key(context: Specialiser, value: Value) -> Value | None:
    receiver = context.facts_of(value)[0]
    access = _Access(context, value) if receiver.kinds & k.RECORD else None
    if not access or (access.keeps_order() and not (access.fields.is_usable and access.notes_keys())):
        return context.generic(value, context.all_of(receiver))

    def in_field(word: Value) -> None:
        if access.notes_keys():
            access.load_field(word)
            context.emit(tables.REMOVE_LATE_KEY, [value.args[0], word])
        vacancy = constant(Marker.DELETED)
        context.emit(unchecked.STORE_ELEMENT, [value.args[0], word, vacancy], Slot(0, access.fields.memory))

    def in_table(found: Value) -> None:
        context.emit(tables.REMOVE_ENTRY, [value.args[0], found])

    return access.emit(in_field, in_table, lambda: None)


def key_text(context: Specialiser, value: Value) -> Value | None:
    return context.keep(value) if context.facts_of(value)[0].kinds & k.INT else value.args[0]


def _is_dictionary(context: Specialiser, origin: Origin) -> bool:
    layout = context.knowledge.layouts.get(origin)
    return bool(origin.maker and layout and not layout.keys and may_spill(context, origin))


def list_keys(context: Specialiser, value: Value) -> Value | None:
    """Where nothing can tell, the keys of a record that never gains or loses any are a constant."""
    if walk := context.walk_in_place_of(value):
        lengths = context.origins.made_by(value, k.ARRAY).length.fact
        for merge in walk.merges:
            context.describe(merge, join(lengths, NULL))
        return context.describe(walk.emit_count(context), lengths)
    (receiver,) = context.facts_of(value)
    origins = context.origins.among(receiver, k.RECORD)
    are_dictionaries = all(_is_dictionary(context, origin) for origin in origins)
    layouts = context.knowledge.layouts
    list_their_own = all(origin in layouts and layouts[origin].order_words for origin in origins)
    if origins and context.guards_pay and (are_dictionaries or list_their_own):
        other = context.slow_path(value)
        context.require_kind(other, value.args[0], receiver, k.RECORD)
        if are_dictionaries:
            keys = context.emit(tables.DICTIONARY_KEYS, [value.args[0], constant(value.op is ops.KEYS)])
        else:
            keys = context.emit(tables.GAINED_KEYS, value.args[:1])
        return other.join(context.describe(keys, context.fact_of(value)))
    if not origins or not context.guards_pay or context.origins.made_by(value, k.ARRAY).marks & (CHANGED | COMPARED):
        return context.generic(value)

    list_of = context.knowledge.lists.of

    def listed(keys: tuple[str, ...], _: list[Origin]) -> Value:
        return constant(list_of(keys))

    slow = context.slow_path(value)
    context.require_kind(slow, value.args[0], receiver, k.RECORD)
    lists = {each: layouts[each].early_keys if has_fixed_keys(context, each) else None for each in origins}
    are_fixed = all(keys is not None and never_has_table(context, each) for each, keys in lists.items())
    if are_fixed and len(set(lists.values())) > _MOST_TESTED_LISTS:
        context.solver.program.key_lists |= {layouts[each]: list_of(layouts[each].early_keys) for each in origins}
        return slow.join(context.emit(unchecked.KEY_LIST, value.args[:1]))
    reason = "the keys are listed at run time"
    return slow.join(dispatch(context, value.args[0], lists, listed, lambda: context.generic(value), reason))
