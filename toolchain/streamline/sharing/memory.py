"""What is known about memory once operations are specialised: who may write where, and which loads are safe early."""

from typing import Any, Final, NamedTuple

from toolchain.mcode import ops, unchecked
from toolchain.mcode.effects import CALLS, KEEPS, WRITES
from toolchain.mcode.ir import Function, Global, Value
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.origins import ESCAPED, Origin
from toolchain.streamline.calls.graph import callees_first

FOREIGN: Final = 1  # the place of everything that the runtime can reach
STONE_BITS: Final = 2

# The parts of an object, besides its fields.
ELEMENTS, LENGTH, ITEMS, ANY_FIELD = range(4)


class Callees(NamedTuple):
    known: tuple[Function, ...]
    any_escaped: bool


class Memory:
    def __init__(self, late_globals: set[Global]) -> None:
        self.late_globals = late_globals  # a load of one is safe only where it stands
        self._bits: dict[object, int] = {}
        self._places: dict[tuple[object, ...], int] = {}
        self.generic_writes: dict[Value, int] = {}
        self.indirect_calls: dict[Value, Callees] = {}
        self.facts: dict[Value, Fact] = {}  # true of a value from where it is defined
        self.safe_for: dict[Value, Fact] = {}  # a load is safe on any object of which this is true
        self.items_loads: set[Value] = set()
        self._function_writes: dict[Function, int] = {}
        self._escaped_writes = FOREIGN | STONE_BITS

    def _bit(self, place: object) -> int:
        if place not in self._bits:
            self._bits[place] = 4 << len(self._bits)
        return self._bits[place]

    def of_global(self, variable: Global) -> int:
        return self._bit(variable)

    def of(self, origins: list[Origin], *parts: str | int) -> int:
        key = (*parts, *origins)
        if key not in self._places:
            places = 0
            for origin in origins:
                for part in parts if origin.in_heap else ():
                    places |= FOREIGN if origin.marks & ESCAPED else self._bit((origin, part))
            self._places[key] = places
        return self._places[key]

    def copy_notes(self, copies: dict[Value, Value]) -> None:
        """What is known of each value holds for its copy."""
        tables: list[dict[Value, Any]] = [self.generic_writes, self.indirect_calls, self.facts, self.safe_for]
        for notes in tables:
            notes.update([(copy, notes[value]) for value, copy in copies.items() if value in notes])
        self.items_loads.update([copy for value, copy in copies.items() if value in self.items_loads])

    def written_by(self, value: Value) -> int:
        op = value.op
        if not op.effects & WRITES:
            return 0
        if op in (unchecked.STORE_SLOT, unchecked.STORE_ELEMENT):
            return int(value.aux.memory)
        if op is ops.STORE_GLOBAL:
            return self.of_global(value.aux)
        if op is unchecked.CALL_DIRECT:
            return self._function_writes.get(value.aux, 0)
        if op.effects & CALLS:
            callees = self.indirect_calls[value]
            places = self._escaped_writes if callees.any_escaped else 0
            for callee in callees.known:
                places |= self._function_writes.get(callee, 0)
            return places
        return FOREIGN | STONE_BITS if op.effects & KEEPS else self.generic_writes.get(value, 0)

    def summarise(self, functions: list[Function], escaped: list[Function]) -> None:
        """Work out what each function may write, its callees included."""
        calls: dict[Function, list[Value]] = {}
        for function in callees_first(functions):
            calls[function] = []
            places = 0
            for value in function.values():
                if value.op.effects & CALLS:
                    calls[function].append(value)
                else:
                    places |= self.written_by(value)
            self._function_writes[function] = places
        changed = True
        while changed:
            before = dict(self._function_writes)
            for function in escaped:
                self._escaped_writes |= before.get(function, 0)
            for function, made in calls.items():
                for call in made:
                    self._function_writes[function] |= self.written_by(call)
            changed = before != self._function_writes
