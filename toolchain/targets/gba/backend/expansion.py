"""Turns an allocated function into blocks of assembly lines: prologues, stack checks, calls and returns included.

It leaves the function as it was, so that placement can try several ways.
"""

from __future__ import annotations

from collections.abc import Container
from typing import Final, NamedTuple

from toolchain.qbe.il import CATCH, Jump
from toolchain.targets.gba.backend.frame import Frame
from toolchain.targets.gba.backend.machine import (
    ARGUMENT_REGISTERS,
    FLAGS,
    IP,
    LR,
    OUTGOING,
    PC,
    QUICK_BARRIER,
    REGISTER_NAMES,
    Block,
    CallInst,
    FrameEntry,
    Inst,
    Kind,
    flow,
    immediate_parts,
    link,
)
from toolchain.targets.gba.backend.moves import is_register
from toolchain.targets.gba.backend.partition import blocks_in_rom
from toolchain.targets.gba.backend.stack import MOVED_ARGUMENT_WORDS, STACK_SHORT, StackCheck
from toolchain.targets.gba.backend.stubs import TRACED_CALL, Stub
from toolchain.targets.gba.backend.writer import Writer
from toolchain.targets.gba.memory_map import IWRAM_START, RUNTIME_ADDRESSES

_DEEP_SHARE: Final = 0.05


class Setting(NamedTuple):
    """What the rest of the module decides about a function."""

    functions: Container[str]  # the module's own
    check: StackCheck | None
    switches_state: bool  # a caller may be in the other instruction set
    least_weight: float  # an ARM function's blocks are in ROM if they are cold, or lighter than this
    unrolls: bool
    far: Container[str] = ()  # the functions that Thumb calls through a stub


