"""Inference over variables, functions, records and arrays."""

from toolchain.layout.numerals import numeral_code
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape, StaticArray
from toolchain.mcode.ir import Value
from toolchain.mcode.primitives.tables import STORED_KEYS
from toolchain.streamline.analysis import facts, texts
from toolchain.streamline.analysis import origins as marks
from toolchain.streamline.analysis.bounds import in_bounds
from toolchain.streamline.analysis.facts import MAX_LENGTH, NOTHING, NULL, Fact, integers, join
from toolchain.streamline.analysis.nodes import Node, Place
from toolchain.streamline.analysis.origins import Origin
from toolchain.streamline.analysis.solver import Solver


def load_global(solver: Solver, node: Node) -> Fact:
    return solver.read(solver.global_place(node.value.aux))


def store_global(solver: Solver, node: Node) -> Fact:
    solver.store(solver.global_place(node.value.aux), node.args[0].fact)
    return NOTHING


def new_cell(solver: Solver, node: Node) -> Fact:
    origin = solver.origins.made_by(node.value, k.CELL)
    solver.store(origin.contents, node.args[0].fact)
    return origin.fact


def _contents(solver: Solver, holder: Fact, kind: int) -> Fact:
    result = NOTHING
    for origin in solver.origins.among(holder, kind):
        result = join(result, solver.read(origin.contents))
    return result


def _store_contents(solver: Solver, holder: Fact, kind: int, stored: Fact) -> None:
    for origin in solver.origins.among(holder, kind):
        if origin.in_heap:
            _store(solver, origin, None, stored)


def _store(solver: Solver, origin: Origin, key: str | None, stored: Fact) -> None:
    if origin.maker is None:
        solver.escape(stored)
    else:
        solver.store_field(origin, key, stored)


def load_cell(solver: Solver, node: Node) -> Fact:
    return _contents(solver, node.args[0].fact, k.CELL)


def store_cell(solver: Solver, node: Node) -> Fact:
    _store_contents(solver, node.args[0].fact, k.CELL, node.args[1].fact)
    return NOTHING


def new_function(solver: Solver, node: Node) -> Fact:
    origin = solver.origins.made_by(node.value, k.FUNCTION)
    if not origin.function:
        origin.function, origin.captures = node.value.aux, [Place() for _ in node.args]
    for place, arg in zip(origin.captures, node.args, strict=True):
        solver.store(place, arg.fact)
    return origin.fact


def capture(solver: Solver, node: Node) -> Fact:
    result = NOTHING
    for origin in solver.origins.among(node.args[0].fact, k.FUNCTION):
        if node.value.aux < len(origin.captures):
            result = join(result, solver.read(origin.captures[node.value.aux]))
    return result


def new_record(solver: Solver, node: Node) -> Fact:
    origin = solver.origins.made_by(node.value, k.RECORD)
    shape = origin.shape = node.value.aux
    solver.store(origin.prototype, node.args[0].fact if shape.has_prototype else NULL)
    for key, arg in zip(shape.keys, node.args[shape.has_prototype :], strict=True):
        solver.store_field(origin, key, arg.fact)
    return origin.fact


def meme(solver: Solver, node: Node) -> Fact:
    origin = solver.origins.made_by(node.value, k.RECORD)
    origin.shape = Shape((), has_prototype=True)
    solver.store(origin.prototype, node.args[0].fact)
    return origin.fact


def proto(solver: Solver, node: Node) -> Fact:
    record = node.args[0].fact
    result = NULL if record.kinds & ~k.RECORD else NOTHING
    for origin in solver.origins.among(record, k.RECORD):
        result = join(result, solver.read(origin.prototype) if origin.shape else facts.unknown(k.RECORD | k.NULL))
    return result


def _field(solver: Solver, receiver: Fact, key: str | None) -> Fact:
    return join(NULL if receiver.kinds & k.NULL else NOTHING, solver.look_up_all(receiver, key))


def get_field(solver: Solver, node: Node) -> Fact:
    return _field(solver, node.args[0].fact, node.value.args[1].aux)


def get_method(solver: Solver, node: Node) -> Fact:
    return join(get_field(solver, node), solver.origins.restrict(node.args[0].fact, k.FUNCTION))


