"""The ARMv4T back end: from QBE IL to ARM and Thumb assembly. docs/back-end.md has the overview."""

from collections.abc import Set

from toolchain.qbe import il
from toolchain.targets.gba.backend.assembler import source_directives
from toolchain.targets.gba.backend.finishing import Finisher, FunctionText
from toolchain.targets.gba.backend.near import Near
from toolchain.targets.gba.backend.placement import Demand, Placed, Placement, iwram_taken
from toolchain.targets.gba.backend.selection import helper_symbols
from toolchain.targets.gba.backend.stack import CallGraph, CheckPlanner
from toolchain.targets.gba.backend.tables import data_text, frame_table_text

__all__ = ["emit_assembly", "helper_symbols"]


def emit_assembly(
    module: il.Module,
    iwram_bytes: int,
    stack: range | None = None,
    in_iwram: Set[str] = frozenset(),
    demand: Demand | None = None,
) -> str:
    """Code and variables take no more of IWRAM than `iwram_bytes`.

    Checks are quicker with the stack's addresses, and calls with the names of the runtime's functions in IWRAM.
    """
    demand = demand or Demand(module)
    near = Near(module, demand, iwram_bytes)
    graph = CallGraph(module)
    room = allowed = iwram_bytes - near.size
    files, locations = source_directives(module.sites)

    def place() -> dict[str, Placed]:
        return Placement(demand, graph, near.addresses, allowed).placed

    while True:
        texts = Finisher(module, graph, near, place, in_iwram, locations).finish_all(CheckPlanner(graph, stack))
        # Placement measured each function before it knew the others, so the total can differ a little.
        excess = iwram_taken([text.code for text in texts.values() if text.code]) - room
        if excess <= 0 or allowed <= 0:
            break
        allowed -= max(excess, allowed // 16)
    opening = [".syntax unified", ".cfi_sections .debug_frame", *files]
    return "\n".join(
        [*opening, *_sections([texts[each.name] for each in module.functions]), *data_text(module.data, near), ""]
    )


def _sections(functions: list[FunctionText]) -> list[str]:
    text = []
    entries = []
    in_iwram, in_rom = [each.in_iwram for each in functions], [each.in_rom for each in functions]
    for section, parts in ((".iwram.text.pit", in_iwram), (".text.pit", in_rom)):
        text.append(f'.section {section}, "ax", %progbits')
        for written in filter(None, parts):
            text.append(written.text)
            entries += written.entries
    stubs = dict.fromkeys(stub for each in functions for stub in each.stubs)
    return [*text, *(stub.text() for stub in stubs), *frame_table_text(entries)]
