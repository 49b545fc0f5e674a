"""Build calls: of functions, of methods and proxies, of primitives, and of the intrinsics that have a special form."""

from typing import Final

from toolchain.errors import InternalError
from toolchain.mcode import kinds, ops
from toolchain.mcode.builder.operators import Operators
from toolchain.mcode.builder.removals import match_removal
from toolchain.mcode.effects import Op
from toolchain.mcode.intrinsics import INTRINSICS, LOG_CHANNEL, REMOVAL, VM_STATS
from toolchain.mcode.ir import Site, Value
from toolchain.mcode.primitives import all_primitives
from toolchain.resolve.forms import KINDS_BY_NAME
from toolchain.resolve.modules import gives_record
from toolchain.resolve.units import ProgramIndex
from toolchain.syntax import tree
from toolchain.syntax.expressions import MAX_PARAMETERS
from toolchain.syntax.tree import Node

# A literal's further elements are added one by one, so that few values are live at once.
MAX_LITERAL_OPERANDS: Final = 32

_EXACT_DIVISIONS: Final = {"floor": ops.FLOOR_DIVIDE, "whole": ops.WHOLE_DIVIDE}
_KIND_FORMS: Final = {"is_int": kinds.INT, "is_fraction": kinds.FRACTION}


def primitive_named(name: str) -> Op:
    if name not in all_primitives():
        raise InternalError(f"the primitive {name} is not declared")
    return all_primitives()[name]


