"""What the assembly looks like, where a right answer alone would not show that the machine is well used."""

import re

import pytest
from elftools.dwarf.callframe import FDE
from elftools.elf.elffile import ELFFile

from tests.backend.running import build, caller_of, module_of, printed_numbers
from tests.backend.test_random_functions import SMALL, random_functions
from toolchain.qbe.builder import Builder, Comparison, Join
from toolchain.qbe.il import Data, Function, Instr, Item, SourceLine, Symbol
from toolchain.qbe.ranges import merge_range_tests
from toolchain.qbe.tidy import tidy
from toolchain.targets.gba.backend import emit_assembly
from toolchain.targets.gba.backend.machine import Block, link
from toolchain.targets.gba.backend.partition import blocks_in_rom
from toolchain.targets.gba.memory_map import stack_addresses


def begin(parameter_types="ww", weight=1000, name="f.1"):
    """`p` is a pointer."""
    code = Builder(Function(name, "w", 1, weight))
    code.function.parameters = [code.function.new_temp("w", letter == "p") for letter in parameter_types]
    return code, *code.function.parameters


def call(code, name, *arguments, collects=False):
    result = code.function.new_temp("w")
    made = code.call(result, Symbol(name), arguments, "w" * len(arguments))
    made.collects = made.traced = collects
    return result


def fast_code(code):
    """The instructions in IWRAM."""
    text = emit_assembly(module_of([code.function]), 4000, stack_addresses(6144))
    section = text[text.index(".section .iwram") : text.index(".section .text")]
    return [line for line in section.splitlines() if line and line[0] != "." and line[-1] != ":"]


def mnemonics(code):
    return [line.split()[0] for line in fast_code(code)]


def counted_loop(code, turns, write_body):
    body, after = code.new_block(turns), code.new_block()
    code.jump(body)
    code.enter(body)
    index = code.function.new_temp("w")
    body.phis.append(Instr("phi", index, [0]))
    write_body(index)
    body.phis[0].args.append(code.emit("add", index, 2))
    code.branch(Comparison("slt", body.phis[0].args[1], 2 * turns), body, after)
    code.enter(after)


def test_shifts_fold_into_their_use():
    code, a, b = begin()
    code.give(code.emit("sub", code.emit("shl", a, 3), code.emit("mul", b, 5)))
    assert mnemonics(code) == ["add", "rsb", "bx"]


def test_overflow_uses_the_flags_of_the_sum():
    code, a, b = begin()
    total = code.emit("add", a, b)
    code.give(code.emit("select", code.emit("add_overflows", a, b), 1, total))
    assert fast_code(code) == ["adds r0, r0, r1", "movvs r0, #1", "bx lr"]


def test_both_words_of_a_product_come_from_one_multiply():
    code, a, b = begin()
    code.give(code.emit("xor", code.emit("mul", a, b), code.emit("mul_high", a, b)))
    assert mnemonics(code) == ["smull", "eor", "bx"]


def test_a_short_branch_becomes_conditional_instructions():
    code, record, value = begin("pw")
    done = code.new_block()
    code.require(Comparison("ne", code.emit("and", value, 1)), done, 0.5)
    code.store(value, code.address(record, 3))
    code.jump(done)
    code.enter(done)
    code.store(value, code.address(record, 11))
    code.give(record)
    assert mnemonics(code) == ["tst", "strne", "str", "bx"]


def test_neighbouring_fields_move_together():
    code, source, target = begin("pp")
    fields = [code.load(code.address(source, offset)) for offset in (3, 7, 11)]
    for offset, field in zip((-1, 3, 7), fields, strict=True):
        code.store(field, code.address(target, offset))
    code.give(source)
    assert mnemonics(code) == ["ldmib", "stmia", "bx"]


def test_a_loop_over_elements_keeps_its_address_and_constant_in_registers():
    code, array = begin("p")

    def fill(index):
        element = code.emit("add", code.widen(array), code.emit("shl", code.widen(index), 1, type="l"), type="l")
        code.store(123456789, code.address(element, 11))

    counted_loop(code, 100, fill)
    code.give(array)
    turn = ["str", "add", "cmp"]
    assert mnemonics(code)[3:] == [*turn, "bge", *turn, "bge", *turn, "bge", *turn, "blt", "bx"]


