/* Adding and removing keys in a record's table, and replacing one that is full. */
#include "core/table.h"

#include "core/array.h"
#include "core/numerals.h"

#define FIRST_CAPACITY 4
#define FIRST_SHIFT 29
#define FIRST_INDEX_BYTES (sizeof(Value) / 2 << (32 - FIRST_SHIFT))
#define FEW_KEYS 8
#define SNUG_SPARE_KEYS 2
#define MOST_DOUBLED_KEYS 256
#ifdef PIT_GBA
#define MOST_KEYS 24576 /* so that a slot has 16 bits. Memory runs out long before. */
#else
#define MOST_KEYS (1u << 23)
#endif
/* An index is at most half full up to this many keys, and three quarters full beyond. */
#define MOST_SPARSE_KEYS 1024
/* Identities only spread keys out, so they may repeat. They are as far apart as the codes of 1, 2 and 3. */
#define MOST_IDENTITIES (1u << 28)

static uint32_t last_identity;
Value (*pit_spell_key)(Value key);

PIT_INLINE void write_slot(PitKeyTable *table, uint32_t shift, uint32_t slot, uint32_t contents) {
  void *slots = table->index;
  if (pit_has_wide_slots(shift)) {
    ((uint32_t *)slots)[slot] = contents;
  } else {
    ((uint16_t *)slots)[slot] = (uint16_t)contents;
  }
}

/* The first slot on the key's way that holds `contents`. */
PIT_INLINE uint32_t slot_holding(const PitKeyTable *table, uint32_t shift, uint32_t hash, uint32_t contents) {
  uint32_t slot = hash >> shift;
  while (pit_read_slot(table, shift, slot) != contents) slot = pit_slot_below(slot, shift);
  return slot;
}

PIT_INLINE uint32_t position_of(const PitKeyTable *table, const PitTableEntry *entry) {
  return (uint32_t)(&entry->value - (const Value *)table);
}

PIT_INLINE void index_entry(PitKeyTable *table, uint32_t shift, uint32_t hash, const PitTableEntry *entry) {
  write_slot(table, shift, slot_holding(table, shift, hash, 0), position_of(table, entry));
}

PIT_WARM uint32_t pit_table_count(const PitKeyTable *table) {
  if (!(table->shift & PIT_HAS_GAPS)) return (uint32_t)(pit_table_end(table) - pit_table_entries(table));
  uint32_t count = 0;
  for (const PitTableEntry *entry = pit_table_entries(table), *end = pit_table_end(table); entry < end; entry++) {
    count += pit_entry_is_field(entry);
  }
  return count;
}

/* An empty table. */
PIT_INLINE PitKeyTable *new_table(uint32_t capacity) {
  if (capacity > MOST_KEYS) pit_out_of_memory("out of memory: a record would have too many keys");
  uint32_t least_slots = capacity <= MOST_SPARSE_KEYS ? 2 * capacity : capacity + capacity * 11 / 32;
  uint32_t shift = 32 - PIT_LEAST_INDEX_BITS;
  for (uint32_t slots = 1 << PIT_LEAST_INDEX_BITS; slots < least_slots; slots *= 2) shift--;
  uint32_t first_entry = sizeof(PitKeyTable) + pit_index_bytes(shift);
  uint32_t bytes = first_entry + capacity * sizeof(PitTableEntry);
  PitKeyTable *table = pit_to_pointer(pit_allocate(bytes));
  memset(table, 0, bytes);
  table->header = PIT_HEADER(PIT_TABLE, bytes / sizeof(Value));
  table->end = first_entry;
  table->shift = shift << 8;
  pit_spell_key = pit_passing_key_text;
  return table;
}

/* Gives the record a new table, with the entries that are left in that of `source`, which may be the record itself. */
PIT_WARM_LONG static void rebuild(Value record, Value source, uint32_t capacity) {
  PIT_ROOTS(&record, &source);
  PitKeyTable *table = new_table(capacity);
  uint32_t header = pit_header(record);
  table->shape = (Value)(uintptr_t)pit_header_shape(header);
  const PitKeyTable *old = pit_record_table(source);
  Value some_pointer = PIT_NULL;
  if (old) {
    if (record == source) table->identity = old->identity;
    uint32_t shift = pit_table_shift(table);
    PitTableEntry *to = pit_table_end(table);
    for (const PitTableEntry *from = pit_table_entries(old), *end = pit_table_end(old); from < end; from++) {
      Value key = from->key;
      if (pit_is_int(key) || key > PIT_LAST_CONSTANT) {
        index_entry(table, shift, pit_key_hash(key), to);
      } else if (key != PIT_LATE_KEY) {
        if (key == PIT_DELETED || record != source) continue;
        table->shift |= PIT_HAS_GAPS | PIT_HAS_REPLY;
      }
      Value value = from->value;
      if (!pit_is_int(key) || pit_is_pointer(value)) some_pointer = record;
      *to++ = (PitTableEntry){key, value};
    }
    table->end = (Value)((uintptr_t)to - (uintptr_t)table);
  }
  if (!pit_needs_no_barrier(table)) pit_filled_from(pit_from_pointer(table), &some_pointer, 1);
  pit_words(record)[0] = pit_from_pointer(table) | (header & PIT_STONE);
  pit_barrier(pit_words(record));
}

