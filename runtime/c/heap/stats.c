/* The counters, and a histogram of pauses. */
#include "heap/stats.h"

#include "heap/internal.h"

/* Four buckets to each doubling, so a percentile is at most a quarter too high. */
#define UNIT_SHIFT 7
#define BUCKETS (4 * (31 - UNIT_SHIFT))

static PIT_BULK struct {
  uint32_t count, longest, buckets[BUCKETS];
  uint32_t count_when_read, p50, p95; /* a game may read these in every frame, and seldom pauses */
} pauses;

void pit_pauses_start(void) { memset(&pauses, 0, sizeof pauses); }

void pit_record_pause(uint32_t started) {
  uint32_t cycles = pit_cycles() - started;
  uint32_t bucket = 0, units = cycles >> UNIT_SHIFT;
  for (; units >= 8; units /= 2) bucket += 4;
  pauses.buckets[bucket + units]++;
  pauses.count++;
  pauses.longest = larger(pauses.longest, cycles);
  pit_current.heap->counters.gc_time += cycles;
  review_counters();
}

uint32_t pit_pause_percentile(uint32_t one_in) {
  uint32_t longer = one_in ? pauses.count / one_in : 0;
  uint32_t bucket = 0;
  for (uint32_t seen = pauses.buckets[0]; seen < pauses.count - longer;) seen += pauses.buckets[++bucket];
  uint32_t shift = UNIT_SHIFT;
  for (; bucket >= 8; bucket -= 4) shift++;
  return smaller(((bucket + 1) << shift) - 1, pauses.longest);
}

void pit_heap_stats(PitHeapStats *stats) {
  const PitHeap *heap = pit_current.heap;
  const Counters *counters = &heap->counters;
  stats->alloc_bytes = counters->alloc_bytes + (pit_nursery.top - heap->nursery.first_new);
  stats->alloc_count = counters->alloc_count + (pit_image.counts_allocations ? pit_count_new_objects() : 0);
  stats->gc_time = counters->gc_time;
  stats->minor_count = counters->minors;
  stats->major_count = counters->majors;
  stats->promoted_bytes = counters->promoted_bytes;
  stats->nursery_bytes = heap->nursery.bytes;
  stats->nursery_cap_bytes = pit_image.nursery_cap_bytes;
  stats->nursery_card_bytes = heap->old.page_count * (PAGE_WORDS / 8 + sizeof(Page));
  stats->nursery_survivor_bytes = heap->nursery.survivor_bytes;
  stats->nursery_survivor_peak_bytes = counters->survivor_peak_bytes;
  stats->minor_survivor_copied_bytes = counters->copied_bytes;
  stats->old_block_bytes = heap->old.page_count * PAGE_BYTES;
  stats->old_alloc_bytes = heap->old.used_bytes;
  stats->old_alloc_peak_bytes = counters->old_peak_bytes;
  if (pauses.count_when_read != pauses.count) {
    pauses.count_when_read = pauses.count;
    pauses.p50 = pit_pause_percentile(2);
    pauses.p95 = pit_pause_percentile(20);
  }
  stats->pause_p50 = pauses.p50;
  stats->pause_p95 = pauses.p95;
  stats->pause_max = pauses.longest;
}
