"""Prove that an index is inside its array: by ranges, or because it was compared with that array's length."""

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Value
from toolchain.streamline.analysis import narrowing
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import SHRINKS
from toolchain.streamline.analysis.solver import Solver

_SEARCH_STEPS = 24


def in_bounds(solver: Solver, array: Node, index: Node, kind: int = k.ARRAY) -> bool:
    """Whether the index, if it is an integer, names an element of the array or text, if it is of that kind."""
    if index.fact.low < 0:
        return False
    origins = solver.origins.among(array.fact, kind)
    if all(index.fact.high < solver.read(origin.length).low for origin in origins):
        return True
    if kind == k.ARRAY and any(solver.marks_of(origin) & SHRINKS and origin.in_heap for origin in origins):
        return False
    return _below_length(solver, index, _identity(solver, array.value))


def _identity(solver: Solver, array: Value) -> object:
    return array.aux if array.op is ops.LOAD_GLOBAL and array.aux in solver.constant_globals else array


def _below_length(solver: Solver, index: Node, array: object) -> bool:
    """Follow upper bounds from the index to the length. `slack` is how far below a node the index is known to be."""
    pending = [(index, 0)]
    for node, slack in pending:
        value = node.value
        if len(pending) > _SEARCH_STEPS:
            break
        if node.rule is narrowing.narrowed:
            if node.aux.narrow is narrowing.inside and slack >= 0 and _identity(solver, node.aux.other) is array:
                return True
            pending.append((node.args[0], slack))
            is_upper_bound = node.aux.key is None and node.aux.narrow in (narrowing.below, narrowing.at_most)
            if is_upper_bound and not solver.read(node.args[1]).kinds & k.FRACTION:
                pending.append((node.args[1], slack + (node.aux.narrow is narrowing.below)))
        elif value.op is ops.LENGTH:
            if slack > 0 and _identity(solver, value.args[0]) is array:
                return True
        elif (step := constant_step(value)) is not None:
            if not solver.read(node.args[0]).kinds & k.FRACTION:
                pending.append((node.args[0], slack - step))
        elif value.op is ops.PHI and len(value.args) == 2:
            for start, update in ((0, 1), (1, 0)):
                if (constant_step(value.args[update]) or 0) < 0 and value.args[update].args[0] is value:
                    pending.append((node.args[start], slack))  # it only counts down from there
    return False


def constant_step(value: Value) -> int | None:
    if value.op in (ops.ADD, ops.SUBTRACT) and value.args[1].op is ops.CONSTANT and value.args[1].kinds == k.INT:
        return int(value.args[1].aux if value.op is ops.ADD else -value.args[1].aux)
    return None
