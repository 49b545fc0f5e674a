"""Work that is shared among the cores gives what it would in one process."""

import os

import pytest

from bench.building import write_program
from tests.lanes import options_for
from toolchain import forks
from toolchain.forks import map_in_forks
from toolchain.pipeline import compile_program
from toolchain.targets.gba import lane
from toolchain.targets.gba.backend import finishing


def test_results_come_in_order_from_other_processes():
    results = map_in_forks(lambda share: (share * 100_000, os.getpid()), ["a", "b", "c"])
    assert [text for text, _ in results] == [letter * 100_000 for letter in "abc"]
    assert len({process for _, process in results}) == 3


def test_a_fault_is_raised_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        map_in_forks(lambda share: 1 // share, [1, 0, 1])


def test_the_work_is_done_when_no_process_can_start(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    assert map_in_forks(str, [1, 2]) == ["1", "2"]


def test_the_assembly_does_not_depend_on_the_cores(tmp_path, monkeypatch):
    options = options_for("gba")
    program = compile_program(write_program("loops", 300, tmp_path), options)
    alone = lane.assembly(program, options)
    counts = []
    monkeypatch.setattr(finishing, "_LEAST_SHARE", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    monkeypatch.setattr(
        forks, "map_in_forks", lambda work, shares: counts.append(len(shares)) or map_in_forks(work, shares)
    )
    assert lane.assembly(program, options) == alone
    assert counts and set(counts) == {3}