def _set_field(solver: Solver, receiver: Fact, key: str | None, stored: Fact) -> None:
    stores = receiver.origins, receiver.origins.bit_length(), key  # as in a fact's hash
    before = solver.field_stores.get(stores, NOTHING)
    if (after := join(before, stored)) is before:
        return
    solver.field_stores[stores] = after
    solver.mark(receiver, marks.CHANGED)
    for origin in solver.origins.among(receiver, k.RECORD):
        if origin.in_heap:
            if key is not None:
                solver.note_written(origin, key)
            _store(solver, origin, key, after)


def set_field(solver: Solver, node: Node) -> Fact:
    _set_field(solver, node.args[0].fact, node.value.args[1].aux, node.args[2].fact)
    return NOTHING


def _possible_keys(solver: Solver, key: Fact) -> list[str | None]:
    if key.kinds & (k.RECORD | k.ACTOR) or key.origins.bit_count() > marks.MOST_NAMED_KEYS:
        return [None]
    texts = solver.origins.among(key, k.TEXT)
    return [text.constant if isinstance(text.constant, str) else None for text in texts]


def get_index(solver: Solver, node: Node) -> Fact:
    receiver, index = node.args[0].fact, node.args[1].fact
    result = _elements(solver, receiver, node.value.args[1]) if index.kinds & k.INT else NOTHING
    if receiver.kinds & ~(k.ARRAY | k.RECORD | k.TEXT) or (receiver.kinds & k.ARRAY and not _is_element(solver, node)):
        result = join(result, NULL)
    if receiver.kinds & k.TEXT:
        result = join(result, texts.character_in(solver.origins, receiver))
        result = result if texts.is_inside(solver, node) else join(result, NULL)
    if receiver.kinds & k.RECORD:
        solver.mark(index, marks.COMPARED)
        result = join(result, NULL) if index.kinds & ~k.TEXT else result
        for key in _possible_keys(solver, index):
            result = join(result, _field(solver, receiver, key))
    return result


def _elements(solver: Solver, receiver: Fact, index: Value) -> Fact:
    result = NOTHING
    for origin in solver.origins.among(receiver, k.ARRAY):
        table = origin.constant
        if index.op is ops.CONSTANT and _is_list_of_functions(solver, origin):
            assert origin.maker
            elements = solver.nodes[origin.maker].args
            result = join(result, solver.read(elements[index.aux])) if 0 <= index.aux < len(elements) else result
        elif index.op is not ops.CONSTANT or origin.in_heap or not isinstance(table, StaticArray):
            result = join(result, solver.read(origin.contents))
        elif 0 <= index.aux < len(table.elements):
            result = join(result, solver.origins.of_constant(table.elements[index.aux]))
    return result


def is_literal(solver: Solver, maker: Value) -> bool:
    """Whether inference saw an array literal there. Later passes give other makers the same operation."""
    return maker in solver.nodes and solver.nodes[maker].rule is new_array


def _is_list_of_functions(solver: Solver, array: Origin) -> bool:
    """A literal that never changes. One of numbers would need a place for each, where its range could be widened."""
    if not array.maker or not is_literal(solver, array.maker) or solver.read(array.contents).kinds != k.FUNCTION:
        return False
    return not solver.marks_of(array) & marks.CHANGED


def _is_element(solver: Solver, node: Node) -> bool:
    return node.args[1].fact.kinds == k.INT and in_bounds(solver, node)


def set_index(solver: Solver, node: Node) -> Fact:
    receiver, index, stored = (arg.fact for arg in node.args)
    solver.mark(receiver, marks.CHANGED)  # even by a bad index, or the error would be that it is stone
    if receiver.kinds & k.ARRAY and index.kinds & k.INT:
        if not in_bounds(solver, node):
            solver.mark(receiver, marks.GROWS)
        _store_contents(solver, receiver, k.ARRAY, stored)
    if receiver.kinds & k.RECORD:
        if index.kinds & (k.RECORD | k.ACTOR):
            _store_keys(solver, receiver, solver.origins.restrict(index, k.RECORD | k.ACTOR))
        keys = _possible_keys(solver, index)
        if None in keys and not texts.is_ascii_character(solver.origins, index):
            solver.mark(receiver, marks.HAS_WORDS)
        for key in keys:
            _set_field(solver, receiver, key, stored)
    return NOTHING


