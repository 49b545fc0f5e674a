"""Find the variables of a file that are mostly appended to, so that their texts can grow in place as in appends.py.

An append is a load of one, an ADD and a store straight back, whose values nothing else uses. Every other load seals
what it finds.  Needs: kinds, weights.
"""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Block, Function, Global, Value
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import count_uses

_LEAST_APPENDS = 50.0
_LEAST_APPENDS_FOR_EACH_READ = 2.0


class SharedAppends(NamedTuple):
    extended: set[Value]  # ADDs
    sealed: set[Value]  # loads


def find_shared_appends(solver: Solver, functions: list[Function]) -> SharedAppends:
    texts = {variable for variable, place in solver.globals.items() if place.fact.kinds & ~k.NULL == k.TEXT}
    appends: dict[Value, Global] = {}
    reads: list[Value] = []
    appending: defaultdict[Global, float] = defaultdict(float)
    reading: defaultdict[Global, float] = defaultdict(float)
    for function in functions if texts else ():
        uses: dict[Value, int] = {}
        for block in function.blocks:
            for load in (value for value in block.body if value.op is ops.LOAD_GLOBAL and value.aux in texts):
                uses = uses or count_uses(function)
                add = _append_to(load, block)
                weight = function.weight * block.weight
                if add and uses[load] == uses[add] == 1:
                    appends[add] = load.aux
                    appending[load.aux] += weight
                else:
                    reads.append(load)
                    reading[load.aux] += weight
    chosen = {
        variable
        for variable, weight in appending.items()
        if weight >= max(_LEAST_APPENDS, reading[variable] * _LEAST_APPENDS_FOR_EACH_READ)
    }
    return SharedAppends(
        {add for add, variable in appends.items() if variable in chosen}, {load for load in reads if load.aux in chosen}
    )


def _append_to(load: Value, block: Block) -> Value | None:
    for previous, value in pairwise(block.body[block.body.index(load) :]):
        if value.op.effects & CALLS:
            break
        if value.op is ops.STORE_GLOBAL and value.aux is load.aux:
            is_append = previous.op is ops.ADD and previous.args[0] is load
            return previous if is_append and value.args[0] is previous else None
    return None
