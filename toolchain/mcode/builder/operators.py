"""Build operators: arithmetic, trees of bit operators, comparisons, and conditions as branches."""

from abc import ABC, abstractmethod
from typing import Final

from toolchain.mcode import kinds, ops
from toolchain.mcode.builder.flow import Label
from toolchain.mcode.builder.variables import Variables
from toolchain.mcode.constants import Bits
from toolchain.mcode.ir import Value
from toolchain.syntax import tree
from toolchain.syntax.tree import Node

ARITHMETIC: Final = {
    "+": ops.ADD,
    "-": ops.SUBTRACT,
    "*": ops.MULTIPLY,
    "/": ops.DIVIDE,
    "%": ops.REMAINDER,
    "**": ops.POWER,
}
BITWISE: Final = {
    "&": ops.BIT_AND,
    "|": ops.BIT_OR,
    "^": ops.BIT_XOR,
    "<<": ops.SHIFT_LEFT,
    ">>": ops.SHIFT_RIGHT,
    ">>>": ops.SHIFT_RIGHT_UNSIGNED,
}
_ARITHMETIC_OPERATORS: Final = frozenset(ARITHMETIC)
_SIGN_BIT: Final = 0x80000000


def _operands(node: tree.Binary) -> list[Node]:
    """The operands of a run of one operator."""
    first, links = tree.chain(node, frozenset([node.operator]))
    return [first, *(link.right for link in links)]


def _is_unsigned(node: Node) -> bool:
    return isinstance(node, tree.Binary) and node.operator == ">>>"


