"""Specialise reading, comparing and joining texts, and what is asked of one ASCII character."""

from functools import partial, reduce
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Bits
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Value, constant
from toolchain.mcode.primitives import tables, texts
from toolchain.mcode.unchecked import TEXT_HASH_WORD, TEXT_LENGTH_WORD, VIEW_BUFFER_WORD, VIEW_START_WORD, Slot
from toolchain.streamline.analysis.facts import ALL_BITS, LAST_ASCII, NOTHING, Fact
from toolchain.streamline.analysis.texts import is_ascii, is_ascii_character, is_inside, lengths_of, may_well_be_wide
from toolchain.streamline.edit import Fallback
from toolchain.streamline.specialise.context import Rule, Specialiser
from toolchain.streamline.texts.characters import ascii_point_of

_NEW_TEXT: Final = k.TEXT | k.HEAP
_SPELLINGS: Final = {k.NULL: "null", k.FALSE: "false", k.TRUE: "true"}
_PLAIN: Final = k.INT | k.TEXT | k.LOGICAL | k.NULL
LOADED_CHARACTERS: Final = 4
_LETTERS: Final = 26
_CASE_BIT: Final = ord("a") - ord("A")


class Text:
    """Emits the reads of a value that is known to be a text."""

    def __init__(self, context: Specialiser, text: Value, fact: Fact) -> None:
        self.context = context
        self.text = text
        self.origins = context.origins.among(fact, k.TEXT)
        self.lengths = lengths_of(context.origins, fact)
        self.is_ascii = is_ascii(context.origins, fact)
        self.has_wide_literal = may_well_be_wide(context.origins, fact)
        self.may_be_view = self.lengths.high > 1 and any(origin.in_heap for origin in self.origins)

    def length(self) -> Value:
        if self.lengths.low == self.lengths.high:
            return constant(self.lengths.low)
        return self.context.load(self.text, self.origins, TEXT_LENGTH_WORD, 0, self.lengths)

    def point_at(self, index: Value, wide: Fallback) -> Value:
        context = self.context
        viewed = Fallback(context, lambda: self._point_in_view(index, wide), cold=False)
        if self.may_be_view or not self.is_ascii:
            # This word is odd for a wide text, and for a view, which has a pointer there. That much never changes.
            word = context.load(self.text, self.origins, TEXT_HASH_WORD, 0, ALL_BITS)
            (viewed if self.may_be_view or self.has_wide_literal else wide).require(self._is_even(word))
        point = viewed.join(context.emit(unchecked.LOAD_CHARACTER, [self.text, index]))
        assert point
        return point

    def first_characters(self, not_flat_and_narrow: Fallback) -> Value:
        """Four bytes, of which those past its end are arbitrary. It is not empty."""
        word = self.context.load(self.text, self.origins, TEXT_HASH_WORD, 0, ALL_BITS)
        not_flat_and_narrow.require(self._is_even(word))
        return self.load_here(self.text, unchecked.CHARACTERS_WORD, k.BITS)

    def _point_in_view(self, index: Value, wide: Fallback) -> Value | None:
        context = self.context
        flat = Fallback(context, lambda: context.emit(unchecked.LOAD_WIDE_CHARACTER, [self.text, index]), cold=False)
        if not self.is_ascii:
            (flat if self.has_wide_literal else wide).require(context.emit(unchecked.IS_VIEW, [self.text]))
        buffer = self.load_here(self.text, VIEW_BUFFER_WORD, k.TEXT | k.HEAP)
        if not self.is_ascii:
            wide.require(self._is_even(self.load_here(buffer, TEXT_HASH_WORD, k.BITS)))
        position = context.emit(unchecked.INT_ADD, [self.load_here(self.text, VIEW_START_WORD, k.INT), index])
        return flat.join(context.emit(unchecked.LOAD_CHARACTER, [buffer, position]))

    def load_here(self, holder: Value, word: int, kinds: int) -> Value:
        """A load that must stay behind its guards."""
        loaded = self.context.emit(unchecked.LOAD_SLOT, [holder], Slot(word, 0), kinds)
        self.context.memory.safe_for[loaded] = NOTHING
        return loaded

    def _is_even(self, word: Value) -> Value:
        bit = self.context.emit(ops.BIT_AND, [word, constant(Bits(1))])
        return self.context.emit(ops.SAME, [bit, constant(Bits(0))])


