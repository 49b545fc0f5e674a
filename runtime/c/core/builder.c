/* Building a text piece by piece, for C and for the library in Pit. */
#include "core/text_parts.h"

#define ROOM_FOR_FILLINGS 32

static void grow_builder(Value *builder, uint32_t more, bool wide) {
  Value buffer = pit_new_buffer(pit_text_length(*builder) + more, wide || flat_of(*builder)->hash & 1);
  pit_append_span(buffer, pit_span_of(*builder));
  *builder = buffer;
}

void pit_builder_add(Value *builder, uint32_t code_point) {
  if (!has_room(*builder, 1, code_point > 255)) grow_builder(builder, 1, code_point > 255);
  pit_text_put(*builder, pit_text_length(*builder), code_point);
  flat_of(*builder)->length += pit_from_int(1);
}

void pit_builder_add_slice(Value *builder, Value text, uint32_t from, uint32_t to) {
  if (from == to) return;
  bool wide = pit_span_of(text).wide;
  if (!has_room(*builder, to - from, wide)) {
    PIT_ROOTS(&text);
    grow_builder(builder, to - from, wide);
  }
  pit_append_span(*builder, part_of(text, from, to));
}

void pit_builder_add_text(Value *builder, Value text) {
  pit_builder_add_slice(builder, text, 0, pit_text_length(text));
}

__attribute__((noinline)) static Value add_any_piece(Value builder, Value text, Value from, Value to) {
  PIT_ROOTS(&builder);
  pit_builder_add_slice(&builder, text, (uint32_t)pit_to_int(from), (uint32_t)pit_to_int(to));
  return builder;
}

/* The first piece is from a template, and the result is mostly about as long as that. */
PIT_WARM Value pit_add_piece(Value builder, Value text, Value from, Value to) {
  const uint8_t *next = pit_narrow_characters(text);
  if (builder == PIT_EMPTY_TEXT && pit_has_room_for_text(pit_text_length(text) + ROOM_FOR_FILLINGS)) {
    builder = pit_take_narrow_text(pit_text_length(text) + ROOM_FOR_FILLINGS);
    flat_of(builder)->length = pit_from_int(0);
  }
  PitText *buffer = flat_of(builder);
  int32_t left = pit_to_int(to - from);
  if (PIT_RARELY(!next || left > spare_bytes(buffer))) return add_any_piece(builder, text, from, to);
  uint8_t *end = buffer->characters + pit_to_int(buffer->length);
  buffer->length += to - from;
  for (next += pit_to_int(from); left && (uintptr_t)end % 4; left--) *end++ = *next++;
  if (left) pit_copy_to_aligned(end, next, left);
  return builder;
}

PIT_WARM Value pit_builder_finish(Value builder) {
  uint32_t length = pit_text_length(builder);
  if (!length) return PIT_EMPTY_TEXT;
  pit_shrink(builder, PIT_TEXT_PREFIX_WORDS + PIT_WORDS_FOR(bytes_for(length, flat_of(builder)->hash & 1)));
  return PIT_RARELY(length == 1) ? pit_text_finish(builder) : builder;
}
