/* Filling, copying and joining new arrays with `ldm` and `stm`. runtime/c/core/array.c has the same in C, for a PC.
 *
 * Most loops work downwards, four words at a time, with no test for a remainder. So they may spill over into the three
 * words of an array's prefix, which are written last. Lengths are tagged, and so are twice the number of elements.
 */

#include "macros.inc"

#define PREFIX_BYTES 12
#define EMPTY_HEADER (3 << 6 | 2)
#define LONGEST_YOUNG (2 * 1016) /* under PIT_LARGE_OBJECT_BYTES, and an immediate */
#define SHORTEST_WIDE (2 * 40)   /* worth saving registers for */

/* Value pit_filled_array(length, element) */
routine pit_filled_array
  .cfi_startproc
  ldr r12, =pit_nursery
  ldmia r12, {r2, r3}
  add r2, r2, #PREFIX_BYTES
  sub r3, r3, r0, lsl #1
  cmp r2, r3
  bgt .Lno_room_to_fill
  add r3, r2, r0, lsl #1
  cmp r0, #SHORTEST_WIDE
  bhs .Llong
  str r3, [r12]
.Lfill: /* from r3 down to r2 */
  mov r12, r1
  cmp r3, r2
1:
  stmdbhi r3!, {r1, r12}
  stmdbhi r3!, {r1, r12}
  cmp r3, r2
  bhi 1b
  mov r1, r0, lsl #5
  add r1, r1, #EMPTY_HEADER
  mov r12, r0
  sub r0, r2, #PREFIX_BYTES - 1
  mov r3, r0
  stmdb r2, {r1, r3, r12}
  bx lr

.Llong:
  cmp r0, #LONGEST_YOUNG
  strls r3, [r12]
  bls .Lfill_widely
.Lno_room_to_fill:
  push {r0, r1, lr}
  frame 12, lr=-4
  add r1, sp, #4
  bl pit_room_to_fill
  mov r2, r0
  pop {r0, r1, lr}
  frame 0
  add r3, r2, r0, lsl #1
.Lfill_widely:
  push {r4-r6}
  frame 12, r4=-12
  mov r4, r1
  mov r5, r1
  mov r6, r1
  mov r12, r1
  add r2, r2, #60
1:
  cmp r3, r2
  .rept 3
  stmdbhi r3!, {r1, r4-r6, r12}
  .endr
  bhi 1b
  sub r2, r2, #60
  pop {r4-r6}
  frame 0
  b .Lfill
  .cfi_endproc
  .pool
  .size pit_filled_array, . - pit_filled_array

/* Value pit_copy_range(source, from, length, room) */
routine pit_copy_range
  .cfi_startproc
  push {r4-r6, lr}
  frame 16, lr=-4, r4=-16
  add r3, r3, r2
  ldr r12, =pit_nursery
  ldmia r12, {r4, r5}
  add r4, r4, #PREFIX_BYTES
  add r6, r4, r3, lsl #1
  cmp r6, r5
  cmpls r3, #LONGEST_YOUNG
  bhi .Lno_room_to_copy
  str r6, [r12]
