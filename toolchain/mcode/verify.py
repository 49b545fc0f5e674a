"""Check that mcode is well formed, and name the pass that broke it."""

from collections import Counter
from typing import Final, NoReturn

from toolchain.errors import InternalError
from toolchain.graph import Dominators
from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import Block, Exit, Function, Program, Value
from toolchain.mcode.printer import format_function

_SUCCESSORS: Final = {Exit.JUMP: 1, Exit.BRANCH: 2, Exit.RETURN: 0, Exit.STOP: 0}


def verify_program(program: Program, after: str) -> None:
    listed = set(program.functions)
    for actor in program.actors:
        if actor.main not in listed:
            raise InternalError(f"after {after}: the body of {actor.name} is not among the program's functions")
    for function in program.functions:
        verify_function(function, after)


def verify_function(function: Function, after: str) -> None:
    _Verifier(function, after).run()


def _is_raw(value: Value) -> bool:
    return bool(value.kinds & kinds.BITS)


class _Verifier:
    def __init__(self, function: Function, after: str) -> None:
        self.function = function
        self.after = after
        self.places: dict[Value, tuple[Block, int]] = {}

    def run(self) -> None:
        self._check_edges()
        self.dominators = Dominators(self.function.blocks[0])
        for block in self.function.blocks:
            if block not in self.dominators.position:
                self._fail(block, "is unreachable")
        self._check_loops()
        self._place_values()
        for block in self.function.blocks:
            for phi in block.phis:
                self._check_phi(phi, block)
            for index, value in enumerate(block.body):
                self._check_operands(value, block)
                for operand in value.args:
                    self._check_use(operand, block, index, value.op.name)
            if block.control is not None:
                self._check_use(block.control, block, len(block.body), block.exit.value)
                if block.exit is Exit.BRANCH and _is_raw(block.control):
                    self._fail(block, "branches on raw bits")

    def _check_loops(self) -> None:
        position = self.dominators.position
        for block in self.function.blocks:
            for pred in block.preds:
                if position[pred] >= position[block] and not self.dominators.dominates(block, pred):
                    self._fail(block, "is in a loop that has two entries")

    def _fail(self, block: Block, problem: str) -> NoReturn:
        place = f"b{self.function.blocks.index(block)} of {self.function.name}"
        raise InternalError(f"after {self.after}: {place} {problem}\n{format_function(self.function)}")

    def _check_edges(self) -> None:
        blocks = self.function.blocks
        if blocks[0].preds:
            self._fail(blocks[0], "is the entry but has predecessors")
        sources: dict[Block, list[Block]] = {}
        for block in blocks:
            if block in sources:
                self._fail(block, "is listed twice")
            sources[block] = []
        for block in blocks:
            if not len(block.succs) == len(set(block.succs)) == _SUCCESSORS[block.exit]:
                self._fail(block, f"has the wrong successors for a {block.exit.value}")
            if (block.control is not None) != (block.exit in (Exit.BRANCH, Exit.RETURN)):
                self._fail(block, f"has the wrong control for a {block.exit.value}")
            for successor in block.succs:
                if successor not in sources:
                    self._fail(block, "leads to a block that is not in the function")
                sources[successor].append(block)
        for block in blocks:
            if block.preds != sources[block] and Counter(block.preds) != Counter(sources[block]):
                self._fail(block, "has predecessors that do not match the edges into it")

    def _place_values(self) -> None:
        self.places = dict.fromkeys(self.function.parameters, (self.function.blocks[0], -1))
        for block in self.function.blocks:
            for index, value in enumerate(block.phis + block.body, -len(block.phis)):
                if value in self.places:
                    self._fail(block, f"defines a {value.op.name} that is already defined")
                if value.op in (ops.CONSTANT, ops.PARAMETER) or (value.op is ops.PHI) != (index < 0):
                    self._fail(block, f"holds a {value.op.name} where none may be")
                self.places[value] = (block, index)

    def _check_phi(self, phi: Value, block: Block) -> None:
        if len(phi.args) != len(block.preds):
            self._fail(block, f"has a phi of {len(phi.args)} operands, and {len(block.preds)} predecessors")
        for operand, source in zip(phi.args, block.preds, strict=True):
            self._check_use(operand, source, len(source.body), "phi")
            self._check_form(operand, _is_raw(phi), block, "phi")

    def _check_operands(self, value: Value, block: Block) -> None:
        op, count = value.op, len(value.args)
        if op.operand_kinds is not None:
            wanted = [mask == kinds.BITS for mask in op.operand_kinds]
            if op is ops.SAME and value.args:
                wanted = [_is_raw(value.args[0])] * 2
        elif op is unchecked.CALL_DIRECT:
            wanted = [_is_raw(parameter) for parameter in value.aux.parameters]
        elif isinstance(value.aux, Shape):
            wanted = [False] * (value.aux.words - 1)
        elif op in (ops.CALL, ops.CALL_BACK, unchecked.CALL_ENTRY):
            wanted = [False] * min(max(count, 2), 6)
        else:
            wanted = [False] * count
        if count != len(wanted):
            self._fail(block, f"gives {op.name} {count} operands, not {len(wanted)}")
        for operand, raw in zip(value.args, wanted, strict=True):
            self._check_form(operand, raw, block, op.name)

    def _check_form(self, operand: Value, raw: bool, block: Block, user: str) -> None:
        if operand.kinds and _is_raw(operand) != raw:
            self._fail(block, f"gives {user} {'a tagged value for raw bits' if raw else 'raw bits for a tagged value'}")

    def _check_use(self, operand: Value, block: Block, index: int, user: str) -> None:
        if operand.op is ops.CONSTANT:
            return
        if operand not in self.places:
            self._fail(block, f"gives {user} a {operand.op.name} that is not in the function")
        if not operand.op.result:
            self._fail(block, f"gives {user} a {operand.op.name}, which has no result")
        home, position = self.places[operand]
        if not (position < index if home is block else self.dominators.dominates(home, block)):
            self._fail(block, f"gives {user} a {operand.op.name} that does not dominate it")
