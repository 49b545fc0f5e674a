"""What the walk of redundancy.py knows as it goes: where values are, the loops, and the tests already passed."""

from typing import Final

from toolchain.graph import Loop
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.origins import Origins
from toolchain.streamline.edit import Replacements, identity, resolve, split_edge
from toolchain.streamline.sharing.memory import Memory

_RARE: Final = 0.2  # of a loop's trips: a value used less often is not worth a register throughout
_RECENT: Final = 8  # how many earlier findings about one thing are looked at


class Walk:
    def __init__(self, function: Function, memory: Memory, origins: Origins) -> None:
        self.function = function
        self.memory = memory
        self.origins = origins
        self._analyse()
        if self._add_preheaders():
            self._analyse()
        self.preheaders = {loop: entries[0] for loop in self.loops.values() if len(entries := self._entries(loop)) == 1}
        # What these keep from one trip to the next is on the stack, which is no quicker to read than a field.
        self.calling = {
            loop
            for block, loop in self.loops.items()
            if block.weight >= loop.header.weight * _RARE and any(value.op.effects & CALLS for value in block.body)
        }
        self.replacements: Replacements = {}
        self.homes = {phi: block for block in function.blocks for phi in block.phis}
        self.finished: set[Block] = set()
        self._kinds: dict[Value, list[tuple[Block, int]]] = {}
        self._findings: dict[object, list[tuple[Block, Value]]] = {}

    def _analyse(self) -> None:
        self.dominators = self.function.dominators()
        self.loops = self.dominators.loops()

    def _entries(self, loop: Loop[Block]) -> list[Block]:
        return [pred for pred in loop.header.preds if pred not in loop.blocks]

    def _add_preheaders(self) -> bool:
        count = len(self.function.blocks)
        for block, loop in self.loops.items():
            if block is loop.header and len(entries := self._entries(loop)) == 1 and len(entries[0].succs) > 1:
                split_edge(self.function, entries[0], block)
        return len(self.function.blocks) > count

    def identity(self, value: Value) -> object:
        return identity(resolve(value, self.replacements) if value in self.replacements else value)

    def loops_to_leave(self, block: Block, operands: list[Value]) -> list[Loop[Block]]:
        """The loops around a block, innermost first, in which the operands do not change."""
        loops = []
        loop = self.loops.get(block)
        weight = block.weight
        while loop and loop in self.preheaders and not block.cold and weight >= loop.header.weight * _RARE:
            if loop in self.calling or any(self.homes.get(operand) in loop.blocks for operand in operands):
                break
            loops.append(loop)
            weight, loop = self.preheaders[loop].weight, loop.parent
        return loops

    def record(self, key: object, block: Block, value: Value) -> None:
        self._findings.setdefault(key, []).append((block, value))

    def recall(self, key: object, block: Block) -> Value | None:
        """A value that was recorded under this key in a block that dominates this one."""
        for home, value in self._findings.get(key, ())[: -_RECENT - 1 : -1]:
            if self.dominators.dominates(home, block):
                return value
        return None

    def narrow(self, value: Value, block: Block, kinds: int) -> None:
        self._kinds.setdefault(value, []).append((block, kinds & self.kinds_in(value, block)))

    def kinds_in(self, value: Value, block: Block) -> int:
        for home, kinds in self._kinds.get(value, ())[: -_RECENT - 1 : -1]:
            if self.dominators.dominates(home, block):
                return kinds
        return value.kinds & ~k.HEAP

    def satisfies(self, value: Value, block: Block, needed: Fact) -> bool:
        """Whether, by the end of the block, the value is certainly an object of one of those origins."""
        fact = self.origins.of_constant(value.aux) if value.op is ops.CONSTANT else self.memory.facts.get(value)
        if fact is None or self.kinds_in(value, block) != needed.kinds:
            return False
        return not fact.origins & self.origins.of_kind[needed.kinds] & ~needed.origins
