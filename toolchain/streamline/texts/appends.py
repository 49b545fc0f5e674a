"""Let a text that a loop appends to grow in place, as long as nothing else can see it.

A *chain* is the phis and joins that feed one another round a loop. If no two of them are alive at once they are one
variable, which alone holds its text. That text may then have room to spare, which is sealed off before any use that
might keep it.  Needs: specialised operations, and no later pass that moves a load.  Keeps: SSA, weights.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple

from toolchain.graph import reached_from
from toolchain.mcode import kinds as k
from toolchain.mcode import ops, unchecked
from toolchain.mcode.effects import ALLOCATES, CALLS, KEEPS, WRITES
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.streamline.edit import Fallback, Rewriter, homes_in, split_edge
from toolchain.streamline.texts.characters import ascii_point_of
from toolchain.streamline.tidy import tidy

_MOST_JOINS: Final = 200  # in one function
_MOST_SEALED_SHARE: Final = 0.9  # of the trips round the loop
_LENGTH: Final = unchecked.Slot(unchecked.TEXT_LENGTH_WORD, 0)


class _Use(NamedTuple):
    member: Value
    block: Block  # for a phi's operand, the predecessor
    user: Value | None  # None for the block's control


def append_in_place(function: Function) -> None:
    joins = [value for value in function.values() if value.op is ops.TEXT_CONCAT]
    extended = _seal_chains(function, joins) if 0 < len(joins) <= _MOST_JOINS else set()
    extended |= {value for value in function.values() if value.op is ops.TEXT_EXTEND}
    if extended:
        rewriter = Rewriter(function)
        rewriter.rewrite(lambda value: _extend(rewriter, value) if value in extended else rewriter.keep(value))
        tidy(function)


def _seal_chains(function: Function, joins: list[Value]) -> set[Value]:
    """Gives the joins that may now extend their texts."""
    homes = homes_in(function)
    followers: dict[Value, list[Value]] = {}
    for value in homes:
        for source in _sources(value):
            followers.setdefault(source, []).append(value)
    seen: set[Value] = set()
    extended: set[Value] = set()
    escapes: list[_Use] = []
    for join in joins:
        if join in seen or homes[join].cold:
            continue
        chain = reached_from([join], _sources) & reached_from([join], lambda value: followers.get(value, ()))
        seen |= chain
        if not chain or any(member.kinds & ~(k.TEXT | k.NULL | k.HEAP) for member in chain):
            continue
        uses = list(_uses(function, chain))
        leaving = [use for use in uses if _may_keep(use, chain)]
        trips = max(homes[member].weight for member in chain)
        is_seldom_sealed = all(_weight(use, homes) < trips * _MOST_SEALED_SHARE for use in leaving)
        if is_seldom_sealed and _is_one_variable(chain, uses):
            extended |= {member for member in chain if member.op is ops.TEXT_CONCAT}
            escapes += leaving
    _seal(function, escapes, homes)
    return extended


def _sources(value: Value) -> list[Value]:
    return value.args if value.op is ops.PHI else value.args[:1] if value.op is ops.TEXT_CONCAT else []


def _uses(function: Function, chain: set[Value]) -> Iterator[_Use]:
    for block in function.blocks:
        for phi in block.phis:
            yield from (_Use(arg, pred, phi) for arg, pred in zip(phi.args, block.preds, strict=True) if arg in chain)
        for value in block.body:
            yield from (_Use(arg, block, value) for arg in dict.fromkeys(value.args) if arg in chain)
        if block.control and block.control in chain:
            yield _Use(block.control, block, None)


def _may_keep(use: _Use, chain: set[Value]) -> bool:
    user = use.user
    if user is None:
        return True
    if user in chain:
        return user.op is ops.TEXT_CONCAT and user.args[1] is use.member
    if user.op is unchecked.LOAD_SLOT:
        return False
    return bool(user.op.effects & (ALLOCATES | WRITES | CALLS | KEEPS) or user.kinds & k.TEXT)


def _weight(use: _Use, homes: dict[Value, Block]) -> float:
    return min(use.block.weight, homes[use.user].weight) if use.user else use.block.weight


def _is_one_variable(chain: set[Value], uses: list[_Use]) -> bool:
    """Whether, on every path to each use, the member that it names is the last to have been made."""
    checked: set[tuple[Value, Block]] = set()  # at the block's end
    for member, block, user in uses:
        pending = [(block, user if user and user.op is not ops.PHI else None)]
        while pending:
            block, before = pending.pop()
            if before is None:
                if (member, block) in checked:
                    continue
                checked.add((member, block))
            body = block.body[: block.body.index(before)] if before else block.body
            last = [value for value in body if value in chain][-1:] or [phi for phi in block.phis if phi in chain]
            if not last:
                pending += [(pred, None) for pred in block.preds]
            elif last != [member]:
                return False
    return True


def _seal(function: Function, escapes: list[_Use], homes: dict[Value, Block]) -> None:
    edges: dict[tuple[Block, Block], Block] = {}
    for member, block, user in escapes:
        position = len(block.body)
        if user and user.op is not ops.PHI:
            position = block.body.index(user)
        elif user and len(block.succs) > 1:
            edge = block, homes[user]
            block = edges[edge] = edges.get(edge) or split_edge(function, *edge)
            position = 0
        block.body.insert(position, Value(ops.TEXT_SEAL, [member], site=user.site if user else None))


def _extend(rewriter: Rewriter, join: Value) -> Value | None:
    text, tail = join.args
    call = Fallback(rewriter, lambda: rewriter.emit(ops.TEXT_EXTEND, [text, tail]), cold=False)
    if not join.aux:
        return call.make()
    length = rewriter.emit(unchecked.LOAD_SLOT, [text], _LENGTH, k.INT)
    call.require(rewriter.emit(unchecked.HAS_SPARE_BYTE, [text, length]))
    rewriter.emit(unchecked.STORE_CHARACTER, [text, length, ascii_point_of(rewriter, tail)])
    rewriter.emit(unchecked.STORE_SLOT, [text, rewriter.emit(unchecked.INT_ADD, [length, constant(1)])], _LENGTH)
    return call.join(text)
