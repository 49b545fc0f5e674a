"""Specialise element accesses, pushes, pops and lengths. Only growth is left to the runtime."""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.ir import Value, constant
from toolchain.mcode.unchecked import ELEMENTS_WORD, ITEMS_WORD, LENGTH_WORD, Slot
from toolchain.streamline.analysis.bounds import in_bounds
from toolchain.streamline.analysis.facts import LAST_ASCII, NOTHING, Fact, join
from toolchain.streamline.analysis.origins import ESCAPED, GROWS, PUSHED, STONE
from toolchain.streamline.edit import Fallback
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.reuse.copies import few_elements_of
from toolchain.streamline.sharing import memory as places
from toolchain.streamline.specialise.context import Specialiser
from toolchain.streamline.specialise.keyed import get_by_key, key_in_walk, set_by_key
from toolchain.streamline.specialise.texts import Text

_FIRST_ROOM: Final = 4  # elements
LONGEST_FILLED_INLINE: Final = 8
_MOST_ROOM_INLINE: Final = 256
_MOST_ROOM_KEPT: Final = 16


def _used_bytes(contents: Fact) -> int:
    if contents.kinds & ~(k.INT | k.LOGICAL | k.NULL) or contents.low < 0:
        return 0
    return 1 if contents.high < 1 << 7 else 2 if contents.high < 1 << 15 else 0


class _Array:
    """Emits the accesses to a value that is known to be an array."""

    def __init__(self, context: Specialiser, array: Value, fact: Fact) -> None:
        self.context = context
        self.array = array
        self.origins = context.origins.among(fact, k.ARRAY)
        self.lengths = self.contents = NOTHING
        for origin in self.origins:
            self.lengths = join(self.lengths, origin.length.fact)
            self.contents = join(self.contents, origin.contents.fact)
        self.elements = Slot(
            ELEMENTS_WORD, context.memory.of(self.origins, places.ELEMENTS), _used_bytes(self.contents)
        )
        self.length_slot = Slot(LENGTH_WORD, context.memory.of(self.origins, places.LENGTH))
        self.items = array
        if any(origin.in_heap and origin.marks & GROWS for origin in self.origins):
            moved = context.memory.of(self.origins, places.ITEMS)
            self.items = context.load(array, self.origins, ITEMS_WORD, moved, context.origins.restrict(fact, k.ARRAY))
            context.memory.items_loads.add(self.items)

    def length(self) -> Value:
        if self.lengths.low == self.lengths.high:
            return constant(self.lengths.low)
        return self.context.load(self.items, self.origins, LENGTH_WORD, self.length_slot.memory, self.lengths)

    def set_length(self, length: Value) -> None:
        self.context.emit(unchecked.STORE_SLOT, [self.items, length], self.length_slot)

    def holds(self, index: Value, fact: Fact) -> Value:
        return self.context.emit(unchecked.INT_LESS if fact.low >= 0 else unchecked.INT_BELOW, [index, self.length()])

    def load(self, index: Value, offset: int = 0) -> Value:
        if not self.contents.kinds:  # nothing is ever stored in it, so no index gets here
            return constant(None)
        loaded = self.context.emit(unchecked.LOAD_ELEMENT, [self.items, index], self._past(offset))
        return self.context.describe(loaded, self.contents)

    def store(self, index: Value, stored: Value) -> None:
        self.context.emit(unchecked.STORE_ELEMENT, [self.items, index, stored], self.elements)

    def _past(self, offset: int) -> Slot:
        return self.elements._replace(word=ELEMENTS_WORD + offset)

    def append(self, added: list[Value], length: Value, growth: Fallback | None = None) -> None:
        longer = self.context.emit(unchecked.INT_ADD, [length, constant(len(added))])
        if growth:
            self._require_room(longer, growth)
        for offset, stored in enumerate(added):
            whole_word = self._past(offset)._replace(used_bytes=0)  # spare room is not cleared
            self.context.emit(unchecked.STORE_ELEMENT, [self.items, length, stored], whole_word)
        self.set_length(longer)

    def _require_room(self, count: Value, growth: Fallback) -> None:
        """The room that was set aside for a loop needs no look at the header."""
        context, array = self.context, self.array

        def ask_header() -> None:
            growth.require(context.emit(unchecked.HAS_ROOM, [self.items, count]))

        is_ample = array.op is ops.NEW_ARRAY and (array.aux or 0) > _FIRST_ROOM
        if not (is_ample or array.op is unchecked.ARRAY_UP_TO) or any(each.marks & STONE for each in self.origins):
            return ask_header()
        reserved = constant(len(array.args) + array.aux) if is_ample else array.args[0]
        beyond = Fallback(context, ask_header, cold=False)
        beyond.require(context.emit(unchecked.INT_LESS_EQUAL, [count, reserved]))
        beyond.join(None)


