"""What output cannot show: that barriers, roots and calls are where they must be, and nowhere else."""

import pytest

from tests.lanes import options_for
from tests.qbe.probes import Probe, lowered, program_of
from toolchain.mcode import kinds, ops, unchecked
from toolchain.mcode.constants import Shape
from toolchain.mcode.ir import Global, KindTest, constant
from toolchain.mcode.kinds import ARRAY, FRACTION, HEAP, INT, NULL, RECORD
from toolchain.pipeline import compile_program
from toolchain.qbe import il
from toolchain.qbe.fractions import singles
from toolchain.qbe.lower import lower_program
from toolchain.qbe.printer import print_module

STORES = {
    "slot": lambda probe, target, value: probe.emit(unchecked.STORE_SLOT, target, value, aux=unchecked.Slot(1, 1)),
    "element": lambda probe, target, value: probe.emit(
        unchecked.STORE_ELEMENT, target, 0, value, aux=unchecked.Slot(3, 1)
    ),
    "cell": lambda probe, target, value: probe.emit(ops.STORE_CELL, target, value),
}


def calls(function, cold=None):
    blocks = [block for block in function.blocks if cold in (None, block.cold)]
    return [instr.args[0].name for block in blocks for instr in block.body if isinstance(instr, il.Call)]


def branches(function):
    return sum(block.jump is il.Jump.JNZ for block in function.blocks)


def operations(function):
    return [instr.op for instr in function.instructions()]


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize(
    ("stored", "barriers", "tests"),
    [
        (INT | NULL, 0, 0),
        (kinds.TEXT, 0, 0),
        (RECORD | HEAP, 1, 0),
        (RECORD | NULL | HEAP, 1, 1),
        (kinds.ANY | HEAP, 1, 1),
    ],
)
def test_a_barrier_is_for_what_may_be_in_the_heap(store, stored, barriers, tests):
    probe = Probe("store", ARRAY | HEAP, stored)
    STORES[store](probe, *probe.arguments)
    function = lowered(probe.give(constant(None)))
    assert (calls(function), branches(function)) == (["pit_barrier"] * barriers, tests)
    assert "storew" in [instr.op for instr in function.blocks[0].body]


def test_allocation_calls_only_on_its_cold_path():
    probe = Probe("make", INT)
    function = lowered(probe.give(probe.emit(ops.NEW_RECORD, *probe.arguments, aux=Shape(("x",)))))
    assert (calls(function, cold=False), calls(function, cold=True)) == ([], ["pit_allocate"])


def test_a_sum_of_integers_or_null_has_no_branch():
    probe = Probe("sum", INT | NULL, INT)
    function = lowered(
        probe.give(probe.emit(unchecked.NUM_ADD, *probe.arguments, aux=unchecked.Operands(INT | NULL, INT)))
    )
    assert operations(function) == ["add", "add_overflows", "select", "and", "select"]


def test_a_comparison_that_is_only_branched_on_never_becomes_a_logical():
    probe = Probe("compare", INT, INT)
    test = probe.emit(ops.NOT, probe.emit(unchecked.INT_LESS, *probe.arguments))
    assert operations(lowered(probe.give_by_branching(test))) == ["csltw"]


@pytest.mark.parametrize(
    ("possible", "tests", "loads"),
    [(RECORD | NULL, 1, 0), (RECORD | INT, 1, 0), (RECORD | ARRAY, 1, 1), (kinds.ANY, 3, 1)],
)
def test_a_kind_test_uses_what_is_known(possible, tests, loads):
    probe = Probe("test", possible)
    function = lowered(
        probe.give_by_branching(probe.emit(ops.IS_KIND, *probe.arguments, aux=KindTest(RECORD, possible)))
    )
    assert (branches(function), operations(function).count("loadub")) == (tests, loads)


@pytest.mark.parametrize("divisor", [8, 10])
def test_division_by_a_constant_does_not_divide(divisor):
    probe = Probe("divide", INT)
    function = lowered(probe.give(probe.emit(unchecked.INT_QUOTIENT, *probe.arguments, divisor, aux=False)))
    assert "div" not in operations(function)
    assert ("mul_high" in operations(function)) == (divisor == 10)


