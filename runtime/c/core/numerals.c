/* Reading and spelling numerals. */
#include "core/numerals.h"

#include "core/narrow.h"
#include "numbers/digits.h"
#include "platform.h"

#define MOST_NUMERAL_LENGTH 32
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

PIT_INLINE const PitNumeralForm *own_forms(void) { return (const void *)(uintptr_t)pit_image.numeral_forms; }

/* Gives the end of the number, or NULL unless it is spelled as a template would. A zero follows the text. */
PIT_QUICK static const uint8_t *read_number(const uint8_t *next, uint32_t *result) {
  bool is_negative = *next == '-';
  const uint8_t *first = next += is_negative;
  uint32_t number = 0;
  for (uint32_t digit; (digit = *next - (uint32_t)'0') < 10; next++) number = number * 10 + digit;
  uint32_t digits = (uint32_t)(next - first);
  *result = is_negative ? -number : number;
  return digits - 1 >= MOST_DIGITS || (*first == '0' && (is_negative || digits > 1)) ? NULL : next;
}

static uint32_t code_in_own_form(const uint8_t *next, uint32_t index) {
  const PitNumeralForm *form = own_forms() + index;
  const char *label = form->labels;
  uint32_t code = PIT_OWN_FORM | index << PIT_OWN_FORM_SHIFT | PIT_LONE_NUMERAL;
  for (uint32_t count = 0, field; count < form->numbers; count++, label++) {
    while (*label) {
      if (*label++ != *next++) return 0;
    }
    if (!(next = read_number(next, &field))) return 0;
    field += PIT_NUMERAL_BIAS(form->bits);
    if (field >> form->bits) return 0;
    code |= field << (PIT_LONE_SHIFT + count * form->bits);
  }
  return *next ? 0 : code;
}

static uint32_t code_in_common_form(const uint8_t *next) {
  uint32_t numbers[MOST_NUMBERS], count = 0, separator = 0;
  for (;;) {
    if (!(next = read_number(next, &numbers[count++]))) return 0;
    if (!*next) break;
    if (count == MOST_NUMBERS || (count > 1 && *next != separator)) return 0;
    separator = *next++;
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

uint32_t pit_numeral_code(PitSpan span) {
  if (span.length > MOST_NUMERAL_LENGTH) return 0;
  uint8_t text[MOST_NUMERAL_LENGTH + 1];
  for (uint32_t index = 0; index < span.length; index++) {
    uint32_t point = pit_span_at(span, index);
    if (point - 1 >= 127) return 0;
    text[index] = (uint8_t)point;
  }
  text[span.length] = 0;
  uint32_t code = code_in_common_form(text);
  for (uint32_t index = 0; !code && index < pit_image.numeral_form_count; index++) code = code_in_own_form(text, index);
  return code;
}

PIT_INLINE uint32_t finish(Numeral *text, const uint8_t *end, uint32_t hash) {
  uint32_t bytes = pit_write_text_prefix((PitText *)text, (uint32_t)(end - text->characters));
  text->hash = hash;
  return bytes;
}

/* These two give the size of the text in bytes. */
PIT_WARM static uint32_t spell_whole(Numeral *text, int32_t number) {
  return finish(text, pit_write_signed(text->characters, number), code_of_whole((uint32_t)number));
}

PIT_WARM static uint32_t spell(Numeral *text, uint32_t code) {
  static const PitNumeralForm common_forms[] = {
      {1, PIT_LONE_BITS, ""},    {2, PIT_PAIR_BITS, "\0,"}, {2, PIT_PAIR_BITS, "\0:"}, {2, PIT_PAIR_BITS, "\0_"},
      {2, PIT_PAIR_BITS, "\0 "}, {2, PIT_PAIR_BITS, "\0-"}, {2, PIT_PAIR_BITS, "\0|"}, {3, PIT_TRIPLE_BITS, "\0,\0,"}};
  const PitNumeralForm *form = common_forms;
  uint32_t fields = code >> PIT_LONE_SHIFT;
  if (!(code & PIT_LONE_NUMERAL)) {
    form += fields & 7;
    fields = code >> PIT_FIELDS_SHIFT;
  } else if (code & PIT_OWN_FORM) {
    form = own_forms() + ((code & ~PIT_OWN_FORM) >> PIT_OWN_FORM_SHIFT);
  }
  uint8_t *next = text->characters;
  const char *label = form->labels;
  for (uint32_t count = form->numbers, bits = form->bits; count--; fields >>= bits) {
    for (char letter; (letter = *label++);) *next++ = (uint8_t)letter;
    next = pit_write_signed(next, (int32_t)((fields & ((1u << bits) - 1)) - PIT_NUMERAL_BIAS(bits)));
  }
  return finish(text, next, code);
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
