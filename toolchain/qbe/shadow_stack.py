"""Plans where a function's pointers wait, on the host, during each call that may collect.

Most are saved before such a call and read back after it. One that is live across many calls has a home instead: a slot
that it is stored in once and read from at each use. So the code stays in proportion to the function, however many
pointers are live at once.
"""

import struct
from typing import Final

from toolchain.liveness import members
from toolchain.qbe.il import Call, Function, Temp
from toolchain.qbe.liveness import Liveness, set_of

_MOST_SAVES: Final = 8  # of one temporary
_MOST_SAVED_AT_ONCE: Final = 16  # each that is read back becomes a phi, of which qbe can take only so many


class ShadowFrame:
    def __init__(self, function: Function) -> None:
        self._temps = function.temps
        self._live = _live_across_calls(function)
        self._homed = _in_more_than(_MOST_SAVES, list(self._live.values()))
        for live in self._live.values():
            if (live & ~self._homed).bit_count() > _MOST_SAVED_AT_ONCE:
                self._homed |= live
        self.homes = {function.temps[index]: slot for slot, index in enumerate(members(self._homed))}
        most_saved = max(((live & ~self._homed).bit_count() for live in self._live.values()), default=0)
        self.slot_count = len(self.homes) + most_saved
        self.call_table = bytearray()  # a PitCall for each call described
        self._last_temps = 0
        self._last_slots = 0

    def saved(self, call: Call) -> list[tuple[int, Temp]]:
        """Each temporary to save around a call, with its slot."""
        temps = (self._temps[index] for index in members(self._live.get(call, 0) & ~self._homed))
        return list(enumerate(temps, len(self.homes)))

    def describe(self, call: Call) -> int:
        """Adds the call's PitCall to the table, and gives its offset."""
        live = self._live.get(call, 0)
        saved_slots = (1 << (live & ~self._homed).bit_count()) - 1 << len(self.homes)
        slots = self._home_slots(live & self._homed) | saved_slots
        offset = len(self.call_table)
        self.call_table += struct.pack("<II", call.site, slots.bit_length())
        self.call_table += slots.to_bytes((slots.bit_length() + 31) // 32 * 4, "little")
        return offset

    def _home_slots(self, temps: int) -> int:
        # One call's set is nearly the last one's, so only the difference is translated.
        for index in members(temps ^ self._last_temps):
            self._last_slots ^= 1 << self.homes[self._temps[index]]
        self._last_temps = temps
        return self._last_slots


def _live_across_calls(function: Function) -> dict[Call, int]:
    blocks = [block for block in function.blocks if any(type(each) is Call and each.collects for each in block.body)]
    if not blocks:
        return {}
    liveness = Liveness(function, set_of(temp for temp in function.temps if temp.pointer))
    instructions = (pair for block in blocks for pair in liveness.backwards(block))
    return {instr: live for instr, live in instructions if isinstance(instr, Call) and instr.collects}


def _in_more_than(count: int, sets: list[int]) -> int:
    seen_more_than = [0] * (count + 1)
    for temps in sets:
        for times in range(count, 0, -1):
            seen_more_than[times] |= seen_more_than[times - 1] & temps
        seen_more_than[0] |= temps
    return seen_more_than[count]
