"""Find the records that a loop fills with computed keys and then drops, so that their tables can start with room.

No other object may hold them, or else many could be alive at once.  Needs: facts, weights.
"""

from collections import defaultdict
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Value
from toolchain.streamline.analysis.origins import ESCAPED
from toolchain.streamline.analysis.solver import Solver

RESERVED_KEYS: Final = 32
_LEAST_STORES: Final = 8.0  # for each record


def find_scratch_dictionaries(solver: Solver) -> set[Value]:
    """Gives the operations that make them."""
    origins = solver.origins
    dictionaries = 0
    for origin in origins.all:
        if origin.maker and origin.kind == k.RECORD and origin.contents.fact.kinds and not origin.marks & ESCAPED:
            dictionaries |= origin.bit
    dictionaries &= ~origins.held_by_others()
    made: dict[Value, float] = {}
    stores: defaultdict[Value | None, float] = defaultdict(float)
    for function in solver.results if dictionaries else ():
        for block in function.blocks:
            for value in block.body:
                if value.op is ops.NEW_RECORD:
                    made[value] = function.weight * block.weight
                elif value.op is ops.SET_INDEX:
                    for origin in origins.listed(solver.nodes[value].args[0].fact.origins & dictionaries):
                        stores[origin.maker] += function.weight * block.weight
    return {maker for maker, runs in made.items() if runs > 1 and stores[maker] >= runs * _LEAST_STORES}
