/* Joining the elements of an array, and the parts of a template, into one text. */
#include "core/array.h"
#include "core/narrow.h"
#include "core/numerals.h"
#include "core/primitives.h"
#include "numbers/digits.h"

#define LONGEST_WHOLE 11 /* in characters */
#define OVERRUN_BYTES 4
#define NO_PIECE INT32_MAX /* for a length: there is never room for it */

/* Gives its length, and writes it if there is room. */
PIT_WARM static int32_t write_other_piece(Value piece, uint8_t *next, int32_t room) {
  if (pit_is_int(piece)) {
    return room < LONGEST_WHOLE ? NO_PIECE : (int32_t)(pit_write_signed(next, pit_to_int(piece)) - next);
  }
  const uint8_t *characters = pit_value_is_text(piece) ? pit_narrow_characters(piece) : NULL;
  if (!characters) return NO_PIECE;
  int32_t length = (int32_t)pit_text_length(piece);
  if (length <= room) pit_copy_bytes(next, characters, (uint32_t)length);
  return length;
}

/* `is_plain` says that it is an integer or a text. */
PIT_INLINE int32_t write_piece(Value piece, bool is_plain, uint8_t *next, int32_t room) {
  const PitText *text = pit_to_pointer(piece);
  bool is_text = is_plain ? !pit_is_int(piece) : pit_is_pointer(piece) && pit_is_flat_text(piece);
  if (PIT_RARELY(!is_text || text->hash & 1)) return write_other_piece(piece, next, room);
  int32_t length = pit_to_int(text->length);
  if (!PIT_RARELY((uint32_t)length - 1 >= (uint32_t)room)) pit_copy_from_aligned(next, text->characters, length);
  return length;
}

/* Gives the end of what it wrote, or NULL unless each piece is an integer or a narrow text, and they fit. Room is set
 * aside for two characters and a separator each. There is at least one piece. */
PIT_INLINE uint8_t *write_pieces(const PitArray *items, bool are_plain, Value separator, uint8_t *next, int32_t room) {
  uint32_t between = pit_ascii_point(separator);
  int32_t count = pit_to_int(items->length);
  if (PIT_RARELY((room -= (are_plain ? 2 : 3) * count + OVERRUN_BYTES) < 0)) return NULL;
  for (const Value *piece = items->elements, *end = piece + count;;) {
    Value each = *piece++;
    uint32_t point = pit_ascii_point(each);
    if (point < 128) {
      *next++ = (uint8_t)point;
    } else if (PIT_RARELY(pit_is_int(each)) && each < pit_from_int(100)) {
      uint32_t units = (uint32_t)pit_to_int(each);
      if (units > 9) {
        uint32_t tens = pit_tenth_of(units);
        *next++ = (uint8_t)('0' + tens);
        units -= tens * 10;
      }
      *next++ = (uint8_t)('0' + units);
    } else {
      int32_t length = write_piece(each, are_plain, next, room);
      if (PIT_RARELY((room -= length) < 0)) return NULL;
      next += length;
    }
    if (PIT_RARELY(piece == end)) return next;
    if (!PIT_RARELY(separator != PIT_EMPTY_TEXT)) continue;
    if (PIT_RARELY(between >= 128)) {
      int32_t length = write_piece(separator, true, next, room);
      if ((room -= length) < 0) return NULL;
      next += length;
    } else {
      *next++ = (uint8_t)between;
    }
  }
}

/* Null if the quick way will not do. */
PIT_INLINE Value join_in_nursery(const PitArray *items, bool are_plain, Value separator) {
  int32_t room = (int32_t)(pit_nursery.limit - pit_nursery.top - sizeof(PitText) - sizeof(Value));
  if (room > PIT_LONGEST_QUICK_TEXT) room = PIT_LONGEST_QUICK_TEXT;
  const uint8_t *end = write_pieces(items, are_plain, separator, pit_next_characters(), room);
  return PIT_RARELY(!end) ? PIT_NULL : pit_take_written_text((uint32_t)(end - pit_next_characters()));
}

