"""Some numbers are stated twice, in the compiler and in the runtime. The C compiler checks that the two agree."""

import re

import pytest

from tests.lanes import options_for
from toolchain.assets import rom_data, sounds
from toolchain.layout import encoding, numerals
from toolchain.mach import format as mach_format
from toolchain.mcode import kinds, null_trace, unchecked
from toolchain.mcode.constants import Marker
from toolchain.native.tools import ToolError, run_tool
from toolchain.numbers import power
from toolchain.paths import ROM, RUNTIME_C
from toolchain.patterns import encode, parse, tree
from toolchain.qbe.rules.objects import LARGE_OBJECT_BYTES
from toolchain.reports import measure
from toolchain.targets.gba import clock, memory_map
from toolchain.targets.gba.backend import stack
from toolchain.targets.pc import pc_compiler


def members(enumeration, prefix=""):
    return {prefix + member.name: member.value for member in enumeration}


def word(struct, field):
    return f"offsetof({struct}, {field}) / sizeof(Value)"


def fields(struct, layout):
    """Of a layout whose fields have 32 bits each."""
    names = [field.name for field in layout.subcons]
    return {f"offsetof({struct}, {name})": 4 * index for index, name in enumerate(names)}


# By the file that defines them: C expressions, each with the compiler's number.
AGREEMENTS = {
    "object.h": {
        "PIT_NULL": encoding.NULL,
        "PIT_FALSE": encoding.FALSE,
        "PIT_TRUE": encoding.TRUE,
        "PIT_LAST_CONSTANT": encoding.LAST_CONSTANT,
        "PIT_INT_MIN": kinds.INT_MIN,
        "PIT_INT_MAX": kinds.INT_MAX,
        "PIT_STONE": encoding.STONE,
        "PIT_HEADER(PIT_BLOB, 5)": encoding.header(encoding.ObjectKind.BLOB, 5),
        word("PitCell", "value"): encoding.CELL_VALUE_WORD,
        word("PitFunction", "code"): encoding.CODE_WORD,
        word("PitFunction", "captures"): encoding.CAPTURES_WORD,
        word("PitArray", "items"): unchecked.ITEMS_WORD,
        word("PitArray", "length"): unchecked.LENGTH_WORD,
        word("PitArray", "elements"): unchecked.ELEMENTS_WORD,
        "offsetof(PitCode, arity)": encoding.ARITY_OFFSET,
        "offsetof(PitCode, entry)": encoding.ENTRY_OFFSET,
        **members(Marker, "PIT_"),
        **members(encoding.ObjectKind, "PIT_"),
    },
    "core/numerals.h": {
        "PIT_LONE_CODE(7)": numerals.numeral_code("7"),
        "PIT_OWN_FORM": numerals.OWN_FORM,
        "PIT_OWN_FORM_SHIFT": numerals.OWN_FORM_SHIFT,
        "sizeof(PitNumeralForm)": len(numerals.form_row(("e",))),
    },
    "core/table.h": {
        "PIT_KEEPS_ORDER": encoding.KEEPS_ORDER,
        "PIT_ORDER_WORD": encoding.ORDER_WORD,
        "PIT_HAS_RANKS": encoding.HAS_RANKS,
        "PIT_PLAIN_HASH": encoding.PLAIN_HASH,
        "PIT_CODE_MULTIPLIER": encoding.CODE_MULTIPLIER,
        "PIT_GOLDEN_RATIO": encoding.GOLDEN_RATIO,
        "offsetof(PitKeyTable, identity)": encoding.TABLE_IDENTITY_OFFSET,
        "offsetof(PitKeyTable, end)": encoding.TABLE_END_OFFSET,
        "offsetof(PitKeyTable, shift) + 1": encoding.TABLE_SHIFT_OFFSET,
        "offsetof(PitKeyTable, index)": encoding.TABLE_INDEX_OFFSET,
        word("PitKeyTable", "shape"): encoding.TABLE_SHAPE_WORD,
    },
    "image.h": fields("PitSite", mach_format.SITE),
    "platform.h": {"PIT_FRAME_CYCLES": clock.FRAME_CYCLES},
    "core/primitives.h": members(null_trace._Kind, "PIT_NULL_OF_"),
    "heap/watch.c": {
        "PIT_LARGE_OBJECT_BYTES": LARGE_OBJECT_BYTES,
        "offsetof(Current, is_marking)": encoding.IS_MARKING_OFFSET,
        "offsetof(Current, heap)": encoding.HEAP_OFFSET,
        "offsetof(PitHeap, fresh)": encoding.FRESH_OFFSET,
        "offsetof(PitNursery, top)": encoding.TOP_OFFSET,
        "offsetof(PitNursery, limit)": encoding.LIMIT_OFFSET,
        "offsetof(__typeof__(pit_heap_report), sites)": measure._FIGURES.size,
        "sizeof(SiteRow)": measure._SITE_ROW.size,
    },
    "mach/mach.h": fields("MachSafepoint", mach_format.SAFEPOINT),
    "library/matcher.c": {
        "PIT_PATTERN_MAX_BOUNDS / 2 - 1": parse.MAX_GROUPS,
        **members(encode.Opcode),
        **members(tree.Anchor),
    },
    "numbers/exponential.c": {
        "LOG_TERMS": power.LOG_TERMS,
        "EXP_TERMS": power.EXP_TERMS,
        "LARGEST_MULTIPLIED_EXPONENT": power.LARGEST_MULTIPLIED_EXPONENT,
        "1 << SCALE_LIMIT_POWER": power.SCALE_LIMIT,
    },
    "console/assets.h": members(rom_data.Mark, "PIT_"),
    "sound/speaker.h": {"PIT_FRAME_SAMPLES": sounds.FRAME_SAMPLES},
    "saves/sram.h": {"PIT_SRAM_BYTES": memory_map.SRAM_BYTES},
}


