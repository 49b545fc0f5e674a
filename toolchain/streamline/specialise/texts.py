"""Specialise reading a text's code points, and making a text of one."""

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Bits, StaticArray
from toolchain.mcode.ir import Value, constant
from toolchain.mcode.unchecked import ELEMENTS_WORD, TEXT_HASH_WORD, TEXT_LENGTH_WORD, Slot
from toolchain.streamline.analysis.facts import ALL_BITS, MAX_LENGTH, integers
from toolchain.streamline.edit import Fallback
from toolchain.streamline.specialise.context import Specialiser

_NEW_TEXT = k.TEXT | k.HEAP
_ASCII = StaticArray([chr(point) for point in range(128)])


def code_point_at(context: Specialiser, value: Value) -> Value | None:
    fact, index = context.facts_of(value)
    text, position = value.args
    origins = context.origins.among(fact, k.TEXT)
    if not (origins and index.kinds & k.INT and context.guards_pay):
        return context.generic(value)
    slow = context.slow_path(value)
    context.require_kind(slow, text, fact, k.TEXT)
    context.require_kind(slow, position, index, k.INT)
    length = context.load(text, origins, TEXT_LENGTH_WORD, 0, integers(0, MAX_LENGTH))
    slow.require(context.emit(unchecked.INT_LESS if index.low >= 0 else unchecked.INT_BELOW, [position, length]))
    # This word is odd for a wide text, and for a view, which has a pointer there. That much of it never changes.
    word = context.load(text, origins, TEXT_HASH_WORD, 0, ALL_BITS)
    slow.require(context.emit(ops.SAME, [context.emit(ops.BIT_AND, [word, constant(Bits(1))]), constant(Bits(0))]))
    return slow.join(context.emit(unchecked.LOAD_CHARACTER, [text, position]))


def character(context: Specialiser, value: Value) -> Value | None:
    (point,) = context.facts_of(value)
    if not (point.kinds & k.INT and context.guards_pay):
        return context.generic(value)
    slow = context.slow_path(value)
    context.require_kind(slow, value.args[0], point, k.INT)
    slow.require(context.emit(unchecked.INT_LESS, [value.args[0], constant(len(_ASCII.elements))]))
    table = constant(_ASCII)
    return slow.join(context.emit(unchecked.LOAD_ELEMENT, [table, value.args[0]], Slot(ELEMENTS_WORD, 0), k.TEXT))


def numeral(context: Specialiser, value: Value) -> Value | None:
    def spell() -> Value:
        text, *others = [context.emit(ops.TO_TEXT, [each], kinds=_NEW_TEXT) for each in value.args]
        for other in others:
            text = context.emit(ops.ADD, [text, constant(value.aux.separator)], kinds=_NEW_TEXT)
            text = context.emit(ops.ADD, [text, other], kinds=_NEW_TEXT)
        return text

    facts = context.facts_of(value)
    if not all(fact.kinds & k.INT for fact in facts):
        return spell()
    as_text = Fallback(context, spell)
    for number, fact in zip(value.args, facts, strict=True):
        context.require_kind(as_text, number, fact, k.INT)
    if any((bound + value.aux.bias) >> value.aux.bits for fact in facts for bound in (fact.low, fact.high)):
        as_text.require(context.emit(unchecked.NUMERAL_FITS, list(value.args), value.aux))
    return as_text.join(context.emit(unchecked.NUMERAL_CODE, list(value.args), value.aux))
