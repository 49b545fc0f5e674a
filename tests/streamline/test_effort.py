"""The work that the optimiser spares itself, which shows only in the time that a build takes."""

from tests.streamline.claims.checks import OPTIONS, compiled
from toolchain.pipeline import compile_program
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


def test_a_round_that_changes_nothing_hands_on_its_inference(tmp_path, monkeypatch):
    source = "var s = 0; for (var i = 0; i < 99; i++) s ^= i; print(s)"
    assert len(inferences(tmp_path, monkeypatch, source)) == 2


def test_a_round_that_changes_something_does_not(tmp_path, monkeypatch):
    source = """def rows = array(20, y => array(20 + y, y))
    def walk = (row, visit) => { for (var x = 0; x < 20; x++) visit(rows[row][x]) }
    var s = 0
    for (var i = 0; i < 99; i++) walk(i % 21, n => s ^= max(n, i))
    print(s, sort([3, s, 1], [s, 2, 3]), text(s, 16))"""
    assert len(inferences(tmp_path, monkeypatch, source)) >= len(ROUNDS)