def _store_keys(solver: Solver, receiver: Fact, keys: Fact) -> None:
    solver.mark(keys, marks.IS_KEY | marks.COMPARED)
    for origin in solver.origins.among(receiver, k.RECORD):
        if origin.maker:
            solver.store(origin.keys, keys)
        elif origin.in_heap:
            solver.escape(keys)


def _new_array(solver: Solver, node: Node, length: Fact, contents: Fact) -> Fact:
    origin = solver.origins.made_by(node.value, k.ARRAY)
    solver.store(origin.length, integers(max(length.low, 0), min(length.high, MAX_LENGTH)))
    solver.store_field(origin, None, contents)
    return origin.fact


def new_array(solver: Solver, node: Node) -> Fact:
    contents = NOTHING
    for arg in node.args:
        contents = join(contents, arg.fact)
    return _new_array(solver, node, integers(len(node.args), len(node.args)), contents)


def array_for_range(solver: Solver, node: Node) -> Fact:
    return _new_array(solver, node, integers(0, 0), NOTHING)


def filled_array(solver: Solver, node: Node) -> Fact:
    return _new_array(solver, node, node.args[0].fact, node.args[1].fact)


def blank_array(solver: Solver, node: Node) -> Fact:
    return _new_array(solver, node, node.args[0].fact, NOTHING)


def copy_range(solver: Solver, node: Node) -> Fact:
    return _part_of(solver, node, node.args[2].fact)


def copy_without(solver: Solver, node: Node) -> Fact:
    lengths = _lengths(solver, node.args[0].fact)
    return _part_of(solver, node, integers(0, lengths.high)) if lengths.kinds else NOTHING


def _part_of(solver: Solver, node: Node, length: Fact) -> Fact:
    source = node.args[0].fact
    if node.value.op not in ops.TAKING:
        solver.mark(source, marks.CHANGED)  # it is spoiled, so no constant may stand in for it
    return _new_array(solver, node, length, _contents(solver, source, k.ARRAY))


def finish_array(solver: Solver, node: Node) -> Fact:
    return _new_array(solver, node, node.args[1].fact, _contents(solver, node.args[0].fact, k.ARRAY))


def part_at(solver: Solver, node: Node) -> Fact:
    return _contents(solver, node.args[0].fact, k.ARRAY)


def scale_index(solver: Solver, node: Node) -> Fact:
    index, scale = node.args[0].fact, node.value.args[1].aux
    return integers(max(index.low, 0) * scale, min(index.high * scale, MAX_LENGTH))


def offset_index(solver: Solver, node: Node) -> Fact:
    return integers(0, MAX_LENGTH)


def sorted_copy(solver: Solver, node: Node) -> Fact:
    source = node.args[0].fact
    lengths = _lengths(solver, source)
    return _new_array(solver, node, lengths, _contents(solver, source, k.ARRAY)) if lengths.kinds else NOTHING


def concatenate(solver: Solver, node: Node) -> Fact:
    first, second = (arg.fact for arg in node.args[:2])
    if node.value.op is ops.TAKE_JOINED:
        # It is spoiled, so no constant may stand in for it. Room for a literal's elements spares it a copy.
        solver.mark(first, marks.CHANGED | (marks.PUSHED if node.value.args[3].op is ops.CONSTANT else 0))
    one = _lengths(solver, first)
    other = _lengths(solver, second) if node.value.op is ops.CONCATENATE else node.args[3].fact
    if not (one.kinds and other.kinds):
        return NOTHING
    total = integers(min(one.low + max(other.low, 0), MAX_LENGTH), one.high + other.high)
    return _new_array(solver, node, total, _contents(solver, join(first, second), k.ARRAY))


def append(solver: Solver, node: Node) -> Fact:
    array, added = (arg.fact for arg in node.args)
    if node.value.op is ops.EXTEND:
        added = _contents(solver, added, k.ARRAY)
    solver.mark(array, marks.CHANGED | marks.GROWS)
    _store_contents(solver, array, k.ARRAY, added)
    contents = join(_contents(solver, array, k.ARRAY), added)
    copy = _new_array(solver, node, integers(0, MAX_LENGTH), contents)
    return join(solver.origins.without(array, k.ARRAY, ~solver.origins.in_heap), copy)


