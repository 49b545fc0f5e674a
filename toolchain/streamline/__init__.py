"""The whole-program optimiser.

It infers, folds and inlines in the builder's compact operations, twice over, since each inlining sharpens the next
inference. Only then does it infer a last time and expand those operations into guards and unchecked ones.
"""

from collections.abc import Callable
from functools import wraps
from typing import Final

from toolchain.mcode.ir import Function, Program
from toolchain.options import BuildOptions
from toolchain.streamline.arrays.capacity import reserve_capacity
from toolchain.streamline.arrays.least import search_for_least
from toolchain.streamline.calls.callbacks import expand_callbacks
from toolchain.streamline.calls.intrinsics import expand_tiny_intrinsics
from toolchain.streamline.forwarding import forward_reads
from toolchain.streamline.jumps import thread_cases, thread_jumps
from toolchain.streamline.objects.constructors import absorb_first_stores
from toolchain.streamline.objects.scalars import replace_scalars
from toolchain.streamline.objects.sinking import sink_literals
from toolchain.streamline.reuse.records import split_stores
from toolchain.streamline.sharing.entries import share_entries
from toolchain.streamline.stages import Round
from toolchain.streamline.texts.appends import append_in_place
from toolchain.streamline.texts.characters import use_code_points
from toolchain.streamline.texts.foreseen import Allowance
from toolchain.streamline.texts.lists import split_literals
from toolchain.streamline.texts.numerals import defer_spelling
from toolchain.streamline.texts.pieces import read_characters_in_place, skip_pieces
from toolchain.streamline.texts.splices import splice_texts

Pass = Callable[[Round], None]

# The last round that inlines is run again for the calls that unrolling exposes: to tell them apart, then to see inside.
_RUNS_FOR_STAGES: Final = 2
_MOST_RUNS: Final = 4


def _each(change: Callable[[Function], None], native_only: bool = False) -> Pass:
    @wraps(change)
    def run(state: Round) -> None:
        for function in () if native_only and state.for_interpreter else state.program.functions:
            change(function)

    return run


_AFTER_INLINING: Final = tuple(
    map(
        _each,
        (
            thread_cases,
            absorb_first_stores,
            search_for_least,
            replace_scalars,
            forward_reads,
            sink_literals,
            read_characters_in_place,
            use_code_points,
            reserve_capacity,
        ),
    )
)

# Each round starts with an inference. The passes that need its facts come before those that add code it has not seen.
ROUNDS: Final[tuple[tuple[Pass, ...], ...]] = (
    (
        Round.decode_json,
        Round.choose_by_name,
        Round.compile_patterns,
        Round.drop_unseen_nulls,
        Round.find_pairs,
        Round.choose_closures,
        Round.fold,
        Round.globalise,
        Round.make_pairs_records,
        Round.gather_methods,
        Round.clone,
        Round.inline,
        Round.clone_closures,
        Round.unroll_stages,
        Round.gather_methods,
        Round.clone_bodies,
        Round.unshare_variables,
        *_AFTER_INLINING,
        Round.unroll,
    ),
    (
        Round.decode_json,
        Round.choose_by_name,
        Round.foresee_texts,
        Round.compile_patterns,
        Round.expand_copies,
        Round.fold,
        Round.globalise_last,
        Round.clone,
        Round.inline_last,
        Round.unroll_stages,
        Round.gather_methods,
        Round.clone_bodies,
        Round.unshare_variables,
        *_AFTER_INLINING,
        Round.unroll,
    ),
    (
        Round.foresee_texts,
        Round.expand_copies,
        Round.expand_merges,
        Round.flatten,
        Round.index_dictionaries,
        Round.flatten_arrays,
        Round.fold,
        Round.drop_counts,
        Round.fuse,
        Round.forward,
        Round.unpack,
        Round.skip_slices,
        Round.keep_only_firsts,
        Round.hoist,
        _each(use_code_points),
        Round.find_numerals,
        _each(splice_texts, native_only=True),
        _each(skip_pieces, native_only=True),
        _each(defer_spelling, native_only=True),
        _each(split_stores, native_only=True),
        Round.widen_scratch_arrays,
        Round.finish_arrays,
        Round.require_early,
    ),
    (
        Round.reuse,
        Round.store_in_steps,
        Round.find_scratch_arrays,
        Round.specialise,
        Round.call_bodies,
        Round.trim,
        Round.share,
        _each(share_entries),
        _each(thread_jumps),
        Round.bound_steps,
        _each(append_in_place, native_only=True),
        Round.join_chains,
        Round.use_spares,
        Round.describe,
    ),
)


def streamline(program: Program, options: BuildOptions, after_pass: Callable[[str], None]) -> None:
    for expand in (split_literals, expand_tiny_intrinsics, expand_callbacks):
        expand(program.functions)
        after_pass(expand.__name__)
    runs_owed, allowance = 0, Allowance()
    state: Round | None = None
    for number, passes in enumerate(ROUNDS, 1):
        for _ in range(_MOST_RUNS if Round.inline_last in passes else 1):
            state = state or Round(program, options.target == "mach", allowance, may_be_kept=1 < number < len(ROUNDS))
            for step in passes:
                step(state)
                after_pass(f"{step.__name__} in round {number}")
            runs_owed = _RUNS_FOR_STAGES if state.has_new_calls else runs_owed - 1
            if passes is ROUNDS[-1] or not state.reopen():
                state.solver.release()
                state = None
            if runs_owed <= 0:
                break
