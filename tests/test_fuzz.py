"""A seeded slice of the fuzzer, and the fuzzer's own parts."""

import random
import subprocess
import sys

import pytest

from bench.planted_faults import PLANTS, planted_source
from tests.cases import ROOT
from toolchain import cli
from toolchain.frontend import load_program
from toolchain.fuzz import campaign, compare
from toolchain.fuzz.compare import Unsuitable, choose_settings, find_fault
from toolchain.fuzz.generator import generate
from toolchain.fuzz.sample import write_files
from toolchain.mcode import ops
from toolchain.streamline.analysis import arithmetic

SLICE = 30


@pytest.mark.parametrize("first", range(1, 3 * SLICE, SLICE))
def test_lanes_agree(first):
    outcomes = campaign.run_campaign(range(first, first + SLICE), jobs=1, shrinks=False)
    assert [(outcome.seed, outcome.fault) for outcome in outcomes if outcome.fault] == []


def test_generated_programs_compile(tmp_path):
    # A campaign draws again when one does not, which would hide a broken rule.
    for seed in range(1000, 1100):
        assert load_program(write_files(generate(random.Random(seed)), tmp_path), "fixed").functions


def test_a_seed_gives_one_program_in_any_process():
    script = (
        "import random, toolchain.fuzz.generator as g; print(ascii([g.generate(random.Random(n)) for n in range(9)]))"
    )
    other = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert other.stdout.strip() == ascii([generate(random.Random(seed)) for seed in range(9)])


def test_settings_reach_every_lane_with_and_without_stress():
    words = {word for seed in range(300) for word in choose_settings(random.Random(seed)).split()}
    assert words >= {lane + flag for lane in ("gba", "host", "mach") for flag in ("", "-stress")}
    assert words >= {"f32", "fixed", "nan64", "gba-O0", "host-O0"}


def test_a_wrong_result_is_reported_shrunk_and_saved(monkeypatch, tmp_path, capsys):
    sample = """\
def scale = function(n) {
  var total = 0
  for (var i = 0; i < 3; i++) {
    total += (i * 2)
  }
  print(total, (n ^ 5), "unrelated")
  return (total + n)
}
print(scale(6))
"""
    monkeypatch.setitem(arithmetic.BIT_OPERATORS, ops.BIT_XOR, lambda a, b: a | b)
    monkeypatch.setattr(campaign, "generate", lambda _: sample)
    monkeypatch.setattr(campaign, "choose_settings", lambda _: "// configurations: mach\n")
    assert cli.main(["fuzz", "1", "--seed", "7", "-o", str(tmp_path)]) == 1
    assert "seed 7, in mach: the program went wrong" in capsys.readouterr().out
    saved = (tmp_path / "7" / "main.ce").read_text()
    assert "^" in saved and "total" not in saved and "unrelated" not in saved
    assert find_fault(saved)


def test_every_fault_can_still_be_planted():
    for plant in PLANTS.values():
        assert compile(planted_source(plant), plant.file, "exec")


def test_a_compiler_crash_is_a_fault(monkeypatch):
    monkeypatch.setitem(arithmetic.BIT_OPERATORS, ops.BIT_XOR, lambda a, b: a // 0)
    fault = find_fault("var n = 6\nprint(n ^ 5)\n", only="mach")
    assert "the compiler failed" in fault.kind and "ZeroDivisionError" in fault.account


def test_a_compiler_that_hangs_is_a_fault(monkeypatch):
    def spin(a, b):
        while True:
            pass

    monkeypatch.setitem(arithmetic.BIT_OPERATORS, ops.BIT_XOR, spin)
    monkeypatch.setattr(compare, "_COMPILER_SECONDS", 0.5)
    assert "still at work" in find_fault("var n = 6\nprint(n ^ 5)\n", only="mach").account


@pytest.mark.parametrize("sample", ["print(", "while (true) {}", "def f = n => f(n) + 1\nf(0)"])
def test_a_program_that_the_oracle_cannot_judge_is_set_aside(sample):
    with pytest.raises(Unsuitable):
        find_fault(sample)
