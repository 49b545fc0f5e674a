"""Cleans selected code before allocation: removes what nothing needs, and gives each path its own return."""

from toolchain.qbe.il import Jump
from toolchain.targets.gba.backend.machine import KEEP, Block, Inst, Routine, flow


def remove_dead_code(routine: Routine) -> None:
    phis: dict[int, list[int]] = {}
    makers: dict[int, Inst] = {}
    pending: list[int] = []

    def keep(inst: Inst | None) -> None:
        """With all that set the flags which it tests."""
        while inst is not None:
            inst.traits |= KEEP
            pending.extend(inst.args)
            inst = inst.setter

    for block in routine.blocks:
        phis.update(block.phis)
        for inst in block.insts:
            if inst.traits & KEEP:
                keep(inst)
            else:
                for result in inst.results:
                    makers[result] = inst
        if block.returned is not None:
            pending.append(block.returned)
    needed: set[int] = set()
    while pending:
        value = pending.pop()
        if value in needed:
            continue
        needed.add(value)
        pending += phis.get(value, ())
        keep(makers.get(value))
    for block in routine.blocks:
        if block.phis:
            block.phis = {result: args for result, args in block.phis.items() if result in needed}
        block.insts = [inst for inst in block.insts if inst.traits & KEEP]


def separate_returns(routine: Routine) -> None:
    """A path with a return of its own needs no jump to it, and perhaps no frame."""
    blocks = []
    for block in reversed(routine.blocks):
        if block.jump is not Jump.RET or block.insts or not block.preds:
            blocks.append(block)
            continue
        for index, pred in enumerate(block.preds):
            returned = block.returned
            if returned is not None and returned in block.phis:
                returned = block.phis[returned][index]
            if pred.jump is Jump.JMP:
                ending = pred
                pred.succs = []
            else:
                ending = Block(flow(pred, block), block.cold or pred.cold)
                ending.preds = [pred]
                pred.succs[pred.succs.index(block)] = ending
                blocks.append(ending)
            ending.jump = Jump.RET
            ending.returned = returned
    routine.blocks = blocks[::-1]
