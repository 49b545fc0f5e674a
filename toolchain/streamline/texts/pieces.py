"""Never make the array of a text's characters, or a slice of a text, that is only indexed.

Nor that array when a few of its characters are replaced and it is joined again at once.
Needs: kinds, weights.  Keeps: SSA.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, KindTest, Value, constant
from toolchain.mcode.primitives.texts import COPY_TEXT, JOIN_TEXTS, PIECE_OF, SLICE_TEXT, SPLIT_CHARACTERS
from toolchain.mcode.unchecked import STORE_CHARACTER
from toolchain.streamline.analysis.facts import LAST_ASCII
from toolchain.streamline.edit import Fallback, Rewriter, Use, find_uses, new_phi, remove_replaced
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.texts.characters import is_text_or_null, point_of
from toolchain.streamline.texts.delays import may_overtake_a_check
from toolchain.streamline.tidy import tidy
from toolchain.streamline.weights import is_busy

_MOST_READS: Final = 32.0  # for each slice, as each costs a test more
_MOST_REPLACED: Final = 4


def read_characters_in_place(function: Function) -> None:
    splits = [value for value in function.values() if value.op is SPLIT_CHARACTERS]
    if splits:
        uses = find_uses(function)
        remove_replaced(function, {each: each.args[0] for each in splits if _is_only_indexed(each, uses[each])})


def skip_pieces(function: Function) -> None:
    """It adds cold paths, so it comes after inlining."""
    made = [
        (block, value)
        for block in function.blocks
        if is_busy(function, block)
        for value in block.body
        if value.op in (SLICE_TEXT, PIECE_OF, SPLIT_CHARACTERS)
    ]
    if not made:
        return
    uses = find_uses(function)
    rewriter = _Skipper(function)
    for block, value in made:
        if value.op is not SPLIT_CHARACTERS:
            if _is_plain_slice(value) and _is_only_indexed(value, uses[value]) and _is_seldom_read(block, uses[value]):
                rewriter.slices[value] = []
        elif steps := _respelling(block, value, uses[value]):
            rewriter.respellings[steps[-1]] = steps
            block.body = [each for each in block.body if each not in steps[:-1]]
    if rewriter.slices or rewriter.respellings:
        function.blocks = list(function.dominators().order)  # a slice before its reads
        rewriter.rewrite(rewriter.rule)
        tidy(function)


def _is_only_indexed(whole: Value, uses: list[Use]) -> bool:
    def is_read(user: Value) -> bool:
        is_indexing = user.op in (ops.GET_INDEX, ops.CODE_POINT_AT) and not user.args[1].kinds & ~ops.NUMERIC
        return (is_indexing or user.op is ops.LENGTH) and user.args[0] is whole

    return all(user and is_read(user) for _, user in uses)


def _is_plain_slice(value: Value) -> bool:
    return is_text_or_null(value.args[0]) and all((integer_in(bound) or 0) >= 0 for bound in value.args[1:])


def _is_seldom_read(home: Block, uses: list[Use]) -> bool:
    return sum(block.weight for block, user in uses if user and user.op is not ops.LENGTH) <= home.weight * _MOST_READS


def _respelling(block: Block, split: Value, uses: list[Use]) -> list[Value]:
    """The split, the stores and the join, if they can all wait for the last."""
    steps = [split, *(user for home, user in uses if user and home is block and user.args[0] is split)]
    if len(steps) != len(uses) + 1 or len(set(steps)) < len(steps) or not 0 < len(steps) - 2 <= _MOST_REPLACED:
        return []
    _, *stores, join = steps
    if join.op is not JOIN_TEXTS or join.args[1].aux != "" or any(each.op is not ops.SET_INDEX for each in stores):
        return []
    between = block.body[block.body.index(split) + 1 : block.body.index(join)]
    return steps if all(each in stores or may_overtake_a_check(each) for each in between) else []


class _Skipper(Rewriter):
    def __init__(self, function: Function) -> None:
        super().__init__(function)
        self.slices: dict[Value, list[Value]] = {}  # the text that each is part of, its start, and its length
        self.respellings: dict[Value, list[Value]] = {}  # by their joins

    def rule(self, value: Value) -> Value | None:
        if value in self.respellings:
            return self._respell(self.respellings[value])
        if value in self.slices:
            self.slices[value] = self._locate(value)
            return None
        if value.args and value.args[0] in self.slices:
            text, start, length = self.slices[value.args[0]]
            return length if value.op is ops.LENGTH else self._read(value, text, start, length)
        return self.keep(value)

    def _respell(self, steps: list[Value]) -> Value | None:
        def as_written() -> Value:
            for store in steps[1:-1]:
                if store.args[2].op is ops.CHARACTER:  # so that the usual path needs only the code point
                    store.args[2] = self.emit(ops.CHARACTER, list(store.args[2].args))
            self.block.body += steps[:-1]
            return self.emit(JOIN_TEXTS, list(steps[-1].args))

        stores = [store.args[1:] for store in steps[1:-1]]
        unusual = Fallback(self, as_written)
        copy = self.emit(COPY_TEXT, steps[0].args[:1])
        self._require_kind(unusual, copy, k.TEXT)
        length = self.emit(ops.LENGTH, steps[0].args[:1])
        for index, stored in stores:
            point = point_of(stored) or self.emit(ops.SOLE_CODE_POINT, [stored])
            self._require_below(unusual, index, length)
            self._require_below(unusual, point, constant(LAST_ASCII + 1))
            self.emit(STORE_CHARACTER, [copy, index, point])
        return unusual.join(copy)

    def _locate(self, part: Value) -> list[Value]:
        """Bounds that are not plainly inside the text are left to the runtime, which then makes the slice."""
        text, start, end = part.args
        if part.op is PIECE_OF:
            return [text, start, self.emit(ops.SUBTRACT, [end, start])]
        made: list[Value] = []

        def make() -> Value:
            made.append(self.emit(SLICE_TEXT, list(part.args)))
            return self.emit(ops.LENGTH, made[:])

        unusual = Fallback(self, make)
        self._require_kind(unusual, text, k.TEXT)
        whole_length = self.emit(ops.LENGTH, [text])
        start = constant(0) if start.kinds == k.NULL else start
        end = whole_length if end.kinds == k.NULL else end
        for bound in (start, end):
            self._require_kind(unusual, bound, k.INT)
        for pair in ((constant(0), start), (start, end), (end, whole_length)):
            if pair[0] is not pair[1]:
                unusual.require(self.emit(ops.LESS_EQUAL, list(pair)))
        length = unusual.join(self.emit(ops.SUBTRACT, [end, start]))
        assert length
        found = [new_phi([text, *made]), new_phi([start, constant(0)])]
        self.block.phis += found
        return [*found, length]

    def _read(self, read: Value, text: Value, start: Value, length: Value) -> Value | None:
        index = read.args[1]
        outside = Fallback(self, lambda: constant(None))
        self._require_kind(outside, length, k.INT)
        self._require_below(outside, index, length)
        position = self.emit(ops.ADD, [index, start], kinds=k.INT)
        return outside.join(self.emit(read.op, [text, position], kinds=read.kinds))

    def _require_below(self, otherwise: Fallback, index: Value, limit: Value) -> None:
        self._require_kind(otherwise, index, k.INT)
        otherwise.require(self.emit(ops.LESS_EQUAL, [constant(0), index]))
        otherwise.require(self.emit(ops.LESS, [index, limit]))

    def _require_kind(self, otherwise: Fallback, value: Value, wanted: int) -> None:
        otherwise.require(self.emit(ops.IS_KIND, [value], KindTest(wanted)))