class Operators(Variables, ABC):
    @abstractmethod
    def value(self, node: Node) -> Value:
        """Build any expression."""

    def binary(self, node: tree.Binary) -> Value:
        operator = node.operator
        if operator in ARITHMETIC:
            first, links = tree.chain(node, _ARITHMETIC_OPERATORS)
            result = self.value(first)
            for link in links:
                result = self.emit(ARITHMETIC[link.operator], [result, self.value(link.right)], self.site(link.at))
            return result
        if operator in BITWISE:
            return self.from_bits(self.bits(node), operator, node.at)
        if operator in ("&&", "||"):
            return self._short_circuit(node)
        if operator == ",":
            return [self.value(operand) for operand in _operands(node)][-1]
        if operator in tree.EQUALITY_OPERATORS:
            equal = self._equal(node)
            return equal if operator == "==" else self.emit(ops.NOT, [equal])
        left, right = self.value(node.left), self.value(node.right)
        if operator == "in":
            return self.emit(ops.HAS_KEY, [right, left], self.site(node.at, self.excerpt(node.right)))
        op = ops.LESS if operator in ("<", ">") else ops.LESS_EQUAL
        return self.emit(op, [left, right] if operator[0] == "<" else [right, left], self.site(node.at))

    def excerpt(self, node: Node) -> str:
        return self.source.excerpt(node.start, node.end)

    # Bits.

    def bits(self, node: Node) -> Value:
        if isinstance(node, tree.Unary) and node.operator == "~":
            return self.emit(ops.BIT_XOR, [self.bits(node.operand), self.constant(Bits(0xFFFFFFFF))])
        first, links = tree.chain(node, tree.BIT_OPERATORS)
        if not links:
            return self.to_bits(self.value(node), node.start)
        result = self.bits(first)
        for link in links:
            result = self.emit(BITWISE[link.operator], [result, self.bits(link.right)])
        return result

    def to_bits(self, value: Value, offset: int) -> Value:
        if value.kinds == kinds.BITS:
            return value
        if value.op is ops.CONSTANT and value.kinds & kinds.NUMBER:
            return self.constant(Bits(self.shared.model.to_bits(value.aux)))
        return self.emit(ops.TO_BITS, [value], self.site(offset))

    def from_bits(self, bits: Value, last_operator: str, offset: int) -> Value:
        op = ops.FROM_UNSIGNED_BITS if last_operator == ">>>" else ops.FROM_BITS
        return self.emit(op, [bits], self.site(offset))

    def _is_zero(self, bits: Value) -> Value:
        return self.emit(ops.SAME, [bits, self.constant(Bits(0))])

    # Equality.

    def _equal(self, node: tree.Binary) -> Value:
        sides = (node.left, node.right)
        if self.shared.model.word_bytes == 4 and any(map(tree.is_bit_tree, sides)):
            return self._equal_bits(node)
        operands = [self.value(side) for side in sides]
        return self.emit(ops.SAME if self.null in operands else ops.EQUAL, operands)

    def _equal_bits(self, node: tree.Binary) -> Value:
        """Compare without making a number of the tree, which may be out of range."""
        sides = (node.left, node.right)
        values = [self.bits(side) if tree.is_bit_tree(side) else self.value(side) for side in sides]
        tagged = next((value for value in values if value.kinds != kinds.BITS), None)
        # The same word is two different numbers if its top bit is set, and only one side reads that as a sign.
        signs_differ = _is_unsigned(node.left) != _is_unsigned(node.right) and not any(
            value.op is ops.CONSTANT and (value.kinds == kinds.BITS or (value.kinds == kinds.INT and value.aux >= 0))
            for value in values
        )
        if not signs_differ and (tagged is None or tagged.kinds == kinds.INT):
            return self.emit(ops.SAME, [self.to_bits(value, node.at) for value in values])
        unequal, done = self.label(), self.label()
        if tagged is not None:
            self._require(self.is_kind(tagged, kinds.INT), unequal)
        words = [self.to_bits(value, node.at) for value in values]
        if signs_differ:
            self._require(self._is_zero(self.emit(ops.BIT_AND, [words[0], self.constant(Bits(_SIGN_BIT))])), unequal)
        self.jump(done, self.emit(ops.SAME, words))
        self.enter(unequal)
        self.jump(done, self.constant(False))
        return self.enter(done)

    def _require(self, condition: Value, otherwise: Label) -> None:
        holds = self.label()
        self.branch(condition, holds, otherwise)
        self.enter(holds)

    # Conditions.

    def truthy(self, value: Value) -> Value:
        if value.op is ops.CONSTANT:
            return self.constant(bool(value.aux))
        return self.emit(ops.TRUTHY, [value]) if value.kinds & ~kinds.LOGICAL else value

    def negation(self, node: Node) -> Value:
        if tree.is_bit_tree(node):
            return self._is_zero(self.bits(node))
        if isinstance(node, tree.Binary) and node.operator in ("&&", "||"):
            return self.conditional([(node, tree.Literal(False))], tree.Literal(True))
        return self.emit(ops.NOT, [self.truthy(self.value(node))])

    def test(self, node: Node, if_true: Label, if_false: Label) -> None:
        if isinstance(node, tree.Unary) and node.operator == "!":
            self.test(node.operand, if_false, if_true)
        elif tree.is_bit_tree(node):
            self.branch(self._is_zero(self.bits(node)), if_false, if_true)
        elif isinstance(node, tree.Binary) and node.operator == "!=":
            self.branch(self._equal(node), if_false, if_true)
        elif isinstance(node, tree.Binary) and node.operator in ("&&", "||"):
            ran_once = self.runs_once
            *earlier, last = _operands(node)
            for operand in earlier:
                onward = self.label()
                self.test(operand, *((onward, if_false) if node.operator == "&&" else (if_true, onward)))
                self.enter(onward)
                self.runs_once = False
            self.test(last, if_true, if_false)
            self.runs_once = ran_once
        else:
            self.branch(self.truthy(self.value(node)), if_true, if_false)

    def _short_circuit(self, node: tree.Binary) -> Value:
        done = self.label()
        ran_once = self.runs_once
        *earlier, last = _operands(node)
        for operand in earlier:
            if node.operator == "&&" and tree.is_bit_tree(operand):
                self.leave_if(self._is_zero(self.bits(operand)), True, done, self.constant(0))
            else:
                value = self.value(operand)
                self.leave_if(self.truthy(value), node.operator == "||", done, value)
            self.runs_once = False
        self.jump(done, self.value(last))
        self.runs_once = ran_once
        return self.enter(done)

    def leave_if(self, condition: Value, outcome: bool, done: Label, result: Value) -> None:
        """Go to `done` with the result if the condition has that outcome, and otherwise go on."""
        leave, onward = self.label(), self.label()
        self.branch(condition, *((leave, onward) if outcome else (onward, leave)))
        self.enter(leave)
        self.jump(done, result)
        self.enter(onward)

    def conditional(self, arms: list[tuple[Node, Node]], otherwise: Node) -> Value:
        done = self.label()
        ran_once, self.runs_once = self.runs_once, False
        for condition, result in arms:
            chosen, onward = self.label(), self.label()
            self.test(condition, chosen, onward)
            self.enter(chosen)
            self.jump(done, self.value(result))
            self.enter(onward)
        self.jump(done, self.value(otherwise))
        self.runs_once = ran_once
        return self.enter(done)
