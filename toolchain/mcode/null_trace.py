"""For --trace-null: follow arithmetic, and calls that make a value, with a test for null, and a report if it is.

Needs: the builder's operations.  Keeps: SSA.  The optimiser later drops the tests that can never pass.
"""

from enum import IntEnum
from typing import Final

from toolchain.mcode import kinds, ops
from toolchain.mcode.constants import StaticFunction
from toolchain.mcode.ir import LIBRARY_PREFIX, Block, Function, KindTest, Program, Value, constant


class _Kind(IntEnum):
    """PitNullKind, in runtime/c/core/primitives.h."""

    OTHER = 0
    DIVISION = 1
    POWER = 2
    FUNCTION = 3
    INTRINSIC = 4


# How each is shown, with A and B for its operands.
_FORMS: Final = {
    ops.ADD: ("A + B", _Kind.OTHER),
    ops.SUBTRACT: ("A - B", _Kind.OTHER),
    ops.MULTIPLY: ("A * B", _Kind.OTHER),
    ops.DIVIDE: ("A / B", _Kind.DIVISION),
    ops.REMAINDER: ("A % B", _Kind.DIVISION),
    ops.FLOOR_DIVIDE: ("floor(A / B)", _Kind.DIVISION),
    ops.WHOLE_DIVIDE: ("whole(A / B)", _Kind.DIVISION),
    ops.POWER: ("(A) ** B", _Kind.POWER),
}
_MATHS_PREFIX: Final = "math_"
_MATHS_OF_TWO: Final = ("root", "arc_tangent")
# The intrinsics whose null always means unsuitable arguments. That of `find` or `number` is an answer.
_MAKERS: Final = ("array", "record", "text", "sort", "filter", "reverse", "replace", "format", "lower", "upper", "trim")
# The rest of the library deals with its own nulls.
_TRACED_LIBRARY: Final = (f"{LIBRARY_PREFIX}intrinsics/numbers.cm", f"{LIBRARY_PREFIX}modules/math/")


def trace_nulls(program: Program) -> None:
    for function in program.functions:
        if not function.site.is_library or function.site.file.startswith(_TRACED_LIBRARY):
            _trace_function(function)


def _trace_function(function: Function) -> None:
    blocks = []
    for first in function.blocks:
        body, ending, control, successors = first.body, first.exit, first.control, first.succs
        block, first.body = first, []
        blocks.append(block)
        for value in body:
            block.body.append(value)
            if form := _form(value):
                report, onward = _report(value, *form), Block()
                block.body.append(Value(ops.IS_KIND, [value], KindTest(kinds.NULL)))
                block.branch(block.body[-1], report, onward)
                report.jump(onward)
                blocks += [report, onward]
                block = onward
        block.exit, block.control, block.succs = ending, control, successors
        for successor in successors:
            successor.preds[successor.preds.index(first)] = block
    function.blocks = blocks


def _form(value: Value) -> tuple[str, _Kind] | None:
    op = value.op
    if op is ops.CALL and isinstance(callee := value.args[0].aux, StaticFunction):
        function = callee.function
        is_maker = function.site.file.startswith(f"{LIBRARY_PREFIX}intrinsics/") and function.name in _MAKERS
        return (f"{function.name}(...)", _Kind.INTRINSIC) if is_maker else None
    if op.name.startswith(_MATHS_PREFIX):
        name = op.name.removeprefix(_MATHS_PREFIX)
        return f"{name}(A, B)" if name in _MATHS_OF_TWO else f"{name}(A)", _Kind.FUNCTION
    return _FORMS.get(op)


def _report(value: Value, form: str, kind: _Kind) -> Block:
    # A call's operands start with its callee and `this`.
    left = (value.args[2:] or [constant(None)])[0] if kind is _Kind.INTRINSIC else value.args[0]
    right = value.args[1] if "B" in form else left
    block = Block()
    block.cold = True
    block.body.append(Value(ops.TRACE_NULL, [constant(form), constant(int(kind)), left, right], site=value.site))
    return block
