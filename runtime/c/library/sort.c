/* The work of `sort`: a stable merge sort over short runs sorted by insertion. What is nearly in order costs one pass.
 *
 * It sorts entries of one word, in the new array. If it can, an entry is a whole key, or the start of a text, with the
 * element's index below it, and entries compare as plain integers. Otherwise an entry is just an index. Nothing
 * allocates meanwhile.
 */
#include "core/array.h"
#include "core/primitives.h"
#include "core/text.h"
#include "numbers/number.h"

#define LONGEST_RUN 12

PIT_INLINE bool is_before(Value left, Value right, const Value *keys) {
  if (!keys) return (int32_t)left < (int32_t)right;
  left = keys[left];
  right = keys[right];
  return pit_is_num(left) ? pit_num_less(left, right) == PIT_TRUE : pit_text_compare(left, right) < 0;
}

PIT_INLINE void insert_each(Value *first, Value *end, const Value *keys) {
  for (Value *next = first + 1; next < end; next++) {
    Value entry = *next, *hole = next;
    while (is_before(entry, hole[-1], keys)) {
      *hole = hole[-1];
      if (--hole == first) break;
    }
    *hole = entry;
  }
}

PIT_INLINE void merge(Value *out, Value *right, Value *end, Value *spare, const Value *keys) {
  Value later = *right;
  if (!is_before(later, right[-1], keys)) return;
  while (!is_before(later, *out, keys)) out++;
  Value *left = spare, *left_end = spare;
  for (Value *moved = out; moved < right;) *left_end++ = *moved++;
  for (Value earlier = *left;;) {
    if (is_before(later, earlier, keys)) {
      *out++ = later;
      if (++right == end) break;
      later = *right;
    } else {
      *out++ = earlier;
      if (++left == left_end) return;
      earlier = *left;
    }
  }
  while (left < left_end) *out++ = *left++;
}

typedef void Sorter(Value *first, Value *end, Value *spare, const Value *keys);

/* `spare` has room for half of the entries. */
PIT_INLINE void sort_with(Sorter *sort_half, Value *first, Value *end, Value *spare, const Value *keys) {
  if (end - first <= LONGEST_RUN) {
    insert_each(first, end, keys);
    return;
  }
  Value *middle = first + (end - first) / 2;
  sort_half(first, middle, spare, keys);
  sort_half(middle, end, spare, keys);
  merge(first, middle, end, spare, keys);
}

/* Even a single call may be long, which no estimate of its callers shows. */
PIT_HOT static void sort_integers(Value *first, Value *end, Value *spare, const Value *keys) {
  (void)keys;
  sort_with(sort_integers, first, end, spare, NULL);
}

PIT_WARM static void sort_indexes(Value *first, Value *end, Value *spare, const Value *keys) {
  if (!keys) __builtin_unreachable();
  sort_with(sort_indexes, first, end, spare, keys);
}

/* False if some key is not whole, or leaves too few bits. A tagged key's low bit is already free. */
PIT_INLINE bool pack(Value *entries, const Value *keys, uint32_t count, uint32_t shift, uint32_t index_mask) {
  Value tags = 0;
  uint32_t magnitudes = 0;
  for (uint32_t index = 0; index < count; index++) {
    int32_t key = (int32_t)keys[index];
    tags |= keys[index];
    magnitudes |= (uint32_t)(key ^ key >> 31);
    entries[index] = (uint32_t)key << shift | (index & index_mask);
  }
  return pit_is_int(tags) && !(magnitudes >> (31 - shift));
}

/* Its first three characters, the first of them highest. It is flat and narrow. */
PIT_INLINE uint32_t start_of(const PitText *text) {
  uint32_t start = 0, length = (uint32_t)pit_to_int(text->length);
  if (length > 0) start = (uint32_t)text->characters[0] << 23;
  if (length > 1) start |= (uint32_t)text->characters[1] << 15;
  if (length > 2) start |= (uint32_t)text->characters[2] << 7;
  return start;
}

