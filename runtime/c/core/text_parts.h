/* What text.c, append.c and builder.c share.
 *
 * A text that a program sees is either flat, with less than a word to spare, or a view. A buffer is a flat text with at
 * least a word to spare, and it can grow in place: its length says how much of it is in use. It is seen only through
 * views, or else only by one variable of compiled code, which extends it and seals it before anything else sees it.
 */
#ifndef PIT_CORE_TEXT_PARTS_H
#define PIT_CORE_TEXT_PARTS_H

#include "core/narrow.h"

PIT_INLINE PitText *flat_of(Value text) { return pit_to_pointer(text); }
PIT_INLINE uint32_t bytes_for(uint32_t length, bool wide) { return wide ? length * 4 : length; }

Value pit_allocate_text(uint32_t length, bool wide, uint32_t bytes);
Value pit_allocate_view(Value buffer, uint32_t start, uint32_t length);
/* pit_text_span, as one copy for the slow paths. */
PitSpan pit_span_of(Value text);
/* The target is wide enough. */
void pit_copy_span(Value target, uint32_t at, PitSpan span);

Value pit_new_buffer(uint32_t wanted_length, bool wide);
/* The buffer has room. */
void pit_append_span(Value buffer, PitSpan span);

PIT_INLINE bool has_room(Value buffer, uint32_t more, bool wide) {
  const PitText *flat = flat_of(buffer);
  bool is_wide = flat->hash & 1;
  uint32_t capacity =
      ((((uint32_t)flat->header & ~PIT_STONE) >> PIT_SIZE_SHIFT) - PIT_TEXT_PREFIX_WORDS) * sizeof(Value);
  return (is_wide || !wide) && bytes_for(pit_text_length(buffer) + more, is_wide) + sizeof(Value) <= capacity;
}

/* How many narrow characters a text can gain and still be a buffer. Negative if it is none, or has a hash to keep. */
PIT_INLINE int32_t spare_bytes(const PitText *flat) {
  if (flat->hash) return -1;
  int32_t words = (int32_t)flat->header >> PIT_SIZE_SHIFT;
  return (words - PIT_TEXT_PREFIX_WORDS - 1) * (int32_t)sizeof(Value) - pit_to_int(flat->length);
}

PIT_INLINE PitSpan part_of(Value text, uint32_t from, uint32_t to) {
  PitSpan span = pit_span_of(text);
  return (PitSpan){span.characters + bytes_for(from, span.wide), to - from, span.wide};
}

PIT_INLINE Value fill_view(Value view, Value buffer, uint32_t start, uint32_t length) {
  *(PitTextView *)pit_to_pointer(view) =
      (PitTextView){PIT_HEADER(PIT_TEXT_VIEW, 4), pit_from_int((int32_t)length), buffer, pit_from_int((int32_t)start)};
  return view;
}

PIT_INLINE Value new_view(Value buffer, uint32_t start, uint32_t length) {
  if (PIT_RARELY(!pit_nursery_has(sizeof(PitTextView)))) return pit_allocate_view(buffer, start, length);
  return fill_view(pit_nursery_take(sizeof(PitTextView)), buffer, start, length);
}

#endif
