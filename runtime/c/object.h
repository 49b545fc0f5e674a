/* How objects are laid out. An object is a run of Value-sized words, the first of them its header:
 *
 *   ..00   a record; the header is the address of its shape
 *   ..01   a record with more keys than its shape; the header is a Value that points to its table
 *   ..10   any other object: its kind in bits 2-5, its size in words (header included) in bits 6-30
 *   ..11   used by the collector alone
 *
 * Bit 31 marks stone. Objects in ROM are stone, and point only to ROM.
 * Every word after the header is a Value, except in the raw kinds and past an array's length. The address of a shape
 * or of code reads as a small integer.
 */
#ifndef PIT_OBJECT_H
#define PIT_OBJECT_H

#include "value.h"

#define PIT_STONE 0x80000000u
#define PIT_KIND_SHIFT 2
#define PIT_SIZE_SHIFT 6
#define PIT_MOST_WORDS (~PIT_STONE >> PIT_SIZE_SHIFT)
#define PIT_HEADER(kind, words) ((Value)(words) << PIT_SIZE_SHIFT | (Value)(kind) << PIT_KIND_SHIFT | 2)

typedef enum {
  PIT_ARRAY = 0,
  PIT_FUNCTION = 1,
  PIT_CELL = 2,
  PIT_TABLE = 3,
  PIT_BLOB = 4,
  PIT_ACTOR = 5,
  PIT_TUPLE = 6,     /* the runtime's own groups of values */
  PIT_TEXT_VIEW = 7, /* next to PIT_TEXT, so that one range test finds a text */
  PIT_TEXT = 8,
  PIT_BYTES = 9,
  PIT_PATTERN = 10,
  PIT_RECORD = 16, /* never in a header */
} PitKind;
#define PIT_FIRST_RAW_KIND PIT_TEXT

/* Shapes are made by the compiler. A field that a shape names never moves, whatever keys the record gains. */
typedef struct {
  uint32_t words;       /* of a record, header included */
  uint8_t first_field;  /* the word that holds the first key's value: 1, or 2 when word 1 is the prototype */
  uint8_t flags;        /* see core/record.h */
  uint16_t late_keys;   /* so many may be PIT_DELETED, with or without a table */
  uint32_t keys[];      /* texts in ROM, one for each field */
} PitShape;

/* The keys that a record gained after it was made. The collector finds the record's size through `shape`. */
typedef struct {
  Value header, shape, rest[];
} PitTable;

/* `items` is the array that holds the length and the elements: this one until it outgrows its capacity, then a larger
 * one that programs never see. An outgrown array's own length is zero. Stone is marked on both. */
typedef struct {
  Value header, items, length, elements[];
} PitArray;
#define PIT_ARRAY_PREFIX_WORDS 3

/* Arguments past the function's arity are never read, so callers may leave them out. */
typedef Value (*PitEntry)(Value callee, Value self, Value a, Value b, Value c, Value d);

typedef struct {
  uint32_t arity;
  uint32_t has_go; /* it starts with pit_go_enter */
  PitEntry entry;
} PitCode;

typedef struct {
  Value header, code, captures[];
} PitFunction;

typedef struct {
  Value header, value;
} PitCell;

/* One byte a code point, or four if `hash` has its low bit set. The other bits of `hash` are those of pit_text_hash, or
 * zero until first needed. The only empty text is pit_empty_text. */
typedef struct {
  Value header, length, hash;
  uint8_t characters[];
} PitText;

/* Part of another text's characters. Appending to a view that ends where its buffer does copies only the new part. */
typedef struct {
  Value header, length, buffer, start;
} PitTextView;

/* `bytes` is a PIT_BYTES object: a header, then the bits, least significant first. */
typedef struct {
  Value header, bit_length, bytes;
} PitBlob;

/* The texts in ROM are the compiler's literals and these, which it uses for the shortest. No two of them are equal, and
 * no other text is stone. A program never sees a copy of one of these, so their addresses tell them from any text. */
extern const PitText pit_empty_text;
extern const Value pit_ascii_texts[128][4];

PIT_INLINE Value *pit_words(Value object) { return pit_to_pointer(object); }
PIT_INLINE uint32_t pit_header(Value object) { return (uint32_t)pit_words(object)[0]; }

PIT_INLINE PitKind pit_header_kind(uint32_t header) {
  return header & 2 ? (PitKind)(header >> PIT_KIND_SHIFT & 15) : PIT_RECORD;
}

PIT_INLINE bool pit_has_kind(Value value, PitKind kind) {
  return pit_is_pointer(value) && pit_header_kind(pit_header(value)) == kind;
}

PIT_INLINE const PitShape *pit_header_shape(uint32_t header) {
  header &= ~PIT_STONE;
  return (const PitShape *)(uintptr_t)(header & 1 ? ((PitTable *)pit_to_pointer(header))->shape : header);
}

PIT_INLINE uint32_t pit_header_words(uint32_t header) {
  return header & 2 ? (header & ~PIT_STONE) >> PIT_SIZE_SHIFT : pit_header_shape(header)->words;
}

PIT_INLINE PitArray *pit_items(Value array) { return pit_to_pointer(((PitArray *)pit_to_pointer(array))->items); }

PIT_INLINE const PitCode *pit_code(Value function) {
  return (const PitCode *)(uintptr_t)((PitFunction *)pit_to_pointer(function))->code;
}

#endif
