"""Keep the parts of a record, cell or closure that is made only once in globals, which need no pointer and no barrier.

A part moves if every write of it is known to be to that one object. If anything else may read it there, such as `print`
or a helper that other records share, the object keeps a copy.
Needs: the facts that folding used, weights.  Keeps: SSA.  Breaks: facts.
"""

from collections.abc import Iterator
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import ActorProgram, Block, Function, Global, Value, constant
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.nodes import Place
from toolchain.streamline.analysis.origins import ESCAPED, INSPECTED, KEYED, STONE, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Rewriter
from toolchain.streamline.tidy import tidy

_MAKERS: Final = (ops.NEW_RECORD, ops.NEW_CELL, ops.NEW_FUNCTION)
_READS: Final = (ops.GET_FIELD, ops.GET_METHOD, ops.LOAD_CELL, ops.CAPTURE)
_WRITES: Final = (ops.SET_FIELD, ops.STORE_CELL)
_HOLDERS: Final = {ops.LOAD_CELL: k.CELL, ops.STORE_CELL: k.CELL, ops.CAPTURE: k.FUNCTION}
_MOST_MOVED: Final = 128  # in one round, since each takes a word of fast memory
_WARM: Final = 8.0  # reads

Key = str | int | None  # of a field, of a capture, or for what a cell holds


class _Part:
    def __init__(self, origin: Origin, key: Key) -> None:
        self.origin = origin
        self.key = key
        self.accesses: dict[Value, Function] = {}
        self.reads = self.writes = 0.0
        self.keeps_copy = origin.kind == k.FUNCTION or bool(origin.marks & (INSPECTED | KEYED | STONE))
        self.is_pinned = False
        self.variable = Global(str(key) if isinstance(key, str) else "captured", None)

    def place(self) -> Place:
        if isinstance(self.key, int):
            return self.origin.captures[self.key]
        return self.origin.contents if self.key is None else self.origin.field(self.key)


def made_once(solver: Solver, once: set[Block]) -> dict[Value, ActorProgram]:
    """The makers that run at most once, and the actors that they run in. Ask before folding moves them."""
    makers = {}
    for actor in solver.program.actors:
        functions = [actor.main]
        for function in functions:
            for value in (value for block in function.blocks if block in once for value in block.body):
                functions += [callee for callee in solver.callees.get(value, ()) if callee.blocks[0] in once]
                if value.op in _MAKERS:
                    makers[value] = actor
    return makers


def move_singletons(solver: Solver, makers: dict[Value, ActorProgram], is_last: bool) -> None:
    homes = {value: function for function in solver.program.functions for value in function.values() if value in makers}
    candidates = [origin for origin in solver.origins.all if origin.maker in homes and _is_in_view(origin)]
    lasting = _lasting(solver, sum(origin.bit for origin in candidates))
    parts = [part for part in _find_parts(solver, candidates) if _pays(solver, part, lasting, is_last)]
    moved: dict[Value, list[_Part]] = {}  # by the values that make, read or write them
    changed: dict[Function, None] = {}
    for part in sorted(parts, key=lambda part: -part.reads)[:_MOST_MOVED]:
        assert part.origin.maker
        makers[part.origin.maker].globals.append(part.variable)
        for value, function in (part.accesses | {part.origin.maker: homes[part.origin.maker]}).items():
            moved.setdefault(value, []).append(part)
            changed[function] = None
    for function in changed:
        _Mover(function, moved).run()


def _is_in_view(origin: Origin) -> bool:
    """Whether only the operations that name a part can change it."""
    return origin.kind != k.RECORD or not (origin.marks & ESCAPED or origin.contents.fact.kinds)


def _lasting(solver: Solver, candidates: int) -> int:
    """The origins whose one object is held for good, so that a global keeps nothing alive that the object would not."""
    lasting = 0
    places = [place for place in solver.globals.values() if place.users]
    for place in places:
        fact = place.fact
        if fact.origins & candidates & ~lasting and (origin := _only_origin(solver, fact)):
            lasting |= origin.bit
            places += [*origin.fields.values(), origin.contents, *origin.captures]
    return lasting


def _key_of(access: Value) -> Key:
    key: Key = access.args[1].aux if access.op in (ops.GET_FIELD, ops.GET_METHOD, ops.SET_FIELD) else access.aux
    return key


