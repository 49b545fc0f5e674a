"""Never make a slice of an array that is only read, and join onto an array that was made just for that.

So `reduce(array(a, i, j), f)` copies nothing, and `array(array(array(a, 0, i), [x]), array(a, i))` copies each element
once.  Needs: the facts that folding used, weights.  Keeps: SSA.
"""

from collections.abc import Iterator
from typing import Final

from toolchain.graph import reached_from
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, KEEPS, WRITES
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.streamline.analysis.bounds import is_sure_element
from toolchain.streamline.analysis.origins import CHANGED, ESCAPED
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Rewriter, Use, blocks_after, find_uses, homes_in, is_null, new_phi
from toolchain.streamline.forwarding import may_change
from toolchain.streamline.tidy import tidy
from toolchain.streamline.weights import is_busy

_MOST_MERGED: Final = 8
_MAKERS: Final = (*ops.ARRAY_MAKERS, *ops.ARRAY_COPIES)
_MAY_TAKE_MUCH: Final = (ops.FILLED_ARRAY, ops.BLANK_ARRAY)
_KEEP_NO_RECEIVER: Final = (
    *ops.INDEXED,
    ops.PART_AT,
    ops.LENGTH,
    ops.IS_KIND,
    ops.INIT_ELEMENT,
    ops.PUSH,
    ops.COPY_RANGE,
    ops.CONCATENATE,
)


def skip_slices(solver: Solver, function: Function, held: int) -> None:
    """`held` has the origins that other objects may hold."""
    busy = [
        value
        for block in function.blocks
        if is_busy(function, block)
        for value in block.body
        if value.op in (ops.COPY_RANGE, ops.CONCATENATE)
    ]
    if not busy:
        return
    plan = _Plan(solver, function, busy, held)
    if plan.joins or plan.slices:
        function.blocks = list(function.dominators().order)  # a slice before its uses
        _Skipper(function, plan).run()
        tidy(function)


