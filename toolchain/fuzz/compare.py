"""Runs one sample in every lane, and compares each with the lane that uses neither the optimiser nor a back end."""

import random
import re
import signal
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from toolchain.errors import InternalError, PitError
from toolchain.fuzz.sample import settings_of, write_files
from toolchain.lanes import LANES, run_program
from toolchain.mcode.ir import Program
from toolchain.options import BuildOptions
from toolchain.pipeline import compile_program
from toolchain.profile import DEFAULT_PROFILE, load_profile
from toolchain.qbe.lower import lower_program
from toolchain.running import RunResult, RunSettings
from toolchain.targets.gba.backend import emit_assembly
from toolchain.targets.gba.link import link_rom
from toolchain.targets.gba.memory_map import stack_addresses
from toolchain.targets.gba.run import run_rom

ORACLE = "mach-O0"

_ALL = "all"  # of the IWRAM that the lane itself would give
_COMPILER_SECONDS = 30
_ORACLE_RUN = RunSettings(cpu_seconds=1)
_LANE_RUN = RunSettings(default_limit=20_000, cpu_seconds=20)
_MOST_OUTPUT_BYTES = 40_000
# The lanes need not agree on when these happen.
_EXHAUSTED = re.compile(rb"out of memory|stack overflow")


class Unsuitable(Exception):
    """The sample does not compile, or it runs for too long or needs too much, so it says nothing about the lanes."""


class Fault(NamedTuple):
    configuration: str
    kind: str  # the same for all the forms that one fault takes as its sample shrinks
    account: str


def choose_settings(rng: random.Random) -> str:
    """The comments that open a sample. One of the native lanes runs under stress, and the other in a small nursery."""
    numbers = rng.choice(("f32", "f32", "f32", "fixed", "fixed", "nan64"))
    lanes = ["host", "mach"] if numbers == "nan64" else ["host", "gba", "mach"]
    stressed = rng.choice(lanes[:-1] * 2 + lanes)
    configurations = [f"{lane}-stress" if lane == stressed else lane for lane in lanes]
    if rng.random() < 0.06:
        configurations.append(rng.choice(lanes[:-1]) + rng.choice(("-O0", "-O0-stress")))
    settings = {
        "numbers": numbers,
        "configurations": " ".join(configurations),
        "nursery": rng.choice((1024, 1024, 2048, 8192)),
        "ageing": rng.choice(("survivor", "promote")),
        "iwram": rng.choice((0, 0, 400, 1500, _ALL, _ALL, _ALL)),  # for code: what does not fit is Thumb
    }
    return "".join(f"// {name}: {value}\n" for name, value in settings.items())


def find_fault(sample: str, only: str | None = None) -> Fault | None:
    """The first configuration that differs from the oracle, among the sample's own or `only` that one."""
    settings = settings_of(sample)
    configurations = [only] if only else settings.get("configurations", " ".join(LANES)).split()
    with tempfile.TemporaryDirectory(prefix="pit-") as folder:
        trial = _Trial(write_files(sample, Path(folder)), settings)
        expected = None
        for configuration in dict.fromkeys([ORACLE, *configurations]):
            try:
                with _compiler_time_limit():
                    result = trial.run(configuration)
            except Unsuitable:
                raise
            except Exception as error:
                if type(error) is PitError:  # such as a tool that is not installed
                    raise
                return _crash(configuration, error)
            expected = expected or result
            if fault := _difference(configuration, expected, result):
                return fault
    return None


class _Trial:
    def __init__(self, source: Path, settings: dict[str, str]) -> None:
        self.source = source
        self.iwram = settings.get("iwram", _ALL)
        nursery = int(settings.get("nursery", 8192))
        self.profile = cache(load_profile)(DEFAULT_PROFILE)._replace(
            numbers=settings.get("numbers", "f32"),
            nursery_first_bytes=nursery,
            nursery_cap_bytes=nursery,
            ageing=settings.get("ageing", "survivor"),
        )
        self.programs: dict[object, Program] = {}

    def run(self, configuration: str) -> RunResult:
        target, *flags = configuration.split("-")
        options = BuildOptions(target, self.profile, "O0" not in flags, gc_stress="stress" in flags, verify=True)
        if configuration == ORACLE:
            return self._run_oracle(options)
        program = self._compile(options)
        if target == "gba" and self.iwram != _ALL:
            return self._run_on_gba(program, options)
        return run_program(program, options, _LANE_RUN)

    def _compile(self, options: BuildOptions) -> Program:
        key = options.optimise and ("mach" if options.target == "mach" else "native")
        if key not in self.programs:
            self.programs[key] = compile_program(self.source, options)
        return self.programs[key]

    def _run_oracle(self, options: BuildOptions) -> RunResult:
        try:
            program = self._compile(options)
        except PitError as error:
            raise Unsuitable(str(error)) from error
        result = run_program(program, options, _ORACLE_RUN)
        if result.status == 128 + signal.SIGKILL or len(result.stdout) > _MOST_OUTPUT_BYTES:
            raise Unsuitable("it runs for too long")
        if _EXHAUSTED.search(result.stderr):
            raise Unsuitable("it needs too much memory")
        return result

    def _run_on_gba(self, program: Program, options: BuildOptions) -> RunResult:
        """Left to itself, the lane would find room in IWRAM for all of so small a program, and write no Thumb."""
        code = emit_assembly(
            lower_program(program, options), int(self.iwram), stack_addresses(self.profile.stack_bytes)
        )
        return run_rom(link_rom(code, [], options, self.source.with_suffix(".gba")).rom, _LANE_RUN)


@contextmanager
def _compiler_time_limit() -> Iterator[None]:
    def give_up(*_: object) -> None:
        raise InternalError(f"the compiler was still at work after {_COMPILER_SECONDS} seconds")

    usual = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _COMPILER_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)


def _crash(configuration: str, error: Exception) -> Fault:
    place = traceback.extract_tb(error.__traceback__)[-1]
    account = "".join(traceback.format_exception(error, limit=-5, chain=False))
    return Fault(configuration, f"the compiler failed in {Path(place.filename).name}, in {place.name}", account)


def _difference(configuration: str, expected: RunResult, result: RunResult) -> Fault | None:
    errors = result.stderr.decode("utf-8", "replace")[:1500]
    if result.status not in (0, 1):
        return Fault(configuration, "the program went wrong", f"its status was {result.status}\n{errors}")
    pairs = zip_longest(expected.stdout.split(b"\n"), result.stdout.split(b"\n"), fillvalue=b"(nothing)")
    for number, pair in enumerate(pairs, 1):
        if pair[0] != pair[1]:
            wanted, found = (line.decode("utf-8", "replace")[:200] for line in pair)
            account = f"line {number} of the output is\n  {found}\nand in {ORACLE} it is\n  {wanted}\n{errors}"
            return Fault(configuration, "the program went wrong", account)
    if result.status != expected.status:
        account = f"its status was {result.status}, and in {ORACLE} {expected.status}\n{errors}"
        return Fault(configuration, "the program went wrong", account)
    message = result.stderr.split(b"\n")[0]
    # A null that is refused early may come before another fault, or be worded for another operand.
    if message != expected.stderr.split(b"\n")[0] and not (result.status and b"null" in message):
        account = f"it is\n{errors}\nand in {ORACLE} it is\n{expected.stderr.decode('utf-8', 'replace')[:1500]}"
        return Fault(configuration, "the error differs", account)
    return None
