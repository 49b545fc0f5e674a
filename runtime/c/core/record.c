/* Records: the fields that their shapes name, then the keys in their tables, then their prototypes. */
#include "core/disrupt.h"
#include "core/primitives.h"
#include "core/table.h"
#include "core/text.h"

static const PitShape empty_shape = {1, 1, PIT_KEEPS_ORDER, 0};
static const PitShape heir_shape = {2, 2, PIT_KEEPS_ORDER, 0};

PIT_INLINE bool is_named(Value key, Value text, uint32_t hash) {
  return key == text || (((uint32_t)pit_words(key)[2] & ~1u) == hash && pit_text_equal(key, text));
}

/* The key's position in the shape, or the number of keys. */
PIT_WARM static uint32_t search_shape(const PitShape *shape, Value text) {
  uint32_t count = pit_key_count(shape);
  uint32_t hash = pit_text_hash(text);
  if (count <= PIT_SHAPE_LINEAR_KEYS) {
    for (uint32_t position = 0; position < count; position++) {
      if (is_named(shape->keys[position], text, hash)) return position;
    }
    return count;
  }
  const uint32_t *index = shape->keys + count;
  uint32_t shift = *index++, slot = (hash & PIT_PLAIN_HASH ? hash : pit_number_hash(hash)) >> shift;
  for (uint32_t number; (number = index[slot]); slot = pit_slot_below(slot, shift)) {
    if (is_named(shape->keys[number - 1], text, hash)) return number - 1;
  }
  return count;
}

PIT_WARM Value *pit_record_find(Value record, Value key) {
  uint32_t header = pit_header(record);
  const PitShape *shape = pit_header_shape(header);
  if (pit_key_count(shape) && pit_value_is_text(key)) {
    uint32_t position = search_shape(shape, key);
    Value *field = &pit_words(record)[shape->first_field + position];
    if (position < pit_key_count(shape) && *field != PIT_DELETED) return field;
  }
  return pit_found(pit_find_key(record, key));
}

PIT_WARM Value *pit_record_lookup(Value record, Value key) {
  for (; record != PIT_NULL; record = pit_record_prototype(record)) {
    Value *slot = pit_record_find(record, key);
    if (slot) return slot;
  }
  return NULL;
}

/* The compiler makes one text for each literal, so shapes are searched by pointer. */
PIT_WARM static Value *find_literal(Value record, Value key, bool inherits) {
  for (;;) {
    uint32_t header = pit_header(record);
    const PitShape *shape = pit_header_shape(header);
    uint32_t count = pit_key_count(shape);
    Value *slot = NULL;
    if (count > PIT_SHAPE_LINEAR_KEYS) {
      slot = pit_record_find(record, key);
    } else {
      for (uint32_t position = 0; position < count; position++) {
        if (shape->keys[position] != key) continue;
        Value *field = &pit_words(record)[shape->first_field + position];
        if (*field != PIT_DELETED) return field;
      }
      if (header & 1) slot = pit_found(pit_find_text(record, key));
    }
    if (slot || !inherits || shape->first_field == 1) return slot;
    record = pit_words(record)[1];
    if (record == PIT_NULL) return NULL;
  }
}

Value pit_field_of_non_record(Value receiver, Value key) {
  if (receiver == PIT_NULL) return PIT_NULL;
  static const char length[] = "length";
  bool is_length = pit_text_length(key) == sizeof length - 1;
  for (uint32_t index = 0; is_length && length[index]; index++) {
    is_length = pit_text_at(key, index) == (uint8_t)length[index];
  }
  if (is_length) pit_fail("`%r.length`: %k has no fields; use length(%r)", receiver);
  pit_fail("cannot read the field %v of %k%e; only a record has fields", key, receiver);
}

PIT_WARM static Value get_any_field(Value record, Value key) {
  Value *slot = find_literal(record, key, true);
  return slot ? *slot : PIT_NULL;
}

/* It needs no frame for a field that the shape of a small record names. */
PIT_WARM Value pit_get_field(Value receiver, Value key) {
  if (!pit_value_is_record(receiver)) return pit_field_of_non_record(receiver, key);
  uint32_t header = pit_header(receiver) & ~PIT_STONE;
  const PitShape *shape = (const PitShape *)(uintptr_t)header;
  if (header & 1 || shape->words > PIT_SHAPE_LINEAR_KEYS) return get_any_field(receiver, key);
  const Value *field = pit_words(receiver) + shape->first_field, *end = field + pit_key_count(shape);
  for (const uint32_t *name = shape->keys; field != end; field++) {
    if (*name++ == key && *field != PIT_DELETED) return *field;
  }
  return get_any_field(receiver, key);
}

PIT_WARM Value pit_get_method(Value receiver, Value key) {
  return pit_has_kind(receiver, PIT_FUNCTION) ? receiver : pit_get_field(receiver, key);
}

_Noreturn void pit_refuse_field_write(Value receiver, Value key) {
  if (!pit_value_is_record(receiver)) pit_fail("cannot set the field %v of %k%e", key, receiver);
  pit_fail("cannot set the field %v of a stone record%e; record(r) makes a copy", key);
}

static bool is_late(const PitShape *shape, uint32_t position) {
  for (uint32_t rank = 0; rank < pit_early_count(shape); rank++) {
    if (pit_position_by_rank(shape, rank) == position) return false;
  }
  return position < pit_key_count(shape);
}

