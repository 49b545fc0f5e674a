"""Find the stores by which a counted loop fills an array, so that its first growth can make room for every trip left.

Needs: facts.
"""

from typing import Final, NamedTuple

from toolchain.graph import Dominators, Loop
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.analysis.origins import SHRINKS, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.loops.counted import counter_of

_MOST_BLOCKS_BEFORE: Final = 6


class Fill(NamedTuple):
    counter: Value
    limit: Value
    starts_empty: bool  # a guess: the array may be one that is made just before the loop


def find_fills(solver: Solver, function: Function) -> dict[Value, Fill]:
    dominators = solver.dominators[function]
    fills: dict[Value, Fill] = {}
    for loop in dict.fromkeys(dominators.loops().values()):
        test = loop.header.control
        if test not in solver.nodes or any(arg.fact.kinds != k.INT for arg in solver.nodes[test].args):
            continue
        if not (counter := counter_of(loop)):
            continue
        for store in _stores_on_every_trip(dominators, loop, counter):
            arrays = solver.origins.among(solver.nodes[store].args[0].fact, k.ARRAY) if store in solver.nodes else []
            if arrays and not any(origin.marks & SHRINKS for origin in arrays):
                starts_empty = any(_is_made_before(dominators, loop, origin) for origin in arrays)
                fills[store] = Fill(counter, test.args[1], starts_empty)
    return fills


def _stores_on_every_trip(dominators: Dominators[Block], loop: Loop[Block], counter: Value) -> list[Value]:
    """Those that may append, and always to the same array."""
    stores = []
    block = next(pred for pred in loop.header.preds if pred in loop.blocks)
    while block is not loop.header:
        stores += [
            value
            for value in block.body
            if value.op is ops.PUSH or (value.op is ops.SET_INDEX and value.args[1] is counter)
        ]
        block = dominators.parent[block]
    varying = {value for block in loop.blocks for value in (*block.phis, *block.body)} if stores else ()
    return [store for store in stores if store.args[0] not in varying]


def _is_made_before(dominators: Dominators[Block], loop: Loop[Block], array: Origin) -> bool:
    block = loop.header
    for _ in range(_MOST_BLOCKS_BEFORE):
        block = dominators.parent.get(block) or block
        if array.maker in block.body:
            return array.length.fact.low == 0
    return False