/* Leaves an index in each entry. Only texts that start alike are compared. False unless all are flat and narrow. */
PIT_WARM_LONG static bool sort_texts(Value *first, Value *end, const Value *keys, uint32_t index_mask) {
  for (uint32_t index = 0; first + index != end; index++) {
    const PitText *text = pit_to_pointer(keys[index]);
    if (PIT_RARELY(text->hash & 1)) return false;
    first[index] = (start_of(text) & ~index_mask) | index;
  }
  sort_integers(first, end, end, NULL);
  for (Value *next = first; next != end; first = next) {
    for (Value start = *first; next != end && (*next ^ start) <= index_mask;) *next++ &= index_mask;
    if (PIT_RARELY(next - first > 1)) sort_indexes(first, next, end, keys);
  }
  return true;
}

PIT_WARM_LONG static Value sort_several(Value source, Value key_array) {
  uint32_t count = pit_array_length(source), spare_count = count > LONGEST_RUN ? count / 2 : 0;
  Value result;
  {
    PIT_ROOTS(&source, &key_array);
    result = pit_array_new(count + spare_count);
  }
  PitArray *items = pit_to_pointer(result);
  Value *entries = items->elements, *end = entries + count;
  const Value *keys = pit_array_elements(key_array), *elements = pit_array_elements(source);

  /* Whole numbers that are their own keys need no index. */
  uint32_t shift = 0, index_mask = 0;
  bool are_texts = !pit_is_num(keys[0]);
  if (keys != elements || are_texts) {
    for (shift = 3; count > 2u << shift;) shift += 2;
    index_mask = (2u << shift) - 1;
  }
  if (!are_texts && pack(entries, keys, count, shift, index_mask)) {
    sort_integers(entries, end, end, NULL);
  } else if (!are_texts || !sort_texts(entries, end, keys, index_mask)) {
    for (uint32_t index = 0; index < count; index++) entries[index] = index;
    sort_indexes(entries, end, end, keys);
    index_mask = UINT32_MAX;
  }
  if (index_mask) {
    for (Value *entry = entries; entry < end; entry++) *entry = elements[*entry & index_mask];
  }
  items->length = pit_from_int((int32_t)count);
  if (spare_count) pit_shrink(result, PIT_ARRAY_PREFIX_WORDS + count);
  return result;
}

/* A few keys that are ordered as their words are go straight to their places in the nursery. Those are whole numbers,
 * or else ASCII characters. False for any other key. */
PIT_INLINE bool insert_words(Value *first, const Value *next, uint32_t count, bool are_characters) {
  for (Value *last = first, *end = first + count; last != end; last++) {
    Value entry = *next++, *hole = last;
    if (PIT_RARELY(are_characters ? pit_ascii_point(entry) >= 128 : !pit_is_int(entry))) return false;
    for (; hole != first && is_before(entry, hole[-1], NULL); hole--) *hole = hole[-1];
    *hole = entry;
  }
  return true;
}

PIT_INLINE bool sort_few(Value source, Value key_array, uint32_t count, bool are_characters) {
  PitArray *sorted = pit_nursery_next();
  return source == key_array && count <= LONGEST_RUN &&
         pit_nursery_has(sizeof(PitArray) + LONGEST_RUN * sizeof(Value)) &&
         insert_words(sorted->elements, pit_array_elements(source), count, are_characters);
}

PIT_WARM static Value sort_others(Value source, Value key_array) {
  uint32_t count = pit_array_length(source);
  return sort_few(source, key_array, count, true) ? pit_take_array(count) : sort_several(source, key_array);
}

PIT_WARM Value pit_sorted(Value source, Value key_array) {
  uint32_t count = pit_array_length(source);
  if (count < 2) return pit_copy_range(source, 0, pit_items(source)->length, 0);
  return sort_few(source, key_array, count, false) ? pit_take_array(count) : sort_others(source, key_array);
}
