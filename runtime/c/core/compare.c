/* Comparing texts. */
#include "core/hash.h"

PIT_WARM_RARE static uint32_t are_equal_by_points(Value left, Value right) {
  return pit_text_compare(left, right) == 0;
}

PIT_WARM uint32_t pit_same_characters(Value left, Value right) {
  const PitText *first = pit_to_pointer(left), *second = pit_to_pointer(right);
  /* A wide text has an odd word there, and so has a view. */
  if (PIT_RARELY((first->hash | second->hash) & 1)) return are_equal_by_points(left, right);
  return pit_same_words(first, second);
}

PIT_WARM_RARE uint32_t pit_text_equal(Value left, Value right) {
  if (left == right) return true;
  return pit_text_length(left) == pit_text_length(right) ? pit_same_characters(left, right) : false;
}

__attribute__((noinline)) static int compare_any(Value left, Value right) {
  PitSpan first = pit_text_span(left);
  PitSpan second = pit_text_span(right);
  uint32_t shared = first.length < second.length ? first.length : second.length;
  for (uint32_t index = 0; index < shared; index++) {
    int difference = (int)pit_span_at(first, index) - (int)pit_span_at(second, index);
    if (difference) return difference;
  }
  return (int)first.length - (int)second.length;
}

PIT_WARM_LONG int32_t pit_text_compare(Value left, Value right) {
  const uint8_t *these = pit_narrow_characters(left), *those = pit_narrow_characters(right);
  if (PIT_RARELY(!these || !those)) return compare_any(left, right);
  int32_t first_length = (int32_t)pit_text_length(left), surplus = first_length - (int32_t)pit_text_length(right);
  int32_t shared = surplus > 0 ? first_length - surplus : first_length;
  if (!PIT_RARELY(((uintptr_t)these | (uintptr_t)those) % 4)) {
    for (; shared >= 4 && pit_word_at(these) == pit_word_at(those); shared -= 4) {
      these += 4;
      those += 4;
    }
  }
  while (shared--) {
    int32_t difference = *these++ - *those++;
    if (difference) return difference;
  }
  return surplus;
}
