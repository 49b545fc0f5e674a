"""What the rules of specialisation work with."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, Final, NamedTuple

from toolchain.graph import Loop
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Shape
from toolchain.mcode.effects import CALLS, Op
from toolchain.mcode.ir import Block, Function, Remark, Value, constant
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.initialisation import may_call_escaped
from toolchain.streamline.analysis.origins import STONE, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.arrays.filling import find_fills
from toolchain.streamline.edit import Fallback, operations_in
from toolchain.streamline.fold import Folder
from toolchain.streamline.nulls import REQUIRE
from toolchain.streamline.sharing import memory as places
from toolchain.streamline.sharing.memory import Callees, Memory
from toolchain.streamline.specialise.constant_lists import ConstantLists
from toolchain.streamline.specialise.sums import Trees
from toolchain.streamline.specialise.walks import Walk, find_walks
from toolchain.streamline.texts.shared_appends import SharedAppends

_SHORT_LOOP: Final = 30  # operations


class Knowledge(NamedTuple):
    solver: Solver
    once: set[Block]
    layouts: dict[Origin, Shape]
    memory: Memory
    for_interpreter: bool  # there a generic operation is one dispatch, and its guards would be several
    lists: ConstantLists
    appends: SharedAppends
    field_plans: dict[tuple[object, ...], Any]  # by key and origins
    scratch_dictionaries: set[Value]
    held: int  # the origins that other objects may hold


Rule = Callable[["Specialiser", Value], Value | None]


class Specialiser(Folder):
    def __init__(self, knowledge: Knowledge, function: Function, rules: dict[Op, Rule]) -> None:
        super().__init__(knowledge.solver, function, knowledge.once)
        self.knowledge = knowledge
        self.memory = knowledge.memory
        self.rules = rules
        self.trees = Trees(self.solver, function)
        self._early_failures: dict[object, Fallback] = {}
        # The values that disrupt at once if they come out null.
        self.required: dict[Value, Value] = {
            value: following
            for block in function.blocks
            for value, following in pairwise(block.body)
            if following.op is REQUIRE and following.args[0] is value
        }
        self._loops = self.solver.dominators[function].loops()
        self._short_loops = {
            loop: {value for member in loop.blocks for value in member.phis + member.body}
            for block, loop in self._loops.items()
            if block is loop.header and _is_short(loop)
        }
        self.fills = find_fills(self.solver, function)
        self.walks = {} if knowledge.for_interpreter else find_walks(self.solver, knowledge.layouts, function)
        self.pushes_from = _pushes_in_a_row(function)
        for value in (*function.parameters, *(phi for block in function.blocks for phi in block.phis)):
            self.describe(value, self.fact_of(value))

    def describe(self, value: Value, fact: Fact) -> Value:
        value.kinds = self.origins.kinds_of(fact) or value.kinds
        self.memory.facts[value] = fact
        return value

    def lower(self, value: Value) -> Value | None:
        self.describe(value, self.fact_of(value))
        rule = self.rules.get(value.op)
        result = rule(self, value) if rule else self.keep(value)
        if result and result.op is ops.PHI and result not in self.memory.facts:
            self.describe(result, self.fact_of(value))
        if result and value in self.knowledge.appends.sealed:
            self.emit(ops.TEXT_SEAL, [result])
        if value.op.effects & CALLS and value.op is not unchecked.CALL_DIRECT:
            known = tuple(self.solver.callees.get(value, ()))
            self.memory.indirect_calls[value] = Callees(known, may_call_escaped(self.solver, value))
        return result

    @property
    def guards_pay(self) -> bool:
        """Code that runs once, or is cold, is smaller, and quicker to compile, as calls."""
        return self.original not in self.once and not self.original.cold and not self.knowledge.for_interpreter

    def is_fixed_in_short_loop(self, value: Value) -> bool:
        """Whether it is made outside the loop in hand, and that has registers to spare for what is known of it."""
        loop = self._loops.get(self.original)
        if not loop or loop not in self._short_loops:
            return False
        return value not in self._short_loops[loop] and self.original.weight >= loop.header.weight / 2

    def walk_in_place_of(self, keys: Value) -> Walk | None:
        """If that list of keys is never made. Their number then stands for it."""
        walk = self.walks.get(keys)
        return walk if walk and not walk.needs_list else None

    def generic(self, value: Value, writes: int = 0) -> Value:
        """Emit the operation as it was."""
        copy = self.describe(self.emit(value.op, list(value.args), value.aux), self.fact_of(value))
        self.memory.generic_writes[copy] = writes
        if value in self.harmless:
            self.harmless.add(copy)
        return copy

    def give_up(self, value: Value, reason: str, writes: int = 0) -> Value:
        self.remark(reason)
        return self.generic(value, writes)

    def remark(self, reason: str) -> None:
        if self.site and self.original not in self.once and not self.original.cold:
            self.solver.program.remarks.append(Remark(self.site, reason, self.function.weight * self.original.weight))

    def slow_path(self, value: Value, writes: int = 0, cold: bool = True) -> Fallback:
        return Fallback(self, lambda: self.generic(value, writes), cold=cold)

    def failure(self, value: Value) -> Fallback:
        """For guards that fail only when the operation must disrupt."""
        return Fallback(self, lambda: self.emit(value.op, list(value.args), value.aux), fails=True)

    def early_failure(self, requirement: Value) -> Fallback:
        """Requirements in a row that fail alike share one failure."""
        key = self.original, requirement.site, id(requirement.aux)
        failure = Fallback(self, lambda: self.keep(requirement.aux.at(requirement.site)), fails=True)
        return self._early_failures.setdefault(key, failure)

    def giving_null(self) -> Fallback:
        return Fallback(self, lambda: constant(None))

    def require_kind(self, fallback: Fallback, value: Value, fact: Fact, wanted: int) -> None:
        if fact.kinds & ~wanted:
            fallback.require(self.is_kind(value, fact.kinds, wanted))

    def require_not_null(self, fallback: Fallback, value: Value, fact: Fact) -> None:
        """Unlike a test of its kind, this does not rely on what else the value may be."""
        if fact.kinds & k.NULL:
            fallback.require(self.emit(ops.SAME, [value, constant(None)]), expected=False)

    def require_writable(self, fallback: Fallback, target: Value, origins: list[Origin]) -> None:
        if any(origin.marks & STONE for origin in origins):
            fallback.require(self.emit(unchecked.OBJECT_IS_STONE, [target]), expected=False)

    def load(self, holder: Value, origins: list[Origin], word: int, memory: int, result: Fact) -> Value:
        """Load a word that every object of these origins has."""
        loaded = self.describe(self.emit(unchecked.LOAD_SLOT, [holder], unchecked.Slot(word, memory)), result)
        self.memory.safe_for[loaded] = self.origins.fact_of(origins)
        return loaded

    def all_of(self, receiver: Fact) -> int:
        """The places that a generic write to the receiver may change."""
        arrays = self.memory.of(self.origins.among(receiver, k.ARRAY), places.ELEMENTS, places.LENGTH, places.ITEMS)
        return arrays | self.memory.of(self.origins.among(receiver, k.RECORD), places.ANY_FIELD)


def _is_short(loop: Loop[Block]) -> bool:
    if len(loop.blocks) > _SHORT_LOOP:
        return False
    values = operations_in(loop.blocks)
    return len(values) <= _SHORT_LOOP and not any(value.op.effects & CALLS for value in values)


def _pushes_in_a_row(function: Function) -> dict[Value, list[Value]]:
    """The first of each run onto one array has them all, and the rest have none."""
    runs: dict[Value, list[Value]] = {}
    for block in function.blocks:
        run: list[Value] = []
        for value in block.body:
            if value.op is not ops.PUSH:
                run = []
            elif run and run[0].args[0] is value.args[0]:
                run.append(value)
                runs[value] = []
            else:
                run = runs[value] = [value]
    return runs
