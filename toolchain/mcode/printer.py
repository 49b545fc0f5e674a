"""mcode as text, for `--emit mcode` and for tests. Any operation prints, with its `aux` and its kinds."""

import json
from typing import Final

from toolchain.mcode import kinds, ops
from toolchain.mcode.constants import (
    Bits,
    Marker,
    Shape,
    StaticArray,
    StaticBlob,
    StaticFunction,
    StaticPattern,
    StaticRecord,
)
from toolchain.mcode.ir import Block, Exit, Function, Global, KindTest, Program, Value
from toolchain.mcode.unchecked import Operands, Slot, Stored

_ITEMS_SHOWN: Final = 8


def format_program(program: Program) -> str:
    names = {function: f"{function.name}#{index}" for index, function in enumerate(program.functions)}
    lines = [f"numbers {program.numbers}"]
    for actor in program.actors:
        lines.append(f"actor {actor.name} starts at @{names.get(actor.main, actor.main.name)}")
        lines += [f"  global {variable.name}: {_describe(variable.kinds)}" for variable in actor.globals]
    functions = [_FunctionPrinter(function, names).text() for function in program.functions]
    return "\n".join(["\n".join(lines) + "\n", *functions])


def format_function(function: Function) -> str:
    return _FunctionPrinter(function, {}).text()


def _describe(mask: int) -> str:
    if mask & kinds.ANY == kinds.ANY and mask & (kinds.CELL | kinds.MARKER):
        return "any|" + kinds.describe(mask & (kinds.CELL | kinds.MARKER))
    return kinds.describe(mask)


class _FunctionPrinter:
    def __init__(self, function: Function, function_names: dict[Function, str]) -> None:
        self.function = function
        self.function_names = function_names
        self.labels = {block: f"b{index}" for index, block in enumerate(function.blocks)}
        self.names = {value: f"p{index}" for index, value in enumerate(function.parameters)}
        self.names |= {value: f"v{index}" for index, value in enumerate(function.values())}

    def text(self) -> str:
        function = self.function
        parameters = ", ".join(f"{self.names[value]}: {_describe(value.kinds)}" for value in function.parameters)
        lines = [f"function {self._aux(function)}({parameters})  ; {function.site.file}:{function.site.line}"]
        for block in function.blocks:
            sources = f"  ; from {self._blocks(block.preds)}" if block.preds else ""
            lines.append(f"{self.labels[block]}:{' cold' if block.cold else ''}{sources}")
            lines += [f"  {self._definition(value)}" for value in block.phis + block.body]
            lines.append(f"  {self._exit(block)}")
        return "\n".join(lines) + "\n"

    def _blocks(self, blocks: list[Block]) -> str:
        return ", ".join(self.labels.get(block, "b?") for block in blocks)

    def _exit(self, block: Block) -> str:
        words = [block.exit.value]
        if block.control is not None:
            words.append(self._operand(block.control))
        if block.exit in (Exit.JUMP, Exit.BRANCH):
            words.append(f"-> {self._blocks(block.succs)}")
        return " ".join(words)

    def _definition(self, value: Value) -> str:
        text = value.op.name
        if value.aux is not None:
            text += f"<{self._aux(value.aux)}>"
        if value.args:
            text += " " + ", ".join(self._operand(operand) for operand in value.args)
        if value.op.result:
            text = f"{self.names[value]}: {_describe(value.kinds)} = {text}"
        return f"{text}  ; line {value.site.line}" if value.site else text

    def _operand(self, value: Value) -> str:
        return self._aux(value.aux) if value.op is ops.CONSTANT else self.names.get(value, f"?{value.op.name}")

    def _aux(self, aux: object, nested: bool = False) -> str:
        match aux:
            case None | bool() | int() | float() | str():
                return json.dumps(aux, ensure_ascii=False)
            case Function():
                return f"@{self.function_names.get(aux, aux.name)}"
            case StaticFunction():
                return self._aux(aux.function)
            case Global() | Marker():
                return aux.name
            case Bits():
                return f"0x{aux.word:x}"
            case Shape():
                return ", ".join(("(prototype)",) * aux.has_prototype + aux.keys)
            case KindTest():
                return _describe(aux.wanted)
            case Operands():
                return f"{_describe(aux.left)}, {_describe(aux.right)}"
            case Stored():
                return _describe(aux.kinds)
            case Slot():
                return f"word {aux.word}"
            case StaticArray():
                shown = [] if nested else [self._aux(element, True) for element in aux.elements[:_ITEMS_SHOWN]]
                return f"[{_abridged(shown, len(aux.elements))}]"
            case StaticRecord():
                keys = [] if nested else list(aux.fields)[:_ITEMS_SHOWN]
                shown = [f"{key}: {self._aux(aux.fields[key], True)}" for key in keys]
                return f"{{{_abridged(shown, len(aux.fields))}}}"
            case StaticBlob():
                return f"blob({len(aux.data)} bytes)"
            case StaticPattern():
                return f"pattern({len(aux.program)} bytes)"
        return str(aux)


def _abridged(shown: list[str], count: int) -> str:
    return ", ".join(shown if len(shown) == count else [*shown, f"...{count - len(shown)} more"])
