/* Freezing values, and thawing constants into new ones. */
#include "core/array.h"
#include "core/disrupt.h"
#include "core/primitives.h"
#include "core/table.h"
#include "core/walk.h"

static bool is_mutable(Value value) {
  if (!pit_is_pointer(value) || pit_object_is_stone(value)) return false;
  PitKind kind = pit_header_kind(pit_header(value));
  return kind == PIT_RECORD || kind == PIT_ARRAY || kind == PIT_BLOB;
}

Value pit_is_stone(Value value) { return pit_from_bool(!is_mutable(value)); }

/* Finds the next mutable thing that the object holds, and leaves the cursor on it. Gives null at the end. */
static Value next_mutable(PitStep *step) {
  const Value *slots = pit_words(step->object) + 1;
  uint32_t count = 0;
  const PitKeyTable *table = NULL;
  if (pit_value_is_array(step->object)) {
    slots = pit_array_elements(step->object);
    count = pit_array_length(step->object);
  } else if (pit_value_is_record(step->object)) {
    count = pit_header_words(pit_header(step->object)) - 1;
    table = pit_record_table(step->object);
  }
  for (; step->cursor < count; step->cursor++) {
    if (is_mutable(slots[step->cursor])) return slots[step->cursor];
  }
  if (!table) return PIT_NULL;
  const Value *entries = &pit_table_entries(table)->key;
  for (; entries + (step->cursor - count) < &pit_table_end(table)->key; step->cursor++) {
    if (is_mutable(entries[step->cursor - count])) return entries[step->cursor - count];
  }
  return PIT_NULL;
}

static void freeze(Value object) {
  pit_words(object)[0] |= PIT_STONE;
  if (pit_value_is_array(object)) pit_items(object)->header |= PIT_STONE;
}

void pit_stone(Value value) {
  if (!is_mutable(value)) return;
  PitWalk walk;
  pit_walk_start(&walk);
  freeze(value);
  pit_walk_push(&walk, value);
  while (walk.depth) {
    Value child = next_mutable(pit_walk_top(&walk));
    if (child != PIT_NULL) freeze(child);
    /* Leaving a parent before its last child keeps a chain from deepening the walk. */
    if (next_mutable(pit_walk_top(&walk)) == PIT_NULL) walk.depth--;
    if (child != PIT_NULL && !pit_walk_push(&walk, child)) {
      pit_walk_end(&walk);
      pit_fail_without_trace("out of memory: no room to make so deep a value stone");
    }
  }
  pit_walk_end(&walk);
}

PIT_INLINE bool is_container(Value value) { return pit_value_is_array(value) || pit_value_is_record(value); }
PIT_INLINE uint32_t first_slot(Value constant) { return pit_value_is_array(constant) ? PIT_ARRAY_PREFIX_WORDS : 1; }

static Value copy_constant(Value constant) {
  uint32_t bytes = pit_header_words(pit_header(constant)) * sizeof(Value);
  Value copy = pit_allocate(bytes);
  memcpy(pit_words(copy), pit_words(constant), bytes);
  pit_words(copy)[0] &= ~PIT_STONE;
  if (pit_value_is_array(copy)) ((PitArray *)pit_to_pointer(copy))->items = copy;
  return copy;
}

/* The next word, from `word` on, that holds an array or a record; zero if there is none. */
static uint32_t next_container(Value copy, uint32_t word) {
  for (uint32_t words = pit_header_words(pit_header(copy)); word < words; word++) {
    if (is_container(pit_words(copy)[word])) return word;
  }
  return 0;
}

Value pit_thaw(Value constant) {
  Value result = copy_constant(constant);
  Value parent = result;
  Value unfinished = PIT_NULL; /* copies that still hold constants */
  PIT_ROOTS(&result, &parent, &unfinished);
  while (parent != PIT_NULL) {
    for (uint32_t word = next_container(parent, first_slot(parent)); word; word = next_container(parent, word + 1)) {
      Value child = copy_constant(pit_words(parent)[word]);
      pit_store(&pit_words(parent)[word], child);
      if (!next_container(child, first_slot(child))) continue;
      if (unfinished == PIT_NULL) unfinished = pit_array_new(4);
      pit_push(unfinished, pit_words(parent)[word]);
    }
    parent = unfinished == PIT_NULL ? PIT_NULL : pit_pop(unfinished);
  }
  return result;
}
