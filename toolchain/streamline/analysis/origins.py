"""Origins: each stands for all the objects that one operation makes, or for a constant."""

from __future__ import annotations

from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode.constants import (
    Bits,
    Constant,
    Shape,
    StaticArray,
    StaticFunction,
    StaticRecord,
    kind_of,
)
from toolchain.mcode.ir import Function, Value
from toolchain.streamline.analysis.facts import (
    ANYTHING,
    BITS_MAX,
    LAST_ASCII,
    MAX_LENGTH,
    NULL,
    TRACKED_KINDS,
    Fact,
    integers,
    join,
    without_integers,
)
from toolchain.streamline.analysis.nodes import Place

# Marks: what may happen to an origin's objects.
ESCAPED: Final = 1 << 0  # code that we cannot see holds them
INSPECTED: Final = 1 << 1  # they are printed, sent or saved
STONE: Final = 1 << 2
KEYED: Final = 1 << 3  # the program can tell which keys they have
DELETED: Final = 1 << 4  # they lose keys that are not known
GROWS: Final = 1 << 5
SHRINKS: Final = 1 << 6
CHANGED: Final = 1 << 7
COMPARED: Final = 1 << 8  # their identity, or whether they are stone, is looked at
PUSHED: Final = 1 << 9  # they are meant to grow, and not merely stored to at an index that may be their length
IS_KEY: Final = 1 << 10  # of a record, so they may gain tables that hold their identities
COPIED: Final = 1 << 11  # so they get no slots for later fields, unless their copies get the same
LISTED: Final = 1 << 12  # the program can tell the order of their keys
HAS_WORDS: Final = 1 << 13  # they are given computed keys other than ASCII characters
ALL_MARKS: Final = (1 << 14) - 1
DEEP_MARKS: Final = ESCAPED | INSPECTED | STONE  # these pass to all that an object holds

MOST_NAMED_KEYS: Final = 64  # a text with more possible values than this counts as any text
_ALPHABETS: Final = (integers(ord("a"), ord("z")), integers(ord("A"), ord("Z")), integers(ord("0"), ord("9")))
_ASCII: Final = integers(0, LAST_ASCII)
_LONG_LIST: Final = 8  # origins
_MOST_LONG_LISTS: Final = 256
_ANY_TRACKED: Final = sum(TRACKED_KINDS)
_EXACT_TEXTS: Final = 400  # in one constant table
_EXACT_CONSTANTS: Final = 200  # inside a constant table, the rest are told apart only by shape
_LONGEST_EXACT_ARRAY: Final = 8
_MOST_SORTS: Final = 48  # of the records in a table's longer arrays


class Origin:
    __slots__ = (
        "all_fields",
        "bit",
        "captures",
        "constant",
        "contents",
        "deleted",
        "fact",
        "fields",
        "function",
        "in_heap",
        "keys",
        "kind",
        "length",
        "maker",
        "marks",
        "prototype",
        "shape",
        "watch",
        "written",
    )

    def __init__(self, bit: int, kind: int, in_heap: bool) -> None:
        self.bit = bit
        self.kind = kind
        self.fact = Fact(kind, origins=bit)
        self.in_heap = in_heap
        self.maker: Value | None = None
        self.constant: Constant = None  # the one value that it stands for, if that is known
        self.marks = 0 if in_heap else STONE
        self.watch = Place()  # its users are woken when `marks`, `written` or `deleted` change
        # An array's elements, a cell's value, or what a record is given under computed keys.
        self.contents = Place(owner=self)
        self.keys = Place(owner=self)  # those that are not texts
        self.length = Place()
        self.shape: Shape | None = None  # as it is made
        self.fields: dict[str, Place] = {}
        self.all_fields = Place()
        self.written: dict[str, None] = {}  # the keys stored after it is made
        self.deleted: dict[str, None] = {}
        self.prototype = Place(owner=self)
        self.function: Function | None = None
        self.captures: list[Place] = []

    def field(self, key: str) -> Place:
        if key not in self.fields:
            self.fields[key] = Place(owner=self)
        return self.fields[key]

    def always_has(self, key: str) -> bool:
        return self.shape is not None and key in self.shape.keys and not self.may_lose(key)

    def may_lose(self, key: str) -> bool:
        return self.in_heap and (key in self.deleted or bool(self.marks & DELETED))

    def places(self) -> list[Place]:
        always = [self.watch, self.contents, self.keys, self.length, self.all_fields, self.prototype]
        return [*always, *self.fields.values(), *self.captures]

    def held(self) -> int:
        """The origins of all that its objects hold."""
        values = self.contents.fact.origins | self.all_fields.fact.origins
        return values | self.prototype.fact.origins | self.keys.fact.origins


