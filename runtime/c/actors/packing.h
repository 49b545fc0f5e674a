/* A value on its way from one heap to another: a list of words, each part before what holds it.
 *
 * A number, a constant, or a text or blob in ROM stands for itself. The rest are instructions, which build on a stack.
 */
#ifndef PIT_ACTORS_PACKING_H
#define PIT_ACTORS_PACKING_H

#include "core/table.h"

#define PIT_PACKED_TEXT ((Value)33)   /* length, whether wide, characters */
#define PIT_PACKED_BLOB ((Value)37)   /* length in bits, bytes */
#define PIT_PACKED_ACTOR ((Value)41)  /* id */
#define PIT_PACKED_ARRAY ((Value)45)  /* length; takes its elements */
#define PIT_PACKED_SHAPED ((Value)49) /* shape; takes its fields */
#define PIT_PACKED_OPEN ((Value)53)   /* marks the stack */
#define PIT_PACKED_PAIRS ((Value)57)  /* takes keys and values down to the mark */

/* Texts and patterns are marked stone only in ROM. */
PIT_INLINE bool pit_stands_for_itself(Value value) {
  if (!pit_is_pointer(value)) return true;
  uint32_t kind_and_stone = pit_header(value) & (PIT_STONE | 63);
  return kind_and_stone == (PIT_STONE | PIT_HEADER(PIT_TEXT, 0)) ||
         kind_and_stone == (PIT_STONE | PIT_HEADER(PIT_PATTERN, 0));
}

/* It has no table and no prototype, so the copy can have the same shape. */
PIT_INLINE bool pit_keeps_shape(uint32_t header) { return !(header & 3) && pit_header_shape(header)->first_field == 1; }

/* The table of a message that has arrived has the least index, and two entries for its return address. */
#define PIT_ADDRESS_TABLE_WORDS (PIT_TABLE_PREFIX_WORDS + 2 + 4)

PIT_INLINE void pit_write_address_table(Value memory, uint32_t shape, Value sender, Value ticket) {
  PitKeyTable *table = pit_to_pointer(memory);
  table->header = PIT_HEADER(PIT_TABLE, PIT_ADDRESS_TABLE_WORDS);
  table->shape = shape;
  table->identity = 0;
  table->end = PIT_ADDRESS_TABLE_WORDS * sizeof(Value);
  table->shift = (32 - PIT_LEAST_INDEX_BITS) << 8 | PIT_HAS_GAPS | PIT_HAS_REPLY;
  table->index[0] = table->index[1] = 0;
  PitTableEntry *entries = (PitTableEntry *)&table->index[2];
  entries[0] = (PitTableEntry){PIT_REPLY_KEY, sender};
  entries[1] = (PitTableEntry){PIT_REPLY_KEY, ticket};
}

/* Gives the number of words that the record takes, and writes them if they fit. It may disrupt; it never collects. */
uint32_t pit_pack(Value record, Value *words, uint32_t capacity);

/* Builds the record, stone, in the current heap, using the words as its stack. */
Value pit_unpack(Value *words, uint32_t count, Value sender, Value ticket);

#endif
