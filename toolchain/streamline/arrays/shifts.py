"""Let a slice use up its source when nothing can see that again, so that `queue = array(queue, 1)` copies nothing.

It knows only of arrays that stay in one function's variables, or in one global. Keeps: SSA.
"""

from collections import defaultdict
from functools import cached_property

from toolchain.graph import reached_from
from toolchain.mcode import ops, unchecked
from toolchain.mcode.effects import CALLS
from toolchain.mcode.ir import Block, Function, Global, Value
from toolchain.streamline.peepholes import integer_in

_MAKERS = (*ops.ARRAY_MAKERS, *ops.ARRAY_COPIES)
_TESTS = (ops.IS_KIND, ops.TRUTHY, ops.EQUAL, ops.SAME)
# These keep no operand, or only their last.
_READS = (ops.GET_INDEX, ops.LENGTH, ops.POP, ops.PRINT, *_TESTS, *ops.ARRAY_COPIES)
_STORES = (ops.SET_INDEX, ops.PUSH, ops.INIT_ELEMENT)
_MOST_DROPPED = 3  # by the runtime, without copying
_MOST_ALIASES = 60
_MOST_SEARCHES = 200  # in one function, for an alias that outlives a call
_MOST_JUMPS = 4

Users = dict[Value, list[Value]]


def shift_in_place(functions: list[Function]) -> None:
    program = _Program(functions)
    for function in functions:
        for block in function.blocks:
            for value in block.body:
                is_shift = value.op is ops.COPY_RANGE and 0 < (integer_in(value.args[1]) or 0) <= _MOST_DROPPED
                if is_shift and program.is_last_use(function, block, value):
                    value.op = ops.TAKE_RANGE


class _Program:
    def __init__(self, functions: list[Function]) -> None:
        self.functions = functions

    @cached_property
    def users(self) -> Users:
        users: Users = defaultdict(list)
        for function in self.functions:
            for value in function.values():
                for arg in value.args:
                    users[arg].append(value)
        return users

    @cached_property
    def returned(self) -> set[Value]:
        return {block.control for function in self.functions for block in function.blocks if block.control}

    @cached_property
    def held(self) -> dict[Global, dict[Function, list[Value]]]:
        """What is loaded from each global, or stored in it."""
        held: dict[Global, dict[Function, list[Value]]] = defaultdict(lambda: defaultdict(list))
        for function in self.functions:
            for value in function.values():
                if value.op in (ops.LOAD_GLOBAL, ops.STORE_GLOBAL):
                    held[value.aux][function].append(value.args[0] if value.args else value)
        return held

    def is_last_use(self, function: Function, block: Block, point: Value) -> bool:
        aliases = self._aliases([point.args[0]], None)
        if aliases is None and (home := _overwritten_at_once(block, point)):
            aliases = self._aliases_of_global(home, function, point.args[0])
        if aliases is None:
            return False
        return not any(_is_used_after(alias, block, point) for alias in aliases if alias is not point)

    def _aliases(self, arrays: list[Value], home: Global | None) -> list[Value] | None:
        """The values that may be the same arrays, or None if anything but they and `home` may hold one."""
        # A constant array is stone, so the runtime copies it.
        found = [each for each in dict.fromkeys(arrays) if each.op is not ops.CONSTANT]
        for value in found:
            is_known = value.op in (ops.PHI, *_MAKERS) or (value.op is ops.LOAD_GLOBAL and value.aux is home)
            if len(found) > _MOST_ALIASES or not is_known or (home and value in self.returned):
                return None
            related = list(value.args) if value.op is ops.PHI else []
            for user in self.users[value]:
                if user.op is ops.PHI:
                    related.append(user)
                elif not _only_looks(user, value) and not (user.op is ops.STORE_GLOBAL and user.aux is home):
                    return None
            found += [each for each in dict.fromkeys(related) if each not in found and each.op is not ops.CONSTANT]
        return found

    def _aliases_of_global(self, home: Global, slicer: Function, source: Value) -> list[Value] | None:
        """Those in the function that slices. None too if a caller of that may still be using the array."""
        callers = self._callers_of(slicer)
        found = None
        for function, values in self.held[home].items():
            aliases = self._aliases([*values, source] if function is slicer else values, home)
            calls = [(block, each) for block in function.blocks for each in block.body if _may_call(each, callers)]
            if aliases is None or len(calls) * len(aliases) > _MOST_SEARCHES:
                return None
            if any(_is_used_after(alias, block, call) for block, call in calls for alias in aliases):
                return None
            if function is slicer:
                found = aliases
        return found

    def _callers_of(self, callee: Function) -> set[Function]:
        """Itself, and all that may be waiting for it to return."""
        direct: dict[Function, list[Function]] = defaultdict(list)
        suspects = [callee]
        for function in self.functions:
            for value in function.values():
                if value.op is unchecked.CALL_DIRECT:
                    direct[value.aux].append(function)
                elif value.op.effects & CALLS:
                    suspects.append(function)
        return {*suspects, *reached_from(suspects, direct.__getitem__)}


def _may_call(value: Value, functions: set[Function]) -> bool:
    return value.aux in functions if value.op is unchecked.CALL_DIRECT else bool(value.op.effects & CALLS)


def _overwritten_at_once(block: Block, point: Value) -> Global | None:
    """The global that the very next operation stores in."""
    body = block.body[block.body.index(point) + 1 :]
    for _ in range(_MOST_JUMPS):
        if not body and len(block.succs) == 1:
            block = block.succs[0]
            body = block.body
    return body[0].aux if body and body[0].op is ops.STORE_GLOBAL else None


def _only_looks(user: Value, array: Value) -> bool:
    return user.op in _READS or (user.op in _STORES and array not in user.args[1:])


def _is_used_after(value: Value, start: Block, point: Value) -> bool:
    """Whether some path from the point reaches a use of the value before its definition."""
    pending = [(start, start.body[start.body.index(point) + 1 :])]
    seen: set[Block] = set()
    for block, body in pending:
        for each in body:
            if value in each.args:
                return True
            if each is value:
                break
        else:
            if block.control is value:
                return True
            for successor in block.succs:
                if any(phi.args[successor.preds.index(block)] is value for phi in successor.phis):
                    return True
                if successor not in seen and value not in successor.phis:
                    seen.add(successor)
                    pending.append((successor, successor.body))
    return False
