/* Joining what join.c cannot: long results, views among wide texts, and any other value. */
#include "core/array.h"
#include "core/primitives.h"
#include "core/text_parts.h"
#include "numbers/digits.h"

__attribute__((noinline)) static PitSpan spell_whole(Value whole, uint8_t *digits) {
  return (PitSpan){digits, (uint32_t)(pit_write_signed(digits, pit_to_int(whole)) - digits), false};
}

PIT_INLINE uint8_t *write_span(uint8_t *next, PitSpan span, bool wide) {
  uint32_t *points = (void *)next;
  if (wide && !span.wide) {
    for (const uint8_t *end = span.characters + span.length; span.characters != end;) *points++ = *span.characters++;
    return (uint8_t *)points;
  }
  uint32_t bytes = bytes_for(span.length, wide);
  return (uint8_t *)memcpy(next, span.characters, bytes) + bytes;
}

__attribute__((noinline)) static Value join_in_builder(Value elements, Value separator) {
  Value builder = PIT_EMPTY_TEXT;
  PIT_ROOTS(&elements, &separator, &builder);
  for (uint32_t i = 0, count = pit_array_length(elements); i < count; i++) {
    if (i > 0) pit_builder_add_text(&builder, separator);
    Value piece = pit_to_text(pit_array_elements(elements)[i]);
    pit_builder_add_text(&builder, piece);
  }
  return pit_builder_finish(builder);
}

/* It goes through the pieces twice: to measure them, then to write them. */
PIT_WARM_RARE Value pit_join_any(Value elements, Value separator) {
  PIT_ROOTS(&elements, &separator);
  uint32_t count = pit_array_length(elements), length = 0;
  bool wide = false;
  Value joined = PIT_NULL;
  for (uint8_t *next = NULL, digits[PIT_LONGEST_WHOLE];; next = pit_flat_characters(joined)) {
    const Value *pieces = pit_array_elements(elements);
    for (uint32_t place = 0; place + 1 < 2 * count; place += separator == PIT_EMPTY_TEXT ? 2 : 1) {
      Value each = place % 2 ? separator : pieces[place / 2];
      if (!next && !pit_is_int(each) && !pit_value_is_text(each)) return join_in_builder(elements, separator);
      PitSpan span = pit_is_int(each) ? spell_whole(each, digits) : pit_text_span(each);
      if (next) {
        next = write_span(next, span, wide);
      } else if ((length += span.length) > PIT_INT_MAX) {
        return join_in_builder(elements, separator);
      }
      wide |= span.wide;
    }
    if (next) return length == 1 ? pit_text_finish(joined) : joined;
    if (!length) return PIT_EMPTY_TEXT;
    joined = pit_text_new(length, wide);
  }
}
