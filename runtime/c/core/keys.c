/* Going through a record's own keys: stepping, counting and listing them, in the order that programs see. */
#include "core/array.h"
#include "core/numerals.h"
#include "core/primitives.h"
#include "core/table.h"

PIT_INLINE Value late_key(const PitShape *shape, const PitTableEntry *entry) {
  return shape->keys[pit_to_int(entry->value) - shape->first_field];
}

/* Of the late keys that the record itself lists. */
PIT_INLINE uint32_t listed_count(Value record, const PitShape *shape) {
  return pit_order_words(shape) ? *pit_order_of(record, shape) / 2 : 0;
}

/* Gives the end of what it wrote. */
PIT_INLINE Value *list_late_keys(const uint8_t *order, const PitShape *shape, Value *next) {
  const uint32_t *keys = shape->keys;
  uint32_t first_field = shape->first_field;
  for (const uint8_t *last = order + *order / 2; order != last;) *next++ = keys[*++order / 2 - first_field];
  return next;
}

PIT_QUICK bool pit_record_next(Value record, uint32_t *cursor, Value *key, Value *value) {
  uint32_t header = pit_header(record);
  const PitShape *shape = pit_header_shape(header);
  uint32_t count = pit_early_count(shape);
  while (*cursor < count) {
    uint32_t position = pit_position_by_rank(shape, (*cursor)++);
    *key = shape->keys[position];
    *value = pit_words(record)[shape->first_field + position];
    if (*value != PIT_DELETED) return true;
  }
  if (*cursor < count + listed_count(record, shape)) {
    uint32_t word = pit_order_of(record, shape)[++*cursor - count] / 2;
    *key = shape->keys[word - shape->first_field];
    *value = pit_words(record)[word];
    return true;
  }
  const PitKeyTable *table = pit_header_table(header);
  if (!table || pit_order_words(shape)) return false;
  const PitTableEntry *entry = pit_table_entries(table) + (*cursor - count);
  for (; entry < pit_table_end(table); entry++) {
    ++*cursor;
    if (!pit_entry_is_field(entry)) continue;
    bool is_in_shape = entry->key == PIT_LATE_KEY;
    *key = is_in_shape ? late_key(shape, entry) : pit_spell_key(entry->key);
    *value = is_in_shape ? pit_words(record)[pit_to_int(entry->value)] : entry->value;
    return true;
  }
  return false;
}

PIT_WARM uint32_t pit_record_count(Value record) {
  const PitShape *shape = pit_header_shape(pit_header(record));
  const PitKeyTable *table = pit_record_table(record);
  if (!table || pit_order_words(shape)) return pit_early_count(shape) + listed_count(record, shape);
  uint32_t count = pit_table_count(table);
  for (uint32_t rank = 0; rank < pit_early_count(shape); rank++) {
    count += pit_words(record)[shape->first_field + pit_position_by_rank(shape, rank)] != PIT_DELETED;
  }
  return count;
}

PIT_WARM Value pit_own_key_count(Value record) { return pit_from_int((int32_t)pit_record_count(record)); }

/* Gives the end of what it wrote. */
PIT_INLINE Value *list_table_keys(const PitKeyTable *table, const PitShape *shape, Value *next) {
  for (const PitTableEntry *entry = pit_table_entries(table), *end = pit_table_end(table); entry < end; entry++) {
    Value key = entry->key;
    if (key == PIT_LATE_KEY) key = late_key(shape, entry);
    if (key != PIT_DELETED && key != PIT_REPLY_KEY) *next++ = key;
  }
  return next;
}

PIT_WARM_RARE static Value list_any_keys(Value record) {
  if (!pit_value_is_record(record)) return pit_array_new(0);
  PIT_ROOTS(&record);
  uint32_t count = pit_record_count(record);
  Value keys = pit_array_new(count), *next = pit_array_elements(keys);
  pit_items(keys)->length = pit_from_int((int32_t)count);
  const PitShape *shape = pit_header_shape(pit_header(record));
  for (uint32_t rank = 0; rank < pit_early_count(shape); rank++) {
    uint32_t position = pit_position_by_rank(shape, rank);
    if (pit_words(record)[shape->first_field + position] != PIT_DELETED) *next++ = shape->keys[position];
  }
  if (pit_order_words(shape)) next = list_late_keys(pit_order_of(record, shape), shape, next);
  if (pit_record_table(record)) list_table_keys(pit_record_table(record), shape, next);
  return keys;
}

PIT_INLINE Value *next_elements(void) { return (Value *)((uintptr_t)pit_nursery_next() + sizeof(PitArray)); }

PIT_INLINE void list_early_keys(const PitShape *shape, uint32_t count, Value *first) {
  const uint32_t *ranks = count ? pit_ranks_of(shape) : NULL;
  for (uint32_t rank = 0; rank < count; rank++) first[rank] = shape->keys[ranks ? ranks[rank] : rank];
}