.Lcopy: /* to the elements at r4 */
  ldr r0, [r0, #3]
  add r1, r1, r2
  add r1, r0, r1, lsl #1
  add r1, r1, #PREFIX_BYTES - 1
  add r0, r4, r2, lsl #1
  cmp r0, r4
1:
  ldmdbhi r1!, {r5, r6, r12, lr}
  stmdbhi r0!, {r5, r6, r12, lr}
  cmp r0, r4
  bhi 1b
  mov r0, r3, lsl #5
  add r0, r0, #EMPTY_HEADER
  sub r1, r4, #PREFIX_BYTES - 1
  stmdb r4, {r0-r2}
  mov r0, r1
  pop {r4-r6, lr}
  frame 0
  bx lr

.Lno_room_to_copy:
  push {r0-r3}
  frame 32, lr=-4, r4=-16
  mov r0, r3
  mov r1, sp
  bl pit_room_to_copy
  mov r4, r0
  pop {r0-r3}
  frame 16, lr=-4, r4=-16
  b .Lcopy
  .cfi_endproc
  .pool
  .size pit_copy_range, . - pit_copy_range

/* Copies the elements of `items`, whose length is in `length`, to end at r12. It leaves r12 at their start. */
.macro copy_down items, length
  add \items, \items, \length, lsl #1
  add \items, \items, #PREFIX_BYTES - 1
  sub \length, r12, \length, lsl #1
  cmp r12, \length
1:
  ldmdbhi \items!, {r5-r7, lr}
  stmdbhi r12!, {r5-r7, lr}
  cmp r12, \length
  bhi 1b
  mov r12, \length
.endm

/* Value pit_concatenate(first, second, room) */
routine pit_concatenate
  .cfi_startproc
  push {r4-r7, lr}
  frame 20, lr=-4, r4=-20, r7=-8
  ldr r0, [r0, #3]
  ldr r1, [r1, #3]
  ldr r3, [r0, #7]
  ldr r4, [r1, #7]
  add r5, r3, r4
  add r6, r5, r2
  ldr lr, =pit_nursery
  ldmia lr, {r7, r12}
  add r7, r7, #PREFIX_BYTES
  subs r12, r12, r7
  cmphs r12, r6, lsl #1
  rsbshs r12, r6, #LONGEST_YOUNG
  poplo {r4-r7, lr}
  ldrlo r12, =pit_concatenate_slowly
  bxlo r12
  add r12, r7, r6, lsl #1
  str r12, [lr]
  add r12, r7, r5, lsl #1
  mov r2, r6, lsl #5
  push {r5}
  frame 24, lr=-4, r4=-20, r7=-8
  copy_down r1, r4
  copy_down r0, r3
  pop {r4}
  frame 20, lr=-4, r4=-20, r7=-8
  add r2, r2, #EMPTY_HEADER
  sub r0, r12, #PREFIX_BYTES - 1
  mov r3, r0
  stmdb r12, {r2-r4}
  pop {r4-r7, lr}
  frame 0
  bx lr
  .cfi_endproc
  .pool
  .size pit_concatenate, . - pit_concatenate

/* Value pit_take_joined(first, second, from, length), for a first array that is the last object in the nursery */
routine pit_take_joined
  .cfi_startproc
  push {r4-r6, lr}
  frame 16, lr=-4, r4=-16
  ldr r0, [r0, #3]
  ldr lr, =pit_nursery
  ldmia lr, {r4, r6, r12}
  ldr r5, [r0, #-1]
  sub r4, r4, r5, lsr #4 /* where it would then start, unless it is stone */
  sub r5, r0, #1
  cmp r4, r5
  bne .Ljoin_slowly
  cmp r4, r12
  ldr r5, [r0, #7]
  add r12, r4, #PREFIX_BYTES
  add r12, r12, r5, lsl #1
  add r5, r5, r3
  add r4, r12, r3, lsl #1
  cmphs r6, r4
  rsbshs r6, r5, #LONGEST_YOUNG
  blo .Ljoin_slowly
  str r4, [lr]
  mov r4, r5, lsl #5
  add r4, r4, #EMPTY_HEADER
  str r4, [r0, #-1]
  str r5, [r0, #7]
  ldr r1, [r1, #3]
  add r1, r1, #PREFIX_BYTES - 1
  add r1, r1, r2, lsl #1
  /* This copy must be exact, so two bits of the length move into flags. */
  lsls r2, r3, #30
  ldmiacs r1!, {r2, r4}
  stmiacs r12!, {r2, r4}
  ldrmi r2, [r1], #4
  strmi r2, [r12], #4
  lsrs r3, r3, #3
1:
  ldmiane r1!, {r2, r4-r6}
  stmiane r12!, {r2, r4-r6}
  subsne r3, r3, #1
  bne 1b
  pop {r4-r6, lr}
  frame 0
  bx lr

.Ljoin_slowly:
  frame 16, lr=-4, r4=-16
  pop {r4-r6, lr}
  frame 0
  ldr r12, =pit_take_joined_slowly
  bx r12
  .cfi_endproc
  .pool
  .size pit_take_joined, . - pit_take_joined
