/* Making and growing arrays. */
#include "core/array.h"

#include "core/disrupt.h"
#include "core/primitives.h"
#include "core/record.h"
#include "elements.h"
#include "heap/internal.h"

#define MOST_ELEMENTS (1u << 24)
#define MOST_RESERVED 4096 /* the loop may yet disrupt early */
#define LEAST_GROWTH_BYTES (4 * sizeof(Value))
#define DOUBLING_BYTES 4096
#define SHORT_ELEMENTS 16
#define LEAST_TRIMMED 8
#define MOST_DROPPED 8 /* by a slice that keeps the memory of its source */

/* The old copy and the new must fit at once, so what takes a good part of memory grows by less. */
uint32_t pit_growth_bytes(uint32_t bytes) {
  if (bytes < LEAST_GROWTH_BYTES) return LEAST_GROWTH_BYTES;
  if (bytes < DOUBLING_BYTES) return bytes;
  return bytes < pit_image.budget_bytes / 16 ? bytes / 2 : bytes / 8;
}

PIT_INLINE uint32_t array_bytes(uint32_t capacity) { return (PIT_ARRAY_PREFIX_WORDS + capacity) * WORD_BYTES; }
PIT_INLINE uint32_t count_of(Value length) { return (uint32_t)length >> 1; }

PIT_INLINE bool fits_at_once(uint32_t capacity) {
  bool is_small = capacity < PIT_LARGE_OBJECT_BYTES / WORD_BYTES - PIT_ARRAY_PREFIX_WORDS;
  return !PIT_RARELY(!is_small || !pit_nursery_has(array_bytes(capacity)));
}

/* Gives the elements of an array that fits at once. Nothing moves, and they need no barriers. */
PIT_INLINE Value *bump(uint32_t capacity) {
  PitArray *items = pit_to_pointer(pit_nursery_take(array_bytes(capacity)));
  return items->elements;
}

PIT_INLINE Value write_prefix(Value *elements, uint32_t capacity, uint32_t count) {
  PitArray *items = (PitArray *)(elements - PIT_ARRAY_PREFIX_WORDS);
  Value array = pit_from_pointer(items);
  *items = (PitArray){PIT_HEADER(PIT_ARRAY, PIT_ARRAY_PREFIX_WORDS + capacity), array, pit_from_int((int32_t)count)};
  return array;
}

PIT_INLINE Value *allocate(uint32_t capacity) {
  if (capacity > MOST_ELEMENTS) pit_out_of_memory("out of memory: an array would pass 16,777,216 elements");
  return ((PitArray *)pit_to_pointer(pit_allocate(array_bytes(capacity))))->elements;
}

PIT_HOT Value pit_array_new(uint32_t capacity) { return write_prefix(allocate(capacity), capacity, 0); }

static Value *room_for_elements(Value capacity, Value *kept) {
  PIT_ROOTS(kept);
  return allocate(count_of(capacity));
}

Value *pit_room_to_copy(Value capacity, Value *source) {
  bool is_large = array_bytes(count_of(capacity)) >= PIT_LARGE_OBJECT_BYTES;
  if (is_large) pit_current.heap->large_objects = LASTING_LARGE_OBJECTS;
  Value *elements = room_for_elements(capacity, source);
  /* A small part of the source is quicker to search than all of it. */
  if (pit_items(*source)->length <= 2 * capacity) {
    Value copy = pit_from_pointer(elements - PIT_ARRAY_PREFIX_WORDS);
    pit_copied_from(copy, pit_array_elements(*source), pit_array_length(*source));
  }
  return elements;
}

Value *pit_room_to_fill(Value length, Value *element) {
  Value *elements = room_for_elements(length, element);
  pit_filled_from(pit_from_pointer(elements - PIT_ARRAY_PREFIX_WORDS), element, 1);
  return elements;
}

/* Each step costs a copy and leaves garbage, so arrays take long ones while memory is plentiful and short ones when it
 * is nearly gone. */