def _is_proved(context: Specialiser, value: Value) -> bool:
    return in_bounds(context.solver, context.solver.nodes[value])


def _is_by_key(receiver: Fact, index: Fact) -> bool:
    may_be_element = receiver.kinds & (k.ARRAY | k.TEXT) and index.kinds & k.INT
    return bool(receiver.kinds & k.RECORD and index.kinds & (k.TEXT | k.RECORD) and not may_be_element)


def _why_not(receiver: Fact, index: Fact) -> str:
    if receiver.kinds & k.RECORD:
        return "the key is computed, so it is looked up at run time"
    return f"it indexes {k.describe(receiver.kinds)} by {k.describe(index.kinds)}"


def get_index(context: Specialiser, value: Value) -> Value | None:
    receiver, index = context.facts_of(value)
    if _is_by_key(receiver, index):
        return get_by_key(context, value)
    if walk := context.walk_in_place_of(value.args[0]):
        return key_in_walk(context, walk, value)
    if receiver.kinds & k.TEXT and index.kinds & k.INT and context.guards_pay:
        return _character_or_element(context, value)
    return _element(context, value)


def _character_or_element(context: Specialiser, value: Value) -> Value | None:
    receiver, index = context.facts_of(value)
    slow = context.slow_path(value)
    has_arrays = receiver.kinds & k.ARRAY
    no_text = Fallback(context, lambda: _element(context, value), cold=False) if has_arrays else slow
    context.require_kind(no_text, value.args[0], receiver, k.TEXT)
    context.require_kind(slow, value.args[1], index, k.INT)
    text = Text(context, value.args[0], receiver)
    slow.require(context.emit(unchecked.INT_BELOW, [value.args[1], text.length()]))
    point = text.point_at(value.args[1], slow)
    if not text.is_ascii:
        slow.require(context.emit(unchecked.INT_LESS_EQUAL, [point, constant(LAST_ASCII)]))
    character = slow.join(context.emit(unchecked.ASCII_TEXT, [point]))
    return no_text.join(character) if has_arrays else character


def _element(context: Specialiser, value: Value) -> Value | None:
    receiver, index = context.facts_of(value)
    if not (receiver.kinds & k.ARRAY and index.kinds & k.INT):
        return context.give_up(value, _why_not(receiver, index))
    proved = _is_proved(context, value)
    if not context.guards_pay and not (proved and receiver.kinds == k.ARRAY and index.kinds == k.INT):
        return context.generic(value)
    if value in context.harmless and not receiver.kinds & k.TEXT:
        slow = context.early_failure(context.required[value]) if value in context.required else context.giving_null()
    else:
        slow = context.slow_path(value, cold=not receiver.kinds & k.RECORD)
    context.require_kind(slow, value.args[0], receiver, k.ARRAY)
    context.require_kind(slow, value.args[1], index, k.INT)
    array = _Array(context, value.args[0], receiver)
    if not proved:
        slow.require(array.holds(value.args[1], index))
    return slow.join(array.load(value.args[1]))


def part_at(context: Specialiser, value: Value) -> Value | None:
    return _Array(context, value.args[0], context.facts_of(value)[0]).load(value.args[1], value.aux)


def scale_index(context: Specialiser, value: Value) -> Value | None:
    return context.emit(unchecked.INT_MULTIPLY, value.args)


def offset_index(context: Specialiser, value: Value) -> Value | None:
    return context.emit(unchecked.INT_ADD, value.args)


def _writable(context: Specialiser, value: Value, otherwise: Fallback) -> _Array:
    receiver = context.facts_of(value)[0]
    context.require_kind(otherwise, value.args[0], receiver, k.ARRAY)
    context.require_writable(otherwise, value.args[0], context.origins.among(receiver, k.ARRAY))
    return _Array(context, value.args[0], receiver)


def set_index(context: Specialiser, value: Value) -> Value | None:
    receiver, index, _ = context.facts_of(value)
    if _is_by_key(receiver, index):
        return set_by_key(context, value)
    position, stored = value.args[1:]
    writes = context.all_of(receiver)
    if not (receiver.kinds & k.ARRAY and index.kinds & k.INT):
        return context.give_up(value, _why_not(receiver, index), writes)
    proved = _is_proved(context, value)
    may_be_stone = any(origin.marks & STONE for origin in context.origins.among(receiver, k.ARRAY))
    if not context.guards_pay and (may_be_stone or not proved or (receiver.kinds, index.kinds) != (k.ARRAY, k.INT)):
        return context.generic(value, writes)
    is_array_or_error = not receiver.kinds & k.RECORD
    slow = context.slow_path(value, writes, cold=is_array_or_error)
    wrong = context.failure(value) if is_array_or_error else slow
    array = _writable(context, value, wrong)
    context.require_kind(wrong, position, index, k.INT)
    if proved:
        array.store(position, stored)
        return slow.join(None)

    growth = Fallback(context, lambda: _push_slowly(context, value, stored, writes))

    def append(elsewhere: Fallback) -> None:
        length = array.length()
        elsewhere.require(context.emit(ops.SAME, [position, length]))
        array.append([stored], length, growth)

    def replace(outside: Fallback) -> None:
        outside.require(array.holds(position, index))
        array.store(position, stored)

    fill = context.fills.get(value)
    usual, other = (append, replace) if fill and fill.starts_empty else (replace, append)
    # An array that starts empty is probably filled this way.
    unusual = Fallback(context, lambda: other(slow), cold=array.lengths.low > 0)
    usual(unusual)
    return context.merge([(context.block, None), *unusual.arms, *growth.arms, *slow.arms])