@pytest.mark.parametrize(("numbers", "target"), [("nan64", "host"), ("f32", "host"), ("fixed", "gba")])
def test_fractions_are_computed_inline(numbers, target):
    probe = Probe("chain", FRACTION, FRACTION)
    product = probe.emit(unchecked.NUM_MULTIPLY, *probe.arguments, aux=unchecked.Operands(FRACTION, FRACTION))
    total = probe.emit(unchecked.NUM_ADD, product, 0.5, aux=unchecked.Operands(product.kinds, FRACTION))
    assert calls(lowered(probe.give(total), numbers, target), cold=False) == []


def test_the_shadow_stack_holds_only_live_pointers():
    probe = Probe("roots", RECORD | HEAP, RECORD | HEAP, INT)
    live, dead, number = probe.arguments
    probe.emit(ops.TO_TEXT, dead)
    probe.emit(ops.PRINT, live, number)
    text = print_module(lower_program(program_of("f32", probe.give(constant(None))), options_for("host")), 4)
    assert [line.split()[1] for line in text.splitlines() if "storew" in line] == ["%w3,"]
    assert text.count("%w3 =w loadw") == 1


def test_many_live_pointers_cost_no_more_each_than_a_few():
    def printed_lines(count):
        probe = Probe("many", RECORD | HEAP)
        texts = [probe.emit(ops.TO_TEXT, *probe.arguments) for _ in range(count)]
        program = program_of("f32", probe.give(probe.emit(ops.NEW_ARRAY, *texts)))
        return print_module(lower_program(program, options_for("host")), 4).count("%")

    assert printed_lines(400) < 11 * printed_lines(40)


def test_a_function_that_cannot_collect_or_disrupt_has_no_frame():
    probe = Probe("leaf", RECORD | HEAP)
    program = program_of("f32", probe.give(probe.emit(ops.TRUTHY, *probe.arguments)))
    assert "frame" not in print_module(lower_program(program, options_for("host")), 4)


def test_globals_that_are_roots_come_first_and_unused_ones_take_no_room():
    count, unused, items = (Global(name, None) for name in ("count", "unused", "items"))
    count.kinds = INT
    probe = Probe("main")
    for variable in (count, items):
        probe.emit(ops.STORE_GLOBAL, None, aux=variable)
    program = program_of("f32", probe.give(constant(None)))
    program.actors[0].globals = [count, unused, items]
    module = lower_program(program, options_for("host"))
    assert [instr.args[1].offset for instr in module.functions[0].instructions()] == [4, 0]
    assert [data.items for data in module.data if data.writable] == [[8]]


BOUNCE = """
def settle = function(weight) {
  var x = 0.5, speed = 0.25
  for (var i = 0; i < 1000 && x * x < 900; i++) {
    speed = abs(speed * 0.5 - x * 2) * 0.9 - 0.25
    x = min(x + speed * weight, speed - 1.5)
  }
  return floor(x)
}
arrfor([1, 2, 3], weight => print(settle(weight)))
"""


def routines_in_the_loop(source, tmp_path):
    (tmp_path / "main.ce").write_text(source)
    options = options_for("gba")
    module = lower_program(compile_program(tmp_path / "main.ce", options), options)
    blocks = [(function.weight * block.weight, block) for function in module.functions for block in function.blocks]
    busiest = max(runs for runs, _ in blocks)
    busy = [instr for runs, block in blocks if runs > busiest / 4 and not block.cold for instr in block.body]
    return {instr.args[0].name for instr in busy if isinstance(instr, il.Call)}


@pytest.mark.patches_compiler
def test_f32_fractions_stay_raw_round_a_loop_on_the_console(tmp_path, monkeypatch):
    def check():
        expected = {"pit_raw_add", "pit_raw_subtract", "pit_raw_multiply", "pit_raw_square"}
        assert routines_in_the_loop(BOUNCE, tmp_path) == expected

    check()
    monkeypatch.setattr(singles, "choose_raw", lambda *arguments: set())
    with pytest.raises(AssertionError, match="pit_num_add"):
        check()
