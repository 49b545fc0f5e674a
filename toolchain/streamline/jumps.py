"""Where a path into a join already decides the tests that follow it, send that path straight on.

So the null from an index out of bounds takes its own way, and each key of a table of functions leads to its own call.
Keeps: SSA, weights.
"""

from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import StaticArray, StaticRecord
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Block, Exit, Function, Value, constant
from toolchain.streamline.edit import (
    Replacements,
    loop_heads,
    new_phi,
    remove_edge,
    remove_replaced,
    resolve,
    same_constant,
    size_of,
    split_edge,
)
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.ssa import repair
from toolchain.streamline.tidy import drop_unreachable, tidy

_SWEEPS: Final = 2
_LONGEST_ROUTE: Final = 12  # blocks
_MOST_COPIED: Final = 4  # values, for one route
_HOT: Final = 100.0  # runs of a route that is worth copying for
_SELDOM: Final = 0.1  # of a join's runs: a read that is rarer is not worth a register from there on
_MAKERS: Final = (ops.NEW_RECORD, ops.NEW_ARRAY, ops.NEW_FUNCTION, ops.NEW_CELL, ops.THAW)
_READS: Final = (ops.GET_FIELD, ops.GET_METHOD, ops.LENGTH)


def thread_cases(function: Function) -> None:
    """For the builder's operations. It may copy the few values that stand between a join and its test."""
    _read_through_joins(function)
    _thread(function, is_specialised=False)


def thread_jumps(function: Function) -> None:
    _thread(function, is_specialised=True)


def _thread(function: Function, is_specialised: bool) -> None:
    for _ in range(_SWEEPS):
        if not _Threader(function, is_specialised).sweep():
            return
        tidy(function)


def _read_through_joins(function: Function) -> None:
    """Make a field of one of several constants a choice among those fields."""
    homes = {phi: block for block in function.blocks for phi in block.phis if _merges_constants(phi)}
    replacements: Replacements = {}
    made: dict[tuple[Value, object], Value] = {}
    for block in function.blocks if homes else ():
        for value in block.body:
            if value.op not in _READS or (holder := resolve(value.args[0], replacements)) not in homes:
                continue
            home, place = homes[holder], (holder, value.args[1].aux if value.args[1:] else None)
            found = [read for arg in holder.args if (read := _read(value, arg))]
            if place not in made and len(found) == len(holder.args) and block.weight >= home.weight * _SELDOM:
                made[place] = new_phi(found)
                home.phis.append(made[place])
                homes[made[place]] = home
            if place in made:
                replacements[value] = made[place]
    if replacements:
        remove_replaced(function, replacements)
        tidy(function)


def _merges_constants(phi: Value) -> bool:
    return all(arg.op is ops.CONSTANT for arg in phi.args)


def _read(read: Value, holder: Value) -> Value | None:
    if holder.op is not ops.CONSTANT:
        return None
    match holder.aux:
        case None:
            return holder
        case StaticRecord(fields=fields) if read.op is not ops.LENGTH:
            return constant(fields.get(read.args[1].aux))
        case StaticArray(elements=items) | (str() as items) if read.op is ops.LENGTH:
            return constant(len(items))
    return None


class _Route(NamedTuple):
    passed: list[Block]
    target: Block
    copies: list[Value]
    known: Replacements  # what stands for each value of the blocks passed


