/* The meaning of Mach's arithmetic, tests and field accesses: the common cases inline, and the rest by the runtime. */
#ifndef PIT_MACH_OPERATIONS_H
#define PIT_MACH_OPERATIONS_H

#include "core/array.h"
#include "core/primitives.h"
#include "core/record.h"
#include "core/text.h"
#include "mach/mach.h"
#include "numbers/fast.h"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Where the interpreter is. */
typedef struct {
  MachWord *pc;
  Value *registers;
} Place;

/* Must come before whatever may collect or disrupt. */
PIT_INLINE void publish(Place place) {
  pit_mach.resume = place.pc + 1;
  pit_mach.registers = place.registers;
}

PIT_INLINE bool is_numeric(Value value) { return LIKELY(pit_is_num(value)) || value == PIT_NULL; }

#define GENERIC_ARITHMETIC(name)                                                                       \
  PIT_INLINE Value generic_##name(Place place, Value x, Value y) {                                     \
    if (PIT_LIKELY_INTS(x, y) || LIKELY(is_numeric(x) && is_numeric(y))) return pit_fast_##name(x, y); \
    publish(place);                                                                                    \
    return pit_##name(x, y);                                                                           \
  }
GENERIC_ARITHMETIC(add)
GENERIC_ARITHMETIC(subtract)
GENERIC_ARITHMETIC(multiply)
GENERIC_ARITHMETIC(divide)
GENERIC_ARITHMETIC(remainder)

#define GENERIC_ORDER(name)                                                                            \
  PIT_INLINE bool generic_##name(Place place, Value x, Value y) {                                      \
    if (PIT_LIKELY_INTS(x, y) || LIKELY(pit_is_num(x) && pit_is_num(y))) return pit_fast_##name(x, y); \
    publish(place);                                                                                    \
    return pit_##name(x, y) == PIT_TRUE;                                                               \
  }
GENERIC_ORDER(less)
GENERIC_ORDER(less_equal)

PIT_INLINE bool generic_equal(Value x, Value y) {
  return x == y || (pit_is_pointer(x) && pit_is_pointer(y) && pit_equal(x, y) == PIT_TRUE);
}

PIT_INLINE bool is_truthy(Value x) {
  return x != PIT_FALSE && x != PIT_NULL && x != pit_from_int(0) && x != PIT_EMPTY_TEXT;
}

PIT_INLINE bool overflows(int64_t tagged) { return tagged != (int32_t)tagged; }

/* The divisor is above zero. */
PIT_INLINE Value floor_quotient(Value x, Value y) {
  return pit_from_int((int32_t)x / (int32_t)y - ((int32_t)x % (int32_t)y < 0));
}

PIT_INLINE bool bits_fit(Value bits, bool is_signed) {
  return is_signed ? (uint32_t)bits - (uint32_t)PIT_INT_MIN < 1u << 31 : bits <= PIT_INT_MAX;
}

PIT_INLINE Value generic_from_bits(Place place, Value bits, bool is_signed) {
  if (LIKELY(bits_fit(bits, is_signed))) return pit_from_int((int32_t)bits);
  publish(place);
  return is_signed ? pit_from_bits((uint32_t)bits) : pit_from_unsigned_bits((uint32_t)bits);
}

PIT_INLINE Value generic_to_bits(Place place, Value x) {
  if (LIKELY(pit_is_int(x))) return (uint32_t)pit_to_int(x);
  publish(place);
  return pit_to_bits(x);
}

/* The bits of toolchain/mcode/kinds.py. */
enum {
  KIND_NULL, KIND_FALSE, KIND_TRUE, KIND_INT, KIND_FRACTION, KIND_TEXT, KIND_ARRAY,
  KIND_RECORD, KIND_FUNCTION, KIND_BLOB, KIND_PATTERN, KIND_ACTOR, KIND_CELL, KIND_MARKER,
};

