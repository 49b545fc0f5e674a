"""Find the place that holds an object, and whether it is stored to before anything looks at it again.

Needs: facts.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, DISRUPTS, INSPECTS, READS
from toolchain.mcode.ir import Block, Exit, Function, Value
from toolchain.streamline.analysis.survey import Point
from toolchain.streamline.edit import identity
from toolchain.streamline.forwarding import READ_BY
from toolchain.streamline.reuse.variables import Variables

MAKERS: Final = frozenset(
    (*ops.ARRAY_MAKERS, *ops.ARRAY_COPIES, *ops.RECORD_COPIES, ops.FINISH_ARRAY, ops.NEW_RECORD, ops.KEYS, ops.THAW)
)
_LOADS: Final = frozenset(READ_BY.values())
_BUILDERS: Final = (ops.NEW_RECORD, ops.NEW_ARRAY, ops.NEW_CELL, ops.NEW_FUNCTION, ops.PUSH, ops.INIT_ELEMENT)
_MOST_ALIASES: Final = 12
_MOST_BLOCKS: Final = 200  # before the store


def is_same_place(load: Value, store: Value) -> bool:
    """Whether the store is to where the load read."""
    if READ_BY.get(store.op) is not load.op or load.aux is not store.aux:
        return False
    return list(map(identity, load.args)) == list(map(identity, store.args[:-1]))


class Holders:
    def __init__(self, variables: Variables, guarded: set[Function]) -> None:
        self.variables = variables
        self.solver = variables.solver
        self.guarded = guarded
        self.moves: set[Value] = set()  # copies of records that will give their source itself
        self._looking_calls: dict[int, dict[Value, Function]] = {}

    def let_go(self, point: Point, value: Value, origins: int) -> bool:
        """The value's object must have one holder at most."""
        loads = self._loads_of(point.function, value)
        return loads is not None and all(self._is_replaced(point, load, origins) for load in loads)

    def _loads_of(self, function: Function, value: Value) -> list[Value] | None:
        """A load of each place that the value may be in, or None if they cannot all be named."""
        loads = []
        aliases = [value]
        goes_round = False
        for alias in aliases:
            if alias.op is ops.PHI and len(aliases) < _MOST_ALIASES:
                goes_round |= any(self.solver.nodes[alias].aux.back_edges)
                aliases += [
                    arg for arg in dict.fromkeys(alias.args) if arg not in aliases and arg.op is not ops.CONSTANT
                ]
            elif alias.op in _LOADS:
                loads.append(alias)
            elif alias.op not in MAKERS:
                return None
        for alias in aliases:
            for _, user in self.variables.uses_of(function, alias):
                if user and user.op in READ_BY and user.args[-1] is alias:
                    loads.append(Value(READ_BY[user.op], user.args[:-1], user.aux))
                elif user and _hands_on(user, alias) and user not in aliases:
                    return None
        # On another trip the same operands may name another place.
        return None if goes_round and any(load.args for load in loads) else loads

    def _is_replaced(self, point: Point, load: Value, origins: int) -> bool:
        pending = [(point.block, point.block.body[point.block.body.index(point.value) + 1 :])]
        seen: set[Block] = set()
        for block, values in pending:
            for value in values:
                if is_same_place(load, self._without_moves(value)):
                    break
                if value in load.args or self._may_look(value, origins) or self._may_be_handled(point, value):
                    return False
            else:
                if block.exit is Exit.RETURN or len(seen) > _MOST_BLOCKS:
                    return False
                pending += [(each, [*each.phis, *each.body]) for each in block.succs if each not in seen]
                seen.update(block.succs)
        return True

    def _without_moves(self, store: Value) -> Value:
        if store.op in READ_BY and store.args[0] in self.moves:
            return Value(store.op, [store.args[0].args[0], *store.args[1:]], store.aux)
        return store

    def _may_be_handled(self, point: Point, value: Value) -> bool:
        """With no handler, a disruption ends the actor."""
        return bool(value.op.effects & DISRUPTS) and point.function in self.guarded

    def _may_look(self, value: Value, origins: int) -> bool:
        if not value.op.effects & CALLS:
            return self._looks(value, origins)
        if origins not in self._looking_calls:
            looking = [each for each in self.solver.results if any(self._looks(v, origins) for v in each.values())]
            self._looking_calls[origins] = self.variables.callers().reaching(looking)
        return value in self._looking_calls[origins]

    def _looks(self, value: Value, origins: int) -> bool:
        """Whether it may find such an object in the heap."""
        node = self.solver.nodes[value]
        if value.op.effects & CALLS:
            return False
        if value.op.effects & INSPECTS or value.op is ops.STONE:
            return any(arg.fact.kinds & (k.ARRAY | k.RECORD) for arg in node.args)
        is_read = value.op.effects & READS or value.op in (ops.CAPTURE, ops.PROTO)
        return bool(is_read and value.op not in MAKERS and node.fact.origins & origins)


def _hands_on(user: Value, value: Value) -> bool:
    """Whether the value goes on under another name, or into an object."""
    if user.op in _BUILDERS:
        return value in user.args[user.op in (ops.PUSH, ops.INIT_ELEMENT) :]
    return user.op in (ops.PHI, ops.FINISH_ARRAY)
