/* The primitives that take a pattern. Patterns are always in ROM, so they need no roots. */
#include "core/array.h"
#include "core/narrow.h"
#include "core/primitives.h"
#include "core/record.h"
#include "core/sink.h"
#include "library/bounds.h"
#include "library/bytes.h"
#include "library/matcher.h"

/* Enough for everyday patterns, and little enough for the GBA's stack. */
#define SMALL_SCRATCH_WORDS 112

__attribute__((noinline)) static bool find_surely(Value text, const PitPattern *pattern, PitBounds range,
                                                  uint32_t *bounds) {
  PIT_ROOTS(&text);
  uint32_t small_scratch[SMALL_SCRATCH_WORDS];
  uint32_t words = pit_matcher_scratch_words(pattern);
  uint32_t *scratch = words <= SMALL_SCRATCH_WORDS ? small_scratch : pit_raw_contents(pit_bytes_new(words * 4));
  PitSpan span = pit_text_span(text);
  span.length = range.end;
  return pit_matcher_run(pattern, span, range.start, scratch, bounds);
}

/* The text seems to end where `range` does. */
PIT_INLINE bool find_match(Value text, const PitPattern *pattern, PitBounds range, uint32_t *bounds) {
  const uint8_t *characters = pit_narrow_characters(text);
  PitAttempt attempt = characters ? pit_try_pattern(pattern, characters, range, bounds) : PIT_GAVE_UP;
  return attempt == PIT_GAVE_UP ? find_surely(text, pattern, range, bounds) : attempt == PIT_MATCHED;
}

PIT_WARM Value pit_match_pattern(Value text, Value pattern_value, Value from, Value to) {
  PitBounds range;
  if (!pit_value_is_text(text) || !pit_has_kind(pattern_value, PIT_PATTERN)) return PIT_NULL;
  if (!pit_read_bounds(from, to, pit_text_length(text), &range)) return PIT_NULL;
  const PitPattern *pattern = pit_raw_contents(pattern_value);
  uint32_t bounds[PIT_PATTERN_MAX_BOUNDS];
  if (!find_match(text, pattern, range, bounds)) return PIT_NULL;
  uint32_t count = 2 * pattern->group_count;
  Value result = pit_filled_array(pit_from_int((int32_t)count), PIT_NULL);
  for (uint32_t i = 0; i < count; i++) {
    if (bounds[i] != PIT_UNMATCHED) pit_array_elements(result)[i] = pit_from_int((int32_t)bounds[i]);
  }
  return result;
}

Value pit_has_named_groups(Value pattern) {
  return pit_from_bool(((const PitPattern *)pit_raw_contents(pattern))->name_bytes);
}

Value pit_name_groups(Value groups, Value pattern_value) {
  const PitPattern *pattern = pit_raw_contents(pattern_value);
  const char *name = (const char *)(pattern->code + pattern->instruction_count + pattern->data_words);
  Value named = PIT_NULL;
  PIT_ROOTS(&groups, &named);
  named = pit_record_new();
  for (uint32_t group = 0; group < pattern->group_count; group++, name += pit_c_length(name) + 1) {
    if (!*name) continue;
    Value key = pit_text_from_c(name);
    pit_record_set(named, key, pit_array_elements(groups)[group]);
  }
  return named;
}