__attribute__((noinline)) static bool fill_late_field(Value record, Value key, Value value) {
  const PitShape *shape = pit_header_shape(pit_header(record));
  uint32_t position = pit_value_is_text(key) ? search_shape(shape, key) : pit_key_count(shape);
  if (!is_late(shape, position)) return false;
  PIT_ROOTS(&record, &value);
  uint32_t word = shape->first_field + position;
  if (shape->flags & PIT_KEEPS_ORDER) pit_add_late_key(record, pit_from_int((int32_t)word));
  pit_store(&pit_words(record)[word], value);
  return true;
}

PIT_INLINE void add_field(Value record, Value key, Value value) {
  bool has_late_keys = pit_header_shape(pit_header(record))->late_keys;
  if (!has_late_keys || !fill_late_field(record, key, value)) pit_add_key(record, key, value);
}

PIT_WARM void pit_set_field(Value receiver, Value key, Value value) {
  if (!pit_value_is_record(receiver) || pit_object_is_stone(receiver)) pit_refuse_field_write(receiver, key);
  Value *slot = find_literal(receiver, key, false);
  if (slot) {
    pit_store(slot, value);
  } else {
    add_field(receiver, key, value);
  }
}

void pit_record_set(Value record, Value key, Value value) {
  Value *slot = pit_record_find(record, key);
  if (slot) {
    pit_store(slot, value);
  } else {
    add_field(record, key, value);
  }
}

Value pit_record_new(void) {
  Value record = pit_allocate(sizeof(Value));
  pit_words(record)[0] = (Value)(uintptr_t)&empty_shape;
  return record;
}

Value pit_meme(Value prototype) {
  if (prototype == PIT_NULL) return pit_record_new();
  PIT_ROOTS(&prototype);
  Value record = pit_allocate(2 * sizeof(Value));
  pit_words(record)[0] = (Value)(uintptr_t)&heir_shape;
  pit_words(record)[1] = prototype;
  return record;
}

static Value add_fields(Value record, Value more) {
  PIT_ROOTS(&record, &more);
  Value key, value;
  /* A table takes the code of a numeral, so no key that is only passing is stored. */
  for (uint32_t cursor = 0; pit_record_next(more, &cursor, &key, &value);) pit_record_set(record, key, value);
  return record;
}

PIT_INLINE Value fill_clone(Value copy, Value source, const PitShape *shape, uint32_t words) {
  pit_words(copy)[0] = (Value)(uintptr_t)shape;
  while (--words) pit_words(copy)[words] = pit_words(source)[words];
  return copy;
}

__attribute__((noinline)) static Value clone_slowly(Value source, const PitShape *shape) {
  PIT_ROOTS(&source);
  Value copy = pit_allocate(shape->words * sizeof(Value));
  return fill_clone(copy, source, shape, shape->words);
}

PIT_WARM Value pit_clone_record(Value source) {
  const PitShape *shape = pit_header_shape(pit_header(source));
  uint32_t words = shape->words;
  if (PIT_RARELY(!pit_nursery_has(words * sizeof(Value)))) return clone_slowly(source, shape);
  return fill_clone(pit_nursery_take(words * sizeof(Value)), source, shape, words);
}

PIT_WARM_RARE static Value copy_any_record(Value source) {
  Value copy = PIT_NULL;
  PIT_ROOTS(&source, &copy);
  if (pit_order_words(pit_header_shape(pit_header(source)))) { /* it came in a message, and its copy may gain any key */
    copy = pit_meme(pit_record_prototype(source));
    return add_fields(copy, source);
  }
  copy = pit_clone_record(source);
  if (pit_record_table(source)) pit_table_copy(copy, source);
  return copy;
}

PIT_WARM Value pit_copy_record(Value source) {
  const PitKeyTable *table = pit_record_table(source);
  if (!table) return copy_any_record(source);
  const PitShape *shape = (const PitShape *)(uintptr_t)table->shape;
  uint32_t words = shape->words, bytes = pit_table_bytes(table);
  bool is_simple = !pit_order_words(shape) && pit_table_is_snug(table);
  if (PIT_RARELY(!is_simple || !pit_nursery_has(words * sizeof(Value) + bytes))) return copy_any_record(source);
  Value copy = fill_clone(pit_nursery_take(words * sizeof(Value)), source, shape, words);
  pit_words(copy)[0] = pit_take_table_copy(table);
  return copy;
}

Value pit_merge_records(Value source, Value more) {
  PIT_ROOTS(&more);
  Value copy = pit_copy_record(source);
  return add_fields(copy, more);
}

Value pit_proto(Value record) { return pit_value_is_record(record) ? pit_record_prototype(record) : PIT_NULL; }

Value pit_has_key(Value record, Value key) {
  if (record == PIT_NULL) return PIT_FALSE;
  if (!pit_value_is_record(record)) pit_fail("`in` needs a record on its right, not %k%e", record);
  return pit_from_bool(pit_record_lookup(record, key));
}

void pit_delete_key(Value record, Value key) {
  if (!pit_value_is_record(record)) pit_fail("cannot delete a field of %k%e", record);
  if (pit_object_is_stone(record)) pit_fail("cannot delete the field %v of a stone record%e", key);
  Value *words = pit_words(record), *slot = pit_record_find(record, key);
  const PitShape *shape = pit_header_shape(pit_header(record));
  if (slot > words && slot < words + shape->words) {
    *slot = PIT_DELETED;
    if (!is_late(shape, (uint32_t)(slot - words) - shape->first_field)) {
      pit_table_ensure(record); /* without one, the runtime takes a shape's early fields to be there */
    } else if (shape->flags & PIT_KEEPS_ORDER) {
      pit_remove_late_key(record, pit_from_int((int32_t)(slot - words)));
    }
  } else if (slot) {
    pit_remove_entry(record, (uint32_t)(uintptr_t)slot);
  }
}
