"""The ARMv4T back end: from QBE IL to ARM and Thumb assembly. docs/back-end.md has the overview."""

from collections.abc import Set

from toolchain.qbe import il
from toolchain.targets.gba.backend.assembler import Section, source_directives
from toolchain.targets.gba.backend.code import Code, compile_function
from toolchain.targets.gba.backend.expansion import Setting
from toolchain.targets.gba.backend.near import Near
from toolchain.targets.gba.backend.placement import Demand, Placed, Placement, iwram_taken
from toolchain.targets.gba.backend.selection import helper_symbols
from toolchain.targets.gba.backend.stack import CallGraph, plan_checks
from toolchain.targets.gba.backend.tables import data_text, frame_table_text

__all__ = ["emit_assembly", "helper_symbols"]

_UNROLLED_RUNS = 100  # of a Thumb function's busiest block


def emit_assembly(
    module: il.Module, iwram_bytes: int, stack: range | None = None, in_iwram: Set[str] = frozenset()
) -> str:
    """Code and variables take no more of IWRAM than `iwram_bytes`.

    Checks are quicker with the stack's addresses, and calls with the names of the runtime's functions in IWRAM.
    """
    demand = Demand(module)
    near = Near(module, demand, iwram_bytes)
    graph = CallGraph(module)
    room = allowed = iwram_bytes - near.size
    while True:
        codes = _finish(module, graph, near, Placement(demand, graph, near.addresses, allowed).placed, stack, in_iwram)
        # Placement measured each function before it knew the others, so the total can differ a little.
        excess = iwram_taken(codes) - room
        if excess <= 0 or allowed <= 0:
            break
        allowed -= max(excess, allowed // 16)

    files, locations = source_directives(module.sites)
    iwram, rom = Section(".iwram.text.pit", locations), Section(".text.pit", locations)
    for function, code in zip(module.functions, codes, strict=True):
        for part, section in ((code.in_iwram, iwram), (code.in_rom, rom)):
            if part:
                part.write(section, function.site)
    rom.text += [stub.text() for stub in dict.fromkeys(stub for code in codes for stub in code.stubs)]
    frames = frame_table_text(iwram.entries + rom.entries)
    data = data_text(module.data, near)
    return "\n".join(
        [".syntax unified", ".cfi_sections .debug_frame", *files, *iwram.text, *rom.text, *frames, *data, ""]
    )


def _as_thumb(function: il.Function, near: Near) -> Placed:
    frame = compile_function(function, near.addresses, thumb=True)
    is_busy = function.weight * max(block.weight for block in function.blocks) >= _UNROLLED_RUNS
    # With no frame, it must stay too short to need `bl` for a branch.
    return Placed(frame, 0, is_busy and bool(frame.framed_blocks([])))


def _finish(
    module: il.Module, graph: CallGraph, near: Near, arm: dict[str, Placed], stack: range | None, in_iwram: Set[str]
) -> list[Code]:
    """Compiles the other functions as Thumb, and settles what depends on callers and callees."""
    placed = {function.name: arm.get(function.name) or _as_thumb(function, near) for function in module.functions}
    checks = plan_checks(graph, {name: each.frame.most_bytes() for name, each in placed.items()}, stack)
    switching = graph.taken | {
        callee for caller, callees in graph.callees.items() for callee in callees if (caller in arm) != (callee in arm)
    }
    far = {*in_iwram, *arm}
    return [
        Code(frame, Setting(placed, checks.get(name), name in switching, least_weight, unrolls, far))
        for name, (frame, least_weight, unrolls) in placed.items()
    ]