static uint32_t grown_capacity(uint32_t length) {
  uint32_t bytes = length * sizeof(Value);
  uint32_t growth = pit_growth_bytes(bytes);
  if (bytes + growth > pool_free_bytes() && bytes / 8 > LEAST_GROWTH_BYTES) growth = bytes / 8;
  return length + growth / sizeof(Value);
}

/* A queue that is copied now and then stays in fast memory only as long as it starts young. */
__attribute__((noinline)) static uint32_t grown_array_capacity(uint32_t length) {
  uint32_t capacity = grown_capacity(length), most_young = pit_current.young_words / 2 - 8;
  return length < most_young / 8 * 7 && capacity > most_young ? most_young : capacity;
}

PIT_INLINE uint32_t next_capacity(uint32_t length, uint32_t (*grown)(uint32_t length)) {
  if (length < SHORT_ELEMENTS) return length < SHORT_ELEMENTS / 4 ? SHORT_ELEMENTS / 4 : SHORT_ELEMENTS;
  bool is_plentiful = pit_pool.free_pages > pit_pool.page_count / 4 * 3;
  return is_plentiful && length < DOUBLING_BYTES / 4 / WORD_BYTES ? 4 * length : grown(length);
}

/* Growth that copies nothing can afford to be by little. */
PIT_INLINE uint32_t short_step(uint32_t length) {
  return length < 4 * SHORT_ELEMENTS ? length + SHORT_ELEMENTS / 2 : 8 * SHORT_ELEMENTS;
}

uint32_t pit_next_capacity(uint32_t words) { return next_capacity(words, grown_capacity); }

/* When the larger copy may take a collection, or start in old space. */
__attribute__((noinline)) static void grow_and_push(Value array, Value value, uint32_t capacity) {
  PIT_ROOTS(&array, &value);
  Value length = pit_items(array)->length;
  Value grown = pit_copy_range(array, pit_from_int(0), length, pit_from_int((int32_t)capacity) - length);
  PitArray *to = pit_to_pointer(grown);
  to->length += pit_from_int(1);
  pit_store(&to->elements[count_of(length)], value);
  pit_items(array)->length = pit_from_int(0);
  pit_store(&((PitArray *)pit_to_pointer(array))->items, grown);
}

__attribute__((noinline)) static _Noreturn void refuse_push(Value array) {
  if (pit_value_is_array(array)) pit_fail("cannot push onto a stone array%e");
  pit_fail("cannot push onto %k%e", array);
}

PIT_HOT void pit_push_first_of(Value array, Value value, Value expected) {
  if (!pit_value_is_array(array) || pit_object_is_stone(array)) refuse_push(array);
  PitArray *items = pit_items(array);
  uint32_t length = count_of(items->length);
  uint32_t more = count_of(expected) < MOST_RESERVED ? count_of(expected) : MOST_RESERVED;
  bool is_full = PIT_ARRAY_PREFIX_WORDS + length == (uint32_t)items->header >> PIT_SIZE_SHIFT;
  if (!is_full || pit_lengthen(&items->header, more + short_step(length))) {
    items->length += pit_from_int(1);
    pit_store(&items->elements[length], value);
    return;
  }
  /* To be worth following, a hint must at least double the room. */
  uint32_t capacity = more > length ? length + more + 1 : next_capacity(length, grown_array_capacity);
  if (!fits_at_once(capacity)) {
    grow_and_push(array, value, capacity);
    return;
  }
  Value *elements = bump(capacity);
  elements[length] = value;
  pit_copy_elements(elements, items->elements, length);
  items->length = pit_from_int(0);
  pit_store(&((PitArray *)pit_to_pointer(array))->items, write_prefix(elements, capacity, length + 1));
}

PIT_HOT void pit_push(Value array, Value value) { pit_push_first_of(array, value, pit_from_int(0)); }

