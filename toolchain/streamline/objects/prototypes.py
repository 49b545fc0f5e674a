"""Put the methods and constants that a prototype is given one by one into its literal, even past calls.

Then none is ever null or inherited for a moment. A store moves up only if nothing on the way may use its key.
Keeps: SSA.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape
from toolchain.mcode.effects import CALLS, DISRUPTS, INSPECTS, KEEPS
from toolchain.mcode.ir import Block, Function, Global, Value, constant
from toolchain.mcode.unchecked import CALL_DIRECT
from toolchain.streamline.analysis.origins import ESCAPED
from toolchain.streamline.analysis.solver import Solver

_MOST_STEPS: Final = 600  # operations to look through for one record, its callees' included
_MOST_FIELDS: Final = 48


def gather_methods(solver: Solver, function: Function, is_under_handler: bool) -> None:
    """A handler could see a record that a disruption left half filled, so under one no store passes what may disrupt.

    It uses the facts of the records that were there to be inferred, and does without for those inlined since.
    """
    for block in function.blocks:
        for record, stores in _stores_by_record(block).items():
            _gather(block, record, stores, _keys_written(solver, record), is_under_handler)


def _keys_written(solver: Solver, record: Value) -> set[str] | None:
    """None if they are not known. A record that the runtime holds may come back with an unknown origin."""
    origin = solver.origins.made_by(record, k.RECORD) if record in solver.nodes else None
    return set(origin.written) if origin and not origin.marks & ESCAPED else None


def _stores_by_record(block: Block) -> dict[Value, dict[Value, Global | None]]:
    """The stores to each record that the block makes and puts in a global, with the global that each goes through."""
    held: dict[Global, Value] = {}
    published: dict[Value, dict[Value, Global | None]] = {}
    loaded: dict[Value, Value] = {}
    made: set[Value] = set()
    for value in block.body:
        if value.op is ops.NEW_RECORD:
            made.add(value)
        elif value.op is ops.STORE_GLOBAL:
            held[value.aux] = value.args[0]
        elif value.op is ops.LOAD_GLOBAL and value.aux in held:
            loaded[value] = held[value.aux]
        elif value.op is ops.SET_FIELD and (record := loaded.get(value.args[0], value.args[0])) in made:
            published.setdefault(record, {})[value] = value.args[0].aux if value.args[0] in loaded else None
    kept = set(held.values())
    return {record: stores for record, stores in published.items() if record in kept}


def _gather(
    block: Block, record: Value, stores: dict[Value, Global | None], written: set[str] | None, is_under_handler: bool
) -> None:
    touched = _Touched()
    made: set[Value] = set()  # since the record, and so not stone
    left = len(stores)
    for value in block.body[block.body.index(record) + 1 :]:
        if value not in stores:
            if value.op is ops.NEW_RECORD:
                made.add(value)
            may_disrupt = value.op.effects & DISRUPTS and not (value.op is ops.SET_FIELD and value.args[0] in made)
            if (is_under_handler and may_disrupt) or not touched.add(value):
                return
            continue
        key, stored = value.args[1].aux, value.args[2]
        # A store by another name could put its key ahead of this one.
        others = (touched.stored if written is None else touched.stored & written).difference(record.aux.keys)
        if stores[value] in touched.globals or len(record.args) > _MOST_FIELDS or others:
            return
        if key not in record.aux.keys:
            if key in touched.read:
                return
            record.aux = Shape((*record.aux.keys, key), record.aux.has_prototype)
            record.args.append(stored if stored.op is ops.CONSTANT else constant(None))  # which keeps the keys' order
            if stored.op is ops.CONSTANT:
                block.body.remove(value)
        if not (left := left - 1):
            return


class _Touched:
    """The keys that some operations may read or store to, and the globals that their callees may store to."""

    def __init__(self) -> None:
        self.read: set[str] = set()
        self.stored: set[str] = set()
        self.globals: set[Global] = set()
        self._entered: set[Function] = set()
        self._steps = 0

    def add(self, operation: Value) -> bool:
        """False if it may use any key."""
        pending = [operation]
        for value in pending:
            self._steps += 1
            if value.op is CALL_DIRECT:
                pending += () if value.aux in self._entered else value.aux.values()
                self._entered.add(value.aux)
            elif value.op in ops.FIELD_READS:
                self.read.add(value.args[1].aux)
            elif value.op is ops.SET_FIELD:
                if value.args[0].op is not ops.NEW_RECORD:  # else it is to another record
                    self.stored.add(value.args[1].aux)
            elif value.op is ops.STORE_GLOBAL:
                if value is not operation:
                    self.globals.add(value.aux)
            elif value.op.effects & (CALLS | KEEPS | INSPECTS) or (value.op.c_name and _may_reach_record(value)):
                return False
            if self._steps > _MOST_STEPS:
                return False
        return True


def _may_reach_record(value: Value) -> bool:
    return value.op is ops.STONE or any(arg.kinds & k.RECORD for arg in value.args)
