/* Finding one text in another. */
#include "library/search.h"

#include "core/hash.h"
#include "core/primitives.h"
#include "library/bounds.h"

#define HASH_BASE 257u
#define LONGEST_COMPARED 16 /* a longer target is found by its hash */

static bool stands_at(PitSpan text, PitSpan target, uint32_t start) {
  for (uint32_t i = 0; i < target.length; i++) {
    if (pit_span_at(text, start + i) != pit_span_at(target, i)) return false;
  }
  return true;
}

PIT_INLINE bool are_same_bytes(const uint8_t *these, const uint8_t *those, uint32_t count) {
  for (const uint8_t *end = these + count; these != end;) {
    if (*these++ != *those++) return false;
  }
  return true;
}

PIT_INLINE uint32_t locate_in_wide(PitSpan text, PitSpan target, uint32_t from) {
  const uint32_t *points = (const void *)text.characters;
  for (uint32_t first = pit_span_at(target, 0), last = text.length - target.length; from <= last; from++) {
    if (points[from] == first && stands_at(text, target, from)) return from;
  }
  return PIT_NOWHERE;
}

/* Rabin and Karp's method: a rolling hash keeps repetitive texts from costing the product of the two lengths. */
__attribute__((noinline)) static uint32_t locate_by_hash(Value source, Value sought, uint32_t from) {
  PitSpan text = pit_text_span(source);
  PitSpan target = pit_text_span(sought);
  if (target.length > text.length - from) return PIT_NOWHERE;
  if (text.wide && target.length - 1 < LONGEST_COMPARED) return locate_in_wide(text, target, from);
  uint32_t wanted = 0;
  uint32_t window = 0;
  uint32_t oldest_weight = 1;
  for (uint32_t i = 0; i < target.length; i++) {
    wanted = wanted * HASH_BASE + pit_span_at(target, i);
    window = window * HASH_BASE + pit_span_at(text, from + i);
    oldest_weight *= HASH_BASE;
  }
  for (uint32_t start = from;; start++) {
    if (window == wanted && stands_at(text, target, start)) return start;
    if (start + target.length == text.length) return PIT_NOWHERE;
    window = window * HASH_BASE + pit_span_at(text, start + target.length) - pit_span_at(text, start) * oldest_weight;
  }
}

PIT_WARM_LONG uint32_t pit_locate(Value text, Value target, uint32_t from) {
  const uint8_t *characters = pit_narrow_characters(text), *wanted = pit_narrow_characters(target);
  uint32_t rest = pit_text_length(target) - 1;
  if (!characters || !wanted || rest >= LONGEST_COMPARED) return locate_by_hash(text, target, from);
  if (from + rest >= pit_text_length(text)) return PIT_NOWHERE;
  const uint8_t *next = characters + from, *end = characters + pit_text_length(text) - rest;
  for (uint32_t first = *wanted++ * PIT_EACH_BYTE; next != end && (next = pit_find_byte(next, end, first)) != end;) {
    if (are_same_bytes(++next, wanted, rest)) return (uint32_t)(next - 1 - characters);
  }
  return PIT_NOWHERE;
}

PIT_INLINE bool are_texts(Value first, Value second) { return pit_value_is_text(first) && pit_value_is_text(second); }

PIT_INLINE Value position_or_null(uint32_t found) {
  return found == PIT_NOWHERE ? PIT_NULL : pit_from_int((int32_t)found);
}

PIT_WARM Value pit_search_text(Value text, Value target, Value from) {
  uint32_t start;
  if (!are_texts(text, target) || !pit_read_position(from, 0, pit_text_length(text), &start)) return PIT_NULL;
  return position_or_null(pit_locate(text, target, start));
}

PIT_WARM_RARE static Value search_wide(Value text, uint32_t point, uint32_t from) {
  return position_or_null(locate_by_hash(text, pit_ascii_text(point), from));
}

PIT_WARM Value pit_search_ascii(Value text, Value point, Value from) {
  const uint8_t *characters = pit_narrow_characters(text);
  if (PIT_RARELY(!characters)) return search_wide(text, (uint32_t)point >> 1, (uint32_t)from >> 1);
  const uint8_t *end = characters + pit_text_length(text);
  const uint8_t *found = pit_find_byte(characters + pit_to_int(from), end, ((uint32_t)point >> 1) * PIT_EACH_BYTE);
  return found == end ? PIT_NULL : pit_from_int((int32_t)(found - characters));
}

/* Replaces every match in one pass, straight into the nursery. Null unless all three are narrow texts, and short. */
PIT_WARM_LONG Value pit_replace_text(Value text, Value target, Value replacement) {
  if (!are_texts(text, target) || !pit_value_is_text(replacement)) return PIT_NULL;
  const uint8_t *next = pit_narrow_characters(text), *wanted = pit_narrow_characters(target);
  const uint8_t *filling = pit_narrow_characters(replacement);
  uint32_t length = pit_text_length(text), rest = pit_text_length(target) - 1;
  if (!next || !wanted || !filling || rest >= LONGEST_COMPARED || !pit_has_room_for_text(length)) return PIT_NULL;
  uint8_t *to = pit_next_characters();
  uint32_t first = *wanted++;
  for (const uint8_t *end = next + length; next != end;) {
    uint32_t point = *next++;
    if (!PIT_RARELY(point == first) || (uint32_t)(end - next) < rest || !are_same_bytes(next, wanted, rest)) {
      *to++ = (uint8_t)point;
      continue;
    }
    length += pit_text_length(replacement) - rest - 1;
    if (!pit_has_room_for_text(length)) return PIT_NULL;
    to = pit_copy_bytes(to, filling, pit_text_length(replacement));
    next += rest;
  }
  return pit_take_written_text(length);
}

__attribute__((noinline)) static bool text_stands_at(Value text, Value target, uint32_t start) {
  return stands_at(pit_text_span(text), pit_text_span(target), start);
}

PIT_INLINE Value has_at_edge(Value text, Value target, bool at_end) {
  uint32_t length = pit_text_length(target);
  if (length > pit_text_length(text)) return PIT_FALSE;
  uint32_t start = at_end ? pit_text_length(text) - length : 0;
  const uint8_t *whole = pit_narrow_characters(text), *part = pit_narrow_characters(target);
  if (PIT_RARELY(!whole || !part)) return pit_from_bool(text_stands_at(text, target, start));
  return pit_from_bool(are_same_bytes(whole + start, part, length));
}

PIT_WARM_RARE static Value starts_with_any(Value text, Value prefix) { return has_at_edge(text, prefix, false); }

PIT_WARM Value pit_starts_with(Value text, Value prefix) {
  const PitText *whole = pit_to_pointer(text), *part = pit_to_pointer(prefix);
  if (!part->length || part->length > whole->length) return pit_from_bool(!part->length);
  if (PIT_RARELY((whole->hash | part->hash) & 1)) return starts_with_any(text, prefix);
  return pit_from_bool(pit_same_words(whole, part));
}

PIT_WARM Value pit_ends_with(Value text, Value suffix) { return has_at_edge(text, suffix, true); }
