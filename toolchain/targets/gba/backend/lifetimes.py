"""What the allocator knows in advance: where values live, which would like the same register, and what each loop needs.

A web is a set of values joined by phis, no two of them ever live at once. They share a stack slot, and where possible a
register, so that their phis cost nothing.
"""

from __future__ import annotations

from typing import Final

from toolchain.graph import Dominators, Loop
from toolchain.qbe.il import Symbol
from toolchain.targets.gba.backend.liveness import Liveness
from toolchain.targets.gba.backend.machine import (
    ARGUMENT_REGISTERS,
    IP,
    QUICK_BARRIER,
    TIED,
    Block,
    CallInst,
    Constant,
    Kind,
    Routine,
    flow,
)
from toolchain.targets.gba.memory_map import IWRAM_START

# A next use is the index of an instruction in the same block, or one of these.
NEVER: Final = -1
LATER: Final = 1 << 30

_MAIN_SHARE: Final = 0.55  # of the turns, for a block to be on the main path
_USUAL_SHARE: Final = 0.3  # a call that runs on this share of a loop's turns shapes the whole loop's registers


def _is_address(constant: Constant) -> bool:
    return type(constant) is Symbol or constant == IWRAM_START


class BlockFacts:
    """The sets here are Liveness's."""

    __slots__ = ("call_pressure", "collected", "crossing", "first_uses", "live_in", "pressure")

    def __init__(self, live_in: int) -> None:
        self.live_in = live_in
        self.first_uses: dict[int, int] = {}
        self.pressure = 0  # the most registers wanted at once
        self.crossing = 0  # values that a callee-saved register would carry across a call
        self.call_pressure = 0  # the most of those at one call
        self.collected = 0  # pointers that a call forces into their slots


class LoopFacts:
    """The sum of the facts of a loop's usual paths."""

    def __init__(self, loop: Loop[Block], lifetimes: Lifetimes) -> None:
        self.header = loop.header
        self.outer: LoopFacts | None = None
        self.use_weights: dict[int, float] = {}
        self.pressure = 0
        self.main_pressure = 0  # on the path that most turns take
        self.main_has_calls = False
        self.call_pressure = 0
        self.crossing = 0
        self.collected = 0
        # The allocator fills these in at the header.
        self.pinned: set[int] = set()  # constants that stay in registers
        self.phi_registers = 0
        self.in_slots: set[int] = set()  # the webs of its phis that have no register
        for block in loop.blocks:
            if block.cold:
                continue
            facts = lifetimes.facts[block]
            self.pressure = max(self.pressure, facts.pressure)
            if block.weight >= loop.header.weight * _MAIN_SHARE:
                self.main_pressure = max(self.main_pressure, facts.pressure)
                self.main_has_calls |= bool(facts.crossing | facts.collected)
            if block.weight >= loop.header.weight * _USUAL_SHARE:
                self.call_pressure = max(self.call_pressure, facts.call_pressure)
                self.crossing |= facts.crossing
                self.collected |= facts.collected
            self._weigh_uses(block, loop)
        self.has_calls = bool(self.crossing | self.collected)

    def _weigh_uses(self, block: Block, loop: Loop[Block]) -> None:
        weights = self.use_weights
        for inst in block.insts:
            # A constant that is only copied gains nothing from a register.
            copied = len(inst.args) if type(inst) is CallInst else int(bool(inst.traits & TIED))
            for index, value in enumerate(inst.args):
                if value >= 0 or index >= copied:
                    weights[value] = weights.get(value, 0) + block.weight
        for result, args in block.phis.items():
            for pred, value in zip(block.preds, args, strict=True):
                if value >= 0 and not pred.cold and pred in loop.blocks:
                    for member in (value, result):
                        weights[member] = weights.get(member, 0) + pred.weight / 2


