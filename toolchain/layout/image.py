"""Lays out what a program's code refers to, each thing once and only when first asked for.

A lane asks for constants, shapes, globals and sites as it translates each function that `reached_functions` gives, and
then takes `finish()`. The data refers to a function's code by the name that `entry` gave it, and to two symbols of the
runtime, its shortest texts and pit_heap_stress. Every name made here holds a dot, so none can clash with C's.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Final, TypeAlias

from toolchain.errors import InternalError
from toolchain.layout import encoding
from toolchain.layout.encoding import POINTER_TAG, STONE, ObjectKind, header, small_integer
from toolchain.layout.numerals import form_row
from toolchain.layout.sites import SiteTable
from toolchain.mcode import kinds, ops
from toolchain.mcode.constants import (
    Bits,
    Constant,
    Marker,
    Shape,
    StaticArray,
    StaticBlob,
    StaticFunction,
    StaticPattern,
    StaticRecord,
)
from toolchain.mcode.ir import ActorProgram, Function, Global, Program
from toolchain.mcode.unchecked import ELEMENTS_WORD
from toolchain.numbers import model_named
from toolchain.options import BuildOptions
from toolchain.qbe.il import Data, Item, Symbol

Word: TypeAlias = int | Symbol
Items: TypeAlias = list[Item | bytes | int]

IMAGE: Final = "pit_image"
ASCII_TEXTS: Final = Symbol("pit_ascii_texts", POINTER_TAG)
ASCII_TEXT_WORDS: Final = 4
EMPTY_TEXT: Final = Symbol("pit_empty_text", POINTER_TAG)
_LONGEST_STEM: Final = 40  # qbe refuses names of 80 characters


class Layout:
    def __init__(self, program: Program, options: BuildOptions) -> None:
        self.model = model_named(program.numbers)
        self.word_bytes = self.model.word_bytes
        self.value_type = "l" if self.word_bytes == 8 else "w"
        self.sites = SiteTable()
        self.is_for_console = options.target == "gba"
        self._options = options
        self._numeral_forms = program.numeral_forms
        self._layouts, self._key_lists = program.layouts, program.key_lists
        self._data: list[Data] = []
        self._name_count = 0
        self._objects: dict[Constant, Symbol] = {"": EMPTY_TEXT}
        self._unwritten: deque[tuple[str, Constant]] = deque()
        self._shapes: dict[Shape, Symbol] = {}
        self._codes: dict[Function, Symbol] = {}
        self._entries: dict[Function, Symbol] = {}
        self._untranslated: deque[Function] = deque()
        self._globals: dict[Global, Symbol] = {}
        values = [value for function in program.functions for block in function.blocks for value in block.body]
        self._reads_statistics = any(value.op.name == "vm_alloc_count" for value in values)
        used = {value.aux for value in values if value.op is ops.LOAD_GLOBAL or value.op is ops.STORE_GLOBAL}
        self._programs = [self._describe_actor(actor, used) for actor in program.actors]

    def constant(self, constant: Constant) -> Word:
        """The tagged value, unsigned, or the raw word of Bits."""
        if constant is None:
            return encoding.NULL
        if isinstance(constant, bool):
            return encoding.TRUE if constant else encoding.FALSE
        if isinstance(constant, int | float):
            return self.model.encode(constant)
        if isinstance(constant, Bits):
            return constant.word
        if isinstance(constant, Marker):
            return constant.value
        if isinstance(constant, str) and len(constant) == 1 and constant.isascii():
            if self.is_for_console:  # so that a ROM need not hold the whole table
                return Symbol(f"pit_ascii_text_{ord(constant)}", POINTER_TAG)
            return Symbol(ASCII_TEXTS.name, ord(constant) * ASCII_TEXT_WORDS * self.model.word_bytes + POINTER_TAG)
        if constant not in self._objects:
            name = self._new_name("text" if isinstance(constant, str) else "object")
            self._objects[constant] = Symbol(name, POINTER_TAG)
            self._unwritten.append((name, constant))
        return self._objects[constant]

    def shape(self, shape: Shape) -> Symbol:
        if shape not in self._shapes:
            first_field = 1 + shape.has_prototype
            late = [key for key in shape.keys if shape.is_late(key)]
            flags = shape.keeps_order * encoding.KEEPS_ORDER | (shape.order is not None) * encoding.HAS_RANKS
            flags |= shape.order_words * encoding.ORDER_WORD
            details = first_field | flags << 8 | len(late) << 16
            words = [shape.words, details, *map(self.constant, shape.keys)]
            if len(shape.keys) > encoding.MOST_LINEAR_KEYS:
                words += encoding.index_of_keys(shape.keys)
            if shape.order is not None:
                positions = {key: index for index, key in enumerate(shape.keys)}
                words += [positions[key] for key in (*shape.order, *late)]
            before = _narrow([self.constant(self._key_lists[shape])] if shape in self._key_lists else [])
            self._shapes[shape] = Symbol(self._add("shape", before + _narrow(words)).name, 4 * len(before))
        return self._shapes[shape]

    def code(self, function: Function) -> Symbol:
        """The address of its PitCode."""
        if function not in self._codes:
            items = [*_narrow([function.arity, int(function.has_go)]), Item("l", self.entry(function))]
            self._codes[function] = self._add("code", items)
        return self._codes[function]

    def entry(self, function: Function) -> Symbol:
        """The name that the lane is to give to the function's code."""
        if function not in self._entries:
            stem = re.sub(r"\W", "_", function.name, flags=re.ASCII).lstrip("0123456789_")
            self._entries[function] = Symbol(self._new_name(stem[:_LONGEST_STEM] or "function"))
            self._untranslated.append(function)
        return self._entries[function]

    def global_address(self, variable: Global) -> Symbol:
        return self._globals[variable]

    def reached_functions(self) -> Iterator[Function]:
        """Each function that the program needs, once. Translating one may reach more."""
        while self._unwritten or self._untranslated:
            if self._unwritten:
                name, constant = self._unwritten.popleft()
                self._data.append(Data(name, self._contents(constant)))
            else:
                yield self._untranslated.popleft()

    def finish(self) -> list[Data]:
        """All of the data. The last is pit_image."""
        profile = self._options.profile
        image: list[Word] = [
            profile.nursery_first_bytes,
            profile.nursery_cap_bytes,
            int(profile.ageing == "promote"),
            profile.stack_bytes,
            profile.budget_bytes,
            self._heap_monitor(),
            int(self._reads_statistics),
            self._add("sites", [bytes(self.sites.rows)]),
            self._add("names", [bytes(self.sites.names)]),
            self._add("programs", _narrow([word for row in self._programs for word in row])),
            len(self._programs),
            self._add("forms", [b"".join(map(form_row, self._numeral_forms))]) if self._numeral_forms else 0,
            len(self._numeral_forms),
        ]
        return [*self._data, Data(IMAGE, _narrow(image), exported=True)]

    def _heap_monitor(self) -> Word:
        """Only this reference links it."""
        if self._options.gc_stress:
            return Symbol("pit_heap_stress")
        return Symbol("pit_heap_watch") if self._options.watch_heap else 0

    def _describe_actor(self, actor: ActorProgram, used: set[Global]) -> list[Word]:
        """Places its globals, roots first, and gives its PitProgram."""
        roots = [variable for variable in actor.globals if variable in used and variable.kinds & kinds.HEAP]
        others = [variable for variable in actor.globals if variable in used and not variable.kinds & kinds.HEAP]
        count = len(roots) + len(others)
        area = self._add("globals", [max(count, 1) * self.word_bytes], writable=True)
        for index, variable in enumerate(roots + others):
            self._globals[variable] = Symbol(area.name, index * self.word_bytes)
        return [self.sites.name(actor.name), self.constant(actor.main.static), area, count, len(roots)]

    def _contents(self, constant: Constant) -> Items:
        match constant:
            case str():
                digest, characters = encoding.text_contents(constant)
                return self._object(ObjectKind.TEXT, [small_integer(len(constant)), digest], characters)
            case StaticArray(elements=elements):
                prefix = [self.constant(constant), small_integer(len(elements))]
                assert 1 + len(prefix) == ELEMENTS_WORD
                return self._object(ObjectKind.ARRAY, [*prefix, *map(self.constant, elements)])
            case StaticRecord(fields=fields):
                layout = self._layouts.get(constant) or Shape(tuple(fields))
                slots = [fields.get(key, Marker.DELETED if layout.is_late(key) else None) for key in layout.keys]
                shape = self.shape(layout)
                first = Symbol(shape.name, shape.offset + STONE)
                return self._values([first, *map(self.constant, slots), *[0] * layout.order_words])
            case StaticFunction(function=function):
                return self._object(ObjectKind.FUNCTION, [self.code(function)])
            case StaticBlob(data=data):
                contents = Symbol(self._add("bytes", self._object(ObjectKind.BYTES, [], data)).name, POINTER_TAG)
                return self._object(ObjectKind.BLOB, [small_integer(8 * len(data)), contents])
            case StaticPattern(program=program):
                return self._object(ObjectKind.PATTERN, [], program)
        raise InternalError(f"{constant!r} is not an object")

    def _object(self, kind: ObjectKind, words: Sequence[Word], raw: bytes = b"") -> Items:
        padded = raw + bytes(-len(raw) % self.word_bytes)
        size = 1 + len(words) + len(padded) // self.word_bytes
        items = self._values([header(kind, size) | STONE, *words])
        return [*items, padded] if padded else items

    def _values(self, words: Sequence[Word]) -> Items:
        return [Item(self.value_type, word) for word in words]

    def _add(self, stem: str, items: Items, writable: bool = False) -> Symbol:
        self._data.append(Data(self._new_name(stem), items, writable))
        return Symbol(self._data[-1].name)

    def _new_name(self, stem: str) -> str:
        self._name_count += 1
        return f"{stem}.{self._name_count}"


def _narrow(words: Sequence[Word]) -> Items:
    """Fields of a C struct that have 32 bits in every number model."""
    return [Item("w", word) for word in words]
