"""The runtime's functions and a program's constants take IWRAM only if they are used often."""

from toolchain.cli import main
from toolchain.targets.gba.elf import Elf
from toolchain.targets.gba.link import FAST_NURSERY_BYTES, LENT_NURSERY_BYTES
from toolchain.targets.gba.memory_map import IWRAM_START, ROM_START


def symbols_of(folder, source):
    (folder / "main.ce").write_text(source)
    assert not main(["build", str(folder / "main.ce"), "-o", str(folder / "main.gba")])
    return Elf(folder / "main.elf").symbols


def memory_of(symbol):
    return symbol.address & 0xFF000000


def test_a_routine_goes_where_its_use_earns(tmp_path):
    for loop, memory in (("", ROM_START), ("for (var i = 0; i < 900; i++)", IWRAM_START)):
        source = f"var total = 3\n{loop} total += length(text(total, 7))\nprint(total)"
        symbols = symbols_of(tmp_path, source)
        assert [memory_of(symbol) for symbol in symbols if symbol.name == "pit_number_to_text"] == [memory]


def test_a_table_that_a_loop_reads_leaves_rom_unless_it_is_large(tmp_path):
    source = f"""
        def small = {list(range(1000, 1050))}
        def large = {list(range(1000, 2000))}
        var total = 0
        for (var i = 0; i < 900; i++) total += small[i % 50] + large[i]
        print(total)
    """
    tables = {symbol.size: memory_of(symbol) for symbol in symbols_of(tmp_path, source) if "object." in symbol.name}
    assert (tables[4 * 53], tables[4 * 1003]) == (IWRAM_START, ROM_START)


def test_the_nursery_gives_way_to_busy_code_alone(tmp_path):
    steps = "\n".join(f"n = (n * {2 * line + 301} + (n >> 3)) & 0xFFFF" for line in range(40))
    for count, is_lent in ((2, False), (20, True)):
        functions = "".join(f"function f{n}(start) {{\nvar n = start\n{steps}\nreturn n }}\n" for n in range(count))
        calls = "".join(f"total = f{n}(f{n}(total))\n" for n in range(count))
        source = f"{functions}var total = 1\nfor (var i = 0; i < 900; i++) {{\n{calls}}}\nprint(total)"
        places = {symbol.name: symbol.address for symbol in symbols_of(tmp_path, source)}
        nursery_bytes = places["pit_fast_end"] - places["pit_bss_end"]
        assert nursery_bytes >= FAST_NURSERY_BYTES - LENT_NURSERY_BYTES
        assert (nursery_bytes < FAST_NURSERY_BYTES) == is_lent
