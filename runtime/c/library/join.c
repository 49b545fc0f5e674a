/* Joining the elements of an array, and the parts of a template, straight into the nursery. */
#include "core/array.h"
#include "core/primitives.h"
#include "core/text_parts.h"
#include "numbers/digits.h"

#define SMALL_WHOLE_DIGITS 5
#define ROOM_FOR_ANY PIT_TEXT_BYTES(PIT_LONGEST_QUICK_TEXT)
#define OVERRUN_BYTES 4
#define MOST_TEMPLATE_PARTS 16

/* For a number, a view or a wide text. Gives the end of what it wrote, or NULL. A long view is better added to. */
PIT_WARM_RARE static uint8_t *write_other_piece(Value piece, uint8_t *next, const uint8_t *limit) {
  if (pit_is_int(piece)) return next + PIT_LONGEST_WHOLE > limit ? NULL : pit_write_signed(next, pit_to_int(piece));
  const uint8_t *characters = pit_is_pointer(piece) ? pit_narrow_characters(piece) : NULL;
  if (!characters) return NULL;
  uint32_t length = pit_text_length(piece);
  if ((intptr_t)length > limit - next || (length >= PIT_LEAST_SHARED_LENGTH && next == pit_next_characters())) {
    return NULL;
  }
  return pit_copy_bytes(next, characters, length);
}

PIT_INLINE uint8_t *write_two_digits(uint32_t units, uint8_t *next) {
  if (units > 9) {
    uint32_t tens = pit_tenth_of(units);
    *next++ = (uint8_t)('0' + tens);
    units -= tens * 10;
  }
  *next++ = (uint8_t)('0' + units);
  return next;
}

/* From 100 to 65,535. */
PIT_INLINE uint8_t *write_small_whole(uint32_t whole, uint8_t *next) {
  uint8_t *end = next + 3;
  for (uint32_t power = 1000; whole >= power; power *= 10) end++;
  for (uint8_t *digit = end; digit != next;) {
    uint32_t tenth = pit_tenth_of((uint16_t)whole);
    *--digit = (uint8_t)('0' + whole - tenth * 10);
    whole = tenth;
  }
  return end;
}

PIT_INLINE void copy_piece(uint8_t *next, const PitText *text, int32_t length) {
  if ((uintptr_t)next % 4) {
    pit_copy_from_aligned(next, text->characters, length);
  } else {
    pit_copy_aligned(next, text->characters, length);
  }
}

/* Writes at pit_next_characters, and gives the end, or NULL if a piece is unusual or they do not fit. There is at least
 * one. Room is set aside for two characters and a separator each. */
PIT_INLINE uint8_t *write_pieces(const PitArray *items, const uint8_t *between, int32_t between_length) {
  const Value *piece = items->elements, *end = piece + pit_to_int(items->length);
  uint8_t *next = pit_next_characters();
  int32_t room = (int32_t)(pit_nursery.limit - (uint32_t)(uintptr_t)next);
  if (room > PIT_LONGEST_QUICK_TEXT) room = PIT_LONGEST_QUICK_TEXT;
  if (PIT_RARELY(between && items->length > pit_from_int(PIT_LONGEST_QUICK_TEXT))) return NULL;
  room -= (2 + between_length) * pit_to_int(items->length) + OVERRUN_BYTES;
  if (PIT_RARELY(room < 0)) return NULL;
  uint32_t pair = between ? pit_word_at(between) : 0;
  do {
    Value each = *piece++;
    uint32_t point = pit_ascii_point(each);
    const PitText *text = pit_to_pointer(each);
    if (point < 128) {
      *next++ = (uint8_t)point;
    } else if (!PIT_RARELY(each <= PIT_LAST_CONSTANT) && !PIT_RARELY(pit_is_int(each)) && !PIT_RARELY(text->hash & 1)) {
      int32_t length = pit_to_int(text->length);
      if (PIT_RARELY((room -= length) < 0)) return NULL;
      if (!PIT_RARELY(!length)) copy_piece(next, text, length);
      next += length;
    } else if (pit_is_int(each) && each < pit_from_int(100)) {
      next = write_two_digits((uint32_t)pit_to_int(each), next);
    } else if (pit_is_int(each) && each < pit_from_int(1 << 16)) {
      if (PIT_RARELY((room -= SMALL_WHOLE_DIGITS) < 0)) return NULL;
      next = write_small_whole((uint32_t)pit_to_int(each), next);
    } else {
      uint8_t *start = next;
      if (!(next = write_other_piece(each, next, next + room))) return NULL;
      room -= (int32_t)(next - start);
    }
    if (between) {
      next[0] = (uint8_t)pair;
      next[1] = (uint8_t)(pair >> 8);
      if (PIT_RARELY(between_length > 2)) pit_copy_from_aligned(next, between, between_length);
      next += between_length;
    }
  } while (piece != end);
  return next - between_length;
}

PIT_INLINE bool starts_long(const PitArray *items) {
  Value first = items->elements[0];
  return pit_is_pointer(first) && pit_text_length(first) >= PIT_LEAST_SHARED_LENGTH &&
         items->length <= pit_from_int(MOST_TEMPLATE_PARTS);
}

