/* text(number, radix) and text(number, format). A format is a digit of separation, a style's letter, then places. */
#include "core/narrow.h"
#include "core/numerals.h"
#include "numbers/digits.h"
#include "numbers/primitives.h"
#include "numbers/real.h"

#define MOST_WHOLE_DIGITS (WORD_BITS == 64 ? 1024 : 31)

static const Style styles[] = {
    {'n', 10, false, 0, '.', 0, 0},   {'e', 10, false, 0, '.', 0, 0},   {'s', 10, false, ' ', '.', 3, 0},
    {'u', 10, false, '_', '.', 3, 0}, {'d', 10, false, ',', '.', 3, 2}, {'v', 10, false, '.', ',', 3, 0},
    {'i', 10, true, '_', 0, 0, 1},    {'b', 2, true, '_', 0, 0, 1},     {'o', 8, true, '_', 0, 0, 1},
    {'h', 16, true, '_', 0, 0, 1},    {'t', 32, true, '_', 0, 0, 1},    {'c', 10, false, '.', ',', 3, 2},
};

const Style *pit_style_named(uint32_t letter) {
  for (size_t index = 0; index < sizeof styles / sizeof *styles; index++) {
    if ((uint32_t)styles[index].letter == letter) return &styles[index];
  }
  return NULL;
}

static bool is_digit_at(PitSpan span, uint32_t index) {
  return index < span.length && pit_span_at(span, index) - '0' < 10;
}

static bool read_format(PitSpan format, Style *style) {
  uint32_t next = is_digit_at(format, 0);
  const Style *named = next < format.length ? pit_style_named(pit_span_at(format, next)) : NULL;
  if (!named || format.length > next + 3) return false;
  *style = *named;
  if (next && style->separator) style->separation = (uint8_t)(pit_span_at(format, 0) - '0');
  if (++next < format.length) style->places = 0;
  for (; is_digit_at(format, next); next++) {
    style->places = (uint8_t)(style->places * 10 + pit_span_at(format, next) - '0');
  }
  return next == format.length;
}

/* `following` is how many more digits come before the point. */
static void add_whole_digit(Value *builder, const Style *style, uint32_t character, int32_t following) {
  pit_builder_add(builder, character);
  if (following && style->separation && following % style->separation == 0) pit_builder_add(builder, style->separator);
}

static void add_digits(Value *builder, const Style *style, const Decimal *decimal, int32_t point) {
  int32_t least = style->is_whole && style->places ? style->places : 1;
  if (decimal->negative && decimal->count) pit_builder_add(builder, '-');
  for (int32_t left = point > least ? point : least; left > 0; left--) {
    add_whole_digit(builder, style, '0' + decimal_digit(decimal, point - left), left - 1);
  }
  if (style->is_whole) return;
  int32_t places = style->places ? style->places : decimal->count - point;
  if (places > 0) pit_builder_add(builder, style->point);
  for (int32_t place = 0; place < places; place++) {
    pit_builder_add(builder, '0' + decimal_digit(decimal, point + place));
  }
}

static Value plain_text(Value number) {
  char characters[PIT_NUM_FORMAT_SIZE];
  return pit_text_from_utf8(characters, (uint32_t)pit_num_format(number, characters));
}

static void add_decimal(Value *builder, const Style *style, Value number) {
  Decimal decimal;
  pit_decimal_of(number, &decimal);
  bool is_extreme = decimal.point < FIRST_PLAIN_POINT || decimal.point > LAST_PLAIN_POINT;
  bool has_exponent = style->letter == 'e' || (style->letter == 'n' && is_extreme && !style->places);
  if (style->places && !style->is_whole) {
    /* Misty's own example of `e` cuts the digits short. */
    pit_decimal_round(&decimal, style->places + (has_exponent ? 1 - decimal.point : 0),
                      has_exponent ? PIT_TOWARD_ZERO : PIT_TO_NEAREST);
  }
  if (decimal.count == 0) decimal.point = 1;
  add_digits(builder, style, &decimal, has_exponent ? 1 : decimal.point);
  if (has_exponent) {
    pit_builder_add(builder, 'e');
    pit_builder_add_text(builder, plain_text(pit_from_int(decimal.point - 1)));
  }
}

static const char *alphabet_of(const Style *style) {
  if (style->letter == 't') return "0123456789ABCDEFGHJKMNPQRSTVWXYZ"; /* Crockford's base 32 */
  return style->letter ? "0123456789ABCDEF" : "0123456789abcdefghijklmnopqrstuvwxyz";
}

static uint32_t digit_size(Value digit) { return int_size((int32_t)pit_num_to_bits(digit)); }

