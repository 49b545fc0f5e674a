"""Write copies of records in simpler terms.

`record(r)` and `record(r, more)` become literals, where each operand has one shape and just its fields.
If `r` has too many shapes or gains fields, and `more` is a literal, they become a copy and a store for each key.
Needs: facts.  Keeps: SSA.  Breaks: facts.
"""

from functools import cache, partial
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape, StaticRecord
from toolchain.mcode.effects import CALLS, DISRUPTS, WRITES
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.streamline.analysis.merges import merged_shape, plain_shapes
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import find_uses, homes_in

_MOST_STORES: Final = 8


def simplify_copies(solver: Solver) -> bool:
    """Tells whether it changed anything."""
    changed = False
    stores_in = cache(partial(_Stores, solver))
    for function in solver.results:
        for block in function.blocks:
            copies = [value for value in block.body if value.op in ops.RECORD_COPIES and solver.nodes[value].fact.kinds]
            for copy in copies:
                choices = plain_shapes(solver, solver.nodes[copy])
                if choices and all(len(shapes) == 1 for shapes in choices):
                    _write_as_literal(block, copy, [shapes[0] for shapes in choices])
                    changed = True
                elif not choices and copy.op is ops.MERGE_RECORDS:
                    changed |= stores_in(function).replace(copy)
    return changed


def _write_as_literal(block: Block, copy: Value, shapes: list[Shape]) -> None:
    shape = merged_shape(*shapes)
    reads = [Value(ops.PROTO, copy.args[:1], site=copy.site)] if shape.has_prototype else []
    for key in shape.keys:
        source = copy.args[-1 if key in shapes[-1].keys else 0]
        reads.append(Value(ops.GET_FIELD, [source, constant(key)], site=copy.site))
    position = block.body.index(copy)
    block.body[position:position] = reads
    copy.op, copy.args, copy.aux = ops.NEW_RECORD, reads, shape


class _Stores:
    def __init__(self, solver: Solver, function: Function) -> None:
        self.solver = solver
        self.uses, self.homes = find_uses(function), homes_in(function)
        self.dominators = function.dominators()
        self.loops = self.dominators.loops()

    def replace(self, merge: Value) -> bool:
        source, more = merge.args
        if more.op is ops.CONSTANT and isinstance(more.aux, StaticRecord):
            fields, others = {key: constant(held) for key, held in more.aux.fields.items()}, []
        elif more.op is ops.NEW_RECORD and not more.aux.has_prototype and source is not more:
            fields = dict(zip(more.aux.keys, more.args, strict=True))
            others = [user for _, user in self.uses[more] if user is not merge]
        else:
            return False
        later = [user for user in others if user and self._may_move(user, merge)]
        if len(later) < len(others) or len(fields) + len(later) > _MOST_STORES:
            return False
        later.sort(key=lambda store: self.dominators.position[self.homes[store]])
        for store in later:
            self.homes[store].body.remove(store)
            self.homes[store], store.args[0] = self.homes[merge], merge
        body = self.homes[merge].body
        position = body.index(merge) + 1
        named = [Value(ops.SET_FIELD, [merge, constant(key), held], site=merge.site) for key, held in fields.items()]
        body[position:position] = named + later
        merge.op, merge.args = ops.COPY_RECORD, [source]
        return True

    def _may_move(self, store: Value, merge: Value) -> bool:
        """Whether it runs once for each literal, before the merge, and nothing could tell if it disrupted later."""
        more, home, block = merge.args[1], self.homes[store], self.homes[merge]
        if store.op not in (ops.SET_INDEX, ops.SET_FIELD) or more in store.args[1:]:
            return False
        if self.loops.get(home) is not self.loops.get(self.homes[more]) or not self.dominators.dominates(home, block):
            return False
        is_safe = self.solver.nodes[store].args[1].fact.kinds == k.TEXT
        if home is not block:
            return is_safe
        first, last = block.body.index(store), block.body.index(merge)
        is_next = not any(value.op.effects & (WRITES | CALLS | DISRUPTS) for value in block.body[first + 1 : last])
        return first < last and (is_safe or is_next)
