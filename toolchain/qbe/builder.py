"""Appends instructions and blocks to an IL function, folding what is constant on the way."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, TypeAlias

from toolchain.layout.encoding import WORD_MASK, signed
from toolchain.qbe.il import COMMUTATIVE, Block, Call, Function, Instr, Jump, Operand, Symbol, Temp

COLD_SHARE: Final = 0.001  # of a block's weight, for a slow path that leaves it

_FOLDS: Final[dict[str, Callable[[int, int], int]]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": lambda a, b: a << (b & 31),
    "sar": lambda a, b: a >> (b & 31),
    "shr": lambda a, b: (a & WORD_MASK) >> (b & 31),
}
_RIGHT_IDENTITY: Final = {"add": 0, "sub": 0, "or": 0, "xor": 0, "shl": 0, "sar": 0, "shr": 0, "mul": 1, "and": -1}

_OPPOSITE: Final = {
    "eq": "ne",
    "slt": "sge",
    "sle": "sgt",
    "ult": "uge",
    "ule": "ugt",
    "lt": "ge",
    "le": "gt",
    "o": "uo",
}
_OPPOSITE.update({opposite: relation for relation, opposite in _OPPOSITE.items()})
_MIRRORED: Final = {"slt": "sgt", "sle": "sge", "ult": "ugt", "ule": "uge", "lt": "gt", "le": "ge"}
_MIRRORED.update({mirrored: relation for relation, mirrored in _MIRRORED.items()})


class Comparison(NamedTuple):
    """A condition that is not yet emitted. Each use emits it, so it always stands next to its branch or select."""

    relation: str  # as in upstream's names: eq, slt, ule and so on
    left: Operand
    right: Operand = 0
    type: str = "w"

    def negated(self) -> Comparison:
        return self._replace(relation=_OPPOSITE[self.relation])

    def outcome(self) -> bool | None:
        """Its truth, if it compares two constant words."""
        left, right = self.left, self.right
        if self.type != "w" or not isinstance(left, int) or not isinstance(right, int):
            return None
        if self.relation[0] == "u":
            left, right = left & WORD_MASK, right & WORD_MASK
        return bool(getattr(operator, self.relation[-2:])(left, right))


# A condition that needs control flow. Given where to go if it holds and if not, it ends the current block.
Decision: TypeAlias = Callable[[Block, Block], None]


def opposite(condition: Comparison | Decision) -> Comparison | Decision:
    if isinstance(condition, Comparison):
        return condition.negated()
    return lambda if_true, if_false: condition(if_false, if_true)


class Builder:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.site = function.site  # of the instructions emitted next
        self._block_count = 1
        self.block = Block(0, 1.0, False)
        function.blocks.append(self.block)

    def new_block(self, share: float = 1.0, cold: bool = False) -> Block:
        """A block that runs for that share of the current one's runs. It takes its place when it is entered."""
        self._block_count += 1
        return Block(self._block_count - 1, self.block.weight * share, cold or self.block.cold)

    def cold_block(self) -> Block:
        return self.new_block(COLD_SHARE, cold=True)

    def enter(self, block: Block) -> None:
        self.function.blocks.append(block)
        self.block = block

    def emit(self, op: str, *args: Operand, type: str = "w", pointer: bool = False) -> Temp:
        result = self.function.new_temp(type, pointer)
        self.block.body.append(Instr(op, result, list(args), self.site))
        return result

    def binary(self, op: str, left: Operand, right: Operand) -> Operand:
        """An operation on two words. A constant goes on the right."""
        if isinstance(left, int):
            if isinstance(right, int) and op in _FOLDS:
                return signed(_FOLDS[op](left, right))
            if op in COMMUTATIVE:
                left, right = right, left
        if isinstance(right, int):
            right = signed(right)
            if _RIGHT_IDENTITY.get(op) == right:
                return left
            if op == "mul" and right > 0 and right.bit_count() == 1:
                return self.emit("shl", left, right.bit_length() - 1)
        return self.emit(op, left, right)

    def widen(self, word: Operand) -> Operand:
        if isinstance(word, Temp) and word.type == "w":
            return self.emit("extuw", word, type="l")
        return word & WORD_MASK if isinstance(word, int) else word

    def address(self, base: Operand, offset: int) -> Operand:
        if isinstance(base, Symbol):
            return Symbol(base.name, base.offset + offset)
        wide = self.widen(base)
        return self.emit("add", wide, offset, type="l") if offset else wide

    def load(self, address: Operand, type: str = "w", pointer: bool = False) -> Temp:
        return self.emit(f"load{type}", address, type=type, pointer=pointer)

    def store(self, value: Operand, address: Operand, type: str = "w") -> None:
        self.block.body.append(Instr(f"store{type}", None, [value, address], self.site))

    def call(self, result: Temp | None, callee: Operand, arguments: Sequence[Operand], types: str) -> Call:
        """A call that neither collects nor looks at the stack, unless the caller goes on to say so."""
        call = Call(result, [callee, *arguments], types, self.site, collects=False, traced=False)
        self.block.body.append(call)
        return call

    def flag(self, comparison: Comparison) -> Operand:
        """1 if it holds, else 0."""
        if (outcome := comparison.outcome()) is not None:
            return int(outcome)
        relation, left, right, type = comparison
        if isinstance(left, int):
            relation, left, right = _MIRRORED.get(relation, relation), right, left
        return self.emit(f"c{relation}{type}", left, right)

    def select(self, comparison: Comparison, if_true: Operand, if_false: Operand) -> Operand:
        """One of two words, neither of them a pointer into the heap."""
        test, inverted = self._test(comparison)
        if inverted:
            if_true, if_false = if_false, if_true
        if isinstance(test, int):
            return if_true if test else if_false
        return self.emit("select", test, if_true, if_false)

    def jump(self, target: Block) -> None:
        self._end(Jump.JMP, None, [target])

    def branch(self, condition: Comparison | Decision, if_true: Block, if_false: Block) -> None:
        if not isinstance(condition, Comparison):
            condition(if_true, if_false)
            return
        test, inverted = self._test(condition)
        if inverted:
            if_true, if_false = if_false, if_true
        if isinstance(test, int):
            self.jump(if_true if test else if_false)
        else:
            self._end(Jump.JNZ, test, [if_true, if_false])

    def require(self, condition: Comparison | Decision, otherwise: Block, share: float = 1.0) -> None:
        """Goes on in a new block if the condition holds."""
        onward = self.new_block(share)
        self.branch(condition, onward, otherwise)
        self.enter(onward)

    def give(self, result: Operand) -> None:
        self._end(Jump.RET, result, [])

    def _test(self, comparison: Comparison) -> tuple[Operand, bool]:
        """A word to test against zero, and whether zero means that the comparison holds."""
        relation, left, right, type = comparison
        if relation in ("eq", "ne") and right == 0 and type == "w" and isinstance(left, Temp):
            return left, relation == "eq"
        return self.flag(comparison), False

    def _end(self, jump: Jump, operand: Operand | None, successors: list[Block]) -> None:
        self.block.jump, self.block.operand, self.block.succs = jump, operand, successors
        for successor in successors:
            successor.preds.append(self.block)


class Join:
    """Where paths that each compute a value meet again."""

    def __init__(self, builder: Builder, type: str, pointer: bool = False) -> None:
        self._builder = builder
        self._block = builder.new_block()
        self._result = builder.function.new_temp(type, pointer)
        self._block.phis.append(Instr("phi", self._result, [], builder.site))

    def arrive(self, operand: Operand) -> None:
        """Ends the current block."""
        self._block.phis[0].args.append(operand)
        self._builder.jump(self._block)

    def finish(self, operand: Operand) -> Temp:
        """Ends the last path, and goes on after the join."""
        self.arrive(operand)
        self._builder.enter(self._block)
        return self._result
