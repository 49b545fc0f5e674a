/* Hashing any text. */
#include "core/hash.h"

__attribute__((noinline)) static uint32_t hash_slowly(Value text) {
  PitSpan span = pit_text_span(text);
  bool is_doubtful = pit_may_be_numeral(pit_span_at(span, 0), pit_span_at(span, span.length - 1));
  uint32_t hash = is_doubtful ? pit_numeral_code(span) : 0;
  if (hash) return hash;
  if (!span.wide && !pit_text_is_view(text)) return pit_hash_words(pit_to_pointer(text), false);
  hash = span.length;
  for (uint32_t index = 0; index < span.length;) {
    uint32_t word = 0;
    for (uint32_t shift = 0; shift < 32 && index < span.length; shift += 8) word ^= pit_span_at(span, index++) << shift;
    hash = PIT_HASH_STEP(hash, word);
  }
  return PIT_FINISHED_HASH(hash);
}

/* Most texts that end in a digit and may be numerals are nothing but digits. */
PIT_INLINE uint32_t hash_ending_in_digit(Value text) {
  const PitText *flat = pit_to_pointer(text);
  uint32_t length = pit_text_length(text), number = 0;
  if (!pit_may_be_numeral(flat->characters[0], '0')) return pit_hash_words(flat, false);
  if (length > PIT_SURE_DIGITS || flat->characters[0] == '0') return hash_slowly(text);
  for (const uint8_t *next = flat->characters, *end = next + length; next != end; next++) {
    uint32_t digit = *next - (uint32_t)'0';
    if (PIT_RARELY(digit > 9)) return hash_slowly(text);
    number = number * 10 + digit;
  }
  return PIT_LONE_CODE(number);
}

PIT_WARM uint32_t pit_hash_any(Value text) {
  if (pit_text_is_view(text)) return hash_slowly(text);
  PitText *flat = pit_to_pointer(text);
  if (flat->hash <= 1) flat->hash |= flat->hash ? hash_slowly(text) : hash_ending_in_digit(text);
  return (uint32_t)flat->hash & ~1u;
}

PIT_WARM uint32_t pit_text_hash(Value text) {
  PitText *flat = pit_to_pointer(text);
  uint32_t hash = PIT_RARELY(flat->hash) ? 0 : pit_hash_words(flat, true);
  if (PIT_RARELY(!hash)) return pit_hash_any(text);
  flat->hash = hash;
  return hash;
}
