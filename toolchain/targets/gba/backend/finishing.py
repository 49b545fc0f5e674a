"""Compiles as Thumb the functions that placement does not choose for ARM, and turns them all into text."""

import os
from collections.abc import Callable, Set
from typing import Final, NamedTuple

from toolchain.qbe import il
from toolchain.targets.gba.backend.assembler import Written
from toolchain.targets.gba.backend.code import Code, compile_function
from toolchain.targets.gba.backend.expansion import Setting
from toolchain.targets.gba.backend.machine import unlink
from toolchain.targets.gba.backend.near import Near
from toolchain.targets.gba.backend.placement import Placed
from toolchain.targets.gba.backend.stack import CallGraph, CheckPlanner
from toolchain.targets.gba.backend.stubs import Stub

_UNROLLED_RUNS: Final = 100  # of a Thumb function's busiest block
_LEAST_SHARE: Final = 3000  # instructions of the IL that are worth a process
_MOST_SHARES: Final = 8


class FunctionText(NamedTuple):
    """It takes a fraction of the memory that the code does."""

    in_iwram: Written | None
    in_rom: Written | None
    stubs: dict[Stub, None]
    frame_bytes: int
    code: Code | None  # of one that takes space in IWRAM


class _Plan(NamedTuple):
    """What each function must know of the others' places."""

    arm: set[str]
    far: set[str]
    switching: set[str]


class Finisher:
    def __init__(
        self,
        module: il.Module,
        graph: CallGraph,
        near: Near,
        place: Callable[[], dict[str, Placed]],
        in_iwram: Set[str],
        locations: list[str],
    ) -> None:
        """`place` chooses and compiles the ARM functions."""
        self.functions = {function.name: function for function in module.functions}
        self.graph = graph
        self.near = near
        self.place = place
        self.in_iwram = in_iwram
        self.locations = locations
        self._compiled: dict[str, Placed] = {}
        self._plan: _Plan | None = None

    def finish_all(self, planner: CheckPlanner) -> dict[str, FunctionText]:
        """Callees come first, since a check of the stack covers their frames."""
        texts = self._finish_apart()
        plan = self.make_plan()
        for name in self.graph.order:
            if name in texts:
                planner.check_for(name, texts[name].frame_bytes)
            else:
                texts[name] = self._finish(name, plan, planner)
        return texts

    def _finish_apart(self) -> dict[str, FunctionText]:
        """A Thumb function that has no check depends on no other, so a large program's are shared among the cores."""
        names = [name for name in self.functions if not self.graph.may_check(name)]
        size = sum(len(block.body) for name in names for block in self.functions[name].blocks)
        count = min(size // _LEAST_SHARE, os.cpu_count() or 1, _MOST_SHARES)
        if count < 2:
            return {}
        from toolchain.forks import share_out

        names.sort(key=lambda name: -_most_runs(self.functions[name]))
        # The least busy are begun during placement, as they are the surest to stay Thumb.
        return {name: text for name, text in share_out(self, names[::-1], count - 1).items() if text}

    def make_plan(self) -> _Plan:
        if not self._plan:
            self._compiled = arm = self.place()
            calls = ((caller, callee) for caller, callees in self.graph.callees.items() for callee in callees)
            switching = self.graph.taken | {callee for caller, callee in calls if (caller in arm) != (callee in arm)}
            self._plan = _Plan(set(arm), {*self.in_iwram, *arm}, switching)
        return self._plan

    def begin(self, name: str) -> None:
        self._compiled[name] = self._as_thumb(self.functions[name])

    def finish(self, name: str, plan: _Plan) -> FunctionText | None:
        return None if name in plan.arm else self._finish(name, plan, None)

    def _finish(self, name: str, plan: _Plan, planner: CheckPlanner | None) -> FunctionText:
        function = self.functions[name]
        if name not in self._compiled:
            self.begin(name)
        frame, least_weight, unrolls = self._compiled.pop(name)
        frame_bytes = frame.most_bytes()
        check = planner.check_for(name, frame_bytes) if planner else None
        code = Code(frame, Setting(self.functions, check, name in plan.switching, least_weight, unrolls, plan.far))
        parts = code.in_iwram, code.in_rom
        in_iwram, in_rom = (part.written(self.locations, function.site) if part else None for part in parts)
        unlink(frame.routine.blocks)
        return FunctionText(in_iwram, in_rom, code.stubs, frame_bytes, code if in_iwram else None)

    def _as_thumb(self, function: il.Function) -> Placed:
        frame = compile_function(function, self.near.addresses, thumb=True)
        is_busy = _most_runs(function) >= _UNROLLED_RUNS
        # With no frame, it must stay too short to need `bl` for a branch.
        return Placed(frame, 0, is_busy and bool(frame.framed_blocks([])))


def _most_runs(function: il.Function) -> float:
    return function.weight * max(block.weight for block in function.blocks)
