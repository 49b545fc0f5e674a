"""Answer a load from an earlier load or store of the same place, across joins and around loops.

Where only a slow path may change the place, it reloads there. A load that a loop repeats moves before the loop.
"""

from collections.abc import Hashable
from typing import Final, NamedTuple

from toolchain.graph import Loop
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.ir import Block, Value
from toolchain.streamline.edit import resolve
from toolchain.streamline.sharing.walk import Walk
from toolchain.streamline.ssa import Variable

LOADS: Final = (ops.LOAD_GLOBAL, unchecked.LOAD_SLOT, unchecked.LOAD_ELEMENT)
STORES: Final = (ops.STORE_GLOBAL, unchecked.STORE_SLOT, unchecked.STORE_ELEMENT)
_MOST_BLOCKS: Final = 250  # to search for one load
_MOST_EVENTS: Final = 200  # to look through in one block
_MOST_RELOADS: Final = 6


class _Event(NamedTuple):
    value: Value
    writes: int


class _Question(NamedTuple):
    load: Value
    place: Hashable
    memory: int
    variable: Variable


class LoadForwarder:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.memory = memory = walk.memory
        # For each block, in order: its loads that have been walked, and all that it writes.
        self.events: dict[Block, list[_Event]] = {}
        # A length is in an array's items, which move. So its place is named by the array, through that load.
        self.items_loads: dict[Value, Value] = {}
        self.opaque_writes: dict[Block, int] = {}  # other than by a plain store, whose value can be forwarded
        for block in walk.function.blocks:
            self.events[block] = []
            self.opaque_writes[block] = 0
            for value in block.body:
                if writes := memory.written_by(value):
                    self.events[block].append(_Event(value, writes))
                    self.opaque_writes[block] |= 0 if value.op in STORES or block.cold else writes
                if value.op in (unchecked.LOAD_SLOT, unchecked.STORE_SLOT) and value.args[0] in memory.items_loads:
                    self.items_loads[value] = value.args[0]
        self.reloads: set[Value] = set()  # their kinds hold only for the origins of the load that asked for them
        self.current = walk.function.blocks[0]
        self.unwalked: list[_Event] = []  # of the current block, last first
        self.variables: dict[object, Variable] = {}
        self.loop_writes: dict[Loop[Block], int] = {}

    def enter(self, block: Block) -> None:
        self.current = block
        self.unwalked, self.events[block] = self.events[block][::-1], []

    def note(self, value: Value, block: Block) -> None:
        if self.unwalked and self.unwalked[-1].value is value:
            self.events[block].append(self.unwalked.pop())
        elif value.op in LOADS:
            self.events[block].append(_Event(value, 0))

    def _holder(self, access: Value) -> Value | None:
        if isinstance(access.aux, unchecked.Slot):
            return resolve(self.items_loads.get(access, access).args[0], self.walk.replacements)
        return None

    def _place(self, access: Value) -> object:
        holder = self._holder(access)
        if holder is None:
            return access.aux
        if access.op in (unchecked.LOAD_SLOT, unchecked.STORE_SLOT):
            # A text's hash is raw bits, in a word where another kind of object has a value.
            return self.walk.identity(holder), access.aux.word, access.kinds == k.BITS, access in self.items_loads
        return self.walk.identity(holder), access.aux.word, self.walk.identity(access.args[1])

    def forward(self, load: Value, block: Block) -> Value | None:
        """What the load would give at the end of what has been walked of the block, if that is already known."""
        place = self._place(load)
        memory = self.memory.of_global(load.aux) if load.op is ops.LOAD_GLOBAL else load.aux.memory
        # Tests may leave different origins at two loads of one word, and then different stores matter to them.
        key = place, memory, load.kinds
        if key not in self.variables:
            self.variables[key] = Variable({}, self.walk.replacements, self.walk.kinds_in)
        question = _Question(load, place, memory, self.variables[key])
        found, clobbered = self._last_access(self.events[block], question)
        if found or clobbered:
            return None if clobbered else found
        for loop in (*self._loops_to_leave(question, block), None):
            if answer := self._search(question, block, self.walk.preheaders[loop] if loop else None):
                sources, needy = answer
                sources |= {each: self._load_at_end(load, each) for each in needy}
                question.variable.at_end = sources
                result = question.variable.at_start_of(block)
                self.walk.homes.update((phi, join) for join, phi in question.variable.placed)
                return result
        return None

    def _last_access(self, events: list[_Event], question: _Question) -> tuple[Value | None, bool]:
        """The value that a block last saw in the place, and whether it may have changed it since."""
        clobbered = False
        for value, writes in events[: -_MOST_EVENTS - 1 : -1]:
            if value in self.reloads and question.load.kinds & ~value.kinds:
                continue
            if (not writes or value.op in STORES) and self._place(value) == question.place:
                return (value.args[-1] if writes else value), clobbered
            clobbered = clobbered or bool(writes & question.memory)
        return None, clobbered or len(events) > _MOST_EVENTS

    def _loops_to_leave(self, question: _Question, block: Block) -> list[Loop[Block]]:
        """The loops, outermost first, before which the load is both safe and of use."""
        load, holder = question.load, self._holder(question.load)
        loops: list[Loop[Block]] = []
        if load.aux in self.memory.late_globals:
            return loops
        for loop in self.walk.loops_to_leave(block, [holder] if holder else []):
            if loop not in self.loop_writes:
                self.loop_writes[loop] = 0
                for member in loop.blocks:
                    self.loop_writes[loop] |= self.opaque_writes[member]
            if load.op is unchecked.LOAD_ELEMENT or self.loop_writes[loop] & question.memory:
                break
            if holder and not self.walk.satisfies(holder, self.walk.preheaders[loop], self.memory.safe_for[load]):
                break
            loops.insert(0, loop)
        return loops

    def _search(
        self, question: _Question, start: Block, preheader: Block | None
    ) -> tuple[dict[Block, Value], list[Block]] | None:
        """Give the blocks that end knowing the value, and those that must load it.

        It goes back along every path until the place is accessed: without that, a reload might not be safe.
        """
        load = question.load
        homes = [self.walk.homes.get(value) for value in (self._holder(load), *load.args[1:]) if value]
        may_reload = load.op is not unchecked.LOAD_ELEMENT and not start.cold
        sources, needy = {}, []
        seen = set()
        pending = [start]
        for block in pending:
            if block in question.variable.at_start:
                continue
            if not block.preds or block in homes or len(pending) > _MOST_BLOCKS:
                return None
            for pred in block.preds:
                if pred in seen:
                    continue
                seen.add(pred)
                rest = self.unwalked[::-1] if pred is self.current else []
                found, clobbered = self._last_access(self.events[pred] + rest, question)
                if found and not clobbered:
                    sources[pred] = found
                elif pred is preheader or (clobbered and pred.cold and may_reload):
                    needy.append(pred)
                elif clobbered:
                    return None
                if not found and pred is not preheader and pred is not start:
                    pending.append(pred)
        return (sources, needy) if len(needy) <= _MOST_RELOADS else None

    def _load_at_end(self, load: Value, block: Block) -> Value:
        holder = self._holder(load)
        copy = Value(load.op, [holder] if holder else [], load.aux, load.site)
        copy.kinds = load.kinds
        for notes in (self.memory.facts, self.memory.safe_for):
            if load in notes:
                notes[copy] = notes[load]
        if load in self.items_loads:
            self.items_loads[copy] = self.items_loads[load]
        is_walked = block in self.walk.finished
        if is_walked and (known := self.forward(copy, block)):
            return known
        if load in self.items_loads:
            copy.args = [self._load_at_end(self.items_loads[load], block)]
        block.body.append(copy)
        if block.cold:
            self.reloads.add(copy)
        self.walk.homes[copy] = block
        if is_walked:
            self.events[block].append(_Event(copy, 0))
        return copy
