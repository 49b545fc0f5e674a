/* Numerals: the texts that spell one, two or three small whole numbers, as `text(n)` and `${x},${y}` do.
 *
 * Each has a code, which is its hash and which no other text shares. A table holds the code in place of the text, so
 * compiled code can use such a key without making it. toolchain/layout/numerals.py states the same.
 *
 *   ...100   one number, in the upper 29 bits
 *   ...000   bits 3-5 give the form, from 1; then come two numbers of 13 bits, or in the last form three of 8
 *
 * A field holds its number plus a quarter of its range.
 */
#ifndef PIT_CORE_NUMERALS_H
#define PIT_CORE_NUMERALS_H

#include "core/text.h"

#define PIT_LONE_NUMERAL 4u
#define PIT_LONE_SHIFT 3
#define PIT_LONE_BITS 29
#define PIT_FIELDS_SHIFT 6
#define PIT_PAIR_BITS 13
#define PIT_TRIPLE_BITS 8
#define PIT_TRIPLE_FORM 7
#define PIT_SEPARATORS "?,:_ -|," /* by form */
#define PIT_NUMERAL_BIAS(bits) (1u << (bits) >> 2)
#define PIT_LONE_CODE(number) \
  (((uint32_t)(number) + PIT_NUMERAL_BIAS(PIT_LONE_BITS)) << PIT_LONE_SHIFT | PIT_LONE_NUMERAL)

/* Zero if the text is no numeral. */
uint32_t pit_numeral_code(PitSpan span);
/* The text of a code. Any other key is given back. */
Value pit_key_text(Value key);
/* The same without allocating. The text lies outside the heap, and lasts until the next call. */
Value pit_passing_key_text(Value key);
Value pit_whole_to_text(Value whole);

#endif
