/* A first try at a pattern: one way of matching at a time, in order of preference. It is several times quicker than
 * matcher.c on everyday patterns, and gives up before it can become slower on the others. */
#include "library/matcher.h"

#define MOST_CHOICES 24
#define FIRST_STEPS 128
#define STEPS_FOR_EACH_CHARACTER 16

/* An instruction still to be tried at each position from `last` down to `first`; or PIT_RESTORE with a bound's number,
 * and its old value. */
typedef struct {
  uint32_t index, first, last;
} Choice;

/* Whether the fork at that index goes round a single ONE_OF for as long as it can, as in `\d+` and `.*`. */
PIT_INLINE bool is_run(const uint32_t *code, uint32_t fork, uint32_t preferred) {
  if (pit_opcode_of(code[preferred]) != ONE_OF) return false;
  return preferred + 1 == fork || code[preferred + 1] == pit_instruction(JUMP, fork);
}

/* A pattern is in ROM, so the range that held one character is kept for the next. */
PIT_INLINE uint32_t end_of_run(const PitPattern *pattern, uint32_t instruction, const uint8_t *characters,
                               PitBounds rest) {
  const uint32_t *range;
  while (rest.start < rest.end && (range = pit_range_holding(pattern, instruction, characters[rest.start]))) {
    uint32_t low = range[0], width = range[1] - low;
    while (++rest.start < rest.end && characters[rest.start] - low <= width) continue;
  }
  return rest.start;
}

PIT_WARM_LONG PitAttempt pit_try_pattern(const PitPattern *pattern, const uint8_t *characters, PitBounds range,
                                         uint32_t *bounds) {
  Choice choices[1 + MOST_CHOICES], *top = choices;
  top->index = PIT_RESTORE;
  for (uint32_t i = 0; i < 2 * pattern->group_count; i++) bounds[i] = PIT_UNMATCHED;
  uint32_t steps = 0, furthest = range.start;
  for (uint32_t start = range.start; start <= range.end; start++) {
    if (start < range.end && !pit_might_open(pattern, characters[start])) continue;
    for (uint32_t index = 0, position = start;; steps++) {
      uint32_t instruction = pattern->code[index++];
      uint32_t opcode = pit_opcode_of(instruction), argument = pit_argument_of(instruction);
      if (opcode <= ONE_OF) {
        if (position < range.end && pit_accepts(pattern, instruction, characters[position])) {
          position++;
          continue;
        }
      } else if (opcode == PREFER_NEXT || opcode == PREFER_TARGET) {
        uint32_t fork = index - 1, other = opcode == PREFER_NEXT ? argument : index;
        if (opcode == PREFER_TARGET) index = argument;
        if (top->index != other || top->last + 1 != position) {
          if (top == choices + MOST_CHOICES) return PIT_GAVE_UP;
          *++top = (Choice){other, position, position};
        }
        if (!is_run(pattern->code, fork, index)) {
          top->last = position;
          continue;
        }
        top->last = end_of_run(pattern, pattern->code[index], characters, (PitBounds){position, range.end});
        steps += top->last - position;
        position = top->last;
      } else if (opcode == SAVE) {
        if (top == choices + MOST_CHOICES) return PIT_GAVE_UP;
        *++top = (Choice){PIT_RESTORE | argument, bounds[argument], 0};
        bounds[argument] = position;
        continue;
      } else if (opcode == JUMP) {
        index = argument;
        continue;
      } else if (opcode != ANCHOR) {
        return opcode == MATCH ? PIT_MATCHED : PIT_GAVE_UP;
      } else if (argument <= TEXT_END ? position == (argument == TEXT_END ? range.end : 0)
                                      : pit_anchor_holds((PitSpan){characters, range.end, false}, argument, position)) {
        continue;
      }
      if (position > furthest) furthest = position;
      if (steps > FIRST_STEPS + STEPS_FOR_EACH_CHARACTER * (furthest - range.start)) return PIT_GAVE_UP;
      for (; top != choices && top->index & PIT_RESTORE; top--) bounds[top->index & ~PIT_RESTORE] = top->first;
      if (top == choices) break;
      index = top->index;
      position = top->last--;
      if (position == top->first) top--;
    }
    if (pattern->code[1] == pit_instruction(ANCHOR, TEXT_START)) break;
  }
  return PIT_NO_MATCH;
}
