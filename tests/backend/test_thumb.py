"""Code that stays in ROM, where a branch, a literal or a linker's veneer costs many instructions' time."""

import re

from tests.backend.running import build, caller_of, module_of, printed_numbers
from tests.backend.test_emitted_code import begin, call, counted_loop
from toolchain.qbe.builder import Comparison
from toolchain.qbe.il import Symbol
from toolchain.targets.gba.backend import emit_assembly

FACTORS = (0, -1, 32767, 32768, -32768, -32769, 46340, 46341, 65535, 65536, -65536, 2**31 - 1, -(2**31))


def thumb_code(code, in_iwram=frozenset()):
    text = emit_assembly(module_of([code.function]), 0, in_iwram=in_iwram)
    return [line for line in text.splitlines() if line and line[0] != "." and line[-1] != ":"]


def test_products_overflow_exactly_on_both_sides_of_the_quick_test(tmp_path):
    code, a, b = begin()
    halved = code.emit("mul_overflows", a, code.emit("sar", a, 1))
    code.give(code.emit("add", code.emit("mul_overflows", a, b), code.emit("shl", halved, 1)))
    pairs = [(left, right) for left in FACTORS for right in FACTORS]
    cases = [caller_of(code.function, list(pair), f"case.{index}") for index, pair in enumerate(pairs)]
    printed = printed_numbers(build(module_of([code.function], cases), tmp_path, 0))[::2]

    def overflows(left, right):
        return not -(2**31) <= left * right < 2**31

    assert printed == [overflows(left, right) + 2 * overflows(left, left >> 1) for left, right in pairs]


def test_constants_near_a_shifted_byte_need_no_literal(tmp_path):
    words = (511, 0x0300_0054, 0x02FF_FF01, 0x7FFF_FFFF, 0x8000_0001, 0xFFFF_0001, 0xFFFE_1234, 0xFFFF_FE01)
    cases = []
    for word in words:
        (code,) = begin("", name=f"case.{word}")
        code.give(word)
        assert word == 0xFFFE_1234 or not any(line.startswith("ldr") for line in thumb_code(code))
        cases.append(code.function)
    printed = printed_numbers(build(module_of([], cases), tmp_path, 0))[::2]
    assert [number % 2**32 for number in printed] == list(words)


def test_a_loop_loads_its_literal_once():
    code, record = begin("p")
    counted_loop(code, 100, lambda index: code.store(code.emit("xor", index, Symbol("shape.1")), record))
    code.give(record)
    lines = thumb_code(code)
    (load,) = (index for index, line in enumerate(lines) if "pool" in line)
    text = emit_assembly(module_of([code.function]), 0)
    start_of_loop = re.findall(r"^b\w\w (\S+)$", text, re.MULTILINE)[-1]
    assert text.index(lines[load]) < text.index(f"{start_of_loop}:")


def test_a_record_is_untagged_once_across_a_branch():
    code, record = begin("p")
    first = code.load(code.address(record, 3))
    other = code.new_block(0.5)
    code.require(Comparison("ne", first), other, 0.5)
    code.give(code.load(code.address(record, 7)))
    code.enter(other)
    code.give(code.load(code.address(record, 11)))
    assert sum(line.startswith("subs") for line in thumb_code(code)) == 1


def test_only_a_function_in_iwram_is_called_through_a_stub():
    code, a, b = begin()
    code.give(call(code, "pit_slow", call(code, "pit_fast", a, b)))
    assert [line for line in thumb_code(code, {"pit_fast"}) if line.startswith("bl ")] == [
        "bl pit_fast.far",
        "bl pit_slow",
    ]
