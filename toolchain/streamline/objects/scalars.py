"""Scalar replacement: an object that never leaves its function becomes plain values, and is not allocated.

Keeps: SSA.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import WRITES
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.streamline.edit import Replacements, substitute
from toolchain.streamline.ssa import Variable
from toolchain.streamline.tidy import tidy

_MAKERS: Final = (ops.NEW_CELL, ops.NEW_RECORD, ops.NEW_ARRAY)
_READS: Final = (ops.LOAD_CELL, ops.GET_FIELD, ops.GET_INDEX, ops.LENGTH)
_WRITES: Final = (ops.STORE_CELL, ops.SET_FIELD, ops.SET_INDEX)
_NESTING: Final = 3  # each pass can free the objects that those it replaced held

Part = str | int | None


def replace_scalars(function: Function) -> None:
    for _ in range(_NESTING):
        opened = _open_closures(function)
        if not _replace_local_objects(function) and not opened:
            return


def _open_closures(function: Function) -> bool:
    captured = {
        value: value.args[0].args[value.aux]
        for value in function.values()
        if value.op is ops.CAPTURE and value.args[0].op is ops.NEW_FUNCTION and value.aux < len(value.args[0].args)
    }
    if captured:
        substitute(function, captured)
        tidy(function)
    return bool(captured)


def _first_contents(maker: Value) -> dict[Part, Value]:
    if maker.op is ops.NEW_CELL:
        return {None: maker.args[0]}
    if maker.op is ops.NEW_ARRAY:
        return {**dict(enumerate(maker.args)), "length": constant(len(maker.args))}
    return dict(zip(maker.aux.keys, maker.args[maker.aux.has_prototype :], strict=True))


def _part(access: Value) -> Part:
    if access.op in (ops.LOAD_CELL, ops.STORE_CELL):
        return None
    return "length" if access.op is ops.LENGTH else access.args[1].aux


def _is_plain_access(access: Value, maker: Value) -> bool:
    if access.op not in _READS + _WRITES or maker in access.args[1:]:
        return False
    if maker.op is ops.NEW_CELL:
        return True
    if maker.op is ops.NEW_RECORD:
        is_field = access.op in (ops.GET_FIELD, ops.SET_FIELD)
        return is_field and (not maker.aux.has_prototype or _part(access) in maker.aux.keys)
    if access.op not in ops.INDEXED:
        return access.op is ops.LENGTH
    index = access.args[1]
    return index.op is ops.CONSTANT and index.kinds == k.INT and 0 <= index.aux < len(maker.args)


def _replace_local_objects(function: Function) -> bool:
    local = {value: block for block in function.blocks for value in block.body if value.op in _MAKERS}
    if not local:
        return False
    accesses: dict[Value, dict[Part, list[tuple[Block, Value]]]] = {maker: {} for maker in local}
    for block in function.blocks:
        if block.control:
            accesses.pop(block.control, None)
        for value in (*block.phis, *block.body):
            for arg in value.args:
                if arg in accesses and _is_plain_access(value, arg):
                    accesses[arg].setdefault(_part(value), []).append((block, value))
                else:
                    accesses.pop(arg, None)
    replacements: Replacements = {}
    for maker, parts in accesses.items():
        contents = _first_contents(maker)
        for part, uses in parts.items():
            promote(local[maker], contents.get(part) or constant(None), uses, replacements)
    gone = {access for parts in accesses.values() for uses in parts.values() for _, access in uses}
    if gone:
        remove_promoted(function, gone, replacements)
    return bool(gone)


def remove_promoted(function: Function, accesses: set[Value], replacements: Replacements) -> None:
    for block in function.blocks:
        block.body = [value for value in block.body if value not in accesses]
    substitute(function, replacements)
    tidy(function)


def promote(home: Block, first: Value, uses: list[tuple[Block, Value]], replacements: Replacements) -> None:
    """Answer the loads among the accesses to one place, which holds `first` in `home` until it is stored to."""
    at_end = {home: first}
    unanswered = []
    for block, access in uses:
        if access.op.effects & WRITES:
            at_end[block] = access.args[-1]
        elif block in at_end:
            replacements[access] = at_end[block]
        else:
            unanswered.append((block, access))
    variable = Variable(at_end, replacements)
    for block, access in unanswered:
        replacements[access] = variable.at_start_of(block)
