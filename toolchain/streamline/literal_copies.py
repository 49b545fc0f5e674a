"""Write `record(r)` and `record(r, more)` as literals, where each operand has one shape and just its fields.

Needs: facts.  Keeps: SSA.  Breaks: facts.
"""

from toolchain.mcode import ops
from toolchain.mcode.ir import Value, constant
from toolchain.streamline.analysis.merges import merged_shape, plain_shapes
from toolchain.streamline.analysis.solver import Solver

_COPIES = (ops.COPY_RECORD, ops.MERGE_RECORDS)


def write_copies_as_literals(solver: Solver) -> bool:
    """Tells whether it changed anything."""
    changed = False
    for function in solver.results:
        for block in function.blocks:
            for copy in [value for value in block.body if value.op in _COPIES and solver.nodes[value].fact.kinds]:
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
