/* Making texts, and parts of them. */
#include "core/hash.h"
#include "core/sink.h"
#include "core/text_parts.h"

/* Below this length a copy is about as small as a view. */
#define LEAST_VIEW_LENGTH 24
#define MOST_TEXT_BYTES (1u << 26)

const PitText pit_empty_text = {PIT_STONE | PIT_HEADER(PIT_TEXT, PIT_TEXT_PREFIX_WORDS), 0, PIT_FINISHED_HASH(0)};

/* The GBA's are in rom/ascii_texts.s. */
#ifndef PIT_GBA
#define ASCII_HASH(c) ((c) >= '0' && (c) <= '9' ? PIT_LONE_CODE((c) - '0') : PIT_FINISHED_HASH(PIT_HASH_STEP(1, c)))
#define ASCII_1(c) {PIT_STONE | PIT_HEADER(PIT_TEXT, 4), 2, ASCII_HASH(c), (c)}
#define ASCII_4(c) ASCII_1(c), ASCII_1(c + 1), ASCII_1(c + 2), ASCII_1(c + 3)
#define ASCII_16(c) ASCII_4(c), ASCII_4(c + 4), ASCII_4(c + 8), ASCII_4(c + 12)
#define ASCII_64(c) ASCII_16(c), ASCII_16(c + 16), ASCII_16(c + 32), ASCII_16(c + 48)
const Value pit_ascii_texts[128][4] = {ASCII_64(0), ASCII_64(64)};
#endif

Value pit_allocate_text(uint32_t length, bool wide, uint32_t bytes) {
  if (bytes > MOST_TEXT_BYTES) pit_out_of_memory("out of memory: a text would pass 64 MiB");
  uint32_t words = PIT_TEXT_PREFIX_WORDS + PIT_WORDS_FOR(bytes);
  Value text = pit_allocate(words * sizeof(Value));
  *flat_of(text) = (PitText){PIT_HEADER(PIT_TEXT, words), pit_from_int((int32_t)length), wide};
  return text;
}

Value pit_text_new(uint32_t length, bool wide) {
  return length ? pit_allocate_text(length, wide, bytes_for(length, wide)) : PIT_EMPTY_TEXT;
}

void pit_copy_span(Value target, uint32_t at, PitSpan span) {
  PitText *flat = flat_of(target);
  if ((bool)(flat->hash & 1) == span.wide) {
    memcpy(flat->characters + bytes_for(at, span.wide), span.characters, bytes_for(span.length, span.wide));
    return;
  }
  for (uint32_t index = 0; index < span.length; index++) pit_text_put(target, at + index, pit_span_at(span, index));
}

PitSpan pit_span_of(Value text) { return pit_text_span(text); }

Value pit_allocate_view(Value buffer, uint32_t start, uint32_t length) {
  PIT_ROOTS(&buffer);
  Value view = pit_allocate(sizeof(PitTextView));
  return fill_view(view, buffer, start, length);
}

PIT_WARM Value pit_text_from_code_point(uint32_t code_point) {
  if (code_point < 128) return pit_ascii_text(code_point);
  Value text = pit_nursery_has(PIT_TEXT_BYTES(4)) ? pit_take_narrow_text(1) : pit_text_new(1, false);
  flat_of(text)->hash = code_point > 255; /* one code point takes a word at either width */
  pit_text_put(text, 0, code_point);
  return text;
}

Value pit_text_finish(Value flat_text) {
  if (pit_text_length(flat_text) != 1) return flat_text;
  uint32_t code_point = pit_span_at(pit_span_of(flat_text), 0);
  return code_point < 128 ? pit_ascii_text(code_point) : flat_text;
}

Value pit_text_from_utf8(const char *utf8, uint32_t bytes) {
  const char *end = utf8 + bytes;
  uint32_t length = 0;
  uint32_t all_bits = 0;
  for (const char *cursor = utf8; cursor < end; length++) all_bits |= pit_utf8_next(&cursor, end);
  Value text = pit_text_new(length, all_bits > 255);
  for (uint32_t index = 0; index < length; index++) pit_text_put(text, index, pit_utf8_next(&utf8, end));
  return pit_text_finish(text);
}

Value pit_text_from_c(const char *utf8) { return pit_text_from_utf8(utf8, pit_c_length(utf8)); }

/* One wide character in a line should not slow down all the words that are cut from it. */
static bool needs_width(PitSpan span) {
  for (uint32_t index = 0; span.wide && index < span.length; index++) {
    if (pit_span_at(span, index) > 255) return true;
  }
  return false;
}

