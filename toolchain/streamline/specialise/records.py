"""Specialise field accesses: a fixed offset where the origins agree on one, a test of the shape where they do not."""

from collections.abc import Callable
from typing import Final, NamedTuple

from toolchain.errors import InternalError
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Bits, Marker, Shape
from toolchain.mcode.ir import Value, constant
from toolchain.mcode.primitives.tables import CLONE_RECORD, RECORD_RESERVE
from toolchain.streamline.analysis.facts import NOTHING, Fact, join
from toolchain.streamline.analysis.merges import merged_shape, plain_shapes
from toolchain.streamline.analysis.origins import ESCAPED, STONE, Origin
from toolchain.streamline.dictionaries.scratch import RESERVED_KEYS
from toolchain.streamline.edit import Fallback
from toolchain.streamline.sharing import memory as places
from toolchain.streamline.specialise.context import Specialiser
from toolchain.streamline.specialise.key_order import Store, note_if_vacant
from toolchain.streamline.specialise.keyed import get_by_key, set_by_key
from toolchain.streamline.specialise.shapes import (
    dispatch,
    is_filled_in_order,
    may_be_vacant,
    may_spill,
    never_has_table,
    require_occupied,
)

_DEEPEST_PROTOTYPE: Final = 4
_PROTOTYPE_WORD: Final = 1


class Where(NamedTuple):
    """How to find a field."""

    word: int | None  # None if the record never has it
    has_prototype: bool = False
    may_be_vacant: bool = False


def _where(context: Specialiser, origin: Origin, key: str) -> Where | None:
    layout = context.knowledge.layouts.get(origin)
    if layout is None:
        return None
    if key in layout.keys:
        if not may_be_vacant(context, origin, key):
            return Where(layout.word_of(key))
        return Where(layout.word_of(key), bool(origin.prototype.fact.kinds & k.RECORD), may_be_vacant=True)
    if key in origin.written or origin.contents.fact.kinds:
        return None
    return Where(None, bool(origin.prototype.fact.kinds & k.RECORD))


def _is_in_table(context: Specialiser, origins: list[Origin], key: str) -> bool:
    """Whether to search for it as for a computed key."""
    for origin in origins:
        layout = context.knowledge.layouts.get(origin)
        if not layout or key in layout.keys or origin.prototype.fact.origins:
            return False
    return context.guards_pay and any(_where(context, origin, key) is None for origin in origins)


def _why_not(context: Specialiser, origins: list[Origin], key: str) -> str:
    origin = next((each for each in origins if _where(context, each, key) is None), None)
    if origin is None:
        return f"'{key}' is looked up at run time: records of many shapes, or that gain keys, come here"
    site = origin.maker.site if origin.maker else None
    while site and site.is_library and site.inlined_at:
        site = site.inlined_at
    if site is None:
        return f"'{key}' is looked up at run time: the record may come from a save, a message, JSON or C"
    cause = "is handed to the runtime" if origin.marks & ESCAPED else "gains that key later"
    return f"'{key}' is looked up at run time: the record made at {site.file}:{site.line} {cause}"


def _dispatch(
    context: Specialiser,
    record: Value,
    origins: list[Origin],
    key: str,
    access: Callable[[Where, list[Origin]], Value | None],
    generic: Callable[[], Value | None],
) -> Value | None:
    known = context.knowledge.field_plans
    if (question := (key, *origins)) not in known:  # many reads see the same origins
        known[question] = {each: _where(context, each, key) for each in origins}, _why_not(context, origins, key)
    wheres, reason = known[question]
    # The way to a slot that may be vacant also serves the records that always fill it.
    vacant = next((where for where in wheres.values() if where and where.may_be_vacant), None)
    if vacant and all(where and where.word == vacant.word for where in wheres.values()):
        prototypes = {context.knowledge.layouts[origin].has_prototype for origin in origins}
        if len(prototypes) == 1:
            return access(vacant._replace(has_prototype=prototypes.pop()), origins)
    return dispatch(context, record, wheres, access, generic, reason)


def _looked_up(context: Specialiser, origins: list[Origin], key: str) -> Fact:
    return context.solver.look_up_all(context.origins.fact_of(origins), key)


