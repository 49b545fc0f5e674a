/* How a value is spelled in a machine word. toolchain/layout/ states the same for the compiler.
 *
 *   ...0   a small integer n, as 2n
 *   ..01   an object's address plus one or, below 256, a constant
 *   ..11   a fraction (f32 and fixed)
 *
 * Under nan64 a value has 64 bits. If its upper half is zero the lower half reads as above; otherwise it is a
 * double's bits plus 2^32. Objects lie below 2^31 in every lane, so an address always fits in 32 bits.
 *
 * A number has one spelling: whole numbers in the small range are never fractions, so equal numbers are equal words.
 * The build defines exactly one of PIT_NUMBERS_F32, PIT_NUMBERS_FIXED and PIT_NUMBERS_NAN64, and PIT_GBA on the console.
 */
#ifndef PIT_VALUE_H
#define PIT_VALUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef PIT_NUMBERS_NAN64
typedef uint64_t Value;
#else
typedef uint32_t Value;
#endif

#define PIT_NULL ((Value)1)
#define PIT_FALSE ((Value)5)
#define PIT_TRUE ((Value)9)
/* Markers, which programs never see. */
#define PIT_DELETED ((Value)13)   /* in a record's slot: the field is gone */
#define PIT_DISRUPTED ((Value)17) /* what a call gives to its handler if it disrupted */
#define PIT_TAIL_CALL ((Value)21) /* to pit_go's loop: another call is pending */
#define PIT_LAST_CONSTANT 255u

#define PIT_INT_MIN (-0x40000000)
#define PIT_INT_MAX 0x3FFFFFFF

#define PIT_RARELY(condition) __builtin_expect((condition) != 0, 0)

/* Forced, since gcc would not inline Thumb code into an ARM function. */
#define PIT_INLINE static inline __attribute__((always_inline))

#ifdef PIT_GBA
/* ARM code in IWRAM. Each function gets a section of its own, so that the linker drops the unused. */
#define PIT_QUOTE(text) #text
#define PIT_HOT_SECTION(number) ".iwram.text." PIT_QUOTE(number)
#define PIT_HOT __attribute__((target("arm"), noinline, section(PIT_HOT_SECTION(__COUNTER__))))
/* ARM code that is in IWRAM only if the program calls it often, itself or through other such functions. */
#define PIT_WARM __attribute__((target("arm"), noinline, hot)) PIT_QUICK
/* Two sorts of those, which toolchain/targets/gba/routines.py knows by their sections: one call that goes through
 * a whole line or table, and what its caller needs only for the less usual cases. */
#define PIT_LINE_SECTION(prefix, line) __attribute__((section(prefix PIT_QUOTE(line))))
#define PIT_WARM_LONG PIT_WARM PIT_LINE_SECTION(".text.hot.long.", __LINE__)
#define PIT_WARM_RARE PIT_WARM PIT_LINE_SECTION(".text.hot.rare.", __LINE__)
/* The runtime is built for size, which leaves taken branches in loops. This builds one function for speed. Loops
 * here mostly go round once or twice, so their counters are left as they are written. */
#define PIT_QUICK __attribute__((optimize("O2", "no-strict-aliasing", "no-ivopts", "no-tree-scev-cprop")))
/* Zeroed data in EWRAM. Other statics are in IWRAM, which is scarce. */
#define PIT_BULK __attribute__((section(".bss.ewram")))
#else
#define PIT_HOT
#define PIT_WARM
#define PIT_WARM_LONG
#define PIT_WARM_RARE
#define PIT_QUICK
#define PIT_BULK
#endif

PIT_INLINE bool pit_is_wide(Value value) { return (uint64_t)value >> 32 != 0; }
PIT_INLINE bool pit_is_int(Value value) { return !pit_is_wide(value) && (value & 1) == 0; }
PIT_INLINE bool pit_is_fraction(Value value) { return sizeof value == 8 ? pit_is_wide(value) : (value & 3) == 3; }
PIT_INLINE bool pit_is_num(Value value) { return pit_is_wide(value) || (value & 3) != 1; }
PIT_INLINE bool pit_is_pointer(Value value) { return !pit_is_num(value) && value > PIT_LAST_CONSTANT; }

PIT_INLINE Value pit_from_int(int32_t number) { return (uint32_t)number << 1; }
PIT_INLINE int32_t pit_to_int(Value value) { return (int32_t)(uint32_t)value >> 1; }
PIT_INLINE Value pit_from_bool(bool truth) { return truth ? PIT_TRUE : PIT_FALSE; }
PIT_INLINE Value pit_from_pointer(const void *object) { return (Value)((uintptr_t)object + 1); }
PIT_INLINE void *pit_to_pointer(Value value) { return (void *)(uintptr_t)(value - 1); }

#endif