class Origins:
    def __init__(self) -> None:
        self.all: list[Origin] = []
        self.of_kind = dict.fromkeys(TRACKED_KINDS, 0)
        self.in_heap = 0
        self.known = 0  # those that stand for one constant, tables aside
        self.of_static: dict[StaticRecord, int] = {}  # all that stand for it, or for its copies from THAW
        self._constants: dict[tuple[type, Constant], Fact] = {}
        self._made: dict[tuple[Value, object], Origin] = {}
        self._long_lists: dict[int, list[Origin]] = {}  # the latest, as many operations see the same origins
        self._gathered: dict[tuple[Origin, ...], Fact] = {}
        self._thawed: dict[Value, Fact] = {}
        for kind in TRACKED_KINDS:
            origin = self.add(kind, in_heap=kind != k.FRACTION)
            origin.marks = ALL_MARKS
            origin.contents.fact = origin.all_fields.fact = ANYTHING
            origin.length.fact = integers(0, MAX_LENGTH)
            origin.prototype.fact = NULL
        self.has_wide_literal = False  # whether the program has one with a code point that does not fit in a byte
        self.ascii = 0  # the origins of texts that are all ASCII
        self._some_fraction = self.add(k.FRACTION, in_heap=False).fact
        self._spelled_in = dict.fromkeys(_ALPHABETS, 0)  # those among them that keep to one alphabet
        self._literals: dict[tuple[int, Fact | None], Fact] = {}
        self.ascii_text = self._add_text(integers(0, MAX_LENGTH), is_ascii=True, in_heap=True).fact
        # Those among them that spell numbers, and so mostly have a code for a hash.
        self.numeral_text = self._add_text(integers(1, MAX_LENGTH), is_ascii=True, in_heap=True).fact
        self.any_character = self._add_text(integers(1, 1), is_ascii=False, in_heap=True).fact

    def add(self, kind: int, in_heap: bool) -> Origin:
        origin = Origin(1 << len(self.all), kind, in_heap)
        self.all.append(origin)
        self.of_kind[kind] |= origin.bit
        if in_heap:
            self.in_heap |= origin.bit
        return origin

    def _add_text(self, lengths: Fact, is_ascii: bool, in_heap: bool) -> Origin:
        origin = self.add(k.TEXT, in_heap)
        origin.length.fact = lengths
        self.ascii |= origin.bit if is_ascii else 0
        return origin

    def _add_literal(self, length: int, alphabet: Fact | None) -> Origin:
        origin = self._add_text(integers(length, length), is_ascii=alphabet is not None, in_heap=False)
        for each in _ALPHABETS:
            self._spelled_in[each] |= origin.bit if each == alphabet or not length else 0
        return origin

    def _any_literal(self, length: int, alphabet: Fact | None) -> Fact:
        if (length, alphabet) not in self._literals:
            self._literals[length, alphabet] = self._add_literal(length, alphabet).fact
        return self._literals[length, alphabet]

    def _alphabet_of(self, text: str) -> Fact | None:
        first, last = ord(min(text, default="\0")), ord(max(text, default="\0"))
        self.has_wide_literal |= last > 0xFF
        return _alphabet_holding(first, last) if last <= LAST_ASCII else None

    def literal_like(self, text: str) -> Fact:
        """Any text in ROM that is as long as this one, and keeps to the same alphabet, or to ASCII if this does."""
        return self._any_literal(len(text), self._alphabet_of(text))

    def ascii_character(self, points: Fact = _ASCII) -> Fact:
        return self._any_literal(1, _alphabet_holding(points.low, points.high))

    def ascii_points(self, texts: Fact) -> Fact:
        """The range of the code points in texts that are all ASCII."""
        among = texts.origins & self.of_kind[k.TEXT]
        return next((alphabet for alphabet, mask in self._spelled_in.items() if not among & ~mask), _ASCII)

    def made_by(self, maker: Value, kind: int, variety: object = None) -> Origin:
        if (maker, variety) not in self._made:
            self._made[maker, variety] = self.add(kind, in_heap=True)
            self._made[maker, variety].maker = maker
        return self._made[maker, variety]

    def among(self, fact: Fact, kind: int) -> list[Origin]:
        if (last := self.all[fact.origins.bit_length() - 1]).bit is fact.origins:  # the usual case, and quick to see
            return [last] if last.kind == kind else []
        return self.listed(fact.origins & self.of_kind[kind])

    def listed(self, mask: int) -> list[Origin]:
        if not mask:
            return []
        if (last := self.all[mask.bit_length() - 1]).bit == mask:
            return [last]
        count = mask.bit_count()
        if count > _LONG_LIST and mask in self._long_lists:
            return self._long_lists[mask][:]
        origins = []
        left = mask
        while left:
            origin = self.all[left.bit_length() - 1]
            origins.append(origin)
            left ^= origin.bit
        origins.reverse()
        if count > _LONG_LIST:
            if len(self._long_lists) == _MOST_LONG_LISTS:
                self._long_lists.clear()
            self._long_lists[mask] = origins[:]
        return origins

    def fact_of(self, origins: list[Origin]) -> Fact:
        """Of the objects of some origins, all of one kind."""
        if len(origins) == 1:
            return origins[0].fact
        if (key := tuple(origins)) not in self._gathered:
            self._gathered[key] = Fact(origins[0].kind, origins=sum(origin.bit for origin in origins))
        return self._gathered[key]

    def prototypes(self) -> int:
        """The origins that some record may inherit from."""
        found = 0
        for origin in self.all:
            found |= origin.prototype.fact.origins
        return found

    def held_by_others(self) -> int:
        """The origins whose objects the program may keep in other objects, or in closures that are so kept."""
        found = 0
        for origin in self.all:
            found |= origin.held() | (origin.bit if origin.marks & ESCAPED else 0) if origin.maker else 0
        closures = self.listed(found & self.of_kind[k.FUNCTION])
        for closure in closures:
            for capture in closure.captures:
                closures += self.listed(capture.fact.origins & self.of_kind[k.FUNCTION] & ~found)
                found |= capture.fact.origins
        return found

    def within(self, holders: int) -> int:
        """The origins of all that these hold, at any depth."""
        found = 0
        pending = self.listed(holders)
        for origin in pending:
            pending += self.listed(origin.held() & ~found)
            found |= origin.held()
        return found

    def restrict(self, fact: Fact, kinds: int) -> Fact:
        dropped = fact.kinds & ~kinds
        if not dropped:
            return fact
        origins = fact.origins
        for kind in TRACKED_KINDS if origins and dropped & _ANY_TRACKED else ():
            if dropped & kind:
                origins ^= origins & self.of_kind[kind]
        fact = Fact(fact.kinds & kinds, fact.low, fact.high, origins)
        return without_integers(fact) if dropped & k.INT else fact

    def without(self, fact: Fact, kind: int, origins: int) -> Fact:
        """The fact less some origins of one kind."""
        left = fact.origins & ~origins
        return Fact(fact.kinds if left & self.of_kind[kind] else fact.kinds & ~kind, fact.low, fact.high, left)

    def kinds_of(self, fact: Fact) -> int:
        """As Value.kinds wants them."""
        return fact.kinds | k.HEAP if fact.origins & self.in_heap else fact.kinds

    def constant_in(self, fact: Fact) -> tuple[Constant] | None:
        """The fact's one value, if it has just one."""
        kinds, low, high, origins = fact.kinds, fact.low, fact.high, fact.origins
        if kinds & (kinds - 1):
            return None
        if origins:
            only = self.all[origins.bit_length() - 1]
            return (only.constant,) if only.bit == origins and only.constant is not None else None
        if low == high:
            return (low,) if kinds == k.INT else (Bits(low & 0xFFFFFFFF),)
        return _SINGLETONS.get(kinds)

    def of_constant(self, constant: Constant) -> Fact:
        key = type(constant), constant
        if key not in self._constants:
            self._constants[key] = self._describe(constant)
        return self._constants[key]

    def _describe(self, constant: Constant) -> Fact:
        kind = kind_of(constant)
        if isinstance(constant, Bits):
            signed = constant.word - (constant.word > BITS_MAX) * (1 << 32)
            return Fact(kind, signed, signed)
        if kind == k.INT and isinstance(constant, int):
            return integers(constant, constant)
        if kind not in self.of_kind:
            return Fact(kind)
        if isinstance(constant, StaticArray | StaticRecord):
            return self._describe_table(constant, None)
        if isinstance(constant, str):
            origin = self._add_literal(len(constant), self._alphabet_of(constant))
        else:
            origin = self.add(kind, in_heap=False)
        origin.constant = constant
        self.known |= origin.bit
        if isinstance(constant, StaticFunction):
            origin.function = constant.function
        return origin.fact

    def of_thawed(self, maker: Value) -> Fact:
        if maker not in self._thawed:
            self._thawed[maker] = self._describe_table(maker.args[0].aux, maker)
        return self._thawed[maker]

    def _describe_table(self, table: StaticArray | StaticRecord, maker: Value | None) -> Fact:
        """Give origins to a constant and all that is in it or, with a `maker`, to copies of them in the heap."""
        shared: dict[tuple[object, ...], Origin] = {}
        seen: dict[Constant, Fact] = {}
        pending: list[tuple[StaticArray | StaticRecord, Origin, int]] = []
        exact_left = _EXACT_CONSTANTS
        sorts: dict[Constant, _Sort] = {}
        sorts_left = _MOST_SORTS
        texts: dict[Place, dict[str, None]] = {}  # these are told apart wherever they are few, as they may be keys

        def hold(place: Place, item: Constant, key: str | None, depth: int, exact: bool) -> None:
            if isinstance(item, str) and not exact:
                texts.setdefault(place, {})[item] = None
            else:
                place.fact = join(place.fact, describe(item, key, depth, exact))

        def describe(item: Constant, key: str | None, depth: int, exact: bool) -> Fact:
            if not isinstance(item, StaticArray | StaticRecord):
                if isinstance(item, str) and not exact:
                    return self.literal_like(item)
                return self._some_fraction if kind_of(item) == k.FRACTION and not exact else self.of_constant(item)
            if item not in seen:
                shape = Shape(tuple(item.fields)) if isinstance(item, StaticRecord) else None
                group = (item,) if exact else (shape, key, depth, sorts.get(item))
                if group not in shared:
                    origin = shared[group] = self.add(kind_of(item), in_heap=maker is not None)
                    origin.shape, origin.maker, origin.prototype.fact = shape, maker, NULL
                    origin.constant = item if exact and not maker else None
                seen[item] = shared[group].fact
                if isinstance(item, StaticRecord):
                    self.of_static[item] = self.of_static.get(item, 0) | shared[group].bit
                pending.append((item, shared[group], depth))
            return seen[item]

        whole = describe(table, None, 0, exact=True)
        for item, origin, depth in pending:
            if isinstance(item, StaticArray):
                exact = len(item.elements) <= min(exact_left, _LONGEST_EXACT_ARRAY)
                exact_left -= len(item.elements) if exact else 0
                if not exact and (found := _sort_records(item.elements, sorts_left)):
                    sorts_left -= len(set(found.values()))
                    sorts |= found
                origin.length.fact = join(origin.length.fact, integers(len(item.elements), len(item.elements)))
                for element in item.elements:
                    hold(origin.contents, element, None, depth + 1, exact)
            else:
                exact = len(item.fields) <= exact_left
                exact_left -= len(item.fields) if exact else 0
                for key, field in item.fields.items():
                    hold(
                        origin.field(key),
                        field,
                        key if len(item.fields) <= _EXACT_CONSTANTS else None,
                        depth + 1,
                        exact,
                    )
        texts_left = _EXACT_TEXTS
        for place, held in texts.items():
            exact = len(held) <= min(MOST_NAMED_KEYS, texts_left)
            texts_left -= len(held) if exact else 0
            for text in held:
                place.fact = join(place.fact, describe(text, None, 0, exact))
        for origin in shared.values():
            for place in origin.fields.values():
                origin.all_fields.fact = join(origin.all_fields.fact, place.fact)
        return whole


