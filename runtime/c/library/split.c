/* Cutting a text into an array: of its characters, or of what lies between separators. */
#include "core/array.h"
#include "core/narrow.h"
#include "core/primitives.h"
#include "library/search.h"

#define LONGEST_WORD 6

PIT_WARM static void push_piece(const Value *pieces, Value text, uint32_t from, uint32_t to) {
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

PIT_WARM_RARE static Value split_any_characters(Value text) {
  uint32_t length = pit_text_length(text);
  Value characters = PIT_NULL;
  PIT_ROOTS(&text, &characters);
  characters = pit_array_new(length);
  if (spread_ascii(text, pit_array_elements(characters))) {
    pit_items(characters)->length = pit_from_int((int32_t)length);
    return characters;
  }
  for (uint32_t index = 0; index < length; index++) {
    Value character = pit_text_from_code_point(pit_text_at(text, index));
    pit_push(characters, character);
  }
  return characters;
}

PIT_WARM_LONG Value pit_split_characters(Value text) {
  uint32_t length = pit_text_length(text);
  bool fits = length <= PIT_LONGEST_QUICK_TEXT && pit_nursery_has(sizeof(PitArray) + length * sizeof(Value));
  if (!fits || !spread_ascii(text, ((PitArray *)pit_nursery_next())->elements)) return split_any_characters(text);
  return pit_take_array(length);
}

PIT_WARM_RARE static Value split_any_at_text(Value text, Value separator) {
  if (separator == PIT_EMPTY_TEXT) return PIT_NULL;
  Value pieces = PIT_NULL;
  PIT_ROOTS(&text, &separator, &pieces);
  pieces = pit_array_new(4);
  for (uint32_t start = 0;;) {
    uint32_t found = pit_locate(text, separator, start);
    push_piece(&pieces, text, start, found == PIT_NOWHERE ? pit_text_length(text) : found);
    if (found == PIT_NOWHERE) return pieces;
    start = found + pit_text_length(separator);
  }
}

/* Makes an array of the pieces that were noted from `first` down to `last`. Null if it would run into them. */
PIT_INLINE Value array_of_pieces(uint8_t *top, const Value *first, const Value *last) {
  uint32_t count = (uint32_t)(first - last);
  if (PIT_RARELY(top + sizeof(PitArray) + count * sizeof(Value) > (const uint8_t *)last)) return PIT_NULL;
  pit_nursery.top = (uint32_t)(uintptr_t)top;
  Value array = pit_take_array(count), *slot = ((PitArray *)pit_to_pointer(array))->elements;
  do {
    *slot++ = *--first;
  } while (first != last);
  return array;
}

/* Whether the rest of a separator follows its first character. */
PIT_INLINE bool is_completed(const uint8_t *rest, uint32_t count, const uint8_t *next, const uint8_t *end) {
  while (count--) {
    if (next == end || *next++ != *rest++) return false;
  }
  return true;
}

/* Cuts a narrow text in one pass, straight into the nursery. Null if there is too little room there.
 * Until their number is known, the pieces are noted downwards from the nursery's limit. */
PIT_INLINE Value split_narrow(const uint8_t *next, uint32_t length, uint32_t opener, const uint8_t *rest,
                              uint32_t rest_length) {
  Value *first_note = (Value *)(uintptr_t)(pit_nursery.limit & -(uint32_t)sizeof(Value)), *note = first_note;
  const uint8_t *end = next + length;
  uint32_t most_bytes = sizeof(PitText) + length + sizeof(Value); /* of a piece */
  for (uint8_t *top = pit_nursery_next(); (uintptr_t)top + most_bytes < (uintptr_t)note;) {
    uint8_t *characters = ((PitText *)(void *)top)->characters, *to = characters;
    bool is_last = true;
    while (next != end) {
      uint32_t point = *next++;
      if (PIT_RARELY(point == opener) && is_completed(rest, rest_length, next, end)) {
        next += rest_length;
        is_last = false;
        break;
      }
      *to++ = (uint8_t)point;
    }
    uint32_t count = (uint32_t)(to - characters);
    if (pit_is_in_rom(characters, count)) {
      *--note = pit_text_in_rom(characters, count);
    } else {
      *--note = pit_from_pointer(top);
      top += pit_write_text_prefix((void *)top, count);
    }
    if (is_last) return array_of_pieces(top, first_note, note);
  }
  return PIT_NULL;
}

/* Most separators are one character. */
PIT_WARM_LONG static Value split_in_pieces(Value text, Value separator) {
  uint32_t point = pit_ascii_point(separator), length = pit_text_length(text);
  const uint8_t *characters = pit_narrow_characters(text);
  bool is_quick = point < 128 && characters && length <= PIT_LONGEST_QUICK_TEXT;
  Value pieces = PIT_RARELY(!is_quick) ? PIT_NULL : split_narrow(characters, length, point, NULL, 0);
  return PIT_RARELY(pieces == PIT_NULL) ? split_any_at_text(text, separator) : pieces;
}

PIT_WARM_LONG Value pit_split_at_word(Value text, Value separator) {
  const uint8_t *characters = pit_narrow_characters(text), *between = pit_narrow_characters(separator);
  uint32_t length = pit_text_length(text), rest = pit_text_length(separator) - 1;
  bool is_quick = between && rest < LONGEST_WORD && characters && length <= PIT_LONGEST_QUICK_TEXT;
  Value pieces = PIT_RARELY(!is_quick) ? PIT_NULL : split_narrow(characters, length, *between, between + 1, rest);
  return PIT_RARELY(pieces == PIT_NULL) ? split_any_at_text(text, separator) : pieces;
}

/* A word is often cut at a mark that it may not have, and is then its own only piece. Null for an empty separator. */
PIT_WARM_LONG Value pit_split_at_text(Value text, Value separator) {
  const PitText *flat = pit_to_pointer(text);
  uint32_t point = pit_ascii_point(separator), length = pit_text_length(text);
  if (length > LONGEST_WORD || point >= 128 || flat->hash & 1) return split_in_pieces(text, separator);
  while (length--) {
    if (flat->characters[length] == point) return split_in_pieces(text, separator);
  }
  if (PIT_RARELY(!pit_nursery_has(sizeof(PitArray) + sizeof(Value)))) return split_in_pieces(text, separator);
  ((PitArray *)pit_nursery_next())->elements[0] = text;
  return pit_take_array(1);
}
