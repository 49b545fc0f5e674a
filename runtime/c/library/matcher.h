/* Running a compiled pattern. toolchain/patterns/encode.py states the same layout for the compiler. */
#ifndef PIT_LIBRARY_MATCHER_H
#define PIT_LIBRARY_MATCHER_H

#include "core/text.h"
#include "library/bounds.h"

#define PIT_PATTERN_MAX_BOUNDS (2 * (1 + 32))
#define PIT_UNMATCHED UINT32_MAX
#define PIT_RESTORE 0x80000000u /* on a matcher's stack */

typedef struct {
  uint32_t group_count; /* the whole match is group 0 */
  uint32_t instruction_count;
  uint32_t thread_count; /* instructions at which a thread can wait */
  uint32_t look_depth;
  uint32_t data_words, name_bytes;
  uint32_t openers[8]; /* a bit for each code point below 256 at which a match might start */
  uint32_t code[];     /* then the data, then the names */
} PitPattern;

enum { CHARACTER, ONE_OF, MATCH, JUMP, PREFER_NEXT, PREFER_TARGET, SAVE, ANCHOR, LOOK };
enum { TEXT_START, TEXT_END, LINE_START, LINE_END, WORD_EDGE, NOT_WORD_EDGE };

PIT_INLINE uint32_t pit_instruction(uint32_t opcode, uint32_t argument) { return argument << 8 | opcode; }
PIT_INLINE uint32_t pit_opcode_of(uint32_t instruction) { return instruction & 0xFF; }
PIT_INLINE uint32_t pit_argument_of(uint32_t instruction) { return instruction >> 8; }

PIT_INLINE bool pit_might_open(const PitPattern *pattern, uint32_t point) {
  return point > 0xFF || pattern->openers[point / 32] >> point % 32 & 1;
}

/* The ends of the range of a ONE_OF that holds the code point, or NULL. */
PIT_INLINE const uint32_t *pit_range_holding(const PitPattern *pattern, uint32_t instruction, uint32_t point) {
  const uint32_t *ranges = pattern->code + pattern->instruction_count + pit_argument_of(instruction);
  for (uint32_t left = *ranges++; left > 0 && ranges[0] <= point; left--, ranges += 2) {
    if (point <= ranges[1]) return ranges;
  }
  return NULL;
}

PIT_INLINE bool pit_accepts(const PitPattern *pattern, uint32_t instruction, uint32_t point) {
  if (pit_opcode_of(instruction) == CHARACTER) return pit_argument_of(instruction) == point;
  return pit_range_holding(pattern, instruction, point);
}

bool pit_anchor_holds(PitSpan text, uint32_t anchor, uint32_t position);

typedef enum { PIT_NO_MATCH, PIT_MATCHED, PIT_GAVE_UP } PitAttempt;

/* As pit_matcher_run, for a narrow text that seems to end where `range` does. */
PitAttempt pit_try_pattern(const PitPattern *pattern, const uint8_t *characters, PitBounds range, uint32_t *bounds);

uint32_t pit_matcher_scratch_words(const PitPattern *pattern);

/* Finds the first match that starts at `from` or later, and writes each group's start and end to `bounds`. */
bool pit_matcher_run(const PitPattern *pattern, PitSpan text, uint32_t from, uint32_t *scratch, uint32_t *bounds);

#endif
