"""Drives the collector from C, under ASan and UBSan, with 32-bit and 64-bit values."""

import re
import subprocess
from pathlib import Path

import pytest

from toolchain.native.cache import cached_objects, host_compiler
from toolchain.paths import RUNTIME_C
from toolchain.targets.pc import SANITIZERS

SETTINGS = [
    "first=8192 cap=8192",
    "first=1024 cap=32768 actors=3",
    "first=2048 cap=131072 promote=1 fast=0",
    "cap=0 actors=2",
]


@pytest.fixture(scope="module", params=["F32", "NAN64"])
def drive(request, tmp_path_factory):
    flags = ["-O1", "-g", "-Wall", "-Wextra", "-Werror", "-fno-pie", f"-DPIT_NUMBERS_{request.param}", *SANITIZERS]
    compiler = host_compiler(flags)
    sources = [*sorted((RUNTIME_C / "heap").glob("*.c")), *sorted(Path(__file__).parent.glob("driver/*.c"))]
    program = tmp_path_factory.mktemp("heap") / "scenarios"
    objects = cached_objects(compiler, sources)
    link = [compiler.cc, *SANITIZERS, "-no-pie", "-Wl,--wrap=pit_pages_take", *objects, "-o", program]
    subprocess.run(link, check=True)

    def run(arguments, status=0):
        done = subprocess.run([program, *arguments.split()], capture_output=True, text=True, timeout=120)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run


def counts(output):
    return {name: int(number) for name, number in re.findall(r"(\w+)=(\d+)", output)}


@pytest.mark.parametrize("settings", SETTINGS)
def test_random_graphs_match_their_model(drive, settings):
    assert counts(drive(f"mutate turns=1000 {settings}"))["majors"] > 3


@pytest.mark.parametrize("settings", SETTINGS)
def test_random_graphs_under_stress(drive, settings):
    assert counts(drive(f"mutate turns=25 stress=1 {settings}"))["majors"] > 3


@pytest.mark.parametrize("settings", SETTINGS)
def test_actors_that_run_out_leave_a_sound_heap(drive, settings):
    assert counts(drive(f"mutate turns=500 memory=24000 {settings}"))["exhaustions"] > 0


def test_each_request_for_pages_can_fail(drive):
    found = counts(drive("refuse_each_request first=1024 actors=2 turns=25 memory=120000"))
    assert found["requests"] > 20
    assert found["exhaustions"] > 20


@pytest.mark.parametrize(
    "scenario",
    [
        "ageing",
        "ageing promote=1",
        "growth first=1024 cap=32768",
        "wide_survivor_space",
        "fast_pages",
        "deep_and_wide count=100000 memory=20000000",
        "fragmented",
        "other_actors_garbage",
        "stranded_nursery cap=65536",
        "many_actors",
    ],
)
def test_scenario(drive, scenario):
    assert drive(scenario) == ""


def test_exhaustion_says_what_filled_the_heap(drive):
    pattern = r"holds 2\d\d KiB: \d+ KiB in \d+ records \{a, b, c, d, e\}, 20 KiB in 1 array$"
    assert re.search(pattern, drive("exhaustion"))


def test_the_verifier_names_the_object_and_field(drive):
    assert "field b of the old record {a, b, c}" in drive("missing_barrier stress=1", status=70)
