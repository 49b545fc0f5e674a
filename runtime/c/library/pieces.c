/* Slicing, joining and reversing texts, and cutting them into equal pieces. */
#include "library/pieces.h"

#include "core/array.h"
#include "core/primitives.h"
#include "core/text.h"
#include "library/bounds.h"
#include "numbers/digits.h"

#define MOST_WHOLE_DIGITS 10

PIT_WARM void pit_push_piece(const Value *pieces, Value text, uint32_t from, uint32_t to) {
  Value piece = pit_text_slice(text, from, to);
  pit_push(*pieces, piece);
}

PIT_WARM Value pit_slice_text(Value text, Value from, Value to) {
  PitBounds bounds;
  if (!pit_value_is_text(text) || !pit_read_bounds(from, to, pit_text_length(text), &bounds)) return PIT_NULL;
  return pit_text_slice(text, bounds.start, bounds.end);
}

/* Writes the characters of a text, unless one of them is not ASCII. */
PIT_INLINE bool spread_ascii(Value text, Value *slot) {
  const uint8_t *next = pit_narrow_characters(text);
  if (!next) return false;
  uint32_t all_bits = 0;
  for (const uint8_t *end = next + pit_text_length(text); next != end; next++) {
    all_bits |= *next;
    *slot++ = pit_ascii_text(*next & 127);
  }
  return all_bits < 128;
}

PIT_WARM static Value split_any(Value text, Value size) {
  if (!pit_value_is_text(text) || !pit_is_int(size) || pit_to_int(size) <= 0) return PIT_NULL;
  uint32_t length = pit_text_length(text);
  uint32_t step = (uint32_t)pit_to_int(size);
  Value pieces = PIT_NULL;
  PIT_ROOTS(&text, &pieces);
  pieces = pit_array_new(step == 1 ? length : (length + step - 1) / step);
  if (step == 1 && spread_ascii(text, pit_array_elements(pieces))) {
    pit_items(pieces)->length = pit_from_int((int32_t)length);
    return pieces;
  }
  for (uint32_t start = 0; start < length; start += step) {
    uint32_t end = start + step < length ? start + step : length;
    Value piece = step == 1 ? pit_text_from_code_point(pit_text_at(text, start)) : pit_text_slice(text, start, end);
    pit_push(pieces, piece);
  }
  return pieces;
}

PIT_WARM Value pit_split_evenly(Value text, Value size) {
  if (size != pit_from_int(1) || !pit_value_is_text(text)) return split_any(text, size);
  uint32_t length = pit_text_length(text);
  bool fits = length <= PIT_LONGEST_QUICK_TEXT && pit_nursery_has(sizeof(PitArray) + length * sizeof(Value));
  if (!fits || !spread_ascii(text, ((PitArray *)pit_nursery_next())->elements)) return split_any(text, size);
  return pit_take_array(length);
}

/* Gives how many characters it wrote, or zero unless all the pieces are narrow texts or integers, and fit. */
PIT_WARM static uint32_t join_narrow(Value elements, Value separator, uint8_t *start, uint32_t room) {
  const uint8_t *between = pit_narrow_characters(separator);
  uint32_t gap = pit_text_length(separator);
  if (!between) return 0;
  uint8_t *next = start, *limit = start + room;
  const Value *piece = pit_array_elements(elements);
  for (const Value *end = piece + pit_array_length(elements); piece != end;) {
    Value text = *piece++;
    if (pit_ascii_point(text) < 128 && next != limit) {
      *next++ = (uint8_t)pit_ascii_point(text);
    } else if (PIT_RARELY(pit_is_int(text)) && limit - next > MOST_WHOLE_DIGITS) {
      next = pit_write_signed(next, pit_to_int(text));
    } else {
      const uint8_t *characters = pit_value_is_text(text) ? pit_narrow_characters(text) : NULL;
      if (!characters || pit_text_length(text) > (uint32_t)(limit - next)) return 0;
      next = pit_copy_narrow(next, characters, pit_text_length(text));
    }
    if (!gap || piece == end) continue;
    if (gap > (uint32_t)(limit - next)) return 0;
    next = pit_copy_narrow(next, between, gap);
  }
  return (uint32_t)(next - start);
}

