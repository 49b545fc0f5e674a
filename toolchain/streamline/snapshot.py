"""Tell whether some functions are still exactly as they were, and so whether what was inferred of them still holds."""

from toolchain.mcode.ir import Function


class Snapshot:
    def __init__(self, functions: list[Function]) -> None:
        self._parts = {function: _parts_of(function) for function in functions}

    def is_current(self) -> bool:
        return all(_parts_of(function) == parts for function, parts in self._parts.items())


def _parts_of(function: Function) -> list[object]:
    parts: list[object] = [*function.parameters]
    for block in function.blocks:
        parts += (block, block.cold, block.control, *block.preds, block.exit, *block.succs)
        for value in block.phis + block.body:
            parts += (value, value.op, value.aux)
            parts += value.args
    return parts
