"""The runtime's functions take IWRAM only in programs that call them often."""

import pytest

from toolchain.cli import main
from toolchain.targets.gba.elf import Elf
from toolchain.targets.gba.memory_map import IWRAM_START, ROM_START

PROGRAM = """
var words = array("one two", " ")
var total = 0
%s total += length(text(total, 7))
print(total)
"""


@pytest.mark.parametrize(("loop", "memory"), [("", ROM_START), ("for (var i = 0; i < 900; i++)", IWRAM_START)])
def test_a_routine_goes_where_its_use_earns(tmp_path, loop, memory):
    (tmp_path / "main.ce").write_text(PROGRAM % loop)
    assert not main(["build", str(tmp_path / "main.ce"), "-o", str(tmp_path / "main.gba")])
    assert Elf(tmp_path / "main.elf").symbol("pit_number_to_text").address >> 24 == memory >> 24
