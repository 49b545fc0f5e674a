/* The porch: a little of the fast memory, just below the root's nursery, that takes the first objects to be promoted.
 *
 * Most of what a small program keeps is made early, and is what it reads most. To the barrier and the marker these
 * objects are still young, so stores into them cost nothing. But a minor collection leaves them in place, and takes
 * every word of the porch for a root. So no raw object may enter, and what is not in use must be zero.
 * Nothing in it is ever freed. Once that could matter, a minor collection moves it all to the pool, for good.
 */
#include "heap/internal.h"

#define MOST_BYTES 3072u
/* What a growing nursery leaves it for newcomers. */
#define SPARE_BYTES 1024u
/* With more than this in the pool, the porch is a small part of the heap, and its dead may be keeping much alive. */
#define MOST_OLD_BYTES (32u * 1024)
/* A program that has filled it and goes on collecting does better with a larger nursery, and nothing to scan. */
#define SET_UP_MINORS 3
/* Each slot of the pool that points into it costs time at every minor collection. */
#define MOST_LINKS 64

void pit_porch_open(uint32_t start, uint32_t spare_bytes) {
  Porch *porch = &pit_current.heap->nursery.porch;
  uint32_t bytes = smaller(spare_bytes, MOST_BYTES);
  memset(words_at(start), 0, bytes);
  *porch = (Porch){.start = start, .top = start, .limit = start + bytes, .is_open = true};
}

uint32_t pit_porch_needed_bytes(const Porch *porch) {
  return smaller(porch->limit, porch->top + SPARE_BYTES) - porch->start;
}

static uint32_t count_links(const OldSpace *old) {
  uint32_t count = 0;
  for (uint32_t card = old->dirty; card != NO_PAGE && count <= MOST_LINKS; card = pit_pool.pages[card].next_dirty) {
    for (uint32_t group = card * PAGE_GROUPS; group < (card + 1) * PAGE_GROUPS; group++) {
      if (pit_pool.remembered[group]) count += pit_count_bits(pit_pool.remembered[group]);
    }
  }
  return count;
}

void pit_porch_review(PitHeap *heap) {
  const Porch *porch = &heap->nursery.porch;
  if (!porch->is_open) return;
  bool churns = heap->counters.minors > SET_UP_MINORS && heap->counters.promoted_bytes > MOST_BYTES;
  if (churns || heap->old.used_bytes > MOST_OLD_BYTES || count_links(&heap->old) > MOST_LINKS) close_porch(heap);
}
