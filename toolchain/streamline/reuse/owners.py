"""Find the objects that have one holder, and the uses after which nothing can see them.

An object has one holder if it is stored at most once, straight from where it was made or from an array or record that
is finished with. One is finished with when no variable needs it, and its holder lets go before anything looks there.
Needs: facts.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from toolchain.graph import Loop
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.effects import ALLOCATES, CALLS, WRITES
from toolchain.mcode.ir import Block, Exit, Function, Value
from toolchain.mcode.primitives.tables import STORED_KEYS
from toolchain.streamline.analysis import texts
from toolchain.streamline.analysis.origins import ESCAPED, IS_KEY
from toolchain.streamline.analysis.rules import RULES
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import Point
from toolchain.streamline.edit import blocks_after
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.reuse.holders import MAKERS, Holders, is_same_place
from toolchain.streamline.reuse.variables import Variables

_COPIES: Final = frozenset((*ops.ARRAY_COPIES, *ops.RECORD_COPIES))
# Inference has a rule for each operation that moves objects about. One that is not listed here is taken to share its
# operands, and all that they hold.
_KEEP_NOTHING: Final = (ops.GET_INDEX, ops.POP, ops.DELETE_KEY, ops.KEYS, STORED_KEYS, ops.STONE, ops.ADD, *texts.RULES)
_MAY_KEEP: Final = frozenset(
    op for op in RULES if op.effects & (ALLOCATES | WRITES) and not op.effects & CALLS and op not in _KEEP_NOTHING
)
_MOST_QUESTIONS: Final = 1000
_MOST_HANDED_ON: Final = 60  # values between the makers and one store


class _Handover(NamedTuple):
    """A use that passes a value on toward a store."""

    function: Function
    block: Block
    user: Value | None  # None as the block is left: by a phi's edge, or a return
    value: Value


class Owners:
    def __init__(self, solver: Solver, guarded: set[Function]) -> None:
        self.solver = solver
        self.variables = Variables(solver)
        self.holders = Holders(self.variables, guarded)
        self._stores: list[tuple[int, _Handover]] = []
        self._copies: list[tuple[int, Point, Value]] = []  # what is copied, where, and out of which operand
        self._shared = self._held = 0
        self._answers: dict[object, bool] = {}
        for origin in solver.origins.all:
            self._held |= origin.held()
            if origin.marks & (ESCAPED | IS_KEY):
                self._shared |= origin.bit
        prototypes = solver.origins.prototypes()
        self._shared |= prototypes | self._held_by(prototypes)  # an heir's read finds it, but its store does not
        for function in solver.results:
            for block in function.blocks:
                for value in block.body:
                    if value.op in _MAY_KEEP:
                        self._note(Point(function, block, value))

    def _note(self, point: Point) -> None:
        op = point.value.op
        for index, arg in enumerate(self.solver.nodes[point.value].args):
            origins = self._objects_in(arg.fact.origins)
            if not origins:
                continue
            if op in _COPIES:
                self._copies.append((self._held_by(origins), point, arg.value))
            elif op not in ops.FIRST_KEPT:
                self._shared |= origins | self._held_by(origins)
            elif index >= ops.FIRST_KEPT[op]:
                self._held |= origins
                if not is_same_place(arg.value, point.value):
                    self._stores.append((origins, _Handover(*point, arg.value)))

    def _held_by(self, holders: int) -> int:
        held = 0
        for origin in self.solver.origins.listed(holders):
            held |= origin.held()
        return held

    def _objects_in(self, origins: int) -> int:
        table = self.solver.origins
        return origins & table.in_heap & (table.of_kind[k.ARRAY] | table.of_kind[k.RECORD])

    def _remembered(self, question: object, work_out: Callable[[], bool]) -> bool:
        """A question that comes back to itself gets no for an answer."""
        if question not in self._answers:
            self._answers[question] = False
            self._answers[question] = len(self._answers) < _MOST_QUESTIONS and work_out()
        return self._answers[question]

    def is_last_use(self, point: Point, operand: Value, ignored: frozenset[Value] = frozenset()) -> bool:
        """Whether nothing sees the operand's object after the point, but for the operations that are `ignored`."""
        return self._remembered((point.value, operand, ignored), lambda: self._is_last_use(point, operand, ignored))

    def _is_last_use(self, point: Point, operand: Value, ignored: frozenset[Value]) -> bool:
        node = self.solver.nodes[point.value].args[point.value.args.index(operand)]
        origins = self._objects_in(node.fact.origins)
        needed = self.variables.still_needed(origins, point, ignored)
        if origins & self._shared or not all(self._is_newer(point.function, each, operand) for each in needed):
            return False
        if origins & self._held and not (
            self.have_one_holder(origins) and self.holders.let_go(point, operand, origins)
        ):
            return False
        return not self.variables.are_needed_by_callers(origins, point.function)

    def _is_newer(self, function: Function, value: Value, other: Value) -> bool:
        """Whether it is an object that was made when the other was already there."""
        if value.op not in ops.ARRAY_MAKERS or value is other:
            return False
        home, other_home = (self.variables.home_of(function, each) for each in (value, other))
        if home is other_home:
            return other not in home.body[home.body.index(value) :]
        return self.solver.dominators[function].dominates(other_home, home)

    def _gives_up_contents(self, point: Point, operand: Value, *reads: Value) -> bool:
        function, nodes = point.function, self.solver.nodes
        others = list(point.value.args)
        others.remove(operand)
        for other in others:
            may_be_same = self._objects_in(nodes[other].fact.origins & nodes[operand].fact.origins)
            if may_be_same and not (
                self._is_newer(function, other, operand) or self._is_newer(function, operand, other)
            ):
                return False
        lengths = [user for _, user in self.variables.uses_of(function, operand) if user and user.op is ops.LENGTH]
        return self.is_last_use(point, operand, frozenset((*lengths, *reads)))

    def drains(self, read: Point) -> bool:
        """Whether a loop reads each element of an array here at most once, and nothing reads it again."""
        if read.value.op is not ops.GET_INDEX:
            return False
        array, index = read.value.args
        loop = self.solver.dominators[read.function].loops().get(read.block)
        if not loop or not _counts_up(loop, index) or self.solver.nodes[array].fact.kinds & ~(k.ARRAY | k.NULL):
            return False
        home = self.variables.home_of(read.function, array)
        exits = [each for block in loop.blocks for each in block.succs if each not in loop.blocks and each is not home]
        if home in loop.blocks or any(loop.header in blocks_after(each, home) for each in exits):
            return False
        return self._gives_up_contents(read, array, read.value)

    def have_one_holder(self, origins: int) -> bool:
        """Whether no two places that can still be read ever hold the same object."""
        return not origins & self._shared and self._remembered(origins, lambda: self._have_one_holder(origins))

    def _have_one_holder(self, origins: int) -> bool:
        if not self._are_first_stores([store for stored, store in self._stores if stored & origins], origins):
            return False
        return all(self._gives_up_contents(copy, source) for held, copy, source in self._copies if held & origins)

    def _are_first_stores(self, stores: list[_Handover], origins: int) -> bool:
        handovers: dict[Value, list[_Handover]] = defaultdict(list)
        pending = list(stores)
        for handover in pending:
            function, value = handover.function, handover.value
            if not self.solver.nodes[value].fact.origins & origins:
                continue
            if value not in handovers and value.op not in MAKERS:
                if value.op in (ops.PHI, unchecked.CALL_DIRECT) and len(pending) < _MOST_HANDED_ON + len(stores):
                    pending += self._sources_of(function, value)
                elif not self.drains(Point(function, self.variables.home_of(function, value), value)):
                    return False
            is_return = not handover.user and handover.block.exit is Exit.RETURN
            if not (is_return and handover in handovers[value]):  # each call comes to the same returns
                handovers[value].append(handover)
        return not any(self._is_handed_on_again(each, uses) for uses in handovers.values() for each in uses)

    def _sources_of(self, function: Function, value: Value) -> Iterator[_Handover]:
        if value.op is ops.PHI:
            for pred, arg in zip(self.variables.home_of(function, value).preds, value.args, strict=True):
                yield _Handover(function, pred, None, arg)
        elif value.aux in self.solver.results:
            for block in value.aux.blocks:
                if block.exit is Exit.RETURN:
                    yield _Handover(value.aux, block, None, block.control)

    def _is_handed_on_again(self, first: _Handover, uses: list[_Handover]) -> bool:
        later = blocks_after(first.block, self.variables.home_of(first.function, first.value))
        return any(use.block in later or (use.block is first.block and use is not first) for use in uses)


def _counts_up(loop: Loop[Block], counter: Value) -> bool:
    if counter not in loop.header.phis:
        return False
    steps = [arg for pred, arg in zip(loop.header.preds, counter.args, strict=True) if pred in loop.blocks]
    return all(step.op is ops.ADD and step.args[0] is counter and integer_in(step.args[1]) == 1 for step in steps)
