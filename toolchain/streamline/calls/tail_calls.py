"""Take `go` out of the runtime's loop where the stack stays bounded without it.

A function that goes to itself loops. One that goes to functions with no `go` of their own just calls them.
Needs: facts, and folding after it.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import new_phi, padded, substitute

_CALLEE: Final = 2  # among GO's operands


def plan_tail_calls(solver: Solver, function: Function) -> set[Value]:
    """Turn what can be into plain calls, and give the `go`s that can become jumps once folding is done."""
    jumps = set()
    for value in function.values():
        if value.op is not ops.GO:
            continue
        node = solver.nodes[value]
        callee, count = node.args[_CALLEE].fact, value.args[1].aux
        targets = [origin.function for origin in solver.origins.among(callee, k.FUNCTION)]
        if all(target and not target.has_go for target in targets):
            operands = slice(_CALLEE, _CALLEE + 2 + count)
            value.op, value.args, node.args = ops.CALL, value.args[operands], node.args[operands]
        elif callee.kinds == k.FUNCTION and count <= function.arity and all(each is function for each in targets):
            jumps.add(value)
    return jumps


def make_loops(function: Function, jumps: set[Value]) -> None:
    enders = [block for block in function.blocks if block.body and block.body[-1] in jumps]
    header = function.blocks[0]
    if enders:
        entry = Block()
        entry.body = [value for value in header.body if value.op is ops.GO_ENTER]
        header.body = [value for value in header.body if value.op is not ops.GO_ENTER]
        function.blocks.insert(0, entry)
        entry.jump(header)
        phis = [new_phi([]) for _ in function.parameters]
        substitute(function, dict(zip(function.parameters, phis, strict=True)))
        incoming = [function.parameters]
        for block in enders:
            incoming.append(padded(block.body.pop().args[_CALLEE:], len(phis)))
            block.jump(header)
        for index, phi in enumerate(phis):
            phi.args = [operands[index] for operands in incoming]
        header.phis = phis
    if not any(value.op is ops.GO for value in function.values()):
        function.has_go = False
        for block in function.blocks:
            block.body = [value for value in block.body if value.op is not ops.GO_ENTER]
