"""Lay a simple pattern out as steps to take in turn: characters, runs of them, choices, groups and places."""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple, TypeAlias

from toolchain.patterns.ranges import EVERYTHING, WORD, Ranges, merge, overlap
from toolchain.patterns.tree import Anchor, Capture, Choice, Look, Node, OneOf, Pattern, Repeat

_MOST_TESTS = 96  # of ranges and anchors, on all of a pattern's paths


class Bound(NamedTuple):
    """Where a group starts or ends."""

    number: int


class Run(NamedTuple):
    ranges: Ranges
    least: int
    most: int | None
    greedy: bool


class Peek(NamedTuple):
    """A test of the next character, or of the last, which takes neither."""

    ranges: Ranges
    behind: bool
    negated: bool


class Fork(NamedTuple):
    """It ends its path: each branch goes on to the end of the pattern."""

    branches: list[Path]


class Words(NamedTuple):
    """No two start alike, so once one has matched no other could."""

    branches: list[list[OneOf]]


Step: TypeAlias = Anchor | OneOf | Bound | Run | Peek | Fork | Words
Path: TypeAlias = list[Step]


def path_of(pattern: Pattern) -> Path | None:
    """None if it is not simple."""
    try:
        return _Planner().path([Capture(pattern.body, 0)])
    except _TooHard:
        return None


def openers(path: Path) -> Ranges:
    """The characters in front of which the path might match."""
    found: list[tuple[int, int]] = []
    for step in path:
        if isinstance(step, Fork | Words):
            return merge([*found, *(each for branch in step.branches for each in openers(list(branch)))])
        if isinstance(step, OneOf | Run):
            found += step.ranges
        if step is Anchor.TEXT_END or isinstance(step, OneOf) or (isinstance(step, Run) and step.least):
            return merge(found)
    return EVERYTHING


class _TooHard(Exception):
    pass


class _Planner:
    def __init__(self) -> None:
        self.tests = 0

    def path(self, nodes: list[Node | Bound]) -> Path:
        if not nodes:
            return []
        node, rest = nodes[0], nodes[1:]
        self._spend(1)
        match node:
            case Capture(body, number):
                return self.path([Bound(2 * number), body, Bound(2 * number + 1), *rest])
            case Choice([only]):
                return self.path([*only, *rest])
            case Choice(branches) if words := _as_words(branches):
                self._spend(sum(len(each.ranges) for word in words.branches for each in word))
                return [words, *self.path(rest)]
            case Choice(branches):
                return [Fork([self.path([*branch, *rest]) for branch in branches])]
            case Repeat(OneOf(ranges), least, most, greedy):
                self._spend(len(ranges) * (1 if greedy or not least else 2))
                return [Run(ranges, least, most, greedy), *self.path(rest)]
            case Look(Choice([[OneOf(ranges)]]), behind, negated):
                self._spend(len(ranges))
                return [Peek(ranges, behind, negated), *self.path(rest)]
            case Anchor.WORD_EDGE | Anchor.NOT_WORD_EDGE:
                self._spend(2 * len(WORD))
                return [node, *self.path(rest)]
            case Repeat(body, 0, 1, greedy):
                return self.path([Choice([[body], []] if greedy else [[], [body]]), *rest])
            case OneOf(ranges):
                self._spend(len(ranges) - 1)
                return [node, *self.path(rest)]
            case Bound() | Anchor.TEXT_START | Anchor.TEXT_END:
                return [node, *self.path(rest)]
        raise _TooHard

    def _spend(self, tests: int) -> None:
        self.tests += max(tests, 0)
        if self.tests > _MOST_TESTS:
            raise _TooHard


def _as_words(branches: list[list[Node]]) -> Words | None:
    words = [[node for node in branch if isinstance(node, OneOf)] for branch in branches]
    if len(words) > _MOST_TESTS or words != branches or not all(words):
        return None
    return (
        None if any(overlap(one[0].ranges, other[0].ranges) for one, other in combinations(words, 2)) else Words(words)
    )
