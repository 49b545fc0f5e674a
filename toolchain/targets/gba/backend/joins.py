"""Decides which values are in which registers where paths meet. This is what keeps spill code out of loops."""

from typing import Final

from toolchain.targets.gba.backend.lifetimes import LoopFacts
from toolchain.targets.gba.backend.machine import CALLEE_SAVED, Block, flow
from toolchain.targets.gba.backend.registers import LOAD_CYCLES, Preferences, Registers

_EACH_TURN: Final = 0.8  # uses for each run of the header
_HOIST_GAIN: Final = 1.5  # a constant is held in a register if a loop uses it this many times for each entry


def registers_at_join(block: Block, exits: dict[Block, Registers], preferences: Preferences) -> Registers:
    """`exits` has the state at the end of each block that is already allocated."""
    known = [
        (flow(pred, block) * (0.01 if pred.cold else 1) + 1e-12, index, exits[pred])
        for index, pred in enumerate(block.preds)
        if pred in exits
    ]
    loop = preferences.lifetimes.loops.get(block)
    if loop and loop.header is block and not block.cold:
        registers = _at_loop_header(loop, known, preferences)
    else:
        registers = _at_merge(block, known, loop, preferences)
    for value, register in registers.where.items():
        preferences.settle(value, register)
    return registers


def _at_merge(
    block: Block, known: list[tuple[float, int, Registers]], loop: LoopFacts | None, preferences: Preferences
) -> Registers:
    """Follows the likeliest predecessor, keeping what is in a register more often than not."""
    facts = preferences.lifetimes.facts[block]
    pinned, in_slots = (loop.pinned, loop.in_slots) if loop else (set(), set())
    _, likeliest, model = max(known, key=lambda edge: edge[0])
    half = sum(edge[0] for edge in known) / 2
    registers = Registers()
    for value, register in model.where.items():
        if preferences.lifetimes.is_among(value, facts.live_in) or value in pinned:
            share = sum(weight for weight, _, state in known if value in state.where)
            if share > half or value in pinned or value in facts.first_uses:
                registers.put(value, register, all(state.is_saved(value) for _, _, state in known))
    homeless = []
    for result, args in block.phis.items():
        is_passing = preferences.webs[result] in in_slots and result not in facts.first_uses
        if is_passing and any(args[index] >= 0 and args[index] not in state.where for _, index, state in known):
            continue  # it would be loaded only to be stored again for the next turn
        inherited = model.where.get(args[likeliest])
        home = preferences.homes.get(preferences.webs[result])
        is_there = sum(weight for weight, index, state in known if args[index] in state.where) > half
        if home is not None and is_there and not registers.occupied >> home & 1:
            inherited = home
        if inherited is not None and not registers.occupied >> inherited & 1:
            registers.put(result, inherited, False)
        elif (
            inherited is not None
            or result in facts.first_uses
            or preferences.slot(args[likeliest]) != preferences.slot(result)
        ):
            homeless.append(result)
    for result in homeless:
        free = preferences.routine.registers & ~registers.occupied
        if free:
            registers.put(result, preferences.pick(result, free), False)
    for value, register in model.where.items():
        is_free = value < 0 and value not in pinned and not registers.occupied >> register & 1
        if is_free and all(state.where.get(value) == register for _, _, state in known):
            registers.put(value, register, True)
    return registers


def _at_loop_header(loop: LoopFacts, known: list[tuple[float, int, Registers]], preferences: Preferences) -> Registers:
    _, likeliest, model = max(known, key=lambda edge: edge[0])
    phis = loop.header.phis
    kept = _worth_a_register(loop, model, sum(edge[0] for edge in known), preferences)
    registers = Registers()
    preferences.in_loop = True

    def place(value: int, register: int) -> None:
        registers.put(value, register, value not in phis and all(state.is_saved(value) for _, _, state in known))
        if value in phis:
            loop.phi_registers |= 1 << register
        elif value < 0:
            loop.pinned.add(value)

    def crosses(value: int) -> bool:
        return loop.has_calls if value < 0 else preferences.lifetimes.is_among(value, loop.crossing)

    # Values that calls would destroy choose first. In each group, those that can stay where they are do so.
    for crossing in (True, False):
        homeless = []
        for value in sorted((value for value in kept if crosses(value) == crossing), key=phis.__contains__):
            register = model.where.get(phis[value][likeliest] if value in phis else value)
            if (
                register is None
                or registers.occupied >> register & 1
                or (crossing and not CALLEE_SAVED >> register & 1)
            ):
                homeless.append(value)
            else:
                place(value, register)
        for value in homeless:
            free = preferences.routine.registers & ~registers.occupied
            if free:
                undisturbed = free & ~model.occupied & (CALLEE_SAVED if crossing else preferences.paid)
                place(value, preferences.pick(value, undisturbed or free, crossing))
    loop.in_slots = {preferences.webs[phi] for phi in phis if phi not in registers.where}
    return registers


def _worth_a_register(loop: LoopFacts, model: Registers, entries: float, preferences: Preferences) -> list[int]:
    """The values to hold at a loop's header, most used first, leaving room for the loop's own temporaries."""
    weights = loop.use_weights
    phis = loop.header.phis
    lifetimes = preferences.lifetimes
    live_in = lifetimes.facts[loop.header].live_in
    first_uses = lifetimes.facts[loop.header].first_uses
    live = [*(value for value in {*model.where, *weights} if lifetimes.is_among(value, live_in)), *phis]
    idle = live_in & ~lifetimes.liveness.set_of(live)  # in their slots, and there they stay
    constants = [value for value, weight in weights.items() if value < 0 and weight > entries * _HOIST_GAIN]

    outer = loop.outer.pinned if loop.outer else set()
    constants += [value for value in model.where if value in outer and value not in constants]

    def is_always_read(value: int) -> bool:
        """Then it is better loaded again after a side path that needs its register than at each use."""
        is_read = weights.get(value, 0) >= loop.header.weight * _EACH_TURN
        return is_read and value not in phis and not loop.main_has_calls

    def worth(value: int) -> float:
        if value not in phis and value not in model.where and value >= 0 and weights.get(value, 0) <= entries:
            return -1
        if lifetimes.is_among(value, loop.collected) and value not in phis and not is_always_read(value):
            return -1
        return weights.get(value, 0) * preferences.reload_cycles(value) / LOAD_CYCLES

    available = preferences.routine.registers
    excess = loop.pressure - idle.bit_count() + len(constants) - available.bit_count()
    call_pressure = loop.call_pressure - (idle & loop.crossing).bit_count() + len(constants)
    call_excess = call_pressure - (available & CALLEE_SAVED).bit_count() if loop.has_calls else 0
    needs_spare = False  # for whatever is loaded at each use
    kept = []
    for gain, value in sorted((worth(value), value) for value in live + constants):
        crossing = value < 0 or lifetimes.is_among(value, loop.crossing)
        is_due = value in phis and value in first_uses  # it would be stored only to be loaded again at once
        if is_due or (gain > 0 and is_always_read(value) and excess <= loop.pressure - loop.main_pressure):
            kept.append(value)
        elif gain < 0 or excess > 0 or (crossing and call_excess > 0):
            excess -= 1
            call_excess -= crossing
            if gain > 0 and value >= 0 and not needs_spare:
                needs_spare = True
                excess += 1
        else:
            kept.append(value)
    return kept[::-1]