def _push_slowly(context: Specialiser, store: Value, added: Value, writes: int) -> None:
    if fill := context.fills.get(store):
        left = context.emit(unchecked.INT_SUBTRACT, [fill.limit, fill.counter])
        call = context.emit(ops.PUSH_FIRST_OF, [store.args[0], added, left])
    else:
        call = context.emit(ops.PUSH, [store.args[0], added])
    context.memory.generic_writes[call] = writes


def push(context: Specialiser, value: Value) -> Value | None:
    """Pushes in a row share one test for room."""
    receiver = context.facts_of(value)[0]
    writes = context.all_of(receiver)
    if not (receiver.kinds & k.ARRAY and context.guards_pay):
        return context.generic(value, writes)
    pushes = context.pushes_from.get(value, [value])
    if not pushes:
        return None

    def grow() -> None:
        for each in pushes:
            context.site = each.site
            _push_slowly(context, each, each.args[1], writes)

    context.require_kind(context.failure(value), value.args[0], receiver, k.ARRAY)
    array = _Array(context, value.args[0], receiver)
    growth = Fallback(context, grow)  # a stone array never has room
    array.append([each.args[1] for each in pushes], array.length(), growth)
    return growth.join(None)


def append(context: Specialiser, value: Value) -> Value | None:
    """Such an array often starts as a `[]` in ROM."""
    receiver = context.facts_of(value)[0]
    writes = context.all_of(receiver)
    if value.op is ops.EXTEND or not context.guards_pay:
        return context.generic(value, writes)
    array = _Array(context, value.args[0], receiver)
    length = array.length()

    def start_afresh() -> Value:
        return context.describe(context.emit(ops.NEW_ARRAY, value.args[1:], _FIRST_ROOM), context.fact_of(value))

    empty = Fallback(context, start_afresh, cold=False)
    if any(not origin.in_heap and not origin.length.fact.low for origin in array.origins):
        empty.require(context.emit(ops.SAME, [length, constant(0)]), expected=False)
    copying = context.slow_path(value, writes, cold=False)
    array.append(value.args[1:], length, copying)
    return empty.join(copying.join(value.args[0]))


def pop(context: Specialiser, value: Value) -> Value | None:
    receiver = context.facts_of(value)[0]
    if not (receiver.kinds & k.ARRAY and context.guards_pay):
        return context.generic(value, context.all_of(receiver))
    array = _writable(context, value, context.failure(value))
    length = array.length()
    empty = context.giving_null()
    empty.require(context.emit(unchecked.INT_LESS, [constant(0), length]))
    last = context.emit(unchecked.INT_SUBTRACT, [length, constant(1)])
    array.set_length(last)
    return empty.join(array.load(last))


def new_array(context: Specialiser, value: Value) -> Value | None:
    """An array that is going to grow gets a little room at once."""
    growth = PUSHED if value.args else GROWS
    if not value.aux and context.origins.made_by(value, k.ARRAY).marks & (growth | ESCAPED) == growth:
        value.aux = _FIRST_ROOM
    return context.keep(value)


def array_for_range(context: Specialiser, value: Value) -> Value | None:
    """One for a range that is always short is made in line."""
    start, end = context.facts_of(value)
    if not (start.kinds == end.kinds == k.INT and context.guards_pay):
        return context.keep(value)
    if 0 <= end.high - start.low <= LONGEST_FILLED_INLINE:
        value.op, value.args, value.aux = ops.NEW_ARRAY, [], end.high - start.low + 1
    elif integer_in(value.args[0]) == 0 and end.low >= 0 and end.high <= _MOST_ROOM_INLINE:
        value.op, value.args = unchecked.ARRAY_UP_TO, value.args[1:]
    return context.keep(value)