void pit_table_ensure(Value record) {
  if (!pit_record_table(record)) rebuild(record, record, 0);
}

/* A record that is copied once is mostly copied again, so a small table is made snug first. A message's is left. */
PIT_WARM_RARE void pit_table_copy(Value copy, Value source) {
  PIT_ROOTS(&copy, &source);
  const PitKeyTable *table = pit_record_table(source);
  uint32_t count = pit_table_count(table), bytes = pit_table_bytes(table);
  bool can_tidy = bytes <= PIT_MOST_CLONED_BYTES && pit_nursery_has(2 * bytes) && !pit_object_is_stone(source);
  if (can_tidy && !pit_table_is_snug(table)) {
    rebuild(source, source, count + SNUG_SPARE_KEYS);
    table = pit_record_table(source);
  }
  if (!pit_table_is_snug(table) || !pit_nursery_has(pit_table_bytes(table))) return rebuild(copy, source, count);
  pit_store(pit_words(copy), pit_take_table_copy(table));
}

PIT_WARM void pit_record_reserve(Value record, uint32_t keys) {
  const PitKeyTable *table = pit_record_table(record);
  if (table ? table->end + keys * sizeof(PitTableEntry) <= pit_table_bytes(table) : !keys) return;
  rebuild(record, record, keys + (table ? (uint32_t)(pit_table_end(table) - pit_table_entries(table)) : 0));
}

/* A table that has lost keys may stay as large as it is, or shrink. A message's is stone, and never grows. */
PIT_INLINE uint32_t roomier_capacity(const PitKeyTable *table) {
  uint32_t count = table ? pit_table_count(table) : 0;
  if (count < FIRST_CAPACITY) return FIRST_CAPACITY;
  if (table->shift & PIT_HAS_GAPS && count < MOST_DOUBLED_KEYS) return 2 * count; /* keys come and go */
  return count < FEW_KEYS ? FEW_KEYS : count < 2 * FEW_KEYS ? 4 * FEW_KEYS : pit_next_capacity(count);
}

PIT_INLINE bool has_room(const PitKeyTable *table) { return table && table->end != pit_table_bytes(table); }

/* Most tables stay small, and many last for one frame, so the first one is made with no roots if the nursery has room. */
PIT_WARM static bool start_table(Value record) {
  typedef struct {
    Value header, shape, identity, end, shift;
    Value rest[FIRST_INDEX_BYTES / sizeof(Value) + 2 * FIRST_CAPACITY];
  } First;
  uint32_t header = pit_header(record);
  if (header & (PIT_STONE | 1) || !pit_nursery_has(sizeof(First))) return false;
  Value table = pit_nursery_take(sizeof(First));
  First *first = pit_to_pointer(table);
  first->header = PIT_HEADER(PIT_TABLE, sizeof(First) / sizeof(Value));
  first->shape = header;
  first->identity = 0;
  first->end = sizeof(PitKeyTable) + FIRST_INDEX_BYTES;
  first->shift = FIRST_SHIFT << 8;
#pragma GCC unroll 16
  for (uint32_t word = 0; word < sizeof first->rest / sizeof(Value); word++) first->rest[word] = 0;
  pit_spell_key = pit_passing_key_text;
  pit_words(record)[0] = table;
  if (!pit_needs_no_barrier(pit_words(record))) pit_barrier(pit_words(record));
  return true;
}

PIT_WARM static uint32_t grow_and_add(Value record, Value key, Value value) {
  if (start_table(record)) return pit_add_key(record, key, value);
  PIT_ROOTS(&record, &key, &value);
  rebuild(record, record, roomier_capacity(pit_record_table(record)));
  return pit_add_key(record, key, value);
}

PIT_INLINE uint32_t with_barriers(PitTableEntry *entry) {
  if (!pit_is_int(entry->key)) pit_barrier(&entry->key);
  if (pit_is_pointer(entry->value)) pit_barrier(&entry->value);
  return (uint32_t)(uintptr_t)&entry->value;
}

PIT_INLINE uint32_t append(PitKeyTable *table, Value key, Value value, uint32_t hash) {
  PitTableEntry *entry = pit_table_end(table);
  table->end += sizeof *entry;
  *entry = (PitTableEntry){key, value};
  bool may_point = !pit_is_int(key) || pit_is_pointer(value);
  index_entry(table, pit_table_shift(table), hash, entry);
  return may_point && !pit_needs_no_barrier(entry) ? with_barriers(entry) : (uint32_t)(uintptr_t)&entry->value;
}

