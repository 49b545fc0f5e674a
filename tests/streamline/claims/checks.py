"""What claims are made with: ways to read the emitted code, and ways to break the compiler."""

from collections import Counter
from typing import NamedTuple

from tests.lanes import options_for
from toolchain import streamline
from toolchain.graph import Dominators
from toolchain.mcode import kinds, ops
from toolchain.mcode.effects import Op
from toolchain.pipeline import compile_program
from toolchain.qbe.il import Call, Jump
from toolchain.qbe.lower import lower_program
from toolchain.streamline import specialise
from toolchain.streamline.analysis import origins

OPTIONS = options_for("gba")


def compiled(tmp_path, source):
    path = tmp_path / "main.ce"
    path.write_text(source)
    return compile_program(path, OPTIONS)


def blocks_in_loops(functions):
    return [block for function in functions for block in Dominators(function.blocks[0]).loops() if not block.cold]


def hot_ops(program):
    """An array that is made in a spare counts under its usual name too."""
    found = Counter(value.op.name for block in blocks_in_loops(program.functions) for value in block.body)
    return found + Counter(new_array=found["spare_array"], filled_array=found["refill_spare"])


def hot_calls(program):
    blocks = blocks_in_loops(lower_program(program, OPTIONS).functions)
    return [each.args[0].name for block in blocks for each in block.body if isinstance(each, Call)]


def lacks(*names):
    return lambda program: bool(hot_ops(program)) and not any(hot_ops(program)[name] for name in names)


def has_one_test_before_its_barrier(program):
    blocks = blocks_in_loops(lower_program(program, OPTIONS).functions)
    barriers = [b for b in blocks if any(isinstance(i, Call) and i.args[0].name == "pit_barrier" for i in b.body)]
    if len(barriers) != 1 or len(barriers[0].preds) != 1:
        return False
    (storing,) = barriers[0].preds
    return storing.jump is Jump.JNZ and any(each.op == "storew" for each in storing.body)


def grows_out_of_line(program):
    cold = [value.op for f in program.functions for block in f.blocks if block.cold for value in block.body]
    return (
        hot_ops(program)["store_element"] == 1
        and not hot_calls(program)
        and bool({ops.PUSH, ops.PUSH_FIRST_OF, ops.SET_INDEX} & set(cold))
    )


def skipping(*names):
    rounds = [[step for step in passes if step.__name__ not in names] for passes in streamline.ROUNDS]
    return lambda patch: patch.setattr(streamline, "ROUNDS", rounds)


def replacing(owner, name, replacement):
    return lambda patch: patch.setattr(owner, name, replacement)


def without_rule(op: Op):
    return lambda patch: patch.setitem(specialise._RULES, op, lambda context, value: context.generic(value, -1))


def taking_all_for_pointers(patch):
    patch.setattr(origins.Origins, "kinds_of", lambda self, fact: fact.kinds | kinds.RECORD | kinds.HEAP)


class Claim(NamedTuple):
    source: str
    holds: object
    sabotage: object
