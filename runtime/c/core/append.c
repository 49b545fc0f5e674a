/* Adding one text to the end of another, in linear time however often it is done. */
#include "core/array.h"
#include "core/text_parts.h"

#define FIRST_SPARE_BYTES 32
#define FIRST_BUFFER_BYTES 48

Value pit_new_buffer(uint32_t wanted_length, bool wide) {
  uint32_t bytes = bytes_for(wanted_length, wide);
  return pit_allocate_text(0, wide, bytes + pit_growth_bytes(bytes) + sizeof(Value));
}

void pit_append_span(Value buffer, PitSpan span) {
  pit_copy_span(buffer, pit_text_length(buffer), span);
  flat_of(buffer)->length += pit_from_int((int32_t)span.length);
}

/* Whether it is a view that ends where its buffer does. */
PIT_INLINE bool was_appended_to(Value text) {
  const PitTextView *view = pit_to_pointer(text);
  return pit_text_is_view(text) && view->start + view->length == flat_of(view->buffer)->length;
}

__attribute__((noinline)) static Value concat_any(Value left, Value right) {
  PitSpan tail = pit_span_of(right);
  uint32_t left_length = pit_text_length(left);
  uint32_t length = left_length + tail.length;
  if (!tail.length) return left;
  if (!left_length) return right;

  const PitTextView *view = pit_to_pointer(left);
  bool is_growing = was_appended_to(left);
  if (is_growing && has_room(view->buffer, tail.length, tail.wide)) {
    pit_append_span(view->buffer, tail);
    return pit_allocate_view(view->buffer, (uint32_t)pit_to_int(view->start), length);
  }

  PIT_ROOTS(&left, &right);
  bool wide = tail.wide || pit_span_of(left).wide;
  /* Most joins happen once, so only a text that is joined to again gets room to grow. */
  Value joined = is_growing ? pit_new_buffer(length, wide) : pit_text_new(length, wide);
  pit_copy_span(joined, 0, pit_span_of(left));
  pit_copy_span(joined, left_length, pit_span_of(right));
  flat_of(joined)->length = pit_from_int((int32_t)length);
  return is_growing || length >= PIT_LEAST_SHARED_LENGTH ? pit_allocate_view(joined, 0, length) : joined;
}

/* For views, and for a long result. Neither text is empty. */
PIT_WARM_RARE static Value concat_parts(Value left, Value right) {
  const uint8_t *head = pit_narrow_characters(left), *tail = pit_narrow_characters(right);
  uint32_t head_length = pit_text_length(left), length = head_length + pit_text_length(right);
  if (!head || !tail || was_appended_to(left) || !pit_has_room_for_text(length)) return concat_any(left, right);
  Value joined = pit_take_narrow_text(length);
  pit_copy_to_aligned(flat_of(joined)->characters, head, (int32_t)head_length);
  memcpy(flat_of(joined)->characters + head_length, tail, length - head_length);
  return length >= PIT_LEAST_SHARED_LENGTH ? new_view(joined, 0, length) : joined;
}

/* The left one is a view, or wide. Neither is empty. */
PIT_WARM_RARE static Value append_to_view(Value left, Value right) {
  const PitTextView *view = pit_to_pointer(left);
  if (flat_of(right)->hash & 1 || !was_appended_to(left)) return concat_parts(left, right);
  PitText *buffer = flat_of(view->buffer);
  uint32_t more = pit_text_length(right);
  if (buffer->hash & 1 || !has_room(view->buffer, more, false) || !pit_nursery_has(sizeof *view)) {
    return concat_any(left, right);
  }
  uint8_t *end = buffer->characters + pit_to_int(buffer->length);
  buffer->length += flat_of(right)->length;
  pit_copy_from_aligned(end, flat_of(right)->characters, (int32_t)more);
  uint32_t start = (uint32_t)pit_to_int(view->start);
  return fill_view(pit_nursery_take(sizeof *view), view->buffer, start, pit_text_length(left) + more);
}

/* Most joins are of a few narrow characters, and often the right one is just one. */
PIT_WARM Value pit_text_concat(Value left, Value right) {
  uint32_t length = pit_text_length(left), point = pit_ascii_point(right), more = 1;
  if (!length) return right;
  if (point >= 128) more = pit_text_length(right);
  if (!more) return left;
  if (PIT_RARELY(flat_of(left)->hash & 1)) return append_to_view(left, right);
  if (PIT_RARELY((point >= 128 && flat_of(right)->hash & 1) || length + more >= PIT_LEAST_SHARED_LENGTH ||
                 !pit_nursery_has(PIT_TEXT_BYTES(PIT_LEAST_SHARED_LENGTH + 3)))) {
    return concat_parts(left, right);
  }
  Value joined = pit_take_narrow_text(length + more);
  uint8_t *characters = flat_of(joined)->characters;
  pit_copy_aligned(characters, flat_of(left)->characters, (int32_t)length);
  if (point < 128) {
    characters[length] = (uint8_t)point;
  } else {
    pit_copy_from_aligned(characters + length, flat_of(right)->characters, (int32_t)more);
  }
  return joined;
}

