/* Building a message in its receiver's heap. Each instruction leaves no more words than it took, so the stack can grow
 * over the words already read. */
#include "actors/packing.h"
#include "actors/scheduler.h"
#include "core/array.h"
#include "core/table.h"
#include "core/text.h"
#include "library/bytes.h"
#include "platform.h"

typedef struct {
  Value sender, ticket;
} ReturnAddress;

PIT_INLINE Value *top_values(uint32_t count) { return pit_unpacking.values + pit_unpacking.count - count; }

PIT_INLINE void replace_top(uint32_t count, Value value) {
  *top_values(count) = value;
  pit_unpacking.count += 1 - count;
}

/* The record on top of the stack has no table yet. */
PIT_INLINE void attach(ReturnAddress address) {
  Value fresh = pit_allocate(PIT_ADDRESS_TABLE_WORDS * sizeof(Value));
  Value *record = pit_words(*top_values(1));
  pit_write_address_table(fresh, (uint32_t)record[0] & ~PIT_STONE, address.sender, address.ticket);
  pit_store(record, fresh | PIT_STONE);
}

PIT_INLINE void build_shaped(uint32_t shape) {
  uint32_t fields = pit_header_words(shape) - 1;
  Value record = pit_allocate((fields + 1) * sizeof(Value));
  const Value *values = top_values(fields);
  pit_words(record)[0] = shape | PIT_STONE;
  for (uint32_t index = 0; index < fields; index++) pit_words(record)[index + 1] = values[index];
  replace_top(fields, record);
}

static void build_array(uint32_t length) {
  Value array = pit_array_new(length);
  PitArray *items = pit_to_pointer(array);
  memcpy(items->elements, top_values(length), length * sizeof(Value));
  items->length = pit_from_int((int32_t)length);
  items->header |= PIT_STONE;
  replace_top(length, array);
}

static void build_pairs(const ReturnAddress *address) {
  uint32_t count = 0;
  while (*top_values(count + 1) != PIT_PACKED_OPEN) count++;
  const Value *pairs = top_values(count);
  replace_top(0, pit_record_new());
  const Value *record = top_values(1);
  if (address) attach(*address);
  pit_record_reserve(*record, count / 2);
  for (uint32_t index = 0; index < count; index += 2) pit_add_key(*record, pairs[index], pairs[index + 1]);
  pit_words(*record)[0] |= PIT_STONE;
  replace_top(count + 2, *record);
}

static const Value *build_text(const Value *operands) {
  uint32_t bytes = (uint32_t)(operands[1] ? operands[0] * 4 : operands[0]);
  Value text = pit_text_new((uint32_t)operands[0], operands[1]);
  memcpy(pit_flat_characters(text), operands + 2, bytes);
  replace_top(0, pit_text_finish(text));
  return operands + 2 + PIT_WORDS_FOR(bytes);
}

static const Value *build_blob(const Value *operands) {
  uint32_t bits = (uint32_t)operands[0];
  uint32_t words = PIT_WORDS_FOR((bits + 7) / 8);
  Value bytes = pit_bytes_new(words * sizeof(Value));
  memcpy(pit_raw_contents(bytes), operands + 1, words * sizeof(Value));
  replace_top(0, bytes);
  Value blob = pit_allocate(sizeof(PitBlob));
  *(PitBlob *)pit_to_pointer(blob) =
      (PitBlob){PIT_STONE | PIT_HEADER(PIT_BLOB, 3), pit_from_int((int32_t)bits), *top_values(1)};
  replace_top(1, blob);
  return operands + 1 + words;
}

/* Gives the word after the instruction's operands. */
__attribute__((noinline)) static const Value *build(Value instruction, const Value *operands) {
  switch (instruction) {
    case PIT_PACKED_TEXT:
      return build_text(operands);
    case PIT_PACKED_BLOB:
      return build_blob(operands);
    case PIT_PACKED_ACTOR:
      replace_top(0, pit_actor_reference(operands[0]));
      return operands + 1;
    case PIT_PACKED_ARRAY:
      build_array((uint32_t)operands[0]);
      return operands + 1;
    case PIT_PACKED_SHAPED:
      build_shaped((uint32_t)operands[0]);
      return operands + 1;
    default:
      build_pairs(NULL);
      return operands;
  }
}

PIT_INLINE bool is_instruction(Value word) {
  return !pit_is_num(word) && word >= PIT_PACKED_TEXT && word <= PIT_PACKED_PAIRS && word != PIT_PACKED_OPEN;
}

Value pit_unpack(Value *words, uint32_t count, Value sender, Value ticket) {
  /* The last instruction makes the message itself. A shape's address is never an instruction. */
  Value last = words[count - 1];
  const Value *end = words + count - (last == PIT_PACKED_PAIRS ? 1 : 2);
  pit_unpacking.values = words;
  Value *top = words;
  for (const Value *next = words; next < end;) {
    Value word = *next++;
    if (!is_instruction(word)) {
      *top++ = word;
      continue;
    }
    pit_unpacking.count = (uint32_t)(top - words);
    next = build(word, next);
    top = words + pit_unpacking.count;
  }
  pit_unpacking.count = (uint32_t)(top - words);
  if (last == PIT_PACKED_PAIRS) {
    build_pairs(&(ReturnAddress){sender, ticket});
  } else {
    build_shaped((uint32_t)last);
    attach((ReturnAddress){sender, ticket});
  }
  pit_unpacking.count = 0;
  return words[0];
}
