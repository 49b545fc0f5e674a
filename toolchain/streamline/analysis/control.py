"""Inference over control flow: which edges are taken, what phis merge, and whom calls reach."""

from typing import NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import StaticFunction
from toolchain.mcode.ir import Block, Exit, Function, Value, constant
from toolchain.streamline.analysis import facts, narrowing
from toolchain.streamline.analysis.bounds import constant_step
from toolchain.streamline.analysis.copies import library_callee
from toolchain.streamline.analysis.facts import NOTHING, Fact, join
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.solver import PATIENCE, Solver
from toolchain.streamline.analysis.trips import total_range
from toolchain.streamline.edit import padded


class Merge(NamedTuple):
    block: Block
    back_edges: list[bool]


def leave(solver: Solver, node: Node) -> Fact:
    function, block = node.aux
    if block.exit is Exit.JUMP:
        solver.follow(block, block.succs[0])
    elif block.exit is Exit.BRANCH:
        if node.args[0].fact.kinds & k.TRUE:
            solver.follow(block, block.succs[0])
        if node.args[0].fact.kinds & k.FALSE:
            solver.follow(block, block.succs[1])
    elif block.exit is Exit.RETURN:  # no caller sees the marker of `go`
        solver.store(solver.results[function], solver.origins.restrict(node.args[0].fact, ~k.MARKER))
    return NOTHING


def merge(solver: Solver, node: Node) -> Fact:
    block, back_edges = node.aux
    first = looping = NOTHING
    for pred, arg, is_back in zip(block.preds, node.args, back_edges, strict=True):
        if (pred, block) in solver.live_edges:
            if is_back:
                looping = join(looping, arg.fact)
            else:
                first = join(first, arg.fact)
    entering = join(node.fact, first)
    if not looping.kinds and not node.growths and (counted := _counted_range(solver, node, entering)):
        node.growths = 1
        return counted
    merged = join(entering, looping)
    if entering.low <= entering.high and (merged.low < entering.low or merged.high > entering.high):
        if node.growths < 4 * PATIENCE and (total := total_range(solver, node, first)):
            node.growths += total.low < node.fact.low or total.high > node.fact.high
            return Fact(merged.kinds, total.low, total.high, merged.origins)
        node.growths += 1
        return solver.widened(node, entering, merged, node.args, is_counter(node.value))
    return merged


def _counted_range(solver: Solver, node: Node, entering: Fact) -> Fact | None:
    """All that `i` will be in `for (...; i < limit; i++)`. Known at once, it spares the body a second visit."""
    block, back_edges = node.aux
    phi, test = node.value, block.control
    if entering.kinds != k.INT or not test or test.op is not ops.LESS or test.args[0] is not phi:
        return None
    if back_edges != [False, True] or constant_step(phi.args[1]) != 1 or phi.args[1].args[0] is not phi:
        return None
    limit = solver.read(solver.nodes[test].args[1])
    return facts.integers(entering.low, limit.high) if limit.high > entering.high else None


def is_counter(phi: Value) -> bool:
    """Whether the phi is fed a sum or difference of itself."""
    pending = list(phi.args)
    for value in pending:
        if value.op in (ops.ADD, ops.SUBTRACT) and phi in value.args:
            return True
        if value.op is ops.PHI and value is not phi and len(pending) < 16:
            pending += value.args
    return False


def call(solver: Solver, node: Node) -> Fact:
    if _own_library_callee(solver, node):
        return call_direct(solver, node)
    return _call_any(solver, node, node.args, strict=node.value.op is ops.CALL)


def _own_library_callee(solver: Solver, node: Node) -> bool:
    """Turn a call of a library function into a direct call of a copy, which the facts of no other call will weaken.

    The copy is never a value, so it needs no origin.
    """
    value = node.value
    callee = None if value in solver.callees else library_callee(value)
    if callee is None or (value.op is ops.CALL and len(value.args) > len(callee.parameters)):
        return False
    copy = solver.library_copies.for_call_in(node.aux, value, callee)
    value.op, value.aux = unchecked.CALL_DIRECT, copy
    value.args = padded([constant(copy.static), *value.args[1:]], len(copy.parameters))
    node.args[len(value.args) :] = []
    node.args += map(solver.constant_node, value.args[len(node.args) :])
    node.rule = call_direct
    solver.callees[value] = {}
    return True


def go(solver: Solver, node: Node) -> Fact:
    """It may leave the call pending, and then its function must return the marker, whatever the callee will do."""
    return join(_call_any(solver, node, node.args[2 : 4 + node.value.args[1].aux], strict=True), Fact(k.MARKER))


def attempt(solver: Solver, node: Node) -> Fact:
    return join(_call_any(solver, node, node.args, strict=True), Fact(k.MARKER))


def call_direct(solver: Solver, node: Node) -> Fact:
    _own_library_callee(solver, node)
    function = node.value.aux
    arguments = [arg.fact for arg in node.args]
    if not isinstance(node.args[0].value.aux, StaticFunction):
        arguments[0] = narrowing.with_code(solver, arguments[0], function)
    return _call(solver, node, function, arguments)


def _call_any(solver: Solver, node: Node, operands: list[Node], strict: bool) -> Fact:
    result = NOTHING
    arguments = [operand.fact for operand in operands]
    callee = operands[0].value
    targets: dict[Function | None, int] = {}  # each with the origins of its closures
    for origin in solver.origins.among(arguments[0], k.FUNCTION):
        targets[origin.function] = targets.get(origin.function, 0) | origin.bit
    # A method sees only the records in which it is found.
    receivers = {}
    for index, operand in enumerate(operands) if len(targets) > 1 and callee.op in ops.FIELD_READS else ():
        if operand.value is callee.args[0]:
            receivers[index] = _receivers_by_method(solver, operand.fact, callee.args[1].aux)
    for function, closures in targets.items():
        if function is None:
            for argument in arguments[1:]:
                solver.escape(argument)
            result = join(result, facts.ANYTHING)
        elif not strict or len(operands) <= len(function.parameters):
            passed = [Fact(k.FUNCTION, origins=closures | targets.get(None, 0)), *arguments[1:]]
            for index, holders in receivers.items():
                others = solver.origins.of_kind[k.RECORD] & ~(holders.get(function, 0) | holders.get(None, 0))
                passed[index] = solver.origins.without(
                    solver.origins.restrict(passed[index], ~k.NULL), k.RECORD, others
                )
            result = join(result, _call(solver, node, function, passed))
    return result


def _receivers_by_method(solver: Solver, receiver: Fact, key: str) -> dict[Function | None, int]:
    """The origins of the records in which each function is found under a key."""
    found: dict[Function | None, int] = {}
    for record in solver.origins.among(receiver, k.RECORD):
        for method in solver.origins.among(solver.look_up(record, key), k.FUNCTION):
            found[method.function] = found.get(method.function, 0) | record.bit
    return found


def _call(solver: Solver, node: Node, function: Function, arguments: list[Fact]) -> Fact:
    count = len(function.parameters)
    solver.callees.setdefault(node.value, {})[function] = None
    return solver.read(solver.enter(function, (arguments + [facts.NULL] * count)[:count]))
