"""Whole-program inference of kinds, ranges, shapes and callees.

facts.py says what can be known and solver.py how it is found; rules.py lists the rule for each operation.
"""

from collections import Counter

from toolchain.mcode import ops
from toolchain.mcode.ir import Global, Program, Value, constant
from toolchain.streamline.analysis import facts
from toolchain.streamline.analysis.ceilings import Ceilings
from toolchain.streamline.analysis.graph_builder import build_graph
from toolchain.streamline.analysis.initialisation import read_early, stored_late
from toolchain.streamline.analysis.nodes import Node, given
from toolchain.streamline.analysis.solver import Solver


def infer(program: Program) -> Solver:
    solver = Solver(program, build_graph, Ceilings().raise_to)
    stores = Counter(
        value.aux for function in program.functions for value in function.values() if value.op is ops.STORE_GLOBAL
    )
    solver.constant_globals = {each for each, count in stores.items() if count == 1 and not each.is_reassigned}
    for actor in program.actors:
        solver.enter(actor.main, [solver.origins.of_constant(actor.main.static), facts.NULL])
    solver.solve()
    if any(variable.owner for variable in solver.globals):
        _settle_initialisation(solver)
    solver.late_globals = stored_late(solver)
    return solver


def _settle_initialisation(solver: Solver) -> None:
    """Each global was assumed stored before it is read. Add null to those that may not be, until none is left."""
    settled: set[Global] = set()
    while early := [variable for variable in read_early(solver) if variable not in settled]:
        for variable in early:
            settled.add(variable)
            solver.store(solver.globals[variable], facts.NULL)
        solver.solve()
    for actor in solver.program.actors:
        for variable in actor.globals:
            variable.owner = None
            if variable in settled:  # say so in the code, for every later inference
                store = Value(ops.STORE_GLOBAL, [constant(None)], variable)
                solver.nodes[store] = Node(given, store, [solver.constant_node(store.args[0])])
                actor.main.blocks[0].body.insert(0, store)
