/* memcpy, memmove, memset and memcmp, as ARM code in IWRAM. They may store single bytes, so keep them away from video
 * memory. */

#include "macros.inc"

#define SHORTEST_SHIFTED 12 /* bytes that are worth saving registers for */

/* Copies upwards, reading each piece before it writes it, which memmove relies on. */
routine memcpy
  .cfi_startproc
  mov r12, r0
  eor r3, r0, r1
  tst r3, #3
  bne .Lunlike
.Lalign:
  tst r1, #3
  beq .Laligned
  subs r2, r2, #1
  bxlo lr
  ldrb r3, [r1], #1
  strb r3, [r12], #1
  b .Lalign
.Laligned:
  cmp r2, #64
  blo .Lcopy_words
  push {r4-r10}
  frame 28, r4=-28, r7=-16
  sub r2, r2, #32
1:
  ldmia r1!, {r3-r10}
  stmia r12!, {r3-r10}
  subs r2, r2, #32
  bhs 1b
  add r2, r2, #32
  pop {r4-r10}
  frame 0
.Lcopy_words:
  subs r2, r2, #4
  ldrhs r3, [r1], #4
  strhs r3, [r12], #4
  bhi .Lcopy_words
  bxeq lr
  add r2, r2, #4
.Lcopy_bytes:
  subs r2, r2, #1
  ldrbhs r3, [r1], #1
  strbhs r3, [r12], #1
  bhi .Lcopy_bytes
  bx lr

  /* The CPU has no unaligned load, so each word is put together from two. */
.Lunlike:
  cmp r2, #SHORTEST_SHIFTED
  blo .Lcopy_bytes
1:
  tst r12, #3
  ldrbne r3, [r1], #1
  strbne r3, [r12], #1
  subne r2, r2, #1
  bne 1b
  push {r4-r6}
  frame 12, r4=-12
  and r4, r1, #3
  sub r1, r1, r4
  lsl r4, r4, #3
  rsb r5, r4, #32
  ldr r3, [r1]
  sub r2, r2, #4
2:
  lsr r6, r3, r4
  ldr r3, [r1, #4]!
  orr r6, r6, r3, lsl r5
  str r6, [r12], #4
  subs r2, r2, #4
  bhs 2b
  add r1, r1, r4, lsr #3
  add r2, r2, #4
  pop {r4-r6}
  frame 0
  b .Lcopy_bytes
  .cfi_endproc
  .size memcpy, . - memcpy

routine memmove
  sub r3, r0, r1
  cmp r3, r2
  bhs memcpy
  orr r3, r0, r1
  orr r3, r3, r2
  tst r3, #3
  bne 2f
1:
  subs r2, r2, #4
  ldr r3, [r1, r2]
  str r3, [r0, r2]
  bne 1b
  bx lr
2:
  subs r2, r2, #1
  ldrb r3, [r1, r2]
  strb r3, [r0, r2]
  bne 2b
  bx lr
  .size memmove, . - memmove

routine memset
  mov r12, r0
  and r1, r1, #0xFF
  orr r1, r1, r1, lsl #8
  orr r1, r1, r1, lsl #16
  mov r3, r1
1:
  tst r12, #3
  beq 2f
  subs r2, r2, #1
  bxlo lr
  strb r1, [r12], #1
  b 1b
2:
  subs r2, r2, #16
  stmiahs r12!, {r1, r3}
  stmiahs r12!, {r1, r3}
  bhi 2b
  /* The low four bits of the count are intact; each moves into a flag. */
  lsls r2, r2, #29
  stmiacs r12!, {r1, r3}
  strmi r1, [r12], #4
  lsls r2, r2, #2
  strhcs r1, [r12], #2
  strbmi r1, [r12]
  bx lr
  .size memset, . - memset

routine memcmp
  subs r2, r2, #1
  movlo r0, #0
  bxlo lr
  ldrb r3, [r0], #1
  ldrb r12, [r1], #1
  subs r3, r3, r12
  beq memcmp
  mov r0, r3
  bx lr
  .size memcmp, . - memcmp
