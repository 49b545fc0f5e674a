"""Make records of the short arrays, such as `[x, y]`, that are only ever indexed by constants.

A record is two words shorter, is quicker to collect, and has a fact for each field where an array has one for all.
Needs: facts to find them, and folding before they are changed.  Breaks: facts, kinds.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import Value, constant
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import ESCAPED, GROWS, INSPECTED, IS_KEY, SHRINKS, STONE, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import all_that_meet, merge_overlapping, only_passes_on
from toolchain.streamline.peepholes import integer_in

_LONGEST: Final = 8
_AS_FIELDS: Final = {ops.GET_INDEX: ops.GET_FIELD, ops.SET_INDEX: ops.SET_FIELD}


def find_pairs(solver: Solver) -> set[Value]:
    """The operations that make such arrays, and those that index them."""
    origins = solver.origins
    candidates = sum(origin.bit for origin in origins.listed(origins.of_kind[k.ARRAY]) if _is_short(origin))
    accesses: dict[Value, int] = {}
    for value, node in solver.nodes.items() if candidates else ():
        for index, arg in enumerate(node.args):
            if not arg.fact.origins & candidates or _is_indifferent(solver, node, index):
                continue
            if index == 0 and _is_plain_access(solver, node):
                accesses[value] = arg.fact.origins
            else:
                candidates &= ~arg.fact.origins
    # Those that meet at an access change together. Tables of constants gain nothing, unless they meet others.
    meetings = list(dict.fromkeys(accesses.values()))
    while mixed := [meeting for meeting in meetings if meeting & candidates and meeting & ~candidates]:
        for meeting in mixed:
            candidates &= ~meeting
    varying = sum(origin.bit for origin in origins.listed(candidates) if _varies(solver, origin))
    chosen = all_that_meet(varying, merge_overlapping(meetings))
    makers = {origin.maker for origin in origins.listed(chosen) if origin.maker}
    return makers | {value for value, meeting in accesses.items() if meeting & chosen}


def make_records(pairs: set[Value]) -> None:
    for value in pairs:
        if value.op is ops.NEW_ARRAY:
            value.op, value.aux = ops.NEW_RECORD, Shape(tuple(map(str, range(len(value.args)))))
            value.kinds = k.RECORD | k.HEAP
        else:
            value.op, value.args[1] = _AS_FIELDS[value.op], constant(str(value.args[1].aux))


def _is_short(origin: Origin) -> bool:
    maker = origin.maker
    if origin.marks & (ESCAPED | INSPECTED | STONE | GROWS | SHRINKS | IS_KEY):
        return False
    return maker is not None and maker.op is ops.NEW_ARRAY and 0 < len(maker.args) <= _LONGEST


def _varies(solver: Solver, origin: Origin) -> bool:
    assert origin.maker
    return not all(solver.origins.constant_in(arg.fact) for arg in solver.nodes[origin.maker].args)


def _is_indifferent(solver: Solver, node: Node, index: int) -> bool:
    if node.value.op is ops.LENGTH:  # folding will have replaced it
        return solver.origins.constant_in(node.fact) is not None
    return only_passes_on(node.value.op, index)


def _is_plain_access(solver: Solver, node: Node) -> bool:
    if node.value.op not in _AS_FIELDS or (position := integer_in(node.value.args[1])) is None:
        return False
    receiver = node.args[0].fact
    allowed = k.ARRAY | k.NULL if node.value.op is ops.GET_INDEX else k.ARRAY  # a write to null names what it writes
    lengths = [origin.length.fact.low for origin in solver.origins.among(receiver, k.ARRAY)]
    return not receiver.kinds & ~allowed and 0 <= position < min(lengths)
