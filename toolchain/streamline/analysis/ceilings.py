"""Guess where a growing range will stop, from the tests and masks on the way to it, so that widening stops there too.

A guess is only a rung for widening to try. If it is wrong the range grows past it, so no result depends on one.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.streamline.analysis import narrowing
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.nodes import Node

_MOST_STEPS: Final = 40
_UP, _DOWN = 1, -1
_STRICTNESS: Final[dict[int, dict[object, int]]] = {
    _UP: {narrowing.below: 1, narrowing.at_most: 0},
    _DOWN: {narrowing.above: 1, narrowing.at_least: 0},
}


class Ceilings:
    def __init__(self) -> None:
        self._reached: dict[int, set[int]] = {_UP: set(), _DOWN: set()}  # a range that ends at one has likely stopped
        self._trusted: set[int] = set()
        self._creeps: dict[int, int] = {}  # the last guess that was no further on than the range itself
        self._sign = _UP  # a lower bound is found as the upper bound of the negation
        self._steps = 0

    def raise_to(self, old: Fact, new: Fact, sources: list[Node]) -> Fact | None:
        """`new`, with each bound that has grown moved on to its ceiling. None if one of them has none."""
        bounds = {}
        for sign in (_DOWN, _UP):
            self._sign = sign
            bound = self._bound(new)
            if bound > self._bound(old):
                guess = self._best(bound, sources, self._reached[sign])
                if guess is None:
                    return None
                if guess == bound and self._creeps.get(sign) == self._bound(old):  # it trusts its own last step
                    guess = self._best(bound, sources, set()) or guess
                if guess == bound:
                    self._creeps[sign] = bound
                bound = guess
                self._reached[sign].add(bound)
            bounds[sign] = bound * sign
        return Fact(new.kinds, bounds[_DOWN], bounds[_UP], new.origins)

    def _best(self, bound: int, sources: list[Node], trusted: set[int]) -> int | None:
        self._steps, self._trusted = 0, trusted
        guesses = [self._of(node) for node in sources if self._bound(node.fact) == bound]
        return min((guess for guess in guesses if guess is not None and bound <= guess <= k.INT_MAX), default=None)

    def _bound(self, fact: Fact) -> int:
        return fact.high if self._sign == _UP else -fact.low

    def _of(self, node: Node) -> int | None:
        self._steps += 1
        if self._steps > _MOST_STEPS or node.fact.low > node.fact.high:
            return None
        op, bound = node.value.op, self._bound(node.fact)
        if node.rule is narrowing.narrowed:
            return self._of_narrowed(node, bound)
        if op is ops.CONSTANT:
            return bound
        if op is ops.PHI:
            if not any(node.aux.back_edges):
                guesses = [self._of(arg) for arg in node.args]
                return max((guess for guess in guesses if guess is not None and guess >= bound), default=None)
        elif op in (ops.ADD, ops.SUBTRACT, ops.TO_BITS, ops.FROM_BITS):
            if (first := self._of(node.args[0])) is not None:
                return bound + first - self._bound(node.args[0].fact)
            return None
        elif op is ops.REMAINDER:
            return node.args[1].fact.high - 1
        elif op is ops.BIT_AND and self._sign == _UP:
            masks = [arg.fact.high for arg in node.args if arg.value.op is ops.CONSTANT and arg.fact.high >= 0]
            return max(masks or [arg.fact.high for arg in node.args])
        return bound if bound in self._trusted else None

    def _of_narrowed(self, node: Node, bound: int) -> int | None:
        narrow, tested = node.aux.narrow, None
        if node.aux.other and node.aux.key is None:
            limit = self._bound(node.args[1].fact)
            if narrow in _STRICTNESS[self._sign]:
                tested = limit - _STRICTNESS[self._sign][narrow]
            elif narrow is narrowing.unequal_to and limit > bound:
                tested = limit - 1
        wider = self._of(node.args[0])
        if wider is not None and wider >= bound and (tested is None or tested < bound or wider < tested):
            return wider
        return tested if tested is not None and tested >= bound else None
