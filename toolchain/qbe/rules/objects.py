"""Making objects, reading and writing their words, and the globals."""

from collections.abc import Sequence
from typing import Final

from toolchain.layout import encoding
from toolchain.layout.encoding import ObjectKind, header
from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.effects import ALLOCATES, CALLS
from toolchain.mcode.ir import Value
from toolchain.mcode.unchecked import ELEMENTS_WORD
from toolchain.qbe.builder import Comparison, Join
from toolchain.qbe.context import Context, integer_constant, rule
from toolchain.qbe.il import Operand, Symbol, Temp
from toolchain.qbe.rules.kind_tests import test_value

LARGE_OBJECT_BYTES: Final = 4096  # the collector chooses where these start
_NARROW_TYPES: Final = {1: "b", 2: "h"}


@rule(ops.LOAD_GLOBAL)
def _load_global(context: Context, value: Value) -> Temp:
    return context.load_value(value, context.layout.global_address(value.aux))


@rule(ops.STORE_GLOBAL)
def _store_global(context: Context, value: Value) -> None:
    context.store(context.whole(value.args[0]), context.layout.global_address(value.aux), context.value_type)


@rule(ops.LOAD_CELL, ops.CAPTURE, ops.FINISH_ARRAY, unchecked.LOAD_SLOT)
def _load_word(context: Context, value: Value) -> Temp:
    return context.load_value(value, context.field_address(context.word(value.args[0]), _word_of(value)))


@rule(ops.STORE_CELL, unchecked.STORE_SLOT)
def _store_word(context: Context, value: Value) -> None:
    target, stored = value.args
    contents = context.whole(stored)
    store_with_barrier(context, stored, contents, context.field_address(context.word(target), _word_of(value)))


@rule(unchecked.LOAD_ELEMENT)
def _load_element(context: Context, value: Value) -> Temp:
    address = _element_address(context, value)
    if value.aux.used_bytes:
        return context.emit(f"loadu{_NARROW_TYPES[value.aux.used_bytes]}", address, type=context.type_of(value))
    return context.load_value(value, address)


@rule(unchecked.STORE_ELEMENT)
def _store_element(context: Context, value: Value) -> None:
    stored = value.args[2]
    if value.aux.used_bytes:
        context.store(context.word(stored), _element_address(context, value), _NARROW_TYPES[value.aux.used_bytes])
    else:
        store_with_barrier(context, stored, context.whole(stored), _element_address(context, value))


@rule(unchecked.HAS_ROOM)
def _has_room(context: Context, value: Value) -> Comparison:
    items, count = value.args
    size = _size_in(context, context.header(items))
    return Comparison("sle", context.binary("add", context.word(count), encoding.small_integer(ELEMENTS_WORD)), size)


def _size_in(context: Context, array_header: Operand) -> Operand:
    """An array's kind is zero, so this is its size as a tagged integer. It is negative if the array is stone."""
    return context.binary("sar", array_header, encoding.SIZE_SHIFT - 1)


@rule(unchecked.OBJECT_IS_STONE)
def _object_is_stone(context: Context, value: Value) -> Comparison:
    return Comparison("slt", context.header(value.args[0]))


@rule(unchecked.LIST_LATE_KEY)
def _list_late_key(context: Context, value: Value) -> None:
    """The count and the word are doubled, as the tagged ones are."""
    order = context.field_address(context.word(value.args[0]), value.aux)
    count = context.binary("add", context.emit("loadub", order), encoding.small_integer(1))
    context.store(count, order, "b")
    place = context.emit("add", order, context.widen(context.binary("shr", count, 1)), type="l")
    context.store(context.word(value.args[1]), place, "b")


@rule(unchecked.LATE_KEY_AT)
def _late_key_at(context: Context, value: Value) -> Temp:
    record, position = value.args
    place = context.binary("add", context.word(record), context.binary("sar", context.word(position), 1))
    order = (value.aux.words - value.aux.order_words) * context.word_bytes - encoding.POINTER_TAG
    return context.emit("loadub", context.address(place, order + 1))


