"""Puts moves that happen at once into an order in which they can happen one by one."""

from collections import Counter
from typing import Final

from toolchain.targets.gba.backend.machine import OUTGOING, SLOT, Inst, Kind, Shuffle, registers_in

# Two slots that belong to no web, for when no register is free.
CYCLE_SLOT: Final = SLOT - 1
BORROW_SLOT: Final = SLOT - 2


def move(target: int, source: int, site: int) -> Inst:
    inst = Inst(Kind.MOVE, "", [], [], 0, site)
    inst.places = [target, source]
    return inst


def is_register(location: int) -> bool:
    return 0 <= location < OUTGOING


def order_moves(shuffle: Shuffle, usable: int, reserve: int) -> list[Inst]:
    """`usable` is the registers that can be loaded, stored and used as scratch, and `reserve` a last resort."""
    pending = {target: source for target, source in shuffle.moves.items() if target != source}
    site = shuffle.site
    sources = pending.values()
    if all(0 <= target < OUTGOING and usable >> target & 1 and target not in sources for target in pending):
        return [move(target, source, site) for target, source in pending.items()]
    busy = shuffle.busy
    for target in shuffle.moves:
        if target not in pending and is_register(target):
            busy |= 1 << target
    readers = Counter(sources)
    insts: list[Inst] = []

    def find_scratch() -> int | None:
        choices = (n for mask in (usable, reserve) for n in registers_in(mask & ~busy))
        return next((register for register in choices if not readers[register]), None)

    def copy(target: int, source: int) -> None:
        direct = [location for location in (target, source) if is_register(location)]
        if len(direct) == 2 or (direct and (usable | reserve) >> direct[0] & 1):
            insts.append(move(target, source, site))
            return
        scratch = find_scratch()
        if scratch is None:
            steps = [(BORROW_SLOT, 0), (0, source), (target, 0), (0, BORROW_SLOT)]
        else:
            steps = [(scratch, source), (target, scratch)]
        insts.extend(move(to, origin, site) for to, origin in steps)

    # Memory is written first, while the most registers are free.
    ready = sorted(target for target in pending if not readers[target])
    while pending:
        if not ready:
            blocked = next(iter(pending))
            spare = find_scratch()
            spare = CYCLE_SLOT if spare is None else spare
            copy(spare, blocked)
            pending = {target: spare if source == blocked else source for target, source in pending.items()}
            readers[spare] = readers.pop(blocked)
            ready.append(blocked)
        target = ready.pop()
        source = pending.pop(target)
        copy(target, source)
        if is_register(target):
            busy |= 1 << target
        readers[source] -= 1
        if not readers[source] and source in pending:
            ready.append(source)
    return insts
