"""Searching or going through a record's table, and adding a numeral, without a call in the console's hot code.

runtime/c/core/lookup.c and table.c do the same.
"""

from collections.abc import Callable
from typing import Final

from toolchain.layout import encoding
from toolchain.mcode import kinds, ops
from toolchain.mcode.ir import Value
from toolchain.mcode.primitives.tables import (
    ADD_KEY,
    ENTRY_AT,
    ENTRY_COUNT,
    FIND_KEY,
    FIND_NUMERAL,
    FIND_TEXT,
    KEY_TEXT,
)
from toolchain.mcode.primitives.texts import CONCAT_ALL, COPY_TEXT, JOIN_PLAIN, JOIN_TEXTS, SPLICE_TEXT
from toolchain.mcode.unchecked import TEXT_HASH_WORD
from toolchain.qbe.builder import Comparison, Join
from toolchain.qbe.context import Context, rule
from toolchain.qbe.il import Block, Instr, Operand, Temp
from toolchain.qbe.rules.calls import call_primitive
from toolchain.qbe.rules.objects import store_with_barrier

_TEXT_MAKERS: Final = (ops.TEXT_CONCAT, CONCAT_ALL, COPY_TEXT, JOIN_PLAIN, JOIN_TEXTS, SPLICE_TEXT)
_LEAST_RUNS: Final = 8  # a search often lies behind several tests, so its weight comes out low
_COLLISIONS: Final = 0.3  # of probes


def _table_of(context: Context, record: Value, otherwise: Block | None) -> Operand:
    header = context.header(record)
    if otherwise:
        context.require(Comparison("ne", context.binary("and", header, encoding.POINTER_TAG)), otherwise)
    return context.binary("and", header, encoding.STONE - 1 & ~encoding.POINTER_TAG)


def _shift_of(context: Context, table: Operand) -> Operand:
    """Masked once here, or else the back end would do so at each use."""
    return context.binary("and", context.emit("loadub", context.address(table, encoding.TABLE_SHIFT_OFFSET)), 31)


def _half_of_slots(context: Context, table: Operand) -> Operand:
    """Those of its index, which takes four times as many bytes."""
    return context.binary("shr", encoding.signed(1 << 31), _shift_of(context, table))


class _Search:
    def __init__(self, context: Context, value: Value, absences: float = 0.4) -> None:
        self.context = context
        self.value = value
        self.key = context.word(value.args[1])
        self.found = Join(context, "w")
        self.absent = context.new_block(absences)
        self.table = _table_of(context, value.args[0], self.absent)

    def shift(self) -> Operand:
        return _shift_of(self.context, self.table)

    def hash_of_text(self, otherwise: Block) -> Temp:
        context = self.context
        digest = context.load(context.field_address(self.key, TEXT_HASH_WORD))
        context.require(Comparison("ne", context.binary("and", digest, encoding.PLAIN_HASH)), otherwise)
        return digest

    def slot_address(self, slot: Operand) -> Operand:
        context = self.context
        address = context.binary("add", self.table, context.binary("shl", slot, 1))
        return context.address(address, encoding.TABLE_INDEX_OFFSET)

    def probe(self, slot: Operand, mismatch: Block) -> None:
        context = self.context
        position = context.emit("loaduh", self.slot_address(slot))
        context.require(Comparison("ne", position), self.absent)
        address = context.binary("add", self.table, context.binary("shl", position, 2))
        stored = context.load(context.address(address, -context.word_bytes))
        context.require(Comparison("eq", stored, self.key), mismatch, 1 - _COLLISIONS)
        self.found.arrive(address)

    def probe_until_settled(self, number: Operand) -> None:
        """For a key that is equal only to the same word."""
        self.try_each_slot(number, self.probe)

    def try_each_slot(self, number: Operand, attempt: Callable[[Operand, Block], None]) -> None:
        context = self.context
        first = context.binary("mul", number, encoding.CODE_MULTIPLIER)
        shift = self.shift()
        head, digest = context.new_block(), context.function.new_temp("w")
        head.phis.append(Instr("phi", digest, [first], context.site))
        context.jump(head)
        context.enter(head)
        collision = context.new_block(_COLLISIONS)
        attempt(context.binary("shr", digest, shift), collision)
        context.enter(collision)
        head.phis[0].args.append(context.binary("sub", digest, context.binary("shl", 1, shift)))
        context.jump(head)

    def finish(self, call: Block) -> Temp:
        if call.preds:
            self.context.enter(call)
            result = call_primitive(self.context, self.value)
            assert result
            self.found.arrive(result)
        self.context.enter(self.absent)
        return self.found.finish(0)


def _pays(context: Context) -> bool:
    """Only the console's tables always have slots of two bytes."""
    is_hot = not context.block.cold and context.function.weight * context.block.weight >= _LEAST_RUNS
    return is_hot and context.layout.is_for_console


@rule(FIND_NUMERAL)
def _find_numeral(context: Context, value: Value) -> Temp | None:
    if not _pays(context):
        return call_primitive(context, value)
    search, key = _Search(context, value), value.args[1]
    is_code = Comparison("eq", context.binary("and", search.key, encoding.POINTER_TAG))
    if value.aux:
        call = context.cold_block()
        if key.kinds & kinds.TEXT:
            context.require(is_code, call)
        search.probe_until_settled(search.key)
        return search.finish(call)
    call, as_text, digest = context.new_block(0.3), context.new_block(0.5), Join(context, "w")
    context.require(is_code, as_text, 0.5)
    digest.arrive(context.binary("mul", search.key, encoding.CODE_MULTIPLIER))
    context.enter(as_text)
    search.probe(context.binary("shr", digest.finish(search.hash_of_text(call)), search.shift()), call)
    return search.finish(call)