def _wide_path(context: Specialiser, value: Value, text: Text) -> Fallback:
    """It is taken to be rare, unless the program has such a literal."""
    has_literal = any(not origin.in_heap and not origin.bit & context.origins.ascii for origin in text.origins)
    return context.slow_path(value, cold=not has_literal)


def code_point_at(context: Specialiser, value: Value) -> Value | None:
    fact, index = context.facts_of(value)
    operand, position = value.args
    if not (fact.kinds & k.TEXT and index.kinds & k.INT and context.guards_pay):
        return context.generic(value)
    outside = context.early_failure(context.required[value]) if value in context.required else context.giving_null()
    context.require_kind(outside, operand, fact, k.TEXT)
    context.require_kind(outside, position, index, k.INT)
    text = Text(context, operand, fact)
    if not is_inside(context.solver, context.solver.nodes[value]):
        relation = unchecked.INT_LESS if index.low >= 0 else unchecked.INT_BELOW
        outside.require(context.emit(relation, [position, text.length()]))
    made = context.fact_of(operand)
    is_plain = not made.kinds & ~(k.TEXT | k.NULL) and is_ascii(context.origins, made)
    if is_plain and text.may_be_view and context.is_fixed_in_short_loop(operand):
        may_be_null = bool(made.kinds & k.NULL)
        start = context.emit(unchecked.TEXT_START, [operand], may_be_null)
        buffer = context.emit(unchecked.TEXT_BUFFER, [operand], may_be_null, made.kinds | k.HEAP)
        position = context.emit(unchecked.INT_ADD, [start, position])
        return outside.join(context.emit(unchecked.LOAD_CHARACTER, [buffer, position]))
    wide = _wide_path(context, value, text)
    point = text.point_at(position, wide)
    for _, found in wide.arms:
        assert found
        found.kinds = k.INT
    return outside.join(wide.join(point))


def first_code_point(context: Specialiser, value: Value) -> Value | None:
    (fact,) = context.facts_of(value)
    if not (fact.kinds & k.TEXT and context.guards_pay):
        return context.generic(value)
    none = context.giving_null()
    context.require_kind(none, value.args[0], fact, k.TEXT)
    if is_ascii_character(context.origins, fact):
        return none.join(context.emit(unchecked.ASCII_POINT, value.args[:1]))
    text = Text(context, value.args[0], fact)
    if value.op is ops.SOLE_CODE_POINT:
        none.require(context.emit(ops.SAME, [text.length(), constant(1)]))
        text.may_be_view = False
    elif text.lengths.low == 0:
        none.require(context.emit(unchecked.INT_LESS, [constant(0), text.length()]))
    wide = _wide_path(context, value, text)
    return none.join(wide.join(text.point_at(constant(0), wide)))


def _between(context: Specialiser, point: Value, first: str, count: int) -> Value:
    distance = context.emit(unchecked.INT_SUBTRACT, [point, constant(ord(first))])
    return context.emit(unchecked.INT_BELOW, [distance, constant(count)])


def _is_space(context: Specialiser, point: Value) -> Value | None:
    blank = Fallback(context, lambda: constant(True), cold=False)
    blank.require(context.emit(ops.SAME, [point, constant(ord(" "))]), expected=False)
    return blank.join(_between(context, point, "\t", len("\t\n\v\f\r")))


def _in_case(context: Specialiser, point: Value, other_first: str) -> Value | None:
    changed = Fallback(context, lambda: context.emit(unchecked.INT_XOR, [point, constant(_CASE_BIT)]), cold=False)
    changed.require(_between(context, point, other_first, _LETTERS), expected=False)
    return changed.join(point)


def _digit_value(context: Specialiser, point: Value) -> Value | None:
    other = Fallback(context, lambda: constant(None), cold=False)
    other.require(_between(context, point, "0", 10))
    return other.join(context.emit(unchecked.INT_SUBTRACT, [point, constant(ord("0"))]))


