"""List the few constants that a value may be, and read a constant table by which of them it is."""

from collections.abc import Sequence
from functools import cache
from typing import Final, TypeAlias

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, StaticArray, StaticRecord
from toolchain.mcode.ir import Function, Value, constant
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.origins import MOST_NAMED_KEYS, Origins
from toolchain.streamline.edit import Fallback, Rewriter

_MOST_NUMBERS: Final = 128

# Literals in order, or a run of whole numbers; then perhaps null. Or else any one constant.
Choices: TypeAlias = tuple[Constant, ...]


def literals_in(origins: Origins, fact: Fact) -> list[str]:
    """In order. There are none unless it is one of a few, or null."""
    if fact.kinds & ~k.NULL != k.TEXT or fact.origins.bit_count() > MOST_NAMED_KEYS:
        return []
    names = [origin.constant for origin in origins.among(fact, k.TEXT)]
    literals = sorted(name for name in names if isinstance(name, str))
    return literals if len(literals) == len(names) else []


def choices_in(origins: Origins, fact: Fact) -> Choices:
    """There are none unless they are few."""
    if fact.kinds in (k.NULL, k.PATTERN):
        return origins.constant_in(fact) or ()
    is_run = fact.kinds & ~k.NULL == k.INT and fact.high - fact.low < _MOST_NUMBERS
    known: Choices = tuple(range(fact.low, fact.high + 1)) if is_run else tuple(literals_in(origins, fact))
    return (*known, None) if known and fact.kinds & k.NULL else known


class Chooser(Rewriter):
    def __init__(self, function: Function) -> None:
        super().__init__(function)
        # One table for each set of names, so that two reads of it can be shared.
        self._table_of = cache(lambda names: StaticRecord({name: index for index, name in enumerate(names)}))

    def is_null(self, value: Value) -> Value:
        return self.emit(ops.SAME, [value, constant(None)])

    def choose(self, sources: dict[Value, Choices], results: Sequence[Constant]) -> Value:
        """There is a result for each combination of choices, and the last source's change the soonest."""
        varying = [(source, choices) for source, choices in sources.items() if len(choices) > 1]
        if all(type(each) is type(results[0]) and each == results[0] for each in results):
            return constant(results[0])
        source, choices = varying[0]
        if len(varying) == 1 and isinstance(choices[0], str):
            return self._by_name(source, choices, results)
        index, stride = constant(0), len(results)
        for source, choices in varying:
            stride //= len(choices)
            offset = self.position(source, choices)
            offset = self.emit(ops.MULTIPLY, [offset, constant(stride)]) if stride > 1 else offset
            index = offset if index.op is ops.CONSTANT else self.emit(ops.ADD, [index, offset])
        return self.emit(ops.GET_INDEX, [constant(StaticArray(list(results))), index])

    def position(self, source: Value, choices: Choices) -> Value:
        null = self._if_null(source, choices, len(choices) - 1)
        if isinstance(choices[0], int):
            found = self.emit(ops.SUBTRACT, [source, constant(choices[0])])
        else:
            table = self._table_of(tuple(name for name in choices if name is not None))
            found = self.emit(ops.GET_INDEX, [constant(table), source])
        return null.join(found) or found

    def _by_name(self, source: Value, choices: Choices, results: Sequence[Constant]) -> Value:
        null = self._if_null(source, choices, results[-1])
        table = StaticRecord({name: each for name, each in zip(choices, results, strict=True) if isinstance(name, str)})
        found = self.emit(ops.GET_INDEX, [constant(table), source])
        return null.join(found) or found

    def _if_null(self, source: Value, choices: Choices, result: Constant) -> Fallback:
        null = Fallback(self, lambda: constant(result))
        if choices[-1] is None:
            null.require(self.is_null(source), expected=False)
        return null
