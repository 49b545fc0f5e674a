/* The table that holds the keys a record gains after it is made: a hash index, then the entries in the order they came.
 *
 * A key in a table is the code of a numeral (see numerals.h), any other text, flat and hashed, a record or an actor.
 */
#ifndef PIT_CORE_TABLE_H
#define PIT_CORE_TABLE_H

#include "core/record.h"
#include "core/text.h"
#include "platform.h"

/* A key that programs never see, and that is not in the index. Its value says where a reply to this message goes. */
#define PIT_REPLY_KEY ((Value)25)
/* Nor is this. It keeps the place of one of the shape's late keys, and its value says which word holds that field. */
#define PIT_LATE_KEY ((Value)29)

/* A deleted entry leaves the index at once, but keeps its place, with PIT_DELETED for its key, until the table is
 * rebuilt. */
typedef struct {
  Value key, value;
} PitTableEntry;

/* The index is a power of two of slots, probed downwards. A slot is zero, or the position of an entry's value among the
 * table's words. The prefix is an odd number of words and the index an even one, so a slot is even, and the collector
 * reads the index as numbers. */
typedef struct {
  Value header, shape;
  Value identity; /* of the record, for tables that have it as a key; zero until one needs it */
  Value end;      /* the distance in bytes from the header to the first unused entry */
  Value shift;    /* in its second byte, how far to shift a hash down to get a slot; and these flags */
  Value index[];
} PitKeyTable;
#define PIT_TABLE_PREFIX_WORDS 5
#define PIT_LEAST_INDEX_BITS 2
#define PIT_HAS_GAPS 2u /* some entries may not be fields */
#define PIT_HAS_REPLY 4u

/* For a header that is odd. */
PIT_INLINE PitKeyTable *pit_sure_table(uint32_t header) { return (PitKeyTable *)(uintptr_t)(header & ~(PIT_STONE | 1)); }
PIT_INLINE PitKeyTable *pit_header_table(uint32_t header) { return header & 1 ? pit_sure_table(header) : NULL; }
PIT_INLINE PitKeyTable *pit_record_table(Value record) { return pit_header_table(pit_header(record)); }

/* EWRAM gives a byte sooner than a word. */
PIT_INLINE uint32_t pit_table_shift(const PitKeyTable *table) { return ((const uint8_t *)&table->shift)[1]; }

/* Slots take four bytes, not two, only in tables that are too large for the console. */
PIT_INLINE bool pit_has_wide_slots(uint32_t shift) {
#ifdef PIT_GBA
  (void)shift;
  return false;
#else
  return sizeof(Value) == 8 || shift <= 17;
#endif
}

PIT_INLINE uint32_t pit_index_bytes(uint32_t shift) { return (pit_has_wide_slots(shift) ? 4u : 2u) << (32 - shift); }
PIT_INLINE uint32_t pit_slot_below(uint32_t slot, uint32_t shift) { return (slot - 1) & UINT32_MAX >> shift; }

PIT_INLINE uint32_t pit_read_slot(const PitKeyTable *table, uint32_t shift, uint32_t slot) {
  const void *slots = table->index;
  return pit_has_wide_slots(shift) ? ((const uint32_t *)slots)[slot] : ((const uint16_t *)slots)[slot];
}

PIT_INLINE Value *pit_slot_value(PitKeyTable *table, uint32_t contents) { return (Value *)table + contents; }

PIT_INLINE PitTableEntry *pit_table_entries(const PitKeyTable *table) {
  return (PitTableEntry *)((uintptr_t)table->index + pit_index_bytes(pit_table_shift(table)));
}
PIT_INLINE PitTableEntry *pit_table_end(const PitKeyTable *table) {
  return (PitTableEntry *)((uintptr_t)table + (uint32_t)table->end);
}
PIT_INLINE bool pit_entry_is_field(const PitTableEntry *entry) {
  return entry->key != PIT_DELETED && entry->key != PIT_REPLY_KEY;
}

PIT_INLINE uint32_t pit_table_bytes(const PitKeyTable *table) {
  return ((uint32_t)table->header >> PIT_SIZE_SHIFT) * (uint32_t)sizeof(Value);
}

/* A copy of a larger table gets only the room that it needs. */
#define PIT_MOST_CLONED_BYTES 512
#define PIT_MOST_CLONED_SPARE_KEYS 8

/* Whether it is worth copying as it is. */
PIT_INLINE bool pit_table_is_snug(const PitKeyTable *table) {
  uint32_t bytes = pit_table_bytes(table);
  bool is_nearly_full = bytes - (uint32_t)table->end <= PIT_MOST_CLONED_SPARE_KEYS * sizeof(PitTableEntry);
  return is_nearly_full && bytes <= PIT_MOST_CLONED_BYTES && !(table->shift & PIT_HAS_REPLY);
}

/* The nursery has room. */
PIT_INLINE Value pit_take_table_copy(const PitKeyTable *table) {
  Value copy = pit_nursery_take(pit_table_bytes(table));
  ((PitKeyTable *)memcpy(pit_to_pointer(copy), table, pit_table_bytes(table)))->identity = 0;
  return copy;
}

/* Of a numeral's code or an identity. The multiplier spreads out the codes of runs and grids of numbers. */
#define PIT_CODE_MULTIPLIER 0x3D644B75u
PIT_INLINE uint32_t pit_number_hash(Value number) { return (uint32_t)number * PIT_CODE_MULTIPLIER; }

/* Objects move, so an address is no hash: a record that is a key gets a number in a table of its own. */
uint32_t pit_identity_hash(Value record_or_actor);

PIT_INLINE uint32_t pit_key_hash(Value stored) {
  if (pit_is_int(stored)) return pit_number_hash(stored);
  return pit_is_flat_text(stored) ? (uint32_t)pit_words(stored)[2] : pit_identity_hash(stored);
}

/* Each gives the address of the key's value in the record's table, or zero. Any allocation makes it stale. */
uint32_t pit_find_text(Value record, Value text);
uint32_t pit_find_numeral(Value record, Value code_or_text);
uint32_t pit_find_key(Value record, Value anything);
/* For a record that has never lost a key, and has them all in its table. The second gives what a search would. */
Value pit_entry_count(Value record);
uint32_t pit_entry_at(Value record, Value position);
PIT_INLINE Value *pit_found(uint32_t address) { return (Value *)(uintptr_t)address; }

/* The record does not have the key yet. A numeral may come as its code. It gives what a search now would. */
uint32_t pit_add_key(Value record, Value key, Value value);
void pit_remove_entry(Value record, uint32_t found);
/* As pit_keys, but with numerals as the table holds them. */
Value pit_stored_keys(Value record);
/* Either of those, for a record that is no message and whose shape has no keys. */
Value pit_dictionary_keys(Value record, Value spells);
/* Either, for one that lists its late keys in its own words. */
Value pit_gained_keys(Value record);
/* A copy of a record in the same shape, less its table. */
Value pit_clone_record(Value source);
/* Notes that the late key in that word has come, or has gone. */
void pit_add_late_key(Value record, Value word);
void pit_remove_late_key(Value record, Value word);
/* pit_passing_key_text, once a table has been made. A program that makes none need not hold that code. */
extern Value (*pit_spell_key)(Value key);
/* Gives the record a table if it has none. */
void pit_table_ensure(Value record);
/* Gives the copy, which has the source's shape and no table, the keys of the source's table. */
void pit_table_copy(Value copy, Value source);
uint32_t pit_table_count(const PitKeyTable *table);

#endif
