/* The hash of a text, and the comparison that follows a match. toolchain/layout/encoding.py states the same hash.
 *
 * A numeral's is its code. Any other text's starts as its length, and takes in its code points four at a time,
 * a byte apart, the last of them padded with zeros. Its top bits are the best.
 */
#ifndef PIT_CORE_HASH_H
#define PIT_CORE_HASH_H

#include "core/narrow.h"
#include "core/numerals.h"

#define PIT_HASH_STEP(hash, word) ((((uint32_t)(hash) << 13 | (uint32_t)(hash) >> 19) ^ (word)) * PIT_GOLDEN_RATIO)
#define PIT_FINISHED_HASH(hash) (((hash) & ~1u) | PIT_PLAIN_HASH)

/* As pit_text_hash, for a text that has no hash of the usual sort. */
uint32_t pit_hash_any(Value text);

/* The rest are for flat, narrow texts that are not empty. What follows the last character is arbitrary. */

/* Zero if `may_be_numeral` and the text ends in a digit. */
PIT_INLINE uint32_t pit_hash_words(const PitText *text, bool may_be_numeral) {
  const uint32_t *words = (const void *)text->characters;
  uint32_t hash = (uint32_t)pit_to_int(text->length), word = *words;
  int32_t spare_bits = 32 - (int32_t)hash * 8;
  for (; spare_bits < 0; spare_bits += 32) {
    hash = PIT_HASH_STEP(hash, word);
    word = *++words;
  }
  word <<= spare_bits;
  if (may_be_numeral && PIT_RARELY((word >> 24) - '0' < 10)) return 0;
  return PIT_FINISHED_HASH(PIT_HASH_STEP(hash, word >> spare_bits));
}

/* Whether the first, which is at least as long, starts with the second. */
PIT_INLINE bool pit_same_words(const PitText *first, const PitText *second) {
  int32_t spare_bits = 32 - pit_to_int(second->length) * 8;
  for (const uint32_t *these = (const void *)first, *those = (const void *)second;; spare_bits += 32) {
    uint32_t difference = these[sizeof(PitText) / 4] ^ those[sizeof(PitText) / 4];
    if (spare_bits >= 0) return !(difference << spare_bits);
    if (difference) return false;
    these++;
    those++;
  }
}

#endif
