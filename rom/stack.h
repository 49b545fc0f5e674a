/* The stack of Pit calls on the console: what rom/calls.s, rom/frames.c and rom/segments.c share. */
#ifndef PIT_ROM_STACK_H
#define PIT_ROM_STACK_H

#include <stdint.h>

/* A call that is waiting: its frame starts at `stack`. */
typedef struct {
  uint32_t *stack;
  uint32_t return_address;
} Position;

extern Position pit_last_call;

/* A function that moves to a new segment takes this many words of its caller's frame along, for its arguments. The
 * caller's Position follows them. Keep in step with rom/calls.s and toolchain/targets/gba/backend/stack.py. */
#define MOVED_ARGUMENT_WORDS 8

/* Where such a function returns to: Thumb code, and then the same for ARM. */
extern const char pit_segment_return[];
#define SEGMENT_RETURN_FROM_THUMB 1
#define SEGMENT_RETURN_FROM_ARM 4

/* The size of the Pit frame that made this call. */
uint32_t pit_frame_words(uint32_t return_address);

/* Visits every word from this one to the top of the stack, through all segments. */
void pit_visit_stack_words(const uint32_t *word, void (*visit)(uint32_t word));
/* The bottom of the stack proper, if calls have moved on to a segment and left this much of it unused. Else null. */
void *pit_idle_stack(uint32_t bytes);

#endif