def _accesses(functions: list[Function]) -> Iterator[tuple[Function, Block, Value]]:
    wanted = {*_READS, *_WRITES, ops.GET_INDEX, ops.SET_INDEX}
    for function in functions:
        for block in function.blocks:
            yield from ((function, block, value) for value in block.body if value.op in wanted)


def _find_parts(solver: Solver, candidates: list[Origin]) -> list[_Part]:
    mask = sum(origin.bit for origin in candidates)
    parts: dict[tuple[Origin, Key], _Part] = {}
    read_otherwise, written_otherwise = solver.origins.prototypes(), 0
    shared: dict[tuple[Key, bool], int] = {}  # the origins that meet others where a key is read, or written
    for function, block, value in _accesses(solver.program.functions):
        holder = solver.nodes[value].args[0].fact
        if not holder.origins & mask:
            continue
        if value.op is ops.GET_INDEX:
            read_otherwise |= holder.origins
        elif value.op is ops.SET_INDEX:
            written_otherwise |= holder.origins
        elif only := _only_origin(solver, holder):
            if not only.kind & _HOLDERS.get(value.op, k.RECORD):
                continue  # it disrupts
            key = only, _key_of(value)
            part = parts[key] = parts.get(key) or _Part(*key)
            part.accesses[value] = function
            part.writes += function.weight * block.weight * (value.op in _WRITES)
            part.reads += function.weight * block.weight * (value.op in _READS)
        else:
            use = _key_of(value), value.op in _WRITES
            shared[use] = shared.get(use, 0) | holder.origins
    for part in parts.values():
        part.keeps_copy |= bool(part.origin.bit & (read_otherwise | shared.get((part.key, False), 0)))
        part.is_pinned = bool(part.origin.bit & (written_otherwise | shared.get((part.key, True), 0)))
    return list(parts.values())


def _only_origin(solver: Solver, holder: Fact) -> Origin | None:
    if holder.origins.bit_count() != 1:
        return None
    (origin,) = solver.origins.listed(holder.origins)
    return origin if holder.kinds == origin.kind else None


def _pays(solver: Solver, part: _Part, lasting: int, is_last: bool) -> bool:
    origin = part.origin
    if part.is_pinned or (isinstance(part.key, str) and origin.may_lose(part.key)):
        return False
    if part.reads < max(_WARM, part.writes * part.keeps_copy):
        return False
    # A field that is added later may yet become part of the literal, and so never be null.
    if origin.shape and part.key not in origin.shape.keys and (origin.shape.has_prototype or not is_last):
        return False
    if origin.bit & lasting:
        return True
    # Until inlining has had its turn, the object may yet become plain values.
    return is_last and origin.kind == k.RECORD and not part.place().fact.origins & solver.origins.in_heap


class _Mover(Rewriter):
    def __init__(self, function: Function, moved: dict[Value, list[_Part]]) -> None:
        super().__init__(function)
        self.moved = moved

    def run(self) -> None:
        self.rewrite(self._move)
        tidy(self.function)

    def _move(self, value: Value) -> Value | None:
        if value not in self.moved:
            return self.keep(value)
        if value.op in _MAKERS:
            return self._make(value, self.moved[value])
        (part,) = self.moved[value]
        if value.op in _READS:
            return self.emit(ops.LOAD_GLOBAL, [], part.variable, value.kinds)
        if part.keeps_copy:
            self.keep(value)
        part.variable.is_reassigned = True
        self.emit(ops.STORE_GLOBAL, value.args[-1:], part.variable)
        return None

    def _make(self, maker: Value, parts: list[_Part]) -> Value:
        prototype = maker.args[: maker.op is ops.NEW_RECORD and maker.aux.has_prototype]
        keys = maker.aux.keys if maker.op is ops.NEW_RECORD else [None] if maker.op is ops.NEW_CELL else None
        contents: dict[Key, Value] = dict(enumerate(maker.args))
        if keys is not None:
            contents = dict(zip(keys, maker.args[len(prototype) :], strict=True))
        for part in parts:
            self.emit(ops.STORE_GLOBAL, [contents.get(part.key) or constant(None)], part.variable)
        gone = {part.key for part in parts if not part.keeps_copy}
        if maker.op is ops.NEW_RECORD:
            maker.aux = Shape(tuple(key for key in maker.aux.keys if key not in gone), bool(prototype))
            maker.args = [*prototype, *(contents[key] for key in maker.aux.keys)]
        elif gone:
            maker.args = [constant(None)]
        return self.keep(maker)
