"""Gathers ARM loads and stores of neighbouring words, for `ldm` and `stm`.

A load takes three cycles and a store two, but each further word of a group takes one. Both instructions ignore the low
bits of their address, so they work straight from a tagged pointer.
"""

from typing import Final

from toolchain.targets.gba.backend.machine import ASCENDING, KEEP, Block, Inst, Kind, Routine, multiple_mode

_MOST_LOADED: Final = 5
_MOST_STORED: Final = 8
_FURTHEST_OFFSET: Final = 250  # so that an `add` can reach it
_FURTHEST: Final = 16  # instructions that an access may be moved past: it holds a register all the way

Group = dict[int, int]  # the position in the block of the access at each offset


def group_accesses(routine: Routine) -> None:
    for block in routine.blocks:
        if not block.cold:
            loads, stores = _find_groups(block)
            replacements: dict[int, list[Inst]] = {}
            for group in loads:
                for run in _runs(group, _MOST_LOADED):
                    replacements |= {position: [] for position in run}
                    replacements[min(run)] = _load_run(routine, [block.insts[position] for position in run])
            for group in stores:
                for run in _runs(group, _MOST_STORED):
                    replacements |= {position: [] for position in run}
                    replacements[max(run)] = [_store_run([block.insts[position] for position in run])]
            block.insts = [new for position, old in enumerate(block.insts) for new in replacements.get(position, [old])]


def _find_groups(block: Block) -> tuple[list[Group], list[Group]]:
    """Loads that can all move up to the first of them, and stores that can all move down to the last."""
    loads: list[Group] = []
    stores: list[Group] = []
    open_loads: dict[int, tuple[Group, set[int]]] = {}  # by base, with the offsets stored to since it opened
    open_store: tuple[int, Group] | None = None
    for position, inst in enumerate(block.insts):
        is_store = inst.text.startswith("str")
        if not (is_store or inst.kind is Kind.CALL or inst.text.startswith("ldr")):
            continue
        if inst.kind is Kind.CALL or inst.offset is None:
            open_store = None
            if is_store or inst.kind is Kind.CALL:
                open_loads.clear()
            continue
        base, offset = inst.args[-1], inst.offset
        if open_store and (open_store[0] != base or offset in open_store[1] or _is_far(open_store[1], position)):
            open_store = None
        if is_store:
            open_loads = {base: open_loads[base]} if base in open_loads else {}
            if open_loads:
                open_loads[base][1].add(offset)
            if open_store is None:
                open_store = (base, {})
                stores.append(open_store[1])
            open_store[1][offset] = position
            continue
        group, changed = open_loads.get(base, ({}, set()))
        if not group or offset in changed or offset in group or _is_far(group, position):
            group = {}
            open_loads[base] = (group, set(open_store[1] if open_store else ()))  # those may yet move past it
            loads.append(group)
        group[offset] = position
    return loads, stores


def _is_far(group: Group, position: int) -> bool:
    return position - next(iter(group.values())) > _FURTHEST


def _runs(group: Group, longest: int) -> list[list[int]]:
    runs: list[list[int]] = []
    for offset in sorted(group):
        if offset - 4 in group and len(runs[-1]) < longest and abs(offset) < _FURTHEST_OFFSET:
            runs[-1].append(group[offset])
        else:
            runs.append([group[offset]])
    return [run for run in runs if len(run) > 1]


def _load_run(routine: Routine, loads: list[Inst]) -> list[Inst]:
    first = loads[0]
    base, offset = first.args[0], first.offset or 0
    insts = []
    mode = multiple_mode(offset)
    if mode is None:
        insts.append(Inst(Kind.PLAIN, f"add {{}}, {{}}, #{offset}", [routine.new_value()], [base], 0, first.site))
        base, mode = insts[0].results[0], "ia"
    names = ", ".join(f"{{{index}}}" for index in range(len(loads)))
    text = f"ldm{mode} {{{len(loads)}}}, {{{{{names}}}}}"
    return [*insts, Inst(Kind.PLAIN, text, [load.results[0] for load in loads], [base], ASCENDING, first.site)]


def _store_run(stores: list[Inst]) -> Inst:
    first = stores[0]
    inst = Inst(Kind.STORES, "", [], [*(store.args[0] for store in stores), first.args[1]], KEEP, first.site)
    inst.offset = first.offset
    return inst
