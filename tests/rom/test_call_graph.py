"""What the C compiler's graph of calls proves of the runtime: its use of the stacks, and its primitives' effects."""

import re

import pytest

from toolchain.mcode.effects import ALLOCATES, CALLS, DISRUPTS
from toolchain.mcode.primitives import all_primitives
from toolchain.native.sources import runtime_sources
from toolchain.native.tools import run_tool
from toolchain.profile import load_profile
from toolchain.targets.gba.backend.stack import ALLOWANCE_BYTES, MARGIN_BYTES
from toolchain.targets.gba.link import gba_compiler

HOOK_BYTES = 384  # as rom/system.h promises
# The deep calls that are made by address, which the compiler cannot see.
BY_ADDRESS = {
    "pit_visit_frames": ["evacuate.c:forward_root"],
    "pit_put_quoted": ["sink.c:put_in_stream"],
    "pit_put_number": ["sink.c:put_in_stream"],
    "pit_text_written_by": ["print.c:write_rooted_value"],
    "pit_json_encode": ["json_encode.c:write_job"],
    "console.c:at_vblank": ["display.c:at_vblank"],
    "display.c:at_vblank": ["sprites.c:commit", "layers.c:commit", "layer_options.c:restart_scanlines"],
}
# Assembly that calls C: its bytes of stack, and its callees.
IN_ASSEMBLY = {
    "pit_forward_slots": (72, ["pit_move", "pit_dirty_card", "pit_shade_slots"]),
    "pit_filled_array": (12, ["pit_room_to_fill"]),
    "pit_concatenate": (24, ["pit_concatenate_slowly"]),
    "pit_copy_range": (32, ["pit_room_to_copy"]),
    "pit_take_joined": (16, ["pit_take_joined_slowly"]),
}
HOOKS = ["stream.c:swap_buffers", "console.c:at_vblank", "tone_channels.c:advance_tones", "stream.c:mix_frame"]


class CallGraph:
    """A static function is named as `file.c:name`."""

    def __init__(self, text):
        text = re.sub(r'(title|name): "[^"]*/', r'\1: "', text)
        self.sizes = {name: int(size) for name, size in re.findall(r'title: "([^"]+)" label: "[^"]*?(\d+) bytes', text)}
        self.callees = {caller: list(callees) for caller, callees in BY_ADDRESS.items()}
        for caller, callee in re.findall(r'sourcename: "([^"]+)" targetname: "([^"]+)"', text):
            self.callees.setdefault(caller, []).append(callee)
        for name, (size, callees) in IN_ASSEMBLY.items():
            self.sizes[name], self.callees[name] = size, callees
        self._deepest = {}

    def deepest(self, name):
        """The bytes of stack, and the calls that take them. The few cycles are shallow by design."""
        if name not in self._deepest:
            self._deepest[name] = (0, [])
            depth, path = max(map(self.deepest, self.callees.get(name, [])), default=(0, []))
            self._deepest[name] = (depth + self.sizes.get(name, 0), [name, *path])
        return self._deepest[name]

    def reached_from(self, name, not_through=()):
        reached = [name]
        for caller in reached:
            if caller == name or caller not in not_through:
                reached += set(self.callees.get(caller, [])).difference(reached)
        return set(reached)


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    compiler = gba_compiler(load_profile("compact-8"), "-Os", "-g0", "-fcallgraph-info=su")
    includes = [f"-I{include}" for include in compiler.includes]
    parts = []
    for source in runtime_sources("gba"):
        if source.suffix == ".c":
            run_tool([compiler.cc, *compiler.flags, *includes, "-S", source, "-o", folder / "out.s"])
            parts.append((folder / "out.ci").read_text("utf-8"))
    return CallGraph("".join(parts))


def test_the_functions_named_here_exist(graph):
    named = {*BY_ADDRESS, *HOOKS}.union(*BY_ADDRESS.values(), *(callees for _, callees in IN_ASSEMBLY.values()))
    assert named - graph.sizes.keys() == set()


def test_the_runtime_fits_in_the_margin(graph):
    depth, path = max(map(graph.deepest, graph.sizes))
    assert 500 < depth <= MARGIN_BYTES - ALLOWANCE_BYTES, path


@pytest.mark.parametrize("hook", HOOKS)
def test_a_hook_fits_the_interrupt_stack_and_neither_allocates_nor_fails(graph, hook):
    depth, path = graph.deepest(hook)
    assert depth + graph.sizes["system.c:handle_interrupt"] <= HOOK_BYTES, path
    assert not graph.reached_from(hook) & {"pit_allocate", "pit_pool_allocate", "pit_invoke", "pit_unwind", "pit_write"}


@pytest.mark.parametrize(
    ("effects", "causes"),
    [
        (ALLOCATES, {"pit_allocate", "pit_heap_reclaim"}),
        (DISRUPTS, {"pit_fail", "pit_throw"}),
        (ALLOCATES | DISRUPTS, {"pit_trace_capture"}),  # only such a call has a site
        (CALLS, {"pit_invoke"}),
    ],
)
def test_each_primitive_declares_what_it_can_do(graph, effects, causes):
    # The runtime pushes and pops only on arrays of its own, which cannot be refused.
    trusted = {"pit_push", "pit_pop"} if effects == DISRUPTS else ()
    able = [op for op in all_primitives().values() if graph.reached_from(op.c_name, trusted) & causes]
    assert able
    assert not [op.name for op in able if not op.effects & effects]
