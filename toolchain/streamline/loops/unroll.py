"""Write out the trips of a short hot loop whose counter picks a constant or a function, or is added to a position.

The next inference then folds each trip's constants, and tells its calls apart.  Needs: weights.  Keeps: SSA.
"""

import operator
from collections.abc import Iterator
from typing import Final, NamedTuple

from toolchain.graph import Loop
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.streamline.analysis.bounds import constant_step
from toolchain.streamline.edit import (
    Replacements,
    keep_only_edge,
    operations_in,
    remove_edge,
    size_of,
    split_edge,
    substitute,
)
from toolchain.streamline.loops.copies import (
    Definitions,
    copy_loop,
    entry_of,
    give_own_entries,
    has_one_entry,
    hot_inner_loops,
)
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.ssa import repair
from toolchain.streamline.tidy import tidy

_MOST_TRIPS: Final = 8
_FEW_TRIPS: Final = 4  # these are written out whatever the counter is for
_LARGEST: Final = 200  # operations, once written out
_ROOM: Final = 1400  # a program of more operations than this has no fast memory to spare for copies
_MOST_STAGES: Final = 12
_ROOM_FOR_STAGES: Final = 4000  # operations, until the next inference
_HOT: Final = 100.0  # runs of a call
_TESTS: Final = {ops.LESS: operator.lt, ops.LESS_EQUAL: operator.le}


class _Plan(NamedTuple):
    function: Function
    loop: Loop[Block]
    counter: Value
    counts: list[int]  # its value on each trip

    @property
    def size(self) -> int:
        return len(self.counts) * (len(operations_in(self.loop.blocks)) + len(self.loop.blocks) // 2)


def unroll_short_loops(functions: list[Function]) -> None:
    room = _ROOM - sum(map(size_of, functions))
    if room <= 0:
        return
    loops = [(each, loop) for each in functions for loop in hot_inner_loops(each, each.dominators())]
    chosen = []
    for plan in _plans(loops, _MOST_TRIPS):
        values = operations_in(plan.loop.blocks)
        if any(value.op.effects & CALLS or _keeps_mapped(value) for value in values):
            continue
        if plan.size <= min(_LARGEST, room) and _folds(plan.counter, values, len(plan.counts)):
            room -= plan.size
            chosen.append(plan)
    _write_out(chosen)


def _keeps_mapped(value: Value) -> bool:
    """As `filter(array(...))` does. That pipeline gains more by being fused with the loop that reads its result."""
    if value.op is not ops.PUSH or not (value.site and value.site.is_library):
        return False
    kept = value.args[1].site
    return not (kept and kept.is_library)


def unroll_stages(functions: list[Function]) -> bool:
    """Write out the loops that call each function of a short array. Most of each trip is then found dead."""
    loops = []
    for function in functions:
        stages = [(block, read) for block in function.blocks for read in block.body if _reads_stage(read)]
        homes = function.dominators().loops() if stages else {}
        for block, read in stages:
            loop = homes.get(block)
            is_hot = not block.cold and function.weight * block.weight >= _HOT
            if loop and is_hot and read.args[1] in loop.header.phis and has_one_entry(loop):
                loops.append((function, loop))
    room = _ROOM_FOR_STAGES
    chosen: list[_Plan] = []
    for plan in _plans(loops, _MOST_STAGES):
        if plan.size <= room and all(plan.loop.blocks.keys().isdisjoint(other.loop.blocks) for other in chosen):
            room -= plan.size
            chosen.append(plan)
    _write_out(chosen)
    return bool(chosen)


def _reads_stage(value: Value) -> bool:
    return value.op is ops.GET_INDEX and value.kinds & ~k.HEAP == k.FUNCTION and value.args[1].op is ops.PHI


def _plans(loops: list[tuple[Function, Loop[Block]]], most_trips: int) -> Iterator[_Plan]:
    """For those whose trips are known and few, the busiest first."""
    for function, loop in sorted(loops, key=lambda pair: -pair[0].weight * pair[1].header.weight):
        if counted := _counter(loop, most_trips):
            yield _Plan(function, loop, *counted)


def _write_out(plans: list[_Plan]) -> None:
    for function in dict.fromkeys(plan.function for plan in plans):
        own = [plan for plan in plans if plan.function is function]
        definitions: Definitions = {}
        known: Replacements = {}
        give_own_entries(function, [plan.loop for plan in own])
        for _, loop, counter, counts in own:
            known |= {_peel(function, loop, definitions)[counter]: constant(count) for count in counts}
        repair(function, definitions)
        substitute(function, known)
        for plan in own:
            keep_only_edge(plan.loop.header, plan.loop.header.succs[1])
        tidy(function)


def _counter(loop: Loop[Block], most_trips: int) -> tuple[Value, list[int]] | None:
    """The phi that the loop counts with, and its value on each trip."""
    header, test = loop.header, loop.header.control
    if len(header.preds) != 2 or not test or test.op not in _TESTS or header.succs[1] in loop.blocks:
        return None
    counter = next((arg for arg in test.args if arg in header.phis), None)
    if counter is None:
        return None
    position = header.preds.index(entry_of(loop))
    count, step = integer_in(counter.args[position]), constant_step(counter.args[1 - position])
    bound = integer_in(test.args[test.args[0] is counter])
    if count is None or bound is None or not step or counter.args[1 - position].args[0] is not counter:
        return None
    counts: list[int] = []
    while _TESTS[test.op](*((count, bound) if test.args[0] is counter else (bound, count))):
        if len(counts) == most_trips:
            return None
        counts.append(count)
        count += step
    return counter, counts


def _folds(counter: Value, values: list[Value], trips: int) -> bool:
    uses = [value for value in values if counter in value.args]
    return trips <= _FEW_TRIPS or any(use.op is ops.GET_INDEX and use.args[0].op is ops.CONSTANT for use in uses)


def _peel(function: Function, loop: Loop[Block], definitions: Definitions) -> dict[Value, Value]:
    """Put a copy of one trip before the loop."""
    header = loop.header
    entry = split_edge(function, entry_of(loop), header)
    position = header.preds.index(entry)
    copies, values = copy_loop(function, loop, definitions)
    first = copies[header]
    latch = first.preds[1 - position]
    for phi in header.phis:
        phi.args[position] = values[phi].args[1 - position]
    remove_edge(latch, first)
    latch.succs[latch.succs.index(first)] = header
    header.preds[position] = latch
    entry.succs = [first]
    return values