__attribute__((noinline)) static Value join_in_buffer(Value left, Value right) {
  PIT_ROOTS(&left, &right);
  Value buffer = pit_new_buffer(pit_text_length(left) + pit_text_length(right), false);
  pit_append_span(buffer, pit_span_of(left));
  pit_append_span(buffer, pit_span_of(right));
  return buffer;
}

/* For a left one that is not empty and needs more room, or a right one that is a view, or wide. A long text that has
 * been sealed is shared from then on, as it may be sealed again and again. */
PIT_WARM static Value extend_any(Value left, Value right) {
  PitText *head = flat_of(left);
  const uint8_t *tail = pit_narrow_characters(right);
  uint32_t head_length = pit_text_length(left), more = pit_text_length(right), length = head_length + more;
  if (PIT_RARELY(!tail || !more || head->hash & 1)) return pit_text_concat(left, right);
  if ((int32_t)more > spare_bytes(head)) {
    if (PIT_RARELY(length >= PIT_LEAST_SHARED_LENGTH)) {
      return has_room(left, 0, false) ? join_in_buffer(left, right) : pit_text_concat(left, right);
    }
    uint32_t capacity = 2 * length + FIRST_SPARE_BYTES;
    if (PIT_RARELY(!pit_nursery_has(PIT_TEXT_BYTES(capacity)))) return join_in_buffer(left, right);
    left = pit_take_narrow_text(capacity);
    pit_copy_aligned(flat_of(left)->characters, head->characters, (int32_t)head_length);
    head = flat_of(left);
  }
  head->length = pit_from_int((int32_t)length);
  if (PIT_RARELY((uintptr_t)tail % 4)) {
    pit_copy_bytes(head->characters + head_length, tail, more);
  } else {
    pit_copy_from_aligned(head->characters + head_length, tail, (int32_t)more);
  }
  return left;
}

/* The left one has that many bytes to spare, and at least one. */
PIT_WARM static Value extend_by_text(Value left, Value right, int32_t spare) {
  PitText *head = flat_of(left);
  const PitText *tail = flat_of(right);
  int32_t more = pit_to_int(tail->length), length = pit_to_int(head->length);
  if (PIT_RARELY(more > spare || tail->hash & 1 || !more)) return extend_any(left, right);
  head->length = pit_from_int(length + more);
  pit_copy_from_aligned(head->characters + length, tail->characters, more);
  return left;
}

/* Most buffers start from a few characters, and never need more than this first room. */
PIT_WARM static Value start_buffer(Value left, Value right) {
  const PitText *head = flat_of(left);
  int32_t length = pit_to_int(head->length);
  if (right == PIT_EMPTY_TEXT) return left; /* which may be one character, and so must stay the one in ROM */
  bool is_short = !(head->hash & 1) && length <= FIRST_SPARE_BYTES / 2;
  if (PIT_RARELY(!is_short || !pit_nursery_has(PIT_TEXT_BYTES(FIRST_BUFFER_BYTES)))) return extend_any(left, right);
  Value buffer = pit_take_narrow_text(FIRST_BUFFER_BYTES);
  flat_of(buffer)->length = pit_from_int(length);
  pit_copy_aligned(flat_of(buffer)->characters, head->characters, length);
  return extend_by_text(buffer, right, FIRST_BUFFER_BYTES - (int32_t)sizeof(Value) - length);
}

PIT_WARM Value pit_text_extend(Value left, Value right) {
  PitText *head = flat_of(left);
  if (!head->length) return right;
  int32_t spare = spare_bytes(head);
  if (spare < 1) return start_buffer(left, right);
  uint32_t point = pit_ascii_point(right);
  if (point >= 128) return extend_by_text(left, right, spare);
  head->length += pit_from_int(1);
  head->characters[pit_text_length(left) - 1] = (uint8_t)point;
  return left;
}

PIT_WARM void pit_text_seal(Value text) {
  if (text == PIT_NULL || flat_of(text)->hash & 1) return;
  uint32_t words = PIT_TEXT_PREFIX_WORDS + PIT_WORDS_FOR(pit_text_length(text));
  if (has_room(text, 0, false)) pit_shrink(text, words);
}
