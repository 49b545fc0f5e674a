"""Where forwarding has merged stored words, merge the numbers instead, so that what is known of them gets through.

Needs: specialised operations.  Keeps: SSA, weights.
"""

from toolchain.mcode import ops, unchecked
from toolchain.mcode.ir import Block, Function, Value
from toolchain.streamline.edit import Replacements, substitute
from toolchain.streamline.tidy import tidy


def merge_numbers(function: Function) -> None:
    homes = {phi: block for block in function.blocks for phi in block.phis}
    reads = [value for value in function.values() if value.op is unchecked.FROM_STEPS and value.args[0] in homes]
    merged: Replacements = {}
    pending: list[Value] = []

    def number_in(word: Value, block: Block) -> Value:
        if word.op is unchecked.TO_STEPS:
            return word.args[0]
        if word not in homes:
            block.body.append(Value(unchecked.FROM_STEPS, [word], unchecked.Stored(), word.site))
            return block.body[-1]
        if word not in merged:
            merged[word] = Value(ops.PHI, [])
            merged[word].kinds = ops.NUMERIC
            homes[word].phis.append(merged[word])
            pending.append(word)
        return merged[word]

    numbers = {read: number_in(read.args[0], homes[read.args[0]]) for read in reads}
    for phi in pending:
        merged[phi].args = list(map(number_in, phi.args, homes[phi].preds))
    if numbers:
        substitute(function, numbers)
        tidy(function)
