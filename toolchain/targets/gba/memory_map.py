"""The console's memories, and how much of each a linked program takes before it runs."""

from typing import NamedTuple

EWRAM_START, EWRAM_BYTES = 0x02000000, 256 * 1024
IWRAM_START, IWRAM_BYTES = 0x03000000, 32 * 1024
ROM_START, ROM_BYTES = 0x08000000, 32 * 1024 * 1024
SRAM_BYTES = 32 * 1024
# The mirror of IWRAM that a nursery lies in, above all of old space.
FAST_NURSERY_START = 0x03800000

# Where rom/gba.ld puts the runtime's variables that generated code uses, and then the program's own.
RUNTIME_ADDRESSES = {
    "pit_nursery": IWRAM_START,
    "pit_barrier_floor": IWRAM_START + 20,
    "pit_stack_shift": IWRAM_START + 28,
}
# And those that the emulator reads, in words from the start of IWRAM.
FRAME_NUMBER_WORD, DIGEST_NOTES_WORD = 3, 4
NEAR_START = IWRAM_START + 32

# The top of IWRAM: the BIOS's 256 bytes, and as many below them for the interrupt stack to grow into.
SYSTEM_BYTES = 512
# A larger stack goes in EWRAM.
LARGEST_FAST_STACK = 16 * 1024


def stack_addresses(stack_bytes: int) -> range:
    fast = stack_bytes <= LARGEST_FAST_STACK
    top = IWRAM_START + IWRAM_BYTES - SYSTEM_BYTES if fast else EWRAM_START + EWRAM_BYTES
    return range(top - stack_bytes // 8 * 8, top)


class StaticSizes(NamedTuple):
    """In bytes."""

    rom_code: int
    rom_constants: int
    iwram_code: int
    iwram_data: int
    iwram_stack: int
    ewram_data: int
    ewram_stack: int

    @property
    def rom_total(self) -> int:
        """IWRAM's code is copied from ROM."""
        return self.rom_code + self.rom_constants + self.iwram_code

    @property
    def iwram_free(self) -> int:
        return IWRAM_BYTES - SYSTEM_BYTES - self.iwram_code - self.iwram_data - self.iwram_stack

    @property
    def ewram_free(self) -> int:
        return EWRAM_BYTES - self.ewram_data - self.ewram_stack