@rule(FIND_KEY)
def _find_key(context: Context, value: Value) -> Temp | None:
    key = value.args[1]
    if not _pays(context) or key.kinds & ~kinds.NULL != kinds.RECORD | kinds.HEAP:
        return call_primitive(context, value)
    search = _Search(context, value)
    if key.kinds & kinds.NULL:
        context.require(Comparison("ne", search.key, encoding.NULL), search.absent)
    identity = Join(context, "w")
    has_none = context.new_block(0.1)
    identity.arrive(context.load(context.address(_table_of(context, key, has_none), encoding.TABLE_IDENTITY_OFFSET)))
    context.enter(has_none)
    search.probe_until_settled(identity.finish(search.key))
    return search.finish(context.cold_block())


def _is_new_text(key: Value) -> bool:
    """Such a text has no hash yet, and no table holds it."""
    return all(each.op in _TEXT_MAKERS for each in (key.args if key.op is ops.PHI else [key]))


@rule(FIND_TEXT)
def _find_text(context: Context, value: Value) -> Temp | None:
    """The first probe mostly finds the very text, and a numeral's hash is its code. The runtime does the rest."""
    if not _pays(context) or (not value.aux and _is_new_text(value.args[1])):
        return call_primitive(context, value)
    search = _Search(context, value)
    if value.aux:
        call = context.new_block(0.05)
        search.key = context.load(context.field_address(search.key, TEXT_HASH_WORD))
        context.require(Comparison("eq", context.binary("and", search.key, encoding.PLAIN_HASH | 1)), call)
        context.require(Comparison("ne", search.key), call)
        search.probe_until_settled(search.key)
        return search.finish(call)
    call = context.new_block(0.5)
    search.probe(context.binary("shr", search.hash_of_text(call), search.shift()), call)
    return search.finish(call)


@rule(ENTRY_COUNT)
def _entry_count(context: Context, value: Value) -> Temp | None:
    if not _pays(context):
        return call_primitive(context, value)
    count, has_none = Join(context, "w"), context.new_block(0.2)
    table = _table_of(context, value.args[0], has_none)
    end = context.load(context.address(table, encoding.TABLE_END_OFFSET))
    words = context.binary("sub", context.binary("shr", end, 2), _half_of_slots(context, table))
    count.arrive(context.binary("sub", words, encoding.TABLE_INDEX_OFFSET // 4))  # two to an entry, so it is tagged
    context.enter(has_none)
    return count.finish(0)


@rule(ENTRY_AT)
def _entry_at(context: Context, value: Value) -> Operand | None:
    if not _pays(context):
        return call_primitive(context, value)
    table = _table_of(context, value.args[0], None)
    words = context.binary("add", context.word(value.args[1]), _half_of_slots(context, table))
    entry = context.binary("add", table, context.binary("shl", words, 2))
    return context.binary("add", entry, encoding.TABLE_INDEX_OFFSET + context.word_bytes)


@rule(KEY_TEXT)
def _key_text(context: Context, value: Value) -> Temp | None:
    key = value.args[0]
    if not _pays(context) or not key.kinds & kinds.TEXT or key.op is ops.PHI:
        return call_primitive(context, value)
    text, call = Join(context, "w", pointer=True), context.new_block(0.2)
    context.require(Comparison("ne", context.binary("and", context.word(key), encoding.POINTER_TAG)), call, 0.8)
    text.arrive(context.word(key))
    context.enter(call)
    spelled = call_primitive(context, value)
    assert spelled
    return text.finish(spelled)


@rule(ADD_KEY)
def _add_key(context: Context, value: Value) -> Temp | None:
    if not (value.aux and _pays(context)):
        return call_primitive(context, value)
    search, (_, key, stored) = _Search(context, value, absences=0.1), value.args
    call = search.absent  # there is no table yet
    if key.kinds & kinds.TEXT:
        context.require(Comparison("eq", context.binary("and", search.key, encoding.POINTER_TAG)), call)
    end_address = context.address(search.table, encoding.TABLE_END_OFFSET)
    end = context.load(end_address)
    words = context.binary("shr", context.load(context.address(search.table, 0)), encoding.SIZE_SHIFT)
    context.require(Comparison("ne", end, context.binary("shl", words, 2)), call)

    def fill(slot: Operand, taken: Block) -> None:
        slot_address = search.slot_address(slot)
        context.require(Comparison("eq", context.emit("loaduh", slot_address)), taken, 1 - _COLLISIONS)
        offset = context.binary("add", end, context.word_bytes)
        context.store(context.binary("shr", offset, 2), slot_address, "h")
        context.store(context.binary("add", offset, context.word_bytes), end_address)
        address = context.binary("add", search.table, offset)
        context.store(search.key, context.address(address, -context.word_bytes))
        store_with_barrier(context, stored, context.whole(stored), context.widen(address))
        search.found.arrive(address)

    search.try_each_slot(search.key, fill)
    context.enter(call)
    result = call_primitive(context, value)
    assert result
    return search.found.finish(result)
