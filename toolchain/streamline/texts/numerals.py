"""Find `text(n)`, `${x},${y}`, `enemy${id}` and their like, which a table can take as a code, with no text made.

Each becomes NUMERAL, which gives the code, and KEY_TEXT, which spells it and goes if only tables use the result.
Likewise the keys that a loop takes from `array(record)` stay codes until their texts are needed: `number` needs none.
Needs: kinds, weights, and the facts that are left.  Keeps: SSA.
"""

from collections import defaultdict
from typing import Final

from toolchain.layout.numerals import FORMS, Labels, is_new_form, own_form
from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.constants import Constant, Shape, StaticArray, StaticRecord
from toolchain.mcode.ir import Block, Function, KindTest, Program, Value, constant
from toolchain.mcode.primitives.numbers import TEXT_TO_NUMBER
from toolchain.mcode.primitives.tables import KEY_TEXT, NUMERAL, STORED_KEYS, Template
from toolchain.mcode.primitives.texts import JOIN_TEXTS
from toolchain.mcode.unchecked import LONE_NUMBER
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Fallback, Replacements, Rewriter, count_uses, identity, substitute
from toolchain.streamline.texts.templates import Join, match_join
from toolchain.streamline.tidy import tidy

_LEAST_RUNS: Final = 2.0


def find_numerals(solver: Solver) -> None:
    program = solver.program
    wanted: defaultdict[tuple[Labels, ...], float] = defaultdict(float)  # how often each set of forms makes a key
    joins = {function: _joins(solver, function, wanted) for function in program.functions}
    _choose_forms(program, sorted(wanted, key=wanted.__getitem__, reverse=True))
    for function, found in joins.items():
        if chosen := {value: join for value, join in found.items() if _has_forms(join, program.numeral_forms)}:
            _use_codes(function, chosen, program.numeral_forms)


def _joins(solver: Solver, function: Function, wanted: defaultdict[tuple[Labels, ...], float]) -> dict[Value, Join]:
    if not any(value.op in (ops.TO_TEXT, JOIN_TEXTS) for value in function.values()):
        return {}
    uses = count_uses(function)
    keys = {value.args[1] for value in function.values() if value.op in ops.KEYED}
    joined = {arg for value in function.values() if value.op is ops.ADD for arg in value.args if uses[arg] == 1}
    found = {}
    for block in function.blocks:
        runs = function.weight * block.weight
        for value in block.body if runs >= _LEAST_RUNS and not block.cold else ():
            is_whole = value in keys or (value.op is ops.ADD and value not in joined)
            if is_whole and (join := match_join(solver, value, uses)):
                found[value] = join
                if value in keys and not _has_forms(join, []):
                    wanted[tuple(map(join.labels, join.choices))] += runs
    return found


def _has_forms(join: Join, own: list[Labels]) -> bool:
    return (not join.word and join.labels("") in FORMS) or all(join.labels(choice) in own for choice in join.choices)


def _choose_forms(program: Program, wanted: list[tuple[Labels, ...]]) -> None:
    literals = _literals(program) if wanted else []
    for forms in wanted:
        taken = list(program.numeral_forms)
        for labels in forms:
            if labels not in taken and is_new_form(labels, taken, literals):
                taken.append(labels)
        if all(labels in taken for labels in forms):
            program.numeral_forms = taken


def _literals(program: Program) -> list[str]:
    """The texts in ROM that end in a digit."""
    pending: list[Constant] = []
    for function in program.functions:
        operands = [block.control for block in function.blocks if block.control]
        for value in function.values():
            operands += value.args
            pending += value.aux.keys if isinstance(value.aux, Shape) else ()
        pending += [operand.aux for operand in operands if operand.op is ops.CONSTANT]
    seen: set[Constant] = set()
    for item in pending:
        if isinstance(item, StaticArray | StaticRecord) and item not in seen:
            seen.add(item)
            pending += item.elements if isinstance(item, StaticArray) else [*item.fields, *item.fields.values()]
    return [item for item in pending if isinstance(item, str) and item[-1:].isdigit()]


def _use_codes(function: Function, joins: dict[Value, Join], own: list[Labels]) -> None:
    dominators = function.dominators()
    made: dict[object, tuple[Block, Value]] = {}
    replacements: Replacements = {}
    for block in dominators.order:
        body = []
        for value in block.body:
            if value not in joins:
                body.append(value)
                continue
            key = tuple(part if isinstance(part, str) else identity(part) for part in joins[value].parts)
            if key not in made or not dominators.dominates(made[key][0], block):
                body += _code_and_text(joins[value], value, own)
                made[key] = block, body[-1]
            replacements[value] = made[key][1]
        block.body = body
    substitute(function, replacements)
    tidy(function, harmless={step for join in joins.values() for step in join.sums})


def _code_and_text(join: Join, replaced: Value, own: list[Labels]) -> list[Value]:
    labels = join.labels(join.choices[0])
    operands, steps = join.numbers, []
    if join.word:
        form = own_form(labels, 0)
        indexes = StaticRecord({choice: own.index(join.labels(choice)) for choice in join.choices})
        steps.append(Value(ops.GET_INDEX, [constant(indexes), join.word], site=replaced.site))
        operands += [steps[0], join.word]
    else:
        form = FORMS.get(labels) or own_form(labels, own.index(labels))
    parts = tuple(part if isinstance(part, str) else operands.index(part) for part in join.parts)
    code = Value(NUMERAL, operands, Template(form, parts), replaced.site)
    text = Value(KEY_TEXT, [code], site=replaced.site)
    text.kinds = replaced.kinds
    return [*steps, code, text]


def defer_spelling(function: Function) -> None:
    lists = {value for value in function.values() if value.op is ops.KEYS}
    if not lists:
        return
    lists.difference_update(block.control for block in function.blocks)
    for value in function.values():
        is_read = value.op is ops.LENGTH or (value.op is ops.GET_INDEX and not value.args[1].kinds & ~ops.NUMERIC)
        lists.difference_update(value.args[is_read:])
    for keys in lists:
        keys.op = STORED_KEYS
    for block in function.blocks:
        body = []
        for value in block.body:
            if value.op is ops.GET_INDEX and value.args[0] in lists:
                body.append(Value(ops.GET_INDEX, value.args, value.aux, value.site))
                value.op, value.args, value.aux = KEY_TEXT, [body[-1]], None
            body.append(value)
        block.body = body
    if any(map(_parses_key, function.values())):
        rewriter = Rewriter(function)
        rewriter.rewrite(lambda value: _decode(rewriter, value) if _parses_key(value) else rewriter.keep(value))
        tidy(function)


def _parses_key(value: Value) -> bool:
    return value.op is TEXT_TO_NUMBER and value.args[0].op is KEY_TEXT and value.args[1].kinds == k.NULL


def _decode(rewriter: Rewriter, parse: Value) -> Value | None:
    key = parse.args[0].args[0]
    other = Fallback(rewriter, lambda: rewriter.emit(TEXT_TO_NUMBER, [rewriter.emit(KEY_TEXT, [key]), constant(None)]))
    number = rewriter.emit(LONE_NUMBER, [key])
    other.require(rewriter.emit(ops.IS_KIND, [number], KindTest(k.INT)))
    return other.join(number)
