"""Take what does not change out of loops that make no calls: first the reads, then the tests for null.

A loop that relies on such a value not being null gets a cold copy, which runs if it is. The next inference then sees no
null in the usual one.  Needs: the facts that folding used, weights.  Keeps: SSA.
"""

from toolchain.graph import Dominators, Loop, find_loops
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, KEEPS, WRITES
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.streamline.analysis.facts import ANYTHING, Fact
from toolchain.streamline.analysis.narrowing import CHECKS_OPERANDS
from toolchain.streamline.analysis.nodes import Node, given
from toolchain.streamline.analysis.origins import ESCAPED
from toolchain.streamline.analysis.rules import RULES
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Replacements, block_like, copy_blocks, split_edge
from toolchain.streamline.ssa import repair
from toolchain.streamline.tidy import tidy

_HOT = 100.0  # runs of the loop's head
_LARGEST_COPIED = 80  # values
_MOST_LOOPS = 40  # in one function
_RELIES_ON_OPERANDS = CHECKS_OPERANDS | {ops.GET_INDEX, ops.LENGTH}
_TESTS = (ops.TRUTHY, ops.SAME, ops.EQUAL, ops.IS_KIND)
_ARITHMETIC = (ops.ADD, ops.SUBTRACT, ops.MULTIPLY)


def hoist_invariants(solver: Solver, function: Function) -> None:
    dominators = Dominators(function.blocks[0])
    loops = find_loops(dominators)
    outer = {loop.parent for loop in loops.values()}
    innermost = [loop for block, loop in loops.items() if block is loop.header and loop not in outer]
    definitions: dict[Value, dict[Block, Value]] = {}
    changed = False
    for loop in innermost[:_MOST_LOOPS]:
        header = loop.header
        values = [value for block in loop.blocks for value in block.body]
        entries = [pred for pred in header.preds if pred not in loop.blocks]
        if len(entries) > 1 or header.cold or function.weight * header.weight < _HOT:
            continue
        if any(value.op.effects & (CALLS | KEEPS) for value in values):
            continue
        latches = [pred for pred in header.preds if pred in loop.blocks]
        always = [block for block in loop.blocks if all(dominators.dominates(block, latch) for latch in latches)]
        before = split_edge(function, entries[0], header)
        varying = {*values, *(phi for block in loop.blocks for phi in block.phis)}
        _hoist(solver, always, before, varying, [value for value in values if value.op.effects & WRITES])
        if len(values) <= _LARGEST_COPIED and (doubted := _relied_on(solver, always, values, varying)):
            tests = [Value(ops.SAME, [value, constant(None)]) for value in doubted]
            for copy in add_copy(function, loop, before, tests, definitions):
                copy.cold = True
        changed = True
    if definitions:
        repair(function, definitions)
    if changed:
        tidy(function)


def _fact(solver: Solver, value: Value) -> Fact:
    if value.op is ops.CONSTANT:
        return solver.origins.of_constant(value.aux)
    return solver.nodes[value].fact if value in solver.nodes else ANYTHING


def _hoist(solver: Solver, blocks: list[Block], before: Block, varying: set[Value], writes: list[Value]) -> None:
    moved: dict[Value, Fact] = {}  # before the loop, the tests inside it no longer narrow them
    for block in blocks:
        kept = []
        for value in block.body:
            facts = [moved.get(arg) or _fact(solver, arg) for arg in value.args]
            if varying.isdisjoint(value.args) and _gives_the_same(solver, value, facts, writes):
                varying.remove(value)
                before.body.append(value)
                moved[value] = _fact_from(solver, value, facts)
            else:
                kept.append(value)
        block.body = kept


def _fact_from(solver: Solver, value: Value, facts: list[Fact]) -> Fact:
    operands = [Node(given, constant(None), []) for _ in facts]
    for operand, fact in zip(operands, facts, strict=True):
        operand.fact = fact
    return RULES[value.op](solver, Node(given, value, operands))


def _gives_the_same(solver: Solver, value: Value, facts: list[Fact], writes: list[Value]) -> bool:
    """Whether it is a read or a sum that cannot disrupt, and that none of the writes can change."""
    op = value.op
    if op is ops.LOAD_GLOBAL:
        return value.aux not in solver.late_globals and all(write.aux is not value.aux for write in writes)
    if op in _ARITHMETIC:
        return not (facts[0].kinds | facts[1].kinds) & ~ops.NUMERIC
    if op is ops.GET_FIELD and not facts[0].kinds & ~(k.RECORD | k.NULL):
        # Only by key, since the field may be a prototype's.
        return not any(_may_set(solver, write, value.args[1].aux) for write in writes)
    if op not in (ops.GET_INDEX, ops.LENGTH) or facts[0].kinds & ~(k.ARRAY | k.NULL):
        return False
    if op is ops.GET_INDEX and facts[1].kinds & ~k.NUMBER:
        return False
    arrays = solver.origins.among(facts[0], k.ARRAY)
    written = 0
    for write in writes:
        if write.args and write.op is not ops.STORE_GLOBAL:
            target = _fact(solver, write.args[0])
            written |= -1 if target is ANYTHING else target.origins  # a value that folding made may be any array
    return not any(array.bit & written or array.marks & ESCAPED for array in arrays)


def _may_set(solver: Solver, write: Value, key: str) -> bool:
    if write.op is ops.SET_FIELD:
        return bool(write.args[1].aux == key)
    return write.op in (ops.SET_INDEX, ops.DELETE_KEY) and bool(_fact(solver, write.args[0]).kinds & k.RECORD)


def _relied_on(solver: Solver, always: list[Block], values: list[Value], varying: set[Value]) -> list[Value]:
    """The invariants that may be null, although every trip uses them and none asks."""
    asked = {arg for value in values if value.op in _TESTS for arg in value.args}
    used = {
        arg: None
        for block in always
        for value in block.body
        if value.op in _RELIES_ON_OPERANDS and value not in asked  # as in `options.step || 1`
        for arg in value.args[:2]
        if arg not in varying and arg not in asked
    }
    return [arg for arg in used if (kinds := _fact(solver, arg).kinds) & k.NULL and kinds != k.NULL]


def add_copy(
    function: Function,
    loop: Loop[Block],
    before: Block,
    tests: list[Value],
    definitions: dict[Value, dict[Block, Value]],
) -> list[Block]:
    """Gives the blocks of a copy of the loop, which runs instead if any of the tests holds. SSA then needs repair."""
    values: Replacements = {}
    copies = copy_blocks(loop.blocks, values)
    for block, copy in copies.items():
        for value in (*block.phis, *block.body):
            if value.op.result:
                definitions[value] = {block: value, copy: values[value]}
        for outside in (successor for successor in block.succs if successor not in loop.blocks):
            for phi in outside.phis:
                phi.args.append(phi.args[outside.preds.index(block)])
            outside.preds.append(copy)
    slow = block_like(before)
    slow.jump(copies[loop.header])
    slow.succs[0].preds = [slow if pred is before else pred for pred in slow.succs[0].preds[:-1]]
    function.blocks += [slow, *copies.values()]
    position = loop.header.preds.index(before)
    for test in tests:
        onward = block_like(before)
        before.body.append(test)
        before.branch(test, slow, onward)
        function.blocks.append(onward)
        before = onward
    before.jump(loop.header)
    loop.header.preds[position] = loop.header.preds.pop()
    return [slow, *copies.values()]
