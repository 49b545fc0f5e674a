"""Where a null would certainly disrupt a little later, with nothing to show for the time between, disrupt at once.

In `abs(e.x + e.vx) < 8`, a null `e`, a null field and an overflow all end the same way. Failing early spares each step
its own path for null, and tells inference that there is none.  Needs: weights, kinds.  Keeps: SSA.
"""

from itertools import count
from typing import Final, NamedTuple

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, StaticArray
from toolchain.mcode.effects import CALLS, DISRUPTS, WRITES
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.edit import keep_only_edge, loop_heads, split_edge
from toolchain.streamline.nulls import INDEXED_READS, REQUIRE, SUMS, Failure, null_sources
from toolchain.streamline.tidy import tidy

_LEAST_RUNS: Final = 2.0
_MOST_DEMANDS: Final = 24  # at one point
# Only a handler could see what these did, since without one a disruption ends the actor.
PRIVATE_WRITES: Final = frozenset(
    (ops.SET_FIELD, ops.SET_INDEX, ops.INIT_ELEMENT, ops.PUSH, ops.POP, ops.STORE_GLOBAL, ops.STORE_CELL)
)
_STORES: Final = (ops.SET_FIELD, ops.SET_INDEX, ops.PUSH)


class _Demand(NamedTuple):
    urgency: int  # of two on one path, the greater fails first
    user: Value
    failure: Failure | None  # None if it may fail, or not in a way that can be repeated elsewhere


# What would refuse each value if it were null here. The key None stands for a null that is already on its way.
_Demands = dict[Value | None, _Demand]


def require_early(function: Function, is_under_handler: bool) -> None:
    _Pass(function, is_under_handler).run()


def requirement(user: Value, index: int, operand: Value) -> Value:
    """Disrupts if `operand` is null, as `user` does when its operand at that index is."""
    return Value(REQUIRE, [operand], _refusals(user)[index], user.site)


def _refusals(value: Value) -> dict[int, Failure | None]:
    """The operands on whose null an operation may disrupt."""
    op = value.op
    operands: dict[int, tuple[Constant, ...]] = {}
    if op is REQUIRE:
        return {0: value.aux}
    if op is ops.SET_FIELD:
        operands = {0: (None, value.args[1].aux, None)}
    elif op in (ops.LESS, ops.LESS_EQUAL):
        operands = dict.fromkeys((0, 1), (None, None))
    elif op is ops.SET_INDEX and not value.args[0].kinds & ~(k.ARRAY | k.NULL | k.HEAP):
        operands = {1: (StaticArray([]), None, None), 0: (None, 0, None)}
    elif op in (ops.TO_BITS, ops.PUSH, ops.POP):
        operands = {0: (None,) * len(value.args)}
    elif op.effects & DISRUPTS and (not null_sources(value) or (op is ops.ADD and value.kinds & k.TEXT)):
        return dict.fromkeys(range(len(value.args) - (op in _STORES)))
    return {index: Failure(op, each) for index, each in operands.items()}


def _way_of_null(block: Block) -> tuple[Value, Block] | None:
    """The value that a branch tests, and where it goes if that is null."""
    test = block.control
    assert test
    if test.op is ops.TRUTHY:
        return test.args[0], block.succs[1]
    if test.op is ops.IS_KIND:
        return test.args[0], block.succs[not test.aux.wanted & k.NULL]
    if test.op in (ops.SAME, ops.EQUAL) and test.args[1].op is ops.CONSTANT:
        return test.args[0], block.succs[test.args[1].kinds != k.NULL]
    return None


def _add(demands: _Demands, value: Value, demand: _Demand | None) -> None:
    if demand and value.kinds & k.NULL:
        key = None if value.op is ops.CONSTANT else value
        if demand.urgency > demands[key].urgency if key in demands else len(demands) < _MOST_DEMANDS:
            demands[key] = demand


class _Pass:
    def __init__(self, function: Function, is_under_handler: bool) -> None:
        self.function = function
        self.unseen = frozenset() if is_under_handler else PRIVATE_WRITES
        self.at_start: dict[Block, _Demands] = {}
        self.urgencies = count()

    def run(self) -> None:
        function = self.function
        blocks = [
            each for each in function.blocks[::-1] if not each.cold and function.weight * each.weight >= _LEAST_RUNS
        ]
        block_count = len(function.blocks)
        for block in function.blocks if blocks else ():
            call = block.body[0] if len(block.body) == 1 else None
            if call and call.op is ops.REFUSE_CALL and call.args[1].op is ops.CONSTANT:
                refusal = _Demand(next(self.urgencies), call, Failure(call.op, (None, call.args[1].aux)))
                _add(self.at_start.setdefault(block, {}), call.args[0], refusal)
        if loop_heads(function):  # a first walk tells the end of each loop what its head demands
            for block in blocks:
                self._walk(block)
        for block in blocks:
            block.body = self._walk(block)
        for block in blocks:
            for pred in [pred for pred in block.preds if block.phis]:
                demand = self._along(pred, block).get(None)
                if demand and demand.failure:
                    edge = split_edge(function, pred, block)
                    edge.body, edge.cold = [demand.failure.at(demand.user.site)], True
                    keep_only_edge(edge, None)
        if len(function.blocks) > block_count:
            tidy(function)

    def _along(self, source: Block, target: Block) -> _Demands:
        demands = dict(self.at_start.get(target, {}))
        for phi, demand in [(phi, demands.pop(phi)) for phi in target.phis if phi in demands]:
            _add(demands, phi.args[target.preds.index(source)], demand)
        return demands

    def _at_end(self, block: Block) -> _Demands:
        ways = [self._along(block, successor) for successor in block.succs]
        if len(ways) < 2:
            return ways[0] if ways else {}
        demands: _Demands = {}
        for way, other in (ways, ways[::-1]):
            for value, demand in way.items():
                rival = other.get(value)
                is_doomed = None in other and other[None].failure
                if value and (rival[1:] == demand[1:] if rival else is_doomed):
                    _add(demands, value, demand)
        if tested := _way_of_null(block):
            value, successor = tested
            demands.pop(value, None)
            way = ways[block.succs.index(successor)]
            _add(demands, value, way.get(value))
            _add(demands, value, way.get(None))
        return demands

    def _walk(self, block: Block) -> list[Value]:
        """Note what is demanded at the start of the block, and give its body with the requirements in it."""
        demands = self._at_end(block)
        backwards: list[Value] = []

        def require(value: Value) -> None:
            # A test among operations on fractions would break up the run in which a lane keeps them unpacked.
            is_numeric = value.kinds & k.FRACTION and not value.kinds & k.OBJECT
            if (demand := demands.get(value)) and demand.failure and not is_numeric:
                backwards.append(Value(REQUIRE, [value], demand.failure, demand.user.site))

        for value in reversed(block.body):
            if value.op in SUMS or value.op in INDEXED_READS:
                require(value)
            backwards.append(value)
            demand = demands.pop(value, None)
            if value.op.effects & (WRITES | CALLS) and value.op not in self.unseen:
                demands.clear()
            for source in null_sources(value):
                _add(demands, source, demand)
            for index, failure in _refusals(value).items():
                if value.args[index].op is not ops.CONSTANT:
                    _add(demands, value.args[index], _Demand(next(self.urgencies), value, failure))
            for source in null_sources(value):
                require(source)
        self.at_start[block] = demands
        first = {value.args[0]: value for value in backwards if value.op is REQUIRE}
        return [value for value in reversed(backwards) if value.op is not REQUIRE or first[value.args[0]] is value]
