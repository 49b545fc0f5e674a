"""What the plain cases of the text operations give for constants. Every other case is left to the runtime."""

import re
from collections.abc import Callable
from string import whitespace
from typing import Final, TypeAlias

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Constant, StaticArray, StaticPattern, StaticRecord
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Value
from toolchain.mcode.primitives import texts
from toolchain.mcode.primitives.numbers import TEXT_TO_NUMBER
from toolchain.patterns.matching import TooSlow, first_match
from toolchain.patterns.paths import path_of
from toolchain.streamline.analysis.copies import intrinsic_called

_LONGEST_REPEATED: Final = 16  # characters of a separator or a replacement
_WHOLE: Final = re.compile(r"-?[0-9]{1,6}")
_NO_NUMBER: Final = re.compile(r"[^0-9]*|.*[^-+.,_ 0-9eE].*", re.DOTALL)
_LARGEST_SUM: Final = 1 << 14  # every number model holds these

Evaluator: TypeAlias = Callable[[list[Constant]], Constant]


class Unforeseen(Exception):
    pass


def _text(operand: Constant) -> str:
    if not isinstance(operand, str):
        raise Unforeseen
    return operand


def _ascii(operand: Constant) -> str:
    if not _text(operand).isascii():
        raise Unforeseen
    return _text(operand)


def _whole(operand: Constant) -> int:
    if type(operand) is not int or abs(operand) > _LARGEST_SUM:
        raise Unforeseen
    return operand


def _elements(operand: Constant) -> list[Constant]:
    if not isinstance(operand, StaticArray):
        raise Unforeseen
    return operand.elements


def _require(condition: object) -> None:
    if not condition:
        raise Unforeseen


def _add(operands: list[Constant]) -> Constant:
    left, right = operands
    if isinstance(left, str):
        return left + _text(right)
    terms = [_whole(each) for each in operands if each is not None]
    return sum(terms) if len(terms) == len(operands) else None


def _subtract(operands: list[Constant]) -> Constant:
    return _whole(operands[0]) - _whole(operands[1])


def _spell(operand: Constant) -> str:
    return "null" if operand is None else operand if isinstance(operand, str) else str(_whole(operand))


def _element(operands: list[Constant]) -> Constant:
    holder, key = operands
    if holder is None or isinstance(holder, StaticRecord):
        return None if holder is None else holder.fields.get(_text(key))
    items = holder if isinstance(holder, str) else _elements(holder)
    return items[_whole(key)] if key is not None and 0 <= _whole(key) < len(items) else None


def _length(operands: list[Constant]) -> Constant:
    (holder,) = operands
    return None if holder is None else len(holder if isinstance(holder, str) else _elements(holder))


def _slice(operands: list[Constant]) -> Constant:
    if operands[0] is None:
        return _spell(None)
    source = _text(operands[0])
    start = 0 if operands[1] is None else _whole(operands[1])
    end = len(source) if operands[2] is None else _whole(operands[2])
    start, end = (bound + len(source) if bound < 0 else bound for bound in (start, end))
    return source[start:end] if 0 <= start <= end <= len(source) else None


def _trim(operands: list[Constant]) -> Constant:
    source, rejects = operands
    return _ascii(source).strip(whitespace) if rejects is None else _text(source).strip(_text(rejects))


def _number(operands: list[Constant]) -> Constant:
    source = _text(operands[0])
    _require(operands[1] is None)
    if _NO_NUMBER.fullmatch(source):
        return None
    _require(_WHOLE.fullmatch(source))
    return _whole(int(source))


def _search(operands: list[Constant]) -> Constant:
    _require(operands[2] is None)
    position = -1 if operands[1] is None else _text(operands[0]).find(_text(operands[1]))
    return None if position < 0 else position


def _replace(operands: list[Constant]) -> Constant:
    source, target, replacement = map(_text, operands)
    _require(target and len(replacement) <= _LONGEST_REPEATED)
    return source.replace(target, replacement)


def _split(operands: list[Constant]) -> Constant:
    source, separator = map(_text, operands)
    _require(separator)
    return StaticArray(list(source.split(separator)))


