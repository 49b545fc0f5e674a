"""The steps that work on the whole program, and what they hand on to one another."""

from typing import Final

from toolchain.mcode import kinds, ops
from toolchain.mcode.ir import Function, Program, Value
from toolchain.streamline.analysis import infer
from toolchain.streamline.analysis.facts import NOTHING, Fact
from toolchain.streamline.analysis.initialisation import under_handlers, unseen_nulls
from toolchain.streamline.analysis.texts import may_well_be_wide
from toolchain.streamline.arrays.capacity import widen_scratch_arrays
from toolchain.streamline.arrays.counting import drop_counting_arrays, drop_empty_loops
from toolchain.streamline.arrays.finishing import finish_arrays
from toolchain.streamline.arrays.firsts import keep_only_firsts
from toolchain.streamline.arrays.flat import flatten_arrays
from toolchain.streamline.arrays.pairs import find_pairs, make_records
from toolchain.streamline.arrays.slices import skip_slices
from toolchain.streamline.calls.by_name import choose_by_name
from toolchain.streamline.calls.cloning import clone_by_arguments, clone_by_maker, wrapping_closures
from toolchain.streamline.calls.graph import attempted_bodies, called_indirectly, keep_needed_functions
from toolchain.streamline.calls.inline import Inliner
from toolchain.streamline.calls.signatures import find_effects, trim_parameters
from toolchain.streamline.calls.tail_calls import make_loops, plan_tail_calls
from toolchain.streamline.demands import require_early
from toolchain.streamline.dictionaries.dense import index_dictionaries
from toolchain.streamline.dictionaries.scratch import find_scratch_dictionaries
from toolchain.streamline.edit import size_of
from toolchain.streamline.fixed.merges import merge_numbers
from toolchain.streamline.fixed.side_exits import add_side_exits
from toolchain.streamline.fixed.small_loops import copy_for_small_numbers
from toolchain.streamline.fixed.storage import store_in_steps
from toolchain.streamline.fold import Folder
from toolchain.streamline.forwarding import forward_reads
from toolchain.streamline.handlers.calls import Attempts
from toolchain.streamline.handlers.joins import join_handlers
from toolchain.streamline.handlers.variables import unshare_variables
from toolchain.streamline.loops.fusion import fuse_loops
from toolchain.streamline.loops.invariants import hoist_invariants
from toolchain.streamline.loops.unroll import unroll_short_loops, unroll_stages
from toolchain.streamline.objects.flattening import flatten_tuples
from toolchain.streamline.objects.layouts import choose_layouts
from toolchain.streamline.objects.literal_copies import simplify_copies
from toolchain.streamline.objects.merges import write_merges_as_loops
from toolchain.streamline.objects.prototypes import gather_methods
from toolchain.streamline.objects.scalars import replace_scalars
from toolchain.streamline.objects.singletons import made_once, move_singletons
from toolchain.streamline.objects.statics import make_static
from toolchain.streamline.objects.tuples import unpack_tuples
from toolchain.streamline.reuse import reuse_objects
from toolchain.streamline.reuse.spares import find_scratch_arrays, use_spares
from toolchain.streamline.sharing.memory import Memory
from toolchain.streamline.sharing.redundancy import remove_redundancy
from toolchain.streamline.snapshot import Snapshot
from toolchain.streamline.specialise import specialise_function
from toolchain.streamline.specialise.constant_lists import ConstantLists
from toolchain.streamline.specialise.context import Knowledge
from toolchain.streamline.texts.chains import join_chains
from toolchain.streamline.texts.foreseen import Allowance, foresee_texts
from toolchain.streamline.texts.formats import write_out_formats
from toolchain.streamline.texts.json_literals import decode_json_literals
from toolchain.streamline.texts.numerals import find_numerals
from toolchain.streamline.texts.patterns import compile_patterns
from toolchain.streamline.texts.shared_appends import find_shared_appends
from toolchain.streamline.weights import estimate_weights

_LARGEST_RUN_AGAIN: Final = 4000  # operations: a longer program would take too long to build
_MOST_FORESIGHTS: Final = 5