/* The length of the joined text if all its pieces are narrow texts, and otherwise zero. */
PIT_WARM_RARE static uint32_t narrow_length(const PitArray *items, Value separator) {
  uint32_t length = 0;
  for (const Value *piece = items->elements, *end = piece + pit_to_int(items->length); piece != end; piece++) {
    if (!pit_value_is_text(*piece) || !pit_narrow_characters(*piece)) return 0;
    length += pit_text_length(*piece) + (piece == items->elements ? 0 : pit_text_length(separator));
    if (length > PIT_INT_MAX) return 0;
  }
  return pit_narrow_characters(separator) ? length : 0;
}

/* For such pieces, with no room to spare. */
PIT_WARM_RARE static void write_exactly(const PitArray *items, Value separator, uint8_t *next) {
  const uint8_t *between = pit_narrow_characters(separator);
  for (const Value *piece = items->elements, *end = piece + pit_to_int(items->length); piece != end; piece++) {
    if (piece != items->elements) next = pit_copy_bytes(next, between, pit_text_length(separator));
    next = pit_copy_bytes(next, pit_narrow_characters(*piece), pit_text_length(*piece));
  }
}

__attribute__((noinline)) static Value join_any(Value elements, Value separator) {
  Value builder = PIT_EMPTY_TEXT;
  PIT_ROOTS(&elements, &separator, &builder);
  uint32_t length = narrow_length(pit_items(elements), separator);
  if (length) {
    Value joined = pit_text_new(length, false);
    write_exactly(pit_items(elements), separator, pit_flat_characters(joined));
    return pit_text_finish(joined);
  }
  for (uint32_t i = 0, count = pit_array_length(elements); i < count; i++) {
    if (i > 0) pit_builder_add_text(&builder, separator);
    Value piece = pit_to_text(pit_array_elements(elements)[i]);
    pit_builder_add_text(&builder, piece);
  }
  return pit_builder_finish(builder);
}

PIT_WARM_LONG Value pit_join_texts(Value elements, Value separator) {
  const PitArray *items = pit_items(elements);
  if (PIT_RARELY(items->length <= pit_from_int(1))) {
    if (!items->length) return PIT_EMPTY_TEXT;
    if (pit_value_is_text(items->elements[0])) return items->elements[0];
  }
  Value joined = join_in_nursery(items, false, separator);
  return PIT_RARELY(joined == PIT_NULL) ? join_any(elements, separator) : joined;
}

__attribute__((noinline)) static Value concat_each(Value pieces) {
  Value joined = PIT_EMPTY_TEXT;
  PIT_ROOTS(&pieces, &joined);
  for (uint32_t i = 0, count = pit_array_length(pieces); i < count; i++) {
    Value piece = pit_array_elements(pieces)[i];
    if (pit_is_int(piece)) piece = pit_whole_to_text(piece);
    joined = pit_text_concat(joined, piece);
  }
  return joined;
}

/* A long first piece may be a text that grows at each step, so it must not be copied. */
PIT_WARM_RARE static Value concat_onto_first(Value pieces) {
  Value first = pit_array_elements(pieces)[0];
  PIT_ROOTS(&first);
  pit_array_elements(pieces)[0] = PIT_EMPTY_TEXT;
  Value rest = pit_text_concat_all(pieces);
  return pit_text_concat(first, rest);
}

PIT_WARM_LONG Value pit_text_concat_all(Value pieces) {
  const PitArray *items = pit_to_pointer(pieces);
  Value first = items->elements[0];
  if (PIT_RARELY(!pit_is_int(first) && pit_text_length(first) >= PIT_LEAST_SHARED_LENGTH)) {
    return concat_onto_first(pieces);
  }
  Value joined = join_in_nursery(items, true, PIT_EMPTY_TEXT);
  return PIT_RARELY(joined == PIT_NULL) ? concat_each(pieces) : joined;
}
