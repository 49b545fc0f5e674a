"""Build names, literals, fields, elements and assignments, and dispatch every other expression."""

from abc import abstractmethod
from typing import Final, NamedTuple

from toolchain.mcode import ops
from toolchain.mcode.builder.calls import MAX_LITERAL_OPERANDS, Calls, primitive_named
from toolchain.mcode.builder.operators import ARITHMETIC, BITWISE
from toolchain.mcode.constants import Constant, Shape, StaticArray
from toolchain.mcode.effects import Op
from toolchain.mcode.intrinsics import INTRINSICS
from toolchain.mcode.ir import Site, Value
from toolchain.resolve.constants import NotConstant, pi_in
from toolchain.syntax import tree
from toolchain.syntax.tree import Node

_LONG_ARRAY: Final = 256
_ACTOR_VALUES: Final = {"$self": "actor_self", "$overling": "actor_overling"}


class _Member(NamedTuple):
    """A field or element whose receiver and key are computed."""

    getter: Op
    setter: Op
    operands: list[Value]
    site: Site


class Expressions(Calls):
    @abstractmethod
    def closure(self, node: tree.Function) -> Value:
        """Build an inner function, and make its value."""

    def value(self, node: Node) -> Value:
        match node:
            case tree.Name():
                return self.read(node.variable) if node.variable else self._intrinsic_value(node)
            case tree.Number() | tree.Literal() | tree.Pattern():
                return self.constant(node.value)
            case tree.Binary():
                return self.binary(node)
            case tree.Field() if (name := tree.intrinsic_name(node)) in INTRINSICS or name == "log.console":
                return self.intrinsic(name if name in INTRINSICS else "print")
            case tree.Field() | tree.Index():
                member = self._member(node)
                return self.emit(member.getter, member.operands, member.site)
            case tree.Call(arguments=[literal]) if self.runs_once and tree.intrinsic_name(node.callee) == "stone":
                return self._static(literal) or self.call(node)
            case tree.Call():
                return self.call(node)
            case tree.Assign():
                return self._assign(node)
            case tree.Unary():
                return self._unary(node)
            case tree.Function():
                return self.closure(node)
            case tree.Array() | tree.Record():
                return self._literal(node, becomes_stone=False)
            case tree.Conditional():
                return self.conditional(node.arms, node.otherwise)
        assert isinstance(node, tree.Template)
        return self._template(node)

    def _intrinsic_value(self, node: tree.Name) -> Value:
        if node.text == "pi":
            return self.constant(pi_in(self.shared.model))
        if node.text in _ACTOR_VALUES:
            return self.emit(primitive_named(_ACTOR_VALUES[node.text]), [], self.site(node.start))
        return self.intrinsic(node.text)

    def _unary(self, node: tree.Unary) -> Value:
        if node.operator == "!":
            return self.negation(node.operand)
        if node.operator == "~":
            return self.from_bits(self.bits(node), node.operator, node.start)
        if node.operator == "delete":
            assert isinstance(node.operand, tree.Field | tree.Index)
            member = self._member(node.operand)
            self.emit(ops.DELETE_KEY, member.operands, member.site)
            return self.constant(True)
        operands = [self.constant(0), self.value(node.operand)]
        return self.emit(ops.SUBTRACT, operands if node.operator == "-" else operands[::-1], self.site(node.start))

    def _template(self, node: tree.Template) -> Value:
        result = None
        for part in node.parts:
            site = self.site(part.start)
            text = self.to_text(self.value(part), site)
            result = self.emit(ops.ADD, [result, text], site) if result else text
        assert result is not None
        return result

    # Fields, elements and assignments.

    def _member(self, node: tree.Field | tree.Index) -> _Member:
        receiver, detail = self.value(node.receiver), self.excerpt(node.receiver)
        if isinstance(node, tree.Field):
            site = self.site(node.end - len(node.key), detail)
            return _Member(ops.GET_FIELD, ops.SET_FIELD, [receiver, self.constant(node.key)], site)
        site = self.site(node.receiver.end, detail)
        if node.key is None:
            return _Member(ops.POP, ops.PUSH, [receiver], site)
        return _Member(ops.GET_INDEX, ops.SET_INDEX, [receiver, self.value(node.key)], site)

    def _assign(self, node: tree.Assign) -> Value:
        target = node.target
        member = self._member(target) if isinstance(target, tree.Field | tree.Index) else None
        if not node.operator:
            return self._store(target, member, self.value(node.value))
        old = self.emit(member.getter, member.operands.copy(), member.site) if member else self.value(target)
        if node.operator in ARITHMETIC:
            new = self.emit(ARITHMETIC[node.operator], [old, self.value(node.value)], self.site(node.start))
        elif node.operator in BITWISE:
            bits = self.emit(BITWISE[node.operator], [self.to_bits(old, node.start), self.bits(node.value)])
            new = self.from_bits(bits, node.operator, node.start)
        else:
            done = self.label()
            ran_once, self.runs_once = self.runs_once, False
            self.leave_if(self.truthy(old), node.operator == "||", done, old)
            self.jump(done, self._store(target, member, self.value(node.value)))
            self.runs_once = ran_once
            return self.enter(done)
        self._store(target, member, new)
        return old if node.gives_old else new

    def _store(self, target: Node, member: _Member | None, value: Value) -> Value:
        if member:
            self.emit(member.setter, [*member.operands, value], member.site)
        else:
            assert isinstance(target, tree.Name) and target.variable
            self.reassign(target.variable, value, target.start)
        return value

    # Arrays and records.

    def stone_value(self, node: Node) -> Value:
        """Build an expression whose value is made stone at once, so that its constant parts can stay in ROM."""
        if isinstance(node, tree.Array | tree.Record):
            return self._static(node) or self._literal(node, becomes_stone=True)
        return self.value(node)

    def _static(self, node: Node) -> Value | None:
        try:
            literal: Constant = self.shared.evaluator.evaluate(node)
        except NotConstant:
            return None
        return self.constant(literal)

    def _table(self, node: tree.Array, site: Site) -> Value | None:
        """A long array that is mostly constant is copied from ROM, and then its other elements are set."""
        statics = [self._static(element) for element in node.elements]
        if 2 * statics.count(None) > len(statics):
            return None
        template = StaticArray([static.aux if static else None for static in statics])
        array = self.emit(ops.THAW, [self.constant(template)], site)
        for index, element in enumerate(node.elements):
            if not statics[index]:
                self.emit(ops.SET_INDEX, [array, self.constant(index), self.value(element)], site)
        return array

    def _literal(self, node: tree.Array | tree.Record, becomes_stone: bool) -> Value:
        site = self.site(node.start)
        if node.size > MAX_LITERAL_OPERANDS and (static := self._static(node)):
            return self.emit(ops.THAW, [static], site)
        build = self.stone_value if becomes_stone else self.value
        if isinstance(node, tree.Array) and len(node.elements) > _LONG_ARRAY and (table := self._table(node, site)):
            return table
        if isinstance(node, tree.Array):
            first, rest = node.elements[:MAX_LITERAL_OPERANDS], node.elements[MAX_LITERAL_OPERANDS:]
            array = self.emit(ops.NEW_ARRAY, [build(element) for element in first], site, len(rest) or None)
            for element in rest:
                self.emit(ops.PUSH, [array, build(element)], site)
            return array
        fields: dict[str, Value] = {}
        for key_node, value_node in node.fields[:MAX_LITERAL_OPERANDS]:
            key = tree.constant_key(key_node)
            if key is None or key in fields:
                break
            fields[key] = build(value_node)
        record = self.emit(ops.NEW_RECORD, list(fields.values()), site, Shape(tuple(fields)))
        for key_node, value_node in node.fields[len(fields) :]:
            op = ops.SET_INDEX if tree.constant_key(key_node) is None else ops.SET_FIELD
            self.emit(op, [record, self.value(key_node), build(value_node)], self.site(key_node.start))
        return record
