/* Calls between Pit and C. rom/frames.c walks the stack from what these leave in pit_last_call. */

#include "macros.inc"

/* The stack that the runtime may use unchecked. Keep in step with toolchain/targets/gba/backend/stack.py. */
#define MARGIN 1920
#define MOVED_ARGUMENT_WORDS 8

/* One section, so that the code reaches its variables without a register. */
  .section .iwram.text.pit_calls, "ax", %progbits

/* The stack pointer and return address of the innermost Pit frame, while it waits for C. Zero when there is none. */
  .balign 4
  .global pit_last_call
pit_last_call:
.Llast_sp: .word 0
.Llast_lr: .word 0

/* Value pit_invoke(function, self, a, b, c, d). It keeps the last call above the two arguments on the stack. */
entry pit_invoke
  .cfi_startproc
  push {r4, r5, r6, lr}
  .cfi_def_cfa_offset 16
  .cfi_offset lr, -4
  ldr ip, =pit_stack_limit + MARGIN
  cmp sp, ip
  pushlo {ip}
  movlo lr, pc
  ldrlo pc, =pit_stack_short
  .global pit_invoke_checked
pit_invoke_checked:
  ldr r4, [sp, #16]
  ldr r5, [sp, #20]
  ldr r6, .Llast_sp
  ldr lr, .Llast_lr
  push {r4, r5, r6, lr}
  .cfi_def_cfa_offset 32
  ldr ip, [r0, #3] /* PitFunction.code, less the tag */
  ldr ip, [ip, #8] /* PitCode.entry */
  bl pit_call_traced
  .global pit_invoke_return
pit_invoke_return:
  pop {r1, r2, r3, ip}
  str r3, .Llast_sp
  str ip, .Llast_lr
  pop {r4, r5, r6, lr}
  bx lr
  .cfi_endproc
  .ltorg
  .size pit_invoke, . - pit_invoke

/* Thumb needs a register to come here with. */
entry pit_call_traced_popping_r3
  pop {r3}
  .size pit_call_traced_popping_r3, . - pit_call_traced_popping_r3

/* Calls the address in ip, in either instruction set, with the arguments as they are. */
entry pit_call_traced
  str sp, .Llast_sp
  str lr, .Llast_lr
  bx ip
  .size pit_call_traced, . - pit_call_traced

/* A prologue whose check has failed pushes the least stack pointer that would pass, and calls this. It pops that word,
 * keeps r0-r12, and may return on another stack: see rom/segments.c. */
  .section .text.pit_stack_short, "ax", %progbits
  .thumb
entry pit_stack_short_from_thumb
  bx pc
  nop
  .size pit_stack_short_from_thumb, . - pit_stack_short_from_thumb
  .arm
entry pit_stack_short
  push {r0-r3, ip, lr}
  ldr r0, [sp, #24]
  ldr r1, =pit_stack_shift
  ldr r1, [r1]
  add r0, r0, r1
  add r1, sp, #28
  cmp r1, r0
  bhs 1f
  mov r0, sp
  push {r4-r11} /* for a collection to see */
  bl pit_add_segment
  mov sp, r0
1:
  pop {r0-r3, ip, lr}
  add sp, sp, #4
  bx lr
  .ltorg
  .size pit_stack_short, . - pit_stack_short

  .global pit_segment_return
pit_segment_return:
  .thumb
  bx pc
  nop
  .arm
  add r1, sp, #4 * MOVED_ARGUMENT_WORDS
  ldm r1, {r1, lr}
  mov sp, r1
  push {r0, lr}
  mov r0, r1
  bl pit_drop_segments
  pop {r0, lr}
  bx lr

  .section .bss.pit_protection, "aw", %nobits
  .balign 4
/* The stack pointer of the innermost pit_protect. */
.Lprotection: .space 4

/* The section is named as that of a PIT_WARM function. */
  .section .text.hot.pit_protect, "ax", %progbits
  .arm

/* bool pit_protect(body, context) */
entry pit_protect
  .cfi_startproc
  ldr r2, =pit_last_call
  ldmia r2, {r2, r3}
  push {r2-r11, lr}
  .cfi_def_cfa_offset 44
  .cfi_offset lr, -4
  .cfi_offset r4, -36
  ldr r4, =.Lprotection
  ldr r2, [r4]
  push {r2}
  .cfi_def_cfa_offset 48
  str sp, [r4]
  mov r2, r0
  mov r0, r1
  mov lr, pc
  bx r2
  mov r0, #1
.Lleave:
  pop {r1-r3}
  str r1, [r4]
  ldr r1, =pit_last_call
  stmia r1, {r2, r3}
  pop {r4-r11, lr}
  bx lr
  .cfi_endproc
  .size pit_protect, . - pit_protect

entry pit_unwind
  ldr r4, =.Lprotection
  ldr r0, [r4]
  mov sp, r0
  bl pit_drop_segments
  mov r0, #0
  b .Lleave
  .ltorg
  .size pit_unwind, . - pit_unwind

/* Value pit_call_aligned(a, b, c, d, function). Pit frames keep the stack aligned to 4 bytes, and C may count on 8. */
  .section .text.pit_call_aligned, "ax", %progbits
  .thumb
entry pit_call_aligned
  .cfi_startproc
  push {r4, r5, lr}
  .cfi_def_cfa_offset 12
  .cfi_offset lr, -4
  .cfi_offset r4, -12
  mov r4, sp
  .cfi_def_cfa_register r4
  lsrs r5, r4, #3
  lsls r5, r5, #3
  mov sp, r5
  ldr r5, [r4, #12]
  bl 1f
  mov sp, r4
  pop {r4, r5}
  pop {r1}
  bx r1
1:
  bx r5
  .cfi_endproc
  .size pit_call_aligned, . - pit_call_aligned

/* Thumb has no long multiply. */
  .section .iwram.text.pit_multiply, "ax", %progbits
  .arm
entry pit_multiply_high
  smull r2, r0, r1, r0
  bx lr
  .size pit_multiply_high, . - pit_multiply_high

/* Pops two words and pushes one, which is zero if their product fits in a word. It keeps every register. */
  .section .text.pit_multiply_overflows, "ax", %progbits
  .thumb
entry pit_multiply_overflows
  push {r0-r2}
  ldr r0, =pit_multiply_overflows_in_iwram
  bx r0
  .ltorg
  .size pit_multiply_overflows, . - pit_multiply_overflows

  .section .iwram.text.pit_multiply, "ax", %progbits
  .arm
entry pit_multiply_overflows_in_iwram
  ldr r0, [sp, #12]
  ldr r1, [sp, #16]
  smull r2, r0, r1, r0
  eor r0, r0, r2, asr #31
  str r0, [sp, #16]
  pop {r0-r2}
  add sp, sp, #4
  bx lr
  .size pit_multiply_overflows_in_iwram, . - pit_multiply_overflows_in_iwram
