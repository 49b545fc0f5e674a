/* Arrays, for C. A function that allocates roots its own arguments. */
#ifndef PIT_CORE_ARRAY_H
#define PIT_CORE_ARRAY_H

#include "heap.h"

PIT_INLINE bool pit_value_is_array(Value value) { return pit_has_kind(value, PIT_ARRAY); }
PIT_INLINE uint32_t pit_array_length(Value array) { return (uint32_t)pit_items(array)->length >> 1; }
/* Any allocation makes the pointer stale. Write through it with pit_store. */
PIT_INLINE Value *pit_array_elements(Value array) { return pit_items(array)->elements; }

/* An empty array with room for that many elements. Until the next allocation the caller may write elements, and the
 * length, without barriers. */
Value pit_array_new(uint32_t capacity);

/* Makes an array of the elements that have been written where the nursery's next one would hold them. */
PIT_INLINE Value pit_take_array(uint32_t count) {
  uint32_t words = PIT_ARRAY_PREFIX_WORDS + count;
  Value array = pit_nursery_take(words * sizeof(Value));
  *(PitArray *)pit_to_pointer(array) = (PitArray){PIT_HEADER(PIT_ARRAY, words), array, pit_from_int((int32_t)count)};
  return array;
}

/* For rom/arrays.s. Each allocates an array, keeping one value up to date, and gives its elements. The caller writes
 * those and the prefix. */
Value *pit_room_to_copy(Value capacity, Value *source);
Value *pit_room_to_fill(Value length, Value *element);
Value pit_concatenate_slowly(Value first, Value second, Value room);
Value pit_take_joined_slowly(Value first, Value second, Value from, Value length);

/* How much room to add to anything of that size that has run out of it. */
uint32_t pit_growth_bytes(uint32_t bytes);
/* The same for a collection that holds that many words, and may take long steps. It gives the new number of words. */
uint32_t pit_next_capacity(uint32_t words);

#endif
