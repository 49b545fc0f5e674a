"""Build a whole program: each actor's files, and the definitions of the library that they reach."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from toolchain.mcode import kinds
from toolchain.mcode.builder.statements import UNNAMED, FunctionBuilder
from toolchain.mcode.constants import Constant, StaticRecord
from toolchain.mcode.effects import ANYTHING, Op
from toolchain.mcode.ir import LIBRARY_PREFIX, ActorProgram, Function, Global, NativeModule, Program, Site
from toolchain.numbers import Model
from toolchain.resolve.constants import Evaluator
from toolchain.resolve.library import Library
from toolchain.resolve.scopes import Variable
from toolchain.resolve.units import CodeUnit, NativeUnit
from toolchain.syntax import tree
from toolchain.syntax.diagnostics import Diagnostics
from toolchain.syntax.source import Source

FILE_BODY: Final = "top level"  # its name in traces


def build_program(
    units: list[CodeUnit], model: Model, diagnostics: Diagnostics, log_channels: Sequence[str], optimise: bool
) -> Program:
    shared = Shared(model, diagnostics, log_channels, optimise)
    for unit in units:
        actor = ActorBuilder(shared, unit)
        shared.program.actors.append(actor.program)
        # The library has no globals, so whichever actor reaches a function first may build it.
        while shared.unbuilt:
            function, node, source = shared.unbuilt.pop()
            FunctionBuilder(function, node.scope, source, actor).build(node)
    return shared.program


class Shared:
    """What all the actors of a program have in common."""

    def __init__(self, model: Model, diagnostics: Diagnostics, log_channels: Sequence[str], optimise: bool) -> None:
        self.model = model
        self.optimise = optimise  # if not, idioms are built as written, so that the result can judge the others
        self.program = Program(model.name)
        self.library = Library(model, diagnostics, self._library_function)
        self.evaluator = Evaluator(model, shares=False)
        self.log_channels = StaticRecord(dict.fromkeys(log_channels, True))
        self.unbuilt: list[tuple[Function, tree.Function, Source]] = []

    def new_function(self, name: str, arity: int, source: Source, offset: int) -> Function:
        line, column = source.place(offset)
        function = Function(name, arity, Site(source.name, line, column, name, function_line=line))
        self.program.sources[source.name] = source
        function.is_library = source.name.startswith(LIBRARY_PREFIX) and name != FILE_BODY
        self.program.functions.append(function)
        return function

    def native_initialiser(self, path: Path) -> Op:
        modules = self.program.native_modules
        for module in modules:
            if module.path == path:
                return module.op
        name = f"module_{len(modules)}"
        modules.append(NativeModule(path, Op(name, (), kinds.ANY, ANYTHING, f"pit_{name}")))
        return modules[-1].op

    def _library_function(self, node: tree.Function, source: Source) -> Constant:
        function = self.new_function(node.name or UNNAMED, len(node.parameters), source, node.start)
        self.unbuilt.append((function, node, source))
        return function.static


class LoadedModule:
    """One actor's copy of a module."""

    def __init__(self, body: Function | Op, result: Global, flag: Global | None) -> None:
        self.body = body
        self.result = result
        self.flag = flag  # null, then false while it runs, then true. There is none if its first use is certain
        self.is_loaded = False  # it has certainly run before any code that is built from now on


class ActorBuilder:
    def __init__(self, shared: Shared, unit: CodeUnit) -> None:
        self.shared = shared
        self.globals: dict[Variable, Global] = {}
        self._modules: dict[CodeUnit | NativeUnit, LoadedModule] = {}
        self.program = ActorProgram(unit.source.name, shared.new_function(FILE_BODY, 0, unit.source, 0))
        self._build_file(self.program.main, unit, runs_once=True)

    def new_global(self, name: str, owner: Function | None) -> Global:
        self.program.globals.append(Global(name, owner))
        return self.program.globals[-1]

    def module(self, unit: CodeUnit | NativeUnit, is_certain: bool) -> LoadedModule:
        if unit not in self._modules:
            body: Function | Op
            if isinstance(unit, NativeUnit):
                name, body = unit.path.name, self.shared.native_initialiser(unit.path)
            else:
                name, body = unit.source.name, self.shared.new_function(FILE_BODY, 0, unit.source, 0)
                self._build_file(body, unit, is_certain)
            flag = None if is_certain else self.new_global(f"{name} has run", self.program.main)
            self._modules[unit] = LoadedModule(body, self.new_global(name, None), flag)
        return self._modules[unit]

    def _build_file(self, function: Function, unit: CodeUnit, runs_once: bool) -> None:
        builder = FunctionBuilder(function, unit.body.scope, unit.source, self)
        builder.runs_once = runs_once
        builder.is_module = function is not self.program.main
        builder.build(unit.body)
