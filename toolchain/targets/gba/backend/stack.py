"""Decides which functions check the stack, and for how much.

A check covers the function's own frame, every unchecked function below it, and the runtime's margin. Each cycle of
calls has a checked function in it. A call by address counts as a call of any function whose address is taken, and
pit_invoke checks for the margin itself.
"""

from __future__ import annotations

from typing import Final, NamedTuple

from toolchain.qbe import il

# Keep in step with MARGIN in rom/calls.s. It is for the C runtime's own calls, and for ALLOWANCE_BYTES.
MARGIN_BYTES: Final = 1920
# What may be used with no check: by a function that is reached by address, or by any function on the way to its check.
ALLOWANCE_BYTES: Final = 128
# A checked function has at most this many arguments on the stack: see rom/segments.c.
MOVED_ARGUMENT_WORDS: Final = 8
CATCH_BYTES: Final = 44  # the frame of pit_catch, in rom/handlers.s
STACK_SHORT: Final = "pit_stack_short"  # what a failed check calls

_SCHEDULER_BYTES: Final = 512  # of the C that calls the program, with some to spare
_USUAL_FRAME_BYTES, _INSTRUCTIONS_A_BYTE = 96, 4


class StackCheck(NamedTuple):
    needed_bytes: int
    safe_bit: int  # if it is set in the stack pointer there is room; zero if no bit shows that
    floor: int = 0  # for a recursive function: the least stack pointer that passes, if that is known


class CallGraph:
    def __init__(self, module: il.Module) -> None:
        names = {function.name for function in module.functions}
        self.callees: dict[str, dict[str, None]] = {}
        self.calls_by_address: set[str] = set()
        self.catching: set[str] = set()
        mentioned = [item.value for data in module.data for item in data.items if type(item) is il.Item]
        self.taken = {value.name for value in mentioned if type(value) is il.Symbol}
        for function in module.functions:
            self._add(function, names)
        self.order: list[str] = []  # callees first, except along a cycle
        self.recursive: set[str] = set()  # one function or more of each cycle
        self._search()

    def _add(self, function: il.Function, names: set[str]) -> None:
        callees = self.callees[function.name] = {}
        operands = [block.operand for block in function.blocks]
        for instr in function.instructions():
            if type(instr) is not il.Call:
                operands += instr.args
                continue
            callee, *arguments = instr.args
            operands += arguments
            if type(callee) is not il.Symbol:
                self.calls_by_address.add(function.name)
            elif callee.name == il.CATCH:
                self.calls_by_address.add(function.name)
                self.catching.add(function.name)
            elif callee.name in names:
                callees[callee.name] = None
        self.taken.update(operand.name for operand in operands if type(operand) is il.Symbol)

    def _search(self) -> None:
        finished: dict[str, bool] = {}
        for root in self.callees:
            if root in finished:
                continue
            finished[root] = False
            path = [(root, iter(self.callees[root]))]
            while path:
                name, callees = path[-1]
                callee = next(callees, None)
                if callee is None:
                    finished[name] = True
                    self.order.append(path.pop()[0])
                elif callee not in finished:
                    finished[callee] = False
                    path.append((callee, iter(self.callees[callee])))
                elif not finished[callee]:
                    self.recursive.add(callee)

    def may_check(self, name: str) -> bool:
        return name in self.recursive or name in self.taken


def ample_stack_bytes(module: il.Module) -> int | None:
    """None if its calls can nest without bound. Frames' sizes are only guessed, but the checks hold in any case."""
    graph = CallGraph(module)
    if graph.recursive or graph.calls_by_address:
        return None
    instructions = {function.name: sum(len(block.body) for block in function.blocks) for function in module.functions}
    depths: dict[str, int] = {}
    for name in graph.order:
        frame_bytes = _USUAL_FRAME_BYTES + instructions[name] // _INSTRUCTIONS_A_BYTE
        depths[name] = frame_bytes + max((depths[callee] for callee in graph.callees[name]), default=0)
    return (_SCHEDULER_BYTES + max(depths.values()) + MARGIN_BYTES) // 8 * 8


class CheckPlanner:
    """`stack` is the stack's addresses, if they are known."""

    def __init__(self, graph: CallGraph, stack: range | None) -> None:
        self.graph = graph
        self.stack = stack
        self._depths: dict[str, int] = {}  # of the unchecked functions
        self._unbounded = set(graph.calls_by_address)

    def check_for(self, name: str, frame_bytes: int) -> StackCheck | None:
        """Ask for each function in the graph's order."""
        graph, stack = self.graph, self.stack
        below = [callee for callee in graph.callees[name] if callee in self._depths]
        depth = frame_bytes + max((self._depths[callee] for callee in below), default=0)
        depth += CATCH_BYTES * (name in graph.catching)
        if not self._unbounded.isdisjoint(below):
            self._unbounded.add(name)
        if name in graph.recursive or (name in graph.taken and (name in self._unbounded or depth > ALLOWANCE_BYTES)):
            needed = depth + MARGIN_BYTES
            floor = stack.start + needed if stack and name in graph.recursive else 0
            return StackCheck(needed, _safe_bit(stack, needed) if stack else 0, floor)
        self._depths[name] = depth
        return None


def _safe_bit(stack: range, needed: int) -> int:
    """A bit that is set near the top of the stack, where there is room, and clear in all the rest of it."""
    bit = 1 << (stack.start ^ stack.stop - 1).bit_length() - 1
    return bit if (stack.stop - 1) & -bit >= stack.start + needed else 0
