"""Write a busy `record(r, more)` as a copy and a loop over the keys of `more`, unless their shapes are few and fixed.

The copy then gains its keys as any record does, and so may have slots for them.
Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from functools import partial

from toolchain.mcode import ops
from toolchain.mcode.ir import Value, constant
from toolchain.streamline.analysis.merges import plain_shapes
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import live_points
from toolchain.streamline.edit import Rewriter
from toolchain.streamline.tidy import tidy
from toolchain.streamline.weights import is_busy


def write_merges_as_loops(solver: Solver) -> bool:
    """Tells whether it changed anything."""
    merges = {
        point.value: point.function
        for point in live_points(solver)
        if point.value.op is ops.MERGE_RECORDS and is_busy(point.function, point.block)
        if not plain_shapes(solver, solver.nodes[point.value])
    }
    for function in dict.fromkeys(merges.values()):
        rewriter = Rewriter(function)
        rewriter.rewrite(partial(_rewrite, rewriter, set(merges)))
        tidy(function)
    return bool(merges)


def _rewrite(code: Rewriter, merges: set[Value], value: Value) -> Value:
    if value not in merges:
        return code.keep(value)
    source, more = value.args
    copy, keys = code.emit(ops.COPY_RECORD, [source]), code.emit(ops.KEYS, [more])
    count = code.emit(ops.LENGTH, [keys])
    index, header, done = code.start_loop(constant(0)), code.block, code.new_block()
    code.continue_if(code.emit(ops.LESS, [index, count]), done)
    key = code.emit(ops.GET_INDEX, [keys, index])
    code.emit(ops.SET_INDEX, [copy, key, code.emit(ops.GET_INDEX, [more, key])])
    code.go_round(header)
    code.block = done
    return copy
