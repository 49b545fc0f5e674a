/* Cutting a text into an array: of its characters, of equal pieces, or of what lies between separators. */
#include "library/split.h"

#include "core/array.h"
#include "core/narrow.h"
#include "core/primitives.h"
#include "library/search.h"

PIT_WARM void pit_push_piece(const Value *pieces, Value text, uint32_t from, uint32_t to) {
  Value piece = pit_text_slice(text, from, to);
  pit_push(*pieces, piece);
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

PIT_WARM static Value split_any_evenly(Value text, uint32_t step) {
  uint32_t length = pit_text_length(text);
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

/* Pieces are written at the top of the nursery, and noted downwards from its limit until their number is known. */
typedef struct {
  uint8_t *top;
  Value *note;
} Cutting;

PIT_INLINE Value *first_note(void) { return (Value *)(uintptr_t)(pit_nursery.limit & -(uint32_t)sizeof(Value)); }

/* Where the next piece's characters go, or NULL unless there is room for that many. */
PIT_INLINE uint8_t *room_for_piece(const Cutting *cutting, uint32_t length) {
  uint8_t *characters = cutting->top + sizeof(PitText);
  return PIT_RARELY(characters + length + 2 * sizeof(Value) > (uint8_t *)cutting->note) ? NULL : characters;
}

PIT_INLINE void keep_piece(Cutting *cutting, uint32_t length) {
  PitText *piece = (void *)cutting->top;
  if (pit_is_in_rom(piece->characters, length)) {
    *--cutting->note = pit_text_in_rom(piece->characters, length);
  } else {
    *--cutting->note = pit_from_pointer(piece);
    cutting->top += pit_write_text_prefix(piece, length);
  }
}

/* Null if there is too little room. There is at least one piece. */
PIT_INLINE Value array_of_pieces(const Cutting *cutting) {
  const Value *note = first_note();
  uint32_t count = (uint32_t)(note - cutting->note);
  if (PIT_RARELY(cutting->top + sizeof(PitArray) + count * sizeof(Value) > (uint8_t *)cutting->note)) return PIT_NULL;
  pit_nursery.top = (uint32_t)(uintptr_t)cutting->top;
  Value array = pit_take_array(count), *slot = ((PitArray *)pit_to_pointer(array))->elements;
  do {
    *slot++ = *--note;
  } while (note != cutting->note);
  return array;
}

/* NULL unless it is narrow, short and not empty, and there is a nursery. */
PIT_INLINE const uint8_t *characters_to_cut(Value text) {
  bool is_quick = pit_text_length(text) - 1 < PIT_LONGEST_QUICK_TEXT && pit_nursery_has(sizeof(PitText));
  return PIT_RARELY(!is_quick) ? NULL : pit_narrow_characters(text);
}

PIT_WARM static Value split_in_steps(Value text, uint32_t step) {
  const uint8_t *next = characters_to_cut(text);
  Cutting cutting = {pit_nursery_next(), first_note()};
  for (uint32_t left = pit_text_length(text), length = step; next; next += length) {
    if (length > left) length = left;
    uint8_t *to = room_for_piece(&cutting, length);
    if (!to) break;
    pit_copy_to_aligned(to, next, (int32_t)length);
    keep_piece(&cutting, length);
    if (left -= length) continue;
    Value pieces = array_of_pieces(&cutting);
    if (pieces != PIT_NULL) return pieces;
    break;
  }
  return split_any_evenly(text, step);
}

PIT_WARM Value pit_split_evenly(Value text, Value size) {
  if (size != pit_from_int(1)) return split_in_steps(text, (uint32_t)pit_to_int(size));
  uint32_t length = pit_text_length(text);
  bool fits = length <= PIT_LONGEST_QUICK_TEXT && pit_nursery_has(sizeof(PitArray) + length * sizeof(Value));
  if (!fits || !spread_ascii(text, ((PitArray *)pit_nursery_next())->elements)) return split_any_evenly(text, 1);
  return pit_take_array(length);
}

PIT_WARM static Value split_any_at_text(Value text, Value separator) {
  if (separator == PIT_EMPTY_TEXT) return PIT_NULL;
  Value pieces = PIT_NULL;
  PIT_ROOTS(&text, &separator, &pieces);
  pieces = pit_array_new(4);
  for (uint32_t start = 0;;) {
    uint32_t found = pit_locate(text, separator, start);
    pit_push_piece(&pieces, text, start, found == PIT_NOWHERE ? pit_text_length(text) : found);
    if (found == PIT_NOWHERE) return pieces;
    start = found + pit_text_length(separator);
  }
}

/* Most separators are one character. Null for an empty one. */
PIT_WARM Value pit_split_at_text(Value text, Value separator) {
  uint32_t point = pit_ascii_point(separator), most = pit_text_length(text) + 1;
  const uint8_t *next = point < 128 ? characters_to_cut(text) : NULL;
  if (PIT_RARELY(!next)) return split_any_at_text(text, separator);
  Cutting cutting = {pit_nursery_next(), first_note()};
  for (const uint8_t *end = next + most - 1;;) {
    uint8_t *start = room_for_piece(&cutting, most), *to = start;
    if (!start) break;
    uint32_t last = point;
    if (next != end) {
      do {
        *to = (uint8_t)(last = *next);
        to++;
        next++;
      } while (last != point && next != end);
      if (last == point) to--;
    } else {
      last = ~point; /* the empty piece after a separator at the end */
    }
    keep_piece(&cutting, (uint32_t)(to - start));
    if (last == point) continue;
    Value pieces = array_of_pieces(&cutting);
    if (pieces != PIT_NULL) return pieces;
    break;
  }
  return split_any_at_text(text, separator);
}