class Lifetimes:
    def __init__(self, routine: Routine) -> None:
        self.routine = routine
        self.liveness = liveness = Liveness(routine)
        self.facts = {block: BlockFacts(liveness.live_in[block]) for block in routine.blocks}
        self.wishes: dict[int, int] = {}  # the register in which a call or a return wants a value
        self.tied_to: dict[int, int] = {}  # the result that will in the end take over a value's register
        self.stored_with: dict[int, list[int]] = {}  # the run of stores that a value is in
        self.barrier_registers = 0  # best left empty, if there is a barrier
        self.webs = list(range(routine.value_count))
        self.joined_webs: set[int] = set()  # those of more than one value
        self._pointers = liveness.set_of(routine.pointers)
        self._crossing = 0
        self._conflicts = {  # what is live where each value of a phi is defined
            value: 0
            for block in routine.blocks
            for result, args in block.phis.items()
            for value in (result, *args)
            if value >= 0
        }
        for block in reversed(routine.blocks):
            self._walk(block)
        self.crossing = set(liveness.values_in(self._crossing))  # values that would like a callee-saved register
        self.crossing.update([value for value, result in self.tied_to.items() if result in self.crossing])
        self._join_webs()
        self.loops: dict[Block, LoopFacts] = {}  # the innermost loop of each block
        if liveness.has_loops:
            innermost = Dominators(routine.blocks[0]).loops()
            summaries = {loop: LoopFacts(loop, self) for block, loop in innermost.items() if block is loop.header}
            for loop, summary in summaries.items():
                summary.outer = summaries[loop.parent] if loop.parent else None
            self.loops = {block: summaries[loop] for block, loop in innermost.items()}

    def is_among(self, value: int, values: int) -> bool:
        return bool(self.liveness.bits.get(value, 0) & values)

    def _walk(self, block: Block) -> None:
        """Goes backwards through a block, noting each operand's next use."""
        facts = self.facts[block]
        bits, conflicts = self.liveness.bits, self._conflicts
        live = leaving = self.liveness.live_out[block]
        uses = facts.first_uses = self._wanted_next(block)
        index = len(block.insts)
        if block.returned is not None:
            uses[block.returned] = index
            self.wishes.setdefault(block.returned, 0)
            live |= bits.get(block.returned, 0)
        count = facts.pressure = leaving.bit_count() + (block.returned is not None)
        for inst in reversed(block.insts):
            index -= 1
            args = inst.args
            next_uses = [uses.get(v) or (LATER if bits.get(v, 0) & leaving else NEVER) for v in args + inst.results]
            inst.next_uses = next_uses
            for result, next_use in zip(inst.results, next_uses[len(args) :], strict=True):
                if result in conflicts:
                    conflicts[result] = live
                count -= next_use != NEVER
            for result in inst.results:
                if result in bits:
                    live &= ~bits[result]
            if type(inst) is CallInst:
                self._note_call(inst, live, block)
            elif inst.traits & TIED and args[0] >= 0 and next_uses[0] == NEVER:
                self.tied_to[args[0]] = self.tied_to.get(inst.results[0], inst.results[0])
            elif inst.kind is Kind.STORES:
                self.stored_with |= {value: args[:-1] for value in args[:-1] if value >= 0}
            for value, next_use in zip(args, next_uses, strict=False):
                if next_use == NEVER and value >= 0 and value not in uses:
                    count += 1
                    live |= bits.get(value, 0)
                uses[value] = index
            if count > facts.pressure:
                facts.pressure = count
        for value in block.phis if block.preds else self.routine.parameters:
            if value in conflicts:
                conflicts[value] = live

    def _wanted_next(self, block: Block) -> dict[int, int]:
        """Addresses that the next block uses too, and which are so worth their registers."""
        return {
            value: LATER
            for succ in block.succs
            if len(succ.preds) == 1 and not succ.cold
            for value, use in self.facts[succ].first_uses.items()
            if value < 0 and use != LATER and _is_address(self.routine.constants[value])
        }

    def _note_call(self, call: CallInst, live: int, block: Block) -> None:
        if call.collects:
            call.roots = live & self._pointers
        if call.text == QUICK_BARRIER:
            self.wishes.setdefault(call.args[0], IP)
            self.barrier_registers = call.clobbers
            return
        if block.cold:
            return
        carried = live & ~call.roots
        direct = call.args if call.text else call.args[:-1]
        for register, value in enumerate(direct[:ARGUMENT_REGISTERS]):
            if not self.is_among(value, carried):
                self.wishes[value] = register
        if not call.text and not self.routine.thumb:
            self.wishes[call.args[-1]] = IP
        self._crossing |= carried
        if not call.in_place:
            facts = self.facts[block]
            facts.crossing |= carried
            facts.collected |= call.roots
            facts.call_pressure = max(facts.call_pressure, carried.bit_count())

    def _join_webs(self) -> None:
        copies = [
            (-flow(pred, block) * (not pred.cold), result, value)
            for block in self.routine.blocks
            for result, args in block.phis.items()
            for pred, value in zip(block.preds, args, strict=True)
            if value >= 0
        ]
        webs, conflicts = self.webs, self._conflicts
        members = {value: [value] for value in conflicts}
        bits = {value: self.liveness.bits[value] for value in conflicts}
        for _, result, value in sorted(copies):
            large, small = webs[result], webs[value]
            if large == small or bits[small] & conflicts[large] or bits[large] & conflicts[small]:
                continue
            if len(members[large]) < len(members[small]):
                large, small = small, large
            for member in members[small]:
                webs[member] = large
            members[large] += members.pop(small)
            bits[large] |= bits.pop(small)
            conflicts[large] |= conflicts.pop(small)
        for web, values in members.items():
            if len(values) > 1:
                self.joined_webs.add(web)
            if not self.crossing.isdisjoint(values):
                self.crossing.update(values)
