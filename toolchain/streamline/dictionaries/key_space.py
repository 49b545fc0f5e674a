"""Number all the keys that a dictionary can be given, where each is a few bounded whole numbers or one character."""

from functools import reduce
from math import prod
from typing import Final, NamedTuple

from toolchain.layout.numerals import Labels, is_unambiguous, pattern_of
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import StaticRecord
from toolchain.mcode.ir import KindTest, Value, constant
from toolchain.mcode.primitives.texts import JOIN_TEXTS
from toolchain.streamline.analysis.facts import NOTHING, NULL, Fact, integers, join
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import Origins
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.texts import is_character, points_in
from toolchain.streamline.edit import Fallback, Rewriter
from toolchain.streamline.texts.templates import match_join

CHARACTERS: Final[Labels] = ("\0",)  # the form of a key that is one character, whose number is its code point
_IN_FRACTIONS: Final = (".", "e")


class Key(NamedTuple):
    """The parts of a key at one access."""

    numbers: list[Value]  # for a character, the text
    facts: list[Fact]
    forms: dict[str, Labels]  # by what the word is; with no word there is just one
    word: Value | None = None
    word_may_be_null: bool = False

    @property
    def may_spell_fraction(self) -> bool:
        return any(fact.kinds & k.FRACTION for fact in self.facts)


def computed_key(solver: Solver, key: Value, uses: dict[Value, int]) -> Key | None:
    joined = match_join(solver, key, uses)
    if not joined or CHARACTERS in map(joined.labels, joined.choices):
        return None
    steps = [key.args[0]] if key.op is JOIN_TEXTS else [key, *(arg for step in joined.sums for arg in step.args)]
    spelled = (solver.nodes[step] for step in steps if step.op in (ops.TO_TEXT, ops.NEW_ARRAY))
    known = {arg.value: arg.fact for node in spelled for arg in node.args}
    facts = [known[number] for number in joined.numbers]
    if any(fact.kinds & ~ops.NUMERIC for fact in facts):
        return None
    may_be_null = joined.word in known and bool(known[joined.word].kinds & k.NULL)
    return Key(joined.numbers, facts, {each: joined.labels(each) for each in joined.choices}, joined.word, may_be_null)


def character_key(origins: Origins, key: Node) -> Key | None:
    """Null among its numbers stands for a key that is no character, and so cannot be stored."""
    if key.fact.kinds & ~k.NULL != k.TEXT:
        return None
    points = points_in(origins, key.fact)
    is_sure = key.fact.kinds == k.TEXT and is_character(origins, key.fact)
    return Key([key.value], [points if is_sure else join(points, NULL)], {"": CHARACTERS})


def literal_key(text: str, forms: list[Labels]) -> Key | None:
    if forms == [CHARACTERS]:
        is_plain = len(text) == 1 and text.isascii()
        return Key([constant(text)], [integers(ord(text), ord(text))], {"": CHARACTERS}) if is_plain else None
    for labels in forms:
        if match := pattern_of(labels).fullmatch(text):
            numbers = list(map(int, match.groups()))
            return Key(list(map(constant, numbers)), [integers(each, each) for each in numbers], {"": labels})
    return None


def have_one_reading(forms: list[Labels]) -> bool:
    """Whether keys in these forms are equal only if their forms and numbers are, be those whole, fractions or null."""
    return forms == [CHARACTERS] or all(
        len(labels) == len(forms[0])
        and is_unambiguous(labels, forms[:index])
        and not any(label.startswith(_IN_FRACTIONS) for label in labels[1:])
        and not any("null" in label for label in labels)
        for index, labels in enumerate(forms)
    )


def _places_on(axis: Fact) -> int:
    """Null, which a template spells like any other value, has the last."""
    return axis.high - axis.low + 1 + bool(axis.kinds & k.NULL)


class KeySpace:
    """A block of indexes for each form, with an axis in it for each number."""

    def __init__(self, forms: list[Labels], stored: list[Key]) -> None:
        self.forms = forms
        self.has_characters = forms == [CHARACTERS]
        self.axes = [reduce(join, (key.facts[axis] for key in stored), NOTHING) for axis in range(len(forms[0]))]
        if self.has_characters:
            self.axes = [integers(self.axes[0].low, self.axes[0].high)]
        self.block_size = prod(map(_places_on, self.axes))
        self.size = self.block_size * len(forms)
        has_null = any(axis.kinds & k.NULL for axis in self.axes)
        is_whole = not any(key.may_spell_fraction or key.word_may_be_null for key in stored)
        has_numbers = all(axis.kinds & k.INT for axis in self.axes)
        self.holds_all = is_whole and has_numbers and not (has_null and len(forms) > 1)

    def emit_index(self, rewriter: Rewriter, key: Key, absent: Fallback) -> Value:
        """A key that was counted among the stored ones never takes the other way."""
        starts = {choice: self.forms.index(labels) * self.block_size for choice, labels in key.forms.items()}
        if key.word:
            index = rewriter.emit(ops.GET_INDEX, [constant(StaticRecord(dict(starts))), key.word])
            if key.word_may_be_null:
                absent.require(rewriter.emit(ops.IS_KIND, [index], KindTest(k.INT)))
        else:
            index = constant(*starts.values())
        if self.has_characters:
            key = key._replace(numbers=[rewriter.emit(ops.SOLE_CODE_POINT, list(key.numbers))])
        stride = self.block_size
        for number, fact, axis in zip(key.numbers, key.facts, self.axes, strict=True):
            stride //= _places_on(axis)
            place = _emit_place(rewriter, number, fact, axis, absent)
            step = rewriter.emit(ops.MULTIPLY, [place, constant(stride)]) if stride > 1 else place
            index = rewriter.emit(ops.ADD, [step, index])
        return index


def _emit_place(rewriter: Rewriter, number: Value, fact: Fact, axis: Fact, absent: Fallback) -> Value:
    null = Fallback(rewriter, lambda: constant(_places_on(axis) - 1))
    if fact.kinds & axis.kinds & k.NULL:
        null.require(rewriter.emit(ops.IS_KIND, [number], KindTest(k.NULL)), expected=False)
    if fact.kinds & ~(k.INT | axis.kinds):
        absent.require(rewriter.emit(ops.IS_KIND, [number], KindTest(k.INT)))
    if fact.low < axis.low:
        absent.require(rewriter.emit(ops.LESS_EQUAL, [constant(axis.low), number]))
    if fact.high > axis.high:
        absent.require(rewriter.emit(ops.LESS_EQUAL, [number, constant(axis.high)]))
    place = null.join(rewriter.emit(ops.SUBTRACT, [number, constant(axis.low)]))
    assert place
    return place
