"""Writes a module's data, and the frame table that rom/frames.c reads."""

from typing import Final

from toolchain.qbe.il import Data, Item
from toolchain.targets.gba.backend.assembler import quoted
from toolchain.targets.gba.backend.machine import FrameEntry, spell
from toolchain.targets.gba.backend.near import Near

_BYTES_A_LINE: Final = 4096
_WORDS_A_LINE: Final = 64
# An entry's own word describes a frame this small. Larger ones have a bitmap.
_PACKED_WORDS: Final = 127
_PACKED_ROOTS: Final = 24


def data_text(all_data: list[Data], near: Near) -> list[str]:
    text = []
    section = ""
    for data in [*near.data, *(data for data in all_data if data.name not in near.addresses)]:
        if data.name in near.addresses:
            wanted = '.near, "aw", %progbits'
        elif not data.writable:
            wanted = '.rodata.pit, "a"'
        else:
            is_zero = all(isinstance(item, int) for item in data.items)
            wanted = '.bss.ewram, "aw", %nobits' if is_zero else '.data.pit, "aw"'
        if wanted != section:
            section = wanted
            text.append(f".section {section}")
        if data.exported:
            text.append(f".global {data.name}")
        text.append(f".balign 4\n.type {data.name}, %object\n{data.name}:")
        _write_items(data.items, text)
        text.append(f".size {data.name}, . - {data.name}")
    return text


def _write_items(items: list[Item | bytes | int], text: list[str]) -> None:
    words: list[str] = []

    def end_words() -> None:
        text.extend(f".word {','.join(words[at : at + _WORDS_A_LINE])}" for at in range(0, len(words), _WORDS_A_LINE))
        words.clear()

    for item in items:
        if isinstance(item, Item):
            words.append(spell(item.value))
            continue
        end_words()
        if isinstance(item, bytes):
            text += [f".ascii {quoted(item[at : at + _BYTES_A_LINE])}" for at in range(0, len(item), _BYTES_A_LINE)]
        elif item:
            text.append(f".space {item}")
    end_words()


def frame_table_text(entries: list[tuple[str, FrameEntry]]) -> list[str]:
    """`entries` are the return addresses, in ascending order."""
    text = ['.section .rodata.pit_frames, "a"', ".balign 4", ".global pit_frame_count, pit_frame_table"]
    text += [f"pit_frame_count: .word {len(entries)}", "pit_frame_table:"]
    large: dict[tuple[int, int], str] = {}
    for label, (site, words, roots) in entries:
        if words <= _PACKED_WORDS and not roots >> _PACKED_ROOTS:
            shape = str(1 | words << 1 | roots << 8)
        else:
            shape = large.setdefault((words, roots), f".Lframe{len(large)}")
        text.append(f".word {label}, {shape}, {site}")
    for (words, roots), label in large.items():
        bitmap = roots.to_bytes((words + 31) // 32 * 4, "little")
        text.append(f"{label}: .word {words}\n.ascii {quoted(bitmap)}")
    return text
