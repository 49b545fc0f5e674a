"""The work that the optimiser spares itself, which shows only in the time that a build takes."""

import pytest

from tests.lanes import options_for
from tests.streamline.claims.checks import OPTIONS, compiled
from toolchain.lanes import run_program
from toolchain.pipeline import compile_program
from toolchain.running import RunSettings
from toolchain.streamline import ROUNDS, stages


def inferences(tmp_path, monkeypatch, source):
    solvers = []
    infer = stages.infer
    monkeypatch.setattr(stages, "infer", lambda program: solvers.append(infer(program)) or solvers[-1])
    compiled(tmp_path, source)
    return solvers


def test_a_chain_of_callbacks_is_one_loop_before_any_inference(tmp_path):
    path = tmp_path / "main.ce"
    path.write_text("print(reduce(array(filter([1, 2], n => n > 1), n => n * 2), (a, b) => a + b, 0))")
    seen = {}

    def observe(program, name):
        main = program.actors[0].main
        seen[name] = len(set(main.dominators().loops().values())), {value.op.name for value in main.values()}

    compile_program(path, OPTIONS, observe)
    loops, operations = seen["expand_callbacks"]
    assert loops == 1
    assert not operations & {"call", "call_back", "new_function", "push", "init_element"}


@pytest.mark.patches_compiler
def test_a_round_that_changes_nothing_hands_on_its_inference(tmp_path, monkeypatch):
    source = "var s = 0; for (var i = 0; i < 99; i++) s ^= i; print(s)"
    assert len(inferences(tmp_path, monkeypatch, source)) == 2


@pytest.mark.patches_compiler
def test_a_round_that_changes_something_does_not(tmp_path, monkeypatch):
    source = """def rows = array(20, y => array(20 + y, y))
    def walk = (row, visit) => { for (var x = 0; x < 20; x++) visit(rows[row][x]) }
    var s = 0
    for (var i = 0; i < 99; i++) walk(i % 21, n => s ^= max(n, i))
    print(s, sort([3, s, 1], [s, 2, 3]), text(s, 16))"""
    assert len(inferences(tmp_path, monkeypatch, source)) >= len(ROUNDS)


@pytest.mark.patches_compiler
def test_tiny_intrinsics_never_become_functions(tmp_path, monkeypatch):
    first = inferences(tmp_path, monkeypatch, "var n = 0; while (n < 9) n += max(abs(n), length([n])); print(n)")[0]
    assert [function.name for function in first.results] == ["top level"]


def test_loops_that_their_caller_has_no_room_for_give_the_same_results_and_trace(tmp_path):
    lines = [f"sum += reduce(array(filter(all, e => e.a > t), e => e.a + {n}), (a, b) => a + b, t)" for n in range(70)]
    path = tmp_path / "main.ce"
    calls = "print(add([{a: 1}, {a: 5}], 2)); print(add([7], 2))"
    path.write_text("\n".join(["def add = function(all, t) {", "var sum = 0", *lines, "return sum }", calls]))
    names = [function.name for function in compile_program(path, OPTIONS).functions]
    assert names.count("add") > 1
    lanes = options_for("mach-O0"), options_for("gba")
    plain, optimised = (run_program(compile_program(path, lane), lane, RunSettings()) for lane in lanes)
    assert optimised.stdout.decode() == f"{sum(range(7, 77))}\n"
    assert (optimised.stdout, optimised.stderr) == (plain.stdout, plain.stderr)
