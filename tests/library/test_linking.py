"""A ROM holds only the parts of the library that its program uses."""

import re

import pytest
from elftools.elf.elffile import ELFFile

from tests.lanes import options_for
from toolchain.lanes import build_source
from toolchain.native.tools import find_arm_tool
from toolchain.paths import ROM

PARTS = {"pit_matcher_run", "pit_json_decode", "pit_json_encode", "pit_point_upper", "pit_split_at_text"}
HEADER_PADDING_BYTES = 0x2D0 - 0xC0


def built(folder, text):
    source, rom = folder / "main.ce", folder / "main.gba"
    source.write_text(text, "utf-8")
    build_source(source, options_for("gba"), rom)
    return rom


@pytest.mark.parametrize(
    ("text", "used"),
    [
        ('print(array(3, i => i), search("ab", "b"), replace("ab", "a", "c"), lower("A"))', set()),
        ('print(array(text(array("a b")), " "), use("json").decode("1"))', {"pit_split_at_text", "pit_json_decode"}),
        ('print(array("a b", /(?:a )+/))', {"pit_matcher_run"}),
    ],
)
def test_only_what_is_used_is_linked(tmp_path, text, used):
    with built(tmp_path, text).with_suffix(".elf").open("rb") as file:
        names = {symbol.name for symbol in ELFFile(file).get_section_by_name(".symtab").iter_symbols()}
    assert names & PARTS == used


@pytest.mark.parametrize(
    "text", ['print("hello")', "var a = []; for (var i = 0; i < 9; i++) a[] = {i}; print(length(a), a[3].i)"]
)
def test_a_one_line_program_is_small_and_names_no_folder_of_this_machine(tmp_path, text):
    rom = built(tmp_path, text)
    assert rom.stat().st_size - HEADER_PADDING_BYTES < 24 * 1024
    elf = rom.with_suffix(".elf").read_bytes()
    for folder in (tmp_path, ROM, find_arm_tool("gcc").resolve().parents[1] / "lib"):
        assert bytes(folder) + b"/" not in elf
    assert not re.search(rb"\0/[ -~]*/rom\b", elf)  # an object in the cache may come from another checkout


def stack_bytes_of(folder, text):
    with built(folder, text).with_suffix(".elf").open("rb") as file:
        return ELFFile(file).get_section_by_name(".symtab").get_symbol_by_name("pit_stack_bytes")[0]["st_value"]


def test_only_calls_that_can_nest_get_the_whole_stack(tmp_path):
    whole = options_for("gba").profile.stack_bytes
    assert stack_bytes_of(tmp_path, "var n = 0; for (var i = 0; i < 99; i++) n ^= i; print(n)") < whole / 2
    assert stack_bytes_of(tmp_path, "def f = n => n < 2 ? n : f(n - 1) + f(n - 2); print(f(9))") == whole
