"""Make an array of a dictionary whose keys are few enough to number, such as `seen[`${x},${y}`]` on a small map.

Nothing may list, print or copy it. It takes a word for every key that it could have, so few such dictionaries may be
alive at once.  Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from collections.abc import Container
from functools import cache, reduce
from typing import NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, kind_of
from toolchain.mcode.ir import Function, KindTest, Value, constant
from toolchain.mcode.primitives.actors import START
from toolchain.streamline.analysis.callers import Callers
from toolchain.streamline.analysis.facts import join
from toolchain.streamline.analysis.origins import COPIED, DEEP_MARKS, IS_KEY, LISTED, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.arrays.pairs import all_that_meet, only_passes_on
from toolchain.streamline.dictionaries.key_space import Key, KeySpace, computed_key, have_one_reading, literal_key
from toolchain.streamline.edit import Fallback, Rewriter, count_uses
from toolchain.streamline.tidy import tidy

_MOST_WORDS = 2048  # of them all
_MOST_WORDS_FOR_CHILDREN = 64  # in a program that starts actors, as it may start a hundred
_MOST_REMADE = 1000  # words of one that is made again and again: a larger array would start in old space
_MOST_TRIED = 20
_MOST_HOLDERS = 4  # one inside the next
_LEAST_GAIN = 1000
# Rough cycles that it saves, and costs.
_SEARCH, _ADDITION, _WORD = 40, 100, 1.5

_STORES = (ops.SET_INDEX, ops.SET_FIELD)
_ACCESSES = (*ops.KEYED, ops.GET_FIELD, ops.SET_FIELD)


class _Place(NamedTuple):
    function: Function
    runs: float


class _Plan(NamedTuple):
    space: KeySpace
    keys: dict[Value, list[Key]]  # one for an access; for a maker, those of its literal
    vacancy: Constant  # what stands for an absent key
    words: int
    gain: float


def index_dictionaries(solver: Solver, made_once: Container[Value]) -> bool:
    """Tells whether it changed anything."""
    records = solver.origins.listed(solver.origins.of_kind[k.RECORD])
    seeds = [origin.bit for origin in records if origin.contents.fact.kinds and _can_change(origin)]
    if not seeds:
        return False
    survey = _Survey(solver, made_once)
    families = dict.fromkeys(all_that_meet(seed, survey.meetings.values()) for seed in seeds[:_MOST_TRIED])
    plans = sorted(filter(None, map(survey.plan_for, families)), key=lambda plan: -plan.gain / plan.words)
    room = _MOST_WORDS_FOR_CHILDREN if any(value.op is START for value in survey.places) else _MOST_WORDS
    chosen: dict[Value, _Plan] = {}
    for plan in plans:
        if plan.words <= room:
            room -= plan.words
            chosen |= dict.fromkeys(plan.keys, plan)
    for function in dict.fromkeys(survey.places[value].function for value in chosen):
        _Indexer(solver, function, chosen).run()
    return bool(chosen)


def _can_change(origin: Origin) -> bool:
    if origin.marks & (DEEP_MARKS | IS_KEY | COPIED | LISTED) or not origin.maker:
        return False
    return origin.maker.op is ops.NEW_RECORD and not origin.maker.aux.has_prototype


class _Survey:
    """What the program does with its records."""

    def __init__(self, solver: Solver, made_once: Container[Value]) -> None:
        self.solver = solver
        self.made_once = made_once
        self.places: dict[Value, _Place] = {}
        self.meetings: dict[Value, int] = {}  # the records that each access looks into
        self.refused = solver.origins.prototypes()
        self._uses_in = cache(count_uses)
        self._callers = Callers(solver)
        for function in solver.results:
            for block in function.blocks:
                for value in block.body if block in solver.live_blocks else ():
                    self.places[value] = _Place(function, function.weight * block.weight)
                    self._note(value)

    def _note(self, value: Value) -> None:
        for index, arg in enumerate(self.solver.nodes[value].args):
            records = arg.fact.origins & self.solver.origins.of_kind[k.RECORD]
            if not records:
                continue
            if index == 0 and value.op in _ACCESSES and not arg.fact.kinds & ~(k.RECORD | k.NULL):
                self.meetings[value] = records
            elif not only_passes_on(value.op, index):
                self.refused |= records

    def plan_for(self, family: int) -> _Plan | None:
        origins = self.solver.origins.listed(family)
        if family & self.refused or not all(_can_change(origin) and self._are_few(origin) for origin in origins):
            return None
        makers = [origin.maker for origin in origins if origin.maker]
        accesses = [value for value, records in self.meetings.items() if records & family]
        keys, vacancies = self._keys_of(makers, accesses), _vacancies(origins, accesses)
        if not (keys and vacancies):
            return None
        forms = list(dict.fromkeys(form for found in keys.values() for key in found for form in key.forms.values()))
        stores = [value for value in accesses if value.op in _STORES]
        space = KeySpace(forms, [key for value in (*makers, *stores) for key in keys[value]])
        is_remade = any(maker not in self.made_once for maker in makers)
        if not (space.holds_all and have_one_reading(forms)) or (is_remade and space.size > _MOST_REMADE):
            return None
        gain = self._runs(accesses) * _SEARCH + self._runs(stores) * _ADDITION - self._runs(makers) * space.size * _WORD
        return _Plan(space, keys, vacancies[0], space.size * len(makers), gain) if gain >= _LEAST_GAIN else None

    def _runs(self, values: list[Value]) -> float:
        return sum(self.places[value].runs for value in values)

    def _keys_of(self, makers: list[Value], accesses: list[Value]) -> dict[Value, list[Key]] | None:
        literals = {maker: list(maker.aux.keys) for maker in makers}
        found: dict[Value, list[Key | None]] = {}
        for access in accesses:
            key = access.args[1]
            if key.op is ops.CONSTANT and key.kinds == k.TEXT:
                literals[access] = [key.aux]
            else:
                found[access] = [computed_key(self.solver, key, self._uses_in(self.places[access].function))]
        forms = list(dict.fromkeys(form for (key,) in found.values() if key for form in key.forms.values()))
        found |= {value: [literal_key(text, forms) for text in texts] for value, texts in literals.items()}
        if not forms or not all(map(all, found.values())):
            return None
        return {value: list(filter(None, keys)) for value, keys in found.items()}

    def _are_few(self, origin: Origin, depth: int = 0) -> bool:
        """Whether the number of its objects that are alive at once is bounded by the size of the program."""
        if origin.maker in self.made_once:
            return True
        if origin.maker not in self.places or origin.marks & DEEP_MARKS or depth > _MOST_HOLDERS:
            return False
        function = self.places[origin.maker].function
        if function in self._callers.reaching([function]).values():
            return False
        for holder in self.solver.origins.all:
            in_any_number = holder.keys.fact.origins | (holder.contents.fact.origins if holder.kind != k.CELL else 0)
            holds = holder.held() & origin.bit or any(each.fact.origins & origin.bit for each in holder.captures)
            if holds and (in_any_number & origin.bit or not self._are_few(holder, depth + 1)):
                return False
        return True


def _vacancies(origins: list[Origin], accesses: list[Value]) -> list[Constant]:
    """The values that could stand for an absent key, the cheapest first."""
    if not any(value.op is ops.HAS_KEY for value in accesses):
        return [None]
    held = reduce(join, (origin.all_fields.fact for origin in origins))
    return [each for each in (None, False, True) if not kind_of(each) & held.kinds]


class _Indexer(Rewriter):
    def __init__(self, solver: Solver, function: Function, plans: dict[Value, _Plan]) -> None:
        super().__init__(function)
        self.solver = solver
        self.plans = plans

    def run(self) -> None:
        self.rewrite(lambda value: self._change(value, self.plans[value]) if value in self.plans else self.keep(value))
        tidy(self.function)

    def _change(self, value: Value, plan: _Plan) -> Value | None:
        space, keys, vacancy = plan.space, plan.keys[value], constant(plan.vacancy)
        absent = Fallback(self, lambda: constant(False if value.op is ops.HAS_KEY else None), cold=False)
        if value.op is ops.NEW_RECORD:
            array = self.emit(ops.FILLED_ARRAY, [constant(space.size), vacancy])
            for key, held in zip(keys, value.args, strict=True):
                self.emit(ops.SET_INDEX, [array, space.emit_index(self, key, absent), held])
            return array
        array = value.args[0]
        if value.op in (*_STORES, ops.DELETE_KEY):
            self._refuse_null(value)
            stored = value.args[2] if value.op in _STORES else vacancy
            self.emit(ops.SET_INDEX, [array, space.emit_index(self, keys[0], absent), stored])
            return absent.join(None)
        if plan.vacancy is not None:
            absent.require(self._is_there(array))
        found = self.emit(ops.GET_INDEX, [array, space.emit_index(self, keys[0], absent)])
        if plan.vacancy is not None or value.op is ops.HAS_KEY:
            absent.require(self.emit(ops.SAME, [found, vacancy]), expected=False)
        return absent.join(constant(True) if value.op is ops.HAS_KEY else found)

    def _is_there(self, array: Value) -> Value:
        return self.emit(ops.IS_KIND, [array], KindTest(k.ARRAY))

    def _refuse_null(self, write: Value) -> None:
        """With the words that it would have been refused in, which give a key only if it is a field's."""
        if self.solver.nodes[write].args[0].fact.kinds & k.NULL:
            key = write.args[1] if write.op is ops.SET_FIELD else constant("")
            operands = [constant(None), key, constant(None)][: len(write.args)]
            refusal = Fallback(self, lambda: self.emit(write.op, operands), fails=True)
            refusal.require(self._is_there(write.args[0]))
