/* Sending, receiving and replying.
 *
 * Most messages are small enough for a snapshot. Those take a short path, in fast memory.
 */
#include "actors/primitives.h"
#include "actors/scheduler.h"
#include "actors/snapshot.h"
#include "core/disrupt.h"

#define IS_PACKED 1u /* a snapshot's first word is never a link */

typedef struct {
  PitEvent event;
  uint32_t answers; /* the target's ticket if this is a reply, and otherwise zero */
  Value sender;
  uint32_t ticket; /* the sender's, for a reply; zero if it wants none, and once the message has arrived */
  uint32_t count;
  uint32_t links; /* of a snapshot; IS_PACKED if the words are not one */
  Value words[];
} Message;

PIT_INLINE uint32_t message_bytes(uint32_t words) { return sizeof(Message) + words * sizeof(Value); }

/* A message and its reply take turns in these, which spares both the pool. A free one's count is zero. */
static union {
  Message message;
  uint8_t bytes[sizeof(Message) + PIT_SNAPSHOT_WORDS * sizeof(Value)];
} envelopes[2];

PIT_INLINE bool is_envelope(const Message *message) {
  return (uintptr_t)message - (uintptr_t)envelopes < sizeof envelopes;
}

__attribute__((noinline)) static void release_slowly(Message *message) {
  /* No reply can come, so the sender need not keep its callback. */
  PitActor *sender = message->ticket ? pit_find_actor(message->sender) : NULL;
  if (sender) pit_take_callback(sender, message->ticket);
  if (is_envelope(message)) {
    message->count = 0;
  } else {
    pit_pool_free(message, message_bytes(message->count));
  }
}

PIT_HOT static void release_message(PitEvent *event) {
  Message *message = (Message *)event;
  if (message->ticket || !is_envelope(message)) {
    release_slowly(message);
  } else {
    message->count = 0;
  }
}

__attribute__((noinline)) static Value unpack_slowly(Message *message, Value ticket) {
  if (message->links == IS_PACKED) return pit_unpack(message->words, message->count, message->sender, ticket);
  /* Packing takes a word more for the record itself, and no more for anything else. */
  Value words[PIT_SNAPSHOT_WORDS + 1];
  Value record = pit_place_snapshot(message->words, message->words, message->count, message->links);
  return pit_unpack(words, pit_pack(record, words, sizeof words / sizeof *words), message->sender, ticket);
}

/* A snapshot goes straight into the nursery if that has the room, and so needs no barrier. */
PIT_INLINE Value unpack(Message *message) {
  Value ticket = pit_from_int((int32_t)message->ticket);
  Value table = pit_nursery.top + 1;
  Value *place = pit_words(table) + PIT_ADDRESS_TABLE_WORDS;
  uint32_t top = pit_nursery.top + (PIT_ADDRESS_TABLE_WORDS + message->count) * sizeof(Value);
  if (message->links == IS_PACKED || top > pit_nursery.limit) return unpack_slowly(message, ticket);
  pit_nursery.top = top;
  Value record = pit_place_snapshot(place, message->words, message->count, message->links);
  pit_write_address_table(table, (uint32_t)message->words[0] & ~PIT_STONE, message->sender, ticket);
  *place = table | PIT_STONE;
  return record;
}

PIT_HOT static void deliver(void *event) {
  Message *message = event;
  PitActor *actor = pit_actor;
  actor->last_message_frame = pit_clock_frame;
  if (!message->answers && actor->receiver == PIT_NULL) return;
  Value record = unpack(message);
  message->ticket = 0;
  pit_call_back(message->answers ? pit_take_callback(actor, message->answers) : actor->receiver, record, PIT_NULL);
}

void pit_actor_receiver(Value function) {
  if (function != PIT_NULL) pit_require_function("$receiver", function);
  pit_actor->receiver = function;
}

PIT_HOT static uint32_t take_snapshot(Value record, Value *words, uint32_t *links) {
  return pit_take_snapshot(record, words, links);
}

/* Leaves the message in the outbox, addressed to nobody. The target may move. */
__attribute__((noinline)) static Message *pack_in_pool(Value record, Value *target) {
  Value kept_target = *target;
  PIT_ROOTS(&record, &kept_target);
  Value words[PIT_SNAPSHOT_WORDS];
  uint32_t links;
  uint32_t count = take_snapshot(record, words, &links);
  if (!count) {
    links = IS_PACKED;
    count = pit_pack(record, words, sizeof words / sizeof *words);
  }
  Message *message = pit_pool_demand(message_bytes(count));
  *message = (Message){{NULL, deliver, release_message, PIT_NULL}, .count = count, .links = links};
  pit_enqueue(&pit_outbox, &message->event);
  if (count <= sizeof words / sizeof *words) {
    memcpy(message->words, words, count * sizeof(Value));
  } else {
    pit_pack(record, message->words, count);
  }
  *target = kept_target;
  return message;
}

/* The sender's id, or null once answered, and then its ticket. NULL if the value is not a message. */
PIT_INLINE PitTableEntry *return_address(Value value) {
  PitKeyTable *table = pit_value_is_record(value) ? pit_record_table(value) : NULL;
  if (!table) return NULL;
  PitTableEntry *first = pit_table_entries(table);
  return first < pit_table_end(table) && first->key == PIT_REPLY_KEY ? first : NULL;
}

__attribute__((noinline)) static _Noreturn void refuse_send(Value target, Value record) {
  if (!pit_value_is_record(record)) pit_fail("a message must be a record, not %k", record);
  if (return_address(target)) pit_fail("this message has had its reply already");
  pit_fail("send needs an actor, or a message to reply to, not %k", target);
}

PIT_HOT void pit_actor_send(Value target, Value record) {
  const PitTableEntry *asker = return_address(target);
  bool has_target = asker ? asker->value != PIT_NULL : pit_has_kind(target, PIT_ACTOR);
  if (!has_target || !pit_value_is_record(record)) refuse_send(target, record);

  Message *message = &envelopes[envelopes[0].message.count != 0].message;
  if (!message->count && (message->count = take_snapshot(record, message->words, &message->links))) {
    message->event.run = deliver;
    message->event.release = release_message;
    message->ticket = 0;
    pit_enqueue(&pit_outbox, &message->event);
  } else {
    message = pack_in_pool(record, &target);
  }

  if (asker) {
    PitTableEntry *address = pit_table_entries(pit_record_table(target));
    message->answers = (uint32_t)pit_to_int(address[1].value);
    /* A reply that nobody asked for goes to nobody: null is no actor's id. */
    message->event.target = message->answers ? address[0].value : PIT_NULL;
    address[0].value = PIT_NULL;
  } else {
    message->answers = 0;
    message->event.target = pit_actor_id(target);
  }
  message->sender = pit_actor->id;
  pit_scheduler = pit_schedule;
}

void pit_actor_await_reply(Value function) { ((Message *)pit_outbox.last)->ticket = pit_keep_callback(function); }
