/* Texts: reading, making and comparing them. A function that allocates roots its own arguments. */
#ifndef PIT_CORE_TEXT_H
#define PIT_CORE_TEXT_H

#include "heap.h"

#define PIT_TEXT_PREFIX_WORDS 3
#define PIT_WORDS_FOR(bytes) (((bytes) + sizeof(Value) - 1) / sizeof(Value))
#define PIT_TEXT_BYTES(length) ((sizeof(PitText) + (length) + sizeof(Value) - 1) & -sizeof(Value)) /* if it is narrow */
/* Below this length, copying a text that is appended to is about as quick as sharing it. */
#define PIT_LEAST_SHARED_LENGTH 64
#define PIT_EMPTY_TEXT pit_from_pointer(&pit_empty_text)

/* Set in the hash of every text but a numeral: see numerals.h. */
#define PIT_PLAIN_HASH 2u
#define PIT_GOLDEN_RATIO 0x9E3779B1u

#define PIT_REPLACEMENT_CHARACTER 0xFFFD

PIT_INLINE bool pit_point_is_surrogate(uint32_t point) { return point >> 11 == 0xD800 >> 11; }
PIT_INLINE bool pit_point_is_valid(uint32_t point) { return point <= 0x10FFFF && !pit_point_is_surrogate(point); }

/* Where a text's code points are. Any allocation makes it stale. */
typedef struct {
  const uint8_t *characters;
  uint32_t length;
  bool wide; /* four bytes a code point */
} PitSpan;

PIT_INLINE bool pit_value_is_text(Value value) {
  if (!pit_is_pointer(value)) return false;
  uint32_t bits = pit_header(value) & 63;
  return bits == PIT_HEADER(PIT_TEXT, 0) || bits == PIT_HEADER(PIT_TEXT_VIEW, 0);
}

/* Of any pointer. */
PIT_INLINE bool pit_is_flat_text(Value object) { return (pit_header(object) & 63) == PIT_HEADER(PIT_TEXT, 0); }

/* Of a value known to be a text. */
PIT_INLINE bool pit_text_is_view(Value text) { return (pit_header(text) >> PIT_KIND_SHIFT & 15) == PIT_TEXT_VIEW; }
PIT_INLINE uint32_t pit_text_length(Value text) { return (uint32_t)pit_words(text)[1] >> 1; }

PIT_INLINE PitSpan pit_text_span(Value text) {
  uint32_t length = pit_text_length(text);
  uint32_t start = 0;
  if (pit_text_is_view(text)) {
    const PitTextView *view = pit_to_pointer(text);
    start = (uint32_t)pit_to_int(view->start);
    text = view->buffer;
  }
  const PitText *flat = pit_to_pointer(text);
  bool wide = flat->hash & 1;
  return (PitSpan){flat->characters + (wide ? start * 4 : start), length, wide};
}

PIT_INLINE uint32_t pit_span_at(PitSpan span, uint32_t index) {
  return span.wide ? ((const uint32_t *)(const void *)span.characters)[index] : span.characters[index];
}

/* The index is inside the text. */
PIT_INLINE uint32_t pit_text_at(Value text, uint32_t index) { return pit_span_at(pit_text_span(text), index); }

/* A flat text whose code points the caller then sets with pit_text_put, before it calls pit_text_finish. Narrow texts
 * hold code points below 256. */
Value pit_text_new(uint32_t length, bool wide);
/* Gives what the program is to see: a text of one ASCII character is always the one in ROM. */
Value pit_text_finish(Value flat_text);

PIT_INLINE uint8_t *pit_flat_characters(Value flat_text) { return ((PitText *)pit_to_pointer(flat_text))->characters; }

PIT_INLINE void pit_text_put(Value flat_text, uint32_t index, uint32_t code_point) {
  PitText *flat = pit_to_pointer(flat_text);
  if (flat->hash & 1) {
    ((uint32_t *)(void *)flat->characters)[index] = code_point;
  } else {
    flat->characters[index] = (uint8_t)code_point;
  }
}

PIT_INLINE Value pit_ascii_text(uint32_t code_point) { return pit_from_pointer(pit_ascii_texts[code_point]); }
/* Its code point if the value is one of those texts, found without reading ROM. Otherwise 128 or more. */
PIT_INLINE uint32_t pit_ascii_point(Value value) {
  uint32_t distance = (uint32_t)(value - pit_ascii_text(0)), bits = sizeof(Value) == 8 ? 5 : 4;
  return pit_is_wide(value) ? UINT32_MAX : distance >> bits | distance << (32 - bits);
}
/* It allocates only beyond ASCII. */
Value pit_text_from_code_point(uint32_t code_point);
/* The bytes lie outside the heap. Those that are not UTF-8 become U+FFFD. */
Value pit_text_from_utf8(const char *utf8, uint32_t bytes);
Value pit_text_from_c(const char *utf8);
/* from <= to <= length. */
Value pit_piece_of(Value text, Value from, Value to);
PIT_INLINE Value pit_text_slice(Value text, uint32_t from, uint32_t to) {
  return pit_piece_of(text, pit_from_int((int32_t)from), pit_from_int((int32_t)to));
}
Value pit_text_concat(Value left, Value right);
/* Each takes an array of nothing but texts, integers, logicals and nulls. */
Value pit_text_concat_all(Value pieces);
Value pit_join_plain(Value elements, Value separator);
Value pit_join_wide(Value elements, Value separator); /* quicker if some are wide */
/* These take any. The second is the slow path of all. */
Value pit_join_texts(Value elements, Value separator);
Value pit_join_any(Value elements, Value separator);
/* As pit_text_concat, but it uses up the left one, and may give a buffer. Sealing makes that a text like any other. */
Value pit_text_extend(Value left, Value right);
void pit_text_seal(Value text);
/* The same text, but never a view. */
Value pit_text_flatten(Value text);

/* These never allocate. A hash's low bit is clear: see hash.h. */
uint32_t pit_text_hash(Value text);
uint32_t pit_text_equal(Value left, Value right);
/* The same, for two of one length that are not empty. */
uint32_t pit_same_characters(Value left, Value right);
int32_t pit_text_compare(Value left, Value right);

/* Building a text piece by piece, in linear time. The builder is one rooted variable, which only these may use:
 *
 *   Value builder = PIT_EMPTY_TEXT;
 *   PIT_ROOTS(&builder);
 *   pit_builder_add(&builder, 'a');
 *   return pit_builder_finish(builder);
 */
void pit_builder_add(Value *builder, uint32_t code_point);
void pit_builder_add_text(Value *builder, Value text);
void pit_builder_add_slice(Value *builder, Value text, uint32_t from, uint32_t to);
/* As pit_builder_add_slice, for compiled code, which roots what it gives. */
Value pit_add_piece(Value builder, Value text, Value from, Value to);
Value pit_builder_finish(Value builder);

#endif
