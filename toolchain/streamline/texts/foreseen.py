"""Make at build time all the texts that a join can give, where each part is one of a few literals or small numbers.

`${state}_${facing}` becomes a read of a constant table. It then gives literals, which are compared by address, and
which name fields. A join that is only looked up may have many more results, as just the keys among them are made.
Such literals are put in order by their positions in those tables.  Needs: facts, weights.  Keeps: SSA.
"""

from collections.abc import Collection
from functools import cache, partial
from itertools import product
from math import prod
from typing import Final, NamedTuple

from toolchain.layout.numerals import numeral_code
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import StaticArray, StaticRecord
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.mcode.primitives import texts
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.origins import ESCAPED, MOST_NAMED_KEYS
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Fallback, Rewriter, find_uses
from toolchain.streamline.tidy import tidy

_LEAST_RUNS: Final = 2.0
_MOST_PARTS: Final = 12
_MOST_CHARACTERS: Final = 1024  # in one table
_MOST_LOOKED_UP: Final = 1024  # results of one join
_CASES: Final = {texts.LOWER_TEXT: str.lower, texts.UPPER_TEXT: str.upper}


# Operands: the parts; aux: their choices, and the results.
_FORESEEN: Final = Op("foreseen", None, k.TEXT)
_POSITION: Final = Op("position", (k.TEXT,), k.INT)  # aux: the literals that it may be, in order

Choices = dict[str | int | None, str]  # what each value of a part adds to the text


class _Part(NamedTuple):
    source: Value
    choices: Choices


class ForeseenJoins:
    """Plans for one function. The folder then hands it each value."""

    def __init__(self, solver: Solver, function: Function) -> None:
        self.solver = solver
        self.function = function
        self.joins: dict[Value, tuple[list[_Part], list[str]]] = {}  # the parts and results of each whole one
        self.steps: set[Value] = set()  # the sums in those
        self._uses = cache(partial(find_uses, function))
        candidates = [
            value
            for block in function.blocks
            if self._is_busy(block)
            for value in block.body
            if (value.op is ops.ADD or value.op in _CASES) and solver.nodes[value].fact.kinds & k.TEXT
        ]
        inner = {arg for value in candidates for arg in value.args}
        for value in candidates:
            if value not in inner:
                self._plan(value)

    def _is_busy(self, block: Block) -> bool:
        return not block.cold and self.function.weight * block.weight >= _LEAST_RUNS

    def _plan(self, whole: Value) -> None:
        parts: list[_Part] = []
        steps: list[Value] = []
        pending = [(whole, self.solver.nodes[whole].fact)]
        while pending:
            value, fact = pending.pop()
            if value.op is ops.ADD:
                operands = [arg.fact for arg in self.solver.nodes[value].args]
                if k.TEXT not in (each.kinds for each in operands) or len(steps) == _MOST_PARTS:
                    return
                steps.append(value)
                pending += reversed(list(zip(value.args, operands, strict=True)))
            elif part := self._part(value, fact):
                parts.append(part)
            else:
                return
        count = prod(len(part.choices) for part in parts)
        keys = self._keys_read_by(whole) if MOST_NAMED_KEYS < count <= _MOST_LOOKED_UP else None
        if count > MOST_NAMED_KEYS and keys is None:
            return
        results = ["".join(texts) for texts in product(*(part.choices.values() for part in parts))]
        # A table takes a numeral as a code, and characters have code points.
        if all(map(numeral_code, results)) or all(len(each) == 1 for each in results):
            return
        if keys is not None:
            miss = min((each for each in results if each not in keys), default="")
            results = [each if each in keys else miss for each in results]
        if sum(map(len, set(results))) <= _MOST_CHARACTERS:
            self.joins[whole] = parts, results
            self.steps.update(steps)

    def _keys_read_by(self, join: Value) -> set[str] | None:
        """All the keys of the records that it is looked up in, if they are known and it has no other use."""
        keys: set[str] = set()
        names = [join]
        for name in names:
            for _, user in self._uses()[name]:
                if user and user.op is ops.PHI:
                    names += [user] * (user not in names)
                    continue
                if not user or user.op not in (ops.GET_INDEX, ops.HAS_KEY) or user.args[0] is name:
                    return None
                receiver = self.solver.nodes[user].args[0].fact
                if receiver.kinds & ~k.NULL != k.RECORD:
                    return None
                for origin in self.solver.origins.among(receiver, k.RECORD):
                    has_others = origin.contents.fact.kinds or origin.prototype.fact.origins or origin.marks & ESCAPED
                    if has_others or not origin.shape:
                        return None
                    keys.update(origin.shape.keys, origin.written, origin.fields)
        return keys

    def _part(self, value: Value, fact: Fact) -> _Part | None:
        is_shown, change = value.op is ops.TO_TEXT, _CASES.get(value.op)
        if is_shown or change:
            value, fact = value.args[0], self.solver.nodes[value].args[0].fact
        if is_shown and fact.kinds == k.INT and fact.high - fact.low < MOST_NAMED_KEYS:
            return _Part(value, {number: str(number) for number in range(fact.low, fact.high + 1)})
        names = self._literals_in(fact)
        if not names or (change and (fact.kinds & k.NULL or not all(map(str.isascii, names)))):
            return None
        choices: Choices = {name: change(name) if change else name for name in names}
        return _Part(value, choices | {None: "null"} if is_shown and fact.kinds & k.NULL else choices)

    def _literals_in(self, fact: Fact) -> list[str]:
        """In order. There are none unless it is one of a few, or null."""
        if fact.kinds & ~k.NULL != k.TEXT or fact.origins.bit_count() > MOST_NAMED_KEYS:
            return []
        names = [origin.constant for origin in self.solver.origins.among(fact, k.TEXT)]
        literals = sorted(name for name in names if isinstance(name, str))
        return literals if len(literals) == len(names) else []

    def _compare_positions(self, rewriter: Rewriter, test: Value) -> None:
        facts = [arg.fact for arg in self.solver.nodes[test].args]
        left, right = map(self._literals_in, facts)
        names = tuple(sorted({*left, *right}))
        if not (left and right and max(map(len, names)) > 1):
            return
        failure = Fallback(rewriter, lambda: rewriter.emit(test.op, list(test.args)), fails=True)
        for operand, fact in zip(test.args, facts, strict=True):
            if fact.kinds & k.NULL:
                failure.require(_is_null(rewriter, operand), expected=False)
        test.args = [rewriter.emit(_POSITION, [operand], names) for operand in test.args]

    def rewrite(self, rewriter: Rewriter, value: Value, harmless: set[Value]) -> Value | None:
        """Gives what stands for a whole join. Its steps can no longer disrupt, so they go unless they are used."""
        if value in self.steps and value not in harmless:
            facts = [arg.fact for arg in self.solver.nodes[value].args]
            doubtful = int(facts[0].kinds == k.TEXT)
            operands = [arg if index == doubtful else constant("") for index, arg in enumerate(value.args)]
            failure = Fallback(rewriter, lambda: rewriter.emit(ops.ADD, operands), fails=True)
            failure.require(_is_null(rewriter, value.args[doubtful]), expected=False)
            harmless.add(value)
        if value.op in (ops.LESS, ops.LESS_EQUAL) and value.args[0].kinds & k.TEXT and self._is_busy(rewriter.original):
            self._compare_positions(rewriter, value)
        if value not in self.joins:
            return None
        parts, results = self.joins[value]
        return rewriter.emit(_FORESEEN, [part.source for part in parts], ([part.choices for part in parts], results))


