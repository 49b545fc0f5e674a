"""Tuples: small records and arrays that never change and are never told from a copy, so can be taken apart and remade.

This finds the tuples that pass through joins, or that are seldom needed whole, and makes each just where it is needed.
Needs: the facts that folding used, weights.  Keeps: SSA.
"""

from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, Shape, StaticArray, StaticRecord
from toolchain.mcode.ir import Block, Function, Site, Value, constant
from toolchain.streamline.analysis.facts import NOTHING, Fact, join
from toolchain.streamline.analysis.merges import keeps_its_shape
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.objects import is_literal
from toolchain.streamline.analysis.origins import CHANGED, COMPARED, INSPECTED
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Replacements, new_phi, remove_replaced, split_edge
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.tidy import tidy

MAKERS: Final = (ops.NEW_RECORD, ops.NEW_ARRAY)
MAKERS_AND_PHI: Final = (*MAKERS, ops.PHI)
_MOST_PARTS: Final = 8
_WARM: Final = 8.0  # runs
_WORTHWHILE: Final = 0.7  # of the allocations may be left


class Form(NamedTuple):
    """What some tuples have in common."""

    keys: tuple[str | int, ...]
    shape: Shape | None  # None for arrays
    prototype: tuple[Constant] | None  # if it is a constant

    @property
    def can_be_made(self) -> bool:
        return not (self.shape and self.shape.has_prototype) or self.prototype is not None

    def make(self, parts: list[Value], site: Site | None) -> Value:
        if not self.shape:
            return Value(ops.NEW_ARRAY, list(parts), None, site)
        prototype = [constant(self.prototype[0])] if self.shape.has_prototype and self.prototype else []
        return Value(ops.NEW_RECORD, [*prototype, *parts], self.shape, site)

    def parts_of(self, whole: Value, body: list[Value], site: Site | None) -> list[Value]:
        """The parts of a tuple or of null. Any reads that it takes are added to `body`."""
        if whole.op in MAKERS:
            return whole.args[-len(self.keys) :]
        reads = [Value(ops.GET_FIELD if self.shape else ops.GET_INDEX, [whole, constant(key)]) for key in self.keys]
        for read in reads:
            read.site = site
        body += reads
        return reads

    def part_read_by(self, use: Value, whole: Value) -> int | None:
        if not use.args[1:] or use.args[0] is not whole:
            return None
        if self.shape:
            key = use.args[1].aux if use.op in ops.FIELD_READS else None
        else:
            key = integer_in(use.args[1]) if use.op is ops.GET_INDEX else None
        return self.keys.index(key) if key in self.keys else None


def form_of(solver: Solver, fact: Fact, unwanted: int = CHANGED | COMPARED) -> Form | None:
    """Their form, if all that the fact allows besides null are tuples of one form."""
    kind = fact.kinds & ~k.NULL
    origins = solver.origins.listed(fact.origins) if kind in (k.RECORD, k.ARRAY) else []
    if not origins or any(each.marks & unwanted for each in origins):
        return None
    # Printing finds a cycle by identity.
    if any(each.marks & INSPECTED for each in origins) and solver.origins.within(fact.origins) & fact.origins:
        return None
    if kind == k.ARRAY:
        lengths = {bound for each in origins for bound in (each.length.fact.low, each.length.fact.high)}
        are_literals = all(not each.maker or is_literal(solver, each.maker) for each in origins)
        count = lengths.pop()
        if not are_literals or lengths or not 0 < count <= _MOST_PARTS:
            return None
        return Form(tuple(range(count)), None, None)
    shape = origins[0].shape
    if not shape or not 0 < len(shape.keys) <= _MOST_PARTS:
        return None
    if not all(each.shape == shape and keeps_its_shape(solver, each) for each in origins):
        return None
    prototypes = NOTHING
    for origin in origins:
        prototypes = join(prototypes, origin.prototype.fact)
    return Form(shape.keys, shape, solver.origins.constant_in(prototypes))


class _Use(NamedTuple):
    block: Block
    user: Value | None  # None if the block returns it
    whole: Value


