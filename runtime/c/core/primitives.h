/* The operations of toolchain/mcode/ops.py. Each takes any value at all, and has the language's whole meaning. */
#ifndef PIT_CORE_PRIMITIVES_H
#define PIT_CORE_PRIMITIVES_H

#include "value.h"

_Noreturn void pit_refuse_call(Value callee, Value count);
void pit_begin_module(Value flag, Value name);
Value pit_attempt(Value body);
_Noreturn void pit_disrupt(void);
Value pit_go_enter(void);
Value pit_go(Value in_loop, Value count, Value callee, Value self, Value a, Value b, Value c, Value d);
/* Forgets a tail call whose callee ran out of stack before it could start. */
void pit_go_cancel(void);

Value pit_truthy(Value value);
Value pit_equal(Value left, Value right);
Value pit_less(Value left, Value right);
Value pit_less_equal(Value left, Value right);

Value pit_add(Value left, Value right);
Value pit_subtract(Value left, Value right);
Value pit_multiply(Value left, Value right);
Value pit_divide(Value left, Value right);
Value pit_remainder(Value left, Value right);
Value pit_power(Value left, Value right);
Value pit_floor_divide(Value left, Value right);
Value pit_whole_divide(Value left, Value right);

uint32_t pit_to_bits(Value number);
Value pit_from_bits(uint32_t bits);
Value pit_from_unsigned_bits(uint32_t bits);

/* The key of these three must be a literal of the compiler's. For any other, C uses pit_get_index or pit_set_index. */
Value pit_get_field(Value receiver, Value key);
Value pit_get_method(Value receiver, Value key);
void pit_set_field(Value receiver, Value key, Value value);

Value pit_get_index(Value receiver, Value index);
void pit_set_index(Value receiver, Value index, Value value);
void pit_push(Value array, Value value);
void pit_push_first_of(Value array, Value value, Value expected);
Value pit_pop(Value array);
Value pit_has_key(Value record, Value key);
void pit_delete_key(Value record, Value key);
Value pit_length(Value value);
Value pit_keys(Value record);
Value pit_meme(Value prototype);
Value pit_proto(Value record);
void pit_stone(Value value);
Value pit_is_stone(Value value);

Value pit_filled_array(Value length, Value element);
Value pit_array_for_range(Value from, Value to);
void pit_trim_array(Value array);
Value pit_new_spare(Value slot, Value last_index);
Value pit_refill_spare(Value length, Value element, Value slot);
Value pit_copy_range(Value source, Value from, Value length, Value room);
Value pit_append(Value array, Value element);
Value pit_extend(Value array, Value more);
Value pit_take_range(Value source, Value from, Value length, Value room);
Value pit_copy_without(Value source, Value from, Value length, Value room);
Value pit_take_without(Value source, Value from, Value length, Value room);
Value pit_sorted(Value source, Value keys);
Value pit_concatenate(Value first, Value second, Value room);
Value pit_take_joined(Value first, Value second, Value from, Value length);
Value pit_blank_array(Value length);
void pit_init_element(Value array, Value index, Value element);
Value pit_copy_record(Value source);
Value pit_merge_records(Value source, Value more);
Value pit_code_point_at(Value text, Value index);
Value pit_character(Value code_point);
Value pit_thaw(Value constant);

Value pit_to_text(Value value);
void pit_print(Value value, Value following);
void pit_print_simple(Value value, Value following);
void pit_print_plain(Value value, Value following);

typedef enum {
  PIT_NULL_OF_OTHER,
  PIT_NULL_OF_DIVISION,
  PIT_NULL_OF_POWER,
  PIT_NULL_OF_FUNCTION,
  PIT_NULL_OF_INTRINSIC
} PitNullKind;
void pit_trace_null(Value form, Value kind, Value left, Value right);

#endif
