"""Read and write variables wherever the resolver chose to keep them, and load modules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from toolchain.mcode import kinds, ops
from toolchain.mcode.builder.flow import Flow
from toolchain.mcode.ir import Function, Global, Site, Value
from toolchain.resolve.scopes import Scope, Storage, Variable
from toolchain.resolve.units import CodeUnit, ConstantUnit, NativeUnit
from toolchain.syntax.source import Source

if TYPE_CHECKING:
    from toolchain.mcode.builder.program import ActorBuilder, LoadedModule


class Variables(Flow):
    def __init__(self, function: Function, scope: Scope, source: Source, actor: ActorBuilder) -> None:
        super().__init__(function, source)
        self.scope = scope
        self.actor = actor
        self.shared = actor.shared
        self.cells: dict[Variable, Value] = {}
        # Whether the code being built runs exactly once, and before all that is built after it.
        self.runs_once = False

    def read(self, variable: Variable) -> Value:
        if variable.storage is Storage.LOCAL:
            return self.captured(variable)
        if variable.storage is Storage.GLOBAL:
            return self.emit(ops.LOAD_GLOBAL, [], aux=self.actor.globals[variable])
        if variable.storage is Storage.CELL:
            return self.emit(ops.LOAD_CELL, [self.captured(variable)])
        return self.constant(self.shared.library.value_of(variable))

    def write(self, variable: Variable, value: Value, offset: int) -> None:
        if variable.storage is Storage.LOCAL:
            self.write_local(variable, value)
        elif variable.storage is Storage.GLOBAL:
            self.emit(ops.STORE_GLOBAL, [value], aux=self.actor.globals[variable])
        elif variable.owner is self.scope and variable not in self.cells:
            self.cells[variable] = self.emit(ops.NEW_CELL, [value], self.site(offset))
        else:
            self.emit(ops.STORE_CELL, [self.captured(variable), value])

    def reassign(self, variable: Variable, value: Value, offset: int) -> None:
        if variable.storage is Storage.GLOBAL:
            self.actor.globals[variable].is_reassigned = True
        self.write(variable, value, offset)

    def captured(self, variable: Variable) -> Value:
        """What a function that captures the variable holds: its value, or its cell."""
        is_cell = variable.storage is Storage.CELL
        if variable.owner is self.scope:
            return self.cells[variable] if is_cell else self.read_local(variable)
        value = self.emit(ops.CAPTURE, [self.function.parameters[0]], aux=self.scope.captures[variable])
        value.kinds = (kinds.CELL if is_cell else kinds.ANY) | kinds.HEAP
        return value

    def declare_variables(self, given: dict[Variable, Value], offset: int) -> None:
        """Start a function, whose parameters have the `given` values."""
        for variable, value in given.items():
            self.write(variable, value, offset)
        for variable in self.scope.variables:
            if variable.storage is Storage.GLOBAL:
                self.actor.globals[variable] = self.actor.new_global(variable.name, self.function)
            elif variable.storage is Storage.CELL and variable.cell_at_entry and variable not in given:
                self.write(variable, self.null, offset)

    def use(self, unit: CodeUnit | NativeUnit | ConstantUnit, site: Site) -> Value:
        if isinstance(unit, ConstantUnit):
            return self.constant(unit.value)
        if not self.is_reachable:
            return self.null
        module = self.actor.module(unit, self.runs_once)
        if not module.is_loaded:
            if module.flag:
                self._load_unless(module.flag, module, site)
            else:
                self._load(module, site)
            module.is_loaded = self.runs_once
        return self.emit(ops.LOAD_GLOBAL, [], aux=module.result)

    def _load_unless(self, flag: Global, module: LoadedModule, site: Site) -> None:
        first_time, loaded = self.label(), self.label()
        state = self.emit(ops.LOAD_GLOBAL, [], aux=flag)
        self.branch(self.emit(ops.SAME, [state, self.constant(True)]), loaded, first_time)
        self.enter(first_time)
        self.emit(ops.BEGIN_MODULE, [state, self.constant(module.result.name)], site)
        self.emit(ops.STORE_GLOBAL, [self.constant(False)], aux=flag)
        self._load(module, site)
        self.emit(ops.STORE_GLOBAL, [self.constant(True)], aux=flag)
        self.jump(loaded)
        self.enter(loaded)

    def _load(self, module: LoadedModule, site: Site) -> None:
        if isinstance(module.body, Function):
            result = self.emit(ops.CALL, [self.constant(module.body.static), self.null], site)
        else:
            result = self.emit(module.body, [], site)
        self.emit(ops.STONE, [result], site)
        self.emit(ops.STORE_GLOBAL, [result], aux=module.result)
