"""The GBA lane: QBE IL through the ARM back end to a ROM, which runs in headless mGBA."""

from pathlib import Path

from toolchain.lanes import Cartridge
from toolchain.mcode.ir import Program
from toolchain.options import BuildOptions
from toolchain.profile import DEFAULT_PROFILE, load_profile
from toolchain.qbe import il
from toolchain.qbe.lower import lower_program
from toolchain.reports.sounds import sound_sizes
from toolchain.running import RunResult, RunSettings
from toolchain.targets.gba.backend import emit_assembly, helper_symbols
from toolchain.targets.gba.backend.placement import Demand
from toolchain.targets.gba.backend.stack import STACK_SHORT, ample_stack_bytes
from toolchain.targets.gba.link import (
    LENT_NURSERY_BYTES,
    LinkedRom,
    check_profile,
    free_iwram_bytes,
    link_rom,
    runtime_archive,
)
from toolchain.targets.gba.memory_map import stack_addresses
from toolchain.targets.gba.routines import choose_routines, names_in_iwram
from toolchain.targets.gba.run import run_rom

SUFFIX = ".gba"
_CRAMPED_SHARE = 0.45  # of IWRAM: a runtime that has earned this much has more that would gain from a place


def lower(program: Program, options: BuildOptions) -> il.Module:
    check_profile(options.profile)
    module = lower_program(program, options)
    if options.weights:
        from toolchain.profiler.weights import apply_weights, load_weights

        apply_weights(module, load_weights(options.weights, program.sources))
    return module


def assembly(program: Program, options: BuildOptions) -> str:
    module = lower(program, options)
    return _emit(module, program, _with_enough_stack(module, program, options))[0]


def _with_enough_stack(module: il.Module, program: Program, options: BuildOptions) -> BuildOptions:
    """A program whose calls cannot nest deeply gives the rest of the usual stack to its code and its nursery."""
    usual = load_profile(DEFAULT_PROFILE).stack_bytes
    ample = None if program.native_modules or options.profile.stack_bytes != usual else ample_stack_bytes(module)
    if not ample or ample > usual:
        return options
    return options._replace(profile=options.profile._replace(stack_bytes=ample))


def _emit(module: il.Module, program: Program, options: BuildOptions) -> tuple[str, list[str]]:
    """The assembly, and the sections of the runtime that go in IWRAM with it."""
    iwram_bytes = free_iwram_bytes(options, _runtime_symbols(module) | helper_symbols(module), _c_files(program))
    demand = Demand(module)
    archive = runtime_archive(options.profile)
    routines = choose_routines(module, demand, archive, iwram_bytes)
    if demand.is_crowded(iwram_bytes - routines.iwram_bytes) or routines.iwram_bytes > iwram_bytes * _CRAMPED_SHARE:
        iwram_bytes += LENT_NURSERY_BYTES
        routines = choose_routines(module, demand, archive, iwram_bytes)
    stack = stack_addresses(options.profile.stack_bytes)
    room = max(iwram_bytes - routines.iwram_bytes, 0)
    code = emit_assembly(module, room, stack, names_in_iwram(archive, routines), demand)
    if STACK_SHORT in code:
        code += "\n.global pit_collect_in_place\n"  # the runtime's own reference to rom/in_place.c is weak
    return code, routines.sections


def link(program: Program, options: BuildOptions, output: Path, cartridge: Cartridge) -> LinkedRom:
    return link_module(lower(program, options), program, options, output, cartridge)


def link_module(
    module: il.Module, program: Program, options: BuildOptions, output: Path, cartridge: Cartridge
) -> LinkedRom:
    options = _with_enough_stack(module, program, options)
    code, fast_sections = _emit(module, program, options)
    return link_rom(
        code,
        _c_files(program),
        options,
        output,
        title=cartridge.title,
        game_code=cartridge.game_code,
        fast_sections=fast_sections,
    )


def build(program: Program, options: BuildOptions, output: Path, cartridge: Cartridge) -> str:
    linked = link(program, options, output, cartridge)
    sizes = linked.sizes
    summary = (
        f"{output}: ROM {_kib(sizes.rom_total)}, "
        f"IWRAM {_kib(sizes.iwram_code)} code + {_kib(sizes.iwram_data)} data + {_kib(sizes.iwram_stack)} stack, "
        f"{_kib(sizes.iwram_free + sizes.ewram_free)} left for the heap ({options.profile.name})"
    )
    return "\n".join([summary, *(f"  {name}: {_kib(size)} of ROM" for name, size in sound_sizes(program))])


def run(built: Path, options: BuildOptions, settings: RunSettings) -> RunResult:
    return run_rom(built, settings)


def _c_files(program: Program) -> list[Path]:
    return [module.path for module in program.native_modules]


def _runtime_symbols(module: il.Module) -> set[str]:
    instructions = (instr for function in module.functions for instr in function.instructions())
    names = {operand.name for instr in instructions for operand in instr.args if type(operand) is il.Symbol}
    words = (item.value for data in module.data for item in data.items if type(item) is il.Item)
    names.update(word.name for word in words if type(word) is il.Symbol)
    return {name for name in names if "." not in name}


def _kib(size: int) -> str:
    return f"{size / 1024:.1f} KiB"
