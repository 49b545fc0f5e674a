"""Removes what lowering leaves over: unreachable and empty blocks, needless jumps and unused instructions."""

from toolchain.graph import reverse_postorder
from toolchain.qbe.il import Block, Call, Function, Instr, Jump, Operand, Symbol, Temp


def tidy(function: Function) -> None:
    _drop_unreachable(function)
    _drop_unused(function)
    _join_blocks(function)
    if sum(map(_drop_overwritten, function.blocks)):
        _drop_unused(function)


def _drop_overwritten(block: Block) -> bool:
    """Removes stores to a variable that the block stores to again before anything can read it."""
    stored: set[tuple[str, Symbol]] = set()
    dead = set()
    for instr in reversed(block.body):
        if instr.op.startswith("store") and type(address := instr.args[1]) is Symbol:
            if (instr.op, address) in stored:
                dead.add(instr)
            stored.add((instr.op, address))
        elif stored and (type(instr) is Call or instr.op.startswith("load")):
            stored.clear()
    if dead:
        block.body = [instr for instr in block.body if instr not in dead]
    return bool(dead)


def _drop_unreachable(function: Function) -> None:
    reachable = set(reverse_postorder(function.blocks[0]))
    function.blocks = [block for block in function.blocks if block in reachable]
    for block in function.blocks:
        if not block.phis and reachable.issuperset(block.preds):
            continue
        kept = [index for index, pred in enumerate(block.preds) if pred in reachable]
        if len(kept) < len(block.preds):
            block.preds = [block.preds[index] for index in kept]
            for phi in block.phis:
                phi.args = [phi.args[index] for index in kept]
        if len(kept) == 1 and block.phis:
            block.body[:0] = [Instr("copy", phi.result, phi.args, phi.site) for phi in block.phis]
            block.phis = []


def _drop_unused(function: Function) -> None:
    definitions: list[Instr | None] = [None] * len(function.temps)
    pending: list[Operand | None] = [block.operand for block in function.blocks]
    for instr in function.instructions():
        if instr.result is None or type(instr) is Call:
            pending += instr.args
        else:
            definitions[instr.result.id] = instr
    while pending:
        operand = pending.pop()
        if type(operand) is Temp and (definition := definitions[operand.id]):
            definitions[operand.id] = None
            pending += definition.args
    unused = set(filter(None, definitions))
    if unused:
        for block in function.blocks:
            block.phis = [phi for phi in block.phis if phi not in unused]
            block.body = [instr for instr in block.body if instr not in unused]


def _join_blocks(function: Function) -> None:
    removed: set[Block] = set()
    for block in function.blocks:
        if block in removed:
            continue
        while block.jump is Jump.JMP and len(block.succs[0].preds) == 1 and block.cold == block.succs[0].cold:
            removed.add(block.succs[0])
            _absorb(block, block.succs[0])
        if _bypass(block):
            removed.add(block)
    function.blocks = [block for block in function.blocks if block not in removed]


def _absorb(block: Block, follower: Block) -> None:
    block.body += follower.body
    block.jump, block.operand, block.succs = follower.jump, follower.operand, follower.succs
    for successor in block.succs:
        successor.preds[successor.preds.index(follower)] = block


def _bypass(block: Block) -> bool:
    """Sends the only predecessor of an empty block straight on, if it can."""
    if block.body or block.jump is not Jump.JMP or len(block.preds) != 1:
        return False
    pred, target = block.preds[0], block.succs[0]
    if target in pred.succs or (block.cold and not pred.cold and not target.cold):
        return False
    pred.succs[pred.succs.index(block)] = target
    target.preds[target.preds.index(block)] = pred
    return True