def _alphabet_holding(first: int, last: int) -> Fact:
    return next((each for each in _ALPHABETS if each.low <= first and last <= each.high), _ASCII)


class _Sort(NamedTuple):
    """What the records of one origin in a long array have in common, so that a test of one field narrows the rest."""

    kinds: tuple[int, ...]
    tag: tuple[str, Constant] | None  # a key, and the text that it holds


def _sort_records(elements: list[Constant], most: int) -> dict[Constant, _Sort]:
    """Tell them apart by the kinds of their fields, and by the first text that repeats if that makes few enough."""
    records = [each for each in elements if isinstance(each, StaticRecord)]
    if not records or not most:
        return {}
    kinds = {
        each: tuple(k.LOGICAL if isinstance(field, bool) else kind_of(field) for field in each.fields.values())
        for each in records
    }
    tags = [
        key
        for key in records[0].fields
        if all(isinstance(each.fields.get(key), str) for each in records)
        and len({each.fields[key] for each in records}) < len(records)
    ]
    for tag in (*tags[:1], None):
        sorts: dict[Constant, _Sort] = {
            each: _Sort(kinds[each], None if tag is None else (tag, each.fields[tag])) for each in records
        }
        if len(set(sorts.values())) <= most:
            return sorts
    return {}


_SINGLETONS: Final[dict[int, tuple[Constant]]] = {k.NULL: (None,), k.TRUE: (True,), k.FALSE: (False,)}