@rule(ops.NEW_CELL)
def _new_cell(context: Context, value: Value) -> Temp:
    cell = _allocate(context, 2)
    return _fill(context, cell, [header(ObjectKind.CELL, 2)], value.args)


@rule(ops.NEW_FUNCTION)
def _new_function(context: Context, value: Value) -> Temp:
    words = encoding.CAPTURES_WORD + len(value.args)
    function = _allocate(context, words)
    return _fill(context, function, [header(ObjectKind.FUNCTION, words), context.layout.code(value.aux)], value.args)


@rule(ops.NEW_ARRAY)
def _new_array(context: Context, value: Value) -> Temp:
    words = ELEMENTS_WORD + len(value.args) + (value.aux or 0)
    array = _allocate(context, words)
    prefix: list[Operand] = [header(ObjectKind.ARRAY, words), array, encoding.small_integer(len(value.args))]
    return _fill(context, array, prefix, value.args)


@rule(unchecked.ARRAY_UP_TO)
def _array_up_to(context: Context, value: Value) -> Temp:
    last, fixed_words = context.word(value.args[0]), ELEMENTS_WORD + 1  # it is tagged, so it is already doubled
    size = context.binary("add", context.binary("shl", last, context.word_bytes // 4), fixed_words * context.word_bytes)
    array = _allocate_in_line(context, size)
    sized = context.binary(
        "add", context.binary("shl", last, encoding.SIZE_SHIFT - 1), header(ObjectKind.ARRAY, fixed_words)
    )
    return _fill(context, array, [sized, array, 0], [])


@rule(unchecked.SPARE_ARRAY)
def _spare_array(context: Context, value: Value) -> Temp:
    """All that one slot is given have room for a last index that is constant."""
    slot, last_index, *elements = value.args
    join, unfit = Join(context, "w", pointer=True), context.cold_block()
    spare = context.load(Symbol("pit_spares", slot.aux * context.word_bytes), pointer=True)
    context.require(Comparison("ne", spare), unfit)
    context.require(Comparison("eq", context.load(context.field_address(spare, unchecked.ITEMS_WORD)), spare), unfit)
    if last_index.op is not ops.CONSTANT:
        size = _size_in(context, context.load(context.field_address(spare, 0)))
        capacity = context.binary("sub", size, encoding.small_integer(ELEMENTS_WORD))
        context.require(Comparison("slt", context.word(last_index), capacity), unfit)
    join.arrive(spare)
    context.enter(unfit)
    made = context.function.new_temp("w", pointer=True)
    operands = [context.whole(slot), context.whole(last_index)]
    context.call_with_effects(made, Symbol("pit_new_spare"), operands, ALLOCATES, 2 * context.value_type)
    return _fill(context, join.finish(made), [encoding.small_integer(len(elements))], elements, unchecked.LENGTH_WORD)


@rule(unchecked.FRONTS_MAY_MOVE)
def _fronts_may_move(context: Context, value: Value) -> Comparison:
    is_marking = context.load(Symbol("pit_current", encoding.IS_MARKING_OFFSET))
    if not value.aux:  # then it is no matter if the array is the fresh one, which is yet to be searched for pointers
        return Comparison("eq", is_marking)
    heap = context.load(Symbol("pit_current", encoding.HEAP_OFFSET))
    return Comparison(
        "eq", context.binary("or", is_marking, context.load(context.address(heap, encoding.FRESH_OFFSET)))
    )


@rule(unchecked.DROP_FRONT)
def _drop_front(context: Context, value: Value) -> Temp:
    items, length = value.args
    smaller = context.binary("sub", context.header(items), value.aux << encoding.SIZE_SHIFT)
    # A slot in the gap may still be remembered.
    gap = {0: header(ObjectKind.BYTES, value.aux)} | dict.fromkeys(range(ELEMENTS_WORD, value.aux), 0)
    for word, contents in gap.items():
        context.store(contents, context.field_address(context.word(items), word), context.value_type)
    tail = context.emit("add", context.word(items), value.aux * context.word_bytes, pointer=True)
    return _fill(context, tail, [smaller, tail], [length])


@rule(ops.NEW_RECORD)
def _new_record(context: Context, value: Value) -> Temp:
    record = _allocate(context, 1 + len(value.args))
    return _fill(context, record, [context.layout.shape(value.aux)], value.args)


def _word_of(value: Value) -> int:
    if value.op is ops.FINISH_ARRAY:
        return unchecked.ITEMS_WORD
    if value.op is ops.CAPTURE:
        return encoding.CAPTURES_WORD + int(value.aux)
    return encoding.CELL_VALUE_WORD if value.op in (ops.LOAD_CELL, ops.STORE_CELL) else int(value.aux.word)


def _element_address(context: Context, value: Value) -> Operand:
    items, index = value.args[:2]
    if (known := integer_constant(index)) is not None:
        return context.field_address(context.word(items), value.aux.word + known)
    # The index is tagged, so it is already doubled. Under nan64 the upper half of an integer is zero.
    distance = context.emit("shl", context.widen(context.word(index)), context.word_bytes // 4, type="l")
    items_word = context.word(items)
    if isinstance(items_word, Symbol):
        return context.emit("add", distance, context.field_address(items_word, value.aux.word), type="l")
    return context.field_address(context.emit("add", context.widen(items_word), distance, type="l"), value.aux.word)


def store_with_barrier(context: Context, stored: Value, contents: Operand, address: Operand) -> None:
    context.store(contents, address, context.value_type)
    if not stored.kinds & kinds.HEAP:
        return
    done = context.new_block()
    # One test at most: where numbers and constants are both possible, the barrier itself turns the constants away.
    skipped = stored.kinds & kinds.NUMBER or stored.kinds & ~kinds.OBJECT
    context.require(test_value(context, stored, ~skipped, stored.kinds), done)
    # pit_barrier reads no second argument: that is for the ARM back end to test in line, unless it is sure to be young.
    if stored.op.effects & (ALLOCATES | CALLS) == ALLOCATES:
        context.call(None, Symbol("pit_barrier"), [address], "l")
    else:
        context.call(None, Symbol("pit_barrier"), [address, contents], "l" + context.value_type)
    context.jump(done)
    context.enter(done)


def _allocate(context: Context, words: int) -> Temp:
    size = words * context.word_bytes
    runs_once = context.function.weight <= 1 and context.block.weight <= 1
    if size >= LARGE_OBJECT_BYTES or context.block.cold or runs_once:
        return _call_allocate(context, size)
    return _allocate_in_line(context, size)


def _allocate_in_line(context: Context, size: Operand) -> Temp:
    join = Join(context, "w", pointer=True)
    full = context.cold_block()
    top = context.load(Symbol("pit_nursery", encoding.TOP_OFFSET))
    limit = context.load(Symbol("pit_nursery", encoding.LIMIT_OFFSET))
    new_top = context.binary("add", top, size)
    context.require(Comparison("ule", new_top, limit), full)
    context.store(new_top, Symbol("pit_nursery", encoding.TOP_OFFSET))
    join.arrive(context.emit("add", top, encoding.POINTER_TAG, pointer=True))
    context.enter(full)
    return join.finish(_call_allocate(context, size))


def _call_allocate(context: Context, size: Operand) -> Temp:
    result = context.function.new_temp("w", pointer=True)
    context.call_with_effects(result, Symbol("pit_allocate"), [size], ALLOCATES, "w")
    return result


def _fill(context: Context, target: Temp, prefix: Sequence[Operand], values: Sequence[Value], first: int = 0) -> Temp:
    base = context.field_address(target, 0)
    for index, word in enumerate([*prefix, *values], first):
        contents = context.whole(word) if isinstance(word, Value) else context.widen_value(word)
        context.store(contents, context.address(base, index * context.word_bytes), context.value_type)
    return target