def read_foreseen_texts(function: Function) -> None:
    """It comes after the passes that need a fact for every read."""
    if any(value.op in (_FORESEEN, _POSITION) for value in function.values()):
        reader = _Reader(function)
        reader.rewrite(reader.rule)
        tidy(function)


class _Reader(Rewriter):
    def __init__(self, function: Function) -> None:
        super().__init__(function)
        # One table for each set of names, so that two reads of it can be shared.
        self._table_of = cache(lambda names: StaticRecord({name: index for index, name in enumerate(names)}))

    def rule(self, value: Value) -> Value | None:
        if value.op is _POSITION:
            return self._position(value.args[0], value.aux)
        return self._read(value) if value.op is _FORESEEN else self.keep(value)

    def _read(self, join: Value) -> Value:
        parts, results = join.aux
        index = None
        stride = len(results)
        for source, choices in zip(join.args, parts, strict=True):
            stride //= len(choices)
            if len(choices) > 1:
                offset = self.emit(ops.MULTIPLY, [self._position(source, choices), constant(stride)], kinds=k.INT)
                index = self.emit(ops.ADD, [index, offset], kinds=k.INT) if index else offset
        if not index:
            return constant(results[0])
        return self.emit(ops.GET_INDEX, [constant(StaticArray(list(results))), index], kinds=k.TEXT)

    def _position(self, source: Value, choices: Collection[str | int | None]) -> Value:
        first = next(iter(choices))
        if isinstance(first, int):
            return self.emit(ops.SUBTRACT, [source, constant(first)], kinds=k.INT)
        null = Fallback(self, lambda: constant(len(choices) - 1))
        if None in choices:
            null.require(_is_null(self, source), expected=False)
        table = self._table_of(tuple(name for name in choices if name is not None))
        position = null.join(self.emit(ops.GET_INDEX, [constant(table), source], kinds=k.INT))
        assert position
        return position


def _is_null(rewriter: Rewriter, value: Value) -> Value:
    return rewriter.emit(ops.SAME, [value, constant(None)])
