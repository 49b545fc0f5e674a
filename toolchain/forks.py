"""Share out work among the cores, in processes that inherit the compiler's objects and so need none sent to them.

The standard pools would need shared memory, which some sandboxes lack, and take longer to start than a share takes.
"""

import os
import pickle
import signal
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import BinaryIO, TypeVar

Share = TypeVar("Share")
Result = TypeVar("Result")


def map_in_forks(work: Callable[[Share], Result], shares: Sequence[Share]) -> list[Result]:
    """This process does the first share, and any for which a fork gives no answer. So a fault is raised here."""
    with ExitStack() as cleanup:
        pipes: list[BinaryIO | None] = [None]
        for share in shares[1:]:
            pipes.append(_start(work, share, cleanup))
        return [_answer(work, share, pipe) for share, pipe in zip(shares, pipes, strict=True)]


def _start(work: Callable[[Share], Result], share: Share, cleanup: ExitStack) -> BinaryIO | None:
    reading, writing = os.pipe()
    answer = cleanup.enter_context(open(reading, "rb"))  # noqa: SIM115
    with open(writing, "wb") as pipe:
        try:
            child = os.fork()
        except OSError:
            return None
        if not child:
            try:
                answer.close()
                pickle.dump(work(share), pipe)
                pipe.flush()
            finally:
                os._exit(0)
    cleanup.callback(_end, child)
    return answer


def _end(child: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):  # it has gone by itself if SIGCHLD is ignored
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _answer(work: Callable[[Share], Result], share: Share, pipe: BinaryIO | None) -> Result:
    if pipe:
        with suppress(EOFError, pickle.UnpicklingError):
            result: Result = pickle.load(pipe)
            return result
    return work(share)
