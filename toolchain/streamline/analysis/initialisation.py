"""Find the globals that may be read before their declaration has run, and so may be null.

A file's functions cannot run before its body has begun. So it is enough to follow the calls that the body makes before
each store. Loads that move, however, can run where the source never would, which `stored_late` allows for.
"""

from collections import deque
from collections.abc import Callable
from typing import Final

from toolchain.graph import callers_first
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Block, Exit, Function, Global, Value
from toolchain.streamline.analysis.facts import UNKNOWN_ORIGIN
from toolchain.streamline.analysis.solver import Solver

_ALL: Final = -1


def may_call_escaped(solver: Solver, value: Value) -> bool:
    if value.op in (ops.CALL, ops.CALL_BACK, unchecked.CALL_ENTRY, ops.ATTEMPT, ops.GO):
        callee = solver.nodes[value].args[2 if value.op is ops.GO else 0]
        return bool(callee.fact.origins & UNKNOWN_ORIGIN[k.FUNCTION])
    return bool(value.op.effects & CALLS) and value.op is not unchecked.CALL_DIRECT


def read_early(solver: Solver) -> list[Global]:
    flow = _Flow(solver, [variable for variable in solver.globals if variable.owner])
    owned: dict[Function, int] = {}
    for variable, bit in flow.bits.items():
        if variable.owner and variable.owner in solver.results:
            owned[variable.owner] = owned.get(variable.owner, 0) | bit
    early = flow.read_unset(owned)
    guarded = under_handlers(solver)
    for body, bits in owned.items():
        early |= bits if body in guarded else bits & ~flow.stored_by[body]
    return flow.listed(early)


def stored_late(solver: Solver) -> set[Global]:
    """The globals whose loads only a test keeps from running too soon, as in a module that is not yet in use."""
    return _late(_Flow(solver, list(solver.globals))) if solver.globals else set()


def _late(flow: "_Flow") -> set[Global]:
    solver = flow.solver
    starts = {actor.main: _ALL for actor in solver.program.actors}
    left_unset = 0  # for the callbacks of later turns
    for actor in solver.program.actors:
        left_unset |= sum(flow.bits.get(variable, 0) for variable in actor.globals) & ~flow.stored_by[actor.main]
    return set(flow.listed(flow.read_unset(dict.fromkeys(solver.escaped_functions, left_unset) | starts)))


def unseen_nulls(solver: Solver, once: set[Block]) -> set[Value]:
    """The stores, as in `var board = null`, that come before all others and are always replaced before a load."""
    blocks = [block for function in solver.results for block in function.blocks if block in once]
    stores = [value for block in blocks for value in block.body if value.op is ops.STORE_GLOBAL]
    nulls = {value.aux: value for value in stores if value.args[0].op is ops.CONSTANT and value.args[0].aux is None}
    if not nulls:
        return set()
    variables = [variable for variable in solver.globals if variable in nulls]
    declared = set(nulls.values())

    def is_other_store(value: Value) -> bool:
        return value.op is ops.STORE_GLOBAL and value not in declared

    seen = _late(_Flow(solver, variables, sets=is_other_store))
    seen |= _late(_Flow(solver, variables, sets=declared.__contains__, reads=is_other_store))
    return {nulls[variable] for variable in variables if variable not in seen}


def _callees(solver: Solver, call: Value) -> list[Function]:
    return [*solver.callees.get(call, ()), *(solver.escaped_functions if may_call_escaped(solver, call) else ())]


def under_handlers(solver: Solver) -> set[Function]:
    """The functions that may stop part way while the program goes on."""
    calls = [call for call in solver.callees if call.op is ops.ATTEMPT]
    guarded = set()
    for call in calls:
        for callee in _callees(solver, call):
            if callee not in guarded:
                guarded.add(callee)
                calls += [value for value in callee.values() if value.op.effects & CALLS]
    return guarded


class _Flow:
    """Follows which globals have been stored. A set of them is a set of bits."""

    def __init__(
        self,
        solver: Solver,
        variables: list[Global],
        sets: Callable[[Value], bool] = lambda access: access.op is ops.STORE_GLOBAL,
        reads: Callable[[Value], bool] = lambda access: access.op is ops.LOAD_GLOBAL,
    ) -> None:
        self.solver = solver
        self.sets, self.reads = sets, reads
        self.bits = {variable: 1 << index for index, variable in enumerate(variables)}
        self.stored_by: dict[Function, int] = {}  # for certain, by the time that it returns
        self.loaded_by: dict[Function, int] = {}  # before it has stored them
        self.calls: dict[Function, list[tuple[Value, int]]] = {}  # each with what its caller has stored by then
        callees = {
            function: [callee for call in solver.calls_in[function] for callee in solver.callees.get(call, ())]
            for function in solver.results
        }
        for function in reversed(callers_first(callees)):
            self._summarise(function)

    def listed(self, bits: int) -> list[Global]:
        return [variable for variable, bit in self.bits.items() if bits & bit]

    def _summarise(self, function: Function) -> None:
        dominators = self.solver.dominators[function]
        stored_at_end: dict[Block | None, int] = {None: 0}
        at_return, loaded, calls = _ALL, 0, []
        for block in dominators.order:
            if block not in self.solver.live_blocks:
                continue
            stored = stored_at_end[dominators.parent.get(block)]
            for value in block.body:
                if isinstance(value.aux, Global):
                    bit = self.bits.get(value.aux, 0)
                    loaded |= bit & ~stored if self.reads(value) else 0
                    stored |= bit if self.sets(value) else 0
                elif value.op.effects & CALLS:
                    calls.append((value, stored))
                    stored |= self._stored_by_call(value)
            stored_at_end[block] = stored
            if block.exit is Exit.RETURN:
                at_return &= stored
        self.stored_by[function], self.loaded_by[function], self.calls[function] = at_return, loaded, calls

    def _stored_by_call(self, call: Value) -> int:
        callees = list(self.solver.callees.get(call, ()))
        if len(callees) != 1 or call.op in (ops.ATTEMPT, ops.GO) or may_call_escaped(self.solver, call):
            return 0
        return self.stored_by.get(callees[0], 0)

    def read_unset(self, starts: dict[Function, int]) -> int:
        """What may be loaded while unset, given what is unset as each of some functions starts."""
        unset = dict.fromkeys(self.solver.results, 0) | starts
        pending = deque(starts)
        queued = set(starts)
        while pending:
            function = pending.popleft()
            queued.remove(function)
            for call, stored in self.calls[function]:
                still_unset = unset[function] & ~stored
                for callee in _callees(self.solver, call) if still_unset else ():
                    if still_unset & ~unset[callee]:
                        unset[callee] |= still_unset
                        if callee not in queued:
                            queued.add(callee)
                            pending.append(callee)
        early = 0
        for function, bits in unset.items():
            early |= bits & self.loaded_by[function]
        return early
