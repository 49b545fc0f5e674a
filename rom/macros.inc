/* What the assembly files share. */
  .syntax unified
  .arm
  .cfi_sections .debug_frame

#define FAST_NURSERY 0x03800000 /* the mirror of IWRAM that a nursery lies in, above all of old space */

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

/* Tells the profiler the size of the frame from here on, and where in it lie the registers that it follows. Without
 * that, the time of a long routine goes to whichever line comes next. */
.macro frame bytes, lr=0, r4=0, r7=0
  .cfi_def_cfa_offset \bytes
  saved_at lr, \lr
  saved_at r4, \r4
  saved_at r7, \r7
.endm

.macro saved_at register, offset
  .if \offset
  .cfi_offset \register, \offset
  .else
  .cfi_restore \register
  .endif
.endm
