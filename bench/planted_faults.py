"""Measures the fuzzer: plants one fault at a time in the compiler, and counts the programs that it takes to notice.

    python -m bench.planted_faults [NAME ...] [--most N] [--seed S]

A fault is a change to a module's source as it is imported, in a process of its own. No file is altered.
"""

import argparse
import multiprocessing
import os
import sys
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from toolchain.extensions import PLAIN_PYTHON

TOOLCHAIN = Path(__file__).resolve().parent.parent / "toolchain"


class Plant(NamedTuple):
    file: str
    right: str
    wrong: str


PLANTS = {
    "dropped-barrier": Plant("qbe/rules/objects.py", "if not stored.kinds & kinds.HEAP:", "if True:"),
    "dropped-overflow-check": Plant(
        "streamline/specialise/numbers.py", "low < k.INT_MIN or high > k.INT_MAX", "low < k.INT_MIN"
    ),
    "missed-root": Plant(
        "targets/gba/backend/tables.py", "words << 1 | roots << 8", "words << 1 | (roots & roots - 1) << 8"
    ),
    "callee-said-not-to-collect": Plant("streamline/calls/signatures.py", "collecting += callers[function]", "pass"),
    "dropped-bounds-check": Plant("streamline/analysis/bounds.py", "if index.fact.low < 0:", "if False:"),
    "bound-off-by-one": Plant("streamline/analysis/bounds.py", "return slack > 0 and", "return slack >= 0 and"),
    "wrong-aliasing": Plant(
        "streamline/sharing/loads.py", "clobbered = clobbered or bool(writes & question.memory)", "pass"
    ),
    "call-spoils-nothing": Plant("streamline/forwarding.py", "if write.op.effects & (CALLS | KEEPS):", "if False:"),
    "range-off-by-one": Plant("streamline/analysis/narrowing.py", "other.low, BITS_MAX)", "other.low + 1, BITS_MAX)"),
    "element-too-narrow": Plant("streamline/specialise/arrays.py", "contents.high < 1 << 7", "contents.high < 1 << 8"),
    "dropped-stone-check": Plant(
        "streamline/specialise/context.py", "if any(origin.marks & STONE for origin in origins):", "if False:"
    ),
    "negative-dividend": Plant(
        "streamline/specialise/numbers.py", "if dividend.low >= 0 else", "if dividend.high >= 0 else"
    ),
    "hidden-field-shows": Plant(
        "streamline/objects/layouts.py", "_ORDER_SHOWS: Final = INSPECTED | LISTED", "_ORDER_SHOWS = LISTED"
    ),
    "total-misses-a-trip": Plant("streamline/analysis/trips.py", "step.high * trips", "step.high * (trips - 1)"),
    "inner-store-unseen": Plant(
        "streamline/sharing/loads.py", "if pred is self.current else", "if pred is self.current is start else"
    ),
    "write-not-in-the-way": Plant("streamline/loops/invariants.py", "array.bit & written or ", ""),
    "doubt-taken-for-doom": Plant("streamline/demands.py", " and other[None].failure", ""),
    "text-left-unsealed": Plant("streamline/texts/appends.py", "escapes += leaving", "pass"),
    "queue-has-another-name": Plant("streamline/reuse/variables.py", "if needed & bit]", "if False]"),
    "key-past-its-axis": Plant("streamline/dictionaries/key_space.py", "if fact.high > axis.high:", "if False:"),
    "slice-starts-at-zero": Plant("streamline/texts/pieces.py", "[index, start], kinds", "[index, constant(0)], kinds"),
    "join-misses-a-key": Plant("streamline/texts/foreseen.py", "if has_others or not", "if not"),
    "slice-outlives-a-write": Plant("streamline/arrays/slices.py", "return not changing or", "return True or"),
    "joined-array-seen-again": Plant("streamline/arrays/slices.py", "if not (is_receiver or", "if not (True or"),
    "holder-keeps-its-array": Plant(
        "streamline/reuse/holders.py", "if value in load.args or self._may_look(value, origins) or", "if"
    ),
    "record-has-two-holders": Plant("streamline/reuse/records.py", " and owners.have_one_holder(origin.bit)", ""),
    "entry-outlives-delete": Plant("streamline/sharing/entries.py", "(ADD_KEY, REMOVE_ENTRY, ", "(ADD_KEY, "),
    "walk-outlives-delete": Plant(
        "streamline/specialise/walks.py", "origin.deleted or origin.marks & (DELETED | ESCAPED)", "False"
    ),
    "copy-forgets-order": Plant("streamline/objects/layouts.py", "kin.get(origin, [origin])", "[origin]"),
    "merged-from-slots": Plant("streamline/objects/families.py", "not each.bit & fixed and ", ""),
    "case-keeps-alphabet": Plant(
        "streamline/analysis/texts.py",
        "integers(0, LAST_ASCII if point.high <= LAST_ASCII else node.value.op.high)",
        "integers(point.low, point.high)",
    ),
    "fused-past-a-write": Plant("streamline/loops/fusion.py", "if not self._may_swap(moved, passed) or ", "if "),
    "changed-tuple-taken-apart": Plant(
        "streamline/objects/tuples.py", "unwanted: int = CHANGED | COMPARED", "unwanted: int = COMPARED"
    ),
    "singleton-keeps-no-copy": Plant("streamline/objects/singletons.py", "(INSPECTED | KEYED | STONE)", "STONE"),
}


def planted_source(plant: Plant) -> str:
    source = (TOOLCHAIN / plant.file).read_text("utf-8")
    if plant.right not in source:
        raise LookupError(f"{plant.file} no longer holds `{plant.right}`: plant this fault another way")
    return source.replace(plant.right, plant.wrong)


def _plant(plant: Plant) -> None:
    source = planted_source(plant)
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
        is_planted = Path(loader.path).resolve() == TOOLCHAIN / plant.file
        return compile(source, loader.path, "exec") if is_planted else usual(loader, fullname)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


def hunt(name: str, seeds: range) -> str | None:
    """How the fuzzer first noticed the fault, if it did. This process must not have imported the compiler yet."""
    _plant(PLANTS[name])
    from toolchain.fuzz.campaign import try_seed

    for count, seed in enumerate(seeds, 1):
        if fault := try_seed(seed, shrinks=False).fault:
            return f"program {count} (seed {seed}), in {fault.configuration}: {fault.kind}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.planted_faults", description=__doc__.split("\n")[0])
    parser.add_argument("names", metavar="NAME", nargs="*", help=f"default: all of {', '.join(PLANTS)}")
    parser.add_argument("--most", metavar="N", type=int, default=1000, help="programs for each fault")
    parser.add_argument("--seed", metavar="S", type=int, default=1, help="pit fuzz must find nothing from here on")
    parser.add_argument("--jobs", metavar="N", type=int, help="default: one a core")
    arguments = parser.parse_args()
    names = arguments.names or list(PLANTS)
    if unknown := [name for name in names if name not in PLANTS]:
        parser.error(f"no fault is named {unknown[0]}")
    seeds = range(arguments.seed, arguments.seed + arguments.most)
    caught = 0
    os.environ[PLAIN_PYTHON] = "1"
    with multiprocessing.get_context("spawn").Pool(arguments.jobs, maxtasksperchild=1) as pool:
        for name, account in zip(names, pool.imap(partial(hunt, seeds=seeds), names), strict=True):
            caught += account is not None
            print(f"{name:28} {account or f'MISSED in {len(seeds)} programs'}", flush=True)
    print(f"{caught} of {len(names)} caught")
    return 0 if caught >= 0.9 * len(names) else 1


if __name__ == "__main__":
    sys.exit(main())
