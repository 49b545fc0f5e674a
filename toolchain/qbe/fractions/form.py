"""What every form of unpacked number provides, and the arithmetic that is built on it.

A form can hold any number, and null. Its inline operations cover only the common cases. A run of operations has one
slow path for all the rest, which does the whole run again through the runtime.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from toolchain.layout import encoding
from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Value
from toolchain.numbers.model import Number
from toolchain.qbe.builder import Comparison, Decision
from toolchain.qbe.context import Context, Lowered, Unpacked
from toolchain.qbe.il import Block, Instr, Operand

if TYPE_CHECKING:
    from toolchain.qbe.fractions.likely import Fractions

INSTRUCTIONS: Final = {
    unchecked.NUM_ADD: "add",
    unchecked.NUM_SUBTRACT: "sub",
    unchecked.NUM_MULTIPLY: "mul",
    unchecked.NUM_DIVIDE: "div",
}
RELATIONS: Final = {unchecked.NUM_LESS: "lt", unchecked.NUM_LESS_EQUAL: "le"}
NUMERIC: Final = kinds.NUMBER | kinds.NULL


class Form(ABC):
    """A way to hold numbers in registers."""

    type: str

    def __init__(self, context: Context) -> None:
        self.context = context
        self.unpacked_too: dict[Value, Operand] = {}  # tagged values that were unpacked where they are made

    @abstractmethod
    def choose(self, fractions: Fractions) -> tuple[set[Value], set[Value]]:
        """The phis and inline operations to leave unpacked, and the values to `unpack_ahead`."""

    @abstractmethod
    def constant(self, number: Number | None) -> int: ...

    @abstractmethod
    def unpack(self, tagged: Operand, possible: int) -> Operand: ...

    @abstractmethod
    def pack(self, number: Operand) -> Operand: ...

    @abstractmethod
    def is_null(self, number: Operand) -> Comparison | Decision: ...

    def unpack_ahead(self, value: Value) -> None:
        self.unpacked_too[value] = self.read(value, value.kinds)

    def takes_unpacked(self, value: Value, operand: Value) -> bool:
        """Whether the operation's routine takes that operand as it is, if it is unpacked."""
        return False

    @contextmanager
    def operands_of(self, value: Value) -> Iterator[None]:
        """Meanwhile, the operands that this operation can take unpacked are read as they are."""
        lowered = self.context.lowered
        held: dict[Value, Lowered] = {}
        for operand in value.args:
            number = lowered.get(operand)
            if isinstance(number, Unpacked) and self.takes_unpacked(value, operand):
                held[operand], lowered[operand] = number, number.operand
        yield
        lowered.update(held)

    def packed(self, value: Value, number: Operand) -> Operand:
        """As `pack`, for a form that can use what is known of the value."""
        return self.pack(number)

    def is_value_null(self, value: Value, number: Operand) -> Comparison | Decision:
        return self.is_null(number)

    def is_whole(self, number: Operand) -> Decision | None:
        """A test for a small integer, if the form has one that is quicker than packing."""
        return None

    def read(self, value: Value, possible: int) -> Operand:
        if value.op is ops.CONSTANT:
            return self.constant(value.aux if value.kinds & kinds.NUMBER else None)
        lowered = self.context.lowered[value]
        if isinstance(lowered, Unpacked):
            return lowered.operand
        if value in self.unpacked_too:
            return self.unpacked_too[value]
        return self.unpack(self.tagged(value, possible), possible & value.kinds & NUMERIC)

    def is_unpacked(self, value: Value) -> bool:
        return value in self.unpacked_too or isinstance(self.context.lowered.get(value), Unpacked)

    def tagged(self, value: Value, possible: int) -> Operand:
        return self.context.whole(value) if possible & value.kinds & kinds.FRACTION else self.context.word(value)


class InlineForm(Form):
    """A form whose arithmetic is inline."""

    operations: tuple[Op, ...]

    @abstractmethod
    def operate(self, value: Value, operands: dict[Value, Operand], slow: Block) -> Operand:
        """Computes one of `operations` from admitted operands, or goes to `slow`. The result counts as admitted."""

    @abstractmethod
    def order(self, relation: str, left: Operand, right: Operand) -> Comparison:
        """Compares admitted operands."""

    def choose(self, fractions: Fractions) -> tuple[set[Value], set[Value]]:
        unpacked = fractions.unpacked(self)
        return unpacked, fractions.reused(unpacked)

    def takes(self, value: Value) -> bool:
        """Whether `operate` can compute it."""
        return value.op in self.operations

    def admit(self, inputs: dict[Value, int], slow: Block) -> dict[Value, Operand]:
        """Unpacks values of the given kinds, or goes to `slow` if the inline operations cannot take one of them."""
        return {value: self.read(value, possible) for value, possible in inputs.items()}

    def needs(self, value: Value) -> Sequence[Value]:
        """The operands that `operate` wants unpacked."""
        return value.args


def compute(context: Context, form: InlineForm, run: Sequence[Value], slow: Block) -> dict[Value, Operand]:
    """The fast path of a run of operations. Gives the unpacked result of each."""
    inputs: dict[Value, int] = {}
    members = set(run)
    for value in run:
        for operand, possible in zip(value.args, value.aux, strict=True):
            if operand not in members and operand in form.needs(value):
                inputs.setdefault(operand, possible)
    numbers = form.admit(inputs, slow)
    for value in run:
        numbers[value] = form.operate(value, numbers, slow)
    return numbers


def lower_run(context: Context, form: InlineForm, run: Sequence[Value]) -> None:
    """Lowers consecutive operations, and leaves unpacked the results that are used beyond them."""
    inner_uses = Counter(operand for value in run for operand in value.args)
    outputs = [value for value in run if context.uses[value] > inner_uses[value]]
    done, slow = context.new_block(), context.cold_block()
    numbers = compute(context, form, run, slow)
    if slow.preds:
        context.jump(done)
        context.enter(slow)
        for value in run:
            left, right = map(context.whole, value.args)
            context.lowered[value] = context.call_arithmetic(value.op, left, right)
        for value in outputs:
            merged = context.function.new_temp(form.type)
            done.phis.append(Instr("phi", merged, [numbers[value], form.read(value, NUMERIC)], context.site))
            numbers[value] = merged
        context.jump(done)
        context.enter(done)
    for value in outputs:
        context.lowered[value] = Unpacked(numbers[value])


def compare(context: Context, form: InlineForm, value: Value, if_true: Block, if_false: Block) -> None:
    left, right = value.args
    slow = context.cold_block()
    numbers = form.admit({left: value.aux.left & kinds.NUMBER, right: value.aux.right & kinds.NUMBER}, slow)
    context.branch(form.order(RELATIONS[value.op], numbers[left], numbers[right]), if_true, if_false)
    if slow.preds:
        context.enter(slow)
        context.branch(runtime_comparison(context, value), if_true, if_false)


def runtime_comparison(context: Context, value: Value) -> Comparison:
    left, right = map(context.whole, value.args)
    return Comparison("ne", context.call_arithmetic(value.op, left, right), encoding.FALSE)