class Expansion:
    """In `blocks`, the first is the entry, and in ARM `cold` says that a block is in ROM."""

    def __init__(self, frame: Frame, setting: Setting) -> None:
        self.frame = frame
        self.routine = routine = frame.routine
        self.setting = setting
        self.stubs: dict[Stub, None] = {}
        self.fast_callees: set[str] = set()  # the targets of `bl` in IWRAM
        self.blocks: list[Block] = []
        self._writer = Writer(routine.thumb)
        self._saved = frame.saved_registers(setting.check is not None)
        self._frame_bytes = frame.body_bytes + 4 * len(self._saved)
        self._has_frame = False
        self._in_rom = False
        self._pushed: list[int] = []
        guarded = [block for block in routine.blocks if setting.check and any(map(self._calls_pit, block.insts))]
        self._expand(frame.framed_blocks(guarded))

    def _calls_pit(self, inst: Inst) -> bool:
        return type(inst) is CallInst and (inst.text in ("", CATCH) or inst.text in self.setting.functions)

    def _new_block(self, weight: float, cold: bool) -> Block:
        block = Block(weight, cold)
        self.blocks.append(block)
        return block

    def _expand(self, framed: set[Block]) -> None:
        sources = self.routine.blocks
        in_rom = blocks_in_rom(sources, self.setting.least_weight)
        start = self._new_block(sources[0].weight, sources[0] in in_rom)
        copies = {source: self._new_block(source.weight, source in in_rom) for source in sources}
        prologues: dict[Block, Block] = {}

        def entrance(target: Block, weight: float) -> Block:
            """The way in from a block that has no frame."""
            if target not in framed:
                return copies[target]
            if target not in prologues:
                prologues[target] = self._prologue(copies[target], weight)
            return prologues[target]

        link(start, entrance(sources[0], start.weight))
        for source, block in copies.items():
            self._has_frame = source in framed
            self._in_rom = block.cold
            self._writer.lines = block.lines
            self._writer.depth = self._frame_bytes * self._has_frame
            self._write_block(source)
            block.jump, block.condition, block.share = source.jump, source.condition, source.share
            if self._has_frame:
                link(block, *(copies[succ] for succ in source.succs))
            else:
                link(block, *(entrance(succ, flow(source, succ)) for succ in source.succs))

    def _prologue(self, body: Block, weight: float) -> Block:
        writer, check = self._writer, self.setting.check
        scratch = self.frame.check_register()
        first = self._new_block(weight if not body.cold else body.weight, body.cold)
        last = self._new_block(first.weight, body.cold)
        writer.site = self.routine.site
        writer.lines = first.lines
        writer.depth = 0
        writer.transfer("push", self._saved)
        if check is None:
            link(first, last)
        else:
            self._check_stack(check, first, last, weight)
        writer.lines = last.lines
        writer.move_stack(-self.frame.body_bytes, scratch if scratch in self._saved else None)
        link(last, body)
        return first

    def _check_stack(self, check: StackCheck, first: Block, last: Block, weight: float) -> None:
        """Goes on from the end of `first` to `last`, by way of the runtime if the stack is short."""
        writer, scratch = self._writer, self.frame.check_register()
        exact = first
        if check.safe_bit and not writer.thumb:
            writer.write(f"tst sp, #{check.safe_bit}", fixed=True)
            exact = self._new_block(weight / 1000, True)
            first.jump, first.condition, first.share = Jump.JNZ, "eq", 0.001
            link(first, self._check_in_segment(check.floor, exact, last) if check.floor else exact, last)
            writer.lines = exact.lines
        writer.load_literal(scratch, f"pit_stack_limit+{check.needed_bytes}")
        writer.write(f"cmp sp, {REGISTER_NAMES[scratch]}", fixed=True)
        overflow = self._new_block(0, True)
        exact.jump, exact.condition, exact.share = Jump.JNZ, "lo", 0.0
        link(exact, overflow, last)
        link(overflow, last)
        writer.lines = overflow.lines
        self._in_rom = True
        writer.transfer("push", [scratch])
        if writer.thumb:
            writer.call(f"{STACK_SHORT}_from_thumb")
        else:
            self._call_keeping_ip(STACK_SHORT)
        writer.lines[-1].entry = FrameEntry(self.routine.site, writer.depth // 4, 0)
        writer.depth -= 4  # the callee pops it

    def _check_in_segment(self, floor: int, exact: Block, last: Block) -> Block:
        """Deep recursion fails the quick test half the time, so it has a second that holds in any segment."""
        writer = self._writer
        block = self._new_block(last.weight * _DEEP_SHARE, last.cold)
        block.jump, block.condition, block.share = Jump.JNZ, "lo", 0.001
        link(block, exact, last)
        writer.lines = block.lines
        writer.constant(LR, IWRAM_START)
        writer.write(f"ldr lr, [lr, #{RUNTIME_ADDRESSES['pit_stack_shift'] - IWRAM_START}]")
        for part in immediate_parts(floor + 255 & ~255):
            writer.write(f"add lr, lr, #{part}")
        writer.write("cmp sp, lr", fixed=True)
        return block

    def _write_block(self, block: Block) -> None:
        writer = self._writer
        for inst in block.insts:
            writer.site = inst.site
            kind = inst.kind
            if kind is Kind.PLAIN:
                names = [REGISTER_NAMES[place] for place in inst.places]
                if inst.text:
                    line = writer.write(inst.text.format(*names), bool(inst.traits & FLAGS))
                    line.aside = inst.aside.format(*names) if inst.aside else None
            elif kind is Kind.MOVE:
                self._move(inst.places[0], inst.places[1])
            elif type(inst) is CallInst:
                self._call(inst)
            else:
                self._write_stack_operation(inst, inst.offset or 0)
        if block.jump is Jump.RET:
            self._return()

    def _write_stack_operation(self, inst: Inst, offset: int) -> None:
        writer = self._writer
        if inst.kind is Kind.SAVE:
            self._pushed = inst.places if self._has_frame else [*inst.places, LR]
            writer.transfer("push", self._pushed)
            writer.move_stack(-offset)
        elif inst.kind is Kind.RESTORE:
            writer.move_stack(offset)
            writer.transfer("pop", self._pushed)
        elif inst.kind is Kind.ARGUMENT:
            assert offset < MOVED_ARGUMENT_WORDS or not self.setting.check
            writer.stack_access("ldr", inst.places[0], 4 * offset + writer.depth)
        else:
            writer.stack_address(inst.places[0], self.frame.locals_offset + offset)

    def _offset(self, location: int) -> int:
        slot = self.routine.slots.get(location)
        if slot is None:
            return 4 * (location - OUTGOING)
        return self._writer.depth - self._frame_bytes + self.frame.outgoing_bytes + 4 * slot

    def _move(self, target: int, source: int) -> None:
        if source < 0:
            self._writer.constant(target, self.routine.constants[source])
        elif not is_register(source):
            self._writer.stack_access("ldr", target, self._offset(source))
        elif not is_register(target):
            self._writer.stack_access("str", source, self._offset(target))
        else:
            self._writer.copy(target, source)

    def _call(self, call: CallInst) -> None:
        calls_pit = self._calls_pit(call)
        traced = not call.text or (call.traced and not calls_pit)
        if self.routine.thumb and (traced or call.text == QUICK_BARRIER or call.text in self.setting.far):
            stub = Stub(call.text, traced, len(call.args) - (not call.text) >= ARGUMENT_REGISTERS)
            self.stubs[stub] = None
            self._writer.call(stub.name)
        elif traced:
            self._call_traced(call.text)
        elif call.text == QUICK_BARRIER:
            self._call_keeping_ip(call.text)
        else:
            self._branch_and_link(call.text)
        # Any Pit function may find that the stack is full, and then wants a trace.
        if call.traced or calls_pit:
            depth = self._writer.depth
            first_slot = depth - self._frame_bytes + self.frame.outgoing_bytes
            roots = call.root_slots << first_slot // 4 if call.root_slots else 0
            for register in call.pushed_roots:
                roots |= 1 << (call.offset or 0) // 4 + self._pushed.index(register)
            self._writer.lines[-1].entry = FrameEntry(call.site, depth // 4, roots)

    def _branch_and_link(self, callee: str) -> None:
        self._writer.call(callee)
        if not self._in_rom:
            self.fast_callees.add(callee)

    def _call_traced(self, callee: str) -> None:
        """Calls a C function, or with no name the address in ip, so that the runtime can find this frame."""
        if callee:
            self._writer.load_literal(IP, callee)
        self._call_keeping_ip(TRACED_CALL)

    def _call_keeping_ip(self, callee: str) -> None:
        """Calls ARM code in IWRAM. A linker's veneer would be free to overwrite ip."""
        if self._in_rom:
            self._writer.write("mov lr, pc\nldr pc, ").literal = callee
        else:
            self._writer.call(callee)

    def _return(self) -> None:
        writer = self._writer
        if not self._has_frame:
            writer.write("bx lr")
            return
        writer.move_stack(self.frame.body_bytes, 1)
        if not self.setting.switches_state:
            writer.transfer("pop", [*self._saved[:-1], PC])
        elif writer.thumb:
            writer.transfer("pop", self._saved[:-1])
            writer.write("pop {r1}\nbx r1")
        else:
            writer.transfer("pop", self._saved)
            writer.write("bx lr")
