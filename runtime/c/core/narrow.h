/* What the quick paths do with texts that have a byte for each character. They write straight into the nursery, while
 * it has room, and so root nothing.
 *
 * Most pieces are a few characters long, so these loops have no set-up and no remainder. Instead they may write up to
 * three bytes past the end of what they copy.
 */
#ifndef PIT_CORE_NARROW_H
#define PIT_CORE_NARROW_H

#include "core/text.h"
#include "platform.h"

/* Neither such a text nor the array of its pieces may be a large object. */
#define PIT_LONGEST_QUICK_TEXT 500
#define PIT_EACH_BYTE 0x01010101u

/* NULL unless the text has a byte for each. */
PIT_INLINE const uint8_t *pit_narrow_characters(Value text) {
  const PitText *flat = pit_to_pointer(text);
  if (!PIT_RARELY(flat->hash & 1)) return flat->characters; /* a view has a pointer there, which is odd */
  if (!pit_text_is_view(text)) return NULL;
  const PitTextView *view = pit_to_pointer(text);
  flat = pit_to_pointer(view->buffer);
  return flat->hash & 1 ? NULL : flat->characters + pit_to_int(view->start);
}

PIT_INLINE bool pit_has_room_for_text(uint32_t length) {
  return length <= PIT_LONGEST_QUICK_TEXT && pit_nursery_has(PIT_TEXT_BYTES(length));
}

/* Where the next text's characters will be, for a caller that learns their number by writing them. */
PIT_INLINE uint8_t *pit_next_characters(void) { return (uint8_t *)(uintptr_t)(pit_nursery.top + sizeof(PitText)); }

/* Gives the size of the text in bytes. */
PIT_INLINE uint32_t pit_write_text_prefix(PitText *text, uint32_t length) {
  uint32_t bytes = PIT_TEXT_BYTES(length);
  Value header = PIT_HEADER(PIT_TEXT, 0) + (bytes << PIT_SIZE_SHIFT) / sizeof(Value);
  *text = (PitText){header, pit_from_int((int32_t)length), 0};
  return bytes;
}

/* As pit_text_new. */
PIT_INLINE Value pit_take_narrow_text(uint32_t length) {
  Value text = pit_nursery_take(PIT_TEXT_BYTES(length));
  pit_write_text_prefix(pit_to_pointer(text), length);
  return text;
}

PIT_INLINE bool pit_is_in_rom(const uint8_t *characters, uint32_t length) {
  return PIT_RARELY(length < 2) && (!length || *characters < 128);
}

PIT_INLINE Value pit_text_in_rom(const uint8_t *characters, uint32_t length) {
  return length ? pit_ascii_text(*characters) : PIT_EMPTY_TEXT;
}

/* What the program is to see of the characters that have been written at pit_next_characters. */
PIT_INLINE Value pit_take_written_text(uint32_t length) {
  const uint8_t *characters = pit_next_characters();
  return pit_is_in_rom(characters, length) ? pit_text_in_rom(characters, length) : pit_take_narrow_text(length);
}

PIT_INLINE uint32_t pit_word_at(const uint8_t *aligned) { return *(const uint32_t *)(const void *)aligned; }

/* It copies just those bytes, and gives the end of the copy. */
PIT_INLINE uint8_t *pit_copy_bytes(uint8_t *to, const uint8_t *from, uint32_t length) {
  for (const uint8_t *end = from + length; from != end;) *to++ = *from++;
  return to;
}

/* The next three copy at least one character. Their names say which ends must lie at the start of a word. */
PIT_INLINE void pit_copy_aligned(uint8_t *to, const uint8_t *from, int32_t length) {
  do {
    *(uint32_t *)(void *)to = pit_word_at(from);
    to += 4;
    from += 4;
  } while ((length -= 4) > 0);
}

PIT_INLINE void pit_copy_from_aligned(uint8_t *to, const uint8_t *from, int32_t length) {
  const uint8_t *end = to + length;
  do {
    uint32_t word = pit_word_at(from);
    from += 4;
    to[0] = (uint8_t)word;
    to[1] = (uint8_t)(word >> 8);
    to[2] = (uint8_t)(word >> 16);
    to[3] = (uint8_t)(word >> 24);
    to += 4;
  } while (to < end);
}

PIT_INLINE void pit_copy_to_aligned(uint8_t *to, const uint8_t *from, int32_t length) {
#ifdef PIT_GBA
  /* A load from inside a word turns that word, so that the byte at its address comes first. For ARM functions alone. */
  uint32_t own_bytes = UINT32_MAX >> (uintptr_t)from % 4 * 8, word, next;
  __asm__ volatile(
      "ldr %[next], [%[from]], #4\n"
      "1: mov %[word], %[next]\n"
      "ldr %[next], [%[from]], #4\n"
      "eor %[word], %[word], %[next]\n"
      "and %[word], %[word], %[own]\n"
      "eor %[word], %[word], %[next]\n"
      "str %[word], [%[to]], #4\n"
      "subs %[length], #4\n"
      "bgt 1b"
      : [to] "+r"(to), [from] "+r"(from), [length] "+r"(length), [word] "=&r"(word), [next] "=&r"(next)
      : [own] "r"(own_bytes)
      : "cc", "memory");
#else
  memcpy(to, from, (size_t)length);
#endif
}

/* The first such byte from `next` on, or else `end`, which is past `next`. It reads whole words. */
PIT_INLINE const uint8_t *pit_find_byte(const uint8_t *next, const uint8_t *end, uint32_t in_each_byte) {
  uint32_t skipped = (uintptr_t)next % 4;
  next -= skipped;
  uint32_t differences = (pit_word_at(next) ^ in_each_byte) | ~(UINT32_MAX << skipped * 8), matches;
  /* The lowest bit that this sets is in the first byte that is zero. */
  while (!(matches = (differences - PIT_EACH_BYTE) & ~differences & PIT_EACH_BYTE << 7)) {
    next += 4;
    if (PIT_RARELY(next >= end)) return end;
    differences = pit_word_at(next) ^ in_each_byte;
  }
  if (!(matches << 16)) {
    next += 2;
    matches >>= 16;
  }
  if (!(matches & 0xFF)) next++;
  return next < end ? next : end;
}

#endif
