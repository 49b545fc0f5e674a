"""Make `this[this.state]` a choice among named fields, if the key is one of a few literals and may be inherited.

Each of those is then found as `this.walk` is, and a method among them can be called directly.
Needs: facts, weights.  Keeps: SSA.  Breaks: facts.
"""

from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.edit import Rewriter
from toolchain.streamline.texts.choices import literals_in
from toolchain.streamline.tidy import tidy
from toolchain.streamline.weights import is_busy

_MOST_NAMES: Final = 16


def choose_by_name(solver: Solver) -> bool:
    """Tells whether it changed anything."""
    changed = False
    for function in solver.results:
        busy = (block for block in function.blocks if block in solver.live_blocks and is_busy(function, block))
        reads = (value for block in busy for value in block.body if value.op is ops.GET_INDEX)
        if names := {read: found for read in reads if (found := _names_read_by(solver, read))}:
            _Chooser(function, names).run()
            changed = True
    return changed


def _names_read_by(solver: Solver, read: Value) -> list[str]:
    receiver, key = (arg.fact for arg in solver.nodes[read].args)
    if receiver.kinds & ~k.NULL != k.RECORD or key.origins.bit_count() > _MOST_NAMES:
        return []
    inherits = any(each.prototype.fact.origins for each in solver.origins.among(receiver, k.RECORD))
    return literals_in(solver.origins, key) if inherits else []


class _Chooser(Rewriter):
    def __init__(self, function: Function, names: dict[Value, list[str]]) -> None:
        super().__init__(function)
        self.names = names

    def run(self) -> None:
        self.rewrite(lambda value: self._choose(value) if value in self.names else self.keep(value))
        tidy(self.function)

    def _choose(self, read: Value) -> Value | None:
        record, key = read.args
        names = self.names[read]
        arms: list[tuple[Block, Value | None]] = []
        for index, name in enumerate(names):
            found = self.new_block(share=1 / (len(names) - index))
            self.continue_if(self.emit(ops.SAME, [key, constant(name)]), found, expected=False)
            onward, self.block = self.block, found
            arms.append((found, self.emit(ops.GET_FIELD, [record, constant(name)])))
            self.block = onward
        return self.merge([*arms, (self.block, constant(None))])
