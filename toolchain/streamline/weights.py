"""Estimate how often each block and function runs. Inlining, specialising and placement all spend by these figures."""

from typing import Final

from toolchain.graph import Loop, callers_first
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Exit, Function
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import COLD_SHARE
from toolchain.streamline.peepholes import integer_in

_USUAL_TRIPS: Final = 16.0
_MOST_TRIPS: Final = 200.0
_RECURSION: Final = 50.0
_CALLBACK_RUNS: Final = 600.0  # the runtime may call a function that it was handed at every frame
_MOST: Final = 1e12
_UNLIKELY: Final = 0.3
_SKIPPED: Final = 0.4
_MANY_WAYS: Final = 5
_BUSY_RUNS: Final = 8.0


def is_busy(function: Function, block: Block) -> bool:
    """Whether it runs often enough to be worth more code."""
    return not block.cold and function.weight * block.weight >= _BUSY_RUNS


def estimate_weights(solver: Solver) -> set[Block]:
    """Sets the weights, and gives the blocks that certainly run at most once for each actor."""
    mains = [actor.main for actor in solver.program.actors]
    calls: dict[Function, list[tuple[Block, Function, float]]] = {}
    looping: set[Block] = set()
    call_counts = dict.fromkeys(solver.results, 0)
    for function in solver.results:
        loops = solver.dominators[function].loops()
        looping.update(loops)
        _weigh_blocks(solver, function, loops)
        calls[function] = [
            (block, callee, block.weight / len(solver.callees[value]))
            for block in function.blocks
            for value in block.body
            if value in solver.callees
            for callee in solver.callees[value]
        ]
        for _, callee, _ in calls[function]:
            call_counts[callee] += 1
        function.weight = _CALLBACK_RUNS if function in solver.escaped_functions else float(function in mains)
    order = callers_first({function: [call[1] for call in made] for function, made in calls.items()})
    position = {function: index for index, function in enumerate(order)}
    recursive = {callee for caller in order for _, callee, _ in calls[caller] if position[callee] <= position[caller]}
    called_once = set(mains)
    once: set[Block] = set()
    for function in order:
        function.weight = min(function.weight * (_RECURSION if function in recursive else 1), _MOST)
        if function in called_once:
            once.update(block for block in function.blocks if block not in looping)
        for block, callee, weight in calls[function]:
            if position[callee] > position[function]:
                callee.weight += function.weight * weight
            if block in once and call_counts[callee] == 1 and callee not in solver.escaped_functions:
                called_once.add(callee)
    return once


def _weigh_blocks(solver: Solver, function: Function, loops: dict[Block, Loop[Block]]) -> None:
    dominators = solver.dominators[function]
    arriving = dict.fromkeys(dominators.order, 0.0)
    arriving[function.blocks[0]] = 1.0
    share_of_exit: dict[Loop[Block], float] = {}
    for block in dominators.order:
        block.weight = arriving[block]
        block.cold |= _fails(block)
        loop = loops.get(block)
        if loop and loop.header is block:
            leaving = {member for member in loop.blocks for each in member.succs if each not in loop.blocks}
            exits = sum(each not in loop.blocks for member in leaving for each in _likely(solver, member))
            share_of_exit[loop] = block.weight / max(exits, 1)
            block.weight = min(block.weight * _trips(solver, block), _MOST)
        if len(block.succs) == 1 and (not loop or block.succs[0] in loop.blocks):
            is_live = (block, block.succs[0]) in solver.live_edges
            arriving[block.succs[0]] += block.weight if is_live else block.weight * COLD_SHARE
            continue
        likely = _likely(solver, block)
        staying = [successor for successor in likely if not loop or successor in loop.blocks]
        for successor in block.succs:
            if successor in staying:
                arriving[successor] += block.weight * (_odds(block, successor) if len(staying) > 1 else 1)
            elif loop and successor in likely:
                left = loop
                while left.parent and successor not in left.parent.blocks:
                    left = left.parent
                arriving[successor] += share_of_exit[left]
            else:
                arriving[successor] += block.weight * COLD_SHARE


def _odds(block: Block, successor: Block) -> float:
    """A guess: things are seldom equal or negative, and an `if` with no `else` is more often skipped."""
    test = block.control
    assert test
    if_true, if_false = block.succs
    if test.op in (ops.SAME, ops.EQUAL) or (test.op is ops.LESS and integer_in(test.args[1]) == 0):
        odds = _UNLIKELY
    elif test.op is ops.LESS_EQUAL and integer_in(test.args[0]) == 0:
        odds = 1 - _UNLIKELY
    else:
        odds = _SKIPPED if if_true.succs == [if_false] else 0.5
    ways_if_true, ways_if_false = _ways_into(if_true), _ways_into(if_false)
    if ways_if_true >= _MANY_WAYS > ways_if_false:
        odds = min(odds, 1 / ways_if_true)
    elif ways_if_false >= _MANY_WAYS > ways_if_true:
        odds = max(odds, 1 - 1 / ways_if_false)
    return odds if successor is if_true else 1 - odds


def _ways_into(block: Block) -> int:
    """A long row of tests that share one way out is mostly passed."""
    return len(block.succs[0].preds if len(block.preds) == len(block.succs) == 1 and not block.body else block.preds)


def _fails(block: Block) -> bool:
    return block.exit is Exit.STOP and bool(block.body) and block.body[-1].op in (ops.DISRUPT, ops.REFUSE_CALL)


def _likely(solver: Solver, block: Block) -> list[Block]:
    live = [successor for successor in block.succs if (block, successor) in solver.live_edges]
    return [successor for successor in live if successor.cold <= block.cold and not _fails(successor)] or live


def _trips(solver: Solver, header: Block) -> float:
    """The span of the narrowest counter, if there is one."""
    spans = []
    for phi in header.phis:
        node = solver.nodes[phi]
        for arg, is_back in zip(node.args, node.aux.back_edges, strict=True):
            steps = arg.value.op in (ops.ADD, ops.SUBTRACT) and arg.value.args[0] is phi
            if is_back and steps and 0 <= arg.fact.high - arg.fact.low < 1 << 20:
                spans.append(arg.fact.high - arg.fact.low + 1)
    return min(max(min(spans), 2.0), _MOST_TRIPS) if spans else _USUAL_TRIPS
