"""Clean up after another pass: dead blocks, dead values, needless phis, and jumps that only lead to jumps.

Keeps: SSA. Leaves the blocks in reverse postorder.
"""

from collections.abc import Container
from typing import Final

from toolchain.graph import reverse_postorder
from toolchain.mcode import ops
from toolchain.mcode.constants import kind_of
from toolchain.mcode.effects import CALLS, DISRUPTS, WRITES
from toolchain.mcode.ir import Block, Exit, Function, Value
from toolchain.streamline.edit import (
    Replacements,
    count_uses,
    keep_only_edge,
    loop_heads,
    move_exit,
    only_input,
    split_edge,
    substitute,
)

_LOOK_BACK: Final = 3  # blocks
_NEEDED_FOR_EFFECT: Final = WRITES | DISRUPTS | CALLS


def tidy(function: Function, harmless: Container[Value] = ()) -> None:
    """`harmless` holds values that are known not to disrupt, and so may go if unused."""
    while True:
        _decide_branches(function)
        drop_unreachable(function)
        _drop_trivial_phis(function)
        _drop_dead_values(function, harmless)
        _join_blocks(function)
        if not _thread_tests(function) and not any(map(_is_decided, function.blocks)):
            return


def _is_decided(block: Block) -> bool:
    return block.exit is Exit.BRANCH and block.control is not None and block.control.op is ops.CONSTANT


def _decide_branches(function: Function) -> None:
    for block in function.blocks:
        if block.exit is Exit.BRANCH and block.control:
            while block.control.op is ops.NOT:
                block.control = block.control.args[0]
                block.succs.reverse()
            outcome = block.control.aux if block.control.op is ops.CONSTANT else _just_tested(block)
            if outcome is not None:
                taken = block.succs[not outcome]
                keep_only_edge(block, taken)
                if taken.cold and taken.succs and not block.cold:  # the slow path is the only one left
                    taken.cold, taken.weight = False, block.weight


def _just_tested(block: Block) -> bool | None:
    """How the block's condition came out on the only way here, if it was tested shortly before."""
    later = block
    for _ in range(_LOOK_BACK):
        if len(later.preds) != 1:
            break
        earlier = later.preds[0]
        if earlier.control is block.control and earlier is not block:
            return later is earlier.succs[0]
        later = earlier
    return None


def drop_unreachable(function: Function) -> None:
    order = reverse_postorder(function.blocks[0])
    if len(order) < len(function.blocks):
        reachable = set(order)
        for block in order:
            if not reachable.issuperset(block.preds):
                kept = [index for index, pred in enumerate(block.preds) if pred in reachable]
                block.preds = [block.preds[index] for index in kept]
                for phi in block.phis:
                    phi.args = [phi.args[index] for index in kept]
    function.blocks = order


def _drop_trivial_phis(function: Function) -> None:
    replacements: Replacements = {}
    joins = [block for block in function.blocks if block.phis]
    known = -1
    while known < len(replacements):
        known = len(replacements)
        for block in joins:
            kept = []
            for phi in block.phis:
                if only := only_input(phi, replacements):
                    replacements[phi] = only
                else:
                    kept.append(phi)
            block.phis = kept
    substitute(function, replacements)


def _drop_dead_values(function: Function, harmless: Container[Value]) -> None:
    pending = [
        value
        for block in function.blocks
        for value in block.body
        if value.op.effects & _NEEDED_FOR_EFFECT and value not in harmless
    ]
    pending += [block.control for block in function.blocks if block.control]
    live = set(pending)
    for value in pending:
        for arg in value.args:
            if arg not in live and arg.op is not ops.CONSTANT:
                live.add(arg)
                pending.append(arg)
    for block in function.blocks:
        if block.phis and not live.issuperset(block.phis):
            block.phis = [phi for phi in block.phis if phi in live]
        if not live.issuperset(block.body):
            block.body = [value for value in block.body if value in live]


def _join_blocks(function: Function) -> None:
    gone = set()
    for block in function.blocks:
        if block in gone:
            continue
        while block.exit is Exit.JUMP and len((successor := block.succs[0]).preds) == 1 and not successor.phis:
            block.body += successor.body
            move_exit(successor, block)
            gone.add(successor)
        if block.exit is Exit.JUMP and not block.body and not block.phis and _bypass(block):
            gone.add(block)
    if gone:
        function.blocks = [block for block in function.blocks if block not in gone]


def _bypass(empty: Block) -> bool:
    """Send an empty block's predecessor straight on. One that carries a phi's operand stays, as the place for it."""
    target = empty.succs[0]
    if len(empty.preds) != 1 or target.phis or target is empty:
        return False
    pred = empty.preds[0]
    if empty.cold and not (pred.cold or target.cold or target in pred.succs) and len(target.preds) > 1:
        return False  # it is all that says how rare this way is
    if target in pred.succs:
        keep_only_edge(pred, target)
        target.preds.remove(empty)
    else:
        pred.succs[pred.succs.index(empty)] = target
        target.preds[target.preds.index(empty)] = pred
    return True


def _thread_tests(function: Function) -> bool:
    """Where paths meet only to test what each of them brought, as after an inlined `a && b`, let each test its own."""
    tests = [block for block in function.blocks if block.phis and _tests_its_phi(block)]
    if not tests:
        return False
    # Threading through the head of a loop could give it a second entry, and then no pass would know it for a loop.
    heads = loop_heads(function)
    tests = [block for block in tests if block not in heads]
    uses = count_uses(function)
    changed = False
    for block in tests:
        phi = block.phis[0]
        if uses.get(phi) == 1 and all(uses.get(value) == 1 for value in block.body) and block not in block.succs:
            changed |= _thread(function, block, phi)
    return changed


def _tests_its_phi(block: Block) -> bool:
    if block.exit is not Exit.BRANCH or len(block.phis) != 1:
        return False
    if not block.body:
        return block.control is block.phis[0]
    test = block.body[0]
    return len(block.body) == 1 and block.control is test and test.op in _UNARY_TESTS and test.args == block.phis


_UNARY_TESTS: Final = (ops.TRUTHY, ops.IS_KIND)


def _thread(function: Function, block: Block, phi: Value) -> bool:
    if block.body and all(arg.op is not ops.CONSTANT for arg in phi.args):
        return False
    positions = [target.preds.index(block) for target in block.succs]
    for pred, arg in zip(list(block.preds), phi.args, strict=True):
        own = split_edge(function, pred, block)
        outcome = _outcome(block, arg)
        if outcome is None:
            own.body = [Value(test.op, [arg], test.aux, test.site) for test in block.body]
            own.branch(own.body[0] if own.body else arg, *block.succs)
        else:
            own.jump(block.succs[not outcome])
        for target, position in zip(block.succs, positions, strict=True):
            if target in own.succs:
                for merge in target.phis:
                    merge.args.append(merge.args[position])
    block.preds, block.phis = [], []
    return True


def _outcome(block: Block, operand: Value) -> bool | None:
    if operand.op is not ops.CONSTANT:
        return None
    if block.body and block.body[0].op is ops.IS_KIND:
        return bool(kind_of(operand.aux) & block.body[0].aux.wanted)
    return operand.aux not in (None, False, 0, "")