/* The next three write straight into the nursery, with no need to count the keys first. */
PIT_WARM static Value list_shape_keys(Value record, const PitShape *shape) {
  uint32_t count = pit_early_count(shape);
  if (PIT_RARELY(count > PIT_SHAPE_LINEAR_KEYS || !pit_nursery_has(sizeof(PitArray) + count * sizeof(Value)))) {
    return list_any_keys(record);
  }
  list_early_keys(shape, count, next_elements());
  return pit_take_array(count);
}

PIT_WARM_LONG Value pit_gained_keys(Value record) {
  const PitShape *shape = pit_header_shape(pit_header(record));
  if (PIT_RARELY(!pit_nursery_has(sizeof(PitArray) + shape->words * sizeof(Value)))) return list_any_keys(record);
  const uint8_t *order = pit_order_of(record, shape);
  uint32_t early = pit_early_count(shape);
  Value *first = next_elements();
  list_early_keys(shape, early, first);
  return pit_take_array((uint32_t)(list_late_keys(order, shape, first + early) - first));
}

/* Enough for an array of a table's keys, which take half as much as its entries. */
PIT_INLINE uint32_t room_for_keys(const PitKeyTable *table) { return (uint32_t)table->end / 2 + sizeof(PitArray); }

__attribute__((noinline)) static Value list_keys_slowly(Value record, uint32_t bytes) {
  PIT_ROOTS(&record);
  return bytes < PIT_LARGE_OBJECT_BYTES && pit_nursery_renew(bytes) ? pit_stored_keys(record) : list_any_keys(record);
}

PIT_WARM static Value list_keys_with_table(Value record, const PitKeyTable *table) {
  const PitShape *shape = (const PitShape *)(uintptr_t)table->shape;
  uint32_t early = pit_early_count(shape);
  uint32_t most_bytes = room_for_keys(table) + early * sizeof(Value);
  bool is_simple = !pit_order_words(shape) && !(early && shape->flags & PIT_HAS_RANKS);
  if (PIT_RARELY(!is_simple || most_bytes >= PIT_LARGE_OBJECT_BYTES || !pit_nursery_has(most_bytes))) {
    return list_keys_slowly(record, most_bytes);
  }
  Value *first = next_elements(), *next = first;
  for (uint32_t position = 0; position < early; position++) {
    if (pit_words(record)[shape->first_field + position] != PIT_DELETED) *next++ = shape->keys[position];
  }
  return pit_take_array((uint32_t)(list_table_keys(table, shape, next) - first));
}

PIT_WARM_LONG Value pit_stored_keys(Value record) {
  if (PIT_RARELY(!pit_value_is_record(record))) return list_any_keys(record);
  uint32_t header = pit_header(record);
  if (header & 1) return list_keys_with_table(record, pit_sure_table(header));
  const PitShape *shape = pit_header_shape(header);
  return pit_order_words(shape) ? pit_gained_keys(record) : list_shape_keys(record, shape);
}

PIT_WARM static Value spell_numerals(Value keys) {
  PIT_ROOTS(&keys);
  for (uint32_t index = 0, count = pit_array_length(keys); index < count; index++) {
    Value key = ((PitArray *)pit_to_pointer(keys))->elements[index];
    if (!pit_is_int(key)) continue;
    key = pit_key_text(key);
    pit_store(&pit_array_elements(keys)[index], key);
  }
  return keys;
}

__attribute__((noinline)) static Value list_dictionary_slowly(Value record, Value spells) {
  PIT_ROOTS(&record);
  uint32_t bytes = pit_record_table(record) ? room_for_keys(pit_record_table(record)) : sizeof(PitArray);
  if (bytes < PIT_LARGE_OBJECT_BYTES && pit_nursery_renew(bytes)) return pit_dictionary_keys(record, spells);
  Value keys = list_any_keys(record);
  return spells == PIT_TRUE ? spell_numerals(keys) : keys;
}

PIT_WARM_LONG Value pit_dictionary_keys(Value record, Value spells) {
  uint32_t header = pit_header(record);
  Value *first = next_elements(), *next = first, tags = 1;
  if (header & 1) {
    const PitKeyTable *table = pit_sure_table(header);
    uint32_t end = (uint32_t)table->end;
    if (PIT_RARELY(room_for_keys(table) >= PIT_LARGE_OBJECT_BYTES || !pit_nursery_has(room_for_keys(table)))) {
      return list_dictionary_slowly(record, spells);
    }
    for (const PitTableEntry *entry = pit_table_entries(table); (uintptr_t)entry - (uintptr_t)table < end; entry++) {
      tags &= *next = entry->key;
      if (*next != PIT_DELETED) next++;
    }
  } else if (PIT_RARELY(!pit_nursery_has(sizeof(PitArray)))) {
    return list_dictionary_slowly(record, spells);
  }
  Value keys = pit_take_array((uint32_t)(next - first));
  return PIT_RARELY(!tags && spells == PIT_TRUE) ? spell_numerals(keys) : keys;
}

PIT_WARM_LONG Value pit_keys(Value record) {
  Value keys = pit_stored_keys(record);
  const PitArray *listed = pit_to_pointer(keys);
  for (const Value *key = listed->elements + pit_to_int(listed->length); key != listed->elements;) {
    if (PIT_RARELY(pit_is_int(*--key))) return spell_numerals(keys);
  }
  return keys;
}
