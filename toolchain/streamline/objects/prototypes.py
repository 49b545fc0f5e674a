"""Put the methods that a prototype is given one by one into its literal, even past calls, so that none is ever null.

A store moves up only if nothing on the way may use a key that the record has yet to gain.
Needs: the facts that folding used.  Keeps: SSA.
"""

from itertools import pairwise

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape
from toolchain.mcode.effects import CALLS, INSPECTS, KEEPS
from toolchain.mcode.ir import Block, Function, Global, Value, constant
from toolchain.mcode.unchecked import CALL_DIRECT
from toolchain.streamline.analysis.origins import Origins

_MOST_STEPS = 600  # operations to look through for one record, its callees' included
_MOST_FIELDS = 48


def gather_methods(origins: Origins, function: Function) -> None:
    """The function must not be under a handler, which could see a record that a disruption left half filled."""
    for block in function.blocks:
        stores = [value for value in block.body if value.op is ops.SET_FIELD and value.args[2].kinds == k.FUNCTION]
        classes = {store.args[0].aux for store in stores if store.args[0].op is ops.LOAD_GLOBAL}
        for record, store in list(pairwise(block.body)) if classes else ():
            is_published = store.op is ops.STORE_GLOBAL and store.aux in classes and store.args[0] is record
            if is_published and record.op is ops.NEW_RECORD:
                _gather(block, store, set(origins.made_by(record, k.RECORD).written))


def _gather(block: Block, publication: Value, written: set[str]) -> None:
    record, variable = publication.args[0], publication.aux
    names = {record}
    touched = _Touched()
    for value in block.body[block.body.index(publication) + 1 :]:
        if value.op is ops.LOAD_GLOBAL and value.aux is variable:
            names.add(value)
        elif value.op is ops.SET_FIELD and value.args[0] in names and value.args[1].aux not in record.aux.keys:
            key, stored = value.args[1].aux, value.args[2]
            if not touched.names.isdisjoint(written.difference(record.aux.keys)) or len(record.args) > _MOST_FIELDS:
                return
            record.aux = Shape((*record.aux.keys, key), record.aux.has_prototype)
            record.args.append(stored if stored.op is ops.CONSTANT else constant(None))  # which keeps the keys' order
            if stored.op is ops.CONSTANT:
                block.body.remove(value)
        elif not touched.add(value) or variable in touched.names:
            return


class _Touched:
    """The keys that some operations may use, and the globals that they may store to."""

    def __init__(self) -> None:
        self.names: set[str | Global] = set()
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
            elif value.op in (*ops.FIELD_READS, ops.SET_FIELD):
                self.names.add(value.args[1].aux)
            elif value.op is ops.STORE_GLOBAL:
                self.names.add(value.aux)
            elif value.op.effects & (CALLS | KEEPS | INSPECTS) or (value.op.c_name and _may_reach_record(value)):
                return False
            if self._steps > _MOST_STEPS:
                return False
        return True


def _may_reach_record(value: Value) -> bool:
    return value.op is ops.STONE or any(arg.kinds & k.RECORD for arg in value.args)
