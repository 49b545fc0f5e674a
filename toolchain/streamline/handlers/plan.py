"""Choose how each handler learns of a disruption: by a marker that calls return, or by unwinding.

A function that *reports* gives Marker.DISRUPTED in place of disrupting, which costs its caller a test. What cannot
report, such as a primitive, is *caught*: called so that unwinding comes back with that marker.
Needs: specialised code, weights.
"""

from collections.abc import Iterable, Set
from typing import Final

from toolchain.graph import callers_first
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, DISRUPTS, WRITES
from toolchain.mcode.ir import MOST_CAUGHT_PARAMETERS, Block, Exit, Function, Value
from toolchain.mcode.unchecked import CALL_DIRECT, STORE_SLOT
from toolchain.streamline.calls.graph import direct_calls
from toolchain.streamline.edit import size_of

# In cycles on the GBA.
_TEST: Final = 3.0
_CATCH: Final = 70.0
_CELL_STORE: Final = 6.0
_IMPOSSIBLE: Final = 1e30

_LARGEST_SHARED: Final = 120  # of a function that is still needed beside its reporting copy
_GROWTH_ALLOWED: Final = 4000
_SIZE_OF_CATCH: Final = 25  # it is a function of its own
_PASSES: Final = 4  # each sees one call deeper into a recursion
# If these disrupt, they have changed nothing.
_ALL_OR_NOTHING: Final = (ops.DISRUPT, ops.REFUSE_CALL, ops.SET_FIELD, ops.SET_INDEX, ops.PUSH, ops.POP, ops.DELETE_KEY)


def refusal_in(block: Block) -> Value | None:
    """The operation that ends the block, if all that it does there is disrupt."""
    if block.exit is not Exit.STOP or not block.body:
        return None
    op = block.body[-1].op
    return block.body[-1] if op in _ALL_OR_NOTHING or op.effects & (DISRUPTS | WRITES | CALLS) == DISRUPTS else None


def variable_operands(value: Value) -> list[Value]:
    return [arg for arg in dict.fromkeys(value.args) if arg.op is not ops.CONSTANT]


class Plan:
    def __init__(
        self, functions: list[Function], bodies: Iterable[Function], entered: Set[Function], harmless: set[Value]
    ) -> None:
        self.harmless = harmless  # values that cannot disrupt, whatever their operation says
        self.disrupting: set[Function] = set()
        self.reporting: set[Function] = set()  # those that have a copy that does, if one that reports calls them
        self._costs: dict[Function, float] = {}  # of reporting, for each call
        self._counted: set[Function] = set()
        self._growth_left = _GROWTH_ALLOWED
        callees = _reached_from(bodies)
        order = callers_first(callees)[::-1]
        self._find_disrupting(callees)
        shared = {call.aux for function in functions if function not in callees for call in direct_calls(function)}
        shared |= entered
        for _ in range(_PASSES):
            for function in order:
                self._costs[function] = cost = self._cost_of(function)
                is_too_large = function in shared and size_of(function) > _LARGEST_SHARED
                if cost + _TEST < _CATCH and not is_too_large and not function.has_go:
                    self.reporting.add(function)
                else:
                    self.reporting.discard(function)

    def may_disrupt(self, value: Value) -> bool:
        if value.op is CALL_DIRECT:
            return value.aux in self.disrupting
        return bool(value.op.effects & DISRUPTS) and value.op is not ops.ATTEMPT and value not in self.harmless

    def reports(self, value: Value) -> bool:
        return value.op is CALL_DIRECT and value.aux in self.reporting

    def risks_in(self, block: Block) -> list[Value]:
        refusal = refusal_in(block)
        return [value for value in block.body if value is not refusal and self.may_disrupt(value)]

    def lets_report(self, body: Function) -> bool:
        """Whether the body is to report. If not, it is caught as a whole."""
        stores = (block.weight for block in body.blocks for value in block.body if _stores_to_cell(value))
        if self._costs[body] > _CATCH + _CELL_STORE * sum(stores, 0.0):
            return False
        copied, growth = [body], 0
        for function in copied:
            growth += size_of(function)
            for risk in (value for block in function.blocks for value in self.risks_in(block)):
                if not self.reports(risk):
                    growth += _SIZE_OF_CATCH if _can_be_caught(risk) else _GROWTH_ALLOWED
                elif risk.aux not in copied and risk.aux not in self._counted:
                    copied.append(risk.aux)
            if growth > self._growth_left:
                return False
        self._growth_left -= growth
        self._counted.update(copied)
        return True

    def _find_disrupting(self, callees: dict[Function, list[Function]]) -> None:
        callers: dict[Function, list[Function]] = {function: [] for function in callees}
        for function, called in callees.items():
            for callee in called:
                callers[callee].append(function)
        found = [function for function in callees if any(map(self.may_disrupt, function.values()))]
        for function in found:
            if function not in self.disrupting:
                self.disrupting.add(function)
                found += callers[function]

    def _cost_of(self, function: Function) -> float:
        cost = 0.0
        for block in function.blocks:
            for risk in self.risks_in(block):
                is_pending = risk.op is CALL_DIRECT and risk.aux not in self._costs
                if self.reports(risk) or is_pending:
                    cost += block.weight * (_TEST + self._costs.get(risk.aux, 0))
                else:
                    cost += block.weight * _CATCH if _can_be_caught(risk) else _IMPOSSIBLE
        return cost


def _reached_from(bodies: Iterable[Function]) -> dict[Function, list[Function]]:
    """Each function that they reach by direct calls, with its callees."""
    callees: dict[Function, list[Function]] = {}
    pending = list(bodies)
    for function in pending:
        if function not in callees:
            callees[function] = [call.aux for call in direct_calls(function)]
            pending += callees[function]
    return callees


def _can_be_caught(value: Value) -> bool:
    """Raw bits could be taken for the marker, so what gives them is run a second time, and must write nothing."""
    is_repeatable = not (value.kinds & k.BITS and value.op.effects & WRITES)
    return is_repeatable and len(variable_operands(value)) <= MOST_CAUGHT_PARAMETERS


def _stores_to_cell(value: Value) -> bool:
    return value.op is STORE_SLOT and bool(value.args[0].kinds & k.CELL)
