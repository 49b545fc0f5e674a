"""Guesses which values are fractions more often than integers. A wrong guess costs time, and changes no result."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Final

from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.ir import Function, Value
from toolchain.qbe.fractions.form import INSTRUCTIONS, NUMERIC, InlineForm

_LEAST_REUSE: Final = 2


class Doubts(Enum):
    """Where a fraction takes a call of the runtime, it pays to try integers first on more values."""

    QUOTIENTS = "a whole number over a constant, and what is computed from that alone"
    ALL = "every number: the program has no other source of fractions"


def doubts_about(functions: Iterable[Function]) -> Doubts:
    for function in functions:
        for value in function.values():
            if any(operand.kinds == kinds.FRACTION for operand in value.args) or _divides_by_variable(value):
                return Doubts.QUOTIENTS
    return Doubts.ALL


def _divides_by_variable(value: Value) -> bool:
    return value.op is unchecked.NUM_DIVIDE and value.args[1].op is not ops.CONSTANT


def _is_probably_whole(value: Value, doubts: Doubts) -> bool:
    """Unless it is computed from a likely fraction."""
    if value.kinds & kinds.INT and (value.op is ops.PHI or isinstance(value.aux, unchecked.Operands)):
        return not _divides_by_variable(value)
    return doubts is Doubts.ALL and bool(value.kinds & kinds.INT)


class Fractions:
    def __init__(self, function: Function, overflow_is_null: bool, doubts: Doubts | None = None) -> None:
        self._users: dict[Value, list[Value]] = defaultdict(list)
        for value in function.values():
            if value.op is ops.PHI or isinstance(value.aux, unchecked.Operands):
                for operand in value.args:
                    self._users[operand].append(value)
        self._function = function
        sources = [value for value in self._users if _is_source(value, overflow_is_null)]
        sources += [value for value in function.values() if value.op is unchecked.NUM_DIVIDE]
        if doubts is not None:
            sources = [value for value in sources if not _is_probably_whole(value, doubts)]
        self.likely = self._spread(sources, _may_be_fraction)

    def unpacked(self, form: InlineForm) -> set[Value]:
        """The results of the form's operations that are best left unpacked, and the phis that merge them."""
        hot = (value for block in self._function.blocks if not block.cold for value in block.body)
        results = [value for value in hot if value in self.likely and form.takes(value)]
        stored = [value for value in self._function.values() if value.op is unchecked.FROM_STEPS]
        return self._spread(results + stored, merges_fractions).difference(stored)

    def reused(self, unpacked: set[Value]) -> set[Value]:
        """The tagged numbers that arithmetic needs much more often than they are made."""
        blocks = self._function.blocks
        made = {value: block.weight for block in blocks for value in (*block.phis, *block.body)}
        return {
            operand
            for block in blocks
            for value in block.body
            if value in unpacked
            for operand in value.args
            if operand in self.likely and block.weight > _LEAST_REUSE * made.get(operand, blocks[0].weight)
        }

    def _spread(self, sources: Iterable[Value], reaches: Callable[[Value], bool]) -> set[Value]:
        pending = list(sources)
        found = set(pending)
        while pending:
            for user in self._users.get(pending.pop(), ()):
                if user not in found and reaches(user):
                    found.add(user)
                    pending.append(user)
        return found


def _is_source(value: Value, overflow_is_null: bool) -> bool:
    if not value.kinds & kinds.FRACTION:
        return False
    # Where integers never overflow into fractions, a value known to be a number that may be one has really met one.
    return not value.kinds & kinds.INT or (overflow_is_null and not value.kinds & ~NUMERIC)


def merges_fractions(value: Value) -> bool:
    return value.op is ops.PHI and bool(value.kinds & kinds.FRACTION) and not value.kinds & ~NUMERIC


def _may_be_fraction(value: Value) -> bool:
    if value.op in INSTRUCTIONS and not (value.aux.left | value.aux.right) & kinds.FRACTION:
        return False
    return bool(value.kinds & kinds.FRACTION)
