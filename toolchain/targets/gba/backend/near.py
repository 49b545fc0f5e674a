"""Chooses the data that lies at the start of IWRAM: the variables, and the constants that busy code reads.

Reading a word there takes five cycles less than from ROM. Its address is known, too, and one `mov` reaches all of it.
"""

from collections import defaultdict
from typing import Final

from toolchain.qbe.il import Data, Item, Module, Symbol
from toolchain.targets.gba.backend.placement import Demand
from toolchain.targets.gba.backend.selection import COMPARISONS
from toolchain.targets.gba.memory_map import NEAR_START, RUNTIME_ADDRESSES

_VARIABLE_BYTES: Final = 1024  # the rest go in EWRAM
_CONSTANT_BYTES: Final = 2048
_GAIN: Final = 2.0  # of a constant's word over a word of code, each time that it is used


class Near:
    def __init__(self, module: Module, demand: Demand, iwram_bytes: int) -> None:
        self.data: list[Data] = []
        self.addresses = dict(RUNTIME_ADDRESSES)
        self.size = 0
        for data in module.data:
            if data.writable:
                self._add(data, min(_VARIABLE_BYTES, iwram_bytes))
        limit = self.size + min(_CONSTANT_BYTES, (iwram_bytes - self.size) // 4)
        for data in _busy_constants(module, demand, iwram_bytes):
            self._add(data, limit)

    def _add(self, data: Data, limit: int) -> None:
        if self.size + size_of(data) <= limit:
            self.data.append(data)
            self.addresses[data.name] = NEAR_START + self.size
            self.size += size_of(data)


def size_of(data: Data) -> int:
    size = sum(item if isinstance(item, int) else len(item) if isinstance(item, bytes) else 4 for item in data.items)
    return size + 3 & ~3


def _busy_constants(module: Module, demand: Demand, iwram_bytes: int) -> list[Data]:
    """The busiest first, for their size. What a constant holds shares its uses."""
    constants = {data.name: data for data in module.data if not data.writable and not data.exported}
    least = demand.least_runs(iwram_bytes) / _GAIN
    is_scarce = demand.is_crowded(iwram_bytes)
    mentions = _mentions(module, 0 if is_scarce else least)
    pending = sorted((count, name) for name, count in mentions.items() if count >= least)
    density: dict[str, float] = {}
    while pending:
        count, name = pending.pop()
        if name in constants and name not in density:
            density[name] = (count + mentions[name]) / max(size_of(constants[name]) / 4, 1)
            words = [item.value for item in constants[name].items if type(item) is Item]
            held = [word.name for word in words if type(word) is Symbol and word.name != name]
            pending += [(count / len(held), each) for each in held]
    worthy = [name for name in density if density[name] >= least or not is_scarce]
    return [constants[name] for name in sorted(worthy, key=density.__getitem__, reverse=True)]


def _mentions(module: Module, least_uses: float) -> defaultdict[str, float]:
    """The uses of each symbol. One that is stored or indexed has `least_uses` or more, as its reads do not show."""
    mentions: defaultdict[str, float] = defaultdict(float)
    for function in module.functions:
        for block in function.blocks:
            for instr in block.phis + block.body:
                floor = 0 if block.cold or instr.op == "call" or instr.op in COMPARISONS else least_uses
                for arg in instr.args:
                    if type(arg) is Symbol:
                        mentions[arg.name] = max(mentions[arg.name] + function.weight * block.weight, floor)
    return mentions
