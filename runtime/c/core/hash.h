/* The hash of a text, and the comparison that follows a match. toolchain/layout/encoding.py states the same hash.
 *
 * A numeral's is its code. Any other text's starts as its length, and takes in its code points four at a time,
 * a byte apart, the last of them padded with zeros. Its top bits are the best.
 */
#ifndef PIT_CORE_HASH_H
#define PIT_CORE_HASH_H

#include "core/numerals.h"

#define PIT_HASH_STEP(hash, word) ((((uint32_t)(hash) << 13 | (uint32_t)(hash) >> 19) ^ (word)) * PIT_GOLDEN_RATIO)
#define PIT_FINISHED_HASH(hash) (((hash) & ~1u) | PIT_PLAIN_HASH)

/* The rest are for flat, narrow texts that are not empty. What follows the last character is arbitrary. */
PIT_INLINE bool pit_flat_may_be_numeral(const PitText *text) {
  return pit_may_be_numeral(text->characters[0], text->characters[pit_to_int(text->length) - 1]);
}

PIT_INLINE uint32_t pit_hash_words(const PitText *text) {
  const uint32_t *words = (const void *)text->characters;
  uint32_t hash = (uint32_t)pit_to_int(text->length), spare_bits = -hash * 8 % 32;
  for (const uint32_t *last = words + (hash - 1) / 4; words != last;) hash = PIT_HASH_STEP(hash, *words++);
  return PIT_FINISHED_HASH(PIT_HASH_STEP(hash, *words << spare_bits >> spare_bits));
}

PIT_INLINE bool pit_same_words(const PitText *first, const PitText *second) {
  if (first->length != second->length) return false;
  const uint32_t *these = (const void *)first->characters, *those = (const void *)second->characters;
  for (int32_t bits = pit_to_int(first->length) * 8;; bits -= 32) {
    uint32_t difference = *these++ ^ *those++;
    if (bits <= 32) return !(difference << (32 - bits));
    if (difference) return false;
  }
}

#endif
