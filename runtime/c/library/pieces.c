/* Slicing and reversing texts. */
#include "core/narrow.h"
#include "core/primitives.h"
#include "library/bounds.h"

/* `text` spells a null whatever the bounds. Doing that here spares a test of each text that may be null. */
PIT_WARM Value pit_slice_text(Value text, Value from, Value to) {
  PitBounds bounds;
  if (PIT_RARELY(text == PIT_NULL)) return pit_text_from_c("null");
  if (!pit_value_is_text(text) || !pit_read_bounds(from, to, pit_text_length(text), &bounds)) return PIT_NULL;
  return pit_text_slice(text, bounds.start, bounds.end);
}

__attribute__((noinline)) static Value reverse_any(Value text) {
  PitSpan span = pit_text_span(text);
  PIT_ROOTS(&text);
  Value result = pit_text_new(span.length, span.wide);
  span = pit_text_span(text);
  for (uint32_t i = 0; i < span.length; i++) pit_text_put(result, i, pit_span_at(span, span.length - 1 - i));
  return result;
}

PIT_WARM Value pit_reverse_text(Value text) {
  if (!pit_value_is_text(text)) return PIT_NULL;
  uint32_t length = pit_text_length(text);
  if (length < 2) return text;
  const uint8_t *first = pit_narrow_characters(text);
  if (!first || !pit_has_room_for_text(length)) return reverse_any(text);
  Value result = pit_take_narrow_text(length);
  uint8_t *to = pit_flat_characters(result);
  for (const uint8_t *from = first + length; from != first;) *to++ = *--from;
  return result;
}
