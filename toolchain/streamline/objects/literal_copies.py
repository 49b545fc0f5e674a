"""Write copies of records in simpler terms.

`record(r)` and `record(r, more)` become literals, where each operand has one shape and just its fields.
`record(r, {[key]: value})` becomes a copy and a store.
Needs: facts.  Keeps: SSA.  Breaks: facts.
"""

from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, DISRUPTS, WRITES
from toolchain.mcode.ir import Function, Value, constant
from toolchain.streamline.analysis.merges import merged_shape, plain_shapes
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import count_uses


def write_copies_as_literals(solver: Solver) -> bool:
    """Tells whether it changed anything."""
    changed = False
    for function in solver.results:
        for block in function.blocks:
            copies = [value for value in block.body if value.op in ops.RECORD_COPIES and solver.nodes[value].fact.kinds]
            for copy in copies:
                choices = plain_shapes(solver, solver.nodes[copy])
                if not choices or any(len(shapes) != 1 for shapes in choices):
                    continue
                shape = merged_shape(*(shapes[0] for shapes in choices))
                reads = [Value(ops.PROTO, copy.args[:1], site=copy.site)] if shape.has_prototype else []
                for key in shape.keys:
                    source = copy.args[-1 if key in choices[-1][0].keys else 0]
                    reads.append(Value(ops.GET_FIELD, [source, constant(key)], site=copy.site))
                position = block.body.index(copy)
                block.body[position:position] = reads
                copy.op, copy.args, copy.aux = ops.NEW_RECORD, reads, shape
                changed = True
    return changed


def store_merged_keys(function: Function) -> None:
    """It needs no facts."""
    if not any(value.op is ops.MERGE_RECORDS for value in function.values()):
        return
    uses = count_uses(function)
    loops = function.dominators().loops()
    empty = {  # one that is made outside the loop would gather a key on each trip
        value: loops.get(block)
        for block in function.blocks
        for value in block.body
        if value.op is ops.NEW_RECORD and not value.args
    }
    for block in function.blocks:
        body: list[Value] = []
        last = None  # of the operations whose order matters
        for value in block.body:
            body.append(value)
            if value.op is ops.MERGE_RECORDS and last and last.op is ops.SET_INDEX and last.args[0] is value.args[1]:
                more = value.args[1]
                if more in empty and uses[more] == 2 and empty[more] is loops.get(block):
                    value.op, value.args, last.args = ops.COPY_RECORD, value.args[:1], [value, *last.args[1:]]
                    body.remove(last)
                    body.append(last)
                last = None
            elif value.op.effects & (WRITES | CALLS | DISRUPTS):
                last = value
        block.body = body