def _join(operands: list[Constant]) -> Constant:
    separator = _text(operands[1])
    _require(len(separator) <= _LONGEST_REPEATED)
    return separator.join(map(_spell, _elements(operands[0])))


def _sort(operands: list[Constant]) -> Constant:
    _require(operands[1] is None)
    elements = _elements(operands[0])
    return None if None in elements else StaticArray([*sorted(map(_text, elements))])


def _extract(operands: list[Constant]) -> Constant:
    source, pattern = _text(operands[0]), operands[1]
    if not isinstance(pattern, StaticPattern) or operands[2:] != [None, None]:
        raise Unforeseen
    path, names = path_of(pattern.tree), pattern.tree.group_names
    _require(path)
    try:
        bounds = first_match(path or [], source)
    except TooSlow:
        raise Unforeseen from None
    if not bounds:
        return None
    groups: list[Constant] = [
        source[bounds[first] : bounds[first + 1]] if first in bounds else None for first in range(0, 2 * len(names), 2)
    ]
    named = {name: group for name, group in zip(names, groups, strict=True) if name}
    return StaticRecord(named) if named else StaticArray(groups)


def _code_point_at(operands: list[Constant]) -> Constant:
    character = None if operands[0] is None else _element([_text(operands[0]), operands[1]])
    return None if character is None else ord(_text(character))


def _or_null(evaluate: Evaluator) -> Evaluator:
    return lambda operands: None if operands[0] is None else evaluate(operands)


# These are quicker than a table, but may lead to one of the others.
_QUICK: Final[dict[Op, Evaluator]] = {
    ops.SUBTRACT: _subtract,
    ops.GET_INDEX: _element,
    ops.GET_FIELD: _element,
    ops.LENGTH: _length,
    ops.CODE_POINT_AT: _code_point_at,
    ops.FIRST_CODE_POINT: lambda operands: _code_point_at([operands[0], 0]),
    ops.CHARACTER: _or_null(lambda operands: chr(_whole(operands[0]))),
    texts.DIGIT_VALUE: _or_null(lambda operands: _number([chr(_whole(operands[0])), None])),
    texts.LOWER_POINT: _or_null(lambda operands: ord(_ascii(chr(_whole(operands[0]))).lower())),
    texts.UPPER_POINT: _or_null(lambda operands: ord(_ascii(chr(_whole(operands[0]))).upper())),
    ops.NEW_ARRAY: lambda operands: StaticArray(operands),
}
_OPERATIONS: Final[dict[Op, Evaluator]] = {
    **_QUICK,
    ops.ADD: _add,
    ops.TO_TEXT: lambda operands: _spell(operands[0]),
    TEXT_TO_NUMBER: _or_null(_number),
    texts.SLICE_TEXT: _slice,
    texts.TRIM_TEXT: _or_null(_trim),
    texts.LOWER_TEXT: _or_null(lambda operands: _ascii(operands[0]).lower()),
    texts.UPPER_TEXT: _or_null(lambda operands: _ascii(operands[0]).upper()),
    texts.REVERSE_TEXT: lambda operands: _text(operands[0])[::-1],
    texts.SEARCH_TEXT: _or_null(_search),
    texts.STARTS_WITH: lambda operands: _text(operands[0]).startswith(_text(operands[1])),
    texts.ENDS_WITH: lambda operands: _text(operands[0]).endswith(_text(operands[1])),
    texts.REPLACE_TEXT: _replace,
    texts.SPLIT_AT_TEXT: _split,
    texts.JOIN_TEXTS: _join,
}
_INTRINSICS: Final[dict[str, Evaluator]] = {"extract": _or_null(_extract), "sort": _sort}


def evaluator_for(value: Value) -> Evaluator | None:
    """It is given the operands from first_operand on."""
    return _INTRINSICS.get(intrinsic_called(value) or "") or _OPERATIONS.get(value.op)


def first_operand(value: Value) -> int:
    return 2 if value.op is unchecked.CALL_DIRECT else 0


def is_slow(value: Value, result_kinds: int) -> bool:
    if value.op is ops.ADD:
        return bool(result_kinds & k.TEXT)
    return value.op not in _QUICK and value.op is not ops.TO_TEXT and evaluator_for(value) is not None