def _text_of(context: Specialiser, point: Value) -> Value:
    return context.emit(unchecked.ASCII_TEXT, [point])


_ON_ASCII: Final[dict[Op, Rule]] = {
    ops.CHARACTER: _text_of,
    texts.CHARACTER_OF: _text_of,
    texts.IS_LETTER: lambda context, point: _between(
        context, context.emit(unchecked.INT_OR, [point, constant(_CASE_BIT)]), "a", _LETTERS
    ),
    texts.IS_LOWER: lambda context, point: _between(context, point, "a", _LETTERS),
    texts.IS_UPPER: lambda context, point: _between(context, point, "A", _LETTERS),
    texts.IS_SPACE: _is_space,
    texts.DIGIT_VALUE: _digit_value,
    texts.LOWER_POINT: lambda context, point: _in_case(context, point, "A"),
    texts.UPPER_POINT: lambda context, point: _in_case(context, point, "a"),
}


def of_code_point(context: Specialiser, value: Value) -> Value | None:
    (fact,) = context.facts_of(value)
    point = value.args[0]
    if not (fact.kinds & k.INT and context.guards_pay):
        return context.generic(value)
    slow = context.slow_path(value)
    # Null has an answer that needs no call, which would have the usual path save its registers.
    other = context.giving_null() if value.op.result & k.NULL else slow
    if value.op.result == k.LOGICAL:
        other = Fallback(context, lambda: constant(False))
    context.require_kind(other, point, fact, k.INT)
    if fact.low < 0 or fact.high > LAST_ASCII:
        slow.require(context.emit(unchecked.INT_BELOW, [point, constant(LAST_ASCII + 1)]))
    result = slow.join(_ON_ASCII[value.op](context, point))
    return result if other is slow else other.join(result)


def _require_texts(context: Specialiser, value: Value, otherwise: Fallback) -> None:
    for operand, fact in zip(value.args, context.facts_of(value), strict=True):
        context.require_kind(otherwise, operand, fact, k.TEXT)


def concatenate(context: Specialiser, value: Value) -> Value | None:
    """An ADD, of which one operand cannot be a number."""
    head, tail = context.facts_of(value)
    numeric = context.origins.restrict(context.fact_of(value), ops.NUMERIC)
    # A failure's message names only kinds, so it need not keep a text that may then never be made.
    named = [constant("") if fact.kinds == k.TEXT else arg for arg, fact in zip(value.args, (head, tail), strict=True)]
    otherwise = Fallback(context, lambda: context.emit(ops.ADD, named), fails=True)
    if head.kinds & ops.NUMERIC and tail.kinds & ops.NUMERIC:
        otherwise = Fallback(context, lambda: context.describe(context.generic(value), numeric))
    _require_texts(context, value, otherwise)
    adds_a_byte = is_ascii_character(context.origins, tail)
    op = ops.TEXT_EXTEND if value in context.knowledge.appends.extended else ops.TEXT_CONCAT
    joined = context.emit(op, list(value.args), adds_a_byte)
    return otherwise.join(context.describe(joined, context.origins.restrict(context.fact_of(value), k.TEXT)))


def to_text(context: Specialiser, value: Value) -> Value | None:
    (fact,) = context.facts_of(value)
    source = value.args[0]
    is_simple = not fact.kinds & ~_PLAIN
    if not context.guards_pay or not (is_simple or fact.kinds & k.INT):
        return context.keep(value)
    if not is_simple:
        other = context.slow_path(value, cold=False)
        context.require_kind(other, source, fact, k.INT)
        return other.join(context.emit(texts.WHOLE_TO_TEXT, [source]))
    others = []
    *rarer, usual = [kind for kind in (*_SPELLINGS, k.TEXT, k.INT) if kind & fact.kinds]

    def spell(kind: int) -> Value:
        if kind in _SPELLINGS:
            return constant(_SPELLINGS[kind])
        return source if kind == k.TEXT else context.emit(texts.WHOLE_TO_TEXT, [source])

    for kind in rarer:
        others.append(Fallback(context, partial(spell, kind), cold=kind == k.NULL))
        others[-1].require(context.is_kind(source, fact.kinds, kind), expected=False)
    result = spell(usual)
    return context.merge([(context.block, result), *(arm for other in others for arm in other.arms)])