def test_a_short_branch_at_the_top_of_a_loop_becomes_conditional_too():
    code, record, mask = begin("pw")

    def store_some(index):
        done = code.new_block()
        code.require(Comparison("ne", code.emit("and", index, mask)), done, 0.5)
        code.store(index, code.address(record, 3))
        code.jump(done)
        code.enter(done)

    counted_loop(code, 100, store_some)
    code.give(record)
    assert not {"str", "beq", "bne"} & set(mnemonics(code))


def test_a_cold_collecting_call_costs_the_usual_path_nothing():
    code, record, value = begin("pw")
    join, slow = Join(code, "w"), code.cold_block()
    code.require(Comparison("eq", code.emit("and", value, 1)), slow)
    join.arrive(value)
    code.enter(slow)
    code.store(join.finish(call(code, "pit_slow", value, collects=True)), code.address(record, 3))
    code.give(record)
    assert mnemonics(code) == ["tst", "ldrne", "str", "bx"]


def test_spill_code_stays_out_of_a_loop():
    code, address = begin("w")
    held = [call(code, "pit_make") for _ in range(20)]
    counted_loop(code, 100, lambda index: code.store(code.emit("add", held[0], held[19]), address))
    for value in held:
        call(code, "pit_take", value)
    code.give(0)
    lines = fast_code(code)
    stores = [index for index, line in enumerate(lines) if line.startswith("str") and "sp" not in line]
    assert len(stores) > 1, "the loop is unrolled, so a whole turn lies between two"
    assert not any("sp" in line for line in lines[stores[0] : stores[-1]])


def test_recursion_returns_early_and_checks_the_stack_in_two_instructions():
    code, count = begin("w")
    small = code.new_block(0.5)
    code.require(Comparison("sge", count, 2), small, 0.5)
    code.give(code.emit("add", call(code, "f.1", code.emit("sub", count, 1)), 1))
    code.enter(small)
    code.give(count)
    assert mnemonics(code)[:9] == ["cmp", "bxlt", "push", "tst", "beq", "sub", "bl", "add", "pop"]


def test_code_that_runs_once_is_thumb_and_unchecked():
    code, a, b = begin(weight=1)
    code.give(call(code, "pit_other", b, a))
    text = emit_assembly(module_of([code.function]), 4000)
    assert ".arm" not in text
    assert "pit_stack" not in text


def test_the_hottest_function_gets_the_space():
    functions = []
    for weight in (10, 5000, 100):
        code, value = begin("w", weight, f"f.{weight}")
        for _ in range(50):
            value = code.emit("mul", value, value)
        code.give(value)
        functions.append(code.function)
    text = emit_assembly(module_of(functions), 300)
    assert re.findall(r"^(f\.\d+):", text[: text.index(".section .text")], re.MULTILINE) == ["f.5000"]


def test_iwram_is_filled_but_never_exceeded(tmp_path):
    functions = random_functions(7, SMALL * 2)
    cases = [caller_of(function, [0] * len(function.parameters), f"case.{function.name}") for function in functions]
    module = module_of(functions, cases)
    module.data[0].items.append(Item("l", Symbol("pit_barrier_in_r12")))  # it is the runtime's
    without = build(module, tmp_path, 0).sizes.iwram_code
    for room in (60, 700, 3000):
        assert room * 0.6 - 60 <= build(module, tmp_path, room).sizes.iwram_code - without <= room


@pytest.mark.parametrize("iwram_bytes", [0, 4000])
def test_any_file_name_and_any_bytes_survive(iwram_bytes, tmp_path):
    name = 'añ"o\\ \n.word 1; #@/* x.ce'
    code, index = begin("w")
    code.give(code.emit("loadub", code.emit("add", Symbol("bytes.1"), code.widen(index), type="l")))
    module = module_of(
        [code.function], [caller_of(code.function, [byte], f"case.{byte}") for byte in (0, 34, 92, 5119)]
    )
    module.sites[1] = SourceLine(name, 41)
    module.data.append(Data("bytes.1", [bytes(range(256)) * 20]))
    linked = build(module, tmp_path, iwram_bytes)
    assert printed_numbers(linked)[::2] == [0, 34, 92, 255]
    with linked.elf.open("rb") as file:
        elf = ELFFile(file)
        symbol = elf.get_section_by_name(".symtab").get_symbol_by_name("f.1")[0]
        assert (symbol["st_info"]["type"], symbol["st_size"] > 0) == ("STT_FUNC", True)
        dwarf = elf.get_dwarf_info()
        lines = dwarf.line_program_for_CU(next(dwarf.iter_CUs()))
        rows = [entry.state for entry in lines.get_entries() if entry.state]
        assert 41 in [row.line for row in rows if row.address == symbol["st_value"] & ~1]
        assert lines["file_entry"][0].name.decode() == name.rpartition("/")[2]


