"""Let a repeated read or sum reuse the first, so that a test of one narrows them all.

With no facts it knows nothing of aliasing but keys. Keeps: SSA.
"""

from collections.abc import Callable
from typing import Final

from toolchain.graph import known_on_every_way
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.effects import CALLS, KEEPS, WRITES
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.streamline.edit import Replacements, identity, remove_replaced
from toolchain.streamline.nulls import ARITHMETIC

NAMED_READS: Final = frozenset((ops.GET_FIELD, ops.GET_INDEX, ops.LOAD_GLOBAL, ops.LOAD_CELL, ops.LENGTH))
_SHARED: Final = NAMED_READS | {*ARITHMETIC, ops.CODE_POINT_AT}
READ_BY: Final = {
    ops.SET_FIELD: ops.GET_FIELD,
    ops.SET_INDEX: ops.GET_INDEX,
    ops.STORE_GLOBAL: ops.LOAD_GLOBAL,
    ops.STORE_CELL: ops.LOAD_CELL,
}
_MOST_KNOWN: Final = 32
_MOST_WRITES: Final = 40  # in a loop, for anything to be known all the way round it

_Known = dict[tuple[object, ...], tuple[Value, Value]]  # by operation and operands: the access, and what it holds


def forward_reads(function: Function, origins_of: Callable[[Value], int] = lambda _: -1) -> None:
    dominators = function.dominators()
    loops = dominators.loops()
    replacements: Replacements = {}
    at_end: dict[Block, _Known] = {}

    def surviving(known: _Known, write: Value) -> _Known:
        if write.op.effects & (CALLS | KEEPS):
            return {}
        return {place: seen for place, seen in known.items() if not may_change(write, seen[0], origins_of)}

    for block in dominators.order:
        known = known_on_every_way([at_end[pred] for pred in block.preds if pred in at_end])
        if known and block in loops and loops[block].header is block:
            writes = [value for member in loops[block].blocks for value in member.body if value.op.effects & WRITES]
            for write in writes[:_MOST_WRITES]:
                known = surviving(known, write) if len(writes) <= _MOST_WRITES else {}
        for value in block.body:
            op = value.op
            if known and op.effects & WRITES:
                known = surviving(known, value)
            if op is ops.NEW_RECORD and len(known) + len(value.args) <= _MOST_KNOWN:
                for key, held in zip(value.aux.keys, value.args[value.aux.has_prototype :], strict=True):
                    read = Value(ops.GET_FIELD, [value, constant(key)])
                    known[ops.GET_FIELD, None, *map(identity, read.args)] = read, replacements.get(held, held)
            elif (op in READ_BY and not _stores_joined_text(value)) or op in _SHARED:
                args = [replacements.get(arg, arg) for arg in value.args]
                held = args.pop() if op in READ_BY else value
                place = READ_BY.get(op, op), value.aux, *map(identity, args)
                if op in READ_BY or place not in known:
                    known[place] = value, held
                else:
                    replacements[value] = known[place][1]
                if len(known) > _MOST_KNOWN:
                    del known[next(iter(known))]
        at_end[block] = known
    if replacements:
        remove_replaced(function, replacements)


def _stores_joined_text(store: Value) -> bool:
    """Any other use of that text would keep it from growing in place."""
    stored = store.args[-1]
    return store.op in (ops.STORE_GLOBAL, ops.SET_FIELD) and stored.op is ops.ADD and stored.kinds & ~k.HEAP == k.TEXT


def may_change(write: Value, access: Value, origins_of: Callable[[Value], int]) -> bool:
    """Whether a write may change what an access read or stored."""
    read = READ_BY.get(access.op, access.op)
    if read not in NAMED_READS:
        return False
    if write.op in (ops.STORE_GLOBAL, ops.STORE_CELL) or read in (ops.LOAD_GLOBAL, ops.LOAD_CELL):
        return READ_BY.get(write.op) is read and write.aux is access.aux
    if write.op is ops.SET_FIELD and read is ops.GET_FIELD:
        return bool(write.args[1].aux == access.args[1].aux)
    if not write.args:
        return False
    is_by_name = read is ops.GET_FIELD or write.op is ops.SET_FIELD
    if is_by_name and not write.args[0].kinds & access.args[0].kinds & k.RECORD:
        return False
    return bool(origins_of(write.args[0]) & origins_of(access.args[0]))
