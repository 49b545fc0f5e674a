/* Copying the elements of arrays in blocks. On the GBA it is for ARM functions alone. */
#ifndef PIT_ELEMENTS_H
#define PIT_ELEMENTS_H

#include "object.h"

/* It works downwards, four words at a time, with no test for a remainder. So it may also copy the three words below
 * the first element, which are an array's prefix: the caller writes that afterwards. Gives the bits set in any word
 * that it copied. */
PIT_INLINE Value pit_copy_elements(Value *to, const Value *from, uint32_t count) {
  Value *end = to + count;
  Value seen = 0;
  for (from += count; end > to;) {
#ifdef PIT_GBA
    /* GCC would move one word at a time. */
    register Value a __asm__("r4"), b __asm__("r5"), c __asm__("ip"), d __asm__("lr");
    __asm__ volatile("ldmdb %1!, {%2, %3, %4, %5}\n\tstmdb %0!, {%2, %3, %4, %5}"
                     : "+r"(end), "+r"(from), "=&r"(a), "=&r"(b), "=&r"(c), "=&r"(d)
                     :
                     : "memory");
#else
    from -= 4;
    end -= 4;
    Value a = end[0] = from[0], b = end[1] = from[1], c = end[2] = from[2], d = end[3] = from[3];
#endif
    seen |= a | b | c | d;
  }
  return seen;
}

#endif
