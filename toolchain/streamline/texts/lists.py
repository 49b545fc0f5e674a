"""Treat a list of literal texts as a table: cut it from a longer literal at build time, and search it by a hash.

Keeps: SSA.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, StaticArray, StaticRecord
from toolchain.mcode.ir import Function, Value, constant
from toolchain.streamline.analysis.copies import intrinsic_called, library_callee
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.origins import MOST_NAMED_KEYS, Origins

_FEWEST_HASHED: Final = 4


def split_literals(functions: list[Function]) -> None:
    """`array("north south", " ")` is a way to write such a list. Needs: the builder's operations."""
    for call in (value for function in functions for value in function.values() if value.op is ops.CALL):
        match [_literal_in(arg) for arg in call.args[2:]]:
            case [str(source), str(separator)] if separator:
                callee, pieces = library_callee(call), source.split(separator, MOST_NAMED_KEYS)
                if callee and callee.name == "array" and len(pieces) <= MOST_NAMED_KEYS:
                    call.op, call.args = ops.NEW_ARRAY, list(map(constant, pieces))


def _literal_in(value: Value) -> str | None:
    """A long one may be written as a sum, over several lines."""
    parts = []
    while value.op is ops.ADD and isinstance(value.args[1].aux, str) and value.args[1].op is ops.CONSTANT:
        value, last = value.args
        parts.append(last.aux)
    return value.aux + "".join(reversed(parts)) if value.op is ops.CONSTANT and isinstance(value.aux, str) else None


def find_by_key(call: Value, origins: Origins, facts: list[Fact]) -> None:
    """Make `find(names, name)` a read of a constant record."""
    if intrinsic_called(call) != "find":
        return
    _, _, source, wanted, *others = facts
    (names,) = origins.constant_in(source) or (None,)
    if not isinstance(names, StaticArray) or not _FEWEST_HASHED <= len(names.elements) <= MOST_NAMED_KEYS:
        return
    if wanted.kinds & ~k.NULL != k.TEXT or any(each.kinds != k.NULL for each in others):
        return
    positions: dict[str, Constant] = {}
    for position, name in enumerate(names.elements):
        if not isinstance(name, str):
            return
        positions.setdefault(name, position)
    call.op, call.args, call.aux = ops.GET_INDEX, [constant(StaticRecord(positions)), call.args[3]], None
