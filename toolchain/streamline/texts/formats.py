"""Make a template of a call of `format` whose text is one of a few literals.

Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

import re
from functools import partial
from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, StaticRecord
from toolchain.mcode.ir import Function, Value, constant
from toolchain.streamline.analysis.copies import intrinsic_called
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import live_points
from toolchain.streamline.edit import Fallback
from toolchain.streamline.texts.choices import Chooser, literals_in
from toolchain.streamline.tidy import tidy
from toolchain.streamline.weights import is_busy

_MOST_GAPS: Final = 6
_GAP: Final = re.compile(r"\{([^{}]*)\}")
_POSITION: Final = re.compile(r"[0-9]{1,4}")


class _Forms(NamedTuple):
    texts: list[str]
    parts: list[Constant]  # for each, a record of the keys of its gaps, the gaps as written, and what follows each
    gap_count: int


def write_out_formats(solver: Solver) -> bool:
    """Tells whether it changed anything."""
    chosen: dict[Function, dict[Value, _Forms]] = {}
    for function, block, value in live_points(solver):
        if is_busy(function, block) and intrinsic_called(value) == "format" and (forms := _forms_for(solver, value)):
            chosen.setdefault(function, {})[value] = forms
    for function, calls in chosen.items():
        code = Chooser(function)
        code.rewrite(partial(_rewrite, code, calls))
        tidy(function)
    return bool(chosen)


def _forms_for(solver: Solver, call: Value) -> _Forms | None:
    source, collection, transformer = (arg.fact for arg in solver.nodes[call].args[2:])
    texts, kinds = literals_in(solver.origins, source), collection.kinds & ~k.NULL
    if not texts or kinds not in (k.ARRAY, k.RECORD) or transformer.kinds != k.NULL:
        return None
    pieces = [_GAP.split(text) for text in texts]
    keys = [key for each in pieces for key in each[1::2]]
    gap_count = max(len(each) // 2 for each in pieces)
    is_plain = all(_POSITION.fullmatch(key) if kinds == k.ARRAY else ":" not in key for key in keys)
    if not is_plain or gap_count > _MOST_GAPS:
        return None
    return _Forms(texts, [_parts_of(each, gap_count, kinds == k.ARRAY) for each in pieces], gap_count)


def _parts_of(pieces: list[str], gap_count: int, is_by_position: bool) -> StaticRecord:
    fields: dict[str, Constant] = {"start": pieces[0]}
    for gap in range(gap_count):
        fields |= {f"key{gap}": None, f"gap{gap}": "", f"after{gap}": ""}
    for gap, (key, after) in enumerate(zip(pieces[1::2], pieces[2::2], strict=True)):
        fields |= {f"key{gap}": int(key) if is_by_position else key, f"gap{gap}": f"{{{key}}}", f"after{gap}": after}
    return StaticRecord(fields)


def _rewrite(code: Chooser, calls: dict[Value, _Forms], call: Value) -> Value | None:
    if call not in calls:
        return code.keep(call)
    forms, source, collection = calls[call], call.args[2], call.args[3]
    null = Fallback(code, lambda: constant(None))
    for operand in (source, collection):
        null.require(code.is_null(operand), expected=False)
    parts = code.choose({source: tuple(forms.texts)}, forms.parts)

    def part(name: str) -> Value:
        return code.emit(ops.GET_FIELD, [parts, constant(name)])

    result = part("start")
    for gap in range(forms.gap_count):
        filling = code.emit(ops.GET_INDEX, [collection, part(f"key{gap}")])
        unfilled = Fallback(code, partial(part, f"gap{gap}"), cold=False)
        unfilled.require(code.is_null(filling), expected=False)
        for piece in (unfilled.join(code.emit(ops.TO_TEXT, [filling])), part(f"after{gap}")):
            assert piece
            result = code.emit(ops.ADD, [result, piece])
    return null.join(result)
