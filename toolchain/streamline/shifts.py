"""Let a slice use up its source when nothing can see that again, so that `queue = array(queue, 1)` copies nothing.

It knows only of arrays that are made in the function and stay in its variables. Keeps: SSA.
"""

from collections import defaultdict

from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.peepholes import integer_in

_COPIES = (ops.COPY_RANGE, ops.TAKE_RANGE, ops.CONCATENATE, ops.SORTED)
_MAKERS = (ops.CONSTANT, ops.NEW_ARRAY, ops.FILLED_ARRAY, ops.BLANK_ARRAY, ops.ARRAY_FOR_RANGE, *_COPIES)
# These keep no operand, or only their last.
_READS = (ops.GET_INDEX, ops.LENGTH, ops.POP, ops.IS_KIND, ops.TRUTHY, ops.EQUAL, ops.SAME, ops.PRINT, *_COPIES)
_STORES = (ops.SET_INDEX, ops.PUSH, ops.INIT_ELEMENT)
_MOST_DROPPED = 3  # by the runtime, without copying
_MOST_ALIASES = 40


def shift_in_place(function: Function) -> None:
    slices = [
        (block, value)
        for block in function.blocks
        for value in block.body
        if value.op is ops.COPY_RANGE and 0 < (integer_in(value.args[1]) or 0) <= _MOST_DROPPED
    ]
    if not slices:
        return
    users: defaultdict[Value, list[Value]] = defaultdict(list)
    for value in function.values():
        for arg in value.args:
            users[arg].append(value)
    for block, value in slices:
        aliases = _aliases(value.args[0], users)
        if aliases and not any(_is_used_after(alias, block, value) for alias in aliases if alias is not value):
            value.op = ops.TAKE_RANGE


def _aliases(array: Value, users: dict[Value, list[Value]]) -> list[Value]:
    """The values that may be the same array, or none if anything else may hold it too."""
    found = [array]
    for value in found:
        if len(found) > _MOST_ALIASES or value.op not in (ops.PHI, *_MAKERS):
            return []
        related = list(value.args) if value.op is ops.PHI else []
        for user in users[value]:
            if user.op is ops.PHI:
                related.append(user)
            elif not _only_looks(user, value):
                return []
        # A constant array is stone, so the runtime copies it.
        found += [each for each in dict.fromkeys(related) if each not in found and each.op is not ops.CONSTANT]
    return found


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
