"""Recognise the joins that end in a whole number and could be numerals, such as `${x},${y}` and `${room}_door${n}`."""

from typing import Final, NamedTuple

from toolchain.layout.numerals import Labels
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Value
from toolchain.mcode.primitives.texts import JOIN_TEXTS
from toolchain.streamline.analysis.facts import Fact
from toolchain.streamline.analysis.solver import Solver

_UNCHANGING: Final = k.NUMBER | k.NULL | k.LOGICAL | k.TEXT | k.HEAP  # these may be turned into text later
_MOST_SUMS: Final = 8
_MOST_WORDS: Final = 24


class Join(NamedTuple):
    parts: list[str | Value]
    sums: list[Value]
    word: Value | None = None  # the one part, if any, that is one of a few literals and not a number
    choices: tuple[str, ...] = ("",)

    @property
    def numbers(self) -> list[Value]:
        return [part for part in self.parts if isinstance(part, Value) and part is not self.word]

    def labels(self, choice: str) -> Labels:
        labels = [""]
        for part in self.parts[:-1]:
            if isinstance(part, str) or part is self.word:
                labels[-1] += part if isinstance(part, str) else choice
            else:
                labels.append("")
        return tuple(labels)


def match_join(solver: Solver, value: Value, uses: dict[Value, int]) -> Join | None:
    if value.op is JOIN_TEXTS:
        return _match_list(*value.args) if uses[value.args[0]] == 1 else None
    pieces: list[tuple[Value, Fact | None]] = []
    sums: list[Value] = []
    fact = None
    while value.op is ops.ADD and len(sums) < _MOST_SUMS:
        sums.append(value)
        fact, last = [arg.fact for arg in solver.nodes[value].args] if value in solver.nodes else (None, None)
        pieces.append((value.args[1], last))
        value = value.args[0]
    join = Join([], sums)
    for piece, known in ((value, fact), *reversed(pieces)):
        if _is_literal(piece):
            join.parts.append(piece.aux)
        elif piece.op is ops.TO_TEXT and _may_be_whole(piece.args[0]):
            join.parts.append(piece.args[0])
        elif not join.word and (choices := _choices(solver, piece, known)):
            word = piece.args[0] if piece.op is ops.TO_TEXT else piece
            join = Join([*join.parts, word], sums, word, choices)
        else:
            return None
    is_word_a_number = join.word and sum(part is join.word for part in join.parts) > 1
    return join if join.numbers and join.parts[-1] is join.numbers[-1] and not is_word_a_number else None


def _choices(solver: Solver, piece: Value, fact: Fact | None) -> tuple[str, ...]:
    """A template may show null too, which has no form. A sum with null would disrupt."""
    allowed = k.TEXT
    if piece.op is ops.TO_TEXT:
        fact = solver.nodes[piece].args[0].fact if piece in solver.nodes else None
        allowed |= k.NULL
    if not fact or fact.kinds & ~allowed or fact.origins.bit_count() > _MOST_WORDS:
        return ()
    texts = [origin.constant for origin in solver.origins.among(fact, k.TEXT)]
    literals = tuple(text for text in texts if isinstance(text, str))
    return literals if len(literals) == len(texts) else ()


def _match_list(array: Value, separator: Value) -> Join | None:
    """As in `text([x, y], ",")`."""
    if array.op is ops.NEW_ARRAY and array.args and _is_literal(separator) and all(map(_may_be_whole, array.args)):
        return Join([part for number in array.args for part in (separator.aux, number)][1:], [])
    return None


def _is_literal(value: Value) -> bool:
    return value.op is ops.CONSTANT and value.kinds == k.TEXT


def _may_be_whole(value: Value) -> bool:
    return bool(value.kinds & k.INT) and not value.kinds & ~_UNCHANGING
