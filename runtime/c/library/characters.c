/* The intrinsics that look at a text one code point at a time: classes, case and trimming. */
#include "core/text.h"
#include "library/unicode.h"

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

Value pit_is_letter(Value value) {
  return pit_from_bool(is_character(value) && pit_point_is_letter(pit_text_at(value, 0)));
}

Value pit_is_lower(Value value) {
  return pit_from_bool(is_character(value) && pit_point_is_lower(pit_text_at(value, 0)));
}

Value pit_is_upper(Value value) {
  if (!is_character(value)) return PIT_FALSE;
  uint32_t point = pit_text_at(value, 0);
  return pit_from_bool(pit_point_lower(point) != point);
}

Value pit_is_whitespace(Value value) {
  if (!pit_value_is_text(value)) return PIT_FALSE;
  PitSpan span = pit_text_span(value);
  for (uint32_t i = 0; i < span.length; i++) {
    if (!pit_point_is_space(pit_span_at(span, i))) return PIT_FALSE;
  }
  return pit_from_bool(span.length > 0);
}

static Value change_case(Value text, uint32_t (*change)(uint32_t point)) {
  if (!pit_value_is_text(text)) return PIT_NULL;
  PitSpan span = pit_text_span(text);
  bool changes = false;
  bool wide = false;
  for (uint32_t i = 0; i < span.length; i++) {
    uint32_t point = pit_span_at(span, i);
    uint32_t changed = change(point);
    changes |= changed != point;
    wide |= changed > 0xFF;
  }
  if (!changes) return text;
  PIT_ROOTS(&text);
  Value result = pit_text_new(span.length, wide);
  span = pit_text_span(text);
  for (uint32_t i = 0; i < span.length; i++) pit_text_put(result, i, change(pit_span_at(span, i)));
  return result;
}

Value pit_lower_text(Value text) { return change_case(text, pit_point_lower); }

Value pit_upper_text(Value text) { return change_case(text, pit_point_upper); }

static bool is_rejected(uint32_t point, Value rejects) {
  if (rejects == PIT_NULL) return pit_point_is_space(point);
  PitSpan span = pit_text_span(rejects);
  for (uint32_t i = 0; i < span.length; i++) {
    if (pit_span_at(span, i) == point) return true;
  }
  return false;
}

Value pit_trim_text(Value text, Value rejects) {
  if (!pit_value_is_text(text) || (rejects != PIT_NULL && !pit_value_is_text(rejects))) return PIT_NULL;
  PitSpan span = pit_text_span(text);
  uint32_t start = 0;
  uint32_t end = span.length;
  while (start < end && is_rejected(pit_span_at(span, start), rejects)) start++;
  while (start < end && is_rejected(pit_span_at(span, end - 1), rejects)) end--;
  return pit_text_slice(text, start, end);
}
