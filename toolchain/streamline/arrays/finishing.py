"""Give an array that a function builds by pushing a new origin where it is first handed on.

What is handed on is the array's `items`. Unless that grows again, no access needs to load it, and inference knows as
much of its length as the builder had tested.  Keeps: SSA.
"""

from typing import Final

from toolchain.graph import Dominators
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.edit import Use, blocks_after, find_uses, homes_in
from toolchain.streamline.forwarding import forward_reads

_MAKERS: Final = (*ops.ARRAY_MAKERS, *ops.ARRAY_COPIES)
_CHANGES: Final = (ops.PUSH, ops.POP, ops.SET_INDEX, ops.INIT_ELEMENT)
_LOOKS: Final = (ops.GET_INDEX, ops.PART_AT, ops.LENGTH, *ops.ARRAY_COPIES)


def finish_arrays(function: Function) -> None:
    built = {value.args[0]: None for value in function.values() if value.op is ops.PUSH and value.args[0].op in _MAKERS}
    if not built:
        return
    uses, homes = find_uses(function), homes_in(function)
    dominators = function.dominators()
    has_tested_length = False
    for array in built:
        if _finish(dominators, array, homes[array], uses[array]):
            has_tested_length |= any(user and user.op is ops.LENGTH for _, user in uses[array])
    if has_tested_length:
        forward_reads(function)


def _hands_on(user: Value | None, array: Value) -> bool:
    if user and user.op in _CHANGES:
        return array in user.args[1:]
    return not user or user.op not in _LOOKS


def _finish(dominators: Dominators[Block], array: Value, home: Block, uses: list[Use]) -> bool:
    handed = [use for use in uses if _hands_on(use.user, array)]
    if not handed:
        return False
    loops = dominators.loops()
    block = handed[0].block
    while not all(dominators.dominates(block, use.block) for use in handed) or loops.get(block) is not loops.get(home):
        if block is home:
            return False
        block = dominators.parent[block]
    position = min((use.position() for use in handed if use.block is block), default=len(block.body))
    later = []
    for use in uses:
        if use.position() >= position if use.block is block else dominators.dominates(block, use.block):
            later.append(use)
        elif dominators.position[use.block] > dominators.position[block] and use.block in blocks_after(block, home):
            return False
    if any(user and user.op is ops.PUSH and user.args[0] is array for _, user in later):
        return False
    length = Value(ops.LENGTH, [array], site=array.site)
    finished = Value(ops.FINISH_ARRAY, [array, length], site=array.site)
    block.body[position:position] = length, finished
    for source, user in later:
        if not user:
            source.control = finished
        elif user.op is ops.PHI:
            merge = next(each for each in source.succs if user in each.phis)
            user.args[merge.preds.index(source)] = finished
        else:
            user.args = [finished if arg is array else arg for arg in user.args]
    return True
