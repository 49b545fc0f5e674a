"""Let a new object take over the memory of one that nothing can see again."""

from typing import Final

from toolchain.mcode.ir import Function
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.analysis.survey import live_points
from toolchain.streamline.reuse.copies import find_moves, may_use_up_source, use_up_sources, would_keep_spare_room
from toolchain.streamline.reuse.owners import Owners
from toolchain.streamline.reuse.records import choose_renewals, find_candidates, renew_records

_MOST_TRIED: Final = 100  # of each sort, the busiest first


def reuse_objects(solver: Solver, guarded: set[Function], renews_records: bool) -> bool:
    """`guarded` has the functions that run under a handler. Tells whether it changed anything."""
    copies = [each for each in live_points(solver) if not each.block.cold and may_use_up_source(solver, each.value)]
    held = solver.origins.held_by_others() if copies else 0
    copies = [each for each in copies if not would_keep_spare_room(solver, each.value, held)]
    candidates = [each for function in solver.results if renews_records for each in find_candidates(solver, function)]
    if not copies and not candidates:
        return False
    owners = Owners(solver, guarded)
    moves = find_moves(owners, sorted(copies, key=lambda point: -point.runs)[:_MOST_TRIED])
    # A store goes first, as it saves the barrier too.
    candidates.sort(key=lambda each: (-each.point.runs, bool(each.read)))
    renewals = choose_renewals(owners, candidates[:_MOST_TRIED])
    use_up_sources(solver, moves)
    renew_records(renewals)
    return bool(moves or renewals)
