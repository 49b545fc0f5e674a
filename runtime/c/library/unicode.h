/* The classes and the case of code points, for the scripts that docs/library.md lists. */
#ifndef PIT_LIBRARY_UNICODE_H
#define PIT_LIBRARY_UNICODE_H

#include "core/text.h"

PIT_INLINE bool pit_point_is_digit(uint32_t point) { return point - '0' < 10; }
PIT_INLINE bool pit_point_is_ascii_letter(uint32_t point) { return (point | 32) - 'a' < 26; }

bool pit_point_is_letter(uint32_t point);
bool pit_point_is_other_space(uint32_t point); /* beyond ASCII */
bool pit_point_is_lower(uint32_t point);
uint32_t pit_point_lower(uint32_t point);
uint32_t pit_point_upper(uint32_t point);

PIT_INLINE bool pit_point_is_space(uint32_t point) {
  return point < 128 ? point == ' ' || point - '\t' <= '\r' - '\t' : pit_point_is_other_space(point);
}

#endif
