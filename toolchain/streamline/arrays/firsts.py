"""Never make an array that a loop pushes onto, if it is only counted and read at its start, as in `filter(a, test)[0]`.

Two variables stand for it. If the loop does nothing else, and the count is not wanted, it stops at the first element.
Needs: which operations cannot disrupt.  Keeps: SSA, weights.
"""

from collections.abc import Container
from typing import Final, NamedTuple

from toolchain.graph import Loop
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, DISRUPTS, WRITES
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.streamline.edit import (
    Fallback,
    Rewriter,
    Use,
    blocks_after,
    find_uses,
    homes_in,
    merges_with_null,
    new_phi,
    operations_in,
    split_edge,
)
from toolchain.streamline.loops.counted import counter_of, is_library_step
from toolchain.streamline.objects.scalars import replace_scalars
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.tidy import tidy

_WHEN_EMPTY: Final = {ops.GET_INDEX: None, ops.LENGTH: 0}  # what each way to read the array gives


class _Plan(NamedTuple):
    array: Value
    push: Value
    reads: list[Value]  # of the array, or of a merge of it and null


def keep_only_firsts(function: Function, harmless: Container[Value]) -> None:
    arrays = [value for value in function.values() if value.op is ops.ARRAY_FOR_RANGE]
    if not arrays:
        return
    uses, homes = find_uses(function), homes_in(function)
    plans = [plan for array in arrays if (plan := _plan_for(array, uses, homes))]
    if not plans:
        return
    keeper, loops = _Keeper(function), function.dominators().loops()
    for plan in plans:
        loop = loops.get(homes[plan.push])
        if not loop or loop.parent is not loops.get(homes[plan.array]):
            continue
        is_innermost = all(loops[block] is loop for block in loop.blocks)
        if is_innermost and _may_stop(loop, plan, uses, harmless):
            keeper.exits[plan.push] = split_edge(function, loop.header, loop.header.succs[1])
    for plan in plans:
        keeper.prepare(plan, homes)
    keeper.rewrite(keeper.rule)
    tidy(function, harmless)
    replace_scalars(function)


def _plan_for(array: Value, uses: dict[Value, list[Use]], homes: dict[Value, Block]) -> _Plan | None:
    users = [user for _, user in uses[array]]
    pushes = [user for user in users if user and user.op is ops.PUSH and user.args[1] is not array]
    merges = list(dict.fromkeys(user for user in users if user and merges_with_null(user, array)))
    others = [user for name in (array, *merges) for _, user in uses[name] if user not in pushes and user not in merges]
    reads = [user for user in others if user and _is_read(user)]
    if len(pushes) != 1 or len(reads) < len(others):
        return None
    is_full = all(homes[pushes[0]] not in blocks_after(homes[merge], homes[array]) for merge in merges)
    return _Plan(array, pushes[0], reads) if is_full else None


def _is_read(user: Value) -> bool:
    return user.op is ops.LENGTH or (user.op is ops.GET_INDEX and integer_in(user.args[1]) == 0)


def _may_stop(loop: Loop[Block], plan: _Plan, uses: dict[Value, list[Use]], harmless: Container[Value]) -> bool:
    if any(read.op is ops.LENGTH for read in plan.reads) or not counter_of(loop):
        return False
    for value in operations_in(loop.blocks):
        is_safe = value in harmless or is_library_step(value)
        if value is not plan.push and value.op.effects & (WRITES | CALLS | (0 if is_safe else DISRUPTS)):
            return False
    results = [use for value in (*loop.header.phis, *loop.header.body) for use in uses[value]]
    return all(home in loop.blocks and user not in loop.header.succs[1].phis for home, user in results)


class _Keeper(Rewriter):
    def __init__(self, function: Function) -> None:
        super().__init__(function)
        self.cells: dict[Value, list[Value]] = {}  # of an array and its push: the first element's, and the count's
        self.exits: dict[Value, Block] = {}  # for the pushes that end their loops

    def prepare(self, plan: _Plan, homes: dict[Value, Block]) -> None:
        cells = {op: Value(ops.NEW_CELL, [constant(empty)]) for op, empty in _WHEN_EMPTY.items()}
        self.cells[plan.array] = self.cells[plan.push] = list(cells.values())
        for read in plan.reads:
            source = read.args[0]
            if source is plan.array:
                read.op, read.args = ops.LOAD_CELL, [cells[read.op]]
                continue
            block = homes[source]
            loads = [Value(ops.LOAD_CELL, [cells[read.op]]) if arg is plan.array else arg for arg in source.args]
            for pred, load in zip(block.preds, loads, strict=True):
                pred.body += [load] * (load.op is ops.LOAD_CELL)
            block.phis.append(new_phi(loads))
            self.replacements[read] = block.phis[-1]

    def rule(self, value: Value) -> Value | None:
        if value.op is ops.ARRAY_FOR_RANGE and value in self.cells:
            self.block.body += self.cells[value]
            return constant(None)
        if value in self.cells:
            self._note(value, *self.cells[value])
            return None
        return None if value in self.replacements else self.keep(value)

    def _note(self, push: Value, first: Value, count: Value) -> None:
        if push in self.exits:
            self.emit(ops.STORE_CELL, [first, push.args[1]])
            self.block.jump(self.exits[push])
            self.block = self.new_block()
            return
        before = self.emit(ops.LOAD_CELL, [count])
        empty = Fallback(self, lambda: self.emit(ops.STORE_CELL, [first, push.args[1]]), cold=False)
        empty.require(self.emit(ops.SAME, [before, constant(0)]), expected=False)
        empty.join(None)
        self.emit(ops.STORE_CELL, [count, self.emit(ops.ADD, [before, constant(1)])])
