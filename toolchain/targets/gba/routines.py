"""Chooses the C runtime's functions that join a program's own code in IWRAM.

Each function has a section of its own, so the linker script can move any of them. They compete with the program's
blocks, by how often each byte is expected to run.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from math import log2
from pathlib import Path
from typing import NamedTuple

from toolchain.files import write_atomically
from toolchain.native.cache import digest
from toolchain.native.tools import find_arm_tool, run_tool
from toolchain.native.upkeep import is_cached
from toolchain.paths import cache_directory
from toolchain.qbe import il
from toolchain.targets.gba.backend.placement import Demand

_WARM = ".text.hot."  # how GCC begins the section of a PIT_WARM function
_LONG_RUNNING, _RARE = _WARM + "long.", _WARM + "rare."  # see runtime/c/value.h
_FOR_ERRORS = ".text.unlikely."  # and of one that always ends in pit_fail
_PLAIN = ".text."
_SCARCE_PLAIN_SHARE = 0.03  # where a wrong guess would displace the program's own code
_WARM_WORTH = 16  # plain calls: such a function mostly loops, and as ARM code it is twice as slow in ROM
_PLAIN_SHARE = 0.25  # of a function's calls that reach an unmarked callee: many are for rare cases
_WARM_SHARE = 0.6  # of them that reach a warm one
_SCARCE_WARM_WORTH = 4
_COLD_WORTH = 0.1  # most slow paths are never taken at all
_LONG_RUNNING_WORTH = 4
_RARE_SHARE = 0.25
# The program's own counts are guesses that can be far out. So they rank by this power, or the rare cases of the busiest
# call would take all the room.
_TRUST = 0.12
_MOST_ROOM = 0.5
_MOST_SPARE_ROOM = 0.65  # if all of the program fits in the rest
_DOUBLING_BYTES = 1280  # each time that this much is taken, the next function must be twice as busy
_VENEER_BYTES = 16  # that the linker may add for each function called

_FUNCTION = re.compile(r"\w+ .{6}F (\S+)\t(\w+) (?:\.hidden )?(\S+)")
_RELOCATIONS = re.compile(r"RELOCATION RECORDS FOR \[(\S+)\]:")
_CALL = re.compile(r"\w+ R_ARM_(?:THM_)?(?:CALL|JUMP24) +(\S+)")
_ADDRESS = re.compile(r"\w+ R_ARM_ABS32 +(\S+)")


class Routine(NamedTuple):
    section: str
    size: int
    callees: list[str]


class _Claim(NamedTuple):
    rank: float
    runs: float

    def times(self, factor: float) -> "_Claim":
        return _Claim(self.rank * factor, self.runs * factor)


class Choice(NamedTuple):
    sections: list[str]
    iwram_bytes: int


def choose_routines(module: il.Module, demand: Demand, archive: Path, room: int) -> Choice:
    routines = _catalogue(archive)
    least = demand.least_runs(room * (1 - _MOST_ROOM / 2))
    is_scarce = demand.is_crowded(room * (1 - _MOST_ROOM))
    most_bytes = room * (_MOST_ROOM if demand.filling_level(room * (1 - _MOST_SPARE_ROOM)) else _MOST_SPARE_ROOM)
    claims = _claims(module, routines, least, is_scarce)

    def limit_for(name: str) -> float:
        return min(most_bytes, routines[name].size + _DOUBLING_BYTES * log2(claims[name].runs / least))

    # The counts say how much room the runtime has earned, and the ranks which functions get it.
    by_runs = sorted(claims, key=lambda name: -claims[name].runs)
    earned = _fill(routines, by_runs, limit_for)
    by_rank = sorted(claims, key=lambda name: -claims[name].rank)
    return _fill(routines, by_rank, lambda _: earned.iwram_bytes)


def _fill(routines: dict[str, Routine], names: list[str], limit_for: Callable[[str], float]) -> Choice:
    chosen: list[str] = []
    taken = 0
    called: set[str] = set()
    for name in names:
        section, size, callees = routines[name]
        needed = size + -size % 4 + _VENEER_BYTES * len(set(callees) - called)
        if section.startswith(_PLAIN) and section not in chosen and taken + needed <= limit_for(name):
            chosen.append(section)
            taken += needed
            called.update(callees)
    return Choice(chosen, taken)


def _claims(module: il.Module, routines: dict[str, Routine], least: float, is_scarce: bool) -> dict[str, _Claim]:
    """Of the functions that run at least that often. Within the runtime, only a function's strongest caller counts."""
    plain_share, warm_worth = (_SCARCE_PLAIN_SHARE, _SCARCE_WARM_WORTH) if is_scarce else (_PLAIN_SHARE, _WARM_WORTH)
    calls: defaultdict[str, float] = defaultdict(float)
    for function in module.functions:
        for block in function.blocks:
            for instr in block.body:
                if instr.op == "call" and type(instr.args[0]) is il.Symbol:
                    calls[instr.args[0].name] += function.weight * block.weight * (_COLD_WORTH if block.cold else 1)
    warm, long_running, rare = (
        {name for name, routine in routines.items() if routine.section.startswith(prefix)}
        for prefix in (_WARM, _LONG_RUNNING, _RARE)
    )
    shares = dict.fromkeys(warm, _WARM_SHARE) | dict.fromkeys(rare, _RARE_SHARE)
    seen: dict[str, _Claim] = {}
    claims: dict[str, _Claim] = {}
    pending = [(name, _Claim(count**_TRUST, count)) for name, count in calls.items()]
    while pending:
        name, claim = pending.pop()
        if name not in routines or claim.runs * warm_worth * _LONG_RUNNING_WORTH < least:
            continue
        if claim <= seen.get(name, _Claim(0, 0)):
            continue
        seen[name] = claim
        worth = (warm_worth if name in warm else 1) * (_LONG_RUNNING_WORTH if name in long_running else 1)
        if claim.runs * worth >= least:
            claims[name] = claim.times(worth)
        pending += [(each, claim.times(shares.get(each, plain_share))) for each in routines[name].callees]
    return claims