__attribute__((noinline)) static Value copy_part(Value text, uint32_t from, uint32_t to) {
  if (to - from == 1) return pit_text_from_code_point(pit_text_at(text, from));
  PIT_ROOTS(&text);
  Value copy = pit_text_new(to - from, needs_width(part_of(text, from, to)));
  if (to > from) pit_copy_span(copy, 0, part_of(text, from, to));
  return copy;
}

/* For what is long, or wide, or part of a view, or has no room in the nursery. */
PIT_WARM_RARE static Value slice_any(Value text, uint32_t from, uint32_t length) {
  if (length >= LEAST_VIEW_LENGTH) {
    if (length == pit_text_length(text)) return text;
    const PitTextView *view = pit_to_pointer(text);
    Value buffer = pit_text_is_view(text) ? view->buffer : text;
    /* A view keeps its whole buffer alive, which costs nothing in ROM. */
    if (pit_header(buffer) & PIT_STONE || length >= pit_text_length(buffer) / 2) {
      return new_view(buffer, buffer == text ? from : from + (uint32_t)pit_to_int(view->start), length);
    }
  }
  const uint8_t *characters = pit_narrow_characters(text);
  if (PIT_RARELY(!characters || !pit_has_room_for_text(length))) return copy_part(text, from, from + length);
  if (pit_is_in_rom(characters + from, length)) return pit_text_in_rom(characters + from, length);
  Value part = pit_take_narrow_text(length);
  pit_copy_to_aligned(flat_of(part)->characters, characters + from, (int32_t)length);
  return part;
}

PIT_WARM Value pit_piece_of(Value text, Value start, Value end) {
  uint32_t from = (uint32_t)start >> 1, length = (uint32_t)(end - start) >> 1;
  if (!length) return PIT_EMPTY_TEXT;
  if (PIT_RARELY(length >= LEAST_VIEW_LENGTH || flat_of(text)->hash & 1)) return slice_any(text, from, length);
  const uint8_t *characters = flat_of(text)->characters + from;
  if (pit_is_in_rom(characters, length)) return pit_ascii_text(*characters);
  if (PIT_RARELY(!pit_nursery_has(PIT_TEXT_BYTES(LEAST_VIEW_LENGTH)))) return slice_any(text, from, length);
  Value part = pit_take_narrow_text(length);
  pit_copy_to_aligned(flat_of(part)->characters, characters, (int32_t)length);
  return part;
}

PIT_INLINE bool can_copy(Value text) {
  uint32_t length = pit_text_length(text);
  return !PIT_RARELY(flat_of(text)->hash & 1 || length < 2 || !pit_has_room_for_text(length));
}

PIT_INLINE Value copy_whole(Value text) {
  uint32_t length = pit_text_length(text);
  Value copy = pit_take_narrow_text(length);
  pit_copy_aligned(flat_of(copy)->characters, flat_of(text)->characters, (int32_t)length);
  return copy;
}

PIT_WARM Value pit_copy_text(Value text) { return can_copy(text) ? copy_whole(text) : PIT_NULL; }

PIT_WARM static Value splice_any(Value text, Value start, Value end, Value middle) {
  uint32_t from = (uint32_t)start >> 1, to = (uint32_t)end >> 1, more = pit_text_length(middle);
  uint32_t rest = pit_text_length(text) - to, length = from + more + rest;
  const uint8_t *source = pit_narrow_characters(text), *added = pit_narrow_characters(middle);
  bool is_inside = from <= to && to <= pit_text_length(text);
  if (PIT_RARELY(!source || !added || !is_inside || !pit_has_room_for_text(length))) return PIT_NULL;
  uint8_t *next = pit_next_characters();
  if (from) pit_copy_to_aligned(next, source, (int32_t)from);
  memcpy(pit_copy_bytes(next + from, added, more), source + to, rest);
  return pit_take_written_text(length);
}

/* Mostly one character takes the place of another. */
PIT_WARM Value pit_splice_text(Value text, Value start, Value end, Value middle) {
  uint32_t point = pit_ascii_point(middle), index = (uint32_t)start >> 1;
  if (point >= 128 || end != start + pit_from_int(1) || index >= pit_text_length(text) || !can_copy(text)) {
    return splice_any(text, start, end, middle);
  }
  Value copy = copy_whole(text);
  flat_of(copy)->characters[index] = (uint8_t)point;
  return copy;
}

Value pit_text_flatten(Value text) {
  return pit_text_is_view(text) ? copy_part(text, 0, pit_text_length(text)) : text;
}
