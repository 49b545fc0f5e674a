"""Copy a loop, for a pass that then links the copy in."""

from typing import Final

from toolchain.graph import Dominators, Loop
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.edit import Replacements, block_like, copy_blocks, split_edge

Definitions = dict[Value, dict[Block, Value]]  # as ssa.repair takes them

_HOT: Final = 100.0  # runs of the loop's head
_MOST_LOOPS: Final = 40  # in one function


def inner_loops(dominators: Dominators[Block]) -> list[Loop[Block]]:
    """Those that hold no other loop, and are not cold."""
    loops = dominators.loops()
    outer = {loop.parent for loop in loops.values()}
    return [loop for block, loop in loops.items() if block is loop.header and loop not in outer and not block.cold]


def hot_inner_loops(function: Function, dominators: Dominators[Block]) -> list[Loop[Block]]:
    """Those that run often, and are entered by one edge."""
    hot = [loop for loop in inner_loops(dominators) if function.weight * loop.header.weight >= _HOT]
    return [loop for loop in hot if has_one_entry(loop)][:_MOST_LOOPS]


def has_one_entry(loop: Loop[Block]) -> bool:
    return sum(pred not in loop.blocks for pred in loop.header.preds) == 1


def entry_of(loop: Loop[Block]) -> Block:
    return next(pred for pred in loop.header.preds if pred not in loop.blocks)


def give_own_entries(function: Function, loops: list[Loop[Block]]) -> None:
    """Otherwise the copy of one loop might be a second way into the next."""
    for loop in loops:
        split_edge(function, entry_of(loop), loop.header)


def copy_loop(
    function: Function, loop: Loop[Block], definitions: Definitions
) -> tuple[dict[Block, Block], Replacements]:
    """The copy leaves as the loop does. Its head lists the loop's entry, but nothing jumps there yet."""
    values: Replacements = {}
    copies = copy_blocks(loop.blocks, values)
    for block, copy in copies.items():
        for value in (*block.phis, *block.body):
            if value.op.result:
                definitions.setdefault(value, {block: value})[copy] = values[value]
        for outside in (successor for successor in block.succs if successor not in loop.blocks):
            for phi in outside.phis:
                phi.args.append(phi.args[outside.preds.index(block)])
            outside.preds.append(copy)
    function.blocks += copies.values()
    return copies, values


def add_copy(function: Function, loop: Loop[Block], tests: list[Value], definitions: Definitions) -> list[Block]:
    """Gives the blocks of a copy of the loop, which runs instead if any of the tests holds. SSA then needs repair."""
    before = split_edge(function, entry_of(loop), loop.header)
    position = loop.header.preds.index(before)
    copies, _ = copy_loop(function, loop, definitions)
    slow = block_like(before)
    slow.jump(copies[loop.header])
    slow.succs[0].preds[position] = slow.succs[0].preds.pop()
    function.blocks.append(slow)
    for test in tests:
        onward = block_like(before)
        before.body.append(test)
        before.branch(test, slow, onward)
        function.blocks.append(onward)
        before = onward
    before.jump(loop.header)
    loop.header.preds[position] = loop.header.preds.pop()
    return [slow, *copies.values()]
