/* Finding one text in another. */
#ifndef PIT_LIBRARY_SEARCH_H
#define PIT_LIBRARY_SEARCH_H

#include "value.h"

#define PIT_NOWHERE UINT32_MAX

/* The first position of `target`, at or after `from`, which is not past the end of `text`. */
uint32_t pit_locate(Value text, Value target, uint32_t from);

#endif