class Calls(Operators):
    go_state: Value  # GO_ENTER's result

    def bits(self, node: Node) -> Value:
        # A primitive that gives raw bits keeps all 32 inside a tree of bit operators.
        name = tree.intrinsic_name(node.callee) if isinstance(node, tree.Call) else None
        op = all_primitives().get(name[2:]) if name and name.startswith("$$") else None
        if isinstance(node, tree.Call) and op and op.result == kinds.BITS:
            return self._primitive(op, node.arguments, self.site(node.start))
        return super().bits(node)

    def values(self, nodes: list[Node]) -> list[Value]:
        return [self.value(node) for node in nodes]

    def intrinsic(self, name: str) -> Value:
        if name not in INTRINSICS:
            raise InternalError(f"the library does not define {name}")
        return self.constant(self.shared.library.intrinsic(INTRINSICS[name]))

    def call(self, node: tree.Call, is_go: bool = False) -> Value:
        """Build the call and give its result. A `go` returns that result too, unless the call has a special form."""
        callee = node.callee
        site = self.site(callee.end - len(callee.key) if isinstance(callee, tree.Field) else node.start)
        site = site._replace(detail=self.excerpt(callee))
        name = tree.intrinsic_name(callee)
        if name and (special := self._special_call(name, node, site)):
            return special
        if isinstance(callee, tree.Field) and name not in INTRINSICS:
            return self._method_call(callee, node.arguments, site, is_go)
        if isinstance(callee, tree.Index) and callee.key:
            this = self.value(callee.receiver)
            place = self.site(callee.receiver.end, self.excerpt(callee.receiver))
            function = self.emit(ops.GET_INDEX, [this, self.value(callee.key)], place)
        else:
            this, function = self.null, self.value(callee)
        return self._invoke(function, this, self.values(node.arguments), site, is_go)

    def _invoke(self, function: Value, this: Value, arguments: list[Value], site: Site, is_go: bool = False) -> Value:
        count = self.constant(len(arguments))
        if len(arguments) > MAX_PARAMETERS:
            self.emit(ops.REFUSE_CALL, [function, count], site)
            self.stop()
        elif is_go:
            padding = [self.null] * (MAX_PARAMETERS - len(arguments))
            self.give(self.emit(ops.GO, [self.go_state, count, function, this, *arguments, *padding], site))
        else:
            return self.emit(ops.CALL, [function, this, *arguments], site)
        return self.null

    def _method_call(self, callee: tree.Field, argument_nodes: list[Node], site: Site, is_go: bool) -> Value:
        receiver, key = self.value(callee.receiver), self.constant(callee.key)
        method = self.emit(ops.GET_METHOD, [receiver, key], site._replace(detail=self.excerpt(callee.receiver)))
        arguments = self.values(argument_nodes)
        if gives_record(callee.receiver):
            return self._invoke(method, receiver, arguments, site, is_go)
        proxy, ordinary, done = self.label(), self.label(), self.label()
        self.branch(self.is_kind(receiver, kinds.FUNCTION), proxy, ordinary)
        self.enter(ordinary)
        self.jump(done, self._invoke(method, receiver, arguments, site, is_go))
        proxy.block.cold = True
        self.enter(proxy)
        packed = self.emit(ops.NEW_ARRAY, arguments[:MAX_LITERAL_OPERANDS], site)
        for argument in arguments[MAX_LITERAL_OPERANDS:]:
            self.emit(ops.PUSH, [packed, argument], site)
        self.jump(done, self._invoke(receiver, self.null, [key, packed], site, is_go))
        return self.enter(done)

    def _special_call(self, name: str, node: tree.Call, site: Site) -> Value | None:
        arguments = node.arguments
        if isinstance(node.unit, ProgramIndex):
            operands = [self.value(arguments[0]), self.constant(node.unit.number)]
            return self._invoke(self.intrinsic("$start"), self.null, operands, site)
        if node.unit is not None:
            return self.use(node.unit, site)
        if name.startswith("$$"):
            return self._primitive_call(name[2:], arguments, site)
        if name in ("print", "log.console"):
            return self._print(self.values(arguments), site)
        if name.startswith("log."):
            channel = self.constant(self.shared.library.intrinsic(LOG_CHANNEL))
            operands = [self.constant(name.removeprefix("log.")), self._joined(self.values(arguments), site)]
            return self._invoke(channel, self.null, operands, site)
        if name == "$runtime.vm_stats":
            return self._invoke(self.constant(self.shared.library.intrinsic(VM_STATS)), self.null, [], site)
        if name == "array" and self.shared.optimise and (removal := match_removal(node)):
            without = self.constant(self.shared.library.intrinsic(REMOVAL))
            return self._invoke(without, self.null, self.values(list(removal)), site)
        if name in ("min", "max") and len(arguments) > 2:
            result, *others = self.values(arguments)
            for other in others:
                result = self._invoke(self.intrinsic(name), self.null, [result, other], site)
            return result
        match arguments:
            case [tree.Binary(operator="/") as division] if name in _EXACT_DIVISIONS:
                operands = self.values([division.left, division.right])
                return self.emit(_EXACT_DIVISIONS[name], operands, self.site(division.at))
        return None

    def _print(self, values: list[Value], site: Site) -> Value:
        *earlier, last = values or [self.constant("")]
        for value in earlier:
            self.emit(ops.PRINT, [value, self.constant(ord(" "))], site)
        self.emit(ops.PRINT, [last, self.constant(ord("\n"))], site)
        return self.null

    def _joined(self, values: list[Value], site: Site) -> Value:
        """One value as it is, or several as `print` would show them."""
        if len(values) <= 1:
            return values[0] if values else self.constant("")
        result = self.to_text(values[0], site)
        for value in values[1:]:
            result = self.emit(ops.ADD, [result, self.constant(" ")], site)
            result = self.emit(ops.ADD, [result, self.to_text(value, site)], site)
        return result

    def to_text(self, value: Value, site: Site) -> Value:
        is_text = value.kinds & kinds.ANY == kinds.TEXT
        return value if is_text else self.emit(ops.TO_TEXT, [value], site)

    def _primitive_call(self, name: str, arguments: list[Node], site: Site) -> Value:
        if name == "is_kind":
            wanted = {KINDS_BY_NAME[kind] for kind in str(tree.constant_key(arguments[1])).split()}
            return self.is_kind(self.value(arguments[0]), sum(wanted))
        if name in _KIND_FORMS:
            return self.is_kind(self.value(arguments[0]), _KIND_FORMS[name])
        if name == "log_channels":
            return self.constant(self.shared.log_channels)
        if name == "call_with":
            return self.emit(ops.CALL, self.values(arguments), site)
        if name == "call_back":
            function, *rest = self.values(arguments)
            return self.emit(ops.CALL_BACK, [function, self.null, *rest], site)
        op = primitive_named(name)
        result = self._primitive(op, arguments, site)
        if op.result == kinds.BITS:
            return self.emit(ops.FROM_BITS, [result], site)
        return result if op.result else self.null

    def _primitive(self, op: Op, arguments: list[Node], site: Site) -> Value:
        pairs = zip(arguments, op.operand_kinds or (), strict=True)
        operands = [self.bits(node) if wanted == kinds.BITS else self.value(node) for node, wanted in pairs]
        return self.emit(op, operands, site)
