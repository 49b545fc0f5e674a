"""Search a table once for `key in r`, `r[key]` and `r[key] = ...` that follow one another.

An entry's address holds until something allocates or a key is removed.  Needs: shared values.  Keeps: SSA.
"""

from toolchain.graph import known_on_every_way, reverse_postorder
from toolchain.mcode.effects import ALLOCATES, CALLS, KEEPS
from toolchain.mcode.ir import Block, Function, Value
from toolchain.mcode.primitives.tables import FINDS, REMOVE_ENTRY
from toolchain.streamline.edit import Replacements, identity, substitute

Known = dict[tuple[object, ...], Value]


def share_entries(function: Function) -> None:
    if sum(value.op in FINDS for value in function.values()) < 2:
        return
    replacements: Replacements = {}
    at_end: dict[Block, Known] = {}
    for block in reverse_postorder(function.blocks[0]):
        known = known_on_every_way([at_end.get(pred, {}) for pred in block.preds])
        for value in block.body:
            if value.op in FINDS:
                key = value.op, *map(identity, value.args)
                if (earlier := known.setdefault(key, value)) is not value:
                    replacements[value] = earlier
            elif value.op.effects & (ALLOCATES | CALLS | KEEPS) or value.op is REMOVE_ENTRY:
                known = {}
        at_end[block] = known
        block.body = [value for value in block.body if value not in replacements]
    substitute(function, replacements)
