/* The write barrier: it remembers old slots that point to young objects, and shades what is stored during marking. */
#include "heap/internal.h"

PIT_HOT void pit_dirty_card(uint32_t page) {
  Page *card = &pit_pool.pages[page];
  if (card->is_dirty) return;
  card->is_dirty = true;
  card->next_dirty = pit_current.heap->old.dirty;
  pit_current.heap->old.dirty = (PageNumber)page;
}

PIT_HOT void pit_barrier(Value *slot) {
  if (is_young_word(slot)) return;
  if (!is_young(*slot)) {
    if (pit_current.is_marking) pit_shade_slots(slot, slot + 1);
    return;
  }
  uint32_t index = word_index(slot);
  if (!is_pool_index(index)) return;
  /* A byte, because EWRAM moves a word in two steps. */
  uint8_t *bits = (uint8_t *)pit_pool.remembered + index / 8;
  uint32_t before = *bits;
  *bits = (uint8_t)(before | 1u << index % 8);
  if (!before) pit_dirty_card(index / PAGE_WORDS);
}

/* The index of the first pointer, or else `count`. */
PIT_HOT static uint32_t find_pointer(const Value *values, uint32_t count) {
  const Value *value = values, *end = values + count;
  /* Most long runs are of small integers. */
  while (end - value >= 4 && !((value[0] | value[1] | value[2] | value[3]) & 1)) value += 4;
  while (value < end && !pit_is_pointer(*value)) value++;
  return (uint32_t)(value - values);
}

PIT_HOT void pit_barrier_range(Value *slots, uint32_t count) {
  if (is_young_word(slots)) return;
  Value *first = slots + find_pointer(slots, count), *end = slots + count;
  if (pit_current.is_marking) pit_shade_slots(first, end);
  const uint32_t key = pit_current.young_key, young_words = pit_current.young_words;
  for (Value *slot = first; slot < end; slot++) {
    if (PIT_RARELY(pointed_index(*slot, key) < young_words)) pit_barrier(slot);
  }
}

void pit_filled_from(Value object, const Value *values, uint32_t count) {
  PitHeap *heap = pit_current.heap;
  if (heap->fresh == object - 1 && find_pointer(values, count) == count) heap->fresh = 0;
}

static bool has_clean_cards(const Value *values, uint32_t count) {
  for (uint32_t index = word_index(values), end = index + count; index < end; index = (index | (PAGE_WORDS - 1)) + 1) {
    if (is_pool_index(index) && pit_pool.pages[index / PAGE_WORDS].is_dirty) return false;
  }
  return true;
}

void pit_copied_from(Value object, const Value *values, uint32_t count) {
  PitHeap *heap = pit_current.heap;
  if (heap->fresh != object - 1) return;
  bool is_settled = !pit_current.is_marking && !is_young_word(values) && has_clean_cards(values, count);
  if (is_settled || find_pointer(values, count) == count) heap->fresh = 0;
}

void pit_barrier_object(Value *object) {
  Slots slots = pit_slots_of(object);
  /* An array's pointer to itself would make all of its elements worth a closer look. */
  if (slots.first < slots.end && *slots.first == pit_from_pointer(object)) slots.first++;
  pit_barrier_range(slots.first, (uint32_t)(slots.end - slots.first));
}

void pit_settle_fresh(void) {
  PitHeap *heap = pit_current.heap;
  if (heap->fresh && pit_current.young_words) pit_barrier_object(words_at(heap->fresh));
  heap->fresh = 0;
}
