"""Work out at build time all that an expression on texts can give, where each input is one of a few constants.

`${state}_${facing}`, or `array(line, " ")` for a line of a constant list, becomes a read of a constant table. It then
gives literals, which are compared by address, which name fields, and which may be inputs to more such expressions.
Literals are also put in order by their positions in a table.  Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from functools import cache, partial
from itertools import product
from math import prod
from typing import Final, NamedTuple

from toolchain.layout.numerals import numeral_code
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, Marker, StaticArray, StaticRecord, kind_of
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.mcode.primitives.texts import SPLIT_AT_TEXT
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import CHANGED, COMPARED, ESCAPED, MOST_NAMED_KEYS
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Fallback, count_uses, find_uses
from toolchain.streamline.texts.choices import Choices, Chooser, choices_in, literals_in
from toolchain.streamline.texts.evaluation import Unforeseen, evaluator_for, first_operand, is_slow
from toolchain.streamline.texts.templates import match_join
from toolchain.streamline.tidy import tidy

_LEAST_RUNS: Final = 2.0
_MOST_RESULTS: Final = 1024  # in one table
_MOST_WORK: Final = 256 * 1024  # bytes of operands, for all of them
_MOST_STEPS: Final = 24  # one inside another
_MOST_BYTES: Final = 16 * 1024  # of ROM, for one table
_BYTES_FOR_ANY: Final = 2048  # a larger table must be earned
_BYTES_FOR_RUN: Final = 8
_OBJECT_BYTES: Final = 16
_NEVER: Final = Marker.DELETED  # the result for inputs with which the program does not get this far


class _Table(NamedTuple):
    sources: dict[Value, Choices]
    results: list[Constant]  # as Chooser.choose wants them
    steps: list[Value]  # the operands that have tables of their own


class Allowance:
    """What one program's tables may still take."""

    def __init__(self) -> None:
        self.rom_bytes = 64 * 1024
        self.work = 8 * _MOST_WORK


def foresee_texts(solver: Solver, allowance: Allowance) -> bool:
    """Tells whether it changed anything."""
    changed = False
    for function in sorted(solver.results, key=lambda each: -each.weight):
        plan = _Plan(solver, function, allowance)
        if plan.chosen or plan.orders:
            reader = _Reader(plan)
            reader.rewrite(reader.rule)
            tidy(function, plan.steps)
            changed = True
    return changed


