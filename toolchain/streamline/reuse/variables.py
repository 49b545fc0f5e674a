"""Which variables are yet to be used, at a point and in every function that may be waiting there.

They are judged by origin, so one that holds a different object of the same origin counts too.  Needs: facts.
"""

from collections.abc import Collection
from functools import cache, partial

from toolchain.liveness import propagate
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.analysis.callers import Callers
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import Point
from toolchain.streamline.edit import Use, find_uses, homes_in


class Variables:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self._homes: dict[Function, dict[Value, Block]] = {}
        self._uses: dict[Function, dict[Value, list[Use]]] = {}
        self._waiting: dict[tuple[Function, int], bool] = {}
        self.callers = cache(partial(Callers, solver))

    def home_of(self, function: Function, value: Value) -> Block:
        """The entry, for a parameter."""
        if function not in self._homes:
            self._homes[function] = homes_in(function)
        return self._homes[function].get(value, function.blocks[0])

    def uses_of(self, function: Function, value: Value) -> list[Use]:
        if function not in self._uses:
            self._uses[function] = find_uses(function)
        return self._uses[function][value]

    def still_needed(self, origins: int, point: Point, ignored: Collection[Value] = ()) -> list[Value]:
        """The function's values of those origins that are used after the point, by anything but `ignored`."""
        return _Liveness(self.solver, point.function, origins, ignored).after(point.block, point.value)

    def are_needed_by_callers(self, origins: int, function: Function) -> bool:
        if (function, origins) not in self._waiting:
            self._waiting[function, origins] = self._is_any_waiting(origins, function)
        return self._waiting[function, origins]

    def _is_any_waiting(self, origins: int, function: Function) -> bool:
        livenesses: dict[Function, _Liveness] = {}
        for call, caller in self.callers().reaching([function]).items():
            if caller not in livenesses:
                livenesses[caller] = _Liveness(self.solver, caller, origins, ())
            if livenesses[caller].bits and livenesses[caller].after(self.home_of(caller, call), call):
                return True
        return False


class _Liveness:
    def __init__(self, solver: Solver, function: Function, origins: int, ignored: Collection[Value]) -> None:
        values = (*function.parameters, *function.values())
        wanted = [value for value in values if solver.nodes[value].fact.origins & origins]
        self.bits = {value: 1 << index for index, value in enumerate(wanted)}
        self.ignored = ignored
        self.leaving = dict.fromkeys(function.blocks, 0)
        if not wanted:
            return
        entering, defined = {}, {}
        for block in function.blocks:
            defined[block] = self._set_of([*block.phis, *block.body])
            entering[block] = self._used_by(block.body) & ~defined[block]
            if block.control:
                self.leaving[block] |= self.bits.get(block.control, 0)
            for phi in block.phis:
                for pred, arg in zip(block.preds, phi.args, strict=True):
                    self.leaving[pred] |= self.bits.get(arg, 0)
        propagate(function.blocks[::-1], entering, self.leaving, defined)

    def _set_of(self, values: list[Value]) -> int:
        found = 0
        for value in values:
            found |= self.bits.get(value, 0)
        return found

    def _used_by(self, users: list[Value]) -> int:
        return self._set_of([arg for user in users if user not in self.ignored for arg in user.args])

    def after(self, block: Block, point: Value) -> list[Value]:
        """Those that are there before the point, and are used after it."""
        position = block.body.index(point)
        needed = (self.leaving[block] | self._used_by(block.body[position + 1 :])) & ~self._set_of(
            block.body[position:]
        )
        return [value for value, bit in self.bits.items() if needed & bit]
