/* The intrinsics that look at a text one code point at a time: classes, case and trimming. */
#include "core/narrow.h"
#include "library/unicode.h"
#include "platform.h"

#define LETTERS 26

static bool is_character(Value value) { return pit_value_is_text(value) && pit_text_length(value) == 1; }

Value pit_character_of(Value value) {
  if (pit_value_is_text(value) && pit_text_length(value) > 0) return pit_text_from_code_point(pit_text_at(value, 0));
  if (!pit_is_int(value) || !pit_point_is_valid((uint32_t)pit_to_int(value))) return PIT_EMPTY_TEXT;
  return pit_text_from_code_point((uint32_t)pit_to_int(value));
}

PIT_WARM Value pit_first_codepoint(Value text) {
  if (!pit_value_is_text(text) || pit_text_length(text) == 0) return PIT_NULL;
  return pit_from_int((int32_t)pit_text_at(text, 0));
}

Value pit_sole_codepoint(Value text) { return is_character(text) ? pit_first_codepoint(text) : PIT_NULL; }

PIT_INLINE uint32_t point_in(Value point) { return (uint32_t)pit_to_int(point); }

Value pit_digit_value(Value point) {
  return point != PIT_NULL && point_in(point) - '0' < 10 ? point - pit_from_int('0') : PIT_NULL;
}

Value pit_is_letter(Value point) { return pit_from_bool(point != PIT_NULL && pit_point_is_letter(point_in(point))); }

Value pit_is_lower(Value point) { return pit_from_bool(point != PIT_NULL && pit_point_is_lower(point_in(point))); }

Value pit_is_space(Value point) { return pit_from_bool(point != PIT_NULL && pit_point_is_space(point_in(point))); }

Value pit_lower_point(Value point) {
  return point == PIT_NULL ? PIT_NULL : pit_from_int((int32_t)pit_point_lower(point_in(point)));
}

Value pit_upper_point(Value point) {
  return point == PIT_NULL ? PIT_NULL : pit_from_int((int32_t)pit_point_upper(point_in(point)));
}

Value pit_is_upper(Value point) { return pit_from_bool(pit_lower_point(point) != point); }

Value pit_is_whitespace(Value value) {
  if (!pit_value_is_text(value)) return PIT_FALSE;
  PitSpan span = pit_text_span(value);
  for (uint32_t i = 0; i < span.length; i++) {
    if (!pit_point_is_space(pit_span_at(span, i))) return PIT_FALSE;
  }
  return pit_from_bool(span.length > 0);
}

/* `first` is the first of the ASCII letters that change. */
PIT_INLINE uint32_t in_other_case(uint32_t point, uint32_t first) {
  if (point < 128) return point - first < LETTERS ? point ^ 32 : point;
  return first == 'a' ? pit_point_upper(point) : pit_point_lower(point);
}

__attribute__((noinline)) static Value change_case(Value text, uint32_t first) {
  if (!pit_value_is_text(text)) return PIT_NULL;
  PitSpan span = pit_text_span(text);
  bool changes = false;
  bool wide = false;
  for (uint32_t i = 0; i < span.length; i++) {
    uint32_t point = pit_span_at(span, i);
    uint32_t changed = in_other_case(point, first);
    changes |= changed != point;
    wide |= changed > 0xFF;
  }
  if (!changes) return text;
  PIT_ROOTS(&text);
  Value result = pit_text_new(span.length, wide);
  span = pit_text_span(text);
  for (uint32_t i = 0; i < span.length; i++) pit_text_put(result, i, in_other_case(pit_span_at(span, i), first));
  return pit_text_finish(result);
}