def _lengths(solver: Solver, arrays: Fact) -> Fact:
    result = NOTHING
    for origin in solver.origins.among(arrays, k.ARRAY):
        result = join(result, solver.read(origin.length))
    return result


def init_element(solver: Solver, node: Node) -> Fact:
    _store_contents(solver, node.args[0].fact, k.ARRAY, node.args[2].fact)
    return NOTHING


def thaw(solver: Solver, node: Node) -> Fact:
    return solver.origins.of_thawed(node.value)


def push(solver: Solver, node: Node) -> Fact:
    solver.mark(node.args[0].fact, marks.CHANGED | marks.GROWS | marks.PUSHED)
    _store_contents(solver, node.args[0].fact, k.ARRAY, node.args[1].fact)
    return NOTHING


def pop(solver: Solver, node: Node) -> Fact:
    solver.mark(node.args[0].fact, marks.CHANGED | marks.SHRINKS)
    return join(_contents(solver, node.args[0].fact, k.ARRAY), NULL)


def length(solver: Solver, node: Node) -> Fact:
    fact = node.args[0].fact
    result = join(NULL if fact.kinds & ~(k.ARRAY | k.TEXT) else NOTHING, _lengths(solver, fact))
    if fact.kinds & ~(k.ARRAY | k.TEXT | k.NULL):
        solver.mark(fact, marks.KEYED)
        return join(result, integers(0, k.INT_MAX))
    return join(result, texts.lengths_of(solver.origins, fact))


def keys(solver: Solver, node: Node) -> Fact:
    receiver = node.args[0].fact
    solver.mark(receiver, marks.KEYED | marks.LISTED)
    texts = facts.unknown(k.TEXT | k.INT) if node.value.op is STORED_KEYS else facts.SOME_TEXT
    found = NOTHING
    lengths = integers(0, 0) if receiver.kinds & ~k.RECORD else NOTHING
    for origin in solver.origins.among(receiver, k.RECORD):
        if solver.marks_of(origin) & marks.ESCAPED or origin.shape is None:
            return _new_array(solver, node, integers(0, MAX_LENGTH), facts.unknown(texts.kinds | k.RECORD | k.ACTOR))
        names = dict.fromkeys((*origin.shape.keys, *origin.written))
        # A table holds a numeral as a code, and makes a new text of it.
        if solver.read(origin.contents).kinds or len(names) > marks.MOST_NAMED_KEYS or any(map(numeral_code, names)):
            is_spelled = node.value.op is ops.KEYS and not origin.marks & marks.HAS_WORDS
            are_characters = is_spelled and all(len(name) == 1 and name.isascii() for name in names)
            found = join(found, solver.origins.ascii_character() if are_characters else texts)
            found = join(found, solver.read(origin.keys))
            lengths = integers(0, MAX_LENGTH)
            continue
        for name in names:
            found = join(found, solver.origins.of_constant(name))
        lengths = join(lengths, integers(sum(map(origin.always_has, names)), len(names)))
    return _new_array(solver, node, lengths, found)


def key_text(solver: Solver, node: Node) -> Fact:
    key = node.args[0].fact
    return join(solver.origins.restrict(key, ~k.INT), solver.origins.numeral_text) if key.kinds & k.INT else key


def has_key(solver: Solver, node: Node) -> Fact:
    solver.mark(node.args[0].fact, marks.KEYED)
    solver.mark(node.args[1].fact, marks.COMPARED)
    return facts.LOGICAL


def delete_key(solver: Solver, node: Node) -> Fact:
    receiver, index = (arg.fact for arg in node.args)
    solver.mark(receiver, marks.KEYED | marks.CHANGED)
    solver.mark(index, marks.COMPARED)
    for key in _possible_keys(solver, index):
        if key is None:
            solver.mark(receiver, marks.DELETED)
            continue
        for origin in solver.origins.among(receiver, k.RECORD):
            solver.note_deleted(origin, key)
    return NOTHING


def stone(solver: Solver, node: Node) -> Fact:
    solver.mark(node.args[0].fact, marks.STONE)
    return NOTHING


def is_stone(solver: Solver, node: Node) -> Fact:
    solver.mark(node.args[0].fact, marks.COMPARED)
    return facts.LOGICAL
