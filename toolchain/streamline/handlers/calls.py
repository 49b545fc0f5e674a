"""Turn each ATTEMPT into a direct call of a copy of its body, which reports or is caught as plan.py chooses.

Needs: specialised code, weights.  Keeps: SSA, weights, what is known of memory.
"""

from collections.abc import Set
from typing import Final

from toolchain.layout.encoding import CAPTURES_WORD
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Marker
from toolchain.mcode.ir import MOST_CAUGHT_PARAMETERS, Block, Function, Value, constant
from toolchain.mcode.unchecked import CALL_DIRECT, LOAD_SLOT
from toolchain.streamline.calls.signatures import HIDDEN_FROM_TRACES
from toolchain.streamline.edit import Rewriter, copy_function, count_uses, remove_replaced
from toolchain.streamline.handlers.plan import Plan, refusal_in, variable_operands
from toolchain.streamline.sharing.memory import Memory
from toolchain.streamline.tidy import tidy

_MOST_PARAMETERS: Final = 8
_DISRUPTING_SHARE: Final = 0.1  # of the times that a `disrupt` is passed, for one that has a handler
_LEAST_SHARE: Final = 0.01  # of its weight, that a function keeps when a copy takes over calls


class Attempts:
    def __init__(self, functions: list[Function], entered: Set[Function], memory: Memory, harmless: set[Value]) -> None:
        self.functions = functions
        self.memory = memory
        attempts = [value for function in functions for value in function.values() if value.op is ops.ATTEMPT]
        self.bodies = dict.fromkeys(body for attempt in attempts for body in memory.indirect_calls[attempt].known)
        self.plan = Plan(functions if attempts else [], self.bodies, entered, harmless)
        busiest_first = sorted(self.bodies, key=lambda body: -body.weight)
        self.caught = {body for body in busiest_first if not self.plan.lets_report(body)}
        self.entries: dict[tuple[Function, bool], tuple[Function, list[int] | None]] = {}
        self._reporters: dict[Function, Function] = {}
        self._unconverted: list[Function] = []

    def make_direct(self) -> list[Function]:
        """Gives the copies of bodies that it has made."""
        still_attempted: set[Function] = set()
        for function in self.functions if self.bodies else ():  # copies join the list
            for attempt in [value for value in function.values() if value.op is ops.ATTEMPT]:
                callees = self.memory.indirect_calls[attempt]
                if len(callees.known) == 1 and not callees.any_escaped:
                    self._call_directly(attempt, callees.known[0])
                else:
                    still_attempted.update(callees.known)
            while self._unconverted:
                self._report(self._unconverted.pop())
        self.bodies = {body: None for body in self.bodies if body not in still_attempted}
        return [entry for entry, _ in self.entries.values()]

    def _call_directly(self, attempt: Value, body: Function) -> None:
        closure = attempt.args[0]
        key = body, closure.op is ops.NEW_FUNCTION and bool(closure.args)
        if key not in self.entries:
            entry = self._copy(body)
            entry.catches = body in self.caught
            entry.parameters = entry.parameters[:1]
            self.entries[key] = entry, self._take_captures_as_parameters(entry) if key[1] else None
        entry, captures = self.entries[key]
        attempt.op, attempt.aux = CALL_DIRECT, entry
        attempt.args = [closure] if captures is None else [closure.args[index] for index in captures]

    def _copy(self, function: Function) -> Function:
        values: dict[Value, Value] = {}
        copy = copy_function(function, values)
        copy.weight = function.weight
        for parameter in function.parameters:
            values[parameter].kinds = parameter.kinds
        self.memory.copy_notes(values)
        self.plan.harmless.update([twin for value, twin in values.items() if value in self.plan.harmless])
        self.functions.append(copy)
        self._unconverted.append(copy)
        return copy

    def _take_captures_as_parameters(self, entry: Function) -> list[int] | None:
        """Gives their indices, or None if it must have the closure."""
        closure = entry.parameters[0]
        loads = [value for value in entry.values() if value.op is LOAD_SLOT and value.args[0] is closure]
        indices = sorted({load.aux.word - CAPTURES_WORD for load in loads})
        most = MOST_CAUGHT_PARAMETERS if entry.catches else _MOST_PARAMETERS
        if len(indices) > most or len(loads) != count_uses(entry).get(closure, 0):
            return None
        entry.parameters = [Value(ops.PARAMETER, []) for _ in indices]
        taken = {load: entry.parameters[indices.index(load.aux.word - CAPTURES_WORD)] for load in loads}
        for load, parameter in taken.items():
            parameter.kinds, self.memory.facts[parameter] = load.kinds, self.memory.facts[load]
        remove_replaced(entry, taken)
        return indices

    def _report(self, function: Function) -> None:
        """Make it return the marker where it would disrupt. One that is caught does so just where that is free."""
        failure = Block()
        failure.give(constant(Marker.DISRUPTED))
        for block in function.blocks:
            if refusal := refusal_in(block):
                block.body.pop()
                if refusal.op is ops.DISRUPT and not all(pred.cold for pred in block.preds):
                    block.cold = False
                    block.weight = _DISRUPTING_SHARE * min(sum(pred.weight for pred in block.preds), 1.0)
                block.jump(failure)
        if not function.catches:
            self._test_risks(function, failure)
        failure.cold = all(pred.cold for pred in failure.preds)
        failure.weight = min(sum(pred.weight for pred in failure.preds), function.blocks[0].weight)
        function.blocks.append(failure)
        tidy(function)

    def _test_risks(self, function: Function, failure: Block) -> None:
        rewriter = Rewriter(function)

        def tested(call: Value) -> Value:
            call.kinds |= k.MARKER
            edge = rewriter.new_block(cold=call.aux.catches, share=_DISRUPTING_SHARE)
            edge.jump(failure)
            rewriter.continue_if(rewriter.emit(ops.SAME, [call, constant(Marker.DISRUPTED)]), edge, expected=False)
            return call

        def rule(value: Value) -> Value:
            if not self.plan.may_disrupt(value):
                return rewriter.keep(value)
            if self.plan.reports(value):
                value.aux = self._reporter(value.aux, function.weight * rewriter.block.weight)
                return tested(rewriter.keep(value))
            call = tested(rewriter.keep(self._caught(value, function.weight * rewriter.block.weight)))
            return rewriter.keep(value) if value.kinds & k.BITS else call

        rewriter.rewrite(rule)

    def _reporter(self, function: Function, runs: float) -> Function:
        if function not in self._reporters:
            self._reporters[function] = self._copy(function)
        function.weight = max(function.weight - runs, function.weight * _LEAST_SHARE)
        return self._reporters[function]

    def _caught(self, value: Value, runs: float) -> Value:
        """A call of a new function that catches, and holds just that operation."""
        operands = variable_operands(value)
        holder = Function(f"{value.op.name}_caught", 0, HIDDEN_FROM_TRACES)
        holder.catches, holder.weight = True, runs
        holder.parameters = [Value(ops.PARAMETER, []) for _ in operands]
        passed = dict(zip(operands, holder.parameters, strict=True))
        for operand, parameter in passed.items():
            parameter.kinds = operand.kinds
        twin = Value(value.op, [passed.get(arg, arg) for arg in value.args], value.aux, value.site)
        twin.kinds = value.kinds
        self.memory.copy_notes({value: twin})
        result = twin if value.op.result and not value.kinds & k.BITS else constant(None)
        holder.blocks[0].body.append(twin)
        holder.blocks[0].give(result)
        self.functions.append(holder)
        call = Value(CALL_DIRECT, operands, holder, HIDDEN_FROM_TRACES)
        call.kinds = result.kinds
        if result is twin:
            self.memory.copy_notes({value: call})
        return call
