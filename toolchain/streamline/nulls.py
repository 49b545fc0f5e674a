"""How null moves: the operations that pass it on, and the one that refuses it ahead of time."""

from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant
from toolchain.mcode.effects import DISRUPTS, Op
from toolchain.mcode.ir import Site, Value, constant

# aux: Failure, which runs at this value's site if the operand is null. Specialisation expands it.
REQUIRE: Final = Op("require", (k.ANY & ~k.NULL,), 0, DISRUPTS)

SUMS: Final = (ops.ADD, ops.SUBTRACT, ops.MULTIPLY)
ARITHMETIC: Final = (*SUMS, ops.DIVIDE, ops.REMAINDER, ops.FLOOR_DIVIDE, ops.WHOLE_DIVIDE)
INDEXED_READS: Final = (ops.GET_INDEX, ops.CODE_POINT_AT)
_FROM_ALL: Final = frozenset((*ARITHMETIC, *INDEXED_READS))
_FROM_RECEIVER: Final = (ops.GET_FIELD, ops.GET_METHOD, ops.LENGTH)


class Failure(NamedTuple):
    """An operation that disrupts as the later one would have."""

    op: Op
    operands: tuple[Constant, ...]

    def __str__(self) -> str:
        return self.op.name

    def at(self, site: Site | None) -> Value:
        return Value(self.op, [constant(each) for each in self.operands], site=site)


def null_sources(value: Value) -> list[Value]:
    """The operands that make the value null if they are, unless it disrupts."""
    return value.args if value.op in _FROM_ALL else value.args[:1] if value.op in _FROM_RECEIVER else []
