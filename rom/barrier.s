/* The write barrier as generated code calls it: the slot, in a heap object, is in r12, and only r12, lr and the flags
 * change. C cannot keep the registers so cheaply. The common cases are here, and pit_barrier does the rest.
 */

#include "macros.inc"

/* pit_current begins with young_key, young_words, remembered_origin and is_marking: see runtime/c/heap/internal.h. */
#define REMEMBERED_ORIGIN 8
#define IS_MARKING 12

routine pit_barrier_in_r12
  push {r0-r2}
  ldr r2, =pit_current
  ldmia r2, {r0, r1}
  rsb r2, r0, r12, lsl #1
  add r2, r2, #2
  cmp r1, r2, lsr #3
  bhi .Ldone /* the slot is young */
  ldr r2, [r12]
  rsb r2, r0, r2, lsl #1
  cmp r1, r2, ror #3
  ldr r2, =pit_current
  bls .Lnot_young
  /* If a slot nearby is remembered already, the card is dirty. EWRAM moves half a word at a time. */
  ldr r2, [r2, #REMEMBERED_ORIGIN]
  mov r0, r12, lsr #6
  add r2, r2, r0, lsl #1
  ldrh r0, [r2]
  cmp r0, #0
  beq .Lin_c
  mov r1, r12, lsr #2
  and r1, r1, #15
  mov r12, #1
  orr r0, r0, r12, lsl r1
  strh r0, [r2]
.Ldone:
  pop {r0-r2}
  bx lr

.Lnot_young:
  ldr r2, [r2, #IS_MARKING]
  cmp r2, #0
  popeq {r0-r2}
  bxeq lr
.Lin_c:
  push {r3, lr}
  mov r0, r12
  bl pit_barrier
  pop {r3, lr}
  b .Ldone
  .pool
  .size pit_barrier_in_r12, . - pit_barrier_in_r12
