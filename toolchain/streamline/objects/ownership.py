"""Whether records that are changed in place each belong to one field or global, so that it can hold their parts.

They do if each is made just to be stored there, and whatever loads one only reads and writes its fields.
Needs: facts.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple

from toolchain.graph import Dominators
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.analysis.callers import Callers
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.objects.tuples import Form

_MOST_BLOCKS: Final = 40  # between a load and its use


class PartUse(NamedTuple):
    whole: Value  # a load, or a maker
    part: int
    via: Value | None  # the load or store whose holder has the part now; None if it is still as `whole` gave it


class _Use(NamedTuple):
    function: Function
    user: Value
    whole: Value
    part: int


def find_part_uses(
    solver: Solver, form: Form, functions: list[Function], loads: list[Value], stores: dict[Value, Value]
) -> dict[Value, PartUse] | None:
    """`stores` has what each of them stores. Gives None if a record may be shared."""
    sources = {made: store for store, made in stores.items()}
    if len(sources) < len(stores) or any(made.op is not ops.NEW_RECORD for made in sources):
        return None
    uses = _find_uses(form, functions, sources | {load: load for load in loads})
    if uses is None:
        return None
    homes = {value: block for function in functions for block in function.blocks for value in block.body}
    dominators = {function: function.dominators() for function in functions}
    loops = {block: loop for each in dominators.values() for block, loop in each.loops().items()}
    if any(loops.get(homes[made]) is not loops.get(homes[store]) for store, made in stores.items()):
        return None
    writes = {use.user for use in uses if use.user.op is ops.SET_FIELD}
    changes = writes | set(stores)
    calls = set(Callers(solver).reaching(each for each in functions if not changes.isdisjoint(each.values())))
    replacing = {store for store in stores if store.op is not ops.NEW_RECORD}
    found = {}
    for function, user, whole, part in uses:
        via = sources.get(whole, whole)
        follows_via = _comes_first(dominators[function], homes, via, user)
        if user not in writes and _never_between(homes, whole, user, writes | calls):
            found[user] = PartUse(whole, part, None)
        elif follows_via and _never_between(homes, via, user, replacing | calls):
            found[user] = PartUse(whole, part, via)
        else:
            return None
    return found


def _find_uses(form: Form, functions: list[Function], sources: dict[Value, Value]) -> list[_Use] | None:
    uses = []
    for function in functions:
        if any(block.control in sources for block in function.blocks):
            return None
        for user in function.values():
            for whole in (arg for arg in user.args if arg in sources):
                if user.args.count(whole) > 1:
                    return None
                if user is sources[whole]:
                    continue
                is_field = user.op in (ops.GET_FIELD, ops.SET_FIELD) and user.args[0] is whole
                if not is_field or user.args[1].aux not in form.keys:
                    return None
                uses.append(_Use(function, user, whole, form.keys.index(user.args[1].aux)))
    return uses


def _comes_first(dominators: Dominators[Block], homes: dict[Value, Block], first: Value, second: Value) -> bool:
    block = homes[first]
    if block is homes[second]:
        return block.body.index(first) < block.body.index(second)
    return dominators.dominates(block, homes[second])


def _never_between(homes: dict[Value, Block], first: Value, last: Value, unwanted: set[Value]) -> bool:
    return all(value and value not in unwanted for value in _between(homes, first, last))


def _between(homes: dict[Value, Block], first: Value, last: Value) -> Iterator[Value | None]:
    """What may run after `first`, which dominates `last`, and before that. None stands for too much."""
    block = homes[last]
    pending = [(block, block.body[: block.body.index(last)])]
    seen: set[Block] = set()
    for block, body in pending:
        if first in body:
            yield from body[body.index(first) + 1 :]
            continue
        yield from body
        pending += [(pred, pred.body) for pred in block.preds if pred not in seen]
        seen.update(block.preds)
        if len(seen) > _MOST_BLOCKS:
            yield None
