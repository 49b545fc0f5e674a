"""Match a simple pattern with code of its own, and make a literal of the named groups of any.

The code backtracks. A part that may be tried again gives up if it fails after reading far, so that no search is
quadratic, and then the runtime is asked after all.
Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Final, TypeAlias

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Shape, StaticPattern
from toolchain.mcode.ir import Block, Function, KindTest, Value, constant
from toolchain.mcode.primitives.texts import MATCH_PATTERN, NAME_GROUPS
from toolchain.patterns.paths import Bound, Path, Peek, Run, Words, openers, path_of
from toolchain.patterns.ranges import WORD, Ranges, overlap
from toolchain.patterns.tree import Anchor, OneOf, Pattern
from toolchain.streamline.analysis.facts import LAST_ASCII
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import live_points
from toolchain.streamline.analysis.texts import patterns_in
from toolchain.streamline.edit import Rewriter, is_null, new_phi
from toolchain.streamline.tidy import tidy
from toolchain.streamline.weights import is_busy

_MOST_CHOICES: Final = 6  # of patterns, at one use
_MOST_WASTED: Final = 32  # characters that a failed attempt may read, if another is to follow it
_MOST_RETRIES: Final = 3  # one inside another: of the start, and of runs that give characters back

_Exit: TypeAlias = Callable[[], Block]  # it makes the block when first asked


def compile_patterns(solver: Solver) -> bool:
    """Tells whether it changed anything."""
    chosen: dict[Function, dict[Value, list[StaticPattern]]] = {}
    for point in live_points(solver):
        value = point.value
        if value.op is NAME_GROUPS or (value.op is MATCH_PATTERN and is_busy(point.function, point.block)):
            _, pattern, *bounds = (arg.fact for arg in solver.nodes[value].args)
            known = patterns_in(solver.origins, pattern) or []
            is_simple = not bounds or (bounds[1].kinds == k.NULL and all(path_of(each.tree) for each in known))
            if 0 < len(known) <= _MOST_CHOICES and is_simple:
                chosen.setdefault(point.function, {})[value] = known
    for function, patterns in chosen.items():
        rewriter = Rewriter(function)
        rewriter.rewrite(partial(_rewrite, rewriter, patterns))
        tidy(function)
    return bool(chosen)


def _rewrite(code: Rewriter, patterns: dict[Value, list[StaticPattern]], value: Value) -> Value | None:
    if value not in patterns:
        return code.keep(value)
    arms: list[tuple[Block, Value | None]] = []
    for pattern in patterns[value]:
        other = code.new_block()
        if value.op is MATCH_PATTERN or pattern is not patterns[value][-1]:
            code.continue_if(code.emit(ops.SAME, [value.args[1], constant(pattern)]), other)
        result = (
            _Matcher(code, value, pattern.tree).emit() if value.op is MATCH_PATTERN else _name(code, value, pattern)
        )
        arms.append((code.block, result))
        code.block = other
    if value.op is MATCH_PATTERN:  # and it is given no pattern
        arms.append((code.block, constant(None)))
    return code.merge(arms)


def _name(code: Rewriter, naming: Value, pattern: StaticPattern) -> Value:
    numbers = {name: number for number, name in enumerate(pattern.tree.group_names) if name}
    groups = [code.emit(ops.GET_INDEX, [naming.args[0], constant(number)]) for number in numbers.values()]
    return code.emit(ops.NEW_RECORD, groups, Shape(tuple(numbers)))


class _Matcher:
    def __init__(self, rewriter: Rewriter, match: Value, pattern: Pattern) -> None:
        self.code = rewriter
        self.match = match
        self.text = match.args[0]
        self.path = path_of(pattern) or []
        self.bound_count = 2 * len(pattern.group_names)
        self.matches: list[tuple[Block, list[Value]]] = []
        self.no_match, self.unsure = rewriter.new_block(), rewriter.new_block(cold=True)
        self.length = self.last_tried = constant(0)

    def emit(self) -> Value | None:
        code, path = self.code, self.path
        first = self._first_position()
        unset = [constant(None)] * self.bound_count
        if Anchor.TEXT_START in path[:2]:
            self._follow(path, first, unset, lambda: self.no_match, [])
        else:
            start, header, again = code.start_loop(first), code.block, code.new_block()
            code.continue_if(code.emit(ops.LESS_EQUAL, [start, self.length]), self.no_match)
            self.last_tried = start
            self._follow(path, start, unset, lambda: again, [start])
            code.block = again
            code.go_round(header, after=self.last_tried)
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
            if not any(is_null(each[index]) for _, each in self.matches):
                code.continue_if(code.emit(ops.IS_KIND, [bounds[index]], KindTest(k.INT)), self.no_match)
        self.matches.append((code.block, bounds))

    def _follow(self, path: Path, position: Value, bounds: list[Value], failure: _Exit, retries: list[Value]) -> None:
        """`retries` has the position that each loop round this part moves if it fails, the innermost last."""
        code, bounds = self.code, list(bounds)
        for index, step in enumerate(path):
            if isinstance(step, Bound):
                bounds[step.number] = position
            elif isinstance(step, Anchor):
                self._require_place(step, position, failure())
            elif isinstance(step, Peek):
                code.continue_if(self._peek(step.ranges, position, step.behind), failure(), not step.negated)
            elif isinstance(step, OneOf):
                position = self._word([step], position, failure())
            elif isinstance(step, Words):
                position = self._one_word(step, position, failure())
            elif isinstance(step, Run) and not step.greedy:
                position, failure = self._taking_more(step, position, failure, retries)
                retries = [*retries, position][-_MOST_RETRIES:]
            elif isinstance(step, Run):
                start, position = position, self._run(step, position, failure)
                if path is self.path and step.most is None and all(isinstance(each, Bound) for each in path[:index]):
                    # A later start inside the run could only try the same places again.
                    self.last_tried, retries = position, [position]
                elif retries and step.least != step.most:
                    failure = self._unless_far(retries[-1], position, failure)
                may_give_back = step.least != step.most and overlap(step.ranges, openers(path[index + 1 :]))
                if may_give_back and len(retries) == _MOST_RETRIES:
                    failure = self._unsure
                elif may_give_back:
                    position, failure = self._giving_back(step, start, position, failure)
                    retries = [*retries, position]
            else:
                for branch in step.branches[:-1]:
                    other = cache(code.new_block)
                    self._follow(branch, position, bounds, other, retries)
                    code.block = other()
                return self._follow(step.branches[-1], position, bounds, failure, retries)
        self.matches.append((code.block, bounds))

    def _require_place(self, anchor: Anchor, position: Value, otherwise: Block) -> None:
        if anchor in (Anchor.TEXT_START, Anchor.TEXT_END):
            operands = [position, constant(0) if anchor is Anchor.TEXT_START else self.length]
        else:
            operands = [self._peek(WORD, position, behind) for behind in (True, False)]
        self.code.continue_if(self.code.emit(ops.SAME, operands), otherwise, anchor is not Anchor.WORD_EDGE)

    def _peek(self, ranges: Ranges, position: Value, behind: bool) -> Value:
        code, other = self.code, self.code.new_block()
        self._require_one_of(ranges, code.emit(ops.SUBTRACT, [position, constant(1)]) if behind else position, other)
        found = code.merge([(code.block, constant(True)), (other, constant(False))])
        assert found
        return found

    def _word(self, word: list[OneOf], position: Value, otherwise: Block) -> Value:
        for character in word:
            self._require_one_of(character.ranges, position, otherwise)
            position = self.code.emit(ops.ADD, [position, constant(1)])
        return position

    def _one_word(self, words: Words, start: Value, otherwise: Block) -> Value:
        code = self.code
        arms: list[tuple[Block, Value | None]] = []
        for word in words.branches:
            other = code.new_block()
            end = self._word(word, start, other)
            arms.append((code.block, end))
            code.block = other
        code.block.jump(otherwise)
        merged = code.merge(arms)
        assert merged
        return merged

    def _run(self, run: Run, start: Value, failure: _Exit) -> Value:
        code = self.code
        full = code.emit(ops.ADD, [start, constant(run.most)]) if run.most is not None else None
        position, header, done = code.start_loop(start), code.block, code.new_block()
        if full:
            code.continue_if(code.emit(ops.SAME, [position, full]), done, expected=False)
        self._require_one_of(run.ranges, position, done)
        code.go_round(header)
        code.block = done
        if run.least:
            count = code.emit(ops.SUBTRACT, [position, start])
            code.continue_if(code.emit(ops.LESS_EQUAL, [constant(run.least), count]), failure())
        return position

    def _giving_back(self, run: Run, start: Value, end: Value, failure: _Exit) -> tuple[Value, _Exit]:
        """Gives where the rest is to start, and the way to try it again one character sooner."""
        code = self.code
        shortest = code.emit(ops.ADD, [start, constant(run.least)])
        position, header = code.start_loop(end), code.block

        def step_back() -> None:
            code.continue_if(code.emit(ops.LESS, [shortest, position]), failure())
            code.go_round(header, ops.SUBTRACT)

        return position, self._aside(step_back)

    def _taking_more(self, run: Run, start: Value, failure: _Exit, retries: list[Value]) -> tuple[Value, _Exit]:
        """For a lazy run. Gives where the rest is to start, and the way to try it again one character later."""
        code = self.code
        shortest = self._run(run._replace(most=run.least), start, failure) if run.least else start
        full = code.emit(ops.ADD, [start, constant(run.most)]) if run.most is not None else None
        position, header = code.start_loop(shortest), code.block
        ended = self._unless_far(retries[-1], position, failure) if retries else failure

        def step_on() -> None:
            if full:
                code.continue_if(code.emit(ops.SAME, [position, full]), ended(), expected=False)
            self._require_one_of(run.ranges, position, ended())
            code.go_round(header)

        return position, self._unsure if len(retries) == _MOST_RETRIES else self._aside(step_on)

    def _unless_far(self, start: Value, end: Value, failure: _Exit) -> _Exit:
        code = self.code

        def check() -> None:
            wasted = code.emit(ops.SUBTRACT, [end, start])
            code.continue_if(code.emit(ops.LESS_EQUAL, [wasted, constant(_MOST_WASTED)]), self.unsure)
            code.block.jump(failure())

        return self._aside(check)

    def _aside(self, emit: Callable[[], None]) -> _Exit:
        code = self.code

        def make() -> Block:
            resumed, block = code.block, code.new_block()
            code.block = block
            emit()
            code.block = resumed
            return block

        return cache(make)

    def _unsure(self) -> Block:
        return self.unsure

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
