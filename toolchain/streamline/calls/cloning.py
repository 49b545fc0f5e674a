"""Give a function that is called with unlike arguments a copy for each sort.

Otherwise a helper that moves elements would mix the contents of every array it is given, and one fraction would slow
all its callers.  Needs: the facts that folding used.
"""

from collections import Counter
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import StaticFunction
from toolchain.mcode.ir import Function, Value, constant
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.calls.graph import direct_calls, size_with_bodies
from toolchain.streamline.edit import copy_function, count_uses, size_of

_LARGEST: Final = 150  # values
_LARGEST_MAKER: Final = 20
_MOST_COPIES: Final = 12
_CLOSURE_GROWTH_ALLOWED: Final = 600
_GROWTH_ALLOWED: Final = 1500  # plus a quarter of the program's size


def clone_by_arguments(solver: Solver, functions: list[Function], arguments: dict[Value, list[Fact]]) -> None:
    calls: dict[Function, list[Value]] = {}
    for caller in functions:
        for call in direct_calls(caller):
            if call.aux is caller or call.aux.is_library or call not in arguments:  # inference copies the library
                continue
            if isinstance(call.args[0].aux, StaticFunction):
                calls.setdefault(call.aux, []).append(call)
    growth_left = _GROWTH_ALLOWED + sum(map(size_of, functions)) // 4
    for function, made in sorted(calls.items(), key=lambda pair: -pair[0].weight):
        size = size_with_bodies(function)
        if len(made) < 2 or size > _LARGEST or function.has_go or function.parameters[0] in count_uses(function):
            continue
        telling = _telling_origins(solver, function)
        # The numbers that it is given tell the length of its array, and often what that holds.
        makes_array = size <= _LARGEST_MAKER and solver.results[function].fact.kinds & ~k.NULL == k.ARRAY
        sorts: dict[object, list[Value]] = {}
        for call in made:
            sort = tuple(
                (_broad(fact.kinds), fact.origins & telling, makes_array and (fact.low, fact.high))
                for fact in arguments[call][1:]
            )
            sorts.setdefault(sort, []).append(call)
        for alike in list(sorts.values())[1 : 1 + min(_MOST_COPIES, growth_left // max(size, 1))]:
            growth_left -= size
            copy = copy_function(function)
            copy.weight = function.weight / len(sorts)
            for call in (*alike, *(call for call in direct_calls(copy) if call.aux is function)):
                call.aux, call.args[0] = copy, constant(copy.static)


def wrapping_closures(solver: Solver) -> set[Function]:
    """The closures that a function such as `compose` returns, when its callers give it unlike functions."""
    origins = solver.origins
    calls = Counter(callee for callees in solver.callees.values() for callee in callees)
    closures = set()
    for function, result in solver.results.items():
        given = [solver.nodes[parameter].fact.origins for parameter in function.parameters[2:]]
        if calls[function] > 1 and any((each & origins.of_kind[k.FUNCTION]).bit_count() > 1 for each in given):
            returned = result.fact.origins | origins.within(result.fact.origins)
            makers = {origin.maker for origin in origins.listed(returned & origins.of_kind[k.FUNCTION])}
            closures |= {value.aux for value in function.values() if value in makers and value.args}
    return closures


def clone_by_maker(functions: list[Function], closures: set[Function]) -> None:
    """Give each place that now makes one its own code. No call of them may have been made direct."""
    seen: set[Function] = set()
    growth_left = _CLOSURE_GROWTH_ALLOWED
    for function in functions if closures else ():
        for maker in (value for value in function.values() if value.op is ops.NEW_FUNCTION and value.aux in closures):
            if maker.aux not in seen:
                seen.add(maker.aux)
            elif (size := 1 + size_of(maker.aux)) <= min(_LARGEST, growth_left):
                growth_left -= size
                maker.aux = copy_function(maker.aux)
                functions.append(maker.aux)


def _broad(kinds: int) -> int:
    """Kinds, without the differences that cost next to nothing."""
    kinds &= ~(k.NULL | k.LOGICAL)
    return kinds | k.INT if kinds & k.FRACTION else kinds


def _telling_origins(solver: Solver, function: Function) -> int:
    """Different arrays and callbacks always matter. Different records do if the function passes them on."""
    of_kind = solver.origins.of_kind
    passes_on = solver.results[function].fact.kinds & k.RECORD or any(
        value.op in (ops.PUSH, ops.SET_INDEX) for value in function.values()
    )
    return of_kind[k.ARRAY] | of_kind[k.FUNCTION] | (of_kind[k.RECORD] if passes_on else 0)