/* The length of the joined text if all its pieces are narrow texts, and otherwise zero. */
PIT_WARM static uint32_t narrow_join_length(Value elements, Value separator) {
  uint32_t length = 0;
  const Value *pieces = pit_array_elements(elements);
  for (uint32_t i = 0, count = pit_array_length(elements); i < count; i++) {
    if (!pit_value_is_text(pieces[i]) || !pit_narrow_characters(pieces[i])) return 0;
    length += pit_text_length(pieces[i]) + (i > 0 ? pit_text_length(separator) : 0);
    if (length > PIT_INT_MAX) return 0;
  }
  return pit_narrow_characters(separator) ? length : 0;
}

__attribute__((noinline)) static Value join_any(Value elements, Value separator) {
  Value builder = PIT_EMPTY_TEXT;
  PIT_ROOTS(&elements, &separator, &builder);
  uint32_t length = narrow_join_length(elements, separator);
  if (length) {
    Value joined = pit_text_new(length, false);
    join_narrow(elements, separator, pit_flat_characters(joined), length);
    return pit_text_finish(joined);
  }
  uint32_t count = pit_array_length(elements);
  bool separates = pit_text_length(separator) > 0;
  for (uint32_t i = 0; i < count; i++) {
    if (separates && i > 0) pit_builder_add_text(&builder, separator);
    Value piece = pit_to_text(pit_array_elements(elements)[i]);
    pit_builder_add_text(&builder, piece);
  }
  return pit_builder_finish(builder);
}

PIT_WARM static Value join_pieces(Value elements, Value separator) {
  if (!pit_value_is_array(elements) || !pit_value_is_text(separator)) return PIT_NULL;
  uint32_t length = 0;
  if (pit_nursery_has(PIT_TEXT_BYTES(PIT_LONGEST_QUICK_TEXT))) {
    length = join_narrow(elements, separator, pit_next_characters(), PIT_LONGEST_QUICK_TEXT);
  }
  return length > 1 ? pit_take_narrow_text(length) : join_any(elements, separator);
}

/* Characters and digits are mostly joined with nothing between them. */
PIT_WARM Value pit_join_texts(Value elements, Value separator) {
  if (separator != PIT_EMPTY_TEXT || !pit_value_is_array(elements)) return join_pieces(elements, separator);
  const PitArray *items = pit_items(elements);
  uint32_t count = (uint32_t)pit_to_int(items->length);
  if (count - 2 >= PIT_LONGEST_QUICK_TEXT - 2 || !pit_nursery_has(PIT_TEXT_BYTES(count))) {
    return join_pieces(elements, PIT_EMPTY_TEXT);
  }
  const Value *piece = items->elements;
  for (uint8_t *next = pit_next_characters(), *end = next + count; next != end;) {
    Value each = *piece++;
    uint32_t point = pit_ascii_point(each);
    if (PIT_RARELY(point >= 128)) {
      if (!pit_is_int(each) || each > pit_from_int(9)) return join_pieces(elements, PIT_EMPTY_TEXT);
      point = '0' + (uint32_t)pit_to_int(each);
    }
    *next++ = (uint8_t)point;
  }
  return pit_take_narrow_text(count);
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
  if (!first || length > PIT_LONGEST_QUICK_TEXT || !pit_nursery_has(PIT_TEXT_BYTES(length))) return reverse_any(text);
  Value result = pit_take_narrow_text(length);
  uint8_t *to = pit_flat_characters(result);
  for (const uint8_t *from = first + length; from != first;) *to++ = *--from;
  return result;
}
