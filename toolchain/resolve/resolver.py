"""Bind each name of a file to its variable, and find every error that is not one of syntax.

What passes here always builds, and nothing later may refuse a program: so what compiles never depends on the optimiser.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from toolchain.mcode import kinds
from toolchain.mcode.constants import Bits
from toolchain.mcode.intrinsics import INTRINSICS
from toolchain.numbers import Model
from toolchain.resolve import forms
from toolchain.resolve.module_calls import check_module_call
from toolchain.resolve.scopes import NEVER, Scope, Storage, Variable
from toolchain.resolve.units import Unit
from toolchain.syntax import habits, tree
from toolchain.syntax.diagnostics import Diagnostics
from toolchain.syntax.parser import ParsedFile
from toolchain.syntax.source import Source
from toolchain.syntax.tree import Node
from toolchain.wording import did_you_mean

_ALL_OPERATORS = tree.BIT_OPERATORS | tree.COMPARISON_OPERATORS | {*"+-*/%,", "**", "&&", "||"}


class Surroundings(NamedTuple):
    model: Model
    diagnostics: Diagnostics
    is_library: bool  # the file may call primitives
    # Gives the file that `use` or `$start` names with this literal, or reports why it cannot.
    find_unit: Callable[[str, tree.Literal], Unit | None]


class Resolver:
    def __init__(self, source: Source, file: ParsedFile, surroundings: Surroundings) -> None:
        self.source = source
        self.file = file
        self.surroundings = surroundings
        self.scope = file.body.scope = Scope(None, 0)
        self.loops: list[tree.Loop] = []
        self.has_handler = False
        self.file_returns: list[tree.Return] = []
        self.file_acts = False  # the file's own code, outside its functions, may change an array or a record
        self.fields: list[tuple[tree.Field, bool]] = []  # with whether each is called
        self.calls: list[tree.Call] = []
        this = Variable("this", "parameter", self.scope)
        this.storage = Storage.STATIC
        self.visible: list[dict[str, Variable]] = [{"this": this}]  # innermost last
        self.definitions = self._open(file.body.body, {})

    def resolve_file(self) -> None:
        self._statements(self.file.body.body)
        self._close()
        self._check_receivers()
        for key, fault in dict.fromkeys(found for call in self.calls for found in check_module_call(call)):
            self.report(key, *fault)

    def resolve_expression(self, node: Node) -> None:
        """Resolve one of the file's definitions alone."""
        self._expression(node)
        self._check_receivers()

    def report(self, node: Node, message: str, hint: str = "") -> None:
        self.surroundings.diagnostics.add(self.source, node.start, node.end, message, hint)

    def _line(self, node: Node) -> int:
        return self.source.place(node.start)[0]

    # Declarations.

    def _open(self, body: list[Node], parameters: dict[str, Variable]) -> dict[str, Variable]:
        """Make all of a body's variables visible at once, since an inner function may name a later one."""
        names: dict[str, Variable] = {}
        direct = set(body)
        for declaration in (node for node in tree.statements(body) if isinstance(node, tree.Declare)):
            name = declaration.name
            variable = names.get(name.text)
            if name.text in parameters:
                self.report(name, f"`{name.text}` is already a parameter", "choose another name")
            if variable is None:
                variable = names[name.text] = Variable(name.text, declaration.keyword, self.scope, declaration)
                variable.cell_at_entry = declaration not in direct
            elif {variable.keyword, declaration.keyword} in ({"for"}, {"for", "var"}):
                variable.keyword = "var" if declaration.keyword == "var" else variable.keyword
            else:
                assert variable.declaration is not None
                hint = (
                    f"to change it, write `{name.text} = ...`" if variable.keyword != "def" else "choose another name"
                )
                self.report(name, f"`{name.text}` is already declared on line {self._line(variable.declaration)}", hint)
            name.variable = variable
        self.visible.append(names)
        return names

    def _close(self) -> None:
        for variable in self.visible.pop().values():
            variable.choose_storage()

    def _function(self, node: tree.Function, defined_as: tree.Declare | None = None) -> None:
        outside = self.scope, self.loops, self.has_handler
        depth = len(self.visible)
        scope = node.scope = Scope(self.scope, node.start)
        self.scope, self.loops, self.has_handler = scope, [], node.handler is not None
        own: dict[str, Variable] = {}
        if not node.is_arrow:
            own["this"] = scope.this = Variable("this", "parameter", scope)
        if own_name := node.own_name or (defined_as.name if defined_as else None):
            scope.callee = Variable(own_name.text, "def", scope, tree.Declare("def", own_name, node))
            scope.callee.is_declared = True
            own[own_name.text] = scope.callee
        self.visible.append(own)
        parameters = self._parameters(node)
        if node.handler is not None:
            self.scope = scope.guarded = Scope(scope, node.end)
        self._open(node.body, parameters)
        self._statements(node.body)
        if node.handler is not None:
            self.scope = scope
            self._open(node.handler, parameters)
            self._statements(node.handler)
        while len(self.visible) > depth:
            self._close()
        self.scope, self.loops, self.has_handler = outside

    def _parameters(self, node: tree.Function) -> dict[str, Variable]:
        names: dict[str, Variable] = {}
        self.visible.append(names)
        for name, _ in node.parameters:
            if name.text in names:
                self.report(name, f"two parameters are called `{name.text}`", "choose another name")
            name.variable = names[name.text] = Variable(name.text, "parameter", self.scope)
        for name, default in node.parameters:
            if default:
                self._expression(default)
                self._note_assignment(names[name.text], default)
        return names

    def _note_assignment(self, variable: Variable, node: Node) -> None:
        if variable.owner is not self.scope:
            variable.settled_at = NEVER
            return
        variable.settled_at = max(variable.settled_at, (self.loops[0] if self.loops else node).end)
        for loop in self.loops:
            loop.assigned[variable] = None

    # Statements.

    def _statements(self, body: list[Node]) -> None:
        for node in body:
            match node:
                case tree.Declare():
                    self._declare(node)
                case tree.If():
                    for condition, arm in node.arms:
                        self._expression(condition)
                        self._statements(arm)
                    self._statements(node.otherwise)
                case tree.Loop():
                    self._loop(node)
                case tree.Return():
                    self._return(node)
                case tree.Jump() | tree.Disrupt():
                    pass
                case _:
                    self._expression(node)

    def _declare(self, node: tree.Declare) -> None:
        variable = node.name.variable
        assert variable is not None
        if isinstance(node.value, tree.Function) and node.keyword == "def" and self.scope.parent:
            self._function(node.value, defined_as=node)
        else:
            self._expression(node.value)
        variable.is_declared = True
        variable.users[self.scope] = None
        self._note_assignment(variable, node)

    def _loop(self, node: tree.Loop) -> None:
        self.loops.append(node)
        if node.condition and node.tests_first:
            self._expression(node.condition)
        self._statements(node.body)
        if node.step:
            self._expression(node.step)
        if node.condition and not node.tests_first:
            self._expression(node.condition)
        self.loops.pop()

    def _return(self, node: tree.Return) -> None:
        if node.value:
            self._expression(node.value)
        if node.is_go and self.has_handler:
            hint = "write `return` in its place: the handler has to stay until the call ends"
            self.report(node, "`go` cannot be used in a function that has a `disruption` handler", hint)
        self.scope.has_go |= node.is_go
        if self.scope.parent is None:
            self.file_returns.append(node)

    # Expressions.

    def _expression(self, node: Node) -> None:
        if self.scope.parent is None and not self.file_acts:
            self.file_acts = self._may_change_something(node)
        match node:
            case tree.Name():
                self._name(node)
            case tree.Number():
                self._number(node)
            case tree.Binary():
                self._binary(node)
            case tree.Field():
                self._field(node, is_called=False)
            case tree.Call():
                self._call(node)
            case tree.Index():
                self._expressions([node.receiver, node.key] if node.key else [node.receiver])
            case tree.Assign():
                self._assign(node)
            case tree.Unary():
                self._operand(node.operand, is_bits=node.operator == "~")
            case tree.Function():
                self._function(node)
            case tree.Array():
                self._expressions(node.elements)
            case tree.Record():
                self._expressions([part for field in node.fields for part in field])
            case tree.Template():
                self._expressions(node.parts)
            case tree.Conditional():
                self._expressions([*(part for arm in node.arms for part in arm), node.otherwise])
            case tree.Pattern():
                self._pattern(node)

    def _may_change_something(self, node: Node) -> bool:
        match node:
            case tree.Call():
                return self._free_name(node.callee) != "use"
            case tree.Assign() | tree.Index(key=None) | tree.Unary(operator="delete"):
                return True
        return False

    def _expressions(self, nodes: list[Node]) -> None:
        for node in nodes:
            self._expression(node)

    def _binary(self, node: tree.Binary) -> None:
        first, links = tree.chain(node, _ALL_OPERATORS)
        self._operand(first, self._takes_bits(links[0], beside=links[0].right))
        for link in links:
            self._operand(link.right, self._takes_bits(link, beside=link.left))

    def _takes_bits(self, node: tree.Binary, beside: Node) -> bool:
        if node.operator in tree.EQUALITY_OPERATORS:
            return self.surroundings.model.word_bytes == 4 and tree.is_bit_tree(beside)
        return node.operator in tree.BIT_OPERATORS

    def _operand(self, node: Node, is_bits: bool) -> None:
        if is_bits and isinstance(node, tree.Number) and node.exact.denominator == 1:
            whole = node.exact.numerator
            if -(1 << 31) <= whole < kinds.INT_MIN or kinds.INT_MAX < whole < 1 << 32:
                node.value = Bits(whole & 0xFFFFFFFF)
                return
        self._expression(node)

    def _number(self, node: tree.Number) -> None:
        exact = node.exact
        if isinstance(exact, int) and kinds.INT_MIN <= exact <= kinds.INT_MAX:
            node.value = exact
            return
        try:
            node.value = self.surroundings.model.literal(Fraction(exact))
        except ValueError as error:
            node.value = 0
            message, _, hint = str(error).partition(": ")
            if isinstance(exact, int) and 0 < exact < 1 << 32:
                hint += "; only beside a bit operator may a literal be as large as 0xFFFFFFFF"
            self.report(node, message, hint)

    def _pattern(self, node: tree.Pattern) -> None:
        from toolchain.patterns import compile_pattern

        try:
            node.value = compile_pattern(node.text, node.flags)
        except ValueError as error:
            node.value = None
            message, offset = error.args
            start = node.start + 1 + offset
            self.surroundings.diagnostics.add(self.source, start, start + 1, message)

    def _look_up(self, name: str) -> Variable | None:
        for names in reversed(self.visible):
            if name in names:
                return names[name]
        return None

    def _free_name(self, node: Node) -> str | None:
        return node.text if isinstance(node, tree.Name) and not self._look_up(node.text) else None

    def _name(self, node: tree.Name) -> None:
        variable = node.variable = self._look_up(node.text)
        if variable is None:
            self._intrinsic(node)
            return
        if not variable.is_declared and variable.owner is self.scope:
            assert variable.declaration is not None
            message = f"`{node.text}` is used before its declaration on line {self._line(variable.declaration)}"
            hides = f"it hides the outer `{node.text}` in the whole function: choose another name"
            is_outer = node.text in INTRINSICS or sum(node.text in names for names in self.visible) > 1
            self.report(node, message, hides if is_outer else "move the declaration above this line")
        function = variable.owner.parent
        if function and function.guarded is variable.owner and not self._is_inside(variable.owner):
            # The handler sees it, perhaps before the body has declared it.
            variable.owner, variable.settled_at, variable.cell_at_entry = function, NEVER, True
        variable.users[self.scope] = None

    def _is_inside(self, outer: Scope) -> bool:
        scope: Scope | None = self.scope
        while scope and scope is not outer:
            scope = scope.parent
        return scope is outer

    def _intrinsic(self, node: tree.Name) -> None:
        name = node.text
        if name in forms.FIXED_FORMS:
            self.report(node, f"`{name}` is not a value", f"write `{forms.FIXED_FORMS[name]}`")
        elif name in forms.NETWORKING:
            self.report(node, f"networking is not supported, so there is no `{name}`", "`$start` makes a local actor")
        elif name not in INTRINSICS and name not in forms.BUILT_IN_VALUES and name not in self.file.skipped_words:
            known = [*forms.intrinsic_names(), "true", "false", "null", *(n for names in self.visible for n in names)]
            hint = habits.NAMES.get(name) or did_you_mean(name, known) or f"declare it first: `var {name} = null`"
            if self.source.text.endswith("-- ", 0, node.start):
                hint = habits.COMMENT
            if "??" in name:
                hint = f"Pit has no `??`: {habits.SYNTAX['??']}"
            self.report(node, f"`{name}` is not declared", hint)

    def _assign(self, node: tree.Assign) -> None:
        target = node.target
        self._expression(target)
        self._operand(node.value, is_bits=node.operator in tree.BIT_OPERATORS)
        if not isinstance(target, tree.Name):
            return
        name, variable = target.text, target.variable
        if variable is None:
            if name in INTRINSICS or name in forms.BUILT_IN_VALUES:
                hint = f"declare a variable of that name: `var {name} = ...`"
                self.report(target, f"`{name}` is an intrinsic, so it cannot be assigned", hint)
        elif variable.keyword == "parameter":
            hint = f"copy it into a variable, and change that: `var new_{name} = {name}`"
            self.report(target, f"`{name}` is a parameter, so it cannot be assigned", hint)
        elif variable.keyword == "def":
            assert variable.declaration is not None
            hint = f"declare it with `var` on line {self._line(variable.declaration.name)}"
            self.report(target, f"`{name}` is a `def`, so it cannot be assigned", hint)
        else:
            self._note_assignment(variable, node)

    def _field(self, node: tree.Field, is_called: bool) -> None:
        self._expression(node.receiver)
        if tree.intrinsic_name(node) not in INTRINSICS and tree.intrinsic_name(node) != "log.console":
            self.fields.append((node, is_called))

    def _check_receivers(self) -> None:
        """Last of all, when the `def`s that come after a use are resolved too."""
        for field, is_called in self.fields:
            if fault := forms.check_receiver(field, is_called, self.source):
                self.surroundings.diagnostics.add(self.source, field.end - len(field.key), field.end, *fault)
        self.fields = []

    def _call(self, node: tree.Call) -> None:
        self.calls.append(node)
        callee = node.callee
        name = self._free_name(callee) or ""
        if name in ("use", "$start"):
            self._file_reference(node, name)
        elif name.startswith("$$") and self.surroundings.is_library:
            if fault := forms.check_primitive_call(name[2:], node.arguments):
                self.report(callee, *fault)
        elif not isinstance(callee, tree.Field):
            self._expression(callee)
        elif self._free_name(callee.receiver) != "$runtime" or callee.key != "vm_stats" or node.arguments:
            self._field(callee, is_called=True)
        self._expressions(node.arguments)

    def _file_reference(self, node: tree.Call, form: str) -> None:
        count = 1 if form == "use" else 2
        literal = node.arguments[-1] if len(node.arguments) == count else node
        if isinstance(literal, tree.Literal) and isinstance(literal.value, str):
            node.unit = self.surroundings.find_unit(form, literal)
        else:
            hint = f"write `{forms.FIXED_FORMS[form]}`: files are found when the program is built"
            self.report(literal, f"`{form}` needs the name of a file, as a literal text", hint)
