"""Keep the parts of a tuple in the record or the globals that hold it.

Then `body.at = add(body.at, speed)` stores two numbers: it allocates nothing, and leaves nothing for the collector.
Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from collections.abc import Callable

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import Block, Function, Global, Value, constant
from toolchain.streamline.analysis.facts import NOTHING, Fact, join
from toolchain.streamline.analysis.origins import INSPECTED, KEYED, STONE
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Replacements, substitute
from toolchain.streamline.tidy import tidy
from toolchain.streamline.tuples import MAKERS, Form, form_of

_READS = (ops.GET_FIELD, ops.GET_METHOD, ops.LOAD_GLOBAL)
_WRITES = (ops.SET_FIELD, ops.STORE_GLOBAL)
_MOST_FIELDS = 32  # of a holder as it was
_WARM = 50.0  # stores
# Rough costs, in cycles.
_ALLOCATION = 25
_SURVIVAL = 60  # the barrier and the copy, for a new tuple in an old record
_LOAD = 6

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
        if value.op in (*_READS, *_WRITES, ops.NEW_RECORD, ops.GET_INDEX, ops.SET_INDEX)
    }
    reshaped = taken_apart = 0  # no origin may be both
    for store in _find_stores(solver, places):
        held = _held_in(solver, store, places)
        form = None if held.kinds & k.NULL else form_of(solver, held)
        if not form or held.origins & (reshaped | store.holders) or store.holders & taken_apart:
            continue
        # Making the holder stone would no longer reach the tuple's prototype.
        if not form.can_be_made and any(origin.marks & STONE for origin in solver.origins.listed(held.origins)):
            continue
        if _Flattener(solver, store, form, places).run():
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
        if value.op in _WRITES and value.args[-1].op in (*MAKERS, ops.PHI):
            fact = solver.nodes[value].args[-1].fact
            if fact.kinds in (k.RECORD, k.ARRAY):
                runs[_name_in(value)] = runs.get(_name_in(value), 0) + function.weight * block.weight
    stores: dict[str | Global, list[_Store]] = {name: [] for name, count in runs.items() if count >= _WARM}
    for value, where in places.items() if stores else ():
        if value.op in (*_READS, *_WRITES) and (name := _name_in(value)) in stores:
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


def _held_in(solver: Solver, store: _Store, places: dict[Value, Where]) -> Fact:
    """What it holds, or nothing if it may be reached other than by its name."""
    if isinstance(store.name, Global):
        return solver.global_place(store.name).fact
    reached_otherwise = 0
    for origin in solver.origins.all:
        reached_otherwise |= origin.prototype.fact.origins
    for value in places:
        if value.op in (ops.GET_INDEX, ops.SET_INDEX):
            reached_otherwise |= solver.nodes[value].args[0].fact.origins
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
                part.is_declared = name.is_declared
                self.names.append(part)
        else:
            self.names += [f"{name}.{key}" for key in form.keys[1:]]
            makers = [origin.maker for origin in solver.origins.listed(store.holders) if origin.maker]
            self.accesses |= {maker: places[maker] for maker in makers}
        self.is_name_taken = any(
            value.op in (*_READS, *_WRITES) and _name_in(value) in self.names[1:] for value in places
        )
        self.functions = {function: None for function, _ in self.accesses.values()}
        self.reads: dict[Value, tuple[Value, int]] = {}  # of a part, from a load of the whole
        self.needed_whole: dict[Value, None] = {}

    def run(self) -> bool:
        self._follow_loads()
        if self.is_name_taken or not self._is_possible() or self._gain() <= 0:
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
                for load in (arg for arg in use.args if arg in loads):
                    if (index := self.form.part_read_by(use, load)) is not None:
                        self.reads[use] = load, index
                    else:
                        self.needed_whole[load] = None

    def _is_possible(self) -> bool:
        if self.needed_whole and not self.form.can_be_made:
            return False
        for value in self.accesses:
            if value.op in (ops.GET_FIELD, ops.GET_METHOD):
                allowed = k.RECORD if value in self.needed_whole else k.RECORD | k.NULL
                if self.solver.nodes[value].args[0].fact.kinds & ~allowed:
                    return False
            elif value.op in _WRITES and self.solver.nodes[value].args[-1].fact.kinds not in (k.RECORD, k.ARRAY):
                return False
        return True

    def _gain(self) -> float:
        gain = 0.0
        for value, (function, block) in self.accesses.items():
            if value.op in _READS:
                cycles = -_ALLOCATION if value in self.needed_whole else _LOAD
            elif self._stored_by(value).op in (*MAKERS, ops.PHI):
                cycles = _ALLOCATION + _SURVIVAL * (value.op is ops.SET_FIELD)
            else:
                cycles = -_LOAD * len(self.names)
            gain += cycles * function.weight * block.weight
        return gain

    def _rewrite(self, function: Function) -> None:
        replacements: Replacements = {}
        loaded: dict[Value, list[Value]] = {}
        for block in function.blocks:
            body, block.body = block.body, []
            for value in body:
                if value not in self.accesses:
                    block.body.append(value)
                elif value.op in _READS:
                    parts = loaded[value] = self._each_part(value, lambda _: [])
                    replacements[value] = self.form.make(parts, value.site)
                    block.body += [*parts, replacements[value]]
                else:
                    self._write(value, block.body)
        replacements |= {read: loaded[load][index] for read, (load, index) in self.reads.items() if load in loaded}
        for block in function.blocks:
            block.body = [value for value in block.body if value not in replacements]
        substitute(function, replacements)
        tidy(function)

    def _write(self, value: Value, body: list[Value]) -> None:
        parts = self.form.parts_of(self._stored_by(value), body, value.site)
        if value.op is not ops.NEW_RECORD:
            body += self._each_part(value, lambda index: [parts[index]])
            return
        value.args[value.aux.word_of(self.name) - 1] = parts[0]
        value.args += parts[1:]
        value.aux = Shape((*value.aux.keys, *map(str, self.names[1:])), value.aux.has_prototype)
        body.append(value)

    def _each_part(self, access: Value, operands: Callable[[int], list[Value]]) -> list[Value]:
        op = ops.GET_FIELD if access.op is ops.GET_METHOD else access.op
        return [
            Value(op, operands(index), name, access.site)
            if isinstance(name, Global)
            else Value(op, [access.args[0], constant(name), *operands(index)], None, access.site)
            for index, name in enumerate(self.names)
        ]
