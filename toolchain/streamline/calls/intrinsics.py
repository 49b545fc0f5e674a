"""Write out the calls of tiny intrinsics, such as `length` and `max`, before the first inference.

They would be inlined in any case, but only after each had cost a function or three.
Needs: the builder's operations.  Keeps: SSA.
"""

from typing import Final

from toolchain.mcode import ops
from toolchain.mcode.ir import Function, Value
from toolchain.streamline.analysis.copies import LibraryCopies, form_of, is_tiny, library_callee
from toolchain.streamline.edit import Rewriter, padded
from toolchain.streamline.tidy import tidy

_FILES: Final = ("/numbers.cm", "/kinds.cm", "/values.cm")  # the others have none that is worth the search


def expand_tiny_intrinsics(functions: list[Function]) -> None:
    copies = LibraryCopies()
    for function in functions:
        calls = () if function.is_library else (value for value in function.values() if value.op is ops.CALL)
        if models := {call: model for call in calls if (model := _tiny_model(copies, call))}:
            _expand(function, models)


def _tiny_model(copies: LibraryCopies, call: Value) -> Function | None:
    callee = library_callee(call)
    if not callee or not callee.site.file.endswith(_FILES) or len(call.args) > len(callee.parameters):
        return None
    return model if is_tiny(model := copies.in_one_piece(form_of(call, callee))) else None


def _expand(function: Function, models: dict[Value, Function]) -> None:
    rewriter = Rewriter(function)

    def rule(value: Value) -> Value | None:
        if value not in models:
            return rewriter.keep(value)
        value.args = padded(value.args, len(models[value].parameters))
        return rewriter.splice(value, models[value])

    rewriter.rewrite(rule)
    tidy(function)
