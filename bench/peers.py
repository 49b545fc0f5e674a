"""Builds and runs the C twins, on the same start-up code as a Pit ROM."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bench.command import succeeded
from bench.suites import BENCH
from toolchain.files import write_atomically
from toolchain.native.cache import Compiler, arm_compiler, cached_objects
from toolchain.native.tools import find_arm_tool, run_tool
from toolchain.paths import RUNTIME_C, cache_directory
from toolchain.profile import DEFAULT_PROFILE, load_profile
from toolchain.running import RunResult, RunSettings
from toolchain.targets.gba.link import DoesNotFit, gba_compiler, link_objects, runtime_archive
from toolchain.targets.gba.run import run_rom

SUPPORT = BENCH / "c"
_FRAME_LIMIT = 7000  # about as many cycles as the harness can count


class Timing(NamedTuple):
    checksum: str
    cycles: int


def peer_compiler(mode: str, includes: Sequence[Path], *flags: str) -> Compiler:
    """`mode` is arm or thumb."""
    machine = ("-mcpu=arm7tdmi", f"-m{mode}", "-mthumb-interwork")
    return arm_compiler([*machine, "-O2", "-ffunction-sections", "-DPIT_GBA", *flags], [*includes, RUNTIME_C])


def time_c_in_rom(source: Path, folder: Path) -> Timing:
    return time_peer([_link_twin(source, "thumb", folder, [])], folder / f"{source.stem}-rom.gba")


def time_c_in_iwram(source: Path, folder: Path) -> Timing | None:
    """None if it does not fit there."""
    twin = _link_twin(source, "arm", folder, ["-T", SUPPORT / "iwram.ld"])
    try:
        return time_peer([twin], folder / f"{source.stem}-iwram.gba")
    except DoesNotFit:
        return None


def _link_twin(source: Path, mode: str, folder: Path, flags: list[str | Path]) -> Path:
    """One object with the workload and all that it calls, so that it gets libgcc's arithmetic and not pit's."""
    includes = [SUPPORT / "include"]
    compiler = peer_compiler(mode, includes)
    sources = [SUPPORT / name for name in ("malloc.c", "math.c", "string.c")]
    library = cached_objects(peer_compiler(mode, includes, "-fno-builtin"), sources)
    twin = folder / f"{source.stem}-{mode}.o"
    objects = [*cached_objects(compiler, [source]), *library]
    command = [compiler.cc, *compiler.flags, "-nostdlib", "-r", "-Wl,--gc-sections,-u,run", *flags]
    run_tool([*command, *objects, "-lgcc", "-o", twin])
    run_tool([find_arm_tool("objcopy"), "--keep-global-symbol=run", twin])
    return twin


def time_peer(objects: Sequence[Path], rom: Path, assembly: str = "") -> Timing:
    """Links objects that define `run` with the harness, and runs them unless that very ROM has been run before."""
    profile = load_profile(DEFAULT_PROFILE)._replace(stack_bytes=12 * 1024)
    harness = cached_objects(gba_compiler(profile), [SUPPORT / "harness.c"])
    link_objects(assembly, [*harness, *objects, runtime_archive(profile)], profile, rom)
    output = cache_directory() / "bench" / hashlib.sha256(rom.read_bytes()).hexdigest()
    if not output.exists():
        write_atomically(output, run_to_end(rom).stdout)
    checksum, cycles = output.read_text("ascii").split()
    return Timing(checksum, int(cycles))


def run_to_end(rom: Path) -> RunResult:
    return succeeded(rom.name, run_rom(rom, RunSettings(default_limit=_FRAME_LIMIT)))
