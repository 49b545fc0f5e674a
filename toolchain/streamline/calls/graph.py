"""Who calls whom, once folding has made calls direct, and which functions a program still needs."""

from collections.abc import Iterator
from typing import Final

from toolchain.graph import callers_first
from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.constants import Constant, StaticArray, StaticFunction, StaticRecord
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Block, Function, Program, Value, constant
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import size_of

_MAY_NAME_FUNCTIONS: Final = kinds.FUNCTION | kinds.ARRAY | kinds.RECORD


def direct_calls(function: Function) -> Iterator[Value]:
    return (value for block in function.blocks for value in block.body if value.op is unchecked.CALL_DIRECT)


def attempted_bodies(function: Function) -> list[Function]:
    """Those that capture something. Each is copied along with the function, so it counts as a part of it."""
    closures = [value.args[0] for block in function.blocks for value in block.body if value.op is ops.ATTEMPT]
    return [closure.aux for closure in closures if closure.op is ops.NEW_FUNCTION]


def size_with_bodies(function: Function) -> int:
    return size_of(function) + sum(map(size_of, attempted_bodies(function)))


def callees_first(functions: list[Function]) -> list[Function]:
    callees = {each: [*(call.aux for call in direct_calls(each)), *attempted_bodies(each)] for each in functions}
    return callers_first(callees)[::-1]


def called_indirectly(solver: Solver) -> set[Function]:
    """The functions that compiled code still reaches through their value."""
    return {
        callee
        for function in solver.results
        for block in function.blocks
        for value in block.body
        if value.op.effects & CALLS and value.op is not unchecked.CALL_DIRECT
        for callee in solver.callees.get(value, ())
    }


def empty_body(function: Function) -> None:
    """For a function that is only ever a value: nothing calls it."""
    function.parameters = [Value(ops.PARAMETER, []) for _ in range(2 + function.arity)]
    function.blocks = [Block()]
    function.blocks[0].give(constant(None))
    function.has_go, function.weight = False, 0.0


def keep_needed_functions(program: Program, entered: set[Function]) -> None:
    """List the functions that are still named. Those in `entered` can run other than by a direct call."""
    needed = dict.fromkeys(actor.main for actor in program.actors)
    running = list(needed)
    seen_running = set(running)
    seen_constants: set[Constant] = set()
    for function in running:
        for named, is_called in _named_by(function, seen_constants):
            needed[named] = None
            if (is_called or named in entered) and named not in seen_running:
                seen_running.add(named)
                running.append(named)
    for function in needed:
        if function not in seen_running:
            empty_body(function)
    program.functions = list(needed)


def _named_by(function: Function, seen: set[Constant]) -> Iterator[tuple[Function, bool]]:
    constants: list[Constant] = [
        block.control.aux for block in function.blocks if block.control and block.control.op is ops.CONSTANT
    ]
    for value in function.values():
        if type(value.aux) is Function:
            yield value.aux, value.op is unchecked.CALL_DIRECT
        for arg in value.args:
            if arg.op is ops.CONSTANT and arg.kinds & _MAY_NAME_FUNCTIONS:
                constants.append(arg.aux)
    for each in constants:
        if isinstance(each, StaticFunction):
            yield each.function, False
        elif isinstance(each, StaticArray | StaticRecord) and each not in seen:
            seen.add(each)
            constants += each.elements if isinstance(each, StaticArray) else each.fields.values()