class Round:
    """One inference, and the steps that act on it."""

    def __init__(self, program: Program, for_interpreter: bool, allowance: Allowance, may_be_kept: bool) -> None:
        self.program = program
        self.for_interpreter = for_interpreter
        self.allowance = allowance
        self.has_new_calls = False  # that only another round can make direct and inline
        self.spare_slots: dict[Value, int] = {}
        self._infer()
        self._inferred = Snapshot(program.functions) if may_be_kept else None

    def reopen(self) -> bool:
        """Whether its steps have changed nothing, so that it can serve as the next round too."""
        if not self._inferred or not self._inferred.is_current():
            return False
        self.program.functions = list(self.solver.results)
        return True

    def _infer(self) -> None:
        program = self.program
        self.solver = infer(program)
        self._is_folded = False
        self.once = estimate_weights(self.solver)
        self.made_once = made_once(self.solver, self.once)
        self.guarded = under_handlers(self.solver)
        self.escaped = set(self.solver.escaped_functions)
        self.to_be_cloned: set[Function] = set()
        self.indirect: set[Function] = set()
        self.pairs: set[Value] = set()
        self.harmless: set[Value] = set()
        self.arguments: dict[Value, list[Fact]] = {}
        self.memory = Memory(self.solver.late_globals)
        program.functions = list(self.solver.results)

    def _infer_again(self) -> None:
        self.solver.release()
        self._infer()
        self._inferred = None

    def decode_json(self) -> None:
        if decode_json_literals(self.solver):
            self._infer_again()

    def choose_by_name(self) -> None:
        if choose_by_name(self.solver):
            self._infer_again()

    def foresee_texts(self) -> None:
        """What one table gives may be the input to another."""
        for _ in range(_MOST_FORESIGHTS):
            if not foresee_texts(self.solver, self.allowance):
                break
            self._infer_again()
            if not self._is_short():
                break
        if write_out_formats(self.solver):
            self._infer_again()

    def _is_short(self) -> bool:
        return sum(map(size_of, self.program.functions)) <= _LARGEST_RUN_AGAIN

    def compile_patterns(self) -> None:
        if not self.for_interpreter and compile_patterns(self.solver):
            self._infer_again()

    def drop_unseen_nulls(self) -> None:
        unseen = unseen_nulls(self.solver, self.once)
        for block in self.once if unseen else ():
            block.body = [value for value in block.body if value not in unseen]

    def find_pairs(self) -> None:
        self.pairs = find_pairs(self.solver)

    def make_pairs_records(self) -> None:
        make_records(self.pairs)

    def fold(self) -> None:
        if not self._is_folded:
            self._fold()
        self._drop_unneeded()

    def _fold(self) -> None:
        self._is_folded = True
        solver, functions = self.solver, self.program.functions
        make_static(solver, self.once, self.pairs)
        jumps = {function: plan_tail_calls(solver, function) for function in functions if function.has_go}
        for function in functions:
            folder = Folder(solver, function, self.once)
            folder.to_be_cloned = self.to_be_cloned
            folder.run()
            self.arguments |= folder.arguments
            self.harmless |= folder.harmless
        for function, planned in jumps.items():
            make_loops(function, planned)
        self.indirect = called_indirectly(solver)

    def globalise(self, is_last: bool = False) -> None:
        move_singletons(self.solver, self.made_once, is_last)

    def globalise_last(self) -> None:
        self.globalise(is_last=True)

    def forward(self) -> None:
        for function in self.program.functions:
            forward_reads(function, self.solver.origins_of)

    def expand_copies(self) -> None:
        if simplify_copies(self.solver):
            self._infer_again()

    def expand_merges(self) -> None:
        if not self.for_interpreter and write_merges_as_loops(self.solver):
            self._infer_again()

    def flatten(self) -> None:
        if flatten_tuples(self.solver):
            self._infer_again()

    def flatten_arrays(self) -> None:
        if not self.for_interpreter and not self.counts_steps and flatten_arrays(self.solver):
            self._infer_again()

    def index_dictionaries(self) -> None:
        if index_dictionaries(self.solver, self.made_once):
            self._infer_again()

    def drop_counts(self) -> None:
        for function in self.program.functions:
            drop_counting_arrays(self.solver, function)
            drop_empty_loops(function)

    def unpack(self) -> None:
        for function in self.program.functions:
            unpack_tuples(self.solver, function)

    def fuse(self) -> None:
        for function in self.program.functions:
            if fuse_loops(function, self.solver.origins_of, function in self.guarded, self.harmless):
                replace_scalars(function)

    def skip_slices(self) -> None:
        if self.for_interpreter or self.counts_steps:
            return
        held = self.solver.origins.held_by_others()
        for function in self.program.functions:
            skip_slices(self.solver, function, held)

    def hoist(self) -> None:
        for function in self.program.functions:
            hoist_invariants(self.solver, function)

    def widen_scratch_arrays(self) -> None:
        widen_scratch_arrays(self.solver)

    def keep_only_firsts(self) -> None:
        for function in self.program.functions:
            keep_only_firsts(function, self.harmless)

    def finish_arrays(self) -> None:
        # Numbers that are kept in steps cannot pass from one origin to another.
        for function in () if self.for_interpreter or self.counts_steps else self.program.functions:
            finish_arrays(function)

    def require_early(self) -> None:
        for function in () if self.for_interpreter else self.program.functions:
            require_early(function, function in self.guarded)

    def unroll(self) -> None:
        if not self.for_interpreter:
            unroll_short_loops(self.program.functions)

    def unroll_stages(self) -> None:
        functions = self.program.functions
        if not self.for_interpreter and unroll_stages(functions):
            self.has_new_calls = self._is_short()

    def gather_methods(self) -> None:
        for function in self.program.functions:
            if function in self.solver.results:
                gather_methods(self.solver, function, function in self.guarded)

    def clone(self) -> None:
        clone_by_arguments(self.solver, self.program.functions, self.arguments)
        self._drop_unneeded()

    def choose_closures(self) -> None:
        self.to_be_cloned = wrapping_closures(self.solver)

    def clone_closures(self) -> None:
        clone_by_maker(self.program.functions, self.to_be_cloned)

    def inline(self, is_last: bool = False) -> None:
        Inliner(self.program.functions, self.indirect | self.escaped, is_last).run()
        self._drop_unneeded()

    def inline_last(self) -> None:
        self.inline(is_last=True)

    @property
    def counts_steps(self) -> bool:
        return self.program.numbers == "fixed" and not self.for_interpreter

    def store_in_steps(self) -> None:
        if self.counts_steps and store_in_steps(self.solver):
            self._infer_again()

    def bound_steps(self) -> None:
        for function in self.program.functions if self.counts_steps else ():
            merge_numbers(function)
            copy_for_small_numbers(function)
            add_side_exits(function)

    def reuse(self) -> None:
        if reuse_objects(self.solver, self.guarded, renews_records=not self.for_interpreter):
            self._infer_again()

    def find_scratch_arrays(self) -> None:
        self.spare_slots = {} if self.for_interpreter else find_scratch_arrays(self.solver)

    def use_spares(self) -> None:
        for function in self.program.functions if self.spare_slots else ():
            use_spares(function, self.spare_slots)

    def find_numerals(self) -> None:
        if not self.for_interpreter:
            find_numerals(self.solver)

    def specialise(self) -> None:
        appends = find_shared_appends(self.solver, [] if self.for_interpreter else self.program.functions)
        held = self.solver.origins.held_by_others()
        knowledge = Knowledge(
            self.solver,
            self.once,
            choose_layouts(self.solver, held),
            self.memory,
            self.for_interpreter,
            ConstantLists(),
            appends,
            {},
            find_scratch_dictionaries(self.solver, held),
            held,
        )
        for function in self.program.functions:
            self.harmless |= specialise_function(knowledge, function)
        self.indirect = called_indirectly(self.solver)
        self._drop_unneeded()

    def clone_bodies(self) -> None:
        functions = self.program.functions if self.guarded else []
        clone_by_maker(functions, {body for function in functions for body in attempted_bodies(function)})

    def unshare_variables(self) -> None:
        if self.guarded:
            unshare_variables(self.program.functions)

    def call_bodies(self) -> None:
        if self.for_interpreter:
            return
        attempts = Attempts(self.program.functions, self.indirect | self.escaped, self.memory, self.harmless)
        if copies := attempts.make_direct():
            self.indirect.difference_update(attempts.bodies)
            self._drop_unneeded()
            join_handlers(self.program.functions, copies, self.memory)
            self._drop_unneeded()

    def trim(self) -> None:
        trim_parameters(self.program.functions, self.indirect, self.escaped)
        self._drop_unneeded()

    def share(self) -> None:
        self.memory.summarise(self.program.functions, list(self.solver.escaped_functions))
        for function in self.program.functions:
            remove_redundancy(function, self.memory, self.solver.origins)

    def join_chains(self) -> None:
        def is_wide(text: Value) -> bool:
            return may_well_be_wide(self.solver.origins, self.memory.facts.get(text, NOTHING))

        for function in () if self.for_interpreter else self.program.functions:
            join_chains(function, is_wide)

    def describe(self) -> None:
        """Tell the lanes which functions can collect, and what each global that is left can hold."""
        self._drop_unneeded()
        find_effects(self.program.functions)
        values = (value for function in self.program.functions for value in function.values())
        used = {value.aux for value in values if value.op in (ops.LOAD_GLOBAL, ops.STORE_GLOBAL)}
        for actor in self.program.actors:
            actor.globals = [variable for variable in actor.globals if variable in used]
            for variable in actor.globals:
                variable.kinds = self.solver.origins.kinds_of(self.solver.globals[variable].fact) | kinds.NULL

    def _drop_unneeded(self) -> None:
        keep_needed_functions(self.program, self.indirect | self.escaped)