/* For a view, a text with no hash of its own, an actor, or a record that has no identity yet. The table has room. */
__attribute__((noinline)) static uint32_t prepare_and_add(Value record, Value key, Value value) {
  PIT_ROOTS(&record, &key, &value);
  if (pit_value_is_text(key)) {
    key = pit_text_flatten(key);
    pit_text_hash(key);
    return pit_add_key(record, key, value);
  }
  if (pit_value_is_record(key) && !(pit_object_is_stone(key) && !pit_is_in_heap(key))) {
    pit_table_ensure(key);
    pit_record_table(key)->identity = (last_identity++ % MOST_IDENTITIES + 1) << PIT_LONE_SHIFT;
  }
  return append(pit_record_table(record), key, value, pit_identity_hash(key));
}

PIT_WARM_LONG uint32_t pit_add_key(Value record, Value key, Value value) {
  uint32_t header = pit_header(record), hash;
  PitKeyTable *table = pit_sure_table(header);
  if (!(header & 1) || table->end == pit_table_bytes(table)) return grow_and_add(record, key, value);
  if (pit_is_int(key)) {
    hash = pit_number_hash(key);
  } else if (pit_is_flat_text(key) && (hash = (uint32_t)pit_words(key)[2]) > 1) {
    if (!(hash & PIT_PLAIN_HASH)) hash = pit_number_hash(key = hash & ~1u);
  } else if ((pit_header(key) & 3) == 1 && pit_sure_table(pit_header(key))->identity) {
    hash = pit_number_hash(pit_sure_table(pit_header(key))->identity);
  } else {
    return prepare_and_add(record, key, value);
  }
  return append(table, key, value, hash);
}

/* The newest entry can be used again at once, as when a search backtracks. */
PIT_INLINE void forget(PitKeyTable *table, PitTableEntry *entry) {
  *entry = (PitTableEntry){PIT_DELETED, PIT_NULL};
  if (entry + 1 == pit_table_end(table)) {
    table->end -= sizeof *entry;
  } else {
    table->shift |= PIT_HAS_GAPS;
  }
}

/* Closes the gap in the index, so that no search is cut short there or has to step over it. */
PIT_WARM void pit_remove_entry(Value record, uint32_t found) {
  PitKeyTable *table = pit_record_table(record);
  PitTableEntry *entry = (PitTableEntry *)(pit_found(found) - 1);
  uint32_t shift = pit_table_shift(table), mask = UINT32_MAX >> shift;
  uint32_t gap = slot_holding(table, shift, pit_key_hash(entry->key), position_of(table, entry));
  for (uint32_t slot = gap, contents; (contents = pit_read_slot(table, shift, slot = (slot - 1) & mask));) {
    uint32_t home = pit_key_hash(pit_slot_value(table, contents)[-1]) >> shift;
    if (((home - slot) & mask) < ((gap - slot) & mask)) continue;
    write_slot(table, shift, gap, contents);
    gap = slot;
  }
  write_slot(table, shift, gap, 0);
  forget(table, entry);
}

PIT_WARM static void grow_and_add_late(Value record, Value word) {
  if (start_table(record)) return pit_add_late_key(record, word);
  PIT_ROOTS(&record);
  rebuild(record, record, roomier_capacity(pit_record_table(record)));
  pit_add_late_key(record, word);
}

PIT_WARM void pit_add_late_key(Value record, Value word) {
  const PitShape *shape = pit_header_shape(pit_header(record));
  if (pit_order_words(shape)) {
    uint8_t *order = pit_order_of(record, shape);
    *order += 2;
    order[*order / 2] = (uint8_t)word;
    return;
  }
  PitKeyTable *table = pit_record_table(record);
  if (!has_room(table)) return grow_and_add_late(record, word);
  PitTableEntry *entry = pit_table_end(table);
  table->end += sizeof *entry;
  *entry = (PitTableEntry){PIT_LATE_KEY, word};
}

PIT_INLINE void remove_from_order(uint8_t *order, uint32_t word) {
  uint8_t *place = order + *order / 2;
  *order -= 2;
  for (uint32_t moving = *place; moving != word;) {
    uint32_t earlier = *--place;
    *place = (uint8_t)moving;
    moving = earlier;
  }
}

/* The index knows nothing of late keys, so those that follow can close the gap. */
PIT_WARM void pit_remove_late_key(Value record, Value word) {
  const PitShape *shape = pit_header_shape(pit_header(record));
  if (pit_order_words(shape)) return remove_from_order(pit_order_of(record, shape), (uint32_t)word);
  PitKeyTable *table = pit_record_table(record);
  PitTableEntry *last = pit_table_end(table) - 1, *entry = last;
  while (entry->value != word || entry->key != PIT_LATE_KEY) entry--;
  for (; entry != last && entry[1].key == PIT_LATE_KEY; entry++) entry->value = entry[1].value;
  forget(table, entry);
}
