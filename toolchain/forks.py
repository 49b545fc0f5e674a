"""Share out work among the cores, in processes that inherit the compiler's objects and so need none sent to them.

The standard pools would need shared memory, which some sandboxes lack, and take longer to start than a share takes.
"""

import os
import pickle
import select
import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import chain
from typing import BinaryIO, NamedTuple, Protocol, TypeVar

Plan = TypeVar("Plan")
Result = TypeVar("Result", covariant=True)

_BATCHES = 256  # each is named by a byte


class Job(Protocol[Plan, Result]):
    """Tasks that can each be begun, but not finished, before a plan is made."""

    def make_plan(self) -> Plan: ...
    def begin(self, task: str, /) -> None:
        """Only saves time: `finish` gives the same without it."""

    def finish(self, task: str, plan: Plan, /) -> Result: ...


class _Fork(NamedTuple):
    plan: BinaryIO
    results: BinaryIO


def share_out(job: Job[Plan, Result], tasks: Sequence[str], forks: int) -> dict[str, Result]:
    """Forks begin the first tasks while this process makes the plan. Then each takes the next whenever it is free.

    This process also does any for which a fork gives no answer. So a fault is raised here.
    """
    with ExitStack() as cleanup:
        queue, filling = _pipe(cleanup)
        with filling:
            filling.write(bytes(range(_BATCHES)))
        taken = _taken(queue, tasks)
        started = [fork for _ in range(forks) if (fork := _start(job, taken, cleanup))]
        plan = job.make_plan()
        for fork in started:
            with suppress(BrokenPipeError), fork.plan:
                pickle.dump(plan, fork.plan)
        results = {task: job.finish(task, plan) for task in taken}
        for fork in started:
            with suppress(EOFError, pickle.UnpicklingError):
                results |= pickle.load(fork.results)
        return {task: results[task] if task in results else job.finish(task, plan) for task in tasks}


def _pipe(cleanup: ExitStack) -> tuple[BinaryIO, BinaryIO]:
    reading, writing = os.pipe()
    return cleanup.enter_context(open(reading, "rb")), cleanup.enter_context(open(writing, "wb"))


def _taken(queue: BinaryIO, tasks: Sequence[str]) -> Iterator[str]:
    while batch := os.read(queue.fileno(), 1):
        yield from tasks[len(tasks) * batch[0] // _BATCHES : len(tasks) * (batch[0] + 1) // _BATCHES]


def _start(job: Job[Plan, Result], taken: Iterator[str], cleanup: ExitStack) -> _Fork | None:
    (plan_in, plan_out), (results_in, results_out) = _pipe(cleanup), _pipe(cleanup)
    with plan_in, results_out:
        try:
            child = os.fork()
        except OSError:
            return None
        if not child:
            try:
                plan_out.close()
                results_in.close()
                pickle.dump(_work(job, taken, plan_in), results_out)
                results_out.flush()
            finally:
                os._exit(0)
    cleanup.callback(_end, child)
    return _Fork(plan_out, results_in)


def _work(job: Job[Plan, Result], taken: Iterator[str], plan_in: BinaryIO) -> dict[str, Result]:
    begun = []
    while not select.select([plan_in], [], [], 0)[0] and (task := next(taken, None)) is not None:
        job.begin(task)
        begun.append(task)
    plan = pickle.load(plan_in)
    return {task: job.finish(task, plan) for task in chain(begun, taken)}


def _end(child: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):  # it has gone by itself if SIGCHLD is ignored
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
