"""Search a table once for `key in r`, `r[key]` and `r[key] = ...` that follow one another.

An entry's address holds until something allocates or a key is removed, and an absence until a key is added. Where only
one of the two answers still holds, a test of the earlier one guards the search.
Needs: shared values.  Keeps: SSA, weights.
"""

from collections import Counter
from typing import Final, NamedTuple

from toolchain.graph import reverse_postorder
from toolchain.mcode import ops
from toolchain.mcode.constants import Bits
from toolchain.mcode.effects import ALLOCATES, CALLS, KEEPS
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.mcode.primitives.tables import ADD_KEY, FINDS, REMOVE_ENTRY
from toolchain.streamline.edit import Fallback, Rewriter, identity, new_phi
from toolchain.streamline.tidy import tidy

_MAY_ADD_OR_REMOVE: Final = (ADD_KEY, REMOVE_ENTRY, ops.SET_INDEX, ops.SET_FIELD, ops.DELETE_KEY)
_MOST_KNOWN: Final = 8


class _Answer(NamedTuple):
    address: Value
    holds_if_found: bool = True
    holds_if_absent: bool = True


_Known = dict[tuple[object, ...], _Answer]  # by record and key


def share_entries(function: Function) -> None:
    searches = Counter(_place(value) for value in function.values() if value.op in FINDS)
    if max(searches.values(), default=0) < 2:
        return
    earlier: dict[Value, _Answer] = {}
    at_end: dict[Block, _Known] = {}
    for block in reverse_postorder(function.blocks[0]):
        known = _merge(block, [at_end[pred] for pred in block.preds]) if at_end.keys() >= set(block.preds) else {}
        for value in block.body:
            if value.op in FINDS and _place(value) in known:
                earlier[value] = known[_place(value)]
            known = _surviving(known, value)
            if (value.op in FINDS or value.op is ADD_KEY) and searches[_place(value)] > 1:
                known[_place(value)] = _Answer(value)
                if len(known) > _MOST_KNOWN:
                    del known[next(iter(known))]
        at_end[block] = known
    rewriter = Rewriter(function)
    rewriter.rewrite(
        lambda value: _reuse(rewriter, value, earlier[value]) if value in earlier else rewriter.keep(value)
    )
    tidy(function)


def _place(access: Value) -> tuple[object, ...]:
    return tuple(map(identity, access.args[:2]))


def _surviving(known: _Known, value: Value) -> _Known:
    if value.op.effects & (CALLS | KEEPS) or value.op in _MAY_ADD_OR_REMOVE:
        return {}
    if value.op.effects & ALLOCATES:
        return {place: each._replace(holds_if_found=False) for place, each in known.items() if each.holds_if_absent}
    return known


def _merge(block: Block, ways: list[_Known]) -> _Known:
    """A way on which nothing is known passes for one on which the key was absent, but may not be so now."""
    nothing = _Answer(constant(Bits(0)), holds_if_absent=False)
    known: _Known = {}
    for place in list(dict.fromkeys(place for way in ways for place in way))[-_MOST_KNOWN:]:
        answers = [way.get(place, nothing) for way in ways]
        if_found = all(each.holds_if_found for each in answers)
        if_absent = all(each.holds_if_absent for each in answers)
        addresses = [each.address for each in answers]
        if not (if_found or if_absent):
            continue
        if any(each is not addresses[0] for each in addresses):
            addresses[0] = new_phi(list(addresses))
            block.phis.append(addresses[0])
        known[place] = _Answer(addresses[0], if_found, if_absent)
    return known


def _reuse(rewriter: Rewriter, search: Value, answer: _Answer) -> Value | None:
    if answer.holds_if_found and answer.holds_if_absent:
        return answer.address
    again = Fallback(rewriter, lambda: rewriter.emit(search.op, search.args, search.aux), cold=False)
    again.require(rewriter.emit(ops.SAME, [answer.address, constant(Bits(0))]), expected=answer.holds_if_absent)
    return again.join(answer.address)
