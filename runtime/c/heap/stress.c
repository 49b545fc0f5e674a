/* --gc-stress: every allocation collects, verifies the heap and poisons what was vacated, so that a missing barrier or
 * root shows at once. Old space is always being marked, a little at a time, and is often compacted.
 */
#include "heap/internal.h"

/* Walking a large old space at each of very many allocations would take hours. So a run may walk this much at first,
 * and this much more for each allocation; past that, the walks thin out. */
#ifdef PIT_GBA
#define FIRST_ALLOWANCE_BYTES (1u << 20)
#define ALLOWANCE_BYTES 512u
#else
#define FIRST_ALLOWANCE_BYTES (64u << 20)
#define ALLOWANCE_BYTES (16u << 10)
#endif
#define SLICE_WORK 48
#define COMPACTION_PERIOD 61

PIT_HOT PIT_QUICK static void poison(uint32_t start, uint32_t end) {
  for (; start < end; start += WORD_BYTES) *words_at(start) = POISON;
}

/* New objects move through the nursery, or a stale pointer to the last one would find the next in its place. */
static void skip_ahead(Nursery *nursery, uint32_t last_top, uint32_t bytes) {
  if (last_top <= pit_nursery.top || last_top >= nursery->start + nursery->bytes) return;
  if (bytes > nursery->start + nursery->bytes - last_top || last_top - pit_nursery.top > PAGE_BYTES) return;
  fill_gap(pit_nursery.top, last_top);
  pit_nursery.top = last_top;
  begin_new_objects(nursery, last_top);
}

static bool may_walk(uint32_t bytes) {
  static uint32_t allowance = FIRST_ALLOWANCE_BYTES;
  allowance = smaller(allowance + ALLOWANCE_BYTES, INT32_MAX);
  if (allowance < bytes) return false;
  allowance -= bytes;
  return true;
}

static Value allocate_under_stress(uint32_t bytes) {
  static uint32_t walks;
  PitHeap *heap = pit_current.heap;
  uint32_t started = pit_cycles(), last_top = pit_nursery.top;
  bool verifies = may_walk(heap->old.used_bytes);

  /* Before as well as after: a record whose table was missed cannot even be measured afterwards. */
  if (verifies) pit_verify_heap();
  pit_empty_nursery(bytes);
  if (verifies && ++walks % COMPACTION_PERIOD == 0) {
    pit_collect_compacting(0);
  } else {
    if (heap->phase == RESTING) pit_start_cycle();
    pit_advance_cycle(SLICE_WORK, false);
  }
  if (verifies) pit_verify_heap();
  skip_ahead(&heap->nursery, last_top, bytes);
  pit_record_pause(started);
  return pit_allocate_slowly(bytes);
}

const Monitor pit_heap_stress = {.allocate = allocate_under_stress, .vacate = poison};
