/* What the assembly files share. */
  .syntax unified
  .arm

#define IN_IWRAM 0x01000000 /* this bit tells its addresses from those of EWRAM */

/* Without its type, the linker would not change instruction set to call a function. */
.macro entry name
  .balign 4
  .global \name
  .type \name, %function
\name:
.endm

/* The same in IWRAM, with a section of its own so that the linker drops it if it is unused. */
.macro routine name
  .section .iwram.text.\name, "ax", %progbits
  entry \name
.endm
