/* The operators: their checks, over the arithmetic of the number model. */
#include "core/disrupt.h"
#include "core/primitives.h"
#include "core/record.h"
#include "core/text.h"
#include "numbers/number.h"

Value pit_truthy(Value value) {
  return pit_from_bool(value != PIT_FALSE && value != PIT_NULL && value != pit_from_int(0) && value != PIT_EMPTY_TEXT);
}

PIT_WARM Value pit_equal(Value left, Value right) {
  if (left == right) return PIT_TRUE;
  if (!pit_is_pointer(left) || !pit_is_pointer(right)) return PIT_FALSE;
  if (pit_value_is_text(left)) {
    if (!pit_value_is_text(right) || pit_text_length(left) != pit_text_length(right)) return PIT_FALSE;
    if (pit_header(left) & pit_header(right) & PIT_STONE) return PIT_FALSE;
    return pit_from_bool(pit_text_equal(left, right));
  }
  return pit_from_bool(pit_has_kind(left, PIT_ACTOR) && pit_has_kind(right, PIT_ACTOR) &&
                       pit_actor_id(left) == pit_actor_id(right));
}

static int compare(Value left, Value right) {
  if (pit_is_num(left) && pit_is_num(right)) return pit_num_compare(left, right);
  if (pit_value_is_text(left) && pit_value_is_text(right)) return pit_text_compare(left, right);
  /* The compiler may have swapped the operands, or found a null before the other was known. */
  if (left == PIT_NULL || right == PIT_NULL) pit_fail("cannot compare null%e");
  if (pit_is_num(right)) pit_fail("cannot compare %k with %k%e", left, right);
  pit_fail("cannot compare %k with %k%e", right, left);
}

Value pit_less(Value left, Value right) {
  if (pit_is_int(left | right)) return pit_from_bool((int32_t)left < (int32_t)right);
  return pit_from_bool(compare(left, right) < 0);
}

Value pit_less_equal(Value left, Value right) {
  if (pit_is_int(left | right)) return pit_from_bool((int32_t)left <= (int32_t)right);
  return pit_from_bool(compare(left, right) <= 0);
}

PIT_INLINE bool is_numeric(Value value) { return pit_is_num(value) || value == PIT_NULL; }

PIT_INLINE void require_numbers(const char *operator, Value left, Value right) {
  if (!is_numeric(left) || !is_numeric(right)) {
    pit_fail("`%s` needs numbers, not %k%e", operator, is_numeric(left) ? right : left);
  }
}

Value pit_add(Value left, Value right) {
  if (is_numeric(left) && is_numeric(right)) return pit_num_add(left, right);
  bool left_is_text = pit_value_is_text(left);
  bool right_is_text = pit_value_is_text(right);
  if (left_is_text && right_is_text) return pit_text_concat(left, right);
  const char *advice = left_is_text || right_is_text ? "; use a template, as in `a${b}`" : "";
  pit_fail("cannot add %k and %k%e%s", left, right, advice);
}

Value pit_subtract(Value left, Value right) {
  require_numbers("-", left, right);
  return pit_num_subtract(left, right);
}

Value pit_multiply(Value left, Value right) {
  require_numbers("*", left, right);
  return pit_num_multiply(left, right);
}

Value pit_divide(Value left, Value right) {
  require_numbers("/", left, right);
  return pit_num_divide(left, right);
}

Value pit_remainder(Value left, Value right) {
  require_numbers("%", left, right);
  return pit_num_remainder(left, right);
}

Value pit_power(Value left, Value right) {
  require_numbers("**", left, right);
  return pit_num_power(left, right);
}

Value pit_floor_divide(Value left, Value right) {
  require_numbers("/", left, right);
  return pit_num_floor_divide(left, right);
}

Value pit_whole_divide(Value left, Value right) {
  require_numbers("/", left, right);
  return pit_num_whole_divide(left, right);
}

uint32_t pit_to_bits(Value number) {
  if (pit_is_int(number)) return (uint32_t)pit_to_int(number);
  if (!pit_is_num(number)) pit_fail("a bit operator needs numbers, not %k%e", number);
  return pit_num_to_bits(number);
}

static Value from_bits(uint32_t bits, bool is_signed) {
  Value number = pit_num_from_bits(bits, is_signed);
  if (number == PIT_NULL) pit_fail("the result of bit operators does not fit in 31 bits%e; mask it, as in `& 0xFFFF`");
  return number;
}

Value pit_from_bits(uint32_t bits) { return from_bits(bits, true); }
Value pit_from_unsigned_bits(uint32_t bits) { return from_bits(bits, false); }
