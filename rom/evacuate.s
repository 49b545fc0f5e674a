/* The inner loop of a minor collection: pit_forward_slots of runtime/c/heap/evacuate.c, with pit_move's work inline for
 * short objects. It keeps its state in registers and a condition in the carry flag, as GCC cannot.
 */

#include "macros.inc"

/* The fields of pit_minor that follow young_key, last_young, staying_end and watermark. */
#define SPACE_TOP 16 /* then space_limit */
#define OLD_TOP 24   /* then old_limit */
#define SPACE 32
#define PENDING 40
#define OVERFLOW_BYTES 44

#define KIND_AND_TAG 63
#define ARRAY 2
#define RAW 32
#define STONE 0x80000000
#define MOST_FIELDS 8
#define MOST_RAW_WORDS 128 /* under COARSE_BYTES */

young_key .req r4
last_young .req r5
minor .req r6
staying_end .req r7
watermark .req r8
slot .req r9
end .req r10
copy .req r11

/* Sets the carry flag if the value points to a young object. */
.macro test_young value, condition=al
  rsb r3, young_key, \value, lsl #1
  cmp\condition last_young, r3, ror #3
.endm

/* void pit_forward_slots(slot, end, drains, later) */
routine pit_forward_slots
  push {r1-r11, lr}
  ldr minor, =pit_minor
  ldmia minor, {young_key, last_young, staying_end, watermark}
  mov slot, r0
  mov end, r1
  cmp slot, end
  beq .Ldrain
.Lscan:
  ldr r2, [slot], #4
  test_young r2
  cmpcc slot, end
  bcc .Lscan
  cmp last_young, r3, ror #3
  bcc .Ldrain

  /* The object is in r0, and its header in r1. */
  bic r0, r2, #STONE
  ldr r1, [r0, #-1]!
  tst r1, #3
  bne .Lnot_plain
  cmp r0, staying_end
  blo .Lmay_stay
.Lplain:
  bic r3, r1, #STONE
  ldr r3, [r3] /* PitShape.words */
.Lmeasured:
  cmp r3, #MOST_FIELDS + 1
  bhi .Lin_c
.Lshort:
  cmp r0, watermark
  addhs r12, minor, #SPACE_TOP
  addlo r12, minor, #OLD_TOP
.Lplace:
  ldmia r12, {copy, lr}
  add r2, copy, r3, lsl #2
  cmp r2, lr
  bhi .Lfull
  str r2, [r12]
  str r1, [copy]
  add r2, copy, #3
  str r2, [r0]
  rsb r3, r3, #MOST_FIELDS + 1
  cmn r3, #0 /* clears the carry flag */
  add pc, pc, r3, lsl #4
  nop
  .irp field, 8, 7, 6, 5, 4, 3, 2, 1
  ldr r2, [r0, #4 * \field]
  str r2, [copy, #4 * \field]
  test_young r2, cc
  .endr
  ldrcs r2, [minor, #PENDING]
  strcs r2, [r0, #4]
  strcs r0, [minor, #PENDING]
  /* A stone record's table, whose slot has a bit to keep, does not come this way. */
  add r2, copy, #1
  and r1, r1, #KIND_AND_TAG
  cmp r1, #ARRAY
  streq r2, [copy, #4] /* its items */
.Lmoved:
  str r2, [slot, #-4]
  cmp slot, #FAST_NURSERY
  blo .Lremember
.Lnext:
  cmp slot, end
  blo .Lscan

.Ldrain:
  ldr r0, [minor, #PENDING]
  ldr r1, [sp, #4]
  cmp r0, #0
  cmpne r1, #0
  beq .Lnext_run
  ldmia r0, {r1, r2}
  str r2, [minor, #PENDING]
  ldr r0, [r1, #-3]!
  add slot, r1, #4
  bic r0, r0, #STONE
  tst r0, #2
  bne .Lsized
  tst r0, #1
  ldrne r0, [r0, #3] /* PitTable.shape */
  ldr r0, [r0]
  add end, r1, r0, lsl #2
  b .Lscan
.Lsized:
  mov r2, r0, lsr #6
  add end, r1, r2, lsl #2
  tst r0, #15 << 2
  bne .Lscan
  ldr r2, [r1, #8] /* an array's length, which is zero if it is outgrown */
  cmp r2, #0
  addne slot, r1, #12
  addne end, slot, r2, lsl #1
  b .Lscan

.Lnext_run:
  ldmia sp, {r1-r3}
  cmp r3, #0
  addeq sp, sp, #12
  popeq {r4-r11, lr}
  bxeq lr
1:
  lsrs r3, r3, #1
  add r1, r1, #4
  bcc 1b
  sub slot, r1, #4
2:
  tst r3, #1
  lsrne r3, r3, #1
  addne r1, r1, #4
  bne 2b
  mov end, r1
  stmia sp, {r1-r3}
  b .Lscan

.Lremember:
  test_young r2
  bcc .Lnext
  sub r12, slot, #4
  bl pit_barrier_in_r12
  b .Lnext

.Lmay_stay:
  ldr r3, [minor, #SPACE]
  cmp r0, r3
  bhs .Lmoved
  b .Lplain

.Lfull:
  add r2, minor, #OLD_TOP
  cmp r12, r2
  movne r12, r2
  ldrne r2, [minor, #OVERFLOW_BYTES]
  addne r2, r2, r3, lsl #2
  strne r2, [minor, #OVERFLOW_BYTES]
  bne .Lplace
  and r2, r1, #KIND_AND_TAG
  cmp r2, #ARRAY
  addeq r2, r0, #1
  streq r2, [r0, #4]
  b .Lin_c

.Lnot_plain:
  and r3, r1, #3
  cmp r3, #3
  andeq r2, r2, #STONE /* a husk */
  addeq r2, r2, r1
  subeq r2, r2, #2
  beq .Lmoved
  tst r1, #1
  tsteq r2, #STONE
  bne .Lin_c
  cmp r0, staying_end
  bhs 1f
  ldr r3, [minor, #SPACE]
  cmp r0, r3
  bhs .Lmoved
1:
  bic r3, r1, #STONE
  mov r3, r3, lsr #6
  tst r1, #RAW
  bne .Lraw
  tst r1, #KIND_AND_TAG - ARRAY
  bne .Lmeasured
  /* An array must hold its own elements and be full, so that all of its words are values. */
  ldmib r0, {r2, r12}
  sub r2, r2, #1
  add r12, r12, #2 * 3
  cmp r2, r0
  cmpeq r12, r3, lsl #1
  bne .Lin_c
  /* Its pointer to itself is put aside, so as not to pass for one that needs following. */
  cmp r3, #MOST_FIELDS + 1
  strls r12, [r0, #4]
  bls .Lshort
.Lin_c:
  bl pit_move
  ldr r2, [slot, #-4]
  and r2, r2, #STONE
  add r2, r2, r0
  add r2, r2, #1
  b .Lmoved

.Lraw:
  cmp r0, watermark
  addhs r12, minor, #SPACE_TOP
  addlo r12, minor, #OLD_TOP
  ldmia r12, {copy, lr}
  add r2, copy, r3, lsl #2
  cmp r2, lr
  cmpls r3, #MOST_RAW_WORDS
  bhi .Lin_c
  str r2, [r12]
1:
  subs r3, r3, #1
  ldr r2, [r0, r3, lsl #2]
  str r2, [copy, r3, lsl #2]
  bne 1b
  add r2, copy, #3
  str r2, [r0]
  add r2, copy, #1
  b .Lmoved
  .pool
  .size pit_forward_slots, . - pit_forward_slots
