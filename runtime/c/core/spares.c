/* Making an array in the memory of the last one that the same code made, which the compiler knows to be dead.
 *
 * A spare is young, so it needs no barriers. It is no root: it is forgotten whenever the nursery is collected or left.
 */
#include "core/array.h"
#include "core/primitives.h"
#include "heap/internal.h"

#define SHORTEST_REFILLED 24 /* a shorter one is made sooner than its spare is found */
/* No large object, so that pit_filled_array takes its quick path. */
#define LONGEST_REFILLED ((int32_t)(PIT_LARGE_OBJECT_BYTES / sizeof(Value)) - 8)

PIT_INLINE Value *spare_at(Value slot) { return &pit_spares.arrays[pit_to_int(slot)]; }
PIT_INLINE PitArray *array_at(Value array) { return pit_to_pointer(array); }
PIT_INLINE int32_t capacity_of(Value array) {
  return (int32_t)((uint32_t)array_at(array)->header >> PIT_SIZE_SHIFT) - PIT_ARRAY_PREFIX_WORDS;
}

PIT_INLINE Value keep(Value slot, Value young_array) {
  pit_spares.are_kept = true;
  return *spare_at(slot) = young_array;
}

__attribute__((noinline)) static Value keep_if_young(Value slot, Value array) {
  keep(slot, is_young(array) ? array : 0);
  return array;
}

/* A spare that was outgrown gives way to the larger one, so that the next need not grow. */
__attribute__((noinline)) static Value replace_spare(Value slot, Value last_index) {
  Value spare = *spare_at(slot);
  while (is_young(spare) && array_at(spare)->items != spare) spare = array_at(spare)->items;
  bool is_fit = is_young(spare) && capacity_of(spare) > pit_to_int(last_index);
  return keep_if_young(slot, is_fit ? spare : pit_array_for_range(pit_from_int(0), last_index));
}

/* The caller sets its length. */
PIT_QUICK Value pit_new_spare(Value slot, Value last_index) {
  uint32_t capacity = ((uint32_t)last_index >> 1) + 1;
  bool is_quick = capacity <= (uint32_t)LONGEST_REFILLED && pit_nursery_has(sizeof(PitArray) + capacity * sizeof(Value));
  if (PIT_RARELY(*spare_at(slot) || !is_quick)) return replace_spare(slot, last_index);
  return keep(slot, pit_take_array(capacity));
}

/* For a moment the spare is where the nursery's room starts. */
PIT_WARM static Value refill(Value length, Value element, Value slot) {
  Value spare = *spare_at(slot);
  bool is_fit = spare && pit_to_int(length) <= capacity_of(spare) && length <= pit_from_int(LONGEST_REFILLED);
  if (PIT_RARELY(!is_fit || !pit_nursery_has(0))) return keep_if_young(slot, pit_filled_array(length, element));
  uint32_t top = pit_nursery.top;
  Value header = array_at(spare)->header;
  pit_nursery.top = address_of(array_at(spare));
  pit_filled_array(length, element);
  pit_nursery.top = top;
  array_at(spare)->header = header;
  return spare;
}

PIT_WARM Value pit_refill_spare(Value length, Value element, Value slot) {
  return length < pit_from_int(SHORTEST_REFILLED) ? pit_filled_array(length, element) : refill(length, element, slot);
}