class _Plan:
    def __init__(self, solver: Solver, function: Function, allowance: Allowance) -> None:
        self.solver = solver
        self.function = function
        self.allowance = allowance
        self.tables: dict[Value, _Table | None] = {}
        self.chosen: dict[Value, _Table] = {}
        self.steps: set[Value] = set()  # those, and all that they stand for
        self.doubtful: dict[Value, int] = {}  # for a sum of texts, the operand that may be null
        self.orders: dict[Value, Choices] = {}
        self._uses = cache(partial(find_uses, function))
        self._use_counts = cache(partial(count_uses, function))
        slow: list[tuple[Block, Value]] = []
        for block in function.blocks:
            for value in block.body if block in solver.live_blocks and not block.cold else ():
                kinds = solver.nodes[value].fact.kinds
                if kinds and is_slow(value, kinds):
                    slow.append((block, value))
                elif value.op in (ops.LESS, ops.LESS_EQUAL) and function.weight * block.weight >= _LEAST_RUNS:
                    self._order(value)
        # The start of a template costs little, as the whole is made in one step.
        starts = {arg for _, value in slow if value.op is ops.ADD for arg in value.args if arg.op is ops.ADD}
        for block, value in slow:
            if value not in starts or self._use_counts()[value] > 1:
                self._consider(value, function.weight * block.weight)

    def _order(self, test: Value) -> None:
        left, right = (literals_in(self.solver.origins, arg.fact) for arg in self.solver.nodes[test].args)
        names = tuple(sorted({*left, *right}))
        if left and right and max(map(len, names)) > 1:
            self.orders[test] = names

    def _consider(self, value: Value, runs: float) -> None:
        # A long literal is mostly cut up just once, and then its pieces are used often.
        table = self._table_for(value, 0) if runs >= _LEAST_RUNS or value.op is SPLIT_AT_TEXT else None
        if not table:
            return
        possible: list[Constant] = [each for each in table.results if each is not _NEVER]
        if not possible or self._has_quicker_way(value, table, possible):
            return
        if value.op is not SPLIT_AT_TEXT and self.is_marked(value, CHANGED | COMPARED):
            return
        results = self._as_seen(value, [possible[0] if each is _NEVER else each for each in table.results])
        size = 4 * len(results) + _bytes_of(results)
        if size <= min(_MOST_BYTES, _BYTES_FOR_ANY + _BYTES_FOR_RUN * runs, self.allowance.rom_bytes):
            self.allowance.rom_bytes -= size
            self.chosen[value] = table._replace(results=results)
            self._take(value)

    def _take(self, step: Value) -> None:
        table = self.tables[step]
        if table and step not in self.steps:
            self.steps.add(step)
            for operand in table.steps:
                self._take(operand)

    def _has_quicker_way(self, value: Value, table: _Table, results: list[Constant]) -> bool:
        """A table takes a numeral as a code, and characters have code points."""
        if len(table.results) == 1:
            return False
        texts = [each for each in results if isinstance(each, str)]
        if texts and (all(map(numeral_code, texts)) or all(len(each) == 1 for each in texts)):
            return True
        return len(results) > MOST_NAMED_KEYS and match_join(self.solver, value, self._use_counts()) is not None

    def is_marked(self, value: Value, marks: int) -> bool:
        origins = self.solver.origins
        objects = self.solver.nodes[value].fact.origins & (origins.of_kind[k.ARRAY] | origins.of_kind[k.RECORD])
        return any(origin.marks & marks for origin in origins.listed(objects))

    def _as_seen(self, value: Value, results: list[Constant]) -> list[Constant]:
        """Of texts that are only looked up, one can stand for all that are no keys."""
        keys = self._keys_read_by(value) if len(results) > MOST_NAMED_KEYS else None
        if keys is None:
            return results
        miss = next((each for each in results if each not in keys), None)
        return [each if each in keys else miss for each in results]

    def _keys_read_by(self, value: Value) -> set[str] | None:
        """All the keys of the records that it is looked up in, if they are known and it has no other use."""
        keys: set[str] = set()
        names = [value]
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

    def _table_for(self, value: Value, depth: int) -> _Table | None:
        if value not in self.tables:
            self.tables[value] = self._work_out(value, depth) if depth < _MOST_STEPS and evaluator_for(value) else None
        return self.tables[value]

    def _work_out(self, value: Value, depth: int) -> _Table | None:
        first = first_operand(value)
        nodes = self.solver.nodes[value].args[first:]
        operands: list[_Table] = []
        sources: dict[Value, Choices] = {}
        steps: list[Value] = []
        for arg, node in zip(value.args[first:], nodes, strict=True):
            if not (operand := self._operand(arg, node, depth)):
                return None
            operands.append(operand)
            steps += [arg] * (operand is self.tables.get(arg))
            for source, choices in operand.sources.items():  # each holds here, as it did where it was used
                if source not in sources or len(choices) < len(sources[source]):
                    sources[source] = choices
        count = prod(map(len, sources.values()))
        work = count * sum(_bytes_of(each.results) // len(each.results) + 1 for each in operands)
        if count > _MOST_RESULTS or work > min(_MOST_WORK, self.allowance.work):
            return None
        self.allowance.work -= work
        columns = [_column(operand, sources, node.fact.kinds) for operand, node in zip(operands, nodes, strict=True)]
        if value.op is ops.ADD:
            self._rule_out_null(value, columns)
        evaluate = evaluator_for(value)
        assert evaluate
        rows = [[column[row] for column in columns] for row in range(count)]
        try:
            results = [_NEVER if _NEVER in row else evaluate(row) for row in rows]
        except Unforeseen:
            return None
        return _Table(sources, results, steps)

    def _operand(self, arg: Value, node: Node, depth: int) -> _Table | None:
        choices = choices_in(self.solver.origins, node.fact)
        if len(choices) == 1:
            return _Table({}, list(choices), [])
        table = self._table_for(arg, depth + 1)
        is_no_larger = table and (not choices or len(table.sources) == 1 or len(table.results) <= len(choices))
        if is_no_larger and not self.is_marked(arg, CHANGED):
            return table
        return _Table({arg: choices}, list(choices), []) if choices else None

    def _rule_out_null(self, total: Value, columns: list[list[Constant]]) -> None:
        """Null and a text disrupt."""
        for index in (0, 1):
            if None in columns[index] and all(isinstance(each, str) or each is _NEVER for each in columns[1 - index]):
                self.doubtful[total] = index
                columns[index] = [_NEVER if each is None else each for each in columns[index]]
                return


def _column(operand: _Table, sources: dict[Value, Choices], kinds: int) -> list[Constant]:
    """Its result for each combination of more sources than its own."""
    found = dict(zip(product(*operand.sources.values()), operand.results, strict=True))
    places = [list(sources).index(source) for source in operand.sources]
    results = [found.get(tuple([row[place] for place in places]), _NEVER) for row in product(*sources.values())]
    return [each if kind_of(each) & kinds else _NEVER for each in results]


def _bytes_of(constants: list[Constant]) -> int:
    distinct = dict.fromkeys(constants)
    held = [item for each in distinct if isinstance(each, StaticArray) for item in each.elements]
    held += [item for each in distinct if isinstance(each, StaticRecord) for item in each.fields.values()]
    size = sum(_OBJECT_BYTES + len(each) for each in distinct if isinstance(each, str))
    size += sum(_OBJECT_BYTES for each in distinct if isinstance(each, StaticArray | StaticRecord))
    return size + 4 * len(held) + _bytes_of(held) if held else size


class _Reader(Chooser):
    def __init__(self, plan: _Plan) -> None:
        super().__init__(plan.function)
        self.plan = plan

    def rule(self, value: Value) -> Value | None:
        plan = self.plan
        if value in plan.orders:
            self._compare_positions(value)
        if value in plan.steps and value in plan.doubtful:
            doubtful = value.args[plan.doubtful[value]]
            operands = [arg if arg is doubtful else constant("") for arg in value.args]
            failure = Fallback(self, lambda: self.emit(ops.ADD, operands), fails=True)
            failure.require(self.is_null(doubtful), expected=False)
        if value not in plan.chosen:
            return self.keep(value)
        found = self.choose(plan.chosen[value].sources, plan.chosen[value].results)
        if plan.is_marked(value, CHANGED | COMPARED):
            return self.emit(ops.COPY_RANGE, [found, constant(0), self.emit(ops.LENGTH, [found]), constant(0)])
        return found

    def _compare_positions(self, test: Value) -> None:
        operands = list(test.args)
        failure = Fallback(self, lambda: self.emit(test.op, operands), fails=True)
        for operand, node in zip(operands, self.plan.solver.nodes[test].args, strict=True):
            if node.fact.kinds & k.NULL:
                failure.require(self.is_null(operand), expected=False)
        test.args = [self.position(operand, self.plan.orders[test]) for operand in operands]
