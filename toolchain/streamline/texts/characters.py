"""Work with the code point of a text of one character, such as `text[i]`, wherever that is all that is needed of it.

Then no text is made, and a comparison is one of integers.  Needs: kinds.  Keeps: SSA.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import StaticArray
from toolchain.mcode.ir import Function, Value, constant
from toolchain.mcode.primitives import texts
from toolchain.mcode.primitives.numbers import TEXT_TO_NUMBER
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.origins import Origins
from toolchain.streamline.analysis.texts import is_character
from toolchain.streamline.demands import requirement
from toolchain.streamline.edit import Rewriter, resolve
from toolchain.streamline.tidy import tidy

_ORDERINGS: Final = (ops.LESS, ops.LESS_EQUAL)
_CASES: Final = {texts.LOWER_TEXT: texts.LOWER_POINT, texts.UPPER_TEXT: texts.UPPER_POINT}
# The operands that must all be characters, for an operation to be worth doing on their code points.
_OPERANDS: Final = {
    **dict.fromkeys(_ORDERINGS, (0, 1)),
    **dict.fromkeys((*_CASES, texts.IS_WHITESPACE, TEXT_TO_NUMBER), (0,)),
    texts.SEARCH_TEXT: (1,),
}
_LEAST_RUNS_FOR_TABLE: Final = 50.0


def expose_characters(rewriter: Rewriter, value: Value, origins: Origins, facts: list[Fact]) -> None:
    """While there are facts, spell out for use_code_points which operands are characters."""
    indexes = _OPERANDS.get(value.op, ())
    if indexes and all(is_character(origins, facts[index]) for index in indexes):
        for index in indexes:
            if value.args[index].op is not ops.CONSTANT and (value.op is not texts.SEARCH_TEXT or _is_listed(value)):
                point = rewriter.emit(ops.FIRST_CODE_POINT, [value.args[index]])
                value.args[index] = rewriter.emit(ops.CHARACTER, [point])


def use_code_points(function: Function) -> None:
    if any(value.op is ops.CHARACTER or _indexes_text(value) for value in function.values()):
        rewriter = _PointRewriter(function)
        rewriter.rewrite(rewriter.rule)
        tidy(function)


def is_text_or_null(value: Value) -> bool:
    return value.kinds & ~(k.NULL | k.HEAP) == k.TEXT


def _indexes_text(value: Value) -> bool:
    if value.op is not ops.GET_INDEX:
        return False
    text, index = value.args
    return is_text_or_null(text) and not index.kinds & ~ops.NUMERIC


def _is_listed(search: Value) -> bool:
    """Whether it searches the whole of an ASCII literal."""
    source, _, start = search.args
    return source.op is ops.CONSTANT and source.kinds == k.TEXT and source.aux.isascii() and start.kinds == k.NULL


def _positions(source: str) -> StaticArray:
    """What `search` gives for each code point."""
    found = [source.find(chr(point)) for point in range(ord(max(source, default="\0")) + 1)]
    return StaticArray([None if position < 0 else position for position in found])


class _PointRewriter(Rewriter):
    def rule(self, value: Value) -> Value | None:
        if _indexes_text(value):
            return self.emit(ops.CHARACTER, [self.emit(ops.CODE_POINT_AT, value.args)])
        value.args = [resolve(arg, self.replacements) for arg in value.args]
        return (any(arg.op is ops.CHARACTER for arg in value.args) and self._on_points(value)) or self.keep(value)

    def _on_points(self, value: Value) -> Value | None:
        op = value.op
        points = [point for arg in value.args if (point := point_of(arg))]
        if op is texts.SEARCH_TEXT and value.args[1].op is ops.CHARACTER and _is_listed(value):
            if self.original.cold or self.function.weight * self.original.weight < _LEAST_RUNS_FOR_TABLE:
                return None
            return self.emit(ops.GET_INDEX, [constant(_positions(value.args[0].aux)), value.args[1].args[0]])
        if op is TEXT_TO_NUMBER and value.args[0].op is ops.CHARACTER and value.args[1].kinds == k.NULL:
            return self.emit(texts.DIGIT_VALUE, points)
        if len(points) < len(value.args):
            return None
        if op in _ORDERINGS:  # past a text's end, the message must still speak of texts
            for index, point in enumerate(points):
                self.keep(requirement(value, index, point))
        if op in (ops.EQUAL, ops.SAME) or op in _ORDERINGS:
            return self.emit(op, points)
        if op in _CASES:
            return self.emit(ops.CHARACTER, [self.emit(_CASES[op], points)])
        if op is texts.IS_WHITESPACE:
            return self.emit(texts.IS_SPACE, points)
        return points[0] if op in (ops.FIRST_CODE_POINT, ops.SOLE_CODE_POINT) else None


def point_of(value: Value) -> Value | None:
    if value.op is ops.CONSTANT and value.kinds == k.TEXT and len(value.aux) == 1:
        return constant(ord(value.aux))
    return value.args[0] if value.op is ops.CHARACTER else None


def ascii_point_of(rewriter: Rewriter, character: Value) -> Value:
    """Of a text that is known to be one ASCII character, once operations are specialised."""
    if character.op is unchecked.ASCII_TEXT:
        return character.args[0]
    return (
        constant(ord(character.aux))
        if character.op is ops.CONSTANT
        else rewriter.emit(unchecked.ASCII_POINT, [character])
    )
