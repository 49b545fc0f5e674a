"""Cut very long functions into pieces, since qbe's time grows with the square of a function's length.

A piece is a stretch with one way in, one way out and no loop. It becomes an inner function that captures what it reads,
and gives back what later code needs.

Needs: the builder's operations, with blocks in the order of the source.  Keeps: SSA.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Final, NamedTuple

from toolchain.mcode import kinds, ops
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import LIBRARY_PREFIX, Block, Exit, Function, Program, Site, Value, constant
from toolchain.streamline.edit import Replacements, move_exit, substitute

# Sizes are in operations.
_LONGEST_WHOLE: Final = 2000
_LONGEST_QUICK: Final = 3500
_USUAL_PIECE: Final = 200
_SHORTEST_PIECE: Final = 50
_LONGEST_PIECE: Final = 400
_MOST_RESULTS: Final = 32


class _Piece(NamedTuple):
    start: int
    end: int
    results: list[Value]


def split_long_functions(program: Program) -> None:
    for function in program.functions.copy():
        size = _size(function.blocks)
        if size > _LONGEST_QUICK:
            _make_cold(function)
        if size > _LONGEST_WHOLE:
            program.functions += _Splitter(function).split()


def _size(blocks: Iterable[Block]) -> int:
    return sum(len(block.body) for block in blocks)


def _make_cold(function: Function) -> None:
    """Cold code is left as calls, and is a tenth as long as its inline paths would be. Short loops are spared."""
    loops = function.dominators().loops()
    short = [loop for loop in dict.fromkeys(loops.values()) if _size(loop.blocks) <= _LONGEST_WHOLE]
    # Their exits too, or the code after them would seem hardly ever to run.
    spared = {successor for loop in short for block in loop.blocks for successor in block.succs}
    for block in function.blocks:
        block.cold |= block not in spared


class _Splitter:
    """A position counts the steps of all the blocks in order. A block's steps are its phis, its body and its exit."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.blocks = function.blocks
        self.steps = [step for block in self.blocks for step in _steps(block)]
        self.starts = [0, *accumulate(len(block.phis) + len(block.body) + 1 for block in self.blocks)]
        self.position = {step: index for index, step in enumerate(self.steps)}
        self.given_back: Replacements = {}
        self.last_use: dict[Value, int] = {}
        for index, step in enumerate(self.steps):
            for operand in _operands(step):
                goes_round = self.position.get(operand, -1) >= index
                self.last_use[operand] = max(self.last_use.get(operand, 0), len(self.steps) if goes_round else index)
        # The optimiser proves that a global is set before it is read only if its file's body does the setting.
        stores = (value for value in function.values() if value.op is ops.STORE_GLOBAL and value.aux.owner is function)
        self.declarations = set({store.aux: store for store in reversed(list(stores))}.values())

    def split(self) -> list[Function]:
        moved: set[Block] = set()
        made = []
        # From the end, so that the positions of the earlier pieces still hold.
        for piece in reversed(list(self._pieces())):
            made.append(self._move_out(piece))
            moved.update(made[-1].blocks)
        self.function.blocks = [block for block in self.blocks if block not in moved]
        substitute(self.function, self.given_back)
        return made

    def _pieces(self) -> Iterator[_Piece]:
        start = 0
        while start < len(self.steps):
            piece, reached = self._best_piece(start)
            if piece:
                yield piece
            start = piece.end if piece else min(reached + 1, start + _SHORTEST_PIECE)

    def _best_piece(self, start: int) -> tuple[_Piece | None, int]:
        """The piece from `start` that has the fewest results, and how far the search went."""
        best = None
        live: dict[Value, None] = {}
        open_edges = 0
        for index in range(start, min(start + _LONGEST_PIECE, len(self.steps))):
            step = self.steps[index]
            is_phi = isinstance(step, Value) and step.op is ops.PHI
            if index > start and isinstance(self.steps[index - 1], Block):
                preds = self.blocks[self._block_number(index)].preds
                if not all(start <= self.position[pred] < index for pred in preds):
                    break
                open_edges -= len(preds)
            most_results = max(len(best.results), 1) if best else _MOST_RESULTS
            may_end = index - start >= _SHORTEST_PIECE and not open_edges and not is_phi
            if may_end and len(live) <= most_results and all(_fits(value, kinds.ANY) for value in live):
                best = _Piece(start, index, list(live))
                if index - start >= _USUAL_PIECE and len(live) <= 1:
                    break
            if (is_phi and index == start) or not self._can_move(step, start):
                break
            for operand in _operands(step):
                if self.last_use[operand] == index:
                    live.pop(operand, None)
            if isinstance(step, Block):
                open_edges += len(step.succs)
            elif step in self.last_use:
                live[step] = None
        return best, index

    def _can_move(self, step: Value | Block, start: int) -> bool:
        if isinstance(step, Block):
            if step.exit is Exit.RETURN:
                return False
        elif step.op in (ops.GO, ops.GO_ENTER) or step in self.declarations:
            return False
        earlier = (
            each for each in _operands(step) if each.op is not ops.CONSTANT and self.position.get(each, -1) < start
        )
        return all(_fits(operand, kinds.ANY | kinds.CELL) for operand in earlier)

    def _block_number(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def _move_out(self, piece: _Piece) -> Function:
        first_number, last_number = self._block_number(piece.start), self._block_number(piece.end)
        first, last = self.blocks[first_number], self.blocks[last_number]
        begin = piece.start - self.starts[first_number] - len(first.phis)
        end = piece.end - self.starts[last_number] - len(last.phis)
        before, after = first.body[:begin], last.body[end:]

        inner = Function(self.function.name, 0, self.function.site)
        entry = inner.blocks[0]
        entry.cold = first.cold
        if first is last:
            entry.body = first.body[begin:end]
        else:
            entry.body, last.body = first.body[begin:], last.body[:end]
            move_exit(first, entry)
            move_exit(last, first)
            inner.blocks += self.blocks[first_number + 1 : last_number + 1]

        # Traces leave out a call from the library, so the piece appears in its function's place.
        site = self.function.site._replace(file=LIBRARY_PREFIX)
        self._call(inner, piece.results, site, before)
        first.body = before + after
        return inner

    def _call(self, inner: Function, results: list[Value], site: Site, body: list[Value]) -> None:
        """Finish the piece, and append its call to `body`. Several results travel in a record."""
        end = inner.blocks[-1]
        keys = tuple(map(str, range(len(results))))
        if len(results) > 1:
            end.body.append(Value(ops.NEW_RECORD, results, Shape(keys), site))
            end.give(end.body[-1])
        else:
            end.give(results[0] if results else constant(None))
        closure = Value(ops.NEW_FUNCTION, _capture_inputs(inner), inner, site)
        call = Value(ops.CALL, [closure, constant(None)], None, site)
        body += [closure, call]
        for key, result in zip(keys, results, strict=True):
            if len(results) > 1:
                body.append(Value(ops.GET_FIELD, [call, constant(key)], None, site))
            body[-1].kinds = result.kinds
            self.given_back[result] = body[-1]


def _steps(block: Block) -> list[Value | Block]:
    return [*block.phis, *block.body, block]


def _operands(step: Value | Block) -> list[Value]:
    if isinstance(step, Value):
        return step.args
    return [step.control] if step.control else []


def _fits(value: Value, allowed: int) -> bool:
    return not value.kinds & ~(allowed | kinds.HEAP)


def _capture_inputs(inner: Function) -> list[Value]:
    """Make the function capture each value that it reads and does not compute. Gives those values."""
    own = set(inner.values())
    captures: Replacements = {}
    for block in inner.blocks:
        for step in _steps(block):
            for operand in _operands(step):
                if operand.op is not ops.CONSTANT and operand not in own and operand not in captures:
                    captures[operand] = Value(ops.CAPTURE, [inner.parameters[0]], len(captures))
                    captures[operand].kinds = operand.kinds
    substitute(inner, captures)
    inner.blocks[0].body[:0] = captures.values()
    return list(captures)
