/* Finding a key in a record's table. Hot code on the console does the usual case itself: see
 * toolchain/qbe/rules/searches.py. */
#include "core/hash.h"
#include "core/table.h"

PIT_INLINE uint32_t address_of(const Value *slot) { return (uint32_t)(uintptr_t)slot; }

/* For the keys that are equal only if they are the same word. */
PIT_INLINE uint32_t find_word(PitKeyTable *table, Value key, uint32_t hash) {
  uint32_t shift = pit_table_shift(table);
  for (uint32_t slot = hash >> shift;; slot--) {
    uint32_t contents = pit_read_slot(table, shift, slot);
    if (!contents) return 0;
    Value *value = pit_slot_value(table, contents);
    if (value[-1] == key) return address_of(value);
    if (PIT_RARELY(!slot)) slot = (UINT32_MAX >> pit_table_shift(table)) + 1;
  }
}

/* For a view or a wide text, whether it is the one sought or one that is met. */
__attribute__((noinline)) static uint32_t find_any_text(PitKeyTable *table, Value text) {
  uint32_t hash = pit_text_hash(text), shift = pit_table_shift(table);
  if (!(hash & PIT_PLAIN_HASH)) return find_word(table, hash, pit_number_hash(hash));
  for (uint32_t slot = hash >> shift, contents; (contents = pit_read_slot(table, shift, slot));) {
    Value *value = pit_slot_value(table, contents);
    Value stored = value[-1];
    if (!pit_is_int(stored) && pit_is_flat_text(stored) && pit_text_equal(stored, text)) return address_of(value);
    slot = pit_slot_below(slot, shift);
  }
  return 0;
}

/* For one that is flat and narrow, and no numeral. */
PIT_INLINE uint32_t find_plain_text(PitKeyTable *table, Value text, uint32_t hash) {
  const PitText *sought = pit_to_pointer(text);
  for (uint32_t slot = hash >> pit_table_shift(table);; slot--) {
    uint32_t contents = pit_read_slot(table, pit_table_shift(table), slot);
    if (!contents) return 0;
    Value *value = pit_slot_value(table, contents);
    Value stored = value[-1];
    if (stored == text) return address_of(value);
    if (!PIT_RARELY(pit_is_int(stored) || !pit_is_flat_text(stored))) {
      const PitText *other = pit_to_pointer(stored);
      if (((uint32_t)other->hash & ~1u) == hash) {
        if (PIT_RARELY(other->hash & 1)) return find_any_text(table, text);
        if (other->length == sought->length && pit_same_words(other, sought)) return address_of(value);
      }
    }
    if (PIT_RARELY(!slot)) slot = (UINT32_MAX >> pit_table_shift(table)) + 1;
  }
}

PIT_WARM uint32_t pit_find_text(Value record, Value text) {
  uint32_t header = pit_header(record);
  if (!(header & 1)) return 0;
  PitText *sought = pit_to_pointer(text);
  uint32_t hash = (uint32_t)sought->hash; /* odd for a view or a wide text */
  if (!hash) {
    sought->hash = hash = pit_hash_words(sought, true);
    if (PIT_RARELY(!hash)) hash = pit_hash_any(text);
  }
  if (PIT_RARELY((hash & (PIT_PLAIN_HASH | 1)) != PIT_PLAIN_HASH)) {
    return hash & 1 ? find_any_text(pit_sure_table(header), text) : pit_find_numeral(record, hash);
  }
  return find_plain_text(pit_sure_table(header), text, hash);
}

PIT_WARM uint32_t pit_find_numeral(Value record, Value code) {
  if (code & 1) return pit_find_text(record, code);
  uint32_t header = pit_header(record);
  return header & 1 ? find_word(pit_sure_table(header), code, pit_number_hash(code)) : 0;
}

/* A record without a table is in ROM, where its address will do, or else is in no index at all. */
PIT_INLINE uint32_t record_hash(Value record) {
  const PitKeyTable *own = pit_record_table(record);
  return pit_number_hash(own ? own->identity : record);
}

PIT_WARM uint32_t pit_identity_hash(Value key) {
  return pit_header(key) & 2 ? pit_number_hash(pit_actor_id(key)) : record_hash(key);
}

__attribute__((noinline)) static uint32_t find_actor(PitKeyTable *table, Value actor) {
  uint32_t shift = pit_table_shift(table);
  for (uint32_t slot = pit_identity_hash(actor) >> shift;; slot = pit_slot_below(slot, shift)) {
    uint32_t contents = pit_read_slot(table, shift, slot);
    if (!contents) return 0;
    Value *value = pit_slot_value(table, contents);
    if (pit_has_kind(value[-1], PIT_ACTOR) && pit_actor_id(value[-1]) == pit_actor_id(actor)) return address_of(value);
  }
}

PIT_WARM uint32_t pit_find_key(Value record, Value key) {
  PitKeyTable *table = pit_record_table(record);
  if (!table || !pit_is_pointer(key)) return 0;
  if (!(pit_header(key) & 2)) return find_word(table, key, record_hash(key));
  if (pit_value_is_text(key)) return pit_find_text(record, key);
  return pit_has_kind(key, PIT_ACTOR) ? find_actor(table, key) : 0;
}

Value pit_entry_count(Value record) {
  const PitKeyTable *table = pit_record_table(record);
  return pit_from_int(table ? (int32_t)(pit_table_end(table) - pit_table_entries(table)) : 0);
}

uint32_t pit_entry_at(Value record, Value position) {
  return address_of(&pit_table_entries(pit_record_table(record))[pit_to_int(position)].value);
}
