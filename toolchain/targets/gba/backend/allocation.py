"""Register allocation, for both instruction sets.

One walk over the blocks, usual paths first, carries the state of the registers forward. A value keeps its register
until a more useful one needs it, and is loaded again when next used, so a lifetime is split wherever that helps. Where
paths meet, the likeliest sets the state and the others move their values to match. Cold blocks come last and so change
nothing on the usual paths.
"""

from __future__ import annotations

from typing import Final

from toolchain.qbe.il import Jump
from toolchain.targets.gba.backend.joins import registers_at_join
from toolchain.targets.gba.backend.lifetimes import LATER, NEVER, Lifetimes, LoopFacts
from toolchain.targets.gba.backend.machine import (
    APART,
    ARGUMENT_REGISTERS,
    ASCENDING,
    CALLEE_SAVED,
    CALLER_SAVED,
    COMMUTES,
    IP,
    LR,
    OUTGOING,
    QUICK_BARRIER,
    SCRATCH,
    SP,
    TIED,
    WORKS,
    Block,
    CallInst,
    Inst,
    Kind,
    Routine,
    Shuffle,
    flow,
    registers_in,
)
from toolchain.targets.gba.backend.moves import move
from toolchain.targets.gba.backend.registers import Preferences, Registers
from toolchain.targets.gba.backend.spills import Spills
from toolchain.targets.gba.backend.stores import fitting_registers, store_run

_NEAR: Final = 12  # instructions
_FEWEST_FOR_COLD_CODE: Final = 5  # enough for any one instruction


def allocate_registers(routine: Routine) -> None:
    _Allocator(routine).run()


