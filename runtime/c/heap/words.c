/* See words.h. */
#include "heap/words.h"

#include "core/record.h"
#include "numbers/digits.h"

#define MESSAGE_BYTES 256
#define MOST_KEYS 5
#define MOST_KEY_CHARACTERS 16

static PIT_BULK char message[MESSAGE_BYTES];
static PIT_BULK uint32_t length;

static void say_character(uint32_t character) {
  if (length < MESSAGE_BYTES - 1) message[length++] = character < 128 ? (char)character : '?';
}

void pit_say(const char *text) {
  while (*text) say_character((uint8_t)*text++);
}

void pit_say_number(uint32_t number) {
  uint32_t tenth = pit_tenth_of(number);
  if (tenth) pit_say_number(tenth);
  say_character('0' + number - tenth * 10);
}

void pit_say_key(const PitShape *shape, uint32_t word) {
  const PitText *key = pit_to_pointer(shape->keys[word - shape->first_field]);
  const uint32_t *wide = (const uint32_t *)(const void *)key->characters;
  for (int32_t index = 0; index < pit_to_int(key->length) && index < MOST_KEY_CHARACTERS; index++) {
    say_character(key->hash & 1 ? wide[index] : key->characters[index]);
  }
}

void pit_say_kind(PitKind kind, const PitShape *shape, bool plural) {
  static const char *const names[] = {
      [PIT_ARRAY] = "array",         [PIT_FUNCTION] = "function", [PIT_CELL] = "captured variable",
      [PIT_TABLE] = "key table",     [PIT_BLOB] = "blob",         [PIT_ACTOR] = "actor reference",
      [PIT_TUPLE] = "runtime group", [PIT_TEXT_VIEW] = "text",    [PIT_TEXT] = "text",
      [PIT_BYTES] = "buffer",        [PIT_PATTERN] = "pattern",
  };
  pit_say(shape ? "record" : kind <= PIT_PATTERN ? names[kind] : "object");
  if (plural) pit_say("s");
  if (!shape) return;
  pit_say(" {");
  for (uint32_t word = shape->first_field; word < shape->first_field + pit_key_count(shape); word++) {
    if (word > shape->first_field) pit_say(", ");
    if (word - shape->first_field == MOST_KEYS) {
      pit_say("...");
      break;
    }
    pit_say_key(shape, word);
  }
  pit_say("}");
}

const char *pit_said(void) {
  message[length] = 0;
  length = 0;
  return message;
}
