"""Make a record that is filled in field by field, as after `meme`, in one step and with those fields in its shape.

The allocation moves down to the last store that comes before any other use. Key order is kept, so nothing can tell.
Keeps: SSA.
"""

from typing import Final

from toolchain.mcode import ops
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.edit import Replacements, substitute

_MOST_FIELDS: Final = 32

Use = tuple[Block, Value | None]  # None for a use as the block is left


def absorb_first_stores(function: Function) -> None:
    filled = {value.args[0] for value in function.values() if value.op is ops.SET_FIELD}
    homes = {
        value: block
        for block in function.blocks
        for value in block.body
        if value.op is ops.NEW_RECORD and value in filled
    }
    if not homes:
        return
    dominators = function.dominators()
    loops = dominators.loops()
    gone: dict[Value, Value | None] = {}  # to the allocation that takes its place
    replacements: Replacements = {}
    for record, uses in _find_uses(dominators.order, homes).items():
        count = 0
        for block, use in uses[:_MOST_FIELDS]:
            is_own_field = use and use.op is ops.GET_FIELD and use.args[1].aux in _fields(record, uses[:count])
            is_store = use and use.op is ops.SET_FIELD and use.args[2] is not record
            if not (is_own_field or is_store) or loops.get(block) is not loops.get(homes[record]):
                break
            if not all(dominators.dominates(block, later) for later, _ in uses[count:]):
                break
            count += 1
        absorbed = [use for _, use in uses[:count] if use]
        for index, use in enumerate(absorbed):
            gone[use] = None
            if use.op is ops.GET_FIELD:
                replacements[use] = _fields(record, uses[:index])[use.args[1].aux]
        if absorbed:
            fields = _fields(record, uses[:count])
            record.args = [*record.args[: record.aux.has_prototype], *fields.values()]
            record.aux = Shape(tuple(fields), record.aux.has_prototype)
            gone[record], gone[absorbed[-1]] = None, record
    for block in function.blocks:
        block.body = [kept for value in block.body if (kept := gone.get(value, value))]
    substitute(function, replacements)


def _fields(record: Value, uses: list[Use]) -> dict[str, Value]:
    fields = dict(zip(record.aux.keys, record.args[record.aux.has_prototype :], strict=True))
    return fields | {use.args[1].aux: use.args[2] for _, use in uses if use and use.op is ops.SET_FIELD}


def _find_uses(order: list[Block], records: dict[Value, Block]) -> dict[Value, list[Use]]:
    uses: dict[Value, list[Use]] = {record: [] for record in records}
    for block in order:
        for value in block.body:
            for arg in value.args:
                if arg in uses:
                    uses[arg].append((block, value))
        leaving = [phi.args[target.preds.index(block)] for target in block.succs for phi in target.phis]
        for arg in [*leaving, block.control] if block.control else leaving:
            if arg in uses:
                uses[arg].append((block, None))
    return uses