static void add_whole_in_radix(Value *builder, const Style *style, Value whole) {
  Value radix = pit_from_int(style->radix);
  uint8_t digits[MOST_WHOLE_DIGITS];
  int32_t count = 0;
  for (; whole != NUM_ZERO || count == 0; whole = pit_num_whole_divide(whole, radix)) {
    digits[count++] = (uint8_t)digit_size(pit_num_remainder(whole, radix));
  }
  for (int32_t index = (count > style->places ? count : style->places) - 1; index >= 0; index--) {
    add_whole_digit(builder, style, (uint32_t)alphabet_of(style)[index < count ? digits[index] : 0], index);
  }
}

/* Stops when nothing is left, or when a digit is worth less than the gap between the number and the next. */
static void add_fraction_in_radix(Value *builder, const Style *style, Value number) {
  Value rest = pit_num_remainder(number, NUM_ONE);
  Real weight = pit_real_of(NUM_ONE);
  if (rest != NUM_ZERO) pit_builder_add(builder, '.');
  while (rest != NUM_ZERO && weight.power < -size_of(number).exponent) {
    rest = pit_num_multiply(rest, pit_from_int(style->radix));
    uint32_t digit = digit_size(rest);
    pit_builder_add(builder, (uint32_t)alphabet_of(style)[digit < style->radix ? digit : style->radix - 1u]);
    rest = pit_num_remainder(rest, NUM_ONE);
    weight = pit_real_multiply(weight, pit_real_of(pit_from_int(style->radix)));
  }
}

__attribute__((noinline)) static Value write_any(Value number, Value format) {
  Style style = {.radix = (uint8_t)radix_of(format)};
  if (!pit_is_num(number)) return PIT_NULL;
  if (style.radix == 10) return plain_text(number);
  if (!style.radix && !(pit_value_is_text(format) && read_format(pit_text_span(format), &style))) return PIT_NULL;
  if (style.is_whole) number = pit_num_whole_divide(number, NUM_ONE);

  Value builder = PIT_EMPTY_TEXT;
  PIT_ROOTS(&builder);
  if (style.radix == 10) {
    add_decimal(&builder, &style, number);
  } else {
    if (is_negative(number)) pit_builder_add(&builder, '-');
    add_whole_in_radix(&builder, &style, pit_num_whole_divide(number, NUM_ONE));
    add_fraction_in_radix(&builder, &style, number);
  }
  return pit_builder_finish(builder);
}

PIT_INLINE uint8_t small_digit(uint32_t digit) { return (uint8_t)(digit < 10 ? '0' + digit : 'a' + digit - 10); }

/* A score or a clock: a format such as "i6" only adds zeros. */
PIT_WARM static Value write_padded(Value whole, Value format) {
  const uint8_t *letters = pit_value_is_text(format) ? pit_narrow_characters(format) : NULL;
  bool only_pads = letters && pit_text_length(format) == 2 && letters[0] == 'i' && letters[1] - (uint32_t)'2' < 8;
  if (!only_pads || !pit_nursery_has(PIT_TEXT_BYTES(9))) return write_any(whole, format);
  uint32_t rest = (uint32_t)pit_to_int(whole), length = letters[1] - (uint32_t)'0';
  for (uint8_t *first = pit_next_characters(), *next = first + length; next != first;) {
    uint32_t tenth = pit_tenth_of(rest);
    *--next = (uint8_t)('0' + rest - tenth * 10);
    rest = tenth;
  }
  return rest ? pit_whole_to_text(whole) : pit_take_narrow_text(length);
}

/* Most radixes are powers of two, and most numbers that are written in them are whole. */
PIT_WARM Value pit_number_to_text(Value number, Value format) {
  uint32_t radix = (uint32_t)radix_of(format);
  if (!pit_is_int(number) || pit_to_int(number) < 0 || radix & (radix - 1)) return write_any(number, format);
  if (!radix) return write_padded(number, format);
  if (number < pit_from_int((int32_t)radix)) return pit_ascii_text(small_digit((uint32_t)pit_to_int(number)));
  if (!pit_nursery_has(PIT_TEXT_BYTES(32))) return write_any(number, format);
  uint32_t whole = (uint32_t)pit_to_int(number), bits = 1, length = 0;
  while (radix >> bits > 1) bits++;
  for (uint32_t rest = whole; rest; rest >>= bits) length++;
  Value text = pit_take_narrow_text(length);
  for (uint8_t *next = pit_flat_characters(text) + length; whole; whole >>= bits) {
    *--next = small_digit(whole & (radix - 1));
  }
  return text;
}