@pytest.mark.parametrize("iwram_bytes", [0, 8000])
def test_a_debugger_sees_the_frames_that_the_collector_does(iwram_bytes, tmp_path):
    functions = random_functions(8, SMALL)
    cases = [caller_of(function, [0] * len(function.parameters), f"case.{function.name}") for function in functions]
    with build(module_of(functions, cases), tmp_path, iwram_bytes).elf.open("rb") as file:
        elf = ELFFile(file)
        rows = sorted(
            (row["pc"] & ~1, row["cfa"].offset)
            for entry in elf.get_dwarf_info().CFI_entries()
            if isinstance(entry, FDE)
            for row in entry.get_decoded().table
        )
        constants = elf.get_section_by_name(".rodata")
        address = elf.get_section_by_name(".symtab").get_symbol_by_name("pit_frame_count")[0]["st_value"]
        table = memoryview(constants.data()[address - constants["sh_addr"] :]).cast("I")
    calls = [table[1 + 3 * index : 3 + 3 * index] for index in range(table[0])]
    assert len(calls) > 20
    for return_address, shape in calls:
        assert [offset for start, offset in rows if start < return_address][-1] == 4 * (shape >> 1 & 127)


def test_two_guards_share_a_branch():
    code, index, length = begin()
    for relation, bound, failure in (("ne", 1, "pit_fail"), ("ult", length, "pit_refuse_call")):
        slow = code.cold_block()
        code.require(Comparison(relation, index, bound), slow)
        onward = code.block
        code.enter(slow)
        call(code, failure)
        code.block = onward
    code.give(index)
    assert mnemonics(code) == ["cmp", "cmpne", "bxlo", "ldr"]


def test_a_range_takes_one_comparison_for_each_number():
    code, x, y = begin()
    outside = code.new_block(0.1)
    for relation, number, bound in (("sge", x, 0), ("sge", y, 0), ("slt", x, 40), ("sle", y, 20)):
        code.require(Comparison(relation, number, bound), outside)
    code.give(x)
    code.enter(outside)
    code.give(y)
    assert merge_range_tests(code.function)
    assert sum(name.startswith("cmp") for name in mnemonics(code)) == 2


def test_a_chain_of_sums_and_a_test_for_null_share_one_flag():
    code, total, *terms = begin("www")
    for term in terms:
        unchecked = code.emit("add", total, term)
        checked = code.select(Comparison("ne", code.emit("add_overflows", total, term)), 1, unchecked)
        total = code.select(Comparison("eq", code.emit("and", code.emit("or", total, term), 1)), checked, 1)
        total.is_int_or_null = True
    code.give(code.select(Comparison("eq", total, 1), 0, total))
    assert mnemonics(code) == ["cmp", "cmpvc", "addsvc", "cmpvc", "addsvc", "movvs", "movvs", "bx"]


def test_only_the_last_of_two_stores_to_a_variable_is_made_unless_a_call_lies_between():
    code, first, second = begin()
    for value in (first, second):
        code.store(value, Symbol("pit_nursery"))
    call(code, "pit_fail")
    code.store(first, Symbol("pit_nursery"))
    code.give(0)
    tidy(code.function)
    assert [instr.args[0] for instr in code.function.instructions() if instr.op == "storew"] == [second, first]


def test_the_sign_of_a_guarded_sum_needs_no_comparison():
    code, left, right = begin()
    total = code.emit("add", left, right)
    overflow, negative = code.cold_block(), code.new_block(0.5)
    code.require(Comparison("eq", code.emit("add_overflows", left, right)), overflow)
    code.require(Comparison("sge", total, 0), negative, 0.5)
    code.give(total)
    for block, result in ((overflow, 1), (negative, 0)):
        code.enter(block)
        code.give(result)
    assert "adds" in mnemonics(code)
    assert "cmp" not in mnemonics(code)


def test_a_short_light_block_stays_in_iwram_with_its_neighbours():
    def rom_weights(length):
        first, side, last = (Block(weight, False) for weight in (100, 40, 100))
        for block, count in ((first, 30), (side, length), (last, 30)):
            block.insts = [None] * count
        first.share = 0.4
        link(first, side, last)
        link(side, last)
        return [block.weight for block in blocks_in_rom([first, side, last], 60)]

    assert rom_weights(3) == []
    assert rom_weights(60) == [40]
