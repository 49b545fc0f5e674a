"""Never sort an array if only its first element is read, which is how a program asks for the least.

One pass over the keys finds that.  Needs: weights.  Keeps: SSA, weights.
"""

from typing import Final

from toolchain.mcode import ops
from toolchain.mcode.ir import Function, Value, constant
from toolchain.streamline.edit import Rewriter, Use, find_uses, new_phi
from toolchain.streamline.objects.tuples import asks_if_null
from toolchain.streamline.peepholes import integer_in
from toolchain.streamline.tidy import tidy

_USUAL_LENGTH: Final = 16.0


def search_for_least(function: Function) -> None:
    sorts = [value for block in function.blocks for value in block.body if value.op is ops.SORTED]
    uses = find_uses(function) if sorts else {}
    sorts = [value for value in sorts if _is_read_at_start_only(uses, value)]
    if sorts:
        rewriter = Rewriter(function)
        rewriter.rewrite(lambda value: _search(rewriter, *value.args) if value in sorts else rewriter.keep(value))
        tidy(function)


def _is_read_at_start_only(uses: dict[Value, list[Use]], array: Value) -> bool:
    web = [array]
    for member in web:
        for _, user in uses[member]:
            if not user:
                return False
            if user.op is ops.PHI:
                web += [user] * (user not in web)
            elif not asks_if_null(user) and not (user.op is ops.GET_INDEX and integer_in(user.args[1]) == 0):
                return False
    return True


def _search(rewriter: Rewriter, source: Value, keys: Value) -> Value:
    """Gives an array of the first element that has the least key."""
    count = rewriter.emit(ops.LENGTH, [keys])
    done = rewriter.new_block()
    index, header = rewriter.start_loop(constant(0)), rewriter.block
    header.weight *= _USUAL_LENGTH
    found, least = new_phi([constant(0)]), new_phi([constant(None)])
    header.phis += [found, least]
    rewriter.continue_if(rewriter.emit(ops.LESS, [index, count]), done)
    key = rewriter.emit(ops.GET_INDEX, [keys, index])
    better, latch = rewriter.new_block(share=1 / 4), rewriter.new_block()
    rewriter.continue_if(rewriter.emit(ops.SAME, [least, constant(None)]), better, expected=False)
    rewriter.block.branch(rewriter.emit(ops.LESS, [key, least]), better, latch)
    better.jump(latch)
    latch.phis = [new_phi([found, index]), new_phi([least, key])]
    rewriter.block = latch
    for phi, onward in zip((found, least), latch.phis, strict=True):
        phi.args.append(onward)
        phi.kinds |= onward.kinds
    rewriter.go_round(header)
    rewriter.block = done
    return rewriter.emit(ops.NEW_ARRAY, [rewriter.emit(ops.GET_INDEX, [source, found])])
