"""How large each number of a function can be under the `fixed` model, in steps.

A comparison bounds its operands, and through them what they were computed from: after `x * x + y * y <= 4`, neither `x`
nor `y` is much over 2 in size. Each pass starts from what the last one proved of the loops, so every pass is sound.
"""

from math import isqrt
from typing import Final, NamedTuple, TypeAlias

from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.ir import Block, Exit, Function, Value

STEPS: Final = 4096  # in one
FRACTION_LIMIT: Final = 1 << 29  # a result this large loses its fraction
_WHOLE_LIMIT: Final = -kinds.INT_MIN * STEPS
_PASSES: Final = 3
_DEEPEST_NARROWING: Final = 4
_CONVERSIONS: Final = (unchecked.TO_STEPS, unchecked.FROM_STEPS)
_ORDERS: Final = (unchecked.NUM_LESS, unchecked.NUM_LESS_EQUAL)


class Span(NamedTuple):
    low: int
    high: int
    doubtful: bool = False  # it may be no number at all

    @property
    def size(self) -> int:
        return max(-self.low, self.high)

    @property
    def keeps_fractions(self) -> bool:
        """It is a number, and is small enough to have a fraction."""
        return not self.doubtful and self.low >= -FRACTION_LIMIT and self.high < FRACTION_LIMIT


_ANY_NUMBER: Final = Span(-_WHOLE_LIMIT, _WHOLE_LIMIT)
_ANYTHING: Final = _ANY_NUMBER._replace(doubtful=True)
_ANY_FRACTION: Final = Span(-FRACTION_LIMIT, FRACTION_LIMIT - 1)

Known: TypeAlias = dict[Value, Span]


class Magnitudes:
    def __init__(self, function: Function, assumed: Known | None = None) -> None:
        self._spans: Known = {}
        self._narrowed: dict[Block, Known] = {}
        self._on_edges: dict[tuple[Block, Block], Known] = {}
        self._roots = {square: root for block in function.blocks for square, root in _squares_among(block.phis)}
        dominators = function.dominators()
        for _ in range(_PASSES):
            for block in dominators.order:
                if len(block.preds) == 1:
                    self._narrowed[block] = self._on_edges[block.preds[0], block]
                else:
                    self._narrowed[block] = self._narrowed[dominators.parent[block]] if block.preds else assumed or {}
                self._visit(block)

    def of(self, value: Value, block: Block) -> Span:
        return self._span(value, self._narrowed[block])

    def _span(self, value: Value, known: Known) -> Span:
        if value.op is ops.CONSTANT and value.kinds & kinds.NUMBER:
            return Span(int(value.aux * STEPS), int(value.aux * STEPS))
        return known.get(value) or self._spans.get(value) or _by_kinds(value)

    def _visit(self, block: Block) -> None:
        known = self._narrowed[block]
        for phi in block.phis:
            edges = [self._on_edges.get((pred, block)) for pred in block.preds]
            spans = [
                _ANYTHING if edge is None else self._span(arg, edge) for arg, edge in zip(phi.args, edges, strict=True)
            ]
            lows, highs, doubts = zip(*spans, strict=True)
            self._spans[phi] = Span(min(lows), max(highs), any(doubts))
        for value in block.body:
            if value.op in _CONVERSIONS:
                self._spans[value] = self._span(value.args[0], known)
            elif isinstance(value.aux, unchecked.Operands) and value.op not in _ORDERS:
                self._spans[value] = _result(value, *(self._span(arg, known) for arg in value.args))
        for successor in block.succs:
            self._on_edges[block, successor] = known
            if block.exit is Exit.BRANCH and block.control:
                self._on_edges[block, successor] = self._after(block.control, successor is block.succs[0], known)

    def _after(self, test: Value, holds: bool, known: Known) -> Known:
        while test.op is ops.NOT:
            test, holds = test.args[0], not holds
        if test.op is unchecked.STAYS_IN_STEPS and holds:
            known = dict(known)
            for value in (test.args[0], *(arg for arg in test.args[0].args if arg.kinds & kinds.FRACTION)):
                self._narrow(value, _ANY_FRACTION.low, _ANY_FRACTION.high, known, depth=0)
        if test.op not in _ORDERS:
            return known
        lesser, greater = test.args if holds else test.args[::-1]
        known = dict(known)
        self._narrow(lesser, -_WHOLE_LIMIT, self._span(greater, known).high, known, _DEEPEST_NARROWING)
        self._narrow(greater, self._span(lesser, known).low, _WHOLE_LIMIT, known, _DEEPEST_NARROWING)
        return known

    def _narrow(self, value: Value, low: int, high: int, known: Known, depth: int) -> None:
        """Notes that it is a number between these bounds."""
        if value.op is ops.CONSTANT:
            return
        before = self._span(value, known)
        low, high, _ = known[value] = Span(max(low, before.low), min(high, before.high))
        if value.op in _CONVERSIONS:
            self._narrow(value.args[0], low, high, known, depth)
        if not depth or max(-low, high) >= FRACTION_LIMIT:
            return
        if root := self._roots.get(value) or square_root(value):
            size = isqrt(max(high + 1, 0) * STEPS)
            self._narrow(root, -size, size, known, depth - 1)
        elif value.op in (unchecked.NUM_ADD, unchecked.NUM_SUBTRACT):
            left, right = value.args
            first, second = self._span(left, known), self._span(right, known)
            if value.op is unchecked.NUM_ADD:
                self._narrow(left, low - second.high, high - second.low, known, depth - 1)
                self._narrow(right, low - first.high, high - first.low, known, depth - 1)
            else:
                self._narrow(left, low + second.low, high + second.high, known, depth - 1)
                self._narrow(right, first.low - high, first.high - low, known, depth - 1)


