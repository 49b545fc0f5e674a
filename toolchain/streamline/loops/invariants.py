"""Take what does not change out of loops that make no calls: first the reads, then the tests for null.

A loop that relies on such a value not being null gets a cold copy, which runs if it is. The next inference then sees no
null in the usual one.  Needs: the facts that folding used, weights.  Keeps: SSA.
"""

from typing import Final

from toolchain.graph import Dominators, Loop
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import StaticArray
from toolchain.mcode.effects import CALLS, KEEPS, WRITES
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.mcode.primitives.numbers import TEXT_TO_NUMBER
from toolchain.mcode.primitives.texts import LOWER_TEXT, SLICE_TEXT, TRIM_TEXT, UPPER_TEXT
from toolchain.streamline.analysis.bounds import in_bounds
from toolchain.streamline.analysis.facts import ANYTHING, Fact
from toolchain.streamline.analysis.narrowing import CHECKS_OPERANDS
from toolchain.streamline.analysis.nodes import Node, given
from toolchain.streamline.analysis.origins import ESCAPED
from toolchain.streamline.analysis.rules import RULES, primitive_result
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Replacements, block_like, identity, new_phi, operations_in, split_edge, substitute
from toolchain.streamline.loops.copies import Definitions, add_copy, entry_of, give_own_entries, hot_inner_loops
from toolchain.streamline.nulls import SUMS
from toolchain.streamline.ssa import repair
from toolchain.streamline.tidy import tidy

_RARE: Final = 0.2  # of a loop's trips
_EMPTY: Final = StaticArray([])
_LARGEST_COPIED: Final = 80  # values
_RELIES_ON_OPERANDS: Final = CHECKS_OPERANDS | {ops.GET_INDEX, ops.LENGTH}
_ON_TEXTS: Final = (LOWER_TEXT, UPPER_TEXT, TRIM_TEXT, SLICE_TEXT, TEXT_TO_NUMBER)
_TESTS: Final = (ops.TRUTHY, ops.SAME, ops.EQUAL, ops.IS_KIND)


def hoist_invariants(solver: Solver, function: Function) -> None:
    dominators = function.dominators()
    definitions: Definitions = {}
    repeats: Replacements = {}
    loops = [
        loop
        for loop in hot_inner_loops(function, dominators)
        if not any(value.op.effects & (CALLS | KEEPS) for value in operations_in(loop.blocks))
    ]
    give_own_entries(function, loops)
    for loop in loops:
        header, before = loop.header, entry_of(loop)
        values = operations_in(loop.blocks)
        varying = {*values, *(phi for block in loop.blocks for phi in block.phis)}
        usual = [block for block in loop.blocks if not block.cold and block.weight >= header.weight * _RARE]
        writes = [value for value in values if value.op.effects & WRITES]
        facts = _hoist(solver, usual, before, varying, writes, repeats)
        for value in values:
            value.args = [repeats.get(arg, arg) for arg in value.args]
        operands = {arg: facts.get(arg) or _fact(solver, arg) for value in values for arg in value.args[:2]}
        nullable = {arg: fact for arg, fact in operands.items() if arg not in varying and fact.kinds & k.NULL}
        doubted = _relied_on(loop, dominators, varying, nullable) if len(values) <= _LARGEST_COPIED else []
        if doubted:
            tests = [Value(ops.SAME, [value, constant(None)]) for value in doubted]
            for copy in add_copy(function, loop, tests, definitions):
                copy.cold = True
        rows = {arg: fact for arg, fact in nullable.items() if arg not in doubted}
        _read_empty_for_null(solver, function, entry_of(loop), operations_in(usual), rows)
    substitute(function, repeats)
    if definitions:
        repair(function, definitions)
    if loops:
        tidy(function)


def _fact(solver: Solver, value: Value) -> Fact:
    if value.op is ops.CONSTANT:
        return solver.origins.of_constant(value.aux)
    return solver.nodes[value].fact if value in solver.nodes else ANYTHING


def _hoist(
    solver: Solver, blocks: list[Block], before: Block, varying: set[Value], writes: list[Value], repeats: Replacements
) -> dict[Value, Fact]:
    """Gives the facts of what it moved: before the loop, the tests inside it no longer narrow them."""
    moved: dict[Value, Fact] = {}
    first: dict[object, Value] = {}
    for block in blocks:
        kept = []
        for value in block.body:
            args = [repeats.get(arg, arg) for arg in value.args]
            facts = [moved.get(arg) or _fact(solver, arg) for arg in args]
            if not (varying.isdisjoint(args) and _gives_the_same(solver, value, facts, writes)):
                kept.append(value)
                continue
            varying.remove(value)
            key = value.op, value.aux, *map(identity, args)
            if first.setdefault(key, value) is value:
                before.body.append(value)
                moved[value] = _fact_from(solver, value, facts)
                value.kinds = solver.origins.kinds_of(moved[value]) or value.kinds
                if value in solver.nodes:  # for other loops, and later passes
                    solver.nodes[value].fact = moved[value]
            else:
                repeats[value] = first[key]
        block.body = kept
    return moved


