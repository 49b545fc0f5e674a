"""Match a simple pattern at build time, along the path that its code would take."""

from typing import TypeAlias

from toolchain.patterns.paths import Bound, Fork, Path, Peek, Run
from toolchain.patterns.ranges import WORD, Ranges
from toolchain.patterns.tree import Anchor, OneOf

Bounds: TypeAlias = dict[int, int]  # by a Bound's number, for the groups that took part

_FIRST_STEPS = 500
_STEPS_FOR_EACH_CHARACTER = 50


class TooSlow(Exception):
    """It backtracks too much."""


def first_match(path: Path, text: str) -> Bounds | None:
    search = _Search(text)
    for start in range(len(text) + 1):
        if bounds := search.follow(path, 0, start):
            return bounds
    return None


class _Search:
    def __init__(self, text: str) -> None:
        self.text = text
        self.steps_left = _FIRST_STEPS + _STEPS_FOR_EACH_CHARACTER * len(text)

    def follow(self, path: Path, index: int, position: int) -> Bounds | None:
        if index == len(path):
            return {}
        self.steps_left -= 1
        if self.steps_left < 0:
            raise TooSlow
        step = path[index]
        if isinstance(step, Fork):
            onward = [(branch, 0, position) for branch in step.branches]
        else:
            onward = [(path, index + 1, end) for end in self._ends(path, index, position)]
        for way in onward:
            if (bounds := self.follow(*way)) is not None:
                return {step.number: position, **bounds} if isinstance(step, Bound) else bounds
        return None

    def _ends(self, path: Path, index: int, start: int) -> list[int]:
        """Where the step may end, in the order that they are tried."""
        step = path[index]
        if isinstance(step, Bound):
            return [start]
        if isinstance(step, Anchor):
            return [start] * self._is_at(step, start)
        if isinstance(step, Peek):
            return [start] * (self._is_among(step.ranges, start - step.behind) != step.negated)
        if isinstance(step, Run):
            end = start
            while end - start != step.most and self._is_among(step.ranges, end):
                end += 1
            self.steps_left -= end - start
            return sorted(range(start + step.least, end + 1), reverse=step.greedy)
        assert not isinstance(step, Fork)
        words = [[step]] if isinstance(step, OneOf) else step.branches
        return [
            start + len(word)
            for word in words
            if all(self._is_among(each.ranges, position) for position, each in enumerate(word, start))
        ]

    def _is_at(self, anchor: Anchor, position: int) -> bool:
        if anchor in (Anchor.TEXT_START, Anchor.TEXT_END):
            return position == (0 if anchor is Anchor.TEXT_START else len(self.text))
        is_edge = self._is_among(WORD, position - 1) != self._is_among(WORD, position)
        return is_edge == (anchor is Anchor.WORD_EDGE)

    def _is_among(self, ranges: Ranges, position: int) -> bool:
        is_inside = 0 <= position < len(self.text)
        return is_inside and any(low <= ord(self.text[position]) <= high for low, high in ranges)
