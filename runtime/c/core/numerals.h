/* Numerals: the texts that spell one, two or three small whole numbers, as `text(n)` and `${x},${y}` do.
 *
 * Each has a code, which is its hash and which no other text shares. A table holds the code in place of the text, so
 * compiled code can use such a key without making it. toolchain/layout/numerals.py states the same.
 *
 *   0...100   one number, in bits 3-30
 *   ....000   bits 3-5 give the form, from 1; then come two numbers of 13 bits, or in the last form three of 8
 *   1...100   bits 25-30 give one of the program's own forms, such as `enemy${id}`; its numbers share bits 3-24
 *
 * A field holds its number plus a quarter of its range. No text in ROM has one of the program's own forms.
 */
#ifndef PIT_CORE_NUMERALS_H
#define PIT_CORE_NUMERALS_H

#include "core/text.h"
#include "image.h"

#define PIT_LONE_NUMERAL 4u
#define PIT_LONE_SHIFT 3
#define PIT_LONE_BITS 28
#define PIT_SURE_DIGITS 8 /* any number with so few has a code */
#define PIT_FIELDS_SHIFT 6
#define PIT_PAIR_BITS 13
#define PIT_TRIPLE_BITS 8
#define PIT_TRIPLE_FORM 7
#define PIT_SEPARATORS "?,:_ -|," /* by form */
#define PIT_OWN_FORM 0x80000000u
#define PIT_OWN_FORM_SHIFT 25
#define PIT_LABEL_BYTES 22
#define PIT_NUMERAL_BIAS(bits) (1u << (bits) >> 2)
#define PIT_LONE_CODE(number) \
  (((uint32_t)(number) + PIT_NUMERAL_BIAS(PIT_LONE_BITS)) << PIT_LONE_SHIFT | PIT_LONE_NUMERAL)

typedef struct {
  uint8_t numbers, bits;        /* of each */
  char labels[PIT_LABEL_BYTES]; /* the text before each number, each ending in a zero */
} PitNumeralForm;

/* A quick test, of a text's first and last code points, that rules out most texts. */
PIT_INLINE bool pit_may_be_numeral(uint32_t first, uint32_t last) {
  return last - '0' < 10 && (first - '-' <= '9' - '-' || pit_image.numeral_form_count);
}

/* Zero if the text is no numeral. */
uint32_t pit_numeral_code(PitSpan span);
/* The text of a code. Any other key is given back. */
Value pit_key_text(Value key);
/* The same without allocating. The text lies outside the heap, and lasts until the next call. */
Value pit_passing_key_text(Value key);
Value pit_whole_to_text(Value whole);

#endif
