"""Which calls may be under way while some function runs."""

from collections.abc import Iterable

from toolchain.mcode.ir import Function, Value
from toolchain.streamline.analysis.initialisation import may_call_escaped
from toolchain.streamline.analysis.solver import Solver


class Callers:
    def __init__(self, solver: Solver) -> None:
        self._known: dict[Function, dict[Value, Function]] = {}
        self._unknown: dict[Value, Function] = {}  # these may reach anything
        for function, calls in solver.calls_in.items():
            for call in calls:
                for callee in solver.callees.get(call, ()):
                    self._known.setdefault(callee, {})[call] = function
                if may_call_escaped(solver, call):
                    self._unknown[call] = function

    def may_recur(self, function: Function) -> bool:
        return function in self.reaching([function]).values()

    def reaching(self, functions: Iterable[Function]) -> dict[Value, Function]:
        """The calls during which one of those may run, each with the function that makes it."""
        calls = dict(self._unknown)
        pending = list(dict.fromkeys((*functions, *calls.values())))
        seen = set(pending)
        for function in pending:
            for call, caller in self._known.get(function, {}).items():
                calls[call] = caller
                if caller not in seen:
                    seen.add(caller)
                    pending.append(caller)
        return calls