/* A long first piece may be a text that grows at each step, so it must not be copied. */
__attribute__((noinline)) static Value concat_onto_first(Value pieces) {
  Value first = pit_array_elements(pieces)[0];
  PIT_ROOTS(&first);
  Value count = pit_items(pieces)->length - pit_from_int(1);
  Value rest = pit_text_concat_all(pit_copy_range(pieces, pit_from_int(1), count, pit_from_int(0)));
  return pit_text_concat(first, rest);
}

__attribute__((noinline)) static Value concat_slowly(Value pieces) {
  PIT_ROOTS(&pieces);
  return pit_nursery_renew(ROOM_FOR_ANY) ? pit_text_concat_all(pieces) : pit_join_any(pieces, PIT_EMPTY_TEXT);
}

__attribute__((noinline)) static Value join_slowly(Value elements, Value separator) {
  PIT_ROOTS(&elements, &separator);
  return pit_nursery_renew(ROOM_FOR_ANY) ? pit_join_plain(elements, separator) : pit_join_any(elements, separator);
}

PIT_WARM_LONG Value pit_text_concat_all(Value pieces) {
  const PitArray *items = pit_items(pieces);
  if (PIT_RARELY(items->length <= pit_from_int(1))) {
    if (!items->length) return PIT_EMPTY_TEXT;
    if (pit_is_pointer(items->elements[0])) return items->elements[0];
  }
  const uint8_t *end = write_pieces(items, NULL, 0);
  uint32_t length = (uint32_t)((uintptr_t)end - (uintptr_t)pit_next_characters());
  if (!PIT_RARELY(length - 2 >= PIT_LEAST_SHARED_LENGTH - 2)) return pit_take_narrow_text(length);
  if (starts_long(items)) return concat_onto_first(pieces);
  return end ? pit_take_written_text(length) : concat_slowly(pieces);
}

PIT_WARM_LONG Value pit_join_plain(Value elements, Value separator) {
  const PitArray *items = pit_items(elements);
  const PitText *between = pit_to_pointer(separator);
  int32_t between_length = pit_to_int(between->length);
  if (PIT_RARELY(items->length <= pit_from_int(1) || !between_length)) return pit_text_concat_all(elements);
  if (PIT_RARELY(between_length > PIT_LONGEST_QUICK_TEXT || between->hash & 1)) return pit_join_any(elements, separator);
  const uint8_t *end = write_pieces(items, between->characters, between_length);
  if (PIT_RARELY(!end)) return join_slowly(elements, separator);
  return pit_take_written_text((uint32_t)(end - pit_next_characters()));
}

/* Gives the end of the code points that it wrote, or NULL unless it is an integer or a flat text, and fits. */
PIT_INLINE uint32_t *write_points(Value piece, uint32_t *next, const uint32_t *limit) {
  uint8_t digits[PIT_LONGEST_WHOLE];
  const PitText *text = pit_to_pointer(piece);
  PitSpan span = {digits, 0, false};
  if (PIT_RARELY(pit_is_int(piece))) {
    span.length = (uint32_t)(write_other_piece(piece, digits, digits + sizeof digits) - digits);
  } else if (!PIT_RARELY(piece <= PIT_LAST_CONSTANT || !pit_is_flat_text(piece))) {
    span = (PitSpan){text->characters, pit_text_length(piece), text->hash & 1};
  } else {
    return NULL;
  }
  if (PIT_RARELY((intptr_t)span.length > limit - next)) return NULL;
  for (uint32_t index = 0; index < span.length; index++) *next++ = pit_span_at(span, index);
  return next;
}

PIT_INLINE bool may_be_wide(Value piece) { return pit_is_pointer(piece) && flat_of(piece)->hash & 1; }

PIT_WARM_LONG Value pit_join_wide(Value elements, Value separator) {
  const PitArray *items = pit_items(elements);
  const Value *piece = items->elements, *end = piece + pit_to_int(items->length);
  while (piece != end && !may_be_wide(*piece)) piece++;
  if (items->length <= pit_from_int(1) || (piece == end && !may_be_wide(separator))) {
    return separator == PIT_EMPTY_TEXT ? pit_text_concat_all(elements) : pit_join_plain(elements, separator);
  }
  if (PIT_RARELY(separator == PIT_EMPTY_TEXT && starts_long(items))) return concat_onto_first(elements);
  if (PIT_RARELY(!pit_has_room_for_text(PIT_LONGEST_QUICK_TEXT))) return pit_join_any(elements, separator);
  uint32_t *first = (void *)pit_next_characters(), *next = first;
  piece = items->elements;
  for (bool is_between = false; piece != end; is_between = !is_between && separator != PIT_EMPTY_TEXT) {
    next = write_points(is_between ? separator : *piece++, next, first + PIT_LONGEST_QUICK_TEXT / 4);
    if (PIT_RARELY(!next)) return pit_join_any(elements, separator);
  }
  uint32_t length = (uint32_t)(next - first);
  Value joined = pit_take_narrow_text(4 * length);
  flat_of(joined)->length = pit_from_int((int32_t)length);
  flat_of(joined)->hash = 1;
  return PIT_RARELY(length == 1) ? pit_text_finish(joined) : joined;
}

PIT_WARM_LONG Value pit_join_texts(Value elements, Value separator) {
  const PitArray *items = pit_items(elements);
  for (const Value *piece = items->elements, *end = piece + pit_to_int(items->length); piece != end; piece++) {
    if (!pit_is_int(*piece) && !pit_value_is_text(*piece)) return pit_join_any(elements, separator);
  }
  return pit_join_plain(elements, separator);
}
