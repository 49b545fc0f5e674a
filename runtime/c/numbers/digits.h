/* The decimal digits of a whole number. */
#ifndef PIT_NUMBERS_DIGITS_H
#define PIT_NUMBERS_DIGITS_H

#include "value.h"

#define PIT_LONGEST_WHOLE 11 /* in characters, with its sign */

/* Thumb has no long multiply, and calling the divider would put it into every program that prints. */
PIT_INLINE uint32_t pit_tenth_of(uint32_t whole) {
  if (whole < 1u << 16) return whole * 52429 >> 19;
  uint32_t four_fifths = (whole >> 1) + (whole >> 2);
  four_fifths += four_fifths >> 4;
  four_fifths += four_fifths >> 8;
  four_fifths += four_fifths >> 16;
  uint32_t tenth = four_fifths >> 3;
  return tenth + (whole - tenth * 10 > 9);
}

/* Gives how many it wrote. */
PIT_INLINE size_t pit_write_whole(uint32_t whole, char *buffer) {
  size_t length = 1;
  for (uint32_t power = 10; length < 10 && whole >= power; power *= 10) length++;
  for (char *next = buffer + length; next != buffer;) {
    uint32_t tenth = pit_tenth_of(whole);
    *--next = (char)('0' + whole - tenth * 10);
    whole = tenth;
  }
  return length;
}

/* Gives the end of what it wrote. */
PIT_INLINE uint8_t *pit_write_signed(uint8_t *next, int32_t number) {
  if (number < 0) *next++ = '-';
  return next + pit_write_whole((uint32_t)(number < 0 ? -number : number), (char *)next);
}

#endif
