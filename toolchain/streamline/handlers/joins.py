"""Put a body that reports in the place of its call, so that a failure jumps to the handler and needs no cells.

Needs: the calls of calls.py.  Keeps: SSA, weights, what is known of memory.
"""

from collections import Counter
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Marker
from toolchain.mcode.ir import Block, Exit, Function, Value
from toolchain.mcode.unchecked import CALL_DIRECT, LOAD_SLOT, STORE_SLOT
from toolchain.streamline.calls.graph import callees_first, direct_calls
from toolchain.streamline.calls.inline import is_shallow
from toolchain.streamline.edit import (
    COLD_SHARE,
    Replacements,
    block_like,
    copy_for_call,
    count_uses,
    find_uses,
    loop_heads,
    move_exit,
    new_phi,
    size_of,
    split_edge,
    substitute,
)
from toolchain.streamline.objects.scalars import promote, remove_promoted
from toolchain.streamline.sharing.memory import Memory
from toolchain.streamline.tidy import tidy

# Sizes are in specialised operations.
_SMALL: Final = 60
_SMALL_WITH_CELLS: Final = 250
_LARGEST_CALLER: Final = 1800
_WARM: Final = 8.0  # runs of the call


def join_handlers(functions: list[Function], bodies: list[Function], memory: Memory) -> None:
    reporting = {body for body in bodies if not body.catches}
    call_counts = Counter(call.aux for function in functions for call in direct_calls(function))
    finished: set[Function] = set()
    for function in callees_first(functions):
        calls = [
            (block, value)
            for block in function.blocks
            for value in block.body
            if value.op is CALL_DIRECT and value.aux in finished
        ]
        if calls:
            _join_all(function, calls, call_counts, memory)
        if function in reporting and is_shallow(function):
            finished.add(function)


def _join_all(
    function: Function, calls: list[tuple[Block, Value]], call_counts: Counter[Function], memory: Memory
) -> None:
    uses = count_uses(function)
    size = size_of(function)
    replacements: Replacements = {}
    for block, call in reversed(calls):  # so that each is still in its block
        test = block.control if block.exit is Exit.BRANCH else None
        is_tested = test is not None and block.body[-2:] == [call, test] and test.args[:1] == [call] and uses[test] == 1
        if not (is_tested or call not in uses) or size + size_of(call.aux) > _LARGEST_CALLER:
            continue
        if _is_worthwhile(call, function.weight * block.weight, call_counts[call.aux] == 1):
            size += size_of(call.aux)
            replacements[call] = _join(function, block, call, is_tested, memory)
    substitute(function, replacements)
    tidy(function)
    _drop_cells(function)


def _is_worthwhile(call: Value, runs: float, is_sole: bool) -> bool:
    has_cells = any(arg.op is ops.NEW_CELL for arg in call.args)
    if runs < _WARM and not has_cells and loop_heads(call.aux):
        return False  # on its own, it can be placed in fast memory
    return is_sole or (runs >= _WARM and size_of(call.aux) <= (_SMALL_WITH_CELLS if has_cells else _SMALL))


def _join(function: Function, block: Block, call: Value, is_tested: bool, memory: Memory) -> Value:
    """Gives the result of a body that finishes."""
    position = block.body.index(call)
    if is_tested:
        failed, done = (split_edge(function, block, successor) for successor in list(block.succs))
        failed.preds, done.preds = [], []
    else:
        failed = done = block_like(block)
        done.body = block.body[position + 1 :]
        move_exit(block, done)
        function.blocks.append(done)
    del block.body[position:]
    values: Replacements = {}
    copies = copy_for_call(call, call.aux, block, values)
    memory.copy_notes({value: values[value] for value in call.aux.values()})
    function.blocks += copies
    block.jump(copies[0])
    results = []
    for copy in copies:
        if copy.exit is Exit.RETURN and copy.control:
            target = failed if copy.control.aux is Marker.DISRUPTED else done
            results += [copy.control] if target is done else []
            copy.jump(target)
    done.phis.append(result := new_phi(results))
    result.kinds &= ~k.MARKER
    memory.copy_notes({call: result})
    if is_tested and all(pred.cold for pred in failed.preds):
        _make_cold(function, failed)
    return result


def _make_cold(function: Function, start: Block) -> None:
    """For a handler that only a mistake leads to."""
    dominators = function.dominators()
    for block in dominators.order if start.preds else ():
        if dominators.dominates(start, block):
            block.cold, block.weight = True, block.weight * COLD_SHARE


def _drop_cells(function: Function) -> None:
    uses = find_uses(function)
    replacements: Replacements = {}
    gone: set[Value] = set()
    for home, cell in [(block, value) for block in function.blocks for value in block.body if value.op is ops.NEW_CELL]:
        accesses = [(block, user) for block, user in uses[cell] if user and user.op in (LOAD_SLOT, STORE_SLOT)]
        if len(accesses) == len(uses[cell]):
            promote(home, cell.args[0], accesses, replacements)
            gone.update(access for _, access in accesses)
    remove_promoted(function, gone, replacements)
