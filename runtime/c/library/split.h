/* Cutting a text into an array. */
#ifndef PIT_LIBRARY_SPLIT_H
#define PIT_LIBRARY_SPLIT_H

#include "value.h"

/* Pushes a slice of `text` onto `*pieces`, which the caller has rooted. */
void pit_push_piece(const Value *pieces, Value text, uint32_t from, uint32_t to);

#endif