def square_root(value: Value) -> Value | None:
    """The operand, if the value is a square."""
    return value.args[0] if value.op is unchecked.NUM_MULTIPLY and value.args[0] is value.args[1] else None


def _squares_among(phis: list[Value]) -> list[tuple[Value, Value]]:
    """Pairs in which the first is the square of the second on every way in, as when a loop keeps `x * x` for later."""
    candidates = [phi for phi in phis if any(map(square_root, phi.args))]
    return [(phi, root) for phi in candidates for root in phis if all(map(_is_square_of, phi.args, root.args))]


def _is_square_of(square: Value, root: Value) -> bool:
    are_zero = (each.op is ops.CONSTANT and each.kinds == kinds.INT and each.aux == 0 for each in (square, root))
    return square_root(square) is root or all(are_zero)


def _by_kinds(value: Value) -> Span:
    if value.kinds == kinds.FRACTION:
        return _ANY_FRACTION
    return _ANYTHING if value.kinds & ~kinds.NUMBER else _ANY_NUMBER


def _result(value: Value, left: Span, right: Span) -> Span:
    if value.op is unchecked.NUM_ADD:
        low, high = left.low + right.low, left.high + right.high
    elif value.op is unchecked.NUM_SUBTRACT:
        low, high = left.low - right.high, left.high - right.low
    elif square_root(value):
        low, high = 0, left.size**2 // STEPS
    elif value.op is unchecked.NUM_MULTIPLY:
        products = [first * second for first in left[:2] for second in right[:2]]
        low, high = min(products) // STEPS, -(-max(products) // STEPS)
    elif value.op is unchecked.NUM_DIVIDE and right.low > 0:
        low, high = min(left.low * STEPS // right.low, 0), max(left.high * STEPS // right.low, 0)
    else:
        return _by_kinds(value)
    doubtful = left.doubtful or right.doubtful or max(-low, high) >= _WHOLE_LIMIT
    return Span(max(min(low, FRACTION_LIMIT), -_WHOLE_LIMIT), min(max(high, -FRACTION_LIMIT), _WHOLE_LIMIT), doubtful)