class _Threader:
    def __init__(self, function: Function, is_specialised: bool) -> None:
        self.function = function
        self.is_specialised = is_specialised
        self.heads = loop_heads(function)  # threading through one would give its loop a second entry
        self.growth_left = 0 if is_specialised else 8 * _MOST_COPIED + size_of(function) // 8
        self.definitions: dict[Block, dict[Value, dict[Block, Value]]] = {}

    def sweep(self) -> bool:
        function = self.function
        order = list(function.blocks)
        for block in order:
            for pred in list(block.preds) if block.phis and block not in self.heads else ():
                position = block.preds.index(pred)
                may_decide = any(self._tells(phi, phi.args[position]) for phi in block.phis)
                if may_decide and (route := self._follow(pred, block)):
                    self._redirect(pred, route)
        if not self.definitions:
            return False
        drop_unreachable(function)
        reachable = set(function.blocks)
        # In order, since what stands for a value may have stand-ins of its own.
        definitions = {
            value: {home: stand_in for home, stand_in in stand_ins.items() if home in reachable}
            for block in order
            for value, stand_ins in self.definitions.get(block, {}).items()
        }
        repair(function, definitions)
        return True

    def _kinds(self, value: Value) -> int:
        """Until the last inference, a value's kinds may date from before it was moved."""
        is_sure = self.is_specialised or value.op is ops.CONSTANT or value.op in _MAKERS
        return value.kinds & ~k.HEAP if is_sure else ~k.HEAP

    def _tells(self, phi: Value, arg: Value) -> bool:
        if self.is_specialised:
            return arg.op is ops.CONSTANT or arg.kinds != phi.kinds
        return arg.op is ops.CONSTANT or arg.op in _MAKERS

    def _follow(self, source: Block, block: Block) -> _Route | None:
        """The longest way on from an edge that ends in a decided test."""
        is_hot = not source.cold and self.function.weight * source.weight >= _HOT
        most_copied = min(_MOST_COPIED, self.growth_left) if is_hot else 0
        known: Replacements = {}
        passed: list[Block] = []
        copies: list[Value] = []
        route = None
        while block.succs and block not in self.heads and len(passed) < _LONGEST_ROUTE:
            for phi in block.phis:
                arg = phi.args[block.preds.index(source)]
                known[phi] = known.get(arg, arg)
            for value in block.body:
                args = [known.get(arg, arg) for arg in value.args]
                if not (result := self._evaluate(value, args)):
                    if len(copies) == most_copied or value.op in _MAKERS or value.op.effects & CALLS:
                        return route
                    result = Value(value.op, args, value.aux, value.site)
                    result.kinds = value.kinds
                    copies.append(result)
                known[value] = result
            passed.append(block)
            source, block = block, block.succs[0]
            if source.exit is Exit.BRANCH and source.control:
                test = known.get(source.control, source.control)
                if test.op is not ops.CONSTANT:
                    break
                block = source.succs[not test.aux]
                route = _Route(list(passed), block, list(copies), dict(known))
        return route

    def _evaluate(self, value: Value, args: list[Value]) -> Value | None:
        op = value.op
        if op in _READS:
            return _read(value, args[0])
        if op is ops.IS_KIND:
            kinds = self._kinds(args[0]) & value.aux.possible
            wanted = kinds & value.aux.wanted
            return None if wanted and wanted != kinds else constant(bool(wanted))
        if op in (ops.SAME, ops.EQUAL):
            if args[0].op is args[1].op is ops.CONSTANT:
                return constant(same_constant(*args))
            return None if self._kinds(args[0]) & self._kinds(args[1]) else constant(False)
        if op in (ops.TRUTHY, ops.NOT) and args[0].op is ops.CONSTANT:
            return constant((args[0].aux in (None, False, 0, "")) == (op is ops.NOT))
        if op is ops.TRUTHY and args[0].op in _MAKERS:
            return constant(True)
        if op in (ops.LESS, ops.LESS_EQUAL) and None not in map(integer_in, args):
            return constant(args[0].aux < args[1].aux + (op is ops.LESS_EQUAL))
        return None

    def _redirect(self, pred: Block, route: _Route) -> None:
        last, target = route.passed[-1], route.target
        if target in self.heads:  # which keeps its one way in, and its one way round
            target = split_edge(self.function, last, target)
        own = split_edge(self.function, pred, route.passed[0])
        own.cold |= pred.cold
        own.body = route.copies
        self.growth_left -= len(route.copies)
        for block in route.passed:
            stand_ins = self.definitions.setdefault(block, {})
            for value in (*block.phis, *block.body):
                if value.op.result:
                    stand_ins.setdefault(value, {block: value})[own] = route.known[value]
        for phi in target.phis:
            arg = phi.args[target.preds.index(last)]
            phi.args.append(route.known.get(arg, arg))
        remove_edge(own, route.passed[0])
        own.jump(target)