def _fact_from(solver: Solver, value: Value, facts: list[Fact]) -> Fact:
    operands = [Node(given, constant(None), []) for _ in facts]
    for operand, fact in zip(operands, facts, strict=True):
        operand.fact = fact
    return RULES.get(value.op, primitive_result)(solver, Node(given, value, operands))


def _gives_the_same(solver: Solver, value: Value, facts: list[Fact], writes: list[Value]) -> bool:
    """Whether it is a read or a sum that cannot disrupt, and that none of the writes can change."""
    op = value.op
    if op is ops.LOAD_GLOBAL:
        return value.aux not in solver.late_globals and all(write.aux is not value.aux for write in writes)
    if op in (ops.CODE_POINT_AT, ops.LENGTH) and not facts[0].kinds & ~(k.TEXT | k.NULL):
        return True
    if op in _ON_TEXTS:
        return not facts[0].kinds & ~(k.TEXT | k.NULL)
    if op in SUMS:
        return not (facts[0].kinds | facts[1].kinds) & ~ops.NUMERIC
    if op is ops.GET_FIELD and not facts[0].kinds & ~(k.RECORD | k.NULL):
        # Only by key, since the field may be a prototype's.
        return not any(_may_set(solver, write, value.args[1].aux) for write in writes)
    if op is ops.GET_INDEX and facts[0].kinds & ~k.NULL == k.RECORD:
        holders = solver.origins.among(facts[0], k.RECORD)
        if any(each.prototype.fact.origins for each in holders):
            return False
    elif op in (ops.GET_INDEX, ops.LENGTH) and not facts[0].kinds & ~(k.ARRAY | k.NULL):
        holders = solver.origins.among(facts[0], k.ARRAY)
        if op is ops.GET_INDEX and facts[1].kinds & ~k.NUMBER:
            return False
    else:
        return False
    written = 0
    for write in writes:
        if write.args and write.op is not ops.STORE_GLOBAL:
            target = _fact(solver, write.args[0])
            written |= -1 if target is ANYTHING else target.origins  # a value that folding made may be any array
    return not any(array.bit & written or array.marks & ESCAPED for array in holders)


def _may_set(solver: Solver, write: Value, key: str) -> bool:
    if write.op is ops.SET_FIELD:
        return bool(write.args[1].aux == key)
    return write.op in (ops.SET_INDEX, ops.DELETE_KEY) and bool(_fact(solver, write.args[0]).kinds & k.RECORD)


def _relied_on(
    loop: Loop[Block], dominators: Dominators[Block], varying: set[Value], nullable: dict[Value, Fact]
) -> list[Value]:
    """The invariants that may be null, although nothing asks, and every trip uses them or may well write to them."""
    latches = [pred for pred in loop.header.preds if pred in loop.blocks]
    asked = {arg for block in loop.blocks for value in block.body if value.op in _TESTS for arg in value.args}
    # Such a test, like `y > 0`, may be there to keep the loop from a null.
    has_guard = any(block.control and varying.isdisjoint(block.control.args) for block in loop.blocks)
    used: dict[Value, None] = {}
    for block in loop.blocks:
        always = all(dominators.dominates(block, latch) for latch in latches)
        for value in block.body:
            if always and value.op in _RELIES_ON_OPERANDS and value not in asked:  # as in `options.step || 1`
                used |= dict.fromkeys(value.args[:2])
            elif value.op is ops.SET_INDEX and value.args[0].op is ops.GET_INDEX and not has_guard:
                used[value.args[0]] = None
    return [arg for arg in used if arg in nullable and nullable[arg].kinds != k.NULL and arg not in asked]


def _read_empty_for_null(
    solver: Solver, function: Function, before: Block, values: list[Value], nullable: dict[Value, Fact]
) -> None:
    """An empty array gives what null does for every number, and its length can be loaded before the loop."""
    stand_ins: dict[Value, Value] = {}
    for value in values:
        row = value.args[0] if value.op is ops.GET_INDEX else None
        if row not in nullable or nullable[row].kinds != k.ARRAY | k.NULL or value not in solver.nodes:
            continue
        if solver.nodes[value].args[1].fact.kinds & ~ops.NUMERIC:
            continue
        lengths = [origin.length.fact for origin in solver.origins.among(nullable[row], k.ARRAY)]
        if all(each.low == each.high for each in lengths) or in_bounds(solver, solver.nodes[value]):
            continue
        if row not in stand_ins:
            header = before.succs[0]
            after = split_edge(function, before, header)
            absent = block_like(before)
            function.blocks.append(absent)
            before.body.append(Value(ops.SAME, [row, constant(None)]))
            after.preds = []
            before.branch(before.body[-1], absent, after)
            absent.jump(after)
            stand_ins[row] = new_phi([row, constant(_EMPTY)])
            after.phis.append(stand_ins[row])
            before = after
        value.args[0] = stand_ins[row]
