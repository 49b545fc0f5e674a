"""Round a ratio of whole numbers by integer division, where their ranges prove that the result is the same.

This covers `trunc(a / b)`, `ceiling(a / b)`, `round(a / b)`, `a / b | 0` and `floor(a * 0.75)`.  Needs: facts.
"""

from fractions import Fraction
from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Value, constant
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Rewriter

# Under f32, a quotient of a smaller dividend is never rounded onto or past a whole number. `fixed` needs a dividend
# that can keep a fraction, and a divisor that leaves it at least a step away from every half.
_DIVIDEND_LIMITS: Final = {"f32": 1 << 24, "nan64": 1 << 30, "fixed": 1 << 17}
_LARGEST_FIXED_DIVISOR: Final = 2048
_WHOLE: Final = k.INT | k.NULL  # null gives null either way


class _Ratio(NamedTuple):
    whole: Value
    size: int  # the largest of `whole`
    factor: int
    divisor: Value
    largest_divisor: int


def divide_as_integers(solver: Solver, rewriter: Rewriter, value: Value) -> None:
    """Changes the operands of a rounding to a whole number, if it can."""
    is_rounding = value.op in (ops.FLOOR_DIVIDE, ops.WHOLE_DIVIDE) and _number_in(value.args[1]) == 1
    ratio = _ratio(solver, value.args[0]) if is_rounding or value.op is ops.TO_BITS else None
    if ratio is None or ratio.size * abs(ratio.factor) >= _DIVIDEND_LIMITS[solver.model.name]:
        return
    if solver.model.name == "fixed" and ratio.largest_divisor > _LARGEST_FIXED_DIVISOR:
        return
    operands = [rewriter.emit(ops.MULTIPLY, [ratio.whole, constant(ratio.factor)], kinds=_WHOLE), ratio.divisor]
    value.args = operands if is_rounding else [rewriter.emit(ops.WHOLE_DIVIDE, operands, kinds=_WHOLE)]


def _number_in(value: Value) -> Fraction | None:
    return Fraction(value.aux) if value.op is ops.CONSTANT and value.kinds & k.NUMBER else None


def _ratio(solver: Solver, value: Value) -> _Ratio | None:
    """Negating and doubling, as `ceiling` and `round` do, move no number across a whole one."""
    if value.op is ops.SUBTRACT and _number_in(value.args[0]) == 0:
        inner, factor = _one_operation(solver, value.args[1]), -1
    elif value.op is ops.MULTIPLY and _number_in(value.args[1]) == 2:
        inner, factor = _one_operation(solver, value.args[0]), 2
    else:
        return _one_operation(solver, value)
    return inner._replace(factor=inner.factor * factor) if inner else None


def _one_operation(solver: Solver, value: Value) -> _Ratio | None:
    if value.op not in (ops.DIVIDE, ops.MULTIPLY) or value not in solver.nodes:
        return None
    facts = [arg.fact for arg in solver.nodes[value].args]
    if value.op is ops.DIVIDE:
        if all(fact.kinds & ~k.NULL == k.INT for fact in facts) and facts[1].low > 0:
            return _Ratio(value.args[0], _size(facts[0]), 1, value.args[1], facts[1].high)
        return None
    for whole, fact, other in zip(value.args, facts, reversed(value.args), strict=True):
        scale = _number_in(other)
        if fact.kinds & ~k.NULL == k.INT and scale and 1 < scale.denominator <= k.INT_MAX:
            return _Ratio(whole, _size(fact), scale.numerator, constant(scale.denominator), scale.denominator)
    return None


def _size(fact: Fact) -> int:
    return max(-fact.low, fact.high, 1)
