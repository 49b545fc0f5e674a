/* Calls that a disruption comes back to. pit_handlers points to the frame of the innermost. */

#include "macros.inc"

/* The section is named as that of a PIT_WARM function. */
  .section .text.hot.pit_catch, "ax", %progbits

/* Value pit_catch(a, b, c, d, entry). Only Pit code calls it. Its frame is CATCH_FRAME_WORDS in rom/frames.c, and
 * CATCH_BYTES in toolchain/targets/gba/backend/stack.py. */
entry pit_catch
  .cfi_startproc
  push {r4-r11, lr}
  .cfi_def_cfa_offset 36
  .cfi_offset lr, -4
  ldr ip, [sp, #36]
  ldr r4, =pit_handlers
  ldr r5, [r4]
  ldr r6, =pit_roots
  ldr r6, [r6]
  push {r5, r6}
  .cfi_def_cfa_offset 44
  str sp, [r4]
  mov lr, pc
  bx ip
  .global pit_catch_return
pit_catch_return:
  str r5, [r4]
  ldr lr, [sp, #40]
  add sp, sp, #8
  ldm sp, {r4-r6} /* the callee has kept the others */
  add sp, sp, #36
  bx lr
  .cfi_endproc
  .size pit_catch, . - pit_catch

entry pit_throw
  ldr r4, =pit_handlers
  ldr sp, [r4]
  ldr r0, =pit_stack_shift
  ldr r0, [r0]
  cmp r0, #0
  movne r0, sp
  blne pit_drop_segments
  pop {r1, r2}
  str r1, [r4]
  ldr r0, =pit_roots
  str r2, [r0]
  mov r0, #17 /* PIT_DISRUPTED */
  pop {r4-r11, lr}
  bx lr
  .ltorg
  .size pit_throw, . - pit_throw
