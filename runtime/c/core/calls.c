/* Calls that are refused, and tail calls. */
#include "core/disrupt.h"
#include "core/primitives.h"
#include "heap.h"

/* Nothing allocates between a `go` and the loop that takes it up, so these are not roots. */
static struct {
  Value callee, self, a, b, c, d;
} pending;
static bool is_called_by_loop;

_Noreturn void pit_refuse_call(Value callee, Value count) {
  if (!pit_has_kind(callee, PIT_FUNCTION)) pit_fail("called %k%e", callee);
  pit_fail("too many arguments in a call of `%r`: the function takes %d, but was given %v",
           (int)pit_code(callee)->arity, count);
}

void pit_begin_module(Value flag, Value name) {
  if (flag != PIT_NULL) pit_fail("%t has no value: it is still running, or it disrupted when it was first used", name);
}

Value pit_go_enter(void) {
  Value answer = pit_from_bool(is_called_by_loop);
  is_called_by_loop = false;
  return answer;
}

void pit_go_cancel(void) { is_called_by_loop = false; }

Value pit_go(Value in_loop, Value count, Value callee, Value self, Value a, Value b, Value c, Value d) {
  if (!pit_has_kind(callee, PIT_FUNCTION) || (uint32_t)pit_to_int(count) > pit_code(callee)->arity) {
    pit_refuse_call(callee, count);
  }
  pending.callee = callee;
  pending.self = self;
  pending.a = a;
  pending.b = b;
  pending.c = c;
  pending.d = d;
  if (in_loop == PIT_TRUE) return PIT_TAIL_CALL;
  Value result;
  do {
    is_called_by_loop = pit_code(pending.callee)->has_go;
    result = pit_invoke(pending.callee, pending.self, pending.a, pending.b, pending.c, pending.d);
  } while (result == PIT_TAIL_CALL);
  return result;
}
