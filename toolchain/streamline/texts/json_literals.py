"""Decode at build time the JSON that is a literal, so that inference knows its shapes and it can stay in ROM.

Whatever is wrong or unusual is left to the runtime.  Needs: facts.  Keeps: SSA.  Breaks: facts.
"""

import json
from fractions import Fraction
from functools import partial
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Constant, StaticArray, StaticRecord
from toolchain.mcode.ir import Function, Value, constant
from toolchain.mcode.primitives.encodings import JSON_DECODE
from toolchain.numbers.model import Model, Number
from toolchain.streamline.analysis.solver import Solver

_DEEPEST: Final = 16
_LONGEST_NUMBER: Final = 9  # characters


def decode_json_literals(solver: Solver) -> bool:
    """Gives whether there were any."""
    if not any(value.op is JSON_DECODE for value in solver.nodes):
        return False
    values = [(function, value) for function in solver.results for value in function.values()]
    decoders = {function for function, value in values if value.op is JSON_DECODE and _is_decode(function, value)}
    changed = False
    for _, value in values:
        source = _literal_source(solver, value, decoders)
        if source and (decoded := _decode(source, solver.model)):
            value.op, value.args, value.aux = ops.THAW, [constant(decoded)], None
            changed = True
    return changed


def _is_decode(function: Function, decoding: Value) -> bool:
    """As opposed to a function that it was inlined into."""
    return bool(decoding.site and not decoding.site.inlined_at and decoding.args[0] in function.parameters)


def _literal_source(solver: Solver, value: Value, decoders: set[Function]) -> str | None:
    if value.op is JSON_DECODE:
        source = solver.nodes[value].args[0].fact
    elif value.op in (ops.CALL, unchecked.CALL_DIRECT) and value in solver.callees:
        callee, _, *operands = [arg.fact for arg in solver.nodes[value].args]
        functions = {origin.function for origin in solver.origins.among(callee, k.FUNCTION)}
        has_no_reviver = len(operands) == 1 or (len(operands) == 2 and operands[1].kinds == k.NULL)
        if callee.kinds != k.FUNCTION or not functions <= decoders or not has_no_reviver:
            return None
        source = operands[0]
    else:
        return None
    (text,) = solver.origins.constant_in(source) or (None,)
    return text if isinstance(text, str) else None


def _decode(source: str, model: Model) -> StaticArray | StaticRecord | None:
    read = partial(_number, model)
    try:
        decoded = _as_constant(json.loads(source, parse_int=read, parse_float=read, parse_constant=read), 0)
    except (ValueError, RecursionError):
        return None
    return decoded if isinstance(decoded, StaticArray | StaticRecord) else None


def _number(model: Model, digits: str) -> Number:
    if len(digits) > _LONGEST_NUMBER or "e" in digits.lower():
        raise ValueError(digits)
    return model.literal(Fraction(digits))


def _as_constant(item: object, depth: int) -> Constant:
    if depth > _DEEPEST:
        raise ValueError("too deep")
    if isinstance(item, list):
        return StaticArray([_as_constant(each, depth + 1) for each in item])
    if isinstance(item, dict):
        return StaticRecord({_whole_text(key): _as_constant(each, depth + 1) for key, each in item.items()})
    assert item is None or isinstance(item, str | int | float)
    return _whole_text(item) if isinstance(item, str) else item


def _whole_text(text: str) -> str:
    """Half a surrogate pair raises a ValueError."""
    return text.encode().decode()
