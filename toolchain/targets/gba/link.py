"""Assembles a program, links it with the runtime, and writes the ROM with its ELF beside it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from toolchain.errors import InternalError, PitError
from toolchain.files import replacing, scratch_folder, write_atomically
from toolchain.native.cache import Compiler, arm_compiler, cached_archive, cached_modules, digest
from toolchain.native.sources import runtime_sources, runtime_warnings
from toolchain.native.tools import ToolError, run_tool
from toolchain.native.upkeep import is_cached
from toolchain.options import BuildOptions
from toolchain.paths import ROM, RUNTIME_C, cache_directory
from toolchain.profile import Profile
from toolchain.targets.gba import memory_map
from toolchain.targets.gba.elf import Elf
from toolchain.targets.gba.header import DEFAULT_GAME_CODE, with_header
from toolchain.targets.gba.memory_map import StaticSizes

MACHINE_FLAGS = ("-mcpu=arm7tdmi", "-mthumb", "-mthumb-interwork", "-mfloat-abi=soft")
C_FLAGS = (
    *MACHINE_FLAGS,
    *("-std=gnu11", "-O2", "-g", "-ffreestanding", "-ffunction-sections", "-fdata-sections"),
    *("-fno-strict-aliasing", "-Wall", "-DPIT_GBA"),
    "-fno-isolate-erroneous-paths-dereference",  # it plants undefined instructions
)

FAST_NURSERY_BYTES = 8 * 1024
# What it gives up when busy code would not fit. With over half of its first size, a nursery still lies in IWRAM.
LENT_NURSERY_BYTES = 3 * 1024
# Room for the veneers through which code in IWRAM calls ROM, which exist only after the final link.
VENEER_BYTES = 384
# The least EWRAM in which a heap can start.
LEAST_HEAP_BYTES = 16 * 1024

_SCRIPT = ROM / "gba.ld"


class DoesNotFit(PitError):
    """The profile or the program needs more memory than the console has."""


class LinkedRom(NamedTuple):
    rom: Path
    elf: Path
    rom_bytes: int
    sizes: StaticSizes


def link_rom(
    assembly: str,
    modules: Sequence[Path],
    options: BuildOptions,
    output: Path,
    *,
    title: str | None = None,
    game_code: str | None = None,
    fast_sections: Sequence[str] = (),
) -> LinkedRom:
    """`modules` are the program's C files. The runtime's `fast_sections` go in IWRAM."""
    objects = _program_objects(modules, options)
    return link_objects(
        assembly, objects, options.profile, output, title=title, game_code=game_code, fast_sections=fast_sections
    )


def link_objects(
    assembly: str,
    objects: Sequence[Path],
    profile: Profile,
    output: Path,
    *,
    title: str | None = None,
    game_code: str | None = None,
    fast_sections: Sequence[str] = (),
) -> LinkedRom:
    """Like link_rom, from object files and archives that include the runtime."""
    elf_path = output.parent / f"{output.stem}.elf"
    if output.suffix.lower() == ".elf":
        raise PitError(f"{output}: the ELF file takes this name; end the ROM's with .gba")
    with scratch_folder() as folder:
        linked = _link(folder, assembly, objects, profile, ["-Wl,--gc-sections"], fast_sections)
        elf = Elf(linked)
        sizes = static_sizes(elf, profile.stack_bytes)
        rom = with_header(elf.rom(), title or output.stem, game_code or DEFAULT_GAME_CODE)
        _check_fit(output, len(rom), sizes)
        with replacing(output) as temporary:
            temporary.write_bytes(rom)
            write_atomically(elf_path, linked.read_bytes())
    return LinkedRom(output, elf_path, len(rom), sizes)


def free_iwram_bytes(options: BuildOptions, symbols: Iterable[str] | None = None, modules: Sequence[Path] = ()) -> int:
    """The IWRAM left for a program's own code and data, after the stack, the runtime and a nursery: maybe below zero.

    `symbols` are the names that the program refers to, and only what they reach is counted. With None, the whole
    runtime is.
    """
    objects = _program_objects(modules, options)
    flags = ["-Wl,--unresolved-symbols=ignore-all,--allow-multiple-definition,--strip-all"]
    if symbols is None:
        flags.append("-Wl,--whole-archive")
        roots = ""
    else:
        flags.append("-Wl,--gc-sections")
        # The linker keeps the header section, and so all that it refers to.
        words = [f".word {name}\n" for name in sorted(set(symbols)) if re.fullmatch(r"\w+", name, re.ASCII)]
        roots = '.section .header, "ax"\n' + "".join(words)
    key = [roots, _SCRIPT.read_text("utf-8"), str(options.profile.stack_bytes), *(path.name for path in objects)]
    answer = cache_directory() / "iwram" / digest(key)
    if not is_cached(answer):
        with scratch_folder() as folder:
            elf = Elf(_link(folder, roots, objects, options.profile, flags))
        write_atomically(answer, b"%d" % static_sizes(elf, options.profile.stack_bytes).iwram_free)
    return int(answer.read_bytes()) - FAST_NURSERY_BYTES - VENEER_BYTES


def gba_compiler(profile: Profile, *flags: str) -> Compiler:
    return arm_compiler([*C_FLAGS, f"-DPIT_NUMBERS_{profile.numbers.upper()}", *flags], (RUNTIME_C, ROM))


def runtime_archive(profile: Profile) -> Path:
    # From ROM, every instruction fetched costs wait states, so the smaller code is about as quick.
    # GCC would also work out both sides of `&&` as numbers, which takes twice the instructions on this CPU.
    flags = ("-Os", "--param=logical-op-non-short-circuit=0", *runtime_warnings())
    return cached_archive(gba_compiler(profile, *flags), runtime_sources("gba"))


def check_profile(profile: Profile) -> None:
    """Refuses a profile that no program could run under on the console."""
    ram = memory_map.EWRAM_BYTES + memory_map.IWRAM_BYTES
    if profile.budget_bytes > ram:
        problem = f"its budget is {profile.budget_bytes:,} bytes, and the console has {ram:,}"
    elif profile.nursery_cap_bytes > memory_map.EWRAM_BYTES:
        problem = f"its nursery may reach {profile.nursery_cap_bytes:,} bytes, and EWRAM has {memory_map.EWRAM_BYTES:,}"
    elif profile.stack_bytes > memory_map.EWRAM_BYTES:
        problem = f"its stack is {profile.stack_bytes:,} bytes, and EWRAM has {memory_map.EWRAM_BYTES:,}"
    elif profile.numbers == "nan64":
        problem = "its numbers are nan64, and the console's are f32 or fixed"
    else:
        return
    raise DoesNotFit(f"the profile {profile.name} does not fit the GBA: {problem}. Try --profile compact-32")


def static_sizes(elf: Elf, stack_bytes: int) -> StaticSizes:
    fast_stack = stack_bytes <= memory_map.LARGEST_FAST_STACK
    return StaticSizes(
        rom_code=elf.size_of(".text"),
        rom_constants=elf.size_of(".rodata"),
        iwram_code=elf.size_of(".iwram"),
        iwram_data=elf.size_of(".data") + elf.size_of(".bss"),
        iwram_stack=stack_bytes if fast_stack else 0,
        ewram_data=elf.size_of(".ewram"),
        ewram_stack=0 if fast_stack else stack_bytes,
    )


def _program_objects(modules: Sequence[Path], options: BuildOptions) -> list[Path]:
    check_profile(options.profile)
    return [*cached_modules(gba_compiler(options.profile), modules), runtime_archive(options.profile)]


def _link(
    folder: Path,
    assembly: str,
    objects: Sequence[Path],
    profile: Profile,
    flags: list[str],
    fast_sections: Sequence[str] = (),
) -> Path:
    gcc: list[str | Path] = [gba_compiler(profile).cc, *MACHINE_FLAGS]
    # Fixed names, so that nothing of the temporary folder reaches the ELF.
    (folder / "program.s").write_text(assembly + "\n", "utf-8", "surrogateescape")
    (folder / "chosen.ld").write_text("".join(f"*.a:*({section})\n" for section in fast_sections), "utf-8")
    assemble = [f"-fdebug-prefix-map={folder.resolve()}=.", "-Wa,--fatal-warnings", "-c", "program.s"]
    try:
        run_tool([*gcc, *assemble], directory=folder)
    except ToolError as error:
        raise InternalError(f"the assembler refused the generated code:\n{error.output[:4000]}") from error

    iwram_top = memory_map.IWRAM_START + memory_map.IWRAM_BYTES - memory_map.SYSTEM_BYTES
    stack = memory_map.stack_addresses(profile.stack_bytes)
    definitions = {
        "pit_iwram_top": iwram_top,
        "pit_stack_top": stack.stop,
        "pit_stack_bytes": len(stack),
    }
    command = [*gcc, "-nostdlib", "-fno-use-linker-plugin", "-o", "program.elf", "-T", _SCRIPT, *flags]
    command += [f"-Wl,--defsym={name}={value}" for name, value in definitions.items()]
    command += ["-Wl,--no-check-sections,--nmagic"]  # _check_fit explains an overflow better
    command += ["-Wl,--start-group", "program.o", *objects, "-Wl,--no-whole-archive", "-lgcc", "-Wl,--end-group"]
    run_tool(command, directory=folder)
    return folder / "program.elf"


def _check_fit(output: Path, rom_bytes: int, sizes: StaticSizes) -> None:
    memories = (
        (
            "IWRAM",
            memory_map.IWRAM_BYTES,
            {
                "code": sizes.iwram_code,
                "data": sizes.iwram_data,
                "stack": sizes.iwram_stack,
                "interrupts": memory_map.SYSTEM_BYTES,
            },
            "Lower the profile's stack_bytes, or mark large arrays in C modules PIT_BULK",
        ),
        (
            "EWRAM",
            memory_map.EWRAM_BYTES,
            {"data": sizes.ewram_data, "stack": sizes.ewram_stack, "the smallest heap": LEAST_HEAP_BYTES},
            "Lower the profile's stack_bytes, or make large arrays in C modules const",
        ),
        (
            "ROM",
            memory_map.ROM_BYTES,
            {"code": rom_bytes - sizes.rom_constants, "constants and assets": sizes.rom_constants},
            "Sound and music usually take the most",
        ),
    )
    for memory, capacity, uses, advice in memories:
        if sum(uses.values()) > capacity:
            parts = ", ".join(f"{use} {size:,}" for use, size in uses.items() if size)
            raise DoesNotFit(
                f"{output}: the program needs {sum(uses.values()):,} bytes of {memory} ({parts}), "
                f"and the GBA has {capacity:,}. {advice}"
            )
