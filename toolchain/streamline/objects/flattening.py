"""Keep the parts of a tuple in the record or the globals that hold it.

Then `body.at = add(body.at, speed)` stores two numbers: it allocates nothing, and leaves nothing for the collector.
A record that is also changed in place counts as a tuple here, if ownership.py finds that nothing shares it.
Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import Block, Function, Global, KindTest, Value, constant
from toolchain.streamline.analysis.facts import NOTHING, Fact, join
from toolchain.streamline.analysis.origins import CHANGED, COMPARED, INSPECTED, KEYED, STONE
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Fallback, Rewriter
from toolchain.streamline.objects.ownership import PartUse, find_part_uses
from toolchain.streamline.objects.tuples import MAKERS_AND_PHI, Form, form_of
from toolchain.streamline.tidy import drop_unreachable, tidy

_READS: Final = (ops.GET_FIELD, ops.GET_METHOD, ops.LOAD_GLOBAL)
_WRITES: Final = (ops.SET_FIELD, ops.STORE_GLOBAL)
_ACCESSES: Final = frozenset((*_READS, *_WRITES))
_MOST_PARTS: Final = 4
_MOST_FIELDS: Final = 32  # of a holder as it was
_WARM: Final = 50.0  # stores
# Rough costs, in cycles.
_ALLOCATION: Final = 25
_SURVIVAL: Final = 60  # the barrier and the copy, for a new tuple in an old record
_LOAD: Final = 6

Where = tuple[Function, Block]


class _Store:
    """A global, or one field of all the records that meet where it is used."""

    def __init__(self, name: str | Global, holders: int) -> None:
        self.name = name
        self.holders = holders
        self.accesses: dict[Value, Where] = {}


def flatten_tuples(solver: Solver) -> bool:
    places = {
        value: (function, block)
        for function in solver.results
        for block in function.blocks
        if block in solver.live_blocks
        for value in block.body
        if value.op in _ACCESSES or value.op in ops.INDEXED or value.op is ops.NEW_RECORD
    }
    reshaped = taken_apart = 0  # no origin may be both
    reached_otherwise = solver.origins.prototypes()  # than by the name of a field
    for value in places:
        if value.op in ops.INDEXED:
            reached_otherwise |= solver.nodes[value].args[0].fact.origins
    names = {_name_in(value) for value in places if value.op in _ACCESSES}
    for store in _find_stores(solver, places):
        held = _held_in(solver, store, places, reached_otherwise)
        changes = held.kinds == k.RECORD and any(each.marks & CHANGED for each in solver.origins.listed(held.origins))
        form = None if held.kinds & k.NULL else form_of(solver, held, COMPARED | (STONE if changes else CHANGED))
        if not form or len(form.keys) > _MOST_PARTS:
            continue
        if held.origins & (reshaped | store.holders) or store.holders & taken_apart:
            continue
        # Making the holder stone would no longer reach the tuple's prototype.
        if not form.can_be_made and any(origin.marks & STONE for origin in solver.origins.listed(held.origins)):
            continue
        flattener = _Flattener(solver, store, form, places)
        if names.isdisjoint(flattener.names[1:]) and flattener.run(changes):
            reshaped |= store.holders
            taken_apart |= held.origins
    return bool(taken_apart)


def _name_in(access: Value) -> str | Global:
    name: str | Global = access.aux or access.args[1].aux
    return name


def _find_stores(solver: Solver, places: dict[Value, Where]) -> list[_Store]:
    """Those that are often given a tuple that was made just then."""
    runs: dict[str | Global, float] = {}
    for value, (function, block) in places.items():
        if value.op in _WRITES and value.args[-1].op in MAKERS_AND_PHI:
            fact = solver.nodes[value].args[-1].fact
            if fact.kinds in (k.RECORD, k.ARRAY):
                runs[_name_in(value)] = runs.get(_name_in(value), 0) + function.weight * block.weight
    stores: dict[str | Global, list[_Store]] = {name: [] for name, count in runs.items() if count >= _WARM}
    for value, where in places.items() if stores else ():
        if value.op in _ACCESSES and (name := _name_in(value)) in stores:
            holders = 0
            if isinstance(name, str):
                holders = solver.nodes[value].args[0].fact.origins & solver.origins.of_kind[k.RECORD]
            met = [each for each in stores[name] if each.holders & holders or isinstance(name, Global)]
            store = met[0] if met else _Store(name, holders)
            for other in met[1:]:
                store.holders |= other.holders
                store.accesses |= other.accesses
            store.holders |= holders
            store.accesses[value] = where
            stores[name] = [*(each for each in stores[name] if each not in met), store]
    return [store for each in stores.values() for store in each]


def _held_in(solver: Solver, store: _Store, places: dict[Value, Where], reached_otherwise: int) -> Fact:
    """What it holds, or nothing if it may be reached other than by its name."""
    if isinstance(store.name, Global):
        return solver.global_place(store.name).fact
    held = NOTHING
    for holder in solver.origins.listed(store.holders):
        if holder.marks & (INSPECTED | KEYED) or holder.bit & reached_otherwise or not holder.always_has(store.name):
            return NOTHING
        if holder.maker not in places or holder.maker.op is not ops.NEW_RECORD or len(holder.fields) > _MOST_FIELDS:
            return NOTHING
        if any(key.startswith(f"{store.name}.") for key in holder.fields):
            return NOTHING
        held = join(held, holder.field(store.name).fact)
    return held


class _Flattener:
    def __init__(self, solver: Solver, store: _Store, form: Form, places: dict[Value, Where]) -> None:
        self.solver = solver
        self.form = form
        self.name = name = store.name
        self.accesses = dict(store.accesses)
        # The first part keeps the name, for the message if a store fails.
        self.names: list[str | Global] = [name]
        if isinstance(name, Global):
            for key in form.keys[1:]:
                part = Global(f"{name.name}.{key}", None)
                part.is_reassigned = True
                self.names.append(part)
        else:
            self.names += [f"{name}.{key}" for key in form.keys[1:]]
            makers = [origin.maker for origin in solver.origins.listed(store.holders) if origin.maker]
            self.accesses |= {maker: places[maker] for maker in makers}
        self.functions = {function: None for function, _ in self.accesses.values()}
        # Flattening another store may have found some of them dead.
        present = {value for function in self.functions for value in function.values()}
        self.accesses = {value: where for value, where in self.accesses.items() if value in present}
        self.uses: dict[Value, PartUse] = {}
        self.needed_whole: dict[Value, None] = {}

    def run(self, changes: bool) -> bool:
        if changes:
            loads = [value for value in self.accesses if value.op in _READS]
            stores = {value: self._stored_by(value) for value in self.accesses if value.op not in _READS}
            if (uses := find_part_uses(self.solver, self.form, list(self.functions), loads, stores)) is None:
                return False
            self.uses = uses
        else:
            self._follow_loads()
        if not self._is_possible() or self._gain() <= 0:
            return False
        for actor in self.solver.program.actors:
            if self.name in actor.globals:
                actor.globals += [name for name in self.names[1:] if isinstance(name, Global)]
        for function in self.functions:
            self._rewrite(function)
        return True

    def _stored_by(self, access: Value) -> Value:
        position: int = access.aux.word_of(self.name) - 1 if access.op is ops.NEW_RECORD else -1
        return access.args[position]

    def _follow_loads(self) -> None:
        loads = {value for value in self.accesses if value.op in _READS}
        for block in (block for function in self.functions for block in function.blocks):
            if block.control in loads:
                self.needed_whole[block.control] = None
            for use in (*block.phis, *block.body):
                for load in filter(loads.__contains__, use.args):
                    if (index := self.form.part_read_by(use, load)) is not None:
                        self.uses[use] = PartUse(load, index, None)
                    else:
                        self.needed_whole[load] = None

    def _is_possible(self) -> bool:
        if self.needed_whole and (not self.form.can_be_made or self._may_be_kept_elsewhere()):
            return False
        for value in self.accesses:
            if value.op in ops.FIELD_READS:
                allowed = k.RECORD if value in self.needed_whole else k.RECORD | k.NULL
                if self.solver.nodes[value].args[0].fact.kinds & ~allowed:
                    return False
            elif value.op in _WRITES and self.solver.nodes[value].args[-1].fact.kinds not in (k.RECORD, k.ARRAY):
                return False
        return True

    def _may_be_kept_elsewhere(self) -> bool:
        """Each load would make a copy, so one tuple that is kept many times would become as many."""
        tuples = 0
        for load in self.needed_whole:
            tuples |= self.solver.nodes[load].fact.origins
        for holder in self.solver.origins.all:
            places = [
                holder.contents,
                *holder.captures,
                *(each for key, each in holder.fields.items() if key != self.name),
            ]
            if any(place.fact.origins & tuples for place in places):
                return True
        return False

    def _gain(self) -> float:
        gain = 0.0
        for value, (function, block) in self.accesses.items():
            if value.op in _READS:
                cycles = -_ALLOCATION if value in self.needed_whole else _LOAD
            elif self._stored_by(value).op in MAKERS_AND_PHI:
                cycles = _ALLOCATION + _SURVIVAL * (value.op is ops.SET_FIELD)
            else:
                cycles = -_LOAD * len(self.names)
            gain += cycles * function.weight * block.weight
        return gain

    def _rewrite(self, function: Function) -> None:
        drop_unreachable(function)  # which puts each load before its uses
        rewriter = Rewriter(function)
        loaded: dict[Value, list[Value]] = {}

        def rule(value: Value) -> Value | None:
            if use := self.uses.get(value):
                if use.via:
                    return self._use_in_holder(rewriter, value, use.via, use.part)
                return (loaded.get(use.whole) or self.form.parts_of(use.whole, [], None))[use.part]
            if value not in self.accesses:
                return rewriter.keep(value)
            if value.op not in _READS:
                return self._write(rewriter, value)
            loaded[value] = [self._access(rewriter, value, index) for index in range(len(self.names))]
            return rewriter.keep(self.form.make(loaded[value], value.site)) if value in self.needed_whole else None

        rewriter.rewrite(rule)
        tidy(function)

    def _use_in_holder(self, rewriter: Rewriter, use: Value, via: Value, index: int) -> Value | None:
        if use.op is not ops.SET_FIELD:
            return self._access(rewriter, via, index)
        if via.op in ops.FIELD_READS:
            failure = Fallback(rewriter, lambda: rewriter.emit(use.op, [constant(None), *use.args[1:]]), fails=True)
            failure.require(rewriter.emit(ops.IS_KIND, via.args[:1], KindTest(k.RECORD)))
        self._access(rewriter, via, index, use.args[2])
        return None

    def _write(self, rewriter: Rewriter, value: Value) -> Value | None:
        parts = self.form.parts_of(self._stored_by(value), rewriter.block.body, value.site)
        if value.op is not ops.NEW_RECORD:
            for index, part in enumerate(parts):
                self._access(rewriter, value, index, part)
            return None
        value.args[value.aux.word_of(self.name) - 1] = parts[0]
        value.args += parts[1:]
        value.aux = Shape((*value.aux.keys, *map(str, self.names[1:])), value.aux.has_prototype)
        return rewriter.keep(value)

    def _access(self, rewriter: Rewriter, via: Value, index: int, *stored: Value) -> Value:
        """Read or write one part, in the holder that `via` makes or uses."""
        name = self.names[index]
        if isinstance(name, Global):
            return rewriter.emit(ops.STORE_GLOBAL if stored else ops.LOAD_GLOBAL, [*stored], name)
        holder = via if via.op is ops.NEW_RECORD else via.args[0]
        return rewriter.emit(ops.SET_FIELD if stored else ops.GET_FIELD, [holder, constant(name), *stored])
