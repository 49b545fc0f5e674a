/* Disrupting from C, and saying where and why. */
#ifndef PIT_CORE_DISRUPT_H
#define PIT_CORE_DISRUPT_H

#include "core/sink.h"

/* Disrupts. The cause is spelled out only if no handler will run. Besides UTF-8, `format` may hold:
 *
 *   %s  a C string        %v  a Value, cut short if long     %k  a Value's kind, as "a number" or "null"
 *   %d  an int            %t  a text, bare                   %e  ": `the expression at fault`", if it is known
 *   %r  that expression, bare
 */
__attribute__((cold)) _Noreturn void pit_fail(const char *format, ...);
/* Ends the actor, where there can be no trace: inside a primitive that neither allocates nor disrupts. */
_Noreturn void pit_fail_without_trace(const char *cause);

/* Writes a line for each call in progress. Valid inside a primitive that allocates or disrupts. */
void pit_put_trace(PitSink *sink);

/* Runs one turn of an actor. If it fails, this reports to standard error and gives false. */
bool pit_run_guarded(void (*turn)(void *context), void *context);
/* Why the last turn failed, in UTF-8. */
const char *pit_failure_cause(void);

#endif
