"""Go through a dictionary's keys where they lie, with no list of them and no search for their values.

A record that never loses a key keeps each at one position for good. So the list that `array(r)` would give is told by
its length alone, whatever is added to the record afterwards. Any other record's keys are just counted, if that is all
that is asked.
"""

from typing import NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import Function, Value, constant
from toolchain.mcode.primitives import tables
from toolchain.mcode.unchecked import Slot
from toolchain.streamline.analysis.bounds import is_sure_element
from toolchain.streamline.analysis.origins import CHANGED, DELETED, ESCAPED, Origin
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Rewriter, find_uses, homes_in, is_null, merges_with_null
from toolchain.streamline.nulls import REQUIRE
from toolchain.streamline.specialise.constant_lists import ConstantLists


class Walk(NamedTuple):
    listing: Value
    merges: list[Value]  # phis of that and null, as `array` gives for what may be no record
    # It has no keys, so that all are in the table, or else lists its late keys itself. None if they are only counted.
    layout: Shape | None
    needs_list: bool

    @property
    def record(self) -> Value:
        return self.listing.args[0]

    @property
    def fields(self) -> tuple[str, ...]:
        return self.layout.keys if self.layout else ()

    def emit_count(self, rewriter: Rewriter) -> Value:
        if not self.layout:
            return rewriter.emit(tables.KEY_COUNT, [self.record])
        if not self.layout.keys:
            return rewriter.emit(tables.ENTRY_COUNT, [self.record])
        return self.emit_place(rewriter, constant(-1))

    def emit_place(self, rewriter: Rewriter, position: Value) -> Value:
        """The address of the key's value in the table, or else the word of its field."""
        if not self.fields:
            return rewriter.emit(tables.ENTRY_AT, [self.record, position])
        return rewriter.emit(unchecked.LATE_KEY_AT, [self.record, position], self.layout)

    def emit_key(self, rewriter: Rewriter, position: Value, lists: ConstantLists) -> Value:
        place, keys = self.emit_place(rewriter, position), self.fields
        if self.layout and keys:
            names = constant(lists.of(keys))
            by_word = Slot(unchecked.ELEMENTS_WORD - self.layout.word_of(keys[0]), 0)
            return rewriter.emit(unchecked.LOAD_ELEMENT, [names, place], by_word)
        stored = rewriter.emit(unchecked.LOAD_ENTRY_KEY, [place])
        return rewriter.emit(tables.KEY_TEXT, [stored]) if self.listing.op is ops.KEYS else stored


def find_walks(solver: Solver, layouts: dict[Origin, Shape], function: Function) -> dict[Value, Walk]:
    """By the operation that lists the keys, and by each of its merges."""
    listings = [value for value in function.values() if _is_lasting_list(solver, value)]
    if not listings:
        return {}
    uses, homes = find_uses(function), homes_in(function)
    walks: dict[Value, Walk] = {}
    for listing in listings:
        made_in = homes.get(listing.args[0], function.blocks[0])
        merges = [
            user
            for _, user in uses[listing]
            if user and merges_with_null(user, listing)
            if made_in is not homes[user] and function.dominators().dominates(made_in, homes[user])
        ]
        names = [listing, *merges]
        others = [
            user for name in names for home, user in uses[name] if home in solver.live_blocks and user not in merges
        ]
        layout = _shared_layout(solver, layouts, listing)
        needs_list = not all(user and _needs_no_list(solver, user) for user in others)
        if layout or not (needs_list or any(user and user.op is ops.GET_INDEX for user in others)):
            walks |= dict.fromkeys(names, Walk(listing, merges, layout, needs_list))
    return walks


def _needs_no_list(solver: Solver, user: Value) -> bool:
    if user.op is ops.SAME:
        return any(map(is_null, user.args))
    return user.op in (ops.LENGTH, REQUIRE) or is_sure_element(solver, user)


def _is_lasting_list(solver: Solver, listing: Value) -> bool:
    node = solver.nodes.get(listing) if listing.op in (ops.KEYS, tables.STORED_KEYS) else None
    if not node or node.args[0].fact.kinds != k.RECORD:
        return False
    return not solver.origins.made_by(listing, k.ARRAY).marks & CHANGED


def _shared_layout(solver: Solver, layouts: dict[Origin, Shape], listing: Value) -> Shape | None:
    records = solver.origins.among(solver.nodes[listing].args[0].fact, k.RECORD)
    found = {_lasting_layout(layouts, origin) for origin in records}
    return found.pop() if len(found) == 1 else None


def _lasting_layout(layouts: dict[Origin, Shape], origin: Origin) -> Shape | None:
    layout = layouts.get(origin)
    if not (origin.maker and layout) or layout.is_reusable or origin.deleted or origin.marks & (DELETED | ESCAPED):
        return None
    return layout if not layout.keys or (layout.order_words and not layout.early_keys) else None
