"""Do nothing twice: share equal values, drop tests that an earlier one decided, and move invariants out of loops.

One walk in reverse postorder, so that what one step finds is there for the next.
Needs: specialised operations, weights.  Keeps: SSA, weights.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.effects import Op
from toolchain.mcode.ir import Block, Exit, Function, KindTest, Value, constant
from toolchain.streamline import peepholes
from toolchain.streamline.analysis.origins import Origins
from toolchain.streamline.edit import resolve, substitute
from toolchain.streamline.sharing.loads import LOADS, LoadForwarder
from toolchain.streamline.sharing.memory import Memory
from toolchain.streamline.sharing.walk import Walk
from toolchain.streamline.tidy import tidy

_OVERFLOW_TESTS: Final = (unchecked.ADD_OVERFLOWS, unchecked.SUBTRACT_OVERFLOWS, unchecked.MULTIPLY_OVERFLOWS)
_DIVISIONS: Final = (unchecked.INT_QUOTIENT, unchecked.INT_FLOOR_QUOTIENT, unchecked.INT_REMAINDER)


def remove_redundancy(function: Function, memory: Memory, origins: Origins) -> None:
    _Remover(Walk(function, memory, origins)).run()
    tidy(function)


def _is_test(op: Op) -> bool:
    """A test is cheaper to repeat than to keep, since it is usually just a branch. A shape only ever gains flags."""
    return op.result == k.LOGICAL and (not op.effects or op is unchecked.HAS_SHAPE)


class _Remover:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.loads = LoadForwarder(walk)
        self.dead_edges: set[tuple[Block, Block]] = set()
        self.block = walk.function.blocks[0]

    def run(self) -> None:
        walk, replaced = self.walk, self.walk.replacements
        for block in walk.dominators.order:
            self.block = block
            live = [index for index, pred in enumerate(block.preds) if (pred, block) not in self.dead_edges]
            if block.preds and not live:
                self.dead_edges.update((block, successor) for successor in block.succs)
                continue
            self._narrow_phis(live)
            if len(live) == 1:
                self._learn(block.preds[live[0]])
            pending, block.body = block.body[::-1], []
            self.loads.enter(block)
            while pending:
                value = pending.pop()
                value.args = [resolve(arg, replaced) if arg in replaced else arg for arg in value.args]
                result = self._visit(value, pending)
                if result is not value:
                    walk.replacements[value] = result
            self._leave()
        substitute(walk.function, walk.replacements)

    def _narrow_phis(self, live: list[int]) -> None:
        walk, block = self.walk, self.block
        if all(pred in walk.finished or (pred, block) in self.dead_edges for pred in block.preds):
            for phi in block.phis:
                kinds = 0
                for index in live:
                    kinds |= walk.kinds_in(resolve(phi.args[index], walk.replacements), block.preds[index])
                phi.kinds = phi.kinds & (kinds | k.HEAP if kinds & k.OBJECT else kinds) or phi.kinds

    def _leave(self) -> None:
        block = self.block
        self.walk.finished.add(block)
        if block.control:
            block.control = resolve(block.control, self.walk.replacements)
            if block.exit is Exit.BRANCH and block.control.op is ops.CONSTANT:
                if_true, if_false = block.succs
                self.dead_edges.add((block, if_false if block.control.aux else if_true))

    def _key(self, value: Value) -> object:
        aux = value.aux.wanted if value.op is ops.IS_KIND else value.aux
        return value.op, None if isinstance(aux, unchecked.Operands) else aux, *map(self.walk.identity, value.args)

    def _recall(self, key: object, value: Value) -> Value | None:
        known = self.walk.recall(key, self.block)
        if known and isinstance(value.aux, unchecked.Operands) and not _is_test(value.op):
            # A result's kinds may rest on a test of its operands' ranges, which another like it has not passed.
            if value.kinds & ~known.kinds:
                return None
            self.walk.narrow(known, self.block, value.kinds)
        return known

    def _learn(self, pred: Block) -> None:
        test = pred.control
        if pred.exit is not Exit.BRANCH or test is None or not _is_test(test.op):
            return
        walk, block = self.walk, self.block
        outcome = block is pred.succs[0]
        walk.record(self._key(test), block, constant(outcome))
        if test.op is ops.IS_KIND:
            walk.narrow(test.args[0], block, test.aux.wanted if outcome else ~test.aux.wanted)
        elif test.op is unchecked.BOTH_INT and outcome:
            for arg in test.args:
                walk.narrow(arg, block, k.INT)
        elif test.op is ops.SAME and test.args[1].kinds == k.NULL:
            walk.narrow(test.args[0], block, k.NULL if outcome else ~k.NULL)
        elif test.op is unchecked.INT_BELOW and outcome:
            walk.record((unchecked.INT_LESS, None, *map(walk.identity, test.args)), block, constant(True))

    def _emit(self, op: Op, args: list[Value]) -> Value:
        return self._visit(Value(op, args), [])

    def _visit(self, value: Value, pending: list[Value]) -> Value:
        walk, block, op = self.walk, self.block, value.op
        if op in LOADS:
            if known := self.loads.forward(value, block):
                known = resolve(known, walk.replacements)
                walk.narrow(known, block, value.kinds)
                return known
        elif not op.effects or op is unchecked.HAS_SHAPE:
            rule = peepholes.RULES.get(op)
            if simpler := (rule and rule(value, self._emit)) or self._by_kinds(value):
                return simpler
            tests_overflow = bool(pending) and pending[-1].op in _OVERFLOW_TESTS  # those two must stay together
            key = self._key(value)
            if not tests_overflow and op not in _OVERFLOW_TESTS and (known := self._recall(key, value)):
                return known
            if not _is_test(op):
                block = block if tests_overflow else self._earliest(value)
                walk.record(key, block, value)
        block.body.append(value)
        walk.homes[value] = block
        self.loads.note(value, block)
        return value

    def _earliest(self, value: Value) -> Block:
        # A primitive may rely on the guards before it, and so may a division on its divisor's sign.
        if (
            value.op.c_name
            or value.op is ops.CAPTURE
            or (value.op in _DIVISIONS and (peepholes.integer_in(value.args[1]) or 0) <= 0)
        ):
            return self.block
        loops = self.walk.loops_to_leave(self.block, value.args)
        if isinstance(value.aux, unchecked.Operands):
            loops = [loop for loop in loops if self._operands_in(value, self.walk.preheaders[loop], k.ANY) == value.aux]
        elif value.op in (unchecked.TEXT_BUFFER, unchecked.TEXT_START):  # these read through their operand
            others = ~(k.TEXT | (k.NULL if value.aux else 0))
            loops = [
                each for each in loops if not self.walk.kinds_in(value.args[0], self.walk.preheaders[each]) & others
            ]
        return self.walk.preheaders[loops[-1]] if loops else self.block

    def _operands_in(self, value: Value, block: Block, within: int) -> unchecked.Operands:
        return unchecked.Operands(*(self.walk.kinds_in(arg, block) & within for arg in value.args))

    def _by_kinds(self, value: Value) -> Value | None:
        """Use what earlier tests showed of the operands' kinds."""
        if value.op is ops.IS_KIND:
            possible = value.aux.possible & self.walk.kinds_in(value.args[0], self.block)
            if not possible & value.aux.wanted or not possible & ~value.aux.wanted:
                return constant(bool(possible & value.aux.wanted))
            value.aux = KindTest(value.aux.wanted, possible)
        elif value.op is unchecked.BOTH_INT:
            if self._operands_in(value, self.block, k.ANY) == (k.INT, k.INT):
                return constant(True)
        elif isinstance(value.aux, unchecked.Operands):
            left, right = self._operands_in(value, self.block, k.ANY)
            if left & value.aux.left and right & value.aux.right:
                value.aux = unchecked.Operands(left & value.aux.left, right & value.aux.right)
        return None
