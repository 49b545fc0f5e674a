"""The state of one function's lowering: what each mcode value has become, and how to read it in the form a use needs.

A value is a word (tagged, or BITS), a Comparison, or an Unpacked number. Each use converts for itself, so a
conversion costs nothing on the paths that do not need it. Under nan64, a word that cannot be a fraction stays a `w`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Final, NamedTuple, TypeAlias, TypeVar

from toolchain.layout import encoding
from toolchain.layout.image import Layout
from toolchain.mcode import ir, kinds, ops
from toolchain.mcode.effects import ALLOCATES, CALLS, DISRUPTS, Op
from toolchain.qbe import il
from toolchain.qbe.builder import Builder, Comparison, Decision
from toolchain.qbe.il import Operand, Symbol, Temp

if TYPE_CHECKING:
    from toolchain.qbe.fractions.form import Form


class Unpacked(NamedTuple):
    """A number or null, in the form that the target computes fractions in."""

    operand: Operand


Lowered: TypeAlias = Operand | Comparison | Unpacked
Rule: TypeAlias = Callable[["Context", ir.Value], Lowered | Decision | None]
AnyRule = TypeVar("AnyRule", bound=Rule)

RULES: Final[dict[Op, Rule]] = {}


def rule(*operations: Op) -> Callable[[AnyRule], AnyRule]:
    def register(lower: AnyRule) -> AnyRule:
        RULES.update(dict.fromkeys(operations, lower))
        return lower

    return register


def integer_constant(value: ir.Value) -> int | None:
    return value.aux if value.op is ops.CONSTANT and type(value.aux) is int else None


class Context(Builder):
    def __init__(self, source: ir.Function, layout: Layout) -> None:
        site = layout.sites.index(source.site)
        super().__init__(il.Function(layout.entry(source).name, layout.value_type, site, source.weight))
        self.layout = layout
        self.word_bytes = layout.word_bytes
        self.value_type = layout.value_type
        self.source_site: ir.Site = source.site  # of the value being lowered
        self.lowered: dict[ir.Value, Lowered] = {}
        self.uses = Counter(operand for value in source.values() for operand in value.args)
        self.uses.update(block.control for block in source.blocks if block.control is not None)
        self.fractional: set[ir.Value] = set()  # the values that are more likely fractions than integers
        self.form: Form  # set by the lowering, as a form is made from its context
        self.untagged_in_block: dict[ir.Value, Operand] = {}
        self.source_block = source.blocks[0]  # being lowered
        self.brackets: dict[ir.Value, tuple[ir.Block, Operand]] = {}  # the last word made to order each, and where
        self.shapes: dict[ir.Value, Operand] = {}  # what each test of a shape read
        self.source = source
        self.dominators = cache(source.dominators)

    def type_of(self, value: ir.Value) -> str:
        return self.value_type if value.kinds & kinds.FRACTION else "w"

    def new_result(self, value: ir.Value) -> Temp:
        return self.function.new_temp(self.type_of(value), bool(value.kinds & kinds.HEAP))

    def word(self, value: ir.Value) -> Operand:
        """Its low 32 bits."""
        operand = self._packed(value)
        return encoding.signed(operand) if isinstance(operand, int) else operand

    def whole(self, value: ir.Value) -> Operand:
        """The Value, to store or to pass."""
        return self.word(value) if self.word_bytes == 4 else self.widen_value(self._packed(value))

    def widen_value(self, operand: Operand) -> Operand:
        """A tagged word as a Value."""
        if self.word_bytes == 4 or (isinstance(operand, int) and operand > encoding.WORD_MASK):
            return operand
        return self.widen(operand)

    def untagged(self, value: ir.Value) -> Operand:
        """The plain integer. A product and its overflow test share it, so that the back end sees them as a pair."""
        if value not in self.untagged_in_block:
            self.untagged_in_block[value] = self.binary("sar", self.word(value), 1)
        return self.untagged_in_block[value]

    def condition(self, value: ir.Value) -> Comparison:
        """Whether a logical is true."""
        lowered = self.lowered.get(value)
        return lowered if isinstance(lowered, Comparison) else Comparison("ne", self.word(value), encoding.FALSE)

    def field_address(self, base: Operand, word: int) -> Operand:
        return self.address(base, word * self.word_bytes - encoding.POINTER_TAG)

    def load_value(self, value: ir.Value, address: Operand) -> Temp:
        return self.load(address, self.type_of(value), bool(value.kinds & kinds.HEAP))

    def header(self, value: ir.Value) -> Temp:
        return self.load(self.field_address(self.word(value), 0))

    def call_with_effects(
        self, result: Temp | None, callee: Operand, arguments: Sequence[Operand], effects: int, types: str = ""
    ) -> None:
        """The arguments are Values, unless `types` is given."""
        call = self.call(result, callee, arguments, types or self.value_type * len(arguments))
        call.collects = bool(effects & (ALLOCATES | CALLS))
        call.traced = call.collects or bool(effects & DISRUPTS)
        if call.traced:
            call.site = self.layout.sites.index(self.source_site)

    def call_arithmetic(self, op: Op, left: Operand, right: Operand) -> Temp:
        """The runtime's own version of a NUM_ operation."""
        result = self.function.new_temp(self.value_type)
        self.call_with_effects(result, Symbol(f"pit_{op.name}"), [left, right], 0)
        return result

    def _packed(self, value: ir.Value) -> Operand:
        if value.op is ops.CONSTANT:
            return self.layout.constant(value.aux)
        lowered = self.lowered[value]
        if isinstance(lowered, Comparison):
            return self.select(lowered, encoding.TRUE, encoding.FALSE)
        if isinstance(lowered, Unpacked):
            return self.form.packed(value, lowered.operand)
        return lowered