def _read(context: Specialiser, record: Value, fact: Fact, key: str, depth: int = 0) -> Value | None:
    """Read a field of a record or of null."""
    origins = context.origins.among(fact, k.RECORD)
    if not origins:
        return constant(None)

    def generic() -> Value:
        value = context.emit(ops.GET_FIELD, [record, constant(key)])
        context.harmless.add(value)
        return context.describe(value, _looked_up(context, origins, key))

    def access(where: Where, group: list[Origin]) -> Value | None:
        found = _looked_up(context, group, key)
        if known := context.origins.constant_in(found):
            return constant(known[0])
        if where.word is not None:
            loaded = context.load(record, group, where.word, context.memory.of(group, key, places.ANY_FIELD), found)
            if not where.may_be_vacant:
                return loaded
            may_be_in_table = any(each.may_lose(key) and may_spill(context, each) for each in group)
            vacant = Fallback(context, generic if may_be_in_table else lambda: inherit(where, group), cold=False)
            require_occupied(context, loaded, vacant)
            return vacant.join(loaded)
        return inherit(where, group)

    def inherit(where: Where, group: list[Origin]) -> Value | None:
        if not where.has_prototype:
            return constant(None)
        if depth == _DEEPEST_PROTOTYPE:
            return generic()
        prototypes = NOTHING
        for origin in group:
            prototypes = join(prototypes, origin.prototype.fact)
        known = context.origins.constant_in(prototypes)
        prototype = constant(known[0]) if known else context.load(record, group, _PROTOTYPE_WORD, 0, prototypes)
        return _read(context, prototype, prototypes, key, depth + 1)

    null = context.giving_null()
    context.require_kind(null, record, fact, k.RECORD)
    return null.join(_dispatch(context, record, origins, key, access, generic))


def get_field(context: Specialiser, value: Value) -> Value | None:
    receiver = context.facts_of(value)[0]
    key = value.args[1].aux
    origins = context.origins.among(receiver, k.RECORD)
    if not origins or (receiver.kinds != k.RECORD and not context.guards_pay):
        return context.generic(value)
    if any(origin.shape is None for origin in origins):
        return context.give_up(value, _why_not(context, origins, key))
    if _is_in_table(context, origins, key):
        return get_by_key(context, value, _why_not(context, origins, key))
    if receiver.kinds & ~(k.RECORD | k.NULL):
        slow = context.slow_path(value) if receiver.kinds & k.NULL else context.failure(value)
        context.require_kind(slow, value.args[0], receiver, k.RECORD)
        return slow.join(_read(context, value.args[0], context.origins.restrict(receiver, k.RECORD), key))
    return _read(context, value.args[0], receiver, key)


def set_field(context: Specialiser, value: Value) -> Value | None:
    receiver = context.facts_of(value)[0]
    record, key, stored = value.args[0], value.args[1].aux, value.args[2]
    origins = context.origins.among(receiver, k.RECORD)
    writable = [origin for origin in origins if origin.in_heap]
    writes = context.memory.of(writable, key)
    needs_guard = receiver.kinds != k.RECORD or any(origin.marks & STONE for origin in origins)
    if not writable or (needs_guard and not context.guards_pay):
        return context.generic(value, writes)
    if _is_in_table(context, origins, key):
        return set_by_key(context, value, _why_not(context, origins, key))
    if not any(_where(context, origin, key) for origin in writable):
        return context.give_up(value, _why_not(context, writable, key), writes)
    failure = context.failure(value)
    context.require_kind(failure, record, receiver, k.RECORD)
    context.require_writable(failure, record, origins)

    def access(where: Where, group: list[Origin]) -> None:
        assert where.word is not None, "a key that is written is in the layout or in a table"
        vacant = context.slow_path(value, writes, cold=False)
        if any(is_filled_in_order(context, origin, key) for origin in group):
            memory = context.memory.of(group, key, places.ANY_FIELD)
            loaded = context.load(record, group, where.word, memory, _looked_up(context, group, key))
            note_if_vacant(context, Store(record, constant(where.word), group, [key]), loaded, vacant)
        context.emit(unchecked.STORE_SLOT, [record, stored], unchecked.Slot(where.word, context.memory.of(group, key)))
        vacant.join(None)

    _dispatch(context, record, writable, key, access, lambda: context.generic(value, writes))
    return None


def proto(context: Specialiser, value: Value) -> Value | None:
    receiver = context.facts_of(value)[0]
    origins = context.origins.among(receiver, k.RECORD)
    if not origins or not context.guards_pay:
        return context.generic(value)

    def load(has_prototype: bool, group: list[Origin]) -> Value:
        if not has_prototype:
            return constant(None)
        return context.load(value.args[0], group, _PROTOTYPE_WORD, 0, context.fact_of(value))

    other = context.giving_null()
    context.require_kind(other, value.args[0], receiver, k.RECORD)
    plans = {origin: origin.shape.has_prototype if origin.shape else None for origin in origins}
    reason = "the prototype is looked up at run time: records of many shapes come here"
    return other.join(dispatch(context, value.args[0], plans, load, lambda: context.generic(value), reason))


