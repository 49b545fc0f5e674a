/* The write barrier as generated code calls it: the slot, in a heap object in EWRAM, is in r12, and only r12, lr and
 * the flags change. C cannot keep the registers so cheaply. The common cases are here, and pit_barrier does the rest.
 */

#include "macros.inc"

/* pit_current begins with young_key, young_words, remembered_origin and is_marking: see runtime/c/heap/internal.h. */
#define REMEMBERED_ORIGIN 8
#define IS_MARKING 12
/* pit_pool begins with its start. See runtime/c/heap/pool.h. */
#define PAGES 16
#define PAGE_FLAGS 6
#define IS_DIRTY 1

routine pit_barrier_in_r12
  push {r0-r2}
  .global pit_barrier_in_r12_pushed /* where Thumb comes in, as it needs a register to get here */
pit_barrier_in_r12_pushed:
  ldr r1, .Lquick_origin
  cmp r1, #0
  beq .Lcarefully
  /* One bit tells what may be young. To remember a slot needlessly does no harm. */
  ldr r0, [r12]
  tst r0, #IN_IWRAM
  popeq {r0-r2}
  bxeq lr
.Lremember:
  ldrb r0, [r1, r12, lsr #5]!
  cmp r0, #0
  beq .Lfirst_of_its_byte
.Lcard_is_dirty:
  mov r12, r12, lsr #2
  and r12, r12, #7
  mov r2, #1
  orr r0, r0, r2, lsl r12
  strb r0, [r1]
.Ldone:
  pop {r0-r2}
  bx lr

.Lfirst_of_its_byte:
  ldr r2, =pit_pool
  ldr r0, [r2]
  ldr r2, [r2, #PAGES]
  sub r0, r12, r0
  mov r0, r0, lsr #9
  add r2, r2, r0, lsl #3
  ldrb r2, [r2, #PAGE_FLAGS]
  mov r0, #0
  tst r2, #IS_DIRTY
  bne .Lcard_is_dirty
.Lin_c:
  push {r3, lr}
  mov r0, r12
  bl pit_barrier
  pop {r3, lr}
  b .Ldone

.Lcarefully:
  ldr r2, =pit_current
  ldmia r2, {r0, r1}
  sub r0, r0, #2
  rsb r0, r0, r12, lsl #1
  cmp r1, r0, lsr #3
  bhi .Ldone /* the slot is young */
  ldr r1, [r12]
  ldr r0, [r2]
  rsb r0, r0, r1, lsl #1
  ldr r1, [r2, #4]
  cmp r1, r0, ror #3
  ldrhi r1, [r2, #REMEMBERED_ORIGIN]
  bhi .Lremember
  ldr r2, [r2, #IS_MARKING]
  cmp r2, #0
  beq .Ldone
  b .Lin_c

/* pit_current's remembered_origin while the nursery is in IWRAM and nothing is being marked, and else zero. */
  .global pit_quick_origin
pit_quick_origin:
.Lquick_origin: .word 0
  .pool
  .size pit_barrier_in_r12, . - pit_barrier_in_r12
