/* Reading and spelling numerals. */
#include "core/numerals.h"

#include "numbers/digits.h"
#include "platform.h"

#define MOST_NUMERAL_LENGTH 12
#define MOST_NUMBERS 3
#define MOST_DIGITS 9

typedef struct {
  Value header, length, hash;
  uint8_t characters[PIT_WORDS_FOR(MOST_NUMERAL_LENGTH) * sizeof(Value)];
} Numeral;

/* Zero if it is too large to have one. */
PIT_INLINE uint32_t code_of_whole(uint32_t number) {
  return (number + PIT_NUMERAL_BIAS(PIT_LONE_BITS)) >> PIT_LONE_BITS ? 0 : PIT_LONE_CODE(number);
}

PIT_QUICK uint32_t pit_numeral_code(PitSpan span) {
  if (span.length > MOST_NUMERAL_LENGTH) return 0;
  uint32_t numbers[MOST_NUMBERS], count = 0, separator = 0;
  for (uint32_t index = 0;;) {
    bool is_negative = index < span.length && pit_span_at(span, index) == '-';
    uint32_t first = index += is_negative, number = 0, digit;
    for (; index < span.length && (digit = pit_span_at(span, index) - '0') < 10; index++) number = number * 10 + digit;
    uint32_t digits = index - first;
    if (digits - 1 >= MOST_DIGITS || (pit_span_at(span, first) == '0' && (is_negative || digits > 1))) return 0;
    numbers[count++] = is_negative ? -number : number;
    if (index == span.length) break;
    if (count == MOST_NUMBERS || (count > 1 && pit_span_at(span, index) != separator)) return 0;
    separator = pit_span_at(span, index++);
  }
  if (count == 1) return code_of_whole(numbers[0]);

  uint32_t bits = count == 2 ? PIT_PAIR_BITS : PIT_TRIPLE_BITS;
  uint32_t form = count == 2 ? 1 : PIT_TRIPLE_FORM;
  while ((uint8_t)PIT_SEPARATORS[form] != separator) {
    if (++form >= PIT_TRIPLE_FORM) return 0;
  }
  uint32_t fields = 0;
  while (count--) {
    uint32_t field = numbers[count] + PIT_NUMERAL_BIAS(bits);
    if (field >> bits) return 0;
    fields = fields << bits | field;
  }
  return fields << PIT_FIELDS_SHIFT | form << PIT_LONE_SHIFT;
}

PIT_INLINE uint32_t finish(Numeral *text, const uint8_t *end, uint32_t hash) {
  uint32_t length = (uint32_t)(end - text->characters);
  uint32_t words = PIT_TEXT_PREFIX_WORDS + PIT_WORDS_FOR(length);
  text->header = PIT_HEADER(PIT_TEXT, words);
  text->length = pit_from_int((int32_t)length);
  text->hash = hash;
  return words * sizeof(Value);
}

/* These two give the size of the text in bytes. */
PIT_WARM static uint32_t spell_whole(Numeral *text, int32_t number) {
  return finish(text, pit_write_signed(text->characters, number), code_of_whole((uint32_t)number));
}

PIT_WARM static uint32_t spell(Numeral *text, uint32_t code) {
  uint32_t form = code >> PIT_LONE_SHIFT & 7;
  uint32_t fields = code >> PIT_FIELDS_SHIFT, bits = PIT_PAIR_BITS, count = 2;
  if (code & PIT_LONE_NUMERAL) {
    fields = code >> PIT_LONE_SHIFT;
    bits = PIT_LONE_BITS;
    count = 1;
  } else if (form == PIT_TRIPLE_FORM) {
    bits = PIT_TRIPLE_BITS;
    count = 3;
  }
  for (uint8_t *next = text->characters;; fields >>= bits) {
    next = pit_write_signed(next, (int32_t)((fields & ((1u << bits) - 1)) - PIT_NUMERAL_BIAS(bits)));
    if (!--count) return finish(text, next, code);
    *next++ = (uint8_t)PIT_SEPARATORS[form];
  }
}

Value pit_passing_key_text(Value key) {
  static PIT_BULK Numeral passing;
  if (!pit_is_int(key)) return key;
  spell(&passing, (uint32_t)key);
  return pit_from_pointer(&passing);
}

/* A text is spelled straight into the nursery if there is room, and otherwise on the stack, for this to copy. */
__attribute__((noinline)) static Value copy_to_heap(const Numeral *text, uint32_t bytes) {
  Value copy = pit_allocate(bytes);
  memcpy(pit_words(copy), text, bytes);
  return copy;
}

PIT_WARM Value pit_key_text(Value key) {
  if (!pit_is_int(key)) return key;
  uint32_t distance = (uint32_t)key - PIT_LONE_CODE(0);
  if (distance < 10 << PIT_LONE_SHIFT && key & PIT_LONE_NUMERAL) {
    return pit_ascii_text('0' + (distance >> PIT_LONE_SHIFT));
  }
  if (pit_nursery_has(sizeof(Numeral))) return pit_nursery_take(spell(pit_nursery_next(), (uint32_t)key));
  Numeral text;
  return copy_to_heap(&text, spell(&text, (uint32_t)key));
}

PIT_WARM Value pit_whole_to_text(Value whole) {
  if (whole < pit_from_int(10)) return pit_ascii_text('0' + (uint32_t)pit_to_int(whole));
  if (pit_nursery_has(sizeof(Numeral))) return pit_nursery_take(spell_whole(pit_nursery_next(), pit_to_int(whole)));
  Numeral text;
  return copy_to_heap(&text, spell_whole(&text, pit_to_int(whole)));
}