def is_reusable(context: Specialiser, value: Value) -> Value | None:
    (fact,) = context.facts_of(value)
    plans: dict[Origin, bool | None] = {each: each.shape == value.aux for each in context.origins.among(fact, k.RECORD)}
    if not any(plans.values()):
        return constant(False)
    other = Fallback(context, lambda: constant(False))
    context.require_kind(other, value.args[0], fact, k.RECORD)
    reason = "a new record is made each time: records of many shapes are kept here"
    return other.join(
        dispatch(context, value.args[0], plans, lambda plan, _: constant(plan), lambda: constant(False), reason)
    )


def is_stone(context: Specialiser, value: Value) -> Value | None:
    (fact,) = context.facts_of(value)
    if fact.kinds != k.RECORD:
        return context.generic(value)
    if any(origin.marks & STONE for origin in context.origins.among(fact, k.RECORD)):
        return context.emit(unchecked.OBJECT_IS_STONE, value.args[:1])
    return constant(False)


def new_record(context: Specialiser, value: Value) -> Value | None:
    origin = context.origins.made_by(value, k.RECORD)
    made = _make(context, origin, value.args)
    if value in context.knowledge.scratch_dictionaries and context.guards_pay:
        context.emit(RECORD_RESERVE, [made, constant(Bits(RESERVED_KEYS))])
    return made


def _make(context: Specialiser, origin: Origin, contents: list[Value]) -> Value:
    """Make a record in the shape that was chosen. A reserved field starts with what reading it would have given."""
    assert origin.shape
    layout = context.knowledge.layouts[origin]
    prototype = contents[: layout.has_prototype]
    fields = dict(zip(origin.shape.keys, contents[layout.has_prototype :], strict=True))
    for key in layout.keys:
        if key not in fields and layout.is_late(key):
            fields[key] = constant(Marker.DELETED)
        elif key not in fields:
            inherited = _read(context, prototype[0], origin.prototype.fact, key) if prototype else None
            fields[key] = inherited or constant(None)
    order = [constant(0)] * layout.order_words
    made = context.emit(ops.NEW_RECORD, [*prototype, *(fields[key] for key in layout.keys), *order], layout)
    return context.describe(made, origin.fact)


def copy_record(context: Specialiser, value: Value) -> Value | None:
    """With a second operand, it merges."""
    if not plain_shapes(context.solver, context.solver.nodes[value]):
        return _copy_whole(context, value)

    def impossible() -> Value:
        raise InternalError("a plain copy has a source that no test finds")

    def choose(chosen: list[tuple[Shape, list[Origin]]]) -> Value | None:
        if len(chosen) == len(value.args):
            return _merge(context, value, chosen)
        sources = context.origins.among(context.facts_of(value)[len(chosen)], k.RECORD)
        shapes = {origin: origin.shape for origin in sources}
        record = value.args[len(chosen)]
        return dispatch(context, record, shapes, lambda *case: choose([*chosen, case]), impossible, "", always=True)

    return choose([])


def _copy_whole(context: Specialiser, value: Value) -> Value:
    """Only the records of a family come here with their keys' order in their own words, and those have no tables."""
    sources = context.origins.among(context.facts_of(value)[0], k.RECORD)
    if value.op is not ops.COPY_RECORD or not all(each.shape for each in sources):
        return context.generic(value)
    lists_order = any(context.knowledge.layouts[each].order_words for each in sources)
    if not (lists_order or all(never_has_table(context, each) for each in sources)):
        return context.generic(value)
    return context.describe(context.emit(CLONE_RECORD, list(value.args)), context.fact_of(value))


def _merge(context: Specialiser, value: Value, chosen: list[tuple[Shape, list[Origin]]]) -> Value:
    shape = merged_shape(*(each for each, _ in chosen))
    origin = context.origins.made_by(value, k.RECORD, shape)
    contents = []
    if shape.has_prototype:
        contents.append(context.load(value.args[0], chosen[0][1], _PROTOTYPE_WORD, 0, origin.prototype.fact))
    for key in shape.keys:
        operand = -1 if key in chosen[-1][0].keys else 0
        group = chosen[operand][1]
        word = context.knowledge.layouts[group[0]].word_of(key)
        memory = context.memory.of(group, key, places.ANY_FIELD)
        found = _looked_up(context, group, key)
        contents.append(context.load(value.args[operand], group, word, memory, found))
    return _make(context, origin, contents)
