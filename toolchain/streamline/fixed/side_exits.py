"""In a loop, let arithmetic that meets null or a large number finish the trip in a cold copy of the body.

Its slow path then never rejoins the usual one, so what follows need not test the same numbers again.
Needs: specialised operations, weights.  Keeps: SSA, weights.
"""

from typing import Final

from toolchain.graph import Loop
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Block, Function, Value
from toolchain.mcode.magnitudes import Magnitudes
from toolchain.streamline.edit import COLD_SHARE, block_like, move_exit, operations_in
from toolchain.streamline.loops.copies import Definitions, copy_loop, hot_inner_loops
from toolchain.streamline.ssa import repair
from toolchain.streamline.tidy import drop_unreachable, tidy

_CHECKED: Final = (unchecked.NUM_ADD, unchecked.NUM_SUBTRACT, unchecked.NUM_MULTIPLY)
_LARGEST_COPIED: Final = 150  # values
_LEAST_CHECKS: Final = 2


def add_side_exits(function: Function) -> None:
    if not any(map(_is_on_fractions, function.values())):
        return
    magnitudes = Magnitudes(function)
    checks: dict[Block, list[Block]] = {}
    for loop in hot_inner_loops(function, function.dominators()):
        if checked := _checked_values(loop, magnitudes):
            checks[loop.header] = [alone for block in loop.blocks for alone in _isolate(function, block, checked)]
    if not checks:
        return
    definitions: Definitions = {}
    for loop in hot_inner_loops(function, function.dominators()):
        if loop.header in checks:
            _add_exits(function, loop, checks[loop.header], definitions)
    drop_unreachable(function)
    repair(function, definitions)
    tidy(function)


def _is_on_fractions(value: Value) -> bool:
    """An operand that may be anything is more likely an integer."""
    return value.op in _CHECKED and any(
        arg.kinds & possible & k.FRACTION and not arg.kinds & ~ops.NUMERIC
        for arg, possible in zip(value.args, value.aux, strict=True)
    )


def _checked_values(loop: Loop[Block], magnitudes: Magnitudes) -> set[Value]:
    values = operations_in(loop.blocks)
    if len(values) > _LARGEST_COPIED or any(value.op.effects & CALLS for value in values):
        return set()
    checked = {
        value
        for block in loop.blocks
        for value in block.body
        if not block.cold and _is_on_fractions(value) and not magnitudes.of(value, block).keeps_fractions
    }
    # A total may well grow large and stay so, and should then slow nothing but itself.
    checked -= {value for value in checked if _is_total(value, loop)}
    return checked if len(checked) >= _LEAST_CHECKS else set()


def _is_total(value: Value, loop: Loop[Block]) -> bool:
    """Whether it adds to a number that goes round the loop."""
    sums = (unchecked.NUM_ADD, unchecked.NUM_SUBTRACT)
    pending = list(value.args) if value.op in sums else []
    for term in pending:
        if term in loop.header.phis and term.kinds & k.FRACTION:
            return True
        if term.op in sums or term.op is ops.PHI:
            pending += [arg for arg in term.args if arg not in pending]
    return False


def _isolate(function: Function, block: Block, checked: set[Value]) -> list[Block]:
    """Gives each of the checked values a block of its own."""
    made = []
    for index in reversed(range(len(block.body))):
        if block.body[index] in checked:
            alone, rest = block_like(block), block_like(block)
            block.body, alone.body, rest.body = block.body[:index], [block.body[index]], block.body[index + 1 :]
            move_exit(block, rest)
            block.jump(alone)
            alone.jump(rest)
            function.blocks += [alone, rest]
            made.append(alone)
    return made


def _add_exits(function: Function, loop: Loop[Block], checks: list[Block], definitions: Definitions) -> None:
    header = loop.header
    copies, twins = copy_loop(function, loop, definitions)
    # The copy is entered in its middle, so each use must find afresh which of the two values reaches it.
    for original, twin in twins.items():
        twin.args = list(original.args)
    for block, copy in copies.items():
        copy.control, copy.cold, copy.weight = block.control, True, block.weight * COLD_SHARE
        if header in block.succs:
            copy.succs[block.succs.index(header)] = header
            for phi in header.phis:
                phi.args.append(phi.args[header.preds.index(block)])
            header.preds.append(copy)
    for block in checks:
        (onward,) = block.succs
        onward.preds.clear()
        block.body.append(Value(unchecked.STAYS_IN_STEPS, block.body[:1], site=block.body[0].site))
        block.branch(block.body[-1], onward, copies[block])