def unpack_tuples(solver: Solver, function: Function) -> None:
    homes = {
        value: block
        for block in function.blocks
        for value in block.body
        if value.op in MAKERS and len(value.args) <= 1 + _MOST_PARTS and function.weight * block.weight >= _WARM
    }
    if not homes:
        return
    makers = list(homes)
    uses: dict[Value, list[_Use]] = {}
    for block in function.blocks:
        for value in (*block.phis, *block.body):
            homes[value] = block
            for arg in dict.fromkeys(value.args):
                if arg.op in MAKERS or arg.op is ops.PHI:
                    uses.setdefault(arg, []).append(_Use(block, value, arg))
        if block.control:
            uses.setdefault(block.control, []).append(_Use(block, None, block.control))
    replacements: Replacements = {}
    seen: set[Value] = set()
    parts: set[Value] = set()  # they have gained uses that are not listed
    for maker in makers:
        if maker not in seen:
            web = _Web(solver, homes, uses, maker)
            seen.update(web.members)
            if parts.isdisjoint(web.members) and web.unpack(function, replacements):
                parts.update(arg for member in web.members for arg in member.args)
    if replacements:
        remove_replaced(function, replacements)
        tidy(function)


class _Web:
    """Some makers, and the phis that join them."""

    def __init__(self, solver: Solver, homes: dict[Value, Block], uses: dict[Value, list[_Use]], first: Value) -> None:
        self.solver = solver
        self.homes = homes
        self.members = {first: None}
        self.uses: list[_Use] = []
        pending = [first]
        for member in pending:
            linked = [arg for arg in member.args if arg.op in MAKERS_AND_PHI] if member.op is ops.PHI else []
            for use in uses.get(member, ()):
                if use.user and use.user.op is ops.PHI:
                    linked.append(use.user)
                else:
                    self.uses.append(use)
            for value in linked:
                if value not in self.members:
                    self.members[value] = None
                    pending.append(value)

    def unpack(self, function: Function, replacements: Replacements) -> bool:
        nodes = self.solver.nodes
        holds_itself = any(use.user in self.members for use in self.uses)  # as a linked list does
        if holds_itself or any(member not in nodes for member in self.members):
            return False
        fact = NOTHING
        for member in self.members:
            fact = join(fact, nodes[member].fact)
        form = form_of(self.solver, fact)
        if not form:
            return False
        reads = {use: form.part_read_by(use.user, use.whole) for use in self.uses if use.user}
        escapes = [use for use in self.uses if reads.get(use) is None and not (use.user and asks_if_null(use.user))]
        if not self._pays(escapes) or (escapes and not form.can_be_made) or any(map(self._may_be_null, escapes)):
            return False
        parts = self._find_parts(function, form)
        for use, index in reads.items():
            if use.user and index is not None:
                replacements[use.user] = parts[use.whole][index]
        self._remake(form, parts, escapes)
        # What is left of the web only tells a tuple from null.
        token = constant(StaticRecord({}) if form.shape else StaticArray([]))
        replacements |= {member: token for member in self.members if member.op in MAKERS}
        return True

    def _pays(self, escapes: list[_Use]) -> bool:
        before = sum(self.homes[member].weight for member in self.members if member.op in MAKERS)
        after = sum(block.weight for block, _ in {(use.block, use.whole): None for use in escapes})
        return after <= before * _WORTHWHILE

    def _may_be_null(self, use: _Use) -> bool:
        nodes = self.solver.nodes
        narrowed: list[Node] = nodes[use.user].args if use.user in nodes else []
        seen = [node for node in narrowed if node.value is use.whole] or [nodes[use.whole]]
        return any(node.fact.kinds & k.NULL for node in seen)

    def _find_parts(self, function: Function, form: Form) -> dict[Value, list[Value]]:
        site = next(iter(self.members)).site
        parts = {
            member: [new_phi([]) for _ in form.keys] if member.op is ops.PHI else form.parts_of(member, [], site)
            for member in self.members
        }
        for phi in (member for member in self.members if member.op is ops.PHI):
            home = self.homes[phi]
            home.phis += parts[phi]
            for pred, arg in zip(list(home.preds), phi.args, strict=True):
                edge = pred if arg in parts or len(pred.succs) == 1 else split_edge(function, pred, home)
                for merged, part in zip(parts[phi], parts.get(arg) or form.parts_of(arg, edge.body, site), strict=True):
                    merged.args.append(part)
        return parts

    def _remake(self, form: Form, parts: dict[Value, list[Value]], escapes: list[_Use]) -> None:
        made: dict[tuple[Block, Value], Value] = {}
        for block, user, whole in escapes:
            if (block, whole) not in made:
                made[block, whole] = form.make(parts[whole], next(iter(self.members)).site)
                block.body.insert(block.body.index(user) if user else len(block.body), made[block, whole])
            if user:
                user.args = [made[block, whole] if arg is whole else arg for arg in user.args]
            else:
                block.control = made[block, whole]


def asks_if_null(user: Value) -> bool:
    is_compared = user.op in (ops.SAME, ops.EQUAL) and any(arg.kinds == k.NULL for arg in user.args)
    return is_compared or user.op in (ops.TRUTHY, ops.IS_KIND)
