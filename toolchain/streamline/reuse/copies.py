"""Let a copy use up its source when nothing can see that again.

Then `queue = array(queue, 1)`, `list = array(list, [x])` and `table = record(table, {[key]: x})` copy nothing, whether
the left side is a variable, a field or an element. A stone source is still copied.
Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import StaticArray
from toolchain.mcode.ir import Function, Value, constant
from toolchain.mcode.unchecked import MOST_DROPPED
from toolchain.streamline.analysis.objects import is_literal
from toolchain.streamline.analysis.origins import CHANGED, STONE
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import Point
from toolchain.streamline.edit import Fallback, Rewriter
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.reuse.owners import Owners
from toolchain.streamline.tidy import tidy

_MOST_APPENDED: Final = 4  # one at a time


def may_use_up_source(solver: Solver, value: Value) -> bool:
    """Whether it would pay: a shift, a few elements more, or a copy whose result comes round to be its next source."""
    if value.op is ops.COPY_RANGE and 0 < (integer_in(value.args[1]) or 0) <= MOST_DROPPED:
        return True
    if value.op not in ops.TAKING and value.op not in (ops.CONCATENATE, ops.COPY_RECORD):
        return False
    is_in_heap = solver.nodes[value].args[0].fact.origins & solver.origins.in_heap
    adds_few = is_in_heap and value.op is ops.CONCATENATE and few_elements_of(solver, value.args[1])
    return bool(adds_few) or _comes_round(solver, value)


def would_keep_spare_room(solver: Solver, copy: Value, held: int) -> bool:
    """Whether one of many would inherit the room that a filter gave its result on a guess."""
    node = solver.nodes[copy]
    if not node.fact.origins & held or _comes_round(solver, copy):
        return False
    makers = (origin.maker for origin in solver.origins.among(node.args[0].fact, k.ARRAY))
    return any(maker and maker.op in (ops.ARRAY_FOR_RANGE, ops.FINISH_ARRAY) for maker in makers)


def _comes_round(solver: Solver, copy: Value) -> bool:
    node = solver.nodes[copy]
    return bool(node.fact.origins & node.args[0].fact.origins)


def find_moves(owners: Owners, copies: list[Point]) -> list[Point]:
    """Records come first, since a store to such a copy is a store to its source."""
    found = []
    for point in sorted(copies, key=lambda each: each.value.op is not ops.COPY_RECORD):
        if owners.is_last_use(point, point.value.args[0]):
            found.append(point)
            if point.value.op is ops.COPY_RECORD:
                owners.holders.moves.add(point.value)
    return found


def use_up_sources(solver: Solver, moves: list[Point]) -> None:
    chosen = {point.value for point in moves}
    for function in dict.fromkeys(point.function for point in moves):
        _rewrite(solver, function, chosen)


def _rewrite(solver: Solver, function: Function, moves: set[Value]) -> None:
    rewriter = Rewriter(function)
    rewriter.rewrite(lambda value: _move(solver, rewriter, value) if value in moves else rewriter.keep(value))
    tidy(function)


def _move(solver: Solver, rewriter: Rewriter, copy: Value) -> Value | None:
    source = copy.args[0]
    if copy.op in ops.TAKING:
        copy.op = ops.TAKING[copy.op]
        return rewriter.keep(copy)
    if copy.op is ops.COPY_RECORD:
        if not any(origin.marks & STONE for origin in solver.origins.listed(solver.nodes[copy].args[0].fact.origins)):
            return source
        stone = Fallback(rewriter, lambda: rewriter.emit(copy.op, [source]))
        stone.require(rewriter.emit(ops.IS_STONE, [source]), expected=False)
        return stone.join(source)
    elements = few_elements_of(solver, copy.args[1])
    if not _comes_round(solver, copy):
        copy.op, copy.args = ops.TAKE_JOINED, [*copy.args[:2], constant(0), constant(len(elements))]
        return rewriter.keep(copy)
    if not elements:
        return rewriter.emit(ops.EXTEND, copy.args[:2])
    for element in elements:
        source = rewriter.emit(ops.APPEND, [source, element])
    return source


def few_elements_of(solver: Solver, array: Value) -> list[Value]:
    """Those of a short literal, if it still has them."""
    if isinstance(array.aux, StaticArray):
        return list(map(constant, array.aux.elements)) if len(array.aux.elements) <= _MOST_APPENDED else []
    is_short = is_literal(solver, array) and len(array.args) <= _MOST_APPENDED
    return array.args if is_short and not solver.origins.made_by(array, k.ARRAY).marks & CHANGED else []