/* Flips the case of the 26 letters from `first`, four characters at a time. Null unless it is a longer ASCII text. */
PIT_WARM_LONG static Value change_ascii_case(Value text, uint32_t first) {
  if (!pit_value_is_text(text) || pit_text_length(text) < 2) return PIT_NULL;
  const uint8_t *characters = pit_narrow_characters(text);
  uint32_t length = pit_text_length(text);
  if (!characters || !pit_has_room_for_text(length)) return PIT_NULL;
  if ((uintptr_t)characters % 4) characters = memcpy(pit_next_characters(), characters, length);
  const uint32_t *from = (const void *)characters;
  uint32_t *to = (void *)pit_next_characters();
  uint32_t all_bits = 0, all_flips = 0;
  for (int32_t bits = (int32_t)length * 8; bits > 0; bits -= 32) {
    uint32_t word = *from++;
    if (bits < 32) word &= UINT32_MAX >> (32 - bits);
    /* A byte's top bit is set by the first sum from the first letter on, and by the second after the last. */
    uint32_t from_first = word + PIT_EACH_BYTE * (128 - first), after_last = from_first - PIT_EACH_BYTE * LETTERS;
    uint32_t flips = ((from_first ^ after_last) & PIT_EACH_BYTE * 128) >> 2;
    all_bits |= word;
    all_flips |= flips;
    *to++ = word ^ flips;
  }
  if (all_bits & PIT_EACH_BYTE * 128) return PIT_NULL;
  return all_flips ? pit_take_narrow_text(length) : text;
}

PIT_WARM Value pit_lower_text(Value text) {
  Value result = change_ascii_case(text, 'A');
  return result != PIT_NULL ? result : change_case(text, 'A');
}

PIT_WARM Value pit_upper_text(Value text) {
  Value result = change_ascii_case(text, 'a');
  return result != PIT_NULL ? result : change_case(text, 'a');
}

static bool is_among(uint32_t point, Value rejects) {
  PitSpan span = pit_text_span(rejects);
  for (uint32_t i = 0; i < span.length; i++) {
    if (pit_span_at(span, i) == point) return true;
  }
  return false;
}

PIT_INLINE bool is_rejected(uint32_t point, Value rejects) {
  return rejects == PIT_NULL ? pit_point_is_space(point) : is_among(point, rejects);
}

__attribute__((noinline)) static Value trim_any(Value text, Value rejects) {
  PitSpan span = pit_text_span(text);
  uint32_t start = 0;
  uint32_t end = span.length;
  while (start < end && is_rejected(pit_span_at(span, start), rejects)) start++;
  while (start < end && is_rejected(pit_span_at(span, end - 1), rejects)) end--;
  return pit_text_slice(text, start, end);
}

PIT_INLINE bool is_in_set(uint32_t byte, const uint8_t *set, uint32_t count) {
  while (count--) {
    if (set[count] == byte) return true;
  }
  return false;
}

PIT_WARM static Value trim_set(Value text, Value rejects) {
  if (!pit_value_is_text(rejects)) return PIT_NULL;
  const uint8_t *characters = pit_narrow_characters(text), *set = pit_narrow_characters(rejects);
  if (!characters || !set) return trim_any(text, rejects);
  uint32_t start = 0, end = pit_text_length(text), count = pit_text_length(rejects);
  while (start < end && is_in_set(characters[start], set, count)) start++;
  while (start < end && is_in_set(characters[end - 1], set, count)) end--;
  return end - start == pit_text_length(text) ? text : pit_text_slice(text, start, end);
}

PIT_INLINE bool is_ascii_space(uint32_t byte) { return byte <= ' ' && (byte == ' ' || byte - '\t' <= '\r' - '\t'); }

PIT_WARM Value pit_trim_text(Value text, Value rejects) {
  if (!pit_value_is_text(text)) return PIT_NULL;
  if (rejects != PIT_NULL) return trim_set(text, rejects);
  const uint8_t *characters = pit_narrow_characters(text);
  if (PIT_RARELY(!characters)) return trim_any(text, rejects);
  uint32_t start = 0, end = pit_text_length(text);
  while (start < end && is_ascii_space(characters[start])) start++;
  while (start < end && is_ascii_space(characters[end - 1])) end--;
  if (PIT_RARELY(start < end && (characters[start] | characters[end - 1]) >= 128)) return trim_any(text, rejects);
  return end - start == pit_text_length(text) ? text : pit_text_slice(text, start, end);
}