Value pit_pop(Value array) {
  if (!pit_value_is_array(array)) pit_fail("cannot pop from %k%e", array);
  if (pit_object_is_stone(array)) pit_fail("cannot pop from a stone array%e");
  PitArray *items = pit_items(array);
  if (items->length == pit_from_int(0)) return PIT_NULL;
  items->length -= pit_from_int(1);
  return items->elements[pit_to_int(items->length)];
}

#ifndef PIT_GBA /* see rom/arrays.s */
Value pit_filled_array(Value length, Value element) {
  uint32_t count = count_of(length);
  Value *elements = fits_at_once(count) ? bump(count) : pit_room_to_fill(length, &element);
  for (uint32_t index = 0; index < count; index++) elements[index] = element;
  return write_prefix(elements, count, count);
}

Value pit_copy_range(Value source, Value from, Value length, Value room) {
  uint32_t capacity = count_of(length + room);
  Value *elements = fits_at_once(capacity) ? bump(capacity) : pit_room_to_copy(length + room, &source);
  pit_copy_elements(elements, pit_array_elements(source) + count_of(from), count_of(length));
  return write_prefix(elements, capacity, count_of(length));
}
#endif

/* The prefix moves up over the elements that are dropped, and leaves a gap. Not while the marker may have noted where
 * the array starts. A short array is as quick to copy, and then is young and has room to grow. */
PIT_WARM Value pit_take_range(Value source, Value from, Value length, Value room) {
  if (PIT_RARELY(pit_current.heap->fresh)) pit_settle_fresh();
  PitArray *items = pit_items(source);
  uint32_t header = (uint32_t)items->header, dropped = count_of(from);
  bool keeps_most = count_of(length) >= SHORT_ELEMENTS && count_of(items->length - length) <= MOST_DROPPED;
  if (!keeps_most || header & PIT_STONE || (pit_current.is_marking && dropped && !is_young_word(&items->header))) {
    return pit_copy_range(source, from, length, room);
  }
  items->header = PIT_HEADER(PIT_BYTES, dropped);
  /* A slot in the gap may still be remembered. */
  for (uint32_t index = PIT_ARRAY_PREFIX_WORDS; index < dropped; index++) ((volatile Value *)items)[index] = 0;
  uint32_t capacity = (header >> PIT_SIZE_SHIFT) - PIT_ARRAY_PREFIX_WORDS - dropped;
  return write_prefix(items->elements + dropped, capacity, count_of(length));
}

/* Moves the elements of `source` that follow a range to where that range starts in `items`, which may be its own. */
PIT_INLINE void close_range(PitArray *items, const PitArray *source, Value from, Value length) {
  Value left = source->length - length;
  memmove(items->elements + count_of(from), source->elements + count_of(from + length),
          count_of(left - from) * WORD_BYTES);
  items->length = left;
}

PIT_WARM Value pit_copy_without(Value source, Value from, Value length, Value room) {
  PIT_ROOTS(&source);
  Value copy = pit_copy_range(source, pit_from_int(0), from, pit_items(source)->length - from - length + room);
  close_range(pit_to_pointer(copy), pit_items(source), from, length);
  return copy;
}

PIT_WARM Value pit_take_without(Value source, Value from, Value length, Value room) {
  PitArray *items = pit_items(source);
  if (items->header & PIT_STONE) return pit_copy_without(source, from, length, room);
  close_range(items, items, from, length);
  if (!pit_needs_no_barrier(items)) pit_barrier_range(items->elements + count_of(from), count_of(items->length - from));
  return pit_from_pointer(items);
}

PIT_INLINE bool has_room(const PitArray *items, Value added) {
  uint32_t header = (uint32_t)items->header;
  return !(header & PIT_STONE) && PIT_ARRAY_PREFIX_WORDS + count_of(items->length + added) <= header >> PIT_SIZE_SHIFT;
}

