/* Joining what join.c cannot: long results, views among wide texts, and any other value. */
#include "core/array.h"
#include "core/primitives.h"
#include "core/text_parts.h"
#include "numbers/digits.h"

#define LEAST_COPIED_AT_ONCE 8 /* bytes */

/* It has no characters for anything but an integer or a text. */
__attribute__((noinline)) static PitSpan span_of_other(Value piece, uint8_t *digits) {
  if (!pit_is_int(piece)) return pit_value_is_text(piece) ? pit_span_of(piece) : (PitSpan){NULL, 0, false};
  return (PitSpan){digits, (uint32_t)(pit_write_signed(digits, pit_to_int(piece)) - digits), false};
}

PIT_INLINE PitSpan span_of_piece(Value piece, uint8_t *digits) {
  if (PIT_RARELY(!pit_is_pointer(piece) || !pit_is_flat_text(piece))) return span_of_other(piece, digits);
  return (PitSpan){flat_of(piece)->characters, pit_text_length(piece), flat_of(piece)->hash & 1};
}

PIT_INLINE uint8_t *write_span(uint8_t *next, PitSpan span, bool wide) {
  if (PIT_RARELY(wide && !span.wide)) {
    uint32_t *points = (void *)next;
    for (uint32_t index = 0; index < span.length; index++) *points++ = span.characters[index];
    return (uint8_t *)points;
  }
  uint32_t bytes = bytes_for(span.length, wide);
  if (bytes < LEAST_COPIED_AT_ONCE) return pit_copy_bytes(next, span.characters, bytes);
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
PIT_QUICK Value pit_join_any(Value elements, Value separator) {
  uint8_t digits[PIT_LONGEST_WHOLE];
  uint32_t count = pit_array_length(elements), length = 0, gap = pit_text_length(separator);
  bool wide = count > 1 && pit_span_of(separator).wide;
  for (const Value *piece = pit_array_elements(elements), *end = piece + count; piece != end; piece++) {
    PitSpan span = span_of_piece(*piece, digits);
    length += span.length + gap;
    wide |= span.wide;
    if (PIT_RARELY(!span.characters || length > PIT_INT_MAX)) return join_in_builder(elements, separator);
  }
  if (length <= gap) return PIT_EMPTY_TEXT;
  PIT_ROOTS(&elements, &separator);
  Value joined = pit_text_new(length - gap, wide);
  PitSpan between = pit_span_of(separator);
  uint8_t *next = pit_flat_characters(joined);
  for (const Value *piece = pit_array_elements(elements), *end = piece + count;;) {
    next = write_span(next, span_of_piece(*piece, digits), wide);
    if (++piece == end) return pit_text_finish(joined);
    next = write_span(next, between, wide);
  }
}
