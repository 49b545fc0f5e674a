"""Give an empty array the room that the counted loop after it is going to fill, so that it need not grow.

If the count is a constant and nothing sees the array meanwhile, it is made at its full length. Inference then knows
that length, as it does for `array(n, f)`.  Keeps: SSA.
"""

from typing import Final

from toolchain.graph import Loop, reached_from
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.streamline.analysis.callers import Callers
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import operations_in
from toolchain.streamline.loops.counted import counter_of
from toolchain.streamline.peepholes import integer_in

_LONGEST_MADE_WHOLE: Final = 1 << 15
_MOST_ROOM_INLINE: Final = 1000
_SCRATCH_ROOM, _SHORT_SCRATCH_ROOM = 64, 16  # steps that the runtime grows arrays by
_ROOM_AT_EACH_DEPTH: Final = 4  # a recursion keeps one alive in each call
_FEW_TRIPS: Final = 12
_KEEP_NO_RECEIVER: Final = (ops.PUSH, ops.LENGTH, *ops.INDEXED)
_KEEP_ONE_AT_MOST: Final = (
    ops.GET_INDEX,
    ops.PART_AT,
    ops.LENGTH,
    ops.POP,
    ops.IS_KIND,
    ops.PHI,
)


def reserve_capacity(function: Function) -> None:
    empty = {value for value in function.values() if value.op is ops.NEW_ARRAY and not value.args and not value.aux}
    if not empty:
        return
    for block, loop in function.dominators().loops().items():
        for value in block.body:
            if value.op is not ops.PUSH or len(loop.header.preds) != 2:
                continue
            before, latch = sorted(loop.header.preds, key=loop.blocks.__contains__)
            array = _as_made(value.args[0], before)
            is_filled = array in empty and counter_of(loop) and _pushes_on_every_trip(loop, latch, value.args[0])
            if is_filled and not _may_pop(before, loop, array) and _reserve(array, value, before, loop):
                empty.remove(array)


def _may_pop(before: Block, loop: Loop[Block], array: Value) -> bool:
    """Then the room might never be used, and would last as long as the array."""
    values = [value for block in (before, *loop.blocks) for value in (*block.phis, *block.body)]
    is_shared = any(array in value.args[value.op in _KEEP_NO_RECEIVER :] for value in values)
    return is_shared and any(value.op is ops.POP or value.op.effects & CALLS for value in operations_in(loop.blocks))


def _pushes_on_every_trip(loop: Loop[Block], latch: Block, array: Value) -> bool:
    def ways_on(block: Block) -> list[Block]:
        return [
            each
            for each in block.succs
            if each in loop.blocks and not any(value.op is ops.PUSH and value.args[0] is array for value in each.body)
        ]

    pushes_in_header = any(value.op is ops.PUSH for value in loop.header.body)
    return not pushes_in_header and latch not in reached_from([loop.header], ways_on)


def widen_scratch_arrays(solver: Solver) -> None:
    """An array that a loop pushes onto, and that no object holds, gets ample room: few of them are alive at once."""
    held, callers = solver.origins.held_by_others(), Callers(solver)
    for function in solver.program.functions:
        _widen_in(solver, function, held, callers)


def _widen_in(solver: Solver, function: Function, held: int, callers: Callers) -> None:
    made = {value: block for block in function.blocks for value in block.body if value.op is ops.NEW_ARRAY}
    if not made:
        return
    filled = [
        (value.args[0], loop.header.weight)
        for block, loop in function.dominators().loops().items()
        for value in block.body
        if value.op is ops.PUSH and value.args[0] in made and made[value.args[0]] not in loop.blocks
    ]
    if not filled:
        return
    kept = [block.control for block in function.blocks if block.control]
    for value in function.values():
        # Other functions may take it from a global, and a slice may take over its memory.
        if value.op is ops.STORE_GLOBAL or value.op in ops.TAKING:
            heir = solver.nodes.get(value if value.op in ops.TAKING else value.args[0])
            kept += value.args[:1] if not heir or heir.fact.origins & held else ()
        elif value.op not in _KEEP_ONE_AT_MOST:
            kept += value.args[value.op in (ops.PUSH, ops.SET_INDEX) :]
    seen = set(kept)
    for value in kept:
        if value.op is ops.PHI:
            kept += [arg for arg in value.args if arg not in seen]
            seen.update(value.args)
    is_recursive = callers.may_recur(function)
    for array, runs in filled:
        if array not in seen and not array.aux:
            room = _SHORT_SCRATCH_ROOM if runs < _FEW_TRIPS * made[array].weight else _SCRATCH_ROOM
            array.aux = _ROOM_AT_EACH_DEPTH if is_recursive else room


def _as_made(array: Value, before: Block) -> Value:
    """If the array is read from a global, what was last stored there. That is only good for a hint."""
    if array.op is ops.LOAD_GLOBAL:
        stored = [value.args[0] for value in before.body if value.op is ops.STORE_GLOBAL and value.aux is array.aux]
        return stored[-1] if stored else array
    return array


def _reserve(array: Value, push: Value, before: Block, loop: Loop[Block]) -> bool:
    header = loop.header
    assert header.control
    counter, limit = header.control.args
    start = counter.args[header.preds.index(before)]
    is_unseen = array in before.body and not any(array in value.args for value in before.body)
    first, last = integer_in(start), integer_in(limit)
    count = 0 if first is None or last is None else last - first + (header.control.op is ops.LESS_EQUAL)
    uses = sum(value.args.count(array) for block in loop.blocks for value in (*block.phis, *block.body))
    is_certain = before.succs == [header] and push.args[0] is array
    if is_unseen and is_certain and uses == 1 and first == 0 and 0 < count <= _LONGEST_MADE_WHOLE:
        array.op, array.args = ops.BLANK_ARRAY, [constant(count)]
        push.op, push.args = ops.INIT_ELEMENT, [array, counter, push.args[1]]
        return True
    if array in before.body and 0 < count <= _MOST_ROOM_INLINE:
        array.aux = count
        return True
    if not is_unseen:
        return False
    varying = (*header.phis, *header.body)
    if limit in varying:
        if limit.op not in (ops.LENGTH, ops.LOAD_GLOBAL) or any(arg in varying or arg is array for arg in limit.args):
            return False
        limit = Value(limit.op, list(limit.args), limit.aux, limit.site)
        before.body.append(limit)
    before.body.remove(array)
    before.body.append(array)
    array.op, array.args = ops.ARRAY_FOR_RANGE, [start, limit]
    return True
