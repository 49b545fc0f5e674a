"""Chooses the f32 numbers that stay raw on the GBA: see singles.py. Any choice gives the same results.

A routine tags its result for less than a call of its own would cost. So a value stays raw only if all of its busy uses
can take it so.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Final, TypeAlias

from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.ir import Block, Function, Value
from toolchain.mcode.primitives.numbers import SQUARE_ROOT
from toolchain.qbe.fractions.form import INSTRUCTIONS, NUMERIC, RELATIONS
from toolchain.qbe.fractions.likely import merges_fractions

_RARE_SHARE: Final = 1 / 16  # of a value's runs, for a use that may pay to tag it
_LEAST_REUSE: Final = 3
TO_WHOLE: Final = (unchecked.NUM_FLOOR_DIVIDE, unchecked.NUM_WHOLE_DIVIDE)

_Users: TypeAlias = dict[Value, list[tuple[Value | None, float]]]  # with how often each runs


def choose_raw(function: Function, likely: set[Value], converted: set[Value]) -> set[Value]:
    """`converted` is what `whole_factors` gave."""
    weights = {
        value: block.weight
        for block in (function.blocks if likely else ())
        if not block.cold
        for value in (*block.phis, *block.body)
        if value in likely and (merges_fractions(value) or _can_give_raw(value, likely, converted))
    }
    if not weights:
        return set()
    users: _Users = defaultdict(list)
    for operand, user, block in _uses(function):
        if operand in weights and not block.cold:
            users[operand].append((user, block.weight))
    allowed = set(weights)

    def taggings(value: Value) -> float:
        return sum(runs for user, runs in users[value] if not (user and takes_raw(user, value, user in allowed)))

    pending = list(weights)
    while pending:
        value = pending.pop()
        if value in allowed and taggings(value) > weights[value] * _RARE_SHARE:
            allowed.remove(value)
            pending += value.args

    # Only sums and products gain. The rest pass on what they are given, and may cost more than that is worth.
    raw: set[Value] = set()
    for web in _webs([value for value in weights if value in allowed], users):
        gains = sum(weights[value] for value in web if _is_source(value))
        if gains * _RARE_SHARE > sum(taggings(value) for value in web):
            raw.update(web)
    return raw


def _is_source(value: Value) -> bool:
    return value.op is not ops.PHI and not keeps_fractions(value)


def _webs(allowed: list[Value], users: _Users) -> Iterator[dict[Value, None]]:
    """The values that can come to be raw, in groups that pass raw numbers to no other group."""
    passing = {value for value in allowed if not _is_source(value)}
    pending = [value for value in allowed if value not in passing]
    links: dict[Value, list[Value]] = {value: [] for value in pending}
    while pending:
        value = pending.pop()
        for user, _ in users[value]:
            if user in passing:
                if user not in links:
                    pending.append(user)
                links.setdefault(user, []).append(value)
                links[value].append(user)
    while links:
        web: dict[Value, None] = {}
        pending = [next(reversed(links))]
        while pending:
            web[value := pending.pop()] = None
            pending += links.pop(value, ())
        yield web


def takes_raw(user: Value, operand: Value, gives_raw: bool) -> bool:
    if user.op is ops.PHI:
        return gives_raw
    if user.op is SQUARE_ROOT:
        return True
    if user.op is ops.IS_KIND:
        wanted, possible = user.aux
        return bool(possible & kinds.NULL) and wanted & possible & NUMERIC in (kinds.NULL, possible & kinds.NUMBER)
    if user.op is ops.SAME:
        return any(other.op is ops.CONSTANT and other.aux is None for other in user.args)
    if not isinstance(user.aux, unchecked.Operands):
        return False
    left, right = user.args
    if (operand is left and not user.aux.left & kinds.FRACTION) or (
        operand is right and not user.aux.right & kinds.FRACTION
    ):
        return False  # here it is known to be an integer, and is used as one
    if user.op in RELATIONS:
        return ops.CONSTANT in (left.op, right.op) or bool(user.aux.left & user.aux.right & kinds.FRACTION)
    if user.op in INSTRUCTIONS and keeps_fractions(user):
        return gives_raw
    if user.op is unchecked.NUM_DIVIDE or user.op in TO_WHOLE:
        return operand is not right
    return user.op in INSTRUCTIONS


def doublings(value: Value) -> int | None:
    """How often it doubles its other operand, if it multiplies or divides by a constant power of two."""
    left, right = value.args
    if value.op is unchecked.NUM_MULTIPLY:
        factor = left if left.op is ops.CONSTANT else right
    elif value.op is unchecked.NUM_DIVIDE:
        factor = right
    else:
        return None
    if factor.op is not ops.CONSTANT or not factor.kinds & kinds.NUMBER:
        return None
    mantissa, exponent = math.frexp(factor.aux)
    if mantissa != 0.5:
        return None
    return exponent - 1 if value.op is unchecked.NUM_MULTIPLY else 1 - exponent


def is_negation(value: Value) -> bool:
    left = value.args[0]
    return value.op is unchecked.NUM_SUBTRACT and left.op is ops.CONSTANT and left.kinds == kinds.INT and left.aux == 0


def keeps_fractions(value: Value) -> bool:
    """Whether it never makes a fraction whole, and so has no need to look."""
    times = doublings(value)
    return is_negation(value) or (times is not None and times <= 0)


def whole_factors(function: Function, likely: set[Value]) -> set[Value]:
    """The probable integers that multiply or divide fractions much more often than they are made."""
    if not likely:
        return set()
    made = {value: block.weight for block in function.blocks for value in (*block.phis, *block.body)}
    return {
        factor
        for block in function.blocks
        if not block.cold
        for value in block.body
        if value.op in (unchecked.NUM_MULTIPLY, unchecked.NUM_DIVIDE)
        for factor, other in (value.args, value.args[::-1])
        if other in likely and factor not in likely and factor.op is not ops.CONSTANT and factor.kinds & kinds.INT
        if block.weight > _LEAST_REUSE * made.get(factor, function.blocks[0].weight)
    }


def _can_give_raw(value: Value, likely: set[Value], converted: set[Value]) -> bool:
    """With an integer operand, the result is as quickly tagged."""
    if value.op not in INSTRUCTIONS or (value.op is unchecked.NUM_DIVIDE and doublings(value) is None):
        return False
    if value.op is unchecked.NUM_MULTIPLY and not converted.isdisjoint(value.args):
        return not likely.isdisjoint(value.args)
    variables = [pair for pair in zip(value.args, value.aux, strict=True) if pair[0].op is not ops.CONSTANT]
    return all(possible & kinds.FRACTION for _, possible in variables) and any(each in likely for each, _ in variables)


def _uses(function: Function) -> Iterator[tuple[Value, Value | None, Block]]:
    """Each operand, its user unless that is an exit, and the block where it is read."""
    for block in function.blocks:
        for phi in block.phis:
            for operand, pred in zip(phi.args, block.preds, strict=True):
                yield operand, phi, min(pred, block, key=lambda end: 0 if end.cold else end.weight)
        for value in block.body:
            for operand in value.args:
                yield operand, value, block
        if block.control is not None:
            yield block.control, None, block
