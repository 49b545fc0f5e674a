"""Make a template, or any other sum of several texts, in one step. Its numbers are spelled straight into it.

Even a sum of two takes that way if it may well be wide, as `text_concat` is quick only for narrow texts.

Needs: specialised operations, weights, and the joins that append in place already chosen.  Keeps: SSA.
"""

from collections.abc import Callable
from typing import Final

from toolchain.mcode import kinds as k
from toolchain.mcode import ops
from toolchain.mcode.ir import Block, Function, Value, constant
from toolchain.mcode.primitives.texts import CONCAT_ALL, JOIN_WIDE, WHOLE_TO_TEXT
from toolchain.mcode.unchecked import SPARE_ARRAY
from toolchain.streamline.edit import count_uses, homes_in
from toolchain.streamline.reuse.spares import TEMPLATE_SLOT
from toolchain.streamline.weights import is_busy

_MOST_PARTS: Final = 16  # they are all kept until the end
_STEPS: Final = (ops.TEXT_CONCAT, WHOLE_TO_TEXT)


def join_chains(function: Function, is_wide: Callable[[Value], bool]) -> None:
    sums = [
        value
        for block in function.blocks
        if is_busy(function, block)
        for value in block.body
        if value.op is ops.TEXT_CONCAT
    ]
    if not sums:
        return
    chains = _Chains(function)
    for last in reversed(sums):
        if last not in chains.absorbed:
            chains.join(last, is_wide(last))
    for block in dict.fromkeys(map(chains.homes.__getitem__, chains.absorbed)):
        block.body = [value for value in block.body if value not in chains.absorbed]


class _Chains:
    def __init__(self, function: Function) -> None:
        self.uses = count_uses(function)
        self.homes = homes_in(function)
        self.loops = function.dominators().loops()
        self.absorbed: dict[Value, None] = {}

    def join(self, last: Value, is_wide: bool) -> None:
        home = self.homes[last]
        parts, steps = list(last.args), []
        position = 0
        while position < len(parts) < _MOST_PARTS:
            if self._can_wait(parts[position], home):
                steps.append(parts[position])
                parts[position : position + 1] = steps[-1].args
            else:
                position += 1
        for merge in (part for part in parts if part.op is ops.PHI and self.uses[part] == 1):
            steps += self._leave_unspelled(merge)
        if steps or is_wide:
            array = Value(SPARE_ARRAY, [constant(TEMPLATE_SLOT), constant(_MOST_PARTS - 1), *parts], site=last.site)
            home.body.insert(home.body.index(last), array)
            last.op, last.args = (JOIN_WIDE, [array, constant("")]) if is_wide else (CONCAT_ALL, [array])
            last.aux = None
            self.absorbed |= dict.fromkeys(steps)

    def _leave_unspelled(self, merge: Value) -> list[Value]:
        """For a value that is not always a whole number. Gives the steps that are no longer needed."""
        spellings = [arg for arg in merge.args if arg.op is WHOLE_TO_TEXT and self.uses[arg] == 1]
        merge.args = [arg.args[0] if arg in spellings else arg for arg in merge.args]
        merge.kinds |= k.INT if spellings else 0
        return spellings

    def _can_wait(self, step: Value, until: Block) -> bool:
        if step.op not in _STEPS or self.uses[step] > 1 or step in self.absorbed:
            return False
        return self.loops.get(self.homes[step]) is self.loops.get(until)