def check(file, numbers):
    lines = ["#include <stddef.h>", f'#include "{file}"']
    lines += [f'_Static_assert(({text}) == {number}, "{text}");' for text, number in numbers.items()]
    compiler = pc_compiler(options_for("host"))
    run_tool([compiler.cc, *compiler.flags, f"-I{RUNTIME_C}", "-fsyntax-only", "-x", "c", "-"], text="\n".join(lines))


@pytest.mark.parametrize("file", AGREEMENTS)
def test_the_runtime_has_the_compilers_numbers(file):
    check(file, AGREEMENTS[file])


def test_a_c_module_is_given_no_macro_without_the_prefix():
    compiler = pc_compiler(options_for("host"))
    listing = run_tool([compiler.cc, *compiler.flags, f"-I{RUNTIME_C}", "-M", RUNTIME_C / "pit.h"])
    headers = [path for path in RUNTIME_C.rglob("*.h") if path.relative_to(RUNTIME_C.parent).as_posix() in listing]
    names = {name for path in headers for name in re.findall(r"#define (\w+)", path.read_text("utf-8"))}
    assert {"PIT_ROOTS", "PIT_NULL"} <= names
    assert [name for name in names if not name.upper().startswith("PIT_")] == []


def test_a_wrong_number_is_noticed():
    with pytest.raises(ToolError, match="static assertion failed"):
        check("object.h", {"PIT_NULL": encoding.NULL + 1})


@pytest.mark.parametrize(
    ("name", "number"), [("MARGIN", stack.MARGIN_BYTES), ("MOVED_ARGUMENT_WORDS", stack.MOVED_ARGUMENT_WORDS)]
)
def test_the_roms_assembly_has_the_back_ends_numbers(name, number):
    text = "".join(path.read_text("utf-8") for path in ROM.rglob("*.[chs]"))
    assert set(re.findall(rf"#define {name} (\d+)", text)) == {str(number)}
