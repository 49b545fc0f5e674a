"""Find the variables and fields that are mostly appended to, so that their texts can grow in place as in appends.py.

An append is a read of one, an ADD and a store straight back, whose values nothing else uses. Every other read seals
what it finds, unless it just takes the length.  Needs: facts, weights.
"""

from collections import defaultdict
from itertools import pairwise
from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Function, Global, Value
from toolchain.streamline.analysis.origins import COPIED, DEEP_MARKS
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import count_uses

_LEAST_APPENDS: Final = 50.0
_LEAST_APPENDS_FOR_EACH_READ: Final = 2.0
_STORES: Final = {ops.LOAD_GLOBAL: ops.STORE_GLOBAL, ops.GET_FIELD: ops.SET_FIELD}
_BY_NAME: Final = (ops.GET_FIELD, ops.SET_FIELD)

_Place = Global | str  # a variable, or the fields of one name


class SharedAppends(NamedTuple):
    extended: set[Value]  # ADDs
    sealed: set[Value]  # reads


class _Read(NamedTuple):
    value: Value
    runs: float
    add: Value | None  # if it is part of an append


def find_shared_appends(solver: Solver, functions: list[Function]) -> SharedAppends:
    places = {
        _place(value)
        for function in functions
        for block in function.blocks
        for previous, value in pairwise(block.body)
        if previous.op is ops.ADD and value.op in _STORES.values() and solver.nodes[previous].fact.kinds == k.TEXT
    }
    found = SharedAppends(set(), set())
    for place, reads in _reads_of(places, functions).items() if places else ():
        appends = [read for read in reads if read.add and solver.nodes[read.add].fact.kinds == k.TEXT]
        if isinstance(place, str):
            holders = 0
            for read in appends:
                holders |= _receivers(solver, read.value)
            reads = [read for read in reads if _receivers(solver, read.value) & holders]
            if not appends or not _is_read_only_by_name(solver, holders):
                continue
        others = [read for read in reads if read not in appends]
        least = max(_LEAST_APPENDS, sum(read.runs for read in others) * _LEAST_APPENDS_FOR_EACH_READ)
        holds_texts = not any(solver.nodes[read.value].fact.kinds & ~(k.TEXT | k.NULL) for read in reads)
        if holds_texts and sum(read.runs for read in appends) >= least:
            found.extended.update(read.add for read in appends if read.add)
            found.sealed.update(read.value for read in others)
    return found


def _place(access: Value) -> _Place:
    place: _Place = access.args[1].aux if access.op in _BY_NAME else access.aux
    return place


def _receivers(solver: Solver, access: Value) -> int:
    return solver.nodes[access].args[0].fact.origins & solver.origins.of_kind[k.RECORD]


def _is_read_only_by_name(solver: Solver, holders: int) -> bool:
    origins = solver.origins
    if holders & origins.prototypes() or any(each.marks & (DEEP_MARKS | COPIED) for each in origins.listed(holders)):
        return False
    others = (ops.GET_INDEX, ops.GET_METHOD, *ops.RECORD_COPIES)
    return not any(
        arg.fact.origins & holders for value, node in solver.nodes.items() if value.op in others for arg in node.args
    )


def _reads_of(places: set[_Place], functions: list[Function]) -> dict[_Place, list[_Read]]:
    reads: defaultdict[_Place, list[_Read]] = defaultdict(list)
    for function in functions:
        uses: dict[Value, int] = {}
        for block in function.blocks:
            for index, value in enumerate(block.body):
                if value.op not in _STORES or _place(value) not in places:
                    continue
                uses = uses or count_uses(function)
                following = block.body[index + 1 :] if uses.get(value) == 1 else []
                if following and following[0].op is ops.LENGTH and following[0].args[0] is value:
                    continue
                add = _append_to(value, following)
                reads[_place(value)].append(
                    _Read(value, function.weight * block.weight, add if add and uses[add] == 1 else None)
                )
    return reads


def _append_to(read: Value, following: list[Value]) -> Value | None:
    for previous, value in pairwise((read, *following)):
        if value.op is _STORES[read.op] and _place(value) == _place(read):
            is_append = previous.op is ops.ADD and previous.args[0] is read and value.args[-1] is previous
            return previous if is_append and value.args[:-2] == read.args[:-1] else None
        if value.op.effects & CALLS:
            break
    return None
