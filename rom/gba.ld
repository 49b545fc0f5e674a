/* Where everything goes in a ROM, and in RAM once it runs.
 *
 *   ROM    header, Thumb code, the first contents of IWRAM, constants and assets
 *   IWRAM  ARM code, data, zeroed data, fast memory, the stack, the interrupt stack
 *   EWRAM  zeroed data, main memory, the stack if it is a large one
 *
 * toolchain/targets/gba/link.py defines pit_stack_bytes, pit_stack_top and pit_iwram_top, and checks that the rest fits.
 * It also writes chosen.ld, which names the runtime's functions that this program calls often.
 */
ENTRY(pit_rom_start)
EXTERN(pit_rom_start)

PHDRS {
  code PT_LOAD;
  iwram PT_LOAD;
  constants PT_LOAD;
}

SECTIONS {
  /* IWRAM comes first, since a section goes where it is first named. */
  .iwram 0x03000000 : AT(pit_iwram_image) {
    pit_iwram_start = .;
    /* Generated code and the emulator know these addresses: see toolchain/targets/gba/memory_map.py. */
    KEEP(*(.bss.pit_nursery))
    . = 12;
    KEEP(*(.frame_number))
    . = 16;
    KEEP(*(.digest_notes))
    . = 20;
    KEEP(*(.bss.pit_barrier_floor))
    . = 28;
    KEEP(*(.bss.pit_stack_shift))
    . = 32;
    KEEP(*(.near))
    *(.iwram.text*)
    INCLUDE chosen.ld
    . = ALIGN(8);
  } :iwram
  .data : AT(pit_iwram_image + ADDR(.data) - pit_iwram_start) {
    *(.iwram* .data .data.*)
    . = ALIGN(8);
  } :iwram
  pit_iwram_end = .;

  .text 0x08000000 : AT(0x08000000) {
    KEEP(*(.header))
    *(.text .text.* .glue_7 .glue_7t .v4_bx)
    . = ALIGN(8);
  } :code
  pit_iwram_image = .;

  .rodata ALIGN(pit_iwram_image + pit_iwram_end - pit_iwram_start, 32) : AT(ADDR(.rodata)) {
    *(.rodata .rodata.*)
    . = ALIGN(4);
  } :constants

  .ewram 0x02000000 (NOLOAD) : AT(ADDR(.ewram)) {
    pit_bulk_start = .;
    *(.bss.ewram*)
    . = ALIGN(8);
    pit_bulk_end = .;
  } :NONE
  .bss pit_iwram_end (NOLOAD) : AT(ADDR(.bss)) {
    pit_bss_start = .;
    *(.bss .bss.* COMMON)
    . = ALIGN(8);
    pit_bss_end = .;
  } :NONE

  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .note*) }
}

pit_stack_limit = pit_stack_top - pit_stack_bytes;
pit_fast_end = pit_stack_top > 0x03000000 ? pit_stack_limit : pit_iwram_top;
/* EWRAM repeats every 256 KiB. Its last mirror ends where IWRAM begins, which lets one pool of pages take in both. */
pit_main_start = pit_bulk_end + (pit_stack_top > 0x03000000 ? 0x00FC0000 : 0);
pit_main_end = pit_stack_top > 0x03000000 ? 0x03000000 : pit_stack_limit;
