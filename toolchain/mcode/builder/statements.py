"""Build statements, and whole functions with their parameters and handlers."""

from typing import Final

from toolchain.mcode import ops
from toolchain.mcode.builder.expressions import Expressions
from toolchain.mcode.builder.flow import Label
from toolchain.mcode.constants import Marker
from toolchain.mcode.ir import Value
from toolchain.resolve.scopes import Scope, Storage
from toolchain.syntax import tree
from toolchain.syntax.tree import Node

UNNAMED: Final = "function"


class FunctionBuilder(Expressions):
    loops: dict[tree.Loop, tuple[Label, Label]]  # where `continue` and `break` go
    is_module = False  # it is the body of a module, whose result is made stone
    has_returned = False

    def build(self, node: tree.Function) -> None:
        scope = self.scope
        variables = [scope.callee, scope.this, *(parameter.name.variable for parameter in node.parameters)]
        pairs = zip(variables, self.function.parameters, strict=True)
        self._begin(node.start)
        self.declare_variables({variable: value for variable, value in pairs if variable}, node.start)
        for name, default in node.parameters:
            if default:
                self._apply_default(name, default)
        if scope.guarded and node.handler is not None:
            self._attempt(node, scope.guarded)
            self._end(node.handler)
        else:
            self._end(node.body)

    def _begin(self, offset: int) -> None:
        self.loops = {}
        if self.scope.has_go:
            self.function.has_go = True
            self.go_state = self.emit(ops.GO_ENTER, [], self.site(offset))

    def _end(self, body: list[Node]) -> None:
        self._statements(body)
        self.give(self.null)
        self.finish()

    def _apply_default(self, name: tree.Name, default: Node) -> None:
        assert name.variable is not None
        missing, done = self.label(), self.label()
        self.branch(self.emit(ops.SAME, [self.read(name.variable), self.null]), missing, done)
        self.enter(missing)
        self.write(name.variable, self.value(default), name.start)
        self.jump(done)
        self.enter(done)

    def _attempt(self, node: tree.Function, guarded: Scope) -> None:
        """Run the body and return its result; go on only if it disrupts."""
        body = self._inner(self.function.name, 0, node, guarded)
        body._begin(node.start)
        body.declare_variables({}, node.start)
        body._end(node.body)
        result = self.emit(ops.ATTEMPT, [self._function_value(body)], self.function.site)
        disrupted, finished = self.label(), self.label()
        self.branch(self.emit(ops.SAME, [result, self.constant(Marker.DISRUPTED)]), disrupted, finished)
        self.enter(finished)
        self.give(result)
        self.enter(disrupted)

    def closure(self, node: tree.Function) -> Value:
        if not self.is_reachable:
            return self.null
        inner = self._inner(node.name or UNNAMED, len(node.parameters), node, node.scope)
        inner.build(node)
        return self._function_value(inner)

    def _inner(self, name: str, arity: int, node: tree.Function, scope: Scope) -> "FunctionBuilder":
        function = self.shared.new_function(name, arity, self.source, node.start)
        return FunctionBuilder(function, scope, self.source, self.actor)

    def _function_value(self, inner: "FunctionBuilder") -> Value:
        captures = [self.captured(variable) for variable in inner.scope.captures]
        site = inner.function.site._replace(function=self.function.name)
        return self.emit(ops.NEW_FUNCTION, captures, site, inner.function)

    def _statements(self, body: list[Node]) -> None:
        for node in body:
            if not self.is_reachable:
                return
            match node:
                case tree.Declare():
                    assert node.name.variable is not None
                    build = self.stone_value if node.name.variable.becomes_stone else self.value
                    write = self.reassign if node.name.variable.keyword == "for" else self.write  # it may be in a loop
                    write(node.name.variable, build(node.value), node.start)
                case tree.If() | tree.Loop():
                    self._compound(node)
                case tree.Return():
                    self._return(node)
                case tree.Jump():
                    self.jump(self.loops[node.loop][node.is_break])
                case tree.Disrupt():
                    self.emit(ops.DISRUPT, [], self.site(node.start))
                    self.stop()
                case _:
                    self.value(node)

    def _compound(self, node: tree.If | tree.Loop) -> None:
        ran_once, self.runs_once = self.runs_once, False
        if isinstance(node, tree.If):
            self._if(node)
        else:
            self._loop(node)
        # What a module skips by returning early has not run when its user goes on.
        self.runs_once = ran_once and not (self.is_module and self.has_returned)

    def _if(self, node: tree.If) -> None:
        done = self.label()
        for index, (condition, body) in enumerate(node.arms, 1):
            chosen = self.label()
            onward = self.label() if node.otherwise or index < len(node.arms) else done
            self.test(condition, chosen, onward)
            self.enter(chosen)
            self._statements(body)
            self.jump(done)
            self.enter(onward)
        if node.otherwise:
            self._statements(node.otherwise)
            self.jump(done)
            self.enter(done)

    def _loop(self, node: tree.Loop) -> None:
        again, done = self.loops[node] = self.label(), self.label()
        header, phis = self.open_loop(variable for variable in node.assigned if variable.storage is Storage.LOCAL)
        if node.condition and node.tests_first:
            body = self.label()
            self.test(node.condition, body, done)
            self.enter(body)
        self._statements(node.body)
        if again.bindings:
            self.jump(again)
            self.enter(again)
        if node.step:
            self.value(node.step)
        if node.condition and not node.tests_first:
            self.test(node.condition, header, done)
        self.jump(header)
        self.close_loop(header, phis)
        del self.loops[node]
        self.enter(done)

    def _return(self, node: tree.Return) -> None:
        self.has_returned = True
        if node.value is None:
            self.give(self.null)
        elif node.is_go and isinstance(node.value, tree.Call):
            self.give(self.call(node.value, is_go=True))
        else:
            self.give(self.stone_value(node.value) if self.is_module else self.value(node.value))
