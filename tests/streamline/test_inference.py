"""A rule that reads something without watching it may miss a change. Running every rule again would then find more."""

import pytest

from tests.cases import LANGUAGE
from tests.lanes import options_for
from toolchain.pipeline import compile_program
from toolchain.streamline import stages
from toolchain.streamline.analysis import infer
from toolchain.streamline.analysis.nodes import Place


def known(solver):
    """Ranges aside, as those are widened in steps."""
    values = {value: (node.fact.kinds, node.fact.origins) for value, node in solver.nodes.items()}
    return values, [(each.marks, set(each.written), set(each.deleted)) for each in solver.origins.all]


def is_settled(solver):
    before = known(solver)
    everything = Place()
    everything.users = {node: None for block in solver.live_blocks for node in solver.block_nodes[block]}
    solver.wake(everything)
    solver.solve()
    return known(solver) == before


@pytest.mark.patches_compiler
def test_inference_leaves_nothing_to_find(monkeypatch):
    unsettled = set()

    def infer_twice(program):
        solver = infer(program)
        if not is_settled(solver):
            unsettled.add(path.name)
        return solver

    monkeypatch.setattr(stages, "infer", infer_twice)
    for path in sorted((LANGUAGE / "regressions").glob("*.ce")):
        compile_program(path, options_for("gba"))
    assert not unsettled