class _Allocator:
    def __init__(self, routine: Routine) -> None:
        self.routine = routine
        self.lifetimes = Lifetimes(routine)
        self.preferences = Preferences(routine, self.lifetimes)
        self.spills = Spills(routine, self.lifetimes)
        self.entries: dict[Block, Registers] = {}  # of the blocks where paths meet
        self.exits: dict[Block, Registers] = {}
        # The point that the walk has reached.
        self.block = routine.blocks[0]
        self.loop: LoopFacts | None = None
        self.pinned: set[int] = set()
        self.registers = Registers()
        self.allowed = routine.registers
        self.next_uses: dict[int, int] = {}
        self.position = 0
        self.reading = 0  # the registers that the instruction in hand reads
        self.site = routine.site
        self.out: list[Inst] = []

    def run(self) -> None:
        blocks = self.routine.blocks
        usual = {blocks[0]: None}
        for block in blocks:
            if not block.cold and any(pred in usual for pred in block.preds):
                usual[block] = None
        for block in usual:
            self._allocate_block(block)
        has_enough_paid = (self.preferences.paid & self.routine.registers).bit_count() >= _FEWEST_FOR_COLD_CODE
        for block in blocks:
            if block not in usual:
                modest = block.cold and has_enough_paid  # cold code should not lengthen the prologue
                self.allowed = self.preferences.paid & self.routine.registers if modest else self.routine.registers
                self._allocate_block(block)
        edges = [edge for block in self.entries for edge in self._connect(block)]
        self.spills.finish(edges, self.preferences.paid)

    def _allocate_block(self, block: Block) -> None:
        facts = self.lifetimes.facts[block]
        preferences = self.preferences
        self.block = block
        self.loop = self.lifetimes.loops.get(block)
        self.pinned = self.loop.pinned if self.loop else set()
        self.next_uses = facts.first_uses
        self.out = []
        self.registers = registers = self._enter(block)
        preferences.reserved = self.loop.phi_registers if self.loop else 0
        preferences.in_loop = self.loop is not None
        preferences.before_frame = (
            preferences.paid == SCRATCH and not self.routine.thumb and any(map(self._returns_at_once, block.succs))
        )
        for value in block.phis if block.preds else self.routine.parameters:
            if value in registers.where:
                self.spills.note_definition(value, registers.where[value], block, None)
        for self.position, inst in enumerate(block.insts):
            self.site = inst.site
            if type(inst) is CallInst:
                self._allocate_call(inst)
            elif inst.kind is Kind.STORES:
                self._allocate_stores(inst)
            else:
                self._allocate_plain(inst)
        if block.returned is not None:
            source = preferences.location(registers, block.returned)
            if source != 0:
                self.out.append(move(0, source, self.site))
        self.spills.allocated[block] = self.out
        self.exits[block] = registers

    @staticmethod
    def _returns_at_once(block: Block) -> bool:
        return block.jump is Jump.RET and not any(type(inst) is CallInst for inst in block.insts)

    def _enter(self, block: Block) -> Registers:
        if len(block.preds) > 1 or block.phis:
            self.entries[block] = registers_at_join(block, self.exits, self.preferences)
            return self.entries[block].copy()
        if block.preds:
            registers = self.exits[block.preds[0]].copy()
        else:
            registers = Registers()
            for register, value in enumerate(self.routine.parameters):
                registers.put(value, register, False)
        live = self.lifetimes.facts[block].live_in
        for value in [value for value in registers.where if value >= 0 and not self.lifetimes.is_among(value, live)]:
            registers.release(value)
        return registers

    def _spare_constants(self) -> list[int]:
        """Constants that are in a register only because nothing has needed it yet."""
        return [
            value
            for value in self.registers.where
            if value < 0 and self.next_uses.get(value, NEVER) == NEVER and value not in self.pinned
        ]

    def _find_register(self, value: int, barred: int, run: list[int] | None = None) -> int:
        """Frees a register for a value, other than the barred ones."""
        registers = self.registers
        allowed = self.allowed & ~barred
        spare = {registers.where[constant]: constant for constant in self._spare_constants()}
        free = allowed & ~registers.occupied
        for register in spare:
            free |= allowed & 1 << register
        if not free:
            candidates = [other for other, register in registers.where.items() if allowed >> register & 1]
            victim = min(candidates, key=self._worth)
            free = 1 << registers.where[victim]
            self._evict(victim)
        preferences = self.preferences
        wanted = preferences.wanted(value)
        if self.reading and wanted is not None and (allowed & ~free & CALLER_SAVED) >> wanted & 1:
            free |= self._move_aside(wanted, free & ~registers.occupied)
            free &= ~registers.occupied | sum(1 << register for register in spare)
        empty = free & ~registers.occupied
        if empty & preferences.paid and wanted not in spare:
            free = empty
        run = run or self.lifetimes.stored_with.get(value)
        fitting = fitting_registers(run, run.index(value), registers.where) if run else 0
        register = preferences.pick(value, free, None, fitting)
        preferences.suggest(value, register)
        if register in spare:
            registers.release(spare[register])
        return register

    def _move_aside(self, register: int, free: int) -> int:
        """Makes now a move that the block's next call would make anyway. Gives the registers that this frees."""
        registers = self.registers
        value = next(value for value, held in registers.where.items() if held == register)
        call = next(
            (inst for inst in self.block.insts[self.position : self.position + _NEAR] if type(inst) is CallInst), None
        )
        free &= CALLEE_SAVED & ~self.reading
        if call is None or call.in_place or not free or value < 0 or self._is_root(value, call):
            return 0
        if not self.lifetimes.is_among(value, self.lifetimes.facts[self.block].crossing):
            return 0
        target = self.preferences.pick(value, free, True)
        clean = registers.is_saved(value)
        self.out.append(move(target, register, self.site))
        registers.release(value)
        registers.put(value, target, clean)
        return 1 << register

    def _worth(self, value: int) -> float:
        """What it would cost to lose a value's register now."""
        next_use = self.next_uses.get(value, LATER)
        weight = self.block.weight or 1e-9
        if next_use not in (LATER, NEVER):
            urgency = 1 + 4 / (1 + next_use - self.position)
        elif self.loop:
            urgency = 0.01 + min(self.loop.use_weights.get(value, 0) / weight, 8) / 8
        else:
            urgency = 0.5
        return urgency * (self.preferences.reload_cycles(value) + (0 if self.registers.is_saved(value) else 2))

    def _evict(self, value: int) -> None:
        if not self.registers.is_saved(value):
            self.out.append(self.spills.store(value, self.registers.where[value], self.block.weight, self.site))
        self.registers.release(value)

    def _load_operands(self, args: list[int]) -> int:
        """Gives the registers that hold them."""
        where = self.registers.where
        held = 0
        for value in args:
            if value in where:
                held |= 1 << where[value]
        for value in args:
            if value not in where:
                register = self._find_register(value, held)
                self.out.append(move(register, self.preferences.slot(value), self.site))
                self.registers.put(value, register, True)
                held |= 1 << register
        return held

    def _allocate_plain(self, inst: Inst) -> None:
        registers, next_uses = self.registers, self.next_uses
        where = registers.where
        args, traits = inst.args, inst.traits
        if traits & TIED:
            self._allocate_tied(inst)
            return
        self.reading = self._load_operands(args) | 1 << SP
        places = [where[value] for value in args]
        self._advance(inst)
        barred = 1 << places[0] if traits & APART else 0
        for index, result in enumerate(inst.results):
            register = self._find_register(result, self.reading if traits & WORKS and not index else barred)
            registers.put(result, register, False)
            barred |= 1 << register
            places.insert(index, register)
        if traits & ASCENDING:
            count = len(inst.results)
            places[:count] = sorted(places[:count])
            where.update(zip(inst.results, places, strict=False))
        self.reading = 0
        inst.places = places
        self.out.append(inst)
        for result in inst.results:
            self.spills.note_definition(result, where[result], self.block, inst)
            if next_uses[result] == NEVER:
                registers.release(result)

    def _allocate_tied(self, inst: Inst) -> None:
        registers = self.registers
        where = registers.where
        args, result = inst.args, inst.results[0]
        dying = [use == NEVER and value not in self.pinned for value, use in zip(args, inst.next_uses, strict=False)]
        first = int(bool(inst.traits & COMMUTES) and dying[1] and not dying[0])
        tied, others = args[first], args[:first] + args[first + 1 :]
        held = self._load_operands(others)
        places = [where[value] for value in others]
        source = self.preferences.location(registers, tied)
        if tied in where and dying[first]:
            register = source
            registers.release(tied)
        else:
            register = self._find_register(result, held)
            if register != source:
                self.out.append(move(register, source, self.site))
        self._advance(inst)
        registers.put(result, register, False)
        inst.places = [register, *places]
        self.out.append(inst)
        self.spills.note_definition(result, register, self.block, inst)
        if self.next_uses[result] == NEVER:
            registers.release(result)

    def _allocate_stores(self, inst: Inst) -> None:
        registers = self.registers
        *values, base = inst.args
        held = self._load_operands([base])
        run: list[int] = []
        offset = inst.offset or 0

        def free() -> int:
            return self.preferences.paid & self.allowed & ~registers.occupied

        def end_run() -> None:
            nonlocal offset
            self.out += store_run(run, registers.where[base], offset, free(), self.site)
            offset += 4 * len(run)
            run.clear()

        for value in values:
            if value not in registers.where:
                if not free():
                    end_run()
                register = self._find_register(value, held | sum(1 << register for register in run), values)
                self.out.append(move(register, self.preferences.slot(value), self.site))
                registers.put(value, register, True)
            if run and registers.where[value] <= run[-1]:
                end_run()
            run.append(registers.where[value])
        end_run()
        self._advance(inst)

    def _advance(self, inst: Inst) -> None:
        """Frees the registers of operands that are not used again."""
        next_uses, registers = self.next_uses, self.registers
        for value, next_use in zip(inst.args + inst.results, inst.next_uses, strict=True):
            next_uses[value] = next_use
            if next_use == NEVER and value >= 0 and value in registers.where:
                registers.release(value)

    def _allocate_call(self, call: CallInst) -> None:
        registers = self.registers
        count = len(call.args) - (not call.text)
        targets = [n if n < ARGUMENT_REGISTERS else OUTGOING + n - ARGUMENT_REGISTERS for n in range(count)] + [IP]
        if call.text == QUICK_BARRIER:
            targets = [IP]
        moves = {
            target: self.preferences.location(registers, arg) for target, arg in zip(targets, call.args, strict=False)
        }
        call.offset = 4 * max(count - ARGUMENT_REGISTERS, 0)
        self._advance(call)
        for value in self._spare_constants():
            if call.clobbers >> registers.where[value] & 1:
                registers.release(value)
        result = call.results[0] if call.results and self.next_uses[call.results[0]] != NEVER else None
        if call.in_place:
            self._call_in_place(call, moves, result)
        else:
            self._call_plainly(call, moves, result)

    def _is_root(self, value: int, call: CallInst) -> bool:
        return self.lifetimes.is_among(value, call.roots)

    def _threatened(self, call: CallInst) -> list[int]:
        where = self.registers.where
        return [
            value for value, register in where.items() if call.clobbers >> register & 1 or self._is_root(value, call)
        ]

    def _call_plainly(self, call: CallInst, moves: dict[int, int], result: int | None) -> None:
        registers = self.registers
        self.preferences.take(LR)
        self.preferences.before_frame = False
        threatened = self._threatened(call)
        for value in threatened:
            if value < 0 or self._is_root(value, call):
                self._evict(value)
        for value in sorted((value for value in threatened if value in registers.where), key=self._worth, reverse=True):
            free = self.allowed & CALLEE_SAVED & ~registers.occupied
            clean = registers.is_saved(value)
            if not free or (clean and not free & self.preferences.paid):
                self._evict(value)
                continue
            register = self.preferences.pick(value, free)
            moves[register] = registers.where[value]
            registers.release(value)
            registers.put(value, register, clean)
        self.out += [Shuffle(moves, registers.occupied, self.site), call]
        if result is not None:
            registers.put(result, call.result_register, False)
            self.spills.note_definition(result, call.result_register, self.block, call)

    def _call_in_place(self, call: CallInst, moves: dict[int, int], result: int | None) -> None:
        registers = self.registers
        register = call.result_register
        if result is not None and (registers.occupied >> register & 1 or self.preferences.wanted(result) is not None):
            register = self._find_register(result, 0)
        pushed = 0
        for value in self._threatened(call):
            pushed |= 1 << registers.where[value]
            if self._is_root(value, call):
                call.pushed_roots.append(registers.where[value])
                if not registers.is_saved(value):
                    call.unsaved_roots.append(value)
        save, restore = (Inst(kind, "", [], [], 0, self.site) for kind in (Kind.SAVE, Kind.RESTORE))
        save.places = restore.places = registers_in(pushed)
        save.offset = restore.offset = call.offset
        self.out += [save, Shuffle(moves, registers.occupied & ~pushed | 1 << LR, self.site), call]
        if register != call.result_register:
            self.out.append(move(register, call.result_register, self.site))
        self.out.append(restore)
        if result is not None:
            registers.put(result, register, False)
            self.spills.note_definition(result, register, self.block, restore)

    def _connect(self, block: Block) -> list[tuple[Block, Block, list[Inst]]]:
        """The code that each edge needs, to leave the registers as this block expects them."""
        wanted = self.entries[block]
        live = self.lifetimes.facts[block].live_in
        preferences = self.preferences
        added = []
        for index, pred in enumerate(block.preds):
            found = self.exits[pred]
            weight = flow(pred, block)
            site = pred.insts[-1].site if pred.insts else 0
            stored = [v for v in found.where if self.lifetimes.is_among(v, live) and wanted.is_saved(v)]
            moves = {
                register: preferences.location(found, block.phis[value][index] if value in block.phis else value)
                for value, register in wanted.where.items()
            }
            for result, args in block.phis.items():
                if result in wanted.where:
                    continue
                if preferences.slot(result) == preferences.slot(args[index]):
                    stored.append(args[index])
                else:
                    moves[preferences.slot(result)] = preferences.location(found, args[index])
            insts = [self.spills.store(v, found.where[v], weight, site) for v in stored if not found.is_saved(v)]
            if any(target != source for target, source in moves.items()):
                insts.append(Shuffle(moves, 0, site))
            if insts:
                added.append((pred, block, insts))
        return added
