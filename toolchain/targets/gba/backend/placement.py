"""Chooses the code that runs as ARM from IWRAM, by cycles saved for each byte.

The unit is the block. One level of frequency is found at which the module's blocks would just fill the space. A
function becomes ARM if its blocks above that level gain more than the others lose, for those stay in ROM, where ARM is
slower than Thumb. Estimates only set the order: what is counted against the space is the assembled size.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, NamedTuple

from toolchain.qbe import il
from toolchain.targets.gba.backend.code import Code, compile_function
from toolchain.targets.gba.backend.expansion import Setting
from toolchain.targets.gba.backend.frame import Frame
from toolchain.targets.gba.backend.stack import CallGraph, StackCheck

# For each instruction. ARM in ROM takes 4, and its share of the jumps to and from IWRAM.
_IWRAM_CYCLES, _THUMB_CYCLES, _ARM_ROM_CYCLES = 1.0, 2.6, 6.0
_ARM_BYTES: Final = 4
_INSTRUCTIONS: Final = {"extuw": 0, "call": 4}  # for each operation of the IL, if not one

_BYTES_PER_VENEER: Final = 12  # that the linker may add for each function called from IWRAM
_ALIGNMENT_BYTES: Final = 16
_LEAST_RUNS: Final = 2  # a function with no block that runs this often is not worth the space
_LEAST_USES: Final = 20
_LEAST_SHARE: Final = 0.0001  # of the runs of the busiest block
_CROWDED_SHARE: Final = 0.00001  # likewise. The busiest block of a recursion is easily overrated a hundredfold
_ESTIMATE_ERROR_BYTES: Final = 512
_UNROLLING_BYTES: Final = 256  # with less than this to spare, it is not worth trying
_MOST_MISSES: Final = 4  # functions that are compiled as ARM, and then do not fit
_LEVEL_STEP: Final = 1.4
_LARGEST_CHECK: Final = StackCheck(1 << 16, 1, 0x0303_FF00)


class Placed(NamedTuple):
    frame: Frame
    least_weight: float
    unrolls: bool


def _instruction_count(block: il.Block) -> float:
    return sum(_INSTRUCTIONS.get(instr.op, 1) for instr in block.body) + (1.4 if len(block.succs) > 1 else 0.1)


class _Candidate:
    def __init__(self, function: il.Function) -> None:
        self.function = function
        self.blocks = [(block.weight, _instruction_count(block)) for block in function.blocks if not block.cold]
        self.peak = max((weight for weight, _ in self.blocks), default=0)

    def estimated_bytes(self, least_weight: float) -> float:
        return _ARM_BYTES * sum((count for weight, count in self.blocks if weight >= least_weight), 0.0)

    def saving(self, least_weight: float) -> float:
        return self.function.weight * sum(
            weight * count * (_THUMB_CYCLES - (_IWRAM_CYCLES if weight >= least_weight else _ARM_ROM_CYCLES))
            for weight, count in self.blocks
        )

    def levels(self, least_weight: float) -> list[float]:
        """The least weights to try, from this one up, for as long as they would save anything."""
        levels = []
        while least_weight <= self.peak and self.saving(least_weight) > 0:
            levels.append(least_weight)
            least_weight = _LEVEL_STEP * min(weight for weight, _ in self.blocks if weight >= least_weight) + 1e-9
        return levels


class Demand:
    """How much the module's code wants of IWRAM, by estimate."""

    def __init__(self, module: il.Module) -> None:
        everything = (_Candidate(function) for function in module.functions)
        self.candidates = [each for each in everything if each.peak * each.function.weight >= _LEAST_RUNS]
        blocks = ((weight * each.function.weight, count) for each in self.candidates for weight, count in each.blocks)
        self._blocks = sorted(blocks, reverse=True)
        self._most_runs = self._blocks[0][0] if self._blocks else 0

    def filling_level(self, room: float) -> float:
        """The least frequency whose blocks would fit together with all that run more often. Zero if everything fits."""
        for runs, count in self._blocks:
            room -= _ARM_BYTES * count
            if room < 0:
                return runs * 0.999
        return 0

    def least_runs(self, room: float) -> float:
        """How often anything else must be used to earn a place. The nursery has what is left."""
        return max(self.filling_level(room), self._most_runs * _LEAST_SHARE, _LEAST_USES)

    def is_crowded(self, room: float) -> bool:
        """Whether code that matters might be left in ROM."""
        return self.filling_level(room - _ESTIMATE_ERROR_BYTES) > max(self._most_runs * _CROWDED_SHARE, _LEAST_USES)


class Placement:
    def __init__(self, demand: Demand, graph: CallGraph, addresses: Mapping[str, int], iwram_bytes: int) -> None:
        self.addresses = addresses
        self.graph = graph
        self.placed: dict[str, Placed] = {}
        self._free = iwram_bytes - _ALIGNMENT_BYTES
        self._misses = 0
        self._sizes: dict[str, int] = {}
        self._callees: set[str] = set()
        level = demand.filling_level(self._free)

        def density(candidate: _Candidate) -> float:
            least_weight = level / candidate.function.weight
            size = candidate.estimated_bytes(least_weight)
            return candidate.saving(least_weight) / size if size else candidate.saving(0) / candidate.estimated_bytes(0)

        candidates = sorted(demand.candidates, key=density, reverse=True)
        for candidate in candidates:
            self._place(candidate, level / candidate.function.weight)
        # What is left goes to more of the same functions' blocks, and to whole functions.
        for candidate in candidates if level else ():
            self._place(candidate, 0)
        for name, placed in self.placed.items():
            if self._free > _UNROLLING_BYTES:
                self._fit(name, placed._replace(unrolls=True))

    def _place(self, candidate: _Candidate, least_weight: float) -> None:
        name = candidate.function.name
        earlier = self.placed.get(name)
        frame = earlier.frame if earlier else None
        room = self._free + self._sizes.get(name, 0)
        for level in candidate.levels(least_weight):
            if earlier and level >= earlier.least_weight:
                return
            if candidate.estimated_bytes(level) > room:
                continue
            if frame is None and self._misses == _MOST_MISSES:
                return
            frame = frame or compile_function(candidate.function, self.addresses, thumb=False)
            if self._fit(name, Placed(frame, level, False)):
                return
        self._misses += frame is not None and not earlier

    def _fit(self, name: str, placed: Placed) -> bool:
        """Takes space for a function, in place of any that it has."""
        # The largest that it can turn out, whatever is decided about the other functions.
        check = _LARGEST_CHECK if self.graph.may_check(name) else None
        code = Code(placed.frame, Setting(self.graph.callees, check, True, placed.least_weight, placed.unrolls))
        if code.in_iwram is None:
            return False
        veneers = _BYTES_PER_VENEER * len(code.fast_callees - self._callees)
        left = self._free + self._sizes.get(name, 0) - code.in_iwram.size - veneers
        if left >= 0:
            self.placed[name] = placed
            self._sizes[name] = code.in_iwram.size
            self._callees |= code.fast_callees
            self._free = left
        return left >= 0


def iwram_taken(codes: list[Code]) -> int:
    """The most that these functions can take, once linked."""
    sizes = [code.in_iwram.size for code in codes if code.in_iwram]
    callees = {callee for code in codes if code.in_iwram for callee in code.fast_callees}
    return sum(sizes) + _BYTES_PER_VENEER * len(callees) + _ALIGNMENT_BYTES if sizes else 0