def join(context: Specialiser, value: Value) -> Value:
    arrays = context.origins.among(context.facts_of(value)[0], k.ARRAY)
    if any(array.contents.fact.kinds & ~_PLAIN for array in arrays):
        return context.keep(value)
    if may_well_be_wide(context.origins, context.fact_of(value)):
        value.op = texts.JOIN_WIDE
    elif value.args[1].op is ops.CONSTANT and not value.args[1].aux:
        value.op, value.args = texts.CONCAT_ALL, value.args[:1]
    else:
        value.op = texts.JOIN_PLAIN
    return context.keep(value)


def split(context: Specialiser, value: Value) -> Value:
    if lengths_of(context.origins, context.facts_of(value)[1]).low > 1:
        value.op = texts.SPLIT_AT_WORD
    return context.keep(value)


def order_texts(context: Specialiser, value: Value, relation: Op) -> Value | None:
    _require_texts(context, value, context.failure(value))
    difference = context.emit(unchecked.TAG, [context.emit(ops.TEXT_COMPARE, list(value.args))])
    return context.emit(relation, [difference, constant(0)])


def slice_text(context: Specialiser, value: Value) -> Value | None:
    fact, *bounds = context.facts_of(value)
    if not (fact.kinds & k.TEXT and context.guards_pay):
        return context.generic(value)
    if not all(bound.kinds == k.NULL or bound.kinds & k.INT for bound in bounds):
        return context.generic(value)
    slow = context.slow_path(value)
    text, start, end = value.args
    context.require_kind(slow, text, fact, k.TEXT)
    for operand, bound in zip((start, end), bounds, strict=True):
        context.require_kind(slow, operand, bound, k.INT if bound.kinds & k.INT else k.NULL)
    length = Text(context, text, fact).length()
    start, end = (
        context.emit(unchecked.INT_ADD, [operand, length]) if bound.kinds & k.INT and bound.high < 0 else operand
        for operand, bound in zip((start, end), bounds, strict=True)
    )
    if bounds[1].kinds == k.NULL:
        end = length
    else:
        slow.require(context.emit(unchecked.INT_LESS_EQUAL, [end, length]))
    start = constant(0) if bounds[0].kinds == k.NULL else start
    slow.require(context.emit(unchecked.INT_LESS_EQUAL, [start, end]))
    if bounds[0].low < 0:
        slow.require(context.emit(unchecked.INT_LESS_EQUAL, [constant(0), start]))
    return slow.join(context.emit(texts.PIECE_OF, [text, start, end]))


def search(context: Specialiser, value: Value) -> Value | None:
    """Most searches are for one character."""
    fact, sought, first = context.facts_of(value)
    text, target, start = value.args
    is_simple = fact.kinds & k.TEXT and is_ascii_character(context.origins, sought) and first.kinds & (k.INT | k.NULL)
    if not (is_simple and context.guards_pay):
        return context.generic(value)
    slow = context.slow_path(value)
    context.require_kind(slow, text, fact, k.TEXT)
    context.require_kind(slow, target, sought, k.TEXT)
    context.require_kind(slow, start, first, first.kinds & k.INT or k.NULL)
    start = start if first.kinds & k.INT else constant(0)
    slow.require(context.emit(unchecked.INT_BELOW, [start, Text(context, text, fact).length()]))
    found = context.emit(texts.SEARCH_ASCII, [text, ascii_point_of(context, target), start])
    return slow.join(context.describe(found, context.fact_of(value)))


