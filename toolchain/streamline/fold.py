"""Act on what inference found, in the builder's own operations: cut dead code, fold constants, call directly.

Needs: facts, weights.  Breaks: facts.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.constants import Bits, Shape, StaticRecord
from toolchain.mcode.effects import CALLS, DISRUPTS, WRITES
from toolchain.mcode.ir import Block, Exit, Function, KindTest, Value, constant
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.nodes import Node
from toolchain.streamline.analysis.origins import CHANGED, COMPARED
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.texts import is_unique
from toolchain.streamline.edit import Fallback, Rewriter, keep_only_edge, padded
from toolchain.streamline.quotients import divide_as_integers
from toolchain.streamline.texts.characters import expose_characters
from toolchain.streamline.texts.lists import find_by_key
from toolchain.streamline.tidy import drop_unreachable, tidy

_MOST_DISPATCHED: Final = 6  # past this many callees, an indirect call beats testing for each
_MOST_CASES: Final = 4  # past this many keys, a hash beats testing for each
_MOST_OBJECT_CASES: Final = 8  # where each test also settles later reads and calls
_CONVERSIONS: Final = (ops.TRUTHY, ops.TO_TEXT)
_ONLY_KINDS_MATTER: Final = frozenset(
    (
        ops.SUBTRACT,
        ops.MULTIPLY,
        ops.DIVIDE,
        ops.REMAINDER,
        ops.POWER,
        ops.FLOOR_DIVIDE,
        ops.WHOLE_DIVIDE,
        ops.TO_BITS,
        ops.GET_FIELD,
        ops.GET_METHOD,
    )
)


class Folder(Rewriter):
    def __init__(self, solver: Solver, function: Function, once: set[Block]) -> None:
        super().__init__(function)
        self.solver = solver
        self.origins = solver.origins
        self.once = once
        self.to_be_cloned: set[Function] = set()  # so their code does not yet tell which closure is which
        self.harmless: set[Value] = set()
        self.arguments: dict[Value, list[Fact]] = {}  # of the direct calls that are left

    def run(self) -> None:
        self._cut_dead_code()
        for value in (*self.function.parameters, *(phi for block in self.function.blocks for phi in block.phis)):
            value.kinds = self.result_kinds(value)
            if known := self.origins.constant_in(self.fact_of(value)):
                self.replacements[value] = constant(known[0])
        self.rewrite(self._fold)
        tidy(self.function, self.harmless)

    def facts_of(self, value: Value) -> list[Fact]:
        return [arg.fact for arg in self.solver.nodes[value].args]

    def fact_of(self, value: Value) -> Fact:
        return self.solver.nodes[value].fact

    def result_kinds(self, value: Value) -> int:
        return self.origins.kinds_of(self.fact_of(value)) or value.kinds

    def lower(self, value: Value) -> Value | None:
        """Emit a value that is not a constant."""
        facts = self.facts_of(value)
        if value.op is ops.POWER and value in self.harmless and (simpler := self._power(value, *facts)):
            return simpler
        find_by_key(value, self.origins, facts)
        expose_characters(self, value, self.origins, facts)
        divide_as_integers(self.solver, self, value)
        return self.keep(value)

    def is_kind(self, value: Value, possible: int, wanted: int) -> Value:
        return self.emit(ops.IS_KIND, [value], KindTest(wanted, possible))

    def _power(self, value: Value, base: Fact, exponent: Fact) -> Value | None:
        if self.origins.constant_in(exponent) == (2,):
            return self.emit(ops.MULTIPLY, [value.args[0]] * 2, kinds=value.kinds)
        fits = exponent.kinds == k.INT and exponent.low >= 0 and exponent.high < k.INT_MAX.bit_length()
        if fits and self.origins.constant_in(base) == (2,):
            bits = self.emit(ops.SHIFT_LEFT, [constant(Bits(1)), self.emit(ops.TO_BITS, value.args[1:])])
            return self.emit(ops.FROM_BITS, [bits], kinds=k.INT)
        return None

    def _cut_dead_code(self) -> None:
        solver = self.solver
        for block in self.function.blocks:
            if block not in solver.live_blocks:
                continue
            if self._cut_body(block):
                keep_only_edge(block, None)
            elif block.exit is Exit.BRANCH:
                live = [successor for successor in block.succs if (block, successor) in solver.live_edges]
                if len(live) == 1:
                    keep_only_edge(block, live[0])
        drop_unreachable(self.function)

    def _cut_body(self, block: Block) -> bool:
        """Whether nothing gets to its end."""
        nodes = self.solver.nodes
        for index, value in enumerate(block.body):
            node = nodes[value]
            if not node.fact.kinds:
                # One that lacks an operand never runs. One that lacks a result stays, to disrupt.
                never_runs = _lacks_operand(node)
                if never_runs or value.op.result:
                    del block.body[index + (not never_runs) :]
                    return True
        return _lacks_operand(self.solver.block_nodes[block][-1])

    def _fold(self, value: Value) -> Value | None:
        op = value.op
        fact = self.solver.nodes[value].fact
        value.kinds = self.origins.kinds_of(fact) or value.kinds
        known = self.origins.constant_in(fact)
        if op.effects & DISRUPTS and self._cannot_disrupt(value):
            self.harmless.add(value)
        if known and (value in self.harmless or not op.effects & (WRITES | DISRUPTS | CALLS)):
            return constant(known[0])
        if op is ops.STORE_GLOBAL:
            place = self.solver.globals[value.aux]
            if not place.users or self.origins.constant_in(place.fact):
                return None
        elif op is ops.STONE and not self._may_notice_stone(self.facts_of(value)[0]):
            return None
        elif op in _CONVERSIONS and not self.facts_of(value)[0].kinds & ~op.result:
            return value.args[0]
        elif op is unchecked.CALL_DIRECT:
            self.arguments[value] = self.facts_of(value)
        self._narrow_operation(value)
        if value.op in (ops.CALL, ops.CALL_BACK):
            result = self._call(value)
        else:
            result = (value.op is ops.GET_INDEX and self._choose_by_key(value)) or self.lower(value)
        return constant(known[0]) if known else result

    def _may_notice_stone(self, fact: Fact) -> bool:
        """Whether the program may write to the value or to anything in it, or ask if that is stone."""
        seen = ~self.origins.in_heap | self.origins.of_kind[k.TEXT]
        pending = fact.origins
        while found := self.origins.listed(pending & ~seen):
            seen |= pending
            for origin in found:
                if origin.marks & (CHANGED | COMPARED):
                    return True
                pending |= origin.held() if origin.kind & (k.ARRAY | k.RECORD) else 0
        return False

    def _cannot_disrupt(self, value: Value) -> bool:
        op = value.op
        args = self.solver.nodes[value].args
        if op in _ONLY_KINDS_MATTER:
            return not any(arg.fact.kinds & ~want for arg, want in zip(args, op.operand_kinds or (), strict=True))
        if op in (ops.ADD, ops.LESS, ops.LESS_EQUAL):
            both = args[0].fact.kinds | args[1].fact.kinds
            return both == k.TEXT or not both & ~(ops.NUMERIC if op is ops.ADD else k.NUMBER)
        if op in (ops.GET_INDEX, ops.HAS_KEY) and not args[0].fact.kinds & ~(k.RECORD | k.NULL):
            return True
        if op is ops.GET_INDEX:
            return not args[0].fact.kinds & ~(k.ARRAY | k.TEXT | k.NULL) and not args[1].fact.kinds & ~ops.NUMERIC
        if op in (ops.FROM_BITS, ops.FROM_UNSIGNED_BITS):
            bits = args[0].fact
            return bits.low >= (k.INT_MIN if op is ops.FROM_BITS else 0) and bits.high <= k.INT_MAX
        return False

    def _narrow_operation(self, value: Value) -> None:
        """Change an operation into a simpler one that means the same for these operands."""
        op = value.op
        if op is ops.GET_METHOD and not self.facts_of(value)[0].kinds & k.FUNCTION:
            value.op = ops.GET_FIELD
        elif op is ops.MEME:  # always, since the runtime's shapes are not the ones that compiled code tests for
            value.op, value.aux = ops.NEW_RECORD, Shape((), has_prototype=True)
        elif op in ops.INDEXED:
            args = self.solver.nodes[value].args
            receiver, index = args[0].fact, args[1].fact
            key = self.origins.constant_in(index) if index.kinds == k.TEXT else None
            if key and not receiver.kinds & ~(k.RECORD | k.NULL):
                value.op = ops.GET_FIELD if op is ops.GET_INDEX else ops.SET_FIELD
                value.args[1] = constant(key[0])
        elif op is ops.EQUAL:
            left, right = self.facts_of(value)
            texts = (left.origins | right.origins) & self.origins.of_kind[k.TEXT]
            # Literal texts are shared, so only those made at run time can be equal without being the same.
            shared = left.kinds & right.kinds
            has_copies = shared & k.TEXT and texts & self.origins.in_heap
            may_meet_copy = has_copies and not any(is_unique(self.origins, side) for side in (left, right))
            if not shared & k.ACTOR and not may_meet_copy:
                value.op = ops.SAME

    def _choose_by_key(self, value: Value) -> Value | None:
        """Read a constant table by testing for each of the few texts that the key can be."""
        args = self.solver.nodes[value].args
        receiver, key = args[0].fact, args[1].fact
        if key.kinds & ~(k.TEXT | k.NULL):
            return None
        (table,) = self.origins.constant_in(receiver) or (None,)
        if not isinstance(table, StaticRecord):
            return None
        most = _MOST_OBJECT_CASES if self.fact_of(value).kinds & (k.RECORD | k.FUNCTION) else _MOST_CASES
        if key.origins.bit_count() > most or self.original in self.once or self.original.cold:
            return None
        names = {text.constant for text in self.origins.among(key, k.TEXT)}
        cases = [name for name in table.fields if name in names]
        if None in names or not cases:
            return None
        may_miss = key.kinds & k.NULL or len(cases) < len(names)
        otherwise = None if may_miss else table.fields[cases.pop()]
        arms: list[tuple[Block, Value | None]] = []
        for index, name in enumerate(cases):
            share = 1 / (len(cases) + 1 - index)
            found = self.new_block(share=share)
            self.continue_if(self.emit(ops.SAME, [value.args[1], constant(name)]), found, expected=False)
            self.block.weight *= 1 - share
            arms.append((found, constant(table.fields[name])))
        return self.merge([*arms, (self.block, constant(otherwise))])

    def _call(self, value: Value) -> Value | None:
        callee = self.facts_of(value)[0]
        origins = self.origins.among(callee, k.FUNCTION)
        targets = list(dict.fromkeys(origin.function for origin in origins if origin.function))
        if not targets or len(targets) > (1 if self.original in self.once else _MOST_DISPATCHED):
            return self.lower(value)
        if not self.are_callable(value, callee) or not self.to_be_cloned.isdisjoint(targets):
            return self.lower(value)
        self.require_function(value, callee)
        statics = {origin.function: origin.constant for origin in origins if origin.constant}
        by_identity = len(statics) == len(origins)
        arms: list[tuple[Block, Value | None]] = []
        for index, target in enumerate(targets):
            function = constant(statics[target]) if by_identity else value.args[0]
            otherwise = self.block
            if target is not targets[-1]:
                if by_identity:
                    test = self.emit(ops.SAME, [value.args[0], function])
                else:
                    test = self.emit(unchecked.HAS_CODE, [function], target)
                share = 1 / (len(targets) - index)
                otherwise = self.new_block(share=1 - share)
                self.continue_if(test, otherwise)
                self.block.weight *= share
            args = padded([function, *value.args[1:]], len(target.parameters))
            direct = self.emit(unchecked.CALL_DIRECT, args, target, self.result_kinds(value))
            self.arguments[direct] = self.facts_of(value)
            arms.append((self.block, direct))
            self.block = otherwise
        return self.merge(arms)

    def are_callable(self, call: Value, callee: Fact) -> bool:
        """Whether every function that the call may reach is known, and takes its arguments."""
        return all(
            origin.function and (call.op is ops.CALL_BACK or len(call.args) <= len(origin.function.parameters))
            for origin in self.origins.among(callee, k.FUNCTION)
        )

    def require_function(self, call: Value, callee: Fact) -> None:
        if callee.kinds != k.FUNCTION:
            operands = [call.args[0], constant(len(call.args) - 2)]
            refusal = Fallback(self, lambda: self.emit(ops.REFUSE_CALL, operands), fails=True)
            refusal.require(self.is_kind(call.args[0], callee.kinds, k.FUNCTION))


def _lacks_operand(node: Node) -> bool:
    return 0 in [arg.fact.kinds for arg in node.needs]
