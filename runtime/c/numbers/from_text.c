/* number(text, radix) and number(text, format). */
#include "core/narrow.h"
#include "numbers/primitives.h"

#define SURE_DIGITS 9 /* any number with so few is a small integer */
#define NOT_A_DIGIT LARGEST_RADIX

static uint32_t lower_case(uint32_t character) { return character - 'A' < 26 ? character + 'a' - 'A' : character; }

static int32_t digit_value(uint32_t character, const Style *style) {
  character = lower_case(character);
  if (character - '0' < 10) return (int32_t)(character - '0');
  if (character - 'a' >= 26) return NOT_A_DIGIT;
  if (style->letter != 't') return (int32_t)(character - 'a') + 10;
  /* Crockford's base 32 leaves out four letters, and reads three of them as the digits that they look like. */
  if (character == 'u') return NOT_A_DIGIT;
  if (character == 'i' || character == 'l' || character == 'o') return character != 'o';
  int32_t skipped = (character > 'i') + (character > 'l') + (character > 'o') + (character > 'u');
  return (int32_t)(character - 'a') + 10 - skipped;
}

static bool is_digit_at(PitSpan span, uint32_t index, const Style *style) {
  return index < span.length && digit_value(pit_span_at(span, index), style) < style->radix;
}

/* A separator counts as one only between two digits. */
static bool is_separator_at(PitSpan span, uint32_t index, const Style *style) {
  return style->separator && pit_span_at(span, index) == (uint32_t)style->separator &&
         is_digit_at(span, index - 1, style) && is_digit_at(span, index + 1, style);
}

static Value read_decimal(PitSpan span, const Style *style) {
  DecimalReader reader;
  pit_decimal_start(&reader);
  for (uint32_t index = 0; index < span.length; index++) {
    uint32_t character = pit_span_at(span, index);
    if (is_separator_at(span, index, style)) continue;
    if (style->point && character == (uint32_t)style->point) {
      character = '.';
    } else if (character == '.') {
      return PIT_NULL;
    }
    pit_decimal_read(&reader, character);
  }
  return pit_decimal_finish(&reader);
}

static uint32_t sign_length(PitSpan span) {
  return span.length && (pit_span_at(span, 0) == '-' || pit_span_at(span, 0) == '+');
}

static Value read_in_radix(PitSpan span, uint32_t first, const Style *style) {
  if (!is_digit_at(span, first, style)) return PIT_NULL;
  int32_t sign = pit_span_at(span, 0) == '-' ? -1 : 1;
  Value radix = pit_from_int(style->radix);
  Value whole = NUM_ZERO;
  uint32_t index = first;
  for (; index < span.length && pit_span_at(span, index) != '.'; index++) {
    if (is_separator_at(span, index, style)) continue;
    if (!is_digit_at(span, index, style)) return PIT_NULL;
    Value digit = pit_from_int(sign * digit_value(pit_span_at(span, index), style));
    whole = pit_num_add(pit_num_multiply(whole, radix), digit);
  }
  if (index < span.length && !style->point) return PIT_NULL;

  /* From the last digit back, so that nothing grows out of range. */
  Value part = NUM_ZERO;
  for (uint32_t last = span.length - 1; last > index; last--) {
    if (!is_digit_at(span, last, style)) return PIT_NULL;
    part = pit_num_divide(pit_num_add(part, pit_from_int(sign * digit_value(pit_span_at(span, last), style))), radix);
  }
  return pit_num_add(whole, part);
}

/* The style that a prefix such as 0x names. */
static const Style *style_of_prefix(PitSpan span, uint32_t first) {
  if (span.length < first + 2 || pit_span_at(span, first) != '0') return NULL;
  uint32_t letter = lower_case(pit_span_at(span, first + 1));
  return letter == 'x' || letter == 'o' || letter == 'b' ? pit_style_named(letter == 'x' ? 'h' : letter) : NULL;
}

__attribute__((noinline)) static Value read_any(Value text, Value format) {
  PitSpan span = pit_text_span(text);
  uint32_t first = sign_length(span);
  Style plain = {.radix = (uint8_t)radix_of(format), .point = '.'};
  const Style *style = &plain;
  if (pit_value_is_text(format) && pit_text_length(format) <= 1) {
    uint32_t letter = pit_text_length(format) ? pit_text_at(format, 0) : 'n';
    style = letter == 'j' ? style_of_prefix(span, first) : pit_style_named(letter);
    if (letter == 'j' && style) first += 2;
    if (letter == 'j' && !style) style = pit_style_named('n');
  }
  if (!style || !style->radix) return PIT_NULL;
  return style->radix == 10 && !style->is_whole ? read_decimal(span, style) : read_in_radix(span, first, style);
}

/* For a few digits in any radix, and perhaps a sign. */
PIT_WARM static Value read_short(Value text, Value format) {
  if (!pit_value_is_text(text)) return PIT_NULL;
  const uint8_t *next = pit_narrow_characters(text);
  uint32_t radix = (uint32_t)radix_of(format);
  if (!pit_text_length(text) || (next && format == PIT_NULL && *next >= 'A')) return PIT_NULL; /* as for any word */
  if (!next) return read_any(text, format);
  const uint8_t *end = next + pit_text_length(text);
  bool is_negative = *next == '-' && next + 1 != end;
  uint32_t whole = 0;
  for (next += is_negative; next != end; next++) {
    uint32_t digit = *next - (uint32_t)'0';
    if (digit > 9) digit = (*next | 32u) >= 'a' ? (*next | 32u) - 'a' + 10 : NOT_A_DIGIT;
    if (digit >= radix || whole >= PIT_INT_MAX / LARGEST_RADIX) return read_any(text, format);
    whole = whole * radix + digit;
  }
  return pit_from_int(is_negative ? -(int32_t)whole : (int32_t)whole);
}

/* Most texts that are read are a few decimal digits and no more. */
PIT_WARM Value pit_text_to_number(Value text, Value format) {
  const PitText *flat = pit_to_pointer(text);
  if (format != PIT_NULL || !pit_is_pointer(text) || !pit_is_flat_text(text) || flat->hash & 1 ||
      pit_text_length(text) - 1 >= SURE_DIGITS) {
    return read_short(text, format);
  }
  uint32_t whole = 0;
  for (const uint8_t *next = flat->characters, *end = next + pit_text_length(text); next != end;) {
    uint32_t digit = *next++ - (uint32_t)'0';
    if (PIT_RARELY(digit > 9)) return read_short(text, PIT_NULL);
    whole = whole * 10 + digit;
  }
  return pit_from_int((int32_t)whole);
}