class _Plan:
    """An array that a library function gives is mostly merged with null, so both sorts go through phis."""

    def __init__(self, solver: Solver, function: Function, busy: list[Value], held: int) -> None:
        self.solver, self.held = solver, held
        self.uses, self.homes = find_uses(function), homes_in(function)
        self.loops = function.dominators().loops()
        self.joins = {each: used for each in busy if each.op is ops.CONCATENATE and (used := self._used_up_by(each))}
        spoiled = {name for used in self.joins.values() for name in used}
        # For each slice that is not to be made, the arrays that it may be part of.
        self.slices = {
            each: each.args[:1] for each in busy if each.op is ops.COPY_RANGE and each.args[0] not in spoiled
        }
        for block in function.dominators().order if self.slices else ():
            is_loop_head = block in self.loops and self.loops[block].header is block
            for phi in () if is_loop_head else block.phis:
                if all(arg in self.slices or is_null(arg) for arg in phi.args):
                    self.slices[phi] = [source for arg in phi.args for source in self.slices.get(arg, ())]
        self._drop_slices([each for each in self.slices if not self._can_wait(each)])

    def _used_up_by(self, join: Value) -> list[Value]:
        """The values that stand for its first operand, if nothing else can ever see that."""
        names = join.args[:1]
        for name in names:
            if name.op is ops.PHI and len(names) < _MOST_MERGED:
                names += [arg for arg in dict.fromkeys(name.args) if not is_null(arg)]
            elif name.op not in _MAKERS or (name.op is ops.ARRAY_FOR_RANGE and self._is_kept(join)):  # with its room
                return []
        block = self.homes[join]
        # After a call it is no longer the newest object, and so could not grow where it is.
        if any(value.op.effects & CALLS for value in self._until(names[0], [Use(block, join)])):
            return []
        position = block.body.index(join)
        for name in names:
            later = blocks_after(block, self.homes[name])
            for use in self.uses[name]:
                home, user = use
                if not user or home in later or (home is block and use.position() > position):
                    return []
                is_receiver = user.op in _KEEP_NO_RECEIVER and name not in user.args[1:]
                if not (is_receiver or (user.op is ops.PHI and user in names)):
                    return []
        return names

    def _is_kept(self, array: Value) -> bool:
        return bool(self.solver.origins_of(array) & self.held)

    def _drop_slices(self, pending: list[Value]) -> None:
        """Those that meet in a phi are made together or not at all."""
        for value in pending:
            if self.slices.pop(value, None) is not None:
                pending += value.args if value.op is ops.PHI else ()
                pending += [user for _, user in self.uses[value] if user and user.op is ops.PHI]

    def _can_wait(self, part: Value) -> bool:
        uses = self.uses[part]
        if not all(user and self._only_reads(user, part) for _, user in uses):
            return False
        # A copy may lie in quicker memory than its source, so one that is gone through again and again pays.
        if any(self._depth(block) > self._depth(self.homes[part]) + 1 for block, _ in uses):
            return False
        if any(source.op in _MAKERS for source in self.slices[part]) and any(
            value.op in _MAY_TAKE_MUCH or value.op.effects & CALLS for value in self._until(part, uses)
        ):
            return False  # a source that would be dead by then might leave too little memory
        changing = [Value(ops.GET_INDEX, [source]) for source in self.slices[part] if self._may_be_changed(source)]
        return not changing or not any(
            value.op.effects & (CALLS | KEEPS)
            or any(may_change(value, read, self.solver.origins_of) for read in changing)
            for value in self._until(part, uses)
            if value.op.effects & WRITES
        )

    def _depth(self, block: Block) -> int:
        return self.loops[block].depth if block in self.loops else 0

    def _only_reads(self, user: Value, part: Value) -> bool:
        if user.op is ops.PHI:
            return user in self.slices
        if user in self.joins:
            return user.args[0] is not part
        return user.op in (ops.LENGTH, ops.IS_KIND) or (user.args[0] is part and is_sure_element(self.solver, user))

    def _may_be_changed(self, array: Value) -> bool:
        origins = self.solver.origins
        found = origins.listed(self.solver.origins_of(array) & origins.of_kind[k.ARRAY] & origins.in_heap)
        return any(origin.marks & (CHANGED | ESCAPED) for origin in found)

    def _until(self, value: Value, uses: list[Use]) -> Iterator[Value]:
        """What may run between a value and any of those uses."""
        home = self.homes[value]
        start = 0 if value.op is ops.PHI else home.body.index(value)
        passed = reached_from([block for block, _ in uses], lambda block: () if block is home else block.preds)
        for block in passed:
            yield from block.body[start if block is home else 0 :]
        for use in uses:
            if use.block not in passed:
                yield from use.block.body[start if use.block is home else 0 : use.position()]


class _Skipper(Rewriter):
    def __init__(self, function: Function, plan: _Plan) -> None:
        super().__init__(function)
        self.plan = plan
        self.places: dict[Value, list[Value]] = {}  # the array that each is part of, its start, and its length

    def run(self) -> None:
        for block in self.function.blocks:
            self._locate(block)
        self.rewrite(self._rule)

    def _locate(self, block: Block) -> None:
        nowhere = [constant(None), constant(0), constant(None)]
        for value in (*block.phis, *block.body):
            if value not in self.plan.slices:
                continue
            if value.op is ops.PHI:
                ways = [nowhere if is_null(arg) else self.places[arg] for arg in value.args]
                self.places[value] = [new_phi(list(parts)) for parts in zip(*ways, strict=True)]
                block.phis.remove(value)
                block.phis += self.places[value]
            else:
                self.places[value] = value.args[:3]

    def _rule(self, value: Value) -> Value | None:
        if value in self.places:
            return None
        if value in self.plan.joins:
            value.op, value.args = ops.TAKE_JOINED, [value.args[0], *self._place_of_second(value)]
        elif value.args and value.args[0] in self.places:
            array, start, length = self.places[value.args[0]]
            if value.op is ops.LENGTH:
                return length
            if value.op is ops.GET_INDEX:
                position = self.emit(ops.OFFSET_INDEX, [value.args[1], start])
                return self.emit(ops.PART_AT, [array, position], 0, value.kinds)
            value.args[0] = array
        return self.keep(value)

    def _place_of_second(self, join: Value) -> list[Value]:
        second = join.args[1]
        if second in self.places:
            return self.places[second]
        if second.op is ops.NEW_ARRAY and len(self.plan.uses[second]) == 1:
            return [second, constant(0), constant(len(second.args))]
        return [second, constant(0), self.emit(ops.LENGTH, [second], kinds=k.INT)]
