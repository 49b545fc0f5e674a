"""Carry out dense.py's plans: make arrays for those dictionaries, and index them.

One whose keys are listed is a record of two arrays: its cells, and its keys in the order that they came. Copies
share the second, so in a dictionary that is copied a new key makes a new list.
"""

from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, Shape
from toolchain.mcode.ir import Function, KindTest, Value, constant
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.dictionaries.key_space import Key, KeySpace
from toolchain.streamline.edit import Fallback, Rewriter, new_phi
from toolchain.streamline.tidy import tidy

STORES: Final = (ops.SET_INDEX, ops.SET_FIELD)
_LISTED: Final = Shape(("cells", "keys"))


class Plan(NamedTuple):
    space: KeySpace
    keys: dict[Value, list[Key]]  # one for an access; for a maker, those of its literal
    vacancy: Constant  # what stands for an absent key
    is_listed: bool
    is_copied: bool
    words: int
    gain: float


def _test_for(plan: Plan, test: KindTest) -> KindTest:
    """Of a dictionary or null, once the dictionary has its new form."""
    form = k.RECORD if plan.is_listed else k.ARRAY
    return KindTest(test.wanted & k.NULL | (form if test.wanted & k.RECORD else 0))


class Indexer(Rewriter):
    def __init__(self, solver: Solver, function: Function, plans: dict[Value, Plan]) -> None:
        super().__init__(function)
        self.solver = solver
        self.plans = plans

    def run(self) -> None:
        self.rewrite(lambda value: self._change(value, self.plans[value]) if value in self.plans else self.keep(value))
        tidy(self.function)

    def _change(self, value: Value, plan: Plan) -> Value | None:
        if value.op is ops.NEW_RECORD:
            return self._make(value, plan)
        table = value.args[0]
        if value.op is ops.IS_KIND:
            return self.emit(ops.IS_KIND, [table], _test_for(plan, value.aux))
        if value.op is ops.COPY_RECORD:
            return self._copy(plan, table)
        if value.op is ops.KEYS and not plan.is_listed:  # only their number is wanted
            return self.emit(ops.FILLED_ARRAY, [self._count(plan, table), constant(0)])
        if value.op is ops.KEYS:
            keys = self._keys(table)
            return self.emit(ops.COPY_RANGE, [keys, constant(0), self.emit(ops.LENGTH, [keys]), constant(0)])
        if value.op not in STORES and value.op is not ops.DELETE_KEY:
            return self._read(value, plan)
        self._refuse_nulls(value)
        stored = value.args[2] if value.op in STORES else constant(plan.vacancy)
        self._store(plan, table, plan.keys[value][0], stored)
        return None

    def _make(self, literal: Value, plan: Plan) -> Value:
        table = self.emit(ops.FILLED_ARRAY, [constant(plan.space.size), constant(plan.vacancy)])
        if plan.is_listed:
            table = self.emit(ops.NEW_RECORD, [table, self.emit(ops.NEW_ARRAY, [])], _LISTED)
        for key, held in zip(plan.keys[literal], literal.args, strict=True):
            self._store(plan, table, key, held)
        return table

    def _copy(self, plan: Plan, table: Value) -> Value:
        cells = self.emit(
            ops.COPY_RANGE, [self._cells(plan, table), constant(0), constant(plan.space.size), constant(0)]
        )
        return self.emit(ops.NEW_RECORD, [cells, self._keys(table)], _LISTED) if plan.is_listed else cells

    def _count(self, plan: Plan, cells: Value) -> Value:
        index, header, done = self.start_loop(constant(0)), self.block, self.new_block()
        count = new_phi([])
        header.phis.append(count)
        self.continue_if(self.emit(ops.LESS, [index, constant(plan.space.size)]), done)
        held = Fallback(self, lambda: self.emit(ops.ADD, [count, constant(1)]), cold=False)
        held.require(self._is_vacant(plan, self.emit(ops.GET_INDEX, [cells, index])))
        counted = held.join(count)
        assert counted
        count.args = [constant(0), counted]
        self.go_round(header)
        self.block = done
        return count

    def _cells(self, plan: Plan, table: Value) -> Value:
        return self.emit(ops.GET_FIELD, [table, constant("cells")]) if plan.is_listed else table

    def _keys(self, table: Value) -> Value:
        return self.emit(ops.GET_FIELD, [table, constant("keys")])

    def _store(self, plan: Plan, table: Value, key: Key, stored: Value) -> None:
        outside = Fallback(self, lambda: None)
        cells, index = self._cells(plan, table), plan.space.emit_index(self, key, outside)
        if plan.is_listed:
            new = Fallback(self, lambda: self._list(plan, table, key), cold=False)
            new.require(self._is_vacant(plan, self.emit(ops.GET_INDEX, [cells, index])), expected=False)
            new.join(None)
        self.emit(ops.SET_INDEX, [cells, index, stored])
        outside.join(None)

    def _list(self, plan: Plan, table: Value, character: Key) -> None:
        if not plan.is_copied:
            self.emit(ops.PUSH, [self._keys(table), *character.numbers])
            return
        added = self.emit(ops.NEW_ARRAY, list(character.numbers))
        longer = self.emit(ops.CONCATENATE, [self._keys(table), added, constant(0)])
        self.emit(ops.SET_FIELD, [table, constant("keys"), longer])

    def _read(self, read: Value, plan: Plan) -> Value | None:
        is_test = read.op is ops.HAS_KEY
        absent = Fallback(self, lambda: constant(False if is_test else None), cold=False)
        if plan.vacancy is not None:
            absent.require(self._is_null(read.args[0]), expected=False)
        index = plan.space.emit_index(self, plan.keys[read][0], absent)
        found = self.emit(ops.GET_INDEX, [self._cells(plan, read.args[0]), index])
        if plan.vacancy is not None or is_test:
            absent.require(self._is_vacant(plan, found), expected=False)
        return absent.join(constant(True) if is_test else found)

    def _is_vacant(self, plan: Plan, cell: Value) -> Value:
        return self.emit(ops.SAME, [cell, constant(plan.vacancy)])

    def _is_null(self, value: Value) -> Value:
        return self.emit(ops.IS_KIND, [value], KindTest(k.NULL))

    def _refuse_nulls(self, write: Value) -> None:
        """In the words that the write would have used, which give a key only if it is a field's."""
        table, key = (arg.fact for arg in self.solver.nodes[write].args[:2])

        def into_null() -> Value:
            name = write.args[1] if write.op is ops.SET_FIELD else constant("")
            return self.emit(write.op, [constant(None), name, constant(None)][: len(write.args)])

        def under_null() -> Value:
            return self.emit(write.op, [self.emit(ops.NEW_RECORD, [], Shape(())), constant(None), constant(None)])

        if table.kinds & k.NULL:
            Fallback(self, into_null, fails=True).require(self._is_null(write.args[0]), expected=False)
        if key.kinds & k.NULL and write.op is ops.SET_INDEX:
            Fallback(self, under_null, fails=True).require(self._is_null(write.args[1]), expected=False)
