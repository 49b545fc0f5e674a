"""Output cannot show that an optimisation happened. Each claim in claims/ is made of the emitted code, and is shown to
fail when the part of the compiler that it rests on is broken on purpose."""

import pytest

from tests.streamline.claims import of_arrays, of_flow, of_records, of_texts
from tests.streamline.claims.checks import compiled, hot_ops
from toolchain.reports.explain import explain
from toolchain.streamline.analysis.solver import Solver

CLAIMS = of_arrays.CLAIMS | of_flow.CLAIMS | of_records.CLAIMS | of_texts.CLAIMS


@pytest.mark.parametrize("name", CLAIMS)
def test_claim_holds(name, tmp_path):
    assert CLAIMS[name].holds(compiled(tmp_path, CLAIMS[name].source))


@pytest.mark.patches_compiler
@pytest.mark.parametrize("group", [of_arrays, of_flow, of_records, of_texts], ids=lambda group: group.__name__)
def test_every_claim_can_fail(group, tmp_path):
    def survives(claim):
        with pytest.MonkeyPatch.context() as patch:
            claim.sabotage(patch)
            return claim.holds(compiled(tmp_path, claim.source))

    assert [name for name, claim in group.CLAIMS.items() if survives(claim)] == []


def test_the_body_of_a_program_is_not_run_at_build_time(tmp_path):
    program = compiled(tmp_path, "var s = 0; for (var i = 0; i < 5; i++) s += i; print(s)")
    assert hot_ops(program)["int_add"] == 2


def test_explain_names_the_line_and_the_cause(tmp_path):
    source = """def seen = {}
seen[text(array("total"))] = 1
var s = 0
for (var i = 0; i < 99; i++) {
  s = seen.total
  print(s, i / 3)
}"""
    assert explain(compiled(tmp_path, source)).splitlines() == [
        "main.ce:5: 'total' is looked up at run time: the record made at main.ce:1 gains that key later",
        "main.ce:6: arithmetic may be on fractions, which cost more than whole numbers",
    ]


def test_a_long_chain_of_tiny_functions_compiles(tmp_path):
    chain = "".join(f"def f{index + 1} = x => f{index}(x)\n" for index in range(700))
    program = compiled(tmp_path, f"def f0 = x => x + 1\n{chain}for (var i = 0; i < 9; i++) print(f700(i))")
    assert len(program.functions) < 700 // 10


@pytest.mark.patches_compiler
def test_inference_of_a_table_of_methods_grows_with_its_length(tmp_path, monkeypatch):
    look_up, keys = Solver.look_up, []
    monkeypatch.setattr(Solver, "look_up", lambda *args: keys.append(args[2]) or look_up(*args))

    def look_ups(count):
        keys.clear()
        rows = "".join(f"n{index}: {{hp: {index}, act: e => e.hp + {index}}},\n" for index in range(count))
        compiled(tmp_path, f"def table = {{{rows}}}\narrfor(array(table), key => print(table[key].act(table[key])))")
        return len(keys)

    assert look_ups(200) < 5 * look_ups(50)
