"""Make an array of a dictionary whose keys are few enough to number, such as `seen[`${x},${y}`]` on a small map.

Nothing may print or merge it, or list any keys but characters, other than to count them. It takes a word for every key
that it could have, so few such dictionaries may be alive at once.
Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from collections.abc import Container
from functools import cache, reduce
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, kind_of
from toolchain.mcode.ir import Function, Value
from toolchain.mcode.primitives.actors import START
from toolchain.streamline.analysis.callers import Callers
from toolchain.streamline.analysis.facts import join
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import DEEP_MARKS, IS_KEY, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import Survey
from toolchain.streamline.analysis.texts import is_ascii_character
from toolchain.streamline.dictionaries.indexing import STORES, Indexer, Plan
from toolchain.streamline.dictionaries.key_space import (
    Key,
    KeySpace,
    character_key,
    computed_key,
    have_one_reading,
    literal_key,
)
from toolchain.streamline.edit import count_uses, find_uses

_MOST_WORDS: Final = 2048  # of them all
_MOST_WORDS_FOR_CHILDREN: Final = 64  # in a program that starts actors, as it may start a hundred
_MOST_REMADE: Final = 1000  # words of one that is made again and again: a larger array would start in old space
_MOST_TRIED: Final = 20
_MOST_HOLDERS: Final = 12  # that are made again and again, at any depth
_UNBOUNDED: Final = _MOST_WORDS + 1
_LEAST_GAIN: Final = 1000
# Rough cycles that it saves, and costs.
_SEARCH, _ADDITION, _TABLE_COPY = 40, 100, 300
_FILLED_WORD, _COPIED_WORD, _COUNTED_WORD = 1.5, 4, 10

_ACCESSES: Final = (*ops.KEYED, ops.GET_FIELD, ops.SET_FIELD)
_ON_WHOLE: Final = (ops.KEYS, ops.COPY_RECORD)


def index_dictionaries(solver: Solver, made_once: Container[Value]) -> bool:
    """Tells whether it changed anything."""
    records = solver.origins.listed(solver.origins.of_kind[k.RECORD])
    seeds = [origin.bit for origin in records if origin.contents.fact.kinds and _can_change(origin)]
    if not seeds:
        return False
    survey = _Survey(solver, made_once)
    families = survey.families(seeds[:_MOST_TRIED])
    plans = sorted(filter(None, map(survey.plan_for, families)), key=lambda plan: -plan.gain / plan.words)
    room = _MOST_WORDS_FOR_CHILDREN if any(value.op is START for value in survey.places) else _MOST_WORDS
    chosen: dict[Value, Plan] = {}
    for plan in plans:
        if plan.words <= room:
            room -= plan.words
            chosen |= dict.fromkeys(plan.keys, plan)
    for function in dict.fromkeys(survey.places[value].function for value in chosen):
        Indexer(solver, function, chosen).run()
    return bool(chosen)


def _can_change(origin: Origin) -> bool:
    if origin.marks & (DEEP_MARKS | IS_KEY) or not (origin.maker and origin.shape):
        return False
    return origin.maker.op in (ops.NEW_RECORD, ops.COPY_RECORD) and not origin.shape.has_prototype


class _Survey(Survey):
    def __init__(self, solver: Solver, made_once: Container[Value]) -> None:
        super().__init__(solver, k.RECORD)
        self.made_once = made_once
        self.refused |= solver.origins.prototypes()
        self._uses_in, self._use_counts_in = cache(find_uses), cache(count_uses)
        self._callers = Callers(solver)
        for value in list(self.meetings):
            if value.op is ops.COPY_RECORD:
                self.meet(value, solver.nodes[value].fact.origins)

    def can_rewrite(self, node: Node, index: int) -> bool:
        op, others = node.value.op, node.args[index].fact.kinds & ~k.RECORD
        if op in _ON_WHOLE:
            return not others
        return index == 0 and (op in _ACCESSES or op is ops.IS_KIND) and not others & ~k.NULL

    def plan_for(self, family: int) -> Plan | None:
        origins = self.solver.origins.listed(family)
        if not all(map(_can_change, origins)):
            return None
        counts = [self._most_alive(origin, []) for origin in origins]
        if max(counts) > _MOST_WORDS:
            return None
        makers = [origin.maker for origin in origins if origin.maker and origin.maker.op is ops.NEW_RECORD]
        operations = self.operations_on(family)
        accesses = [value for value in operations if value.op in _ACCESSES]
        copies = [value for value in operations if value.op is ops.COPY_RECORD]
        stores = [value for value in accesses if value.op in STORES]
        has_characters = all(is_ascii_character(self.solver.origins, self._key_at(each).fact) for each in stores)
        used = {value.op for value in accesses}
        listings = [value for value in operations if value.op is ops.KEYS]
        is_listed = not all(map(self._is_only_counted, listings))
        if is_listed and (ops.DELETE_KEY in used or not has_characters):
            return None
        keys = self._keys_of(makers, accesses, has_characters)
        vacancies = _vacancies(origins) if listings or ops.HAS_KEY in used else [None]
        if not (keys and vacancies):
            return None
        forms = list(dict.fromkeys(form for found in keys.values() for key in found for form in key.forms.values()))
        if not have_one_reading(forms):
            return None
        space = KeySpace(forms, [key for value in (*makers, *stores) for key in keys[value]])
        is_remade = any(maker not in self.made_once for maker in makers + copies)
        if not space.holds_all or (is_remade and space.size > _MOST_REMADE):
            return None
        passes = self._runs(makers) * _FILLED_WORD + (0 if is_listed else self._runs(listings) * _COUNTED_WORD)
        gain = self._runs(accesses + listings) * _SEARCH + self._runs(stores) * _ADDITION - passes * space.size
        gain += self._runs(copies) * (_TABLE_COPY - _COPIED_WORD * space.size)
        if gain < _LEAST_GAIN:
            return None
        keys |= {value: [] for value in operations if value not in keys}
        return Plan(space, keys, vacancies[0], is_listed, bool(copies), space.size * sum(counts), gain)

    def _is_only_counted(self, listing: Value) -> bool:
        return all(user and user.op is ops.LENGTH for _, user in self._uses_in(self.places[listing].function)[listing])

    def _key_at(self, access: Value) -> Node:
        return self.solver.nodes[access].args[1]

    def _runs(self, values: list[Value]) -> float:
        return sum(self.places[value].runs for value in values)

    def _keys_of(
        self, makers: list[Value], accesses: list[Value], has_characters: bool
    ) -> dict[Value, list[Key]] | None:
        literals = {maker: list(maker.aux.keys) for maker in makers}
        found: dict[Value, list[Key | None]] = {}
        for access in accesses:
            if (key := access.args[1]).op is ops.CONSTANT and key.kinds == k.TEXT:
                literals[access] = [key.aux]
            elif has_characters:
                found[access] = [character_key(self.solver.origins, self._key_at(access))]
            else:
                found[access] = [computed_key(self.solver, key, self._use_counts_in(self.places[access].function))]
        forms = list(dict.fromkeys(form for (key,) in found.values() if key for form in key.forms.values()))
        found |= {value: [literal_key(text, forms) for text in texts] for value, texts in literals.items()}
        if not forms or not all(map(all, found.values())):
            return None
        return {value: list(filter(None, keys)) for value, keys in found.items()}

    def _most_alive(self, origin: Origin, counted: list[Origin]) -> int:
        """How many of its objects can be held at once, leaving aside a few in the variables of functions."""
        if origin.maker in self.made_once:
            return 1
        counted.append(origin)  # a cycle of holders makes the list too long
        if origin.maker not in self.places or origin.marks & DEEP_MARKS or len(counted) > _MOST_HOLDERS:
            return _UNBOUNDED
        if self._may_pile_up(origin, self.places[origin.maker].function):
            return _UNBOUNDED
        count = sum(bool(place.fact.origins & origin.bit) for place in self.solver.globals.values())
        for holder in self.solver.origins.all:
            if holder.kind != k.CELL and (holder.keys.fact.origins | holder.contents.fact.origins) & origin.bit:
                return _UNBOUNDED
            slots = (holder.contents, holder.prototype, *holder.fields.values(), *holder.captures)
            if held := sum(bool(slot.fact.origins & origin.bit) for slot in slots):
                count += held * self._most_alive(holder, counted)
        return max(count, 1)

    def _may_pile_up(self, origin: Origin, maker: Function) -> bool:
        """Whether a recursion may come by a new one at each depth."""
        for function in {maker, *self._callers.reaching([maker]).values()}:
            nodes = (self.solver.nodes.get(value) for value in function.values())
            has_one = any(node and node.fact.origins & origin.bit for node in nodes)
            if has_one and self._callers.may_recur(function):
                return True
        return False


def _vacancies(origins: list[Origin]) -> list[Constant]:
    """The values that are never stored, and so could show that a key is absent. The cheapest is first."""
    held = reduce(join, (origin.all_fields.fact for origin in origins))
    return [each for each in (None, False, True) if not kind_of(each) & held.kinds]