def equal(context: Specialiser, value: Value) -> Value | None:
    """Folding has made SAME of every comparison but those that may be of actors, or of texts made at run time."""
    facts = left, right = context.facts_of(value)
    if not context.guards_pay or left.kinds & right.kinds & k.ACTOR:
        return context.generic(value)
    for operand, fact, other in zip(value.args, facts, reversed(facts), strict=True):
        (literal,) = context.origins.constant_in(other) or (None,)
        if isinstance(literal, str) and literal and literal.isascii() and fact.kinds & k.TEXT:
            return _equal_to_literal(context, operand, fact, literal)
    same = Fallback(context, lambda: constant(True), cold=False)
    same.require(context.emit(ops.SAME, list(value.args)), expected=False)
    different = Fallback(context, lambda: constant(False), cold=False)
    for operand, fact in zip(value.args, facts, strict=True):
        context.require_kind(different, operand, fact, k.TEXT)
    made = [operand for operand, fact in zip(value.args, facts, strict=True) if fact.origins & context.origins.in_heap]
    lengths = [Text(context, operand, fact).length() for operand, fact in zip(value.args, facts, strict=True)]
    different.require(context.emit(ops.SAME, lengths))
    if len(made) == 1:  # two texts in ROM are never equal
        different.require(context.emit(unchecked.OBJECT_IS_STONE, made), expected=False)
    unequal = context.emit(ops.SAME, [context.emit(tables.SAME_CHARACTERS, list(value.args)), constant(Bits(0))])
    return same.join(different.join(context.emit(ops.NOT, [unequal])))


def _equal_to_literal(context: Specialiser, operand: Value, fact: Fact, literal: str) -> Value | None:
    """The length and the first four characters settle most comparisons."""

    def compare_all() -> Value:
        outcome = context.emit(tables.SAME_CHARACTERS, [operand, constant(literal)])
        return context.emit(ops.NOT, [context.emit(ops.SAME, [outcome, constant(Bits(0))])])

    different = Fallback(context, lambda: constant(False), cold=False)
    context.require_kind(different, operand, fact, k.TEXT)
    text = Text(context, operand, fact)
    different.require(context.emit(ops.SAME, [text.length(), constant(len(literal))]))
    unusual = Fallback(context, compare_all, cold=len(literal) <= LOADED_CHARACTERS)
    head = literal[:LOADED_CHARACTERS].encode()
    spare_bits = 8 * (LOADED_CHARACTERS - len(head))
    found = context.emit(ops.SHIFT_LEFT, [text.first_characters(unusual), constant(Bits(spare_bits))])
    different.require(context.emit(ops.SAME, [found, constant(Bits(int.from_bytes(head, "little") << spare_bits))]))
    if len(literal) > LOADED_CHARACTERS:
        unusual.require(context.emit(ops.SAME, [operand, constant(literal)]))
    return different.join(unusual.join(constant(True)))


def numeral(context: Specialiser, value: Value) -> Value | None:
    form, parts = value.aux

    def spell() -> Value:
        pieces = [
            constant(part) if isinstance(part, str) else context.emit(ops.TO_TEXT, [value.args[part]], kinds=_NEW_TEXT)
            for part in parts
        ]
        return reduce(lambda text, piece: context.emit(ops.ADD, [text, piece], kinds=_NEW_TEXT), pieces)

    count = len(form.labels)
    operands, facts = value.args[: count + 1], context.facts_of(value)[: count + 1]
    if not all(fact.kinds & k.INT for fact in facts):
        return spell()
    as_text = Fallback(context, spell)
    for operand, fact in zip(operands, facts, strict=True):
        context.require_kind(as_text, operand, fact, k.INT)
    if any((bound + form.bias) >> form.bits for fact in facts[:count] for bound in (fact.low, fact.high)):
        as_text.require(context.emit(unchecked.NUMERAL_FITS, operands[:count], form))
    return as_text.join(context.emit(unchecked.NUMERAL_CODE, operands, form))


RULES: Final[dict[Op, Rule]] = {
    **dict.fromkeys(_ON_ASCII, of_code_point),
    ops.CODE_POINT_AT: code_point_at,
    ops.FIRST_CODE_POINT: first_code_point,
    ops.SOLE_CODE_POINT: first_code_point,
    ops.TO_TEXT: to_text,
    ops.EQUAL: equal,
    texts.JOIN_TEXTS: join,
    texts.SPLIT_AT_TEXT: split,
    texts.SLICE_TEXT: slice_text,
    texts.SEARCH_TEXT: search,
}