def finish_array(context: Specialiser, value: Value) -> Value | None:
    """One that may be among many, such as a filter's result in a grid, gives up its spare room."""
    maker, origin = value.args[0], context.origins.made_by(value, k.ARRAY)
    is_sized = maker.op in (ops.ARRAY_FOR_RANGE, unchecked.ARRAY_UP_TO)
    has_room = is_sized and context.facts_of(maker)[-1].high > _MOST_ROOM_KEPT
    if has_room and origin.bit & context.knowledge.held and not origin.marks & GROWS:
        context.emit(unchecked.TRIM_ARRAY, [maker])
    return context.keep(value)


def _spare_room(context: Specialiser, copy: Value) -> int:
    """A copy that is going to be pushed onto starts with some."""
    return _FIRST_ROOM if context.origins.made_by(copy, k.ARRAY).marks & (PUSHED | ESCAPED) == PUSHED else 0


def copy(context: Specialiser, value: Value) -> Value | None:
    value.args[-1] = constant(_spare_room(context, value))
    return context.generic(value)


def concatenate(context: Specialiser, value: Value) -> Value | None:
    """A short literal at the end is never made."""
    first, second = value.args[:2]
    added = few_elements_of(context.solver, second)
    is_whole = value.op is ops.CONCATENATE or integer_in(value.args[3]) == len(added)
    if not (added and is_whole and context.guards_pay):
        return copy(context, value) if value.op is ops.CONCATENATE else context.generic(value)
    head = _Array(context, first, context.facts_of(value)[0])
    length = head.length()

    def roomier_copy() -> Value:
        return context.emit(
            ops.COPY_RANGE, [first, constant(0), length, constant(len(added) + _spare_room(context, value))]
        )

    if value.op is ops.CONCATENATE:
        result: Value | None = roomier_copy()
    else:
        full = Fallback(context, roomier_copy, cold=False)
        longer = context.emit(unchecked.INT_ADD, [length, constant(len(added))])
        full.require(context.emit(unchecked.HAS_ROOM, [head.items, longer]))
        result = full.join(head.items)
    assert result
    _Array(context, context.describe(result, context.fact_of(value)), context.fact_of(value)).append(added, length)
    return result


def take_range(context: Specialiser, value: Value) -> Value | None:
    """A start that varies is mostly 1, as where a log is cut to its last few lines after each push."""
    source, start, count, _ = value.args
    fact, starts = context.facts_of(value)[:2]
    dropped = starts.low if starts.low == starts.high else 1
    if not (0 < dropped <= min(starts.high, unchecked.MOST_DROPPED) and context.guards_pay):
        return copy(context, value)
    array = _Array(context, source, fact)
    slow = Fallback(context, lambda: copy(context, value), cold=starts.low == starts.high)
    if starts.low < starts.high:
        slow.require(context.emit(ops.SAME, [start, constant(dropped)]))
    slow.require(context.emit(ops.SAME, [context.emit(unchecked.INT_ADD, [count, start]), array.length()]))
    has_pointers = bool(context.origins.kinds_of(array.contents) & k.HEAP)
    slow.require(context.emit(unchecked.FRONTS_MAY_MOVE, [], has_pointers))
    context.require_writable(slow, array.items, array.origins)
    return slow.join(context.emit(unchecked.DROP_FRONT, [array.items, count], dropped))


def filled_array(context: Specialiser, value: Value) -> Value | None:
    """A short one of a known length is made as a literal is."""
    count = integer_in(value.args[0])
    element = value.args[1] if value.op is ops.FILLED_ARRAY else constant(None)
    if count is not None and count <= LONGEST_FILLED_INLINE and context.guards_pay:
        value.op, value.args = ops.NEW_ARRAY, [element] * count
    else:
        value.op, value.args = ops.FILLED_ARRAY, [value.args[0], element]
    return context.keep(value)


def init_element(context: Specialiser, value: Value) -> Value | None:
    """The program has not seen the array yet, so it cannot have grown or become stone."""
    memory = context.memory.of(context.origins.among(context.facts_of(value)[0], k.ARRAY), places.ELEMENTS)
    context.emit(unchecked.STORE_ELEMENT, list(value.args), Slot(ELEMENTS_WORD, memory))
    return None


def length(context: Specialiser, value: Value) -> Value | None:
    if context.walk_in_place_of(value.args[0]):
        return value.args[0]
    (fact,) = context.facts_of(value)
    kind = fact.kinds & k.ARRAY or fact.kinds & k.TEXT
    if not kind or (fact.kinds != kind and not context.guards_pay):
        return context.generic(value)
    slow = context.giving_null() if fact.kinds == kind | k.NULL else context.slow_path(value, cold=False)
    context.require_kind(slow, value.args[0], fact, kind)
    if kind == k.ARRAY:
        return slow.join(_Array(context, value.args[0], fact).length())
    return slow.join(Text(context, value.args[0], fact).length())