def names_in_iwram(archive: Path, choice: Choice) -> set[str]:
    """The runtime's functions that are always there, and those that were chosen."""
    routines = _catalogue(archive).items()
    return {name for name, each in routines if each.section.startswith(".iwram") or each.section in choice.sections}


def _catalogue(archive: Path) -> dict[str, Routine]:
    entry = cache_directory() / "iwram" / digest(["callees", archive.name])
    if not is_cached(entry):
        listing = run_tool([find_arm_tool("objdump"), "--syms", "--reloc", archive])
        write_atomically(entry, json.dumps(_read_listing(listing)).encode())
    return {name: Routine(*fields) for name, fields in json.loads(entry.read_bytes()).items()}


def _read_listing(listing: str) -> dict[str, Routine]:
    """Sections of one name, such as those of two static functions, move together and so count as one."""
    sections: dict[str, str] = {}
    sizes: Counter[str] = Counter()
    callees: defaultdict[str, list[str]] = defaultdict(list)
    owners: dict[str, str] = {}  # each section's last function, in the file at hand
    caller = ""
    for line in listing.splitlines():
        if found := _FUNCTION.fullmatch(line):
            sections[found[3]] = found[1]
            sizes[found[1]] += int(found[2], 16)
            owners[found[1]] = found[3]
        elif found := _RELOCATIONS.fullmatch(line):
            caller = owners.get(found[1], "")
        elif found := _CALL.fullmatch(line):
            callees[caller].append(found[1])
        elif (found := _ADDRESS.fullmatch(line)) and sections.get(found[1], "").startswith(_WARM):
            callees[caller].append(found[1])  # it is handed on, to be called
    return {
        name: Routine(section, sizes[section], callees[name])
        for name, section in sections.items()
        if not section.startswith(_FOR_ERRORS)
    }
