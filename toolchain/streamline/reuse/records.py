"""Write a new record over an old one that nothing can see again.

That is the one that it replaces in a field or an element, as in `node.at = add(parent.at, offset)`, or the one that a
loop has just taken from an array that is finished with, as in `all = array(all, e => ({x: e.x + 1}))`. The records that
may be written over get a shape of their own, so the same places can hold null or a shared record too.
Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Function, Value, constant
from toolchain.streamline.analysis import origins as marks
from toolchain.streamline.analysis.merges import keeps_its_shape
from toolchain.streamline.analysis.origins import Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import Point
from toolchain.streamline.edit import Fallback, Rewriter, blocks_after, split_edge
from toolchain.streamline.forwarding import READ_BY
from toolchain.streamline.nulls import REQUIRE
from toolchain.streamline.reuse.owners import Owners
from toolchain.streamline.tidy import tidy

_STORES: Final = (ops.SET_FIELD, ops.SET_INDEX)
_LOOKS: Final = (*ops.FIELD_READS, ops.PROTO, ops.IS_KIND, ops.TRUTHY, ops.SAME, ops.EQUAL, REQUIRE)
_WARM: Final = 50.0  # runs
_MOST_FIELDS: Final = 12  # to write
_MOST_POINTERS: Final = 1  # among them: each needs a barrier
_MOST_WAYS: Final = 4  # into a store that is split
_UNFIT: Final = marks.STONE | marks.COPIED | marks.DELETED


class Candidate(NamedTuple):
    point: Point  # a store of the new record, or its maker
    read: Point | None  # of the element, in the second case

    @property
    def made(self) -> Value:
        return self.point.value if self.read else self.point.value.args[-1]


class Renewal(NamedTuple):
    candidate: Candidate
    origins: list[Origin]  # of the records that it writes over
    keys: list[str]  # that it has to write
    early_reads: list[Value]  # of the new record's fields, which may come before the store


def split_stores(function: Function) -> None:
    """Give a new record its own store, where a choice between it and something else is stored. It needs no facts."""
    for block in list(function.blocks):
        store = block.body[0] if block.body and block.body[0].op in _STORES else None
        if not store or store.args[-1] not in block.phis or function.weight * block.weight < _WARM:
            continue
        choices = store.args[-1].args
        if len(choices) > _MOST_WAYS or any(arg in block.phis for arg in store.args[:-1]):
            continue
        if any(choice.op is ops.NEW_RECORD for choice in choices):
            del block.body[0]
            for pred, choice in zip(list(block.preds), choices, strict=True):
                edge = pred if len(pred.succs) == 1 else split_edge(function, pred, block)
                edge.body.append(Value(store.op, [*store.args[:-1], choice], site=store.site))


def find_candidates(solver: Solver, function: Function) -> list[Candidate]:
    found = []
    loops = solver.dominators[function].loops()
    reads: list[Point] = []
    for block in solver.dominators[function].order:
        if block.cold or block not in solver.live_blocks or function.weight * block.weight < _WARM:
            continue
        for value in block.body:
            if value.op is ops.GET_INDEX and value.args[1].op is ops.PHI and solver.nodes[value].fact.kinds & k.RECORD:
                reads.append(Point(function, block, value))
            elif value.op in _STORES and _may_replace(solver, value):
                found.append(Candidate(Point(function, block, value), None))
            elif value.op is ops.NEW_RECORD and block in loops:
                own = solver.nodes[value].fact.origins
                alike = (read for read in reads if solver.nodes[read.value].fact.origins & own)
                point = Point(function, block, value)
                found += [Candidate(point, read) for read in alike if loops.get(read.block) is loops[block]]
    return found


def _may_replace(solver: Solver, store: Value) -> bool:
    """Reading the place must not disrupt, nor search a table."""
    if store.args[-1].op is not ops.NEW_RECORD or store.args[0].op is ops.NEW_RECORD:
        return False
    holder, key, _ = (arg.fact.kinds & ~k.NULL for arg in solver.nodes[store].args)
    return holder == k.RECORD if store.op is ops.SET_FIELD else holder == k.ARRAY and not key & ~k.NUMBER


def choose_renewals(owners: Owners, candidates: list[Candidate]) -> list[Renewal]:
    chosen: dict[Value, Renewal] = {}
    for candidate in candidates:
        rivals = [each.candidate.point for each in chosen.values() if each.candidate.read == candidate.read]
        if candidate.made in chosen or (
            candidate.read and not _is_free(owners, candidate.read, candidate.point, rivals)
        ):
            continue
        if renewal := _renewal(owners, candidate):
            chosen[candidate.made] = renewal
    return list(chosen.values())


def _is_free(owners: Owners, read: Point, maker: Point, rivals: list[Point]) -> bool:
    """Whether the element has been read by then, and has neither been handed on nor written over."""
    if not owners.solver.dominators[read.function].dominates(read.block, maker.block):
        return False
    uses = owners.variables.uses_of(read.function, read.value)
    taken = [block for block, user in uses if not user or user.op not in _LOOKS] + [each.block for each in rivals]
    if any(each is maker.block or maker.block in blocks_after(each, read.block) for each in taken):
        return False
    return blocks_after(maker.block, read.block).isdisjoint(each.block for each in rivals) and owners.drains(read)


def _renewal(owners: Owners, candidate: Candidate) -> Renewal | None:
    solver, point, made = owners.solver, candidate.point, candidate.made
    old = solver.origins.listed(_old_origins(solver, candidate))
    alike = [each for each in old if each.shape == made.aux and _is_fit(owners, each)]
    own, origins = solver.origins.made_by(made, k.RECORD), sum(each.bit for each in alike)
    if own not in alike or any(each is not made for each in owners.variables.still_needed(origins, point)):
        return None
    fields = dict(zip(made.aux.keys, solver.nodes[made].args[made.aux.has_prototype :], strict=True))
    if candidate.read and not any(each.marks & marks.CHANGED for each in alike):
        fields = {key: field for key, field in fields.items() if not _is_field(field.value, candidate.read.value, key)}
    pointers = sum(bool(field.fact.origins & solver.origins.in_heap) for field in fields.values())
    reads = [] if candidate.read else _early_reads(owners, point)
    if (
        len(fields) > _MOST_FIELDS
        or pointers > _MOST_POINTERS
        or reads is None
        or (reads and own.marks & marks.CHANGED)
    ):
        return None
    is_needed = owners.variables.are_needed_by_callers(origins, point.function)
    return None if is_needed else Renewal(candidate, alike, list(fields), reads)


def _old_origins(solver: Solver, candidate: Candidate) -> int:
    if candidate.read:
        return solver.nodes[candidate.read.value].fact.origins
    store = candidate.point.value
    holder = solver.nodes[store].args[0].fact
    if store.op is ops.SET_FIELD:
        return solver.look_up_all(holder, store.args[1].aux).origins
    origins = 0
    for array in solver.origins.among(holder, k.ARRAY):
        origins |= array.contents.fact.origins
    return origins


def _is_field(value: Value, record: Value, key: str) -> bool:
    return value.op is ops.GET_FIELD and value.args[0] is record and value.args[1].aux == key


def _is_fit(owners: Owners, origin: Origin) -> bool:
    if not origin.maker or origin.maker.op is not ops.NEW_RECORD or origin.marks & _UNFIT:
        return False
    return keeps_its_shape(owners.solver, origin) and owners.have_one_holder(origin.bit)


def _early_reads(owners: Owners, store: Point) -> list[Value] | None:
    """The uses of the new record that the store does not come before, or None if one is not a read of a field."""
    made = store.value.args[-1]
    earlier = store.block.body[: store.block.body.index(store.value)]
    reads = []
    for block, user in owners.variables.uses_of(store.function, made):
        if user in earlier or not owners.solver.dominators[store.function].dominates(store.block, block):
            if not user or user.op is not ops.GET_FIELD or user.args[1].aux not in made.aux.keys:
                return None
            reads.append(user)
    return reads


def renew_records(renewals: list[Renewal]) -> None:
    by_function: dict[Function, list[Renewal]] = {}
    for renewal in renewals:
        by_function.setdefault(renewal.candidate.point.function, []).append(renewal)
        for origin in renewal.origins:
            assert origin.maker
            origin.maker.aux = origin.maker.aux._replace(is_reusable=True)
    for function, own in by_function.items():
        _rewrite(function, own)


def _rewrite(function: Function, renewals: list[Renewal]) -> None:
    rewriter = Rewriter(function)
    points = {renewal.candidate.point.value: renewal for renewal in renewals}
    reads = {read for renewal in renewals for read in renewal.early_reads}
    made = {renewal.candidate.made for renewal in renewals}

    def rule(value: Value) -> Value | None:
        if value in reads:
            record, key = value.args
            field: Value = record.args[record.aux.word_of(key.aux) - 1]
            return field
        if value in points:
            rewriter.replacements[points[value].candidate.made] = _renew(rewriter, points[value])
        elif value not in made:
            rewriter.keep(value)
        return None

    rewriter.rewrite(rule)
    tidy(function)


def _renew(rewriter: Rewriter, renewal: Renewal) -> Value:
    (_, _, store), read = renewal.candidate
    made = renewal.candidate.made
    shape = made.aux

    def make() -> Value:
        record = rewriter.keep(Value(ops.NEW_RECORD, list(made.args), shape, made.site))
        if not read:
            rewriter.emit(store.op, [*store.args[:-1], record])
        return record

    afresh = Fallback(rewriter, make, cold=False)
    old = read.value if read else rewriter.emit(READ_BY[store.op], store.args[:-1])
    afresh.require(rewriter.emit(ops.IS_REUSABLE, [old], shape))
    if shape.has_prototype:
        afresh.require(rewriter.emit(ops.SAME, [rewriter.emit(ops.PROTO, [old]), made.args[0]]))
    for key in renewal.keys:
        rewriter.emit(ops.SET_FIELD, [old, constant(key), made.args[shape.word_of(key) - 1]])
    renewed = afresh.join(old)
    assert renewed
    return renewed