PIT_INLINE uint32_t kind_of(Value x) {
  static const uint8_t of_object[PIT_RECORD + 1] = {
      [PIT_ARRAY] = KIND_ARRAY, [PIT_FUNCTION] = KIND_FUNCTION, [PIT_CELL] = KIND_CELL,
      [PIT_BLOB] = KIND_BLOB,   [PIT_ACTOR] = KIND_ACTOR,       [PIT_TEXT_VIEW] = KIND_TEXT,
      [PIT_TEXT] = KIND_TEXT,   [PIT_PATTERN] = KIND_PATTERN,   [PIT_RECORD] = KIND_RECORD,
  };
  if (pit_is_num(x)) return pit_is_int(x) ? KIND_INT : KIND_FRACTION;
  if (x > PIT_LAST_CONSTANT) return of_object[pit_header_kind(pit_header(x))];
  return x == PIT_NULL ? KIND_NULL : x == PIT_FALSE ? KIND_FALSE : x == PIT_TRUE ? KIND_TRUE : KIND_MARKER;
}

/* Never for stone, whose header reads as negative. */
PIT_INLINE bool has_room(Value items, int32_t count) {
  return count + PIT_ARRAY_PREFIX_WORDS <= (int32_t)pit_header(items) >> PIT_SIZE_SHIFT;
}

/* An integer's word is twice its value. */
PIT_INLINE Value *element(Value items, uint32_t first_word, Value index) {
  return (Value *)((char *)(pit_words(items) + first_word) + (intptr_t)(int32_t)index * (intptr_t)(sizeof(Value) / 2));
}

/* Null unless this is an array that has that element. */
PIT_INLINE Value *find_element(Value array, Value index) {
  if (UNLIKELY(!pit_value_is_array(array) || !pit_is_int(index))) return NULL;
  PitArray *items = pit_items(array);
  return LIKELY(index < items->length) ? &items->elements[index / 2] : NULL;
}

PIT_INLINE Value generic_get_index(Place place, Value receiver, Value index) {
  Value *slot = find_element(receiver, index);
  if (LIKELY(slot)) return *slot;
  publish(place);
  return pit_get_index(receiver, index);
}

PIT_INLINE void generic_set_index(Place place, Value receiver, Value index, Value value) {
  Value *slot = find_element(receiver, index);
  if (LIKELY(slot && !pit_object_is_stone(receiver))) {
    pit_store(slot, value);
    return;
  }
  publish(place);
  pit_set_index(receiver, index, value);
}

PIT_INLINE void generic_push(Place place, Value array, Value value) {
  if (LIKELY(pit_value_is_array(array))) {
    PitArray *items = pit_items(array);
    int32_t length = pit_to_int(items->length);
    if (LIKELY(has_room(pit_from_pointer(items), length + 1))) {
      items->length = pit_from_int(length + 1);
      pit_store(&items->elements[length], value);
      return;
    }
  }
  publish(place);
  pit_push(array, value);
}

PIT_INLINE Value generic_length(Value x) {
  return LIKELY(pit_value_is_array(x)) ? pit_items(x)->length : pit_length(x);
}

/* What a literal field access last found. No header is zero, so it starts empty. */
typedef struct {
  uint32_t header, word;
} FieldCache;

/* A table moves, and may stand for deleted fields, so only a record without one is remembered. */
static __attribute__((noinline)) bool remember_field(FieldCache *cache, uint32_t header, Value key) {
  if (header & 3) return false;
  const PitShape *shape = pit_header_shape(header);
  for (uint32_t rank = 0; rank < pit_early_count(shape) && rank < PIT_SHAPE_LINEAR_KEYS; rank++) {
    uint32_t position = pit_position_by_rank(shape, rank);
    if (shape->keys[position] != key) continue;
    *cache = (FieldCache){header, shape->first_field + position};
    return true;
  }
  return false;
}

/* Null if the runtime must decide. */
PIT_INLINE Value *find_field(FieldCache *cache, Value receiver, Value key, bool to_write) {
  if (UNLIKELY(!pit_is_pointer(receiver))) return NULL;
  uint32_t header = pit_header(receiver);
  if (UNLIKELY(header != cache->header)) {
    if ((to_write && header & PIT_STONE) || !remember_field(cache, header, key)) return NULL;
  }
  return &pit_words(receiver)[cache->word];
}

PIT_INLINE Value allocate(Place place, uint32_t words) {
  const uint32_t large_bytes = 4096; /* these never go in the nursery */
  uint32_t bytes = words * sizeof(Value);
  uint32_t top = pit_nursery.top;
  if (LIKELY(bytes < large_bytes && top + bytes <= pit_nursery.limit)) {
    pit_nursery.top = top + bytes;
    return top + 1;
  }
  publish(place);
  return pit_allocate(bytes);
}

#endif
