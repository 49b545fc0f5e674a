"""Finishes an allocation: places the stores of spilled values, orders the moves and shares out the stack slots."""

from __future__ import annotations

import heapq
from typing import Final

from toolchain.targets.gba.backend.lifetimes import Lifetimes
from toolchain.targets.gba.backend.machine import SLOT, Block, Inst, Kind, Routine, Shuffle, block_on_edge
from toolchain.targets.gba.backend.moves import BORROW_SLOT, CYCLE_SLOT, move, order_moves

_SAVE_CYCLES: Final = 2  # to push and pop one more register


class Spills:
    def __init__(self, routine: Routine, lifetimes: Lifetimes) -> None:
        self.routine = routine
        self.lifetimes = lifetimes
        self.allocated: dict[Block, list[Inst]] = {}
        self._definitions: dict[int, tuple[int, Block, Inst | None]] = {}
        self._store_weights: dict[int, float] = {}

    def note_definition(self, value: int, register: int, block: Block, after: Inst | None) -> None:
        self._definitions[value] = (register, block, after)

    def store(self, value: int, register: int, weight: float, site: int) -> Inst:
        """A store that stands only if that is cheaper than one where the value is defined."""
        earlier = self._store_weights.get(value)
        # Of two choices that take the same time, one store is smaller than several.
        self._store_weights[value] = weight if earlier is None else (earlier + weight) * 1.001 + 1e-9
        inst = Inst(Kind.SPILL, "", [], [value], 0, site)
        inst.places = [register]
        return inst

    def finish(self, edges: list[tuple[Block, Block, list[Inst]]], paid: int) -> None:
        routine = self.routine
        order = {block: list(block.succs) for block in routine.blocks}  # as it is without blocks on edges
        for source, target, insts in edges:
            self.allocated.setdefault(block_on_edge(source, target), []).extend(insts)
        webs = self.lifetimes.webs
        early: set[int] = set()
        stores: dict[Block | Inst, list[Inst]] = {}  # at the start of a block, or after an instruction
        for value, weight in self._store_weights.items():
            if value in self._definitions:
                register, block, after = self._definitions[value]
                if weight > block.weight:
                    early.add(value)
                    stores.setdefault(after or block, []).append(move(SLOT + webs[value], register, 0))
        used: set[int] = set()
        finished = {}
        for block, insts in self.allocated.items():
            out = finished[block] = stores.get(block, [])
            for inst in insts:
                if type(inst) is Shuffle:
                    out += order_moves(
                        inst, paid & routine.registers, routine.registers if block.weight > _SAVE_CYCLES else 0
                    )
                elif inst.kind is not Kind.SPILL:
                    out.append(inst)
                    if inst in stores:
                        out += stores[inst]
                elif inst.args[0] not in early:
                    out.append(move(SLOT + webs[inst.args[0]], inst.places[0], inst.site))
            used.update(inst.places[0] for inst in out if inst.kind is Kind.MOVE)
        self._share_slots({location for location in used if location >= BORROW_SLOT}, order)
        for block, insts in finished.items():
            block.insts = insts
        routine.blocks += [block for block in finished if block not in order]
        self._list_roots(early)

    def _list_roots(self, early: set[int]) -> None:
        """One call has nearly the same roots as the last, so this follows the changes."""
        liveness, webs = self.lifetimes.liveness, self.lifetimes.webs
        listed = slots = 0
        for call in self.routine.calls():
            if call.collects:
                saved = call.roots & ~liveness.set_of(value for value in call.unsaved_roots if value not in early)
                for value in liveness.values_in(saved ^ listed):
                    slots ^= 1 << self.routine.slots[SLOT + webs[value]]
                listed, call.root_slots = saved, slots

    def _share_slots(self, locations: set[int], order: dict[Block, list[Block]]) -> None:
        routine = self.routine
        for location in (BORROW_SLOT, CYCLE_SLOT):
            if location in locations:
                locations.remove(location)
                routine.slots[location] = routine.slot_count
                routine.slot_count += 1
        taken: list[tuple[int, int]] = []  # the end of each slot's last span, and the slot
        for web, (start, end) in sorted(self._spans(locations, order).items(), key=lambda item: (item[1], item[0])):
            if taken and taken[0][0] < start:
                slot = heapq.heappop(taken)[1]
            else:
                slot = routine.slot_count
                routine.slot_count += 1
            heapq.heappush(taken, (end, slot))
            routine.slots[SLOT + web] = slot

    def _spans(self, locations: set[int], order: dict[Block, list[Block]]) -> dict[int, tuple[int, int]]:
        """The first and last points, in the order of the blocks, at which each web that has a slot is live."""
        if not locations:
            return {}
        webs = self.lifetimes.webs
        spilled = {value for value, web in enumerate(webs) if SLOT + web in locations}
        liveness = self.lifetimes.liveness
        points: list[tuple[int, int, list[int]]] = []  # what is live at each, as a set and as a list
        position = 0
        for block, succs in order.items():
            points.append((position, liveness.live_in[block], list(block.phis)))
            for inst in block.insts:
                position += 1
                if not (spilled.isdisjoint(inst.args) and spilled.isdisjoint(inst.results)):
                    points.append((position, 0, inst.args + inst.results))
            ending = [result for succ in succs for result in succ.phis] if block.returned is None else [block.returned]
            points.append((position + 1, liveness.live_out[block], ending))
            position += 2

        def first_met(points: list[tuple[int, int, list[int]]]) -> dict[int, int]:
            met: dict[int, int] = {}
            unmet = liveness.set_of(spilled)
            for position, live, named in points:
                for value in spilled.intersection(liveness.values_in(unmet & live) + named):
                    met.setdefault(webs[value], position)
                unmet &= ~live
            return met

        last = first_met(points[::-1])
        return {web: (start, last[web]) for web, start in first_met(points).items()}
