"""Give directly called functions just the parameters that they use, and note which of them can never collect."""

from typing import Final

from toolchain.mcode import unchecked
from toolchain.mcode.effects import ALLOCATES, ANYTHING, CALLS
from toolchain.mcode.ir import LIBRARY_PREFIX, Block, Exit, Function, Site, Value
from toolchain.streamline.calls.graph import callees_first, direct_calls, empty_body
from toolchain.streamline.edit import count_uses

HIDDEN_FROM_TRACES: Final = Site(f"{LIBRARY_PREFIX}entry", 0, 0, "")


def trim_parameters(functions: list[Function], indirect: set[Function], escaped: set[Function]) -> None:
    """A function's value keeps the common convention. If the runtime may call it, it passes the call on."""
    calls: dict[Function, list[Value]] = {}
    for function in functions:
        for call in direct_calls(function):
            calls.setdefault(call.aux, []).append(call)
    for function in callees_first(functions):
        uses = count_uses(function)
        kept = [index for index, parameter in enumerate(function.parameters) if parameter in uses]
        if function not in calls or function in indirect or function.has_go or len(kept) == len(function.parameters):
            continue
        direct = Function(function.name, function.arity, function.site)
        direct.blocks, direct.weight, direct.catches = function.blocks, function.weight, function.catches
        direct.parameters = [function.parameters[index] for index in kept]
        empty_body(function)
        if function in escaped:
            call = Value(unchecked.CALL_DIRECT, function.parameters, function, HIDDEN_FROM_TRACES)
            function.blocks[0].body.append(call)
            function.blocks[0].give(call)
            calls[function].append(call)
        for call in calls[function]:
            call.aux, call.args = direct, [call.args[index] for index in kept]


def find_effects(functions: list[Function]) -> None:
    callers: dict[Function, list[Function]] = {function: [] for function in functions}
    collecting = []
    for function in functions:
        function.effects = ANYTHING & ~(ALLOCATES | CALLS)
        for call in direct_calls(function):
            callers[call.aux].append(function)
        if any(map(_may_collect, function.blocks)):
            collecting.append(function)
    for function in collecting:
        if function.effects != ANYTHING:
            function.effects = ANYTHING
            collecting += callers[function]


def _may_collect(block: Block) -> bool:
    # A failed guard runs its operation only for the disruption, which comes before any allocation. A call that never
    # returns is another matter: it may collect, and then a handler goes on.
    is_failed_guard = block.cold and block.exit is Exit.STOP and block.body and not block.body[-1].op.effects & CALLS
    body = block.body[:-1] if is_failed_guard else block.body
    return any(value.op.effects & (ALLOCATES | CALLS) and value.op is not unchecked.CALL_DIRECT for value in body)
