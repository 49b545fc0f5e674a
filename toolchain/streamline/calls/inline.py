"""Put the bodies of small, hot and singly called functions in place of their calls, callees first.

Needs: direct calls, weights.  Keeps: SSA, weights.
"""

from collections import Counter
from typing import Final

from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, Value
from toolchain.mcode.unchecked import CALL_DIRECT
from toolchain.streamline.analysis.copies import intrinsic_called
from toolchain.streamline.calls.graph import attempted_bodies, callees_first, direct_calls, size_with_bodies
from toolchain.streamline.edit import Rewriter, copy_function, loop_heads, size_of
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.tidy import tidy

# Sizes are in the builder's operations.
_TINY: Final = 8  # no bigger than its call
_SMALL: Final = 24
_SMALL_LOOP: Final = 30
_MEDIUM: Final = 70
_SOLE_CALLEE: Final = 300
_LARGEST_CALLER: Final = 700
_SMALL_RECURSIVE: Final = 20
_DEEPEST: Final = 24  # calls inlined into one another, each of which a site must name
_WARM: Final = 8.0  # runs of the call
_HOT: Final = 200.0
_ROOM: Final = 900  # a program of more than this has no fast memory to spare for copies of loops
_GROWTH_ALLOWED: Final = 1500  # beyond tiny and singly called functions, plus half of the program's size
_FORESEEN: Final = ("extract", "format", "sort")  # texts/ needs to see these as calls


class Inliner:
    def __init__(self, functions: list[Function], entered: set[Function], is_last: bool) -> None:
        self.functions = functions
        self.entered = entered
        self.is_last = is_last
        self.call_counts = Counter(call.aux for function in functions for call in direct_calls(function))
        self.sizes = {function: size_of(function) for function in functions}
        self.growth_left = _GROWTH_ALLOWED + sum(self.sizes.values()) // 2
        self.room = _ROOM - sum(self.sizes.values())
        self.finished: set[Function] = set()  # and so ready to be inlined
        self.recursive: set[Function] = set()
        self.looping: set[Function] = set()

    def run(self) -> None:
        for function in callees_first(self.functions):
            self._inline_into(function)
            if any(call.aux is function for call in direct_calls(function)):
                self.recursive.add(function)
                if self.is_last and self.sizes[function] <= _SMALL_RECURSIVE and not function.has_go:
                    self._unroll(function)
            if bodies := attempted_bodies(function):
                self.sizes[function] = size_with_bodies(function)
            if loop_heads(function) or any(map(loop_heads, bodies)):
                self.looping.add(function)
            if is_shallow(function):
                self.finished.add(function)

    def _inline_into(self, caller: Function) -> None:
        if not any(call.aux in self.finished for call in direct_calls(caller)):
            return
        rewriter = Rewriter(caller)

        def rule(value: Value) -> Value | None:
            if value.op is CALL_DIRECT and self._is_worthwhile(caller, rewriter.original, value):
                self.sizes[caller] += self.sizes[value.aux]
                self.call_counts[value.aux] -= 1
                self.call_counts.update(call.aux for call in direct_calls(value.aux) if self.call_counts[value.aux])
                return rewriter.splice(value, value.aux)
            return rewriter.keep(value)

        rewriter.rewrite(rule)
        tidy(caller)
        self.sizes[caller] = size_of(caller)

    def _is_worthwhile(self, caller: Function, block: Block, call: Value) -> bool:
        callee: Function = call.aux
        if callee not in self.finished or callee in self.recursive or callee.has_go or not callee.returns():
            return False
        size = self.sizes[callee]
        if size <= _TINY and callee not in self.looping:
            return True
        if callee.is_library and not self.is_last:  # the next inference gives this call a copy to cut down first
            return False
        if intrinsic_called(call) in _FORESEEN and not self.is_last:
            return False
        if callee.site.is_library and size <= _SOLE_CALLEE and any(arg.op is ops.NEW_RECORD for arg in call.args):
            return True  # a record of options must make no garbage
        runs = caller.weight * block.weight
        if block.cold or self.sizes[caller] + size > _LARGEST_CALLER:
            return False
        if size <= min(_MEDIUM, self.growth_left) and _fills_new_record(call):
            self.growth_left -= size
            return True  # its fields can then be in the literal, and never null
        if runs >= _WARM and size <= min(_MEDIUM, self.growth_left) and call.args[0].op is ops.NEW_FUNCTION:
            self.growth_left -= size
            return True  # the closure need not be made, and its captures are then known
        if self.call_counts[callee] == 1 and callee not in self.entered:
            # A loop stays out of code that hardly runs, so that it alone can be placed in fast memory.
            return size <= _SOLE_CALLEE and (runs >= _WARM or callee not in self.looping)
        if callee in self.looping:
            # The call is a small part of a long loop's cost, unless a constant can simplify that loop.
            has_constant = any(integer_in(arg) is not None for arg in call.args)
            if runs < _HOT or size > min(_MEDIUM if has_constant else _SMALL_LOOP, self.room):
                return False
            self.room -= size
        elif size > min(_MEDIUM if runs >= _HOT else _SMALL, self.growth_left):
            return False
        self.growth_left -= size
        return True

    def _unroll(self, function: Function) -> None:
        """Half the calls of a recursive function usually end at once. One level of inlining spares those."""
        body = copy_function(function)
        if not body.returns():
            return
        rewriter = Rewriter(function)
        rewriter.rewrite(
            lambda value: (
                rewriter.splice(value, body)
                if value.op is CALL_DIRECT and value.aux is function
                else rewriter.keep(value)
            )
        )
        tidy(function)


def _fills_new_record(call: Value) -> bool:
    new = [parameter for parameter, arg in zip(call.aux.parameters, call.args, strict=True) if arg.op is ops.NEW_RECORD]
    return bool(new) and any(value.op is ops.SET_FIELD and value.args[0] in new for value in call.aux.blocks[0].body)


def is_shallow(function: Function) -> bool:
    sites = [value.site for value in function.values()]
    depth = 0
    while sites := [site.inlined_at for site in sites if site and site.inlined_at]:
        depth += 1
    return depth < _DEEPEST
