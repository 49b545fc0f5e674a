"""Once placement has chosen the ARM functions: compiles the rest as Thumb, and turns them all into text."""

import os
from collections.abc import Set
from typing import NamedTuple

from toolchain.qbe import il
from toolchain.targets.gba.backend.assembler import Written
from toolchain.targets.gba.backend.code import Code, compile_function
from toolchain.targets.gba.backend.expansion import Setting
from toolchain.targets.gba.backend.machine import unlink
from toolchain.targets.gba.backend.near import Near
from toolchain.targets.gba.backend.placement import Placed
from toolchain.targets.gba.backend.stack import CallGraph, CheckPlanner
from toolchain.targets.gba.backend.stubs import Stub

_UNROLLED_RUNS = 100  # of a Thumb function's busiest block
_LEAST_SHARE = 3000  # instructions of the IL that are worth a process
_MOST_SHARES = 8


class FunctionText(NamedTuple):
    """It takes a fraction of the memory that the code does."""

    in_iwram: Written | None
    in_rom: Written | None
    stubs: dict[Stub, None]
    frame_bytes: int
    code: Code | None  # of one that takes space in IWRAM


class Finisher:
    def __init__(
        self,
        module: il.Module,
        graph: CallGraph,
        near: Near,
        arm: dict[str, Placed],
        in_iwram: Set[str],
        locations: list[str],
    ) -> None:
        self.functions = {function.name: function for function in module.functions}
        self.graph = graph
        self.near = near
        self.arm = arm
        self.locations = locations
        self.far = {*in_iwram, *arm}
        self.switching = graph.taken | {
            callee
            for caller, callees in graph.callees.items()
            for callee in callees
            if (caller in arm) != (callee in arm)
        }

    def finish_all(self, planner: CheckPlanner) -> dict[str, FunctionText]:
        """Callees come first, since a check of the stack covers their frames."""
        texts = self._finish_apart()
        for name in self.graph.order:
            if name in texts:
                planner.check_for(name, texts[name].frame_bytes)
            else:
                texts[name] = self._finish(name, planner)
        return texts

    def _finish_apart(self) -> dict[str, FunctionText]:
        """A Thumb function that has no check depends on no other, so a large program's are shared among the cores."""
        names = [name for name in self.functions if name not in self.arm and not self.graph.may_check(name)]
        sizes = {name: sum(len(block.body) for block in self.functions[name].blocks) for name in names}
        count = min(sum(sizes.values()) // _LEAST_SHARE, os.cpu_count() or 1, _MOST_SHARES)
        if count < 2:
            return {}
        from toolchain.forks import map_in_forks

        names.sort(key=sizes.__getitem__)
        shares = [names[first::count] for first in range(count)]
        finished = map_in_forks(lambda share: {name: self._finish(name, None) for name in share}, shares)
        return {name: text for share in finished for name, text in share.items()}

    def _finish(self, name: str, planner: CheckPlanner | None) -> FunctionText:
        function = self.functions[name]
        frame, least_weight, unrolls = self.arm.get(name) or self._as_thumb(function)
        frame_bytes = frame.most_bytes()
        check = planner.check_for(name, frame_bytes) if planner else None
        code = Code(frame, Setting(self.functions, check, name in self.switching, least_weight, unrolls, self.far))
        parts = code.in_iwram, code.in_rom
        in_iwram, in_rom = (part.written(self.locations, function.site) if part else None for part in parts)
        unlink(frame.routine.blocks)
        return FunctionText(in_iwram, in_rom, code.stubs, frame_bytes, code if in_iwram else None)

    def _as_thumb(self, function: il.Function) -> Placed:
        frame = compile_function(function, self.near.addresses, thumb=True)
        is_busy = function.weight * max(block.weight for block in function.blocks) >= _UNROLLED_RUNS
        # With no frame, it must stay too short to need `bl` for a branch.
        return Placed(frame, 0, is_busy and bool(frame.framed_blocks([])))
