"""Match a simple pattern with code of its own: characters, runs of them, choices, groups, `^` and `$`.

The code takes each run as far as it goes, and never gives any back. Where a shorter run might have matched, or where
trying again at the next character could make the search quadratic, it asks the runtime after all.
Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple, TypeAlias

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import StaticPattern
from toolchain.mcode.ir import Block, KindTest, Value, constant
from toolchain.mcode.primitives.texts import MATCH_PATTERN
from toolchain.patterns.ranges import EVERYTHING, Ranges, merge, overlap
from toolchain.patterns.tree import Anchor, Capture, Choice, Node, OneOf, Pattern, Repeat
from toolchain.streamline.analysis.facts import LAST_ASCII
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import live_points
from toolchain.streamline.edit import Rewriter, new_phi
from toolchain.streamline.tidy import tidy

_LEAST_RUNS: Final = 8.0
_MOST_TESTS: Final = 64  # of ranges and anchors, in the code for one pattern
_MOST_WASTED: Final = 32  # characters that a failed attempt may read, if another is to follow it


class _Bound(NamedTuple):
    """Where a group starts or ends."""

    number: int


class _Run(NamedTuple):
    ranges: Ranges
    least: int
    most: int | None


class _Fork(NamedTuple):
    """It ends its path: each branch goes on to the end of the pattern."""

    branches: "list[list[_Step]]"


_Step: TypeAlias = Anchor | OneOf | _Bound | _Run | _Fork
_Exit: TypeAlias = Callable[[], Block]  # it makes the block when first asked


class _TooHard(Exception):
    pass


class _Planner:
    def __init__(self) -> None:
        self.tests = 0

    def path(self, nodes: list[Node | _Bound]) -> list[_Step]:
        steps: list[_Step] = []
        while nodes:
            node, nodes = nodes[0], nodes[1:]
            if isinstance(node, Capture):
                nodes = [_Bound(2 * node.number), node.body, _Bound(2 * node.number + 1), *nodes]
            elif isinstance(node, Choice) and len(node.branches) == 1:
                nodes = [*node.branches[0], *nodes]
            elif isinstance(node, Choice):
                self._spend(len(node.branches))
                return [*steps, _Fork([self.path([*branch, *nodes]) for branch in node.branches])]
            elif isinstance(node, Repeat) and (node.least, node.most) == (0, 1):
                nodes = [Choice([[node.body], []] if node.greedy else [[], [node.body]]), *nodes]
            else:
                steps.append(self._step(node))
        return steps

    def _step(self, node: Node | _Bound) -> _Step:
        if isinstance(node, Repeat) and isinstance(node.body, OneOf) and node.greedy:
            self._spend(len(node.body.ranges) + 1)
            return _Run(node.body.ranges, node.least, node.most)
        if isinstance(node, OneOf):
            self._spend(len(node.ranges) + 1)
            return node
        if isinstance(node, _Bound) or (isinstance(node, Anchor) and node <= Anchor.TEXT_END):
            self._spend(1)
            return node
        raise _TooHard

    def _spend(self, tests: int) -> None:
        self.tests += tests
        if self.tests > _MOST_TESTS:
            raise _TooHard


def _plan(pattern: Pattern) -> list[_Step] | None:
    try:
        return _Planner().path([Capture(pattern.body, 0)])
    except _TooHard:
        return None


def _openers(path: list[_Step]) -> Ranges:
    """The characters in front of which the path might match."""
    found: list[tuple[int, int]] = []
    for step in path:
        if isinstance(step, _Fork):
            return merge([*found, *(each for branch in step.branches for each in _openers(branch))])
        if isinstance(step, OneOf | _Run):
            found += step.ranges
        if step is Anchor.TEXT_END or isinstance(step, OneOf) or (isinstance(step, _Run) and step.least):
            return merge(found)
    return EVERYTHING


def compile_patterns(solver: Solver) -> bool:
    """Tells whether it changed anything."""
    matchers: dict[Value, tuple[Pattern, list[_Step]]] = {}
    functions = []
    for point in live_points(solver):
        match = point.value
        if match.op is MATCH_PATTERN and not point.block.cold and point.runs >= _LEAST_RUNS:
            _, pattern, _, end = (arg.fact for arg in solver.nodes[match].args)
            (known,) = solver.origins.constant_in(pattern) or (None,)
            if isinstance(known, StaticPattern) and end.kinds == k.NULL and (path := _plan(known.tree)):
                matchers[match] = known.tree, path
                functions.append(point.function)
    for function in dict.fromkeys(functions):
        rewriter = Rewriter(function)
        rewriter.rewrite(_rule_for(rewriter, matchers))
        tidy(function)
    return bool(matchers)


def _rule_for(
    rewriter: Rewriter, matchers: dict[Value, tuple[Pattern, list[_Step]]]
) -> Callable[[Value], Value | None]:
    def rule(value: Value) -> Value | None:
        if value not in matchers:
            return rewriter.keep(value)
        pattern, path = matchers[value]
        return _Matcher(rewriter, value, 2 * len(pattern.group_names)).emit(path)

    return rule


class _Matcher:
    def __init__(self, rewriter: Rewriter, match: Value, bound_count: int) -> None:
        self.code = rewriter
        self.match = match
        self.text = match.args[0]
        self.bound_count = bound_count
        self.matches: list[tuple[Block, list[Value]]] = []
        self.no_match, self.unsure = rewriter.new_block(), rewriter.new_block(cold=True)
        self.length = self.start = constant(0)
        self.is_anchored = False

    def emit(self, path: list[_Step]) -> Value | None:
        code = self.code
        first = self._first_position()
        self.is_anchored = Anchor.TEXT_START in path[:2]
        unset = [constant(None)] * self.bound_count
        if self.is_anchored:
            self.start = first
            self._follow(path, first, unset, lambda: self.no_match)
        else:
            self.start, header, again = self._loop(first), code.block, code.new_block()
            code.continue_if(code.emit(ops.LESS_EQUAL, [self.start, self.length]), self.no_match)
            self._follow(path, self.start, unset, lambda: again)
            code.block = again
            self._go_round(header, self.start)
        self._ask_runtime()
        code.merge([(block, None) for block, _ in self.matches])
        bounds = self.matches[0][1]
        if len(self.matches) > 1:
            bounds = [new_phi([found[index] for _, found in self.matches]) for index in range(self.bound_count)]
            code.block.phis += bounds
        result = code.emit(ops.NEW_ARRAY, list(bounds))
        return code.merge([(code.block, result), (self.no_match, constant(None))])

    def _first_position(self) -> Value:
        code, given = self.code, self.match.args[2]
        code.continue_if(code.emit(ops.IS_KIND, [self.text], KindTest(k.TEXT)), self.no_match)
        self.length = code.emit(ops.LENGTH, [self.text])
        absent = code.new_block()
        code.continue_if(code.emit(ops.IS_KIND, [given], KindTest(k.NULL)), absent, expected=False)
        code.continue_if(code.emit(ops.IS_KIND, [given], KindTest(k.INT)), self.no_match)
        code.continue_if(code.emit(ops.LESS_EQUAL, [constant(0), given]), self.unsure)
        code.continue_if(code.emit(ops.LESS_EQUAL, [given, self.length]), self.no_match)
        first = code.merge([(code.block, given), (absent, constant(0))])
        assert first
        return first

    def _ask_runtime(self) -> None:
        code = self.code
        code.block = self.unsure
        found = code.emit(MATCH_PATTERN, list(self.match.args))
        code.continue_if(code.emit(ops.IS_KIND, [found], KindTest(k.NULL)), self.no_match, expected=False)
        bounds = [code.emit(ops.GET_INDEX, [found, constant(index)]) for index in range(self.bound_count)]
        for index in range(self.bound_count):  # so that inference knows which groups always take part
            if all(each[index].op is not ops.CONSTANT or each[index].aux is not None for _, each in self.matches):
                code.continue_if(code.emit(ops.IS_KIND, [bounds[index]], KindTest(k.INT)), self.no_match)
        self.matches.append((code.block, bounds))

    def _follow(self, path: list[_Step], position: Value, bounds: list[Value], failure: _Exit) -> None:
        code, bounds = self.code, list(bounds)
        for index, step in enumerate(path):
            if isinstance(step, _Bound):
                bounds[step.number] = position
            elif isinstance(step, Anchor):
                edge = constant(0) if step is Anchor.TEXT_START else self.length
                code.continue_if(code.emit(ops.SAME, [position, edge]), failure())
            elif isinstance(step, OneOf):
                self._require_one_of(step.ranges, position, failure())
                position = code.emit(ops.ADD, [position, constant(1)])
            elif isinstance(step, _Run):
                position = self._run(step, position, failure)
                failure = self._after_run(step, path[index + 1 :], position, failure)
            else:
                for branch in step.branches[:-1]:
                    other = cache(code.new_block)
                    self._follow(branch, position, bounds, other)
                    code.block = other()
                return self._follow(step.branches[-1], position, bounds, failure)
        self.matches.append((code.block, bounds))

    def _run(self, run: _Run, start: Value, failure: _Exit) -> Value:
        code = self.code
        full = code.emit(ops.ADD, [start, constant(run.most)]) if run.most is not None else None
        position, header, done = self._loop(start), code.block, code.new_block()
        if full:
            code.continue_if(code.emit(ops.SAME, [position, full]), done, expected=False)
        self._require_one_of(run.ranges, position, done)
        self._go_round(header, position)
        code.block = done
        if run.least:
            count = code.emit(ops.SUBTRACT, [position, start])
            code.continue_if(code.emit(ops.LESS_EQUAL, [constant(run.least), count]), failure())
        return position

    def _after_run(self, run: _Run, rest: list[_Step], end: Value, failure: _Exit) -> _Exit:
        """Where to go if the rest does not match."""
        code = self.code

        @cache
        def unless_long() -> Block:
            resumed, check = code.block, code.new_block()
            code.block = check
            wasted = code.emit(ops.SUBTRACT, [end, self.start])
            code.continue_if(code.emit(ops.LESS_EQUAL, [wasted, constant(_MOST_WASTED)]), self.unsure)
            code.block.jump(failure())
            code.block = resumed
            return check

        if run.least == run.most:
            return failure
        if overlap(run.ranges, _openers(rest)):
            return lambda: self.unsure
        return failure if self.is_anchored else unless_long

    def _require_one_of(self, ranges: Ranges, position: Value, otherwise: Block) -> None:
        code = self.code
        code.continue_if(code.emit(ops.LESS, [position, self.length]), otherwise)
        point, inside = code.emit(ops.CODE_POINT_AT, [self.text, position]), code.new_block()
        code.continue_if(code.emit(ops.IS_KIND, [point], KindTest(k.INT)), otherwise)
        for low, high in ranges:
            if low == high <= LAST_ASCII:
                code.continue_if(code.emit(ops.SAME, [point, constant(low)]), inside, expected=False)
                continue
            code.continue_if(code.emit(ops.LESS_EQUAL, [constant(low), point]), otherwise)
            code.block.cold |= low > LAST_ASCII
            code.continue_if(code.emit(ops.LESS_EQUAL, [point, constant(high)]), inside, expected=False)
        code.block.jump(otherwise)
        code.block = inside

    def _loop(self, first: Value) -> Value:
        """Goes on in the header of a new loop, and gives its counter."""
        header = self.code.new_block()
        self.code.block.jump(header)
        self.code.block = header
        header.phis.append(new_phi([first]))
        return header.phis[0]

    def _go_round(self, header: Block, counter: Value) -> None:
        counter.args.append(self.code.emit(ops.ADD, [counter, constant(1)]))
        counter.kinds |= counter.args[-1].kinds
        self.code.block.jump(header)
