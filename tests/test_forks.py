"""Work that is shared among the cores gives what it would in one process."""

import os

import pytest

from bench.building import write_program
from tests.lanes import options_for
from toolchain import forks
from toolchain.forks import share_out
from toolchain.pipeline import compile_program
from toolchain.targets.gba import lane
from toolchain.targets.gba.backend import finishing


class Job:
    """Its plan waits until a fork has begun a task."""

    def __init__(self, waits=True):
        self.begun, self.beginning = os.pipe() if waits else (None, None)

    def make_plan(self):
        if self.begun:
            os.read(self.begun, 1)
        return 100_000

    def begin(self, task):
        if self.beginning:
            os.write(self.beginning, b".")

    def finish(self, task, plan):
        return task * (plan // len(task)), os.getpid()


def test_results_come_in_order_and_some_from_other_processes():
    results = share_out(Job(), ["a", "b", "c"], 2)
    assert [(task, text) for task, (text, _) in results.items()] == [(letter, letter * 100_000) for letter in "abc"]
    assert {process for _, process in results.values()} - {os.getpid()}


def test_a_fault_in_a_fork_is_raised_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        share_out(Job(), ["", "a"], 1)


def test_the_work_is_done_when_no_process_can_start(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    tasks = [str(number) for number in range(10, 400)]
    assert list(share_out(Job(waits=False), tasks, 1)) == tasks


@pytest.mark.patches_compiler
def test_the_assembly_does_not_depend_on_the_cores(tmp_path, monkeypatch):
    options = options_for("gba")
    program = compile_program(write_program("loops", 300, tmp_path), options)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    alone = lane.assembly(program, options)
    counts = []
    monkeypatch.setattr(finishing, "_LEAST_SHARE", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    monkeypatch.setattr(
        forks, "share_out", lambda job, tasks, count: counts.append(count) or share_out(job, tasks, count)
    )
    assert lane.assembly(program, options) == alone
    assert counts and set(counts) == {2}
