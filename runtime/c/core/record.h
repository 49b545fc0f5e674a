/* Records, for C. A function that allocates roots its own arguments. A key is a text, a record or an actor. */
#ifndef PIT_CORE_RECORD_H
#define PIT_CORE_RECORD_H

#include "heap.h"

/* A shape with more keys than this is followed by an index, as a table has: the shift, then slots that each hold zero
 * or a key's position plus one. All are uint32_t. */
#define PIT_SHAPE_LINEAR_KEYS 16

/* The table lists the late keys as they come. Without this flag, the program never asks for the keys. */
#define PIT_KEEPS_ORDER 1
/* Last come the keys' positions once more: those of the early keys, in the order that programs see, then the late. */
#define PIT_HAS_RANKS 2
/* The rest of the flags count the words at the record's end that list the late keys in place of a table. Their first
 * byte is the number of keys, and each of the next is a key's word. All are doubled, so the words read as numbers.
 * Such a record never loses an early key, or gains one that its shape lacks. */
#define PIT_ORDER_WORD 4

PIT_INLINE uint32_t pit_order_words(const PitShape *shape) { return shape->flags / PIT_ORDER_WORD; }
PIT_INLINE uint8_t *pit_order_of(Value record, const PitShape *shape) {
  return (uint8_t *)(pit_words(record) + shape->words - pit_order_words(shape));
}

PIT_INLINE uint32_t pit_key_count(const PitShape *shape) {
  return shape->words - shape->first_field - pit_order_words(shape);
}
PIT_INLINE uint32_t pit_early_count(const PitShape *shape) { return pit_key_count(shape) - shape->late_keys; }

PIT_INLINE const uint32_t *pit_ranks_of(const PitShape *shape) {
  uint32_t count = pit_key_count(shape);
  if (!(shape->flags & PIT_HAS_RANKS)) return NULL;
  return shape->keys + count + (count > PIT_SHAPE_LINEAR_KEYS ? 2 + (UINT32_MAX >> shape->keys[count]) : 0);
}

PIT_INLINE uint32_t pit_position_by_rank(const PitShape *shape, uint32_t rank) {
  const uint32_t *ranks = pit_ranks_of(shape);
  return ranks ? ranks[rank] : rank;
}

PIT_INLINE bool pit_value_is_record(Value value) { return pit_is_pointer(value) && !(pit_header(value) & 2); }
PIT_INLINE bool pit_object_is_stone(Value object) { return pit_header(object) & PIT_STONE; }

PIT_INLINE Value pit_record_prototype(Value record) {
  return pit_header_shape(pit_header(record))->first_field == 2 ? pit_words(record)[1] : PIT_NULL;
}

/* A reference to an actor. Each heap has its own, so two are equal when their ids are. */
typedef struct {
  Value header, id;
} PitActorReference;

PIT_INLINE Value pit_actor_id(Value reference) { return ((PitActorReference *)pit_to_pointer(reference))->id; }

PIT_INLINE bool pit_value_is_key(Value value) {
  uint32_t kinds = 1u << PIT_TEXT | 1u << PIT_TEXT_VIEW | 1u << PIT_RECORD | 1u << PIT_ACTOR;
  return pit_is_pointer(value) && kinds >> pit_header_kind(pit_header(value)) & 1;
}

/* An empty record. */
Value pit_record_new(void);
/* Makes room for that many more keys at once. */
void pit_record_reserve(Value record, uint32_t keys);
/* Where the record itself holds the value of a key, which may be anything, or NULL. Any allocation makes it stale. */
Value *pit_record_find(Value record, Value key);
/* The same, through the prototypes. */
Value *pit_record_lookup(Value record, Value key);
/* It does not check for stone. */
void pit_record_set(Value record, Value key, Value value);
uint32_t pit_record_count(Value record);
/* The same as a value, for compiled code. */
Value pit_own_key_count(Value record);

/* Steps through a record's own fields in order, from a cursor of zero. The cursor outlives allocations. A key
 * may lie outside the heap and last only until the next call, so it must not be stored. */
bool pit_record_next(Value record, uint32_t *cursor, Value *key, Value *value);

/* What comes of reading a named field of anything but a record, and of writing one to that or to stone. */
Value pit_field_of_non_record(Value receiver, Value key);
_Noreturn void pit_refuse_field_write(Value receiver, Value key);

#endif