/* There is room for them. */
PIT_INLINE Value add_range(PitArray *items, Value source, Value from, Value length) {
  Value *end = items->elements + count_of(items->length);
  memcpy(end, pit_array_elements(source) + count_of(from), count_of(length) * WORD_BYTES);
  items->length += length;
  if (!pit_needs_no_barrier(end)) pit_barrier_range(end, count_of(length));
  return pit_from_pointer(items);
}

/* When the result may take a collection, or start in old space. */
Value pit_concatenate_slowly(Value first, Value second, Value room) {
  PIT_ROOTS(&second);
  Value added = pit_items(second)->length;
  Value copy = pit_copy_range(first, pit_from_int(0), pit_items(first)->length, added + room);
  return add_range(pit_to_pointer(copy), second, pit_from_int(0), added);
}

PIT_WARM Value pit_take_joined_slowly(Value first, Value second, Value from, Value length) {
  PIT_ROOTS(&second);
  if (!has_room(pit_items(first), length)) {
    first = pit_copy_range(first, pit_from_int(0), pit_items(first)->length, length);
  }
  return add_range(pit_items(first), second, from, length);
}

#ifndef PIT_GBA /* see rom/arrays.s */
Value pit_concatenate(Value first, Value second, Value room) { return pit_concatenate_slowly(first, second, room); }

Value pit_take_joined(Value first, Value second, Value from, Value length) {
  PitArray *items = pit_items(first);
  if (!(items->header & PIT_STONE) && !has_room(items, length)) pit_lengthen(&items->header, count_of(length));
  return pit_take_joined_slowly(first, second, from, length);
}
#endif

/* The program asked for an exact copy, and may keep many, so these take shorter steps than a push. */
PIT_INLINE Value spare_room(Value length) {
  uint32_t bytes = count_of(length) * WORD_BYTES;
  uint32_t spare = bytes < DOUBLING_BYTES / 16 ? bytes : bytes < DOUBLING_BYTES ? bytes / 2 : bytes / 8;
  return pit_from_int((int32_t)(spare / WORD_BYTES + 3));
}

PIT_WARM Value pit_append(Value array, Value element) {
  PIT_ROOTS(&element);
  Value length = pit_items(array)->length, one = pit_from_int(1);
  if (!has_room(pit_items(array), one)) array = pit_copy_range(array, 0, length, one + spare_room(length));
  PitArray *items = pit_items(array);
  items->length += one;
  pit_store(&items->elements[count_of(length)], element);
  return array;
}

PIT_WARM Value pit_extend(Value array, Value more) {
  PitArray *items = pit_items(array);
  Value added = pit_items(more)->length;
  if (!has_room(items, added)) return pit_concatenate(array, more, spare_room(items->length));
  add_range(items, more, pit_from_int(0), added);
  return array;
}

PIT_WARM Value pit_array_for_range(Value from, Value to) {
  bool is_range = pit_is_int(from) && pit_is_int(to) && pit_to_int(to) > pit_to_int(from);
  int32_t count = is_range ? pit_to_int(to) - pit_to_int(from) : 0;
  uint32_t capacity = count < MOST_RESERVED ? (uint32_t)count + 1 : MOST_RESERVED;
  return fits_at_once(capacity) ? write_prefix(bump(capacity), capacity, 0) : pit_array_new(capacity);
}

/* An old one is left, as slots past its end may be remembered. */
PIT_WARM void pit_trim_array(Value array) {
  const PitArray *items = pit_items(array);
  uint32_t words = PIT_ARRAY_PREFIX_WORDS + count_of(items->length);
  bool is_roomy = (uint32_t)items->header >> PIT_SIZE_SHIFT >= words + LEAST_TRIMMED;
  if (is_roomy && is_young_word(&items->header)) pit_shrink(pit_from_pointer(items), words);
}

Value pit_blank_array(Value length) { return pit_filled_array(length, PIT_NULL); }

void pit_init_element(Value array, Value index, Value element) {
  pit_store(&pit_array_elements(array)[pit_to_int(index)], element);
}
