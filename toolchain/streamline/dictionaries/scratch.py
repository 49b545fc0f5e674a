"""Find the records that a loop fills with computed keys and then drops, so that their tables can start with room.

No other object may hold them, and no recursion may make them, or else many could be alive at once.
Needs: facts, weights.
"""

from collections import defaultdict
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Value
from toolchain.streamline.analysis.callers import Callers
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import Point

RESERVED_KEYS: Final = 32
_LEAST_STORES: Final = 8.0  # for each record


def find_scratch_dictionaries(solver: Solver, held: int) -> set[Value]:
    """Gives the operations that make them. `held` has the origins that other objects may hold."""
    origins = solver.origins
    dictionaries = 0
    for origin in origins.all:
        if origin.maker and origin.kind == k.RECORD and origin.contents.fact.kinds:
            dictionaries |= origin.bit
    dictionaries &= ~held
    if not dictionaries:
        return set()
    made: list[Point] = []
    stores: defaultdict[Value | None, float] = defaultdict(float)
    for function in solver.results:
        for block in function.blocks:
            for value in block.body:
                if value.op is ops.NEW_RECORD:
                    made.append(Point(function, block, value))
                elif value.op is ops.SET_INDEX:
                    for origin in origins.listed(solver.nodes[value].args[0].fact.origins & dictionaries):
                        stores[origin.maker] += function.weight * block.weight
    filled = [each for each in made if each.runs > 1 and stores[each.value] >= each.runs * _LEAST_STORES]
    callers = Callers(solver)
    return {each.value for each in filled if not callers.may_recur(each.function)}
