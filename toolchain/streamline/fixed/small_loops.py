"""Test once, before a loop, that its inputs are small, where that would prove that none of its products can overflow.

The loop gets a copy for larger inputs. This suits a loop that feeds its products back until they pass a limit.
Needs: specialised operations, weights.  Keeps: SSA, weights.
"""

from typing import Final

from toolchain.graph import Loop
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.ir import Block, Function, KindTest, Value, constant
from toolchain.mcode.magnitudes import STEPS, Magnitudes, Span, square_root
from toolchain.streamline.edit import operations_in
from toolchain.streamline.loops.copies import Definitions, add_copy, entry_of, has_one_entry, inner_loops
from toolchain.streamline.ssa import repair
from toolchain.streamline.tidy import tidy

_SMALL: Final = 4
_LARGEST_COPIED: Final = 80  # values
_MOST_LOOPS: Final = 8  # in one function
_COPY_SHARE: Final = 0.25  # of the loop's weight


def copy_for_small_numbers(function: Function) -> None:
    if not any(map(square_root, function.values())):
        return
    tried: set[Block] = set()
    for _ in range(_MOST_LOOPS):
        loop = _next_loop(function, tried)
        if loop is None:
            return
        tried.add(loop.header)
        if not has_one_entry(loop) or not (inputs := _inputs(loop)):
            continue
        assumed = dict.fromkeys(inputs, Span(-_SMALL * STEPS, _SMALL * STEPS))
        if _is_safe(loop, Magnitudes(function, assumed)) and not _is_safe(loop, Magnitudes(function)):
            tried.update(_copy(function, loop, inputs))


def _next_loop(function: Function, tried: set[Block]) -> Loop[Block] | None:
    for loop in inner_loops(function.dominators()):
        if loop.header not in tried:
            values = operations_in(loop.blocks)
            if len(values) <= _LARGEST_COPIED and any(map(square_root, filter(_may_give_fraction, values))):
                return loop
    return None


def _may_give_fraction(value: Value) -> bool:
    return isinstance(value.aux, unchecked.Operands) and bool(value.kinds & k.FRACTION)


def _inputs(loop: Loop[Block]) -> list[Value]:
    """The numbers that come into the loop's arithmetic from outside."""
    inside = {value for block in loop.blocks for value in (*block.phis, *block.body)}
    operands = [arg for value in operations_in(loop.blocks) if _may_give_fraction(value) for arg in value.args]
    position = loop.header.preds.index(entry_of(loop))
    operands += [phi.args[position] for phi in loop.header.phis if phi in operands]
    return [value for value in dict.fromkeys(operands) if value not in inside and value.op is not ops.CONSTANT]


def _is_safe(loop: Loop[Block], magnitudes: Magnitudes) -> bool:
    return all(
        magnitudes.of(value, block).keeps_fractions
        for block in loop.blocks
        for value in block.body
        if value.op is unchecked.NUM_MULTIPLY and _may_give_fraction(value)
    )


def _copy(function: Function, loop: Loop[Block], inputs: list[Value]) -> list[Block]:
    tests = []
    for value in inputs:
        possible = value.kinds & k.NUMBER
        tests += [
            Value(ops.IS_KIND, [value], KindTest(k.ANY & ~k.NUMBER, value.kinds & k.ANY)),
            Value(unchecked.NUM_LESS, [value, constant(-_SMALL)], unchecked.Operands(possible, k.INT)),
            Value(unchecked.NUM_LESS, [constant(_SMALL), value], unchecked.Operands(k.INT, possible)),
        ]
    definitions: Definitions = {}
    copies = add_copy(function, loop, tests, definitions)
    for block in copies:
        block.weight *= _COPY_SHARE
    repair(function, definitions)
    tidy(function)
    return copies
