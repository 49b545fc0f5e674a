/* When old space is collected. A cycle marks and then sweeps, in slices. What idle.c leaves undone is done in
 * step with allocation, fast enough to end before memory does.
 */
#include "heap/internal.h"

/* Less growth than this is not worth a cycle, unless it would take half of the room that is left. */
#define LEAST_ROOT_GROWTH_BYTES (2u << 20)
#define LEAST_CHILD_GROWTH_BYTES 1024u
#define LEAST_PACE 4u
#define MOST_PACE 256u
#define MOST_DEBT (1 << 28)

/* What old space could still take in. */
static uint32_t room_bytes(const PitHeap *heap) {
  uint32_t bytes = pool_free_bytes() + heap->old.page_count * PAGE_BYTES;
  return bytes - smaller(bytes, heap->old.used_bytes + heap->nursery.bytes);
}

void pit_plan_cycle(void) {
  PitHeap *heap = pit_current.heap;
  uint32_t least = larger(heap->is_root ? LEAST_ROOT_GROWTH_BYTES : LEAST_CHILD_GROWTH_BYTES, 2 * heap->nursery.bytes);
  uint32_t growth = smaller(larger(heap->old.used_bytes, least), room_bytes(heap) / 2);
  heap->cycle.start_at_bytes = heap->old.used_bytes + growth;
  heap->cycle.start_at_free_pages = pit_pool.free_pages / 2;
  heap->cycle.debt = 0;
}

/* Holes are no use to a big object, so the pool's free pages have a say too. */
bool pit_cycle_is_due(void) {
  const PitHeap *heap = pit_current.heap;
  bool has_grown = heap->old.used_bytes > heap->cycle.live_bytes;
  return heap->old.used_bytes > heap->cycle.start_at_bytes ||
         (has_grown && pit_pool.free_pages < heap->cycle.start_at_free_pages);
}

void pit_start_cycle(void) {
  pit_current.heap->cycle.live_bytes = 0;
  pit_set_phase(MARKING);
}

/* The work owed for each word that enters old space. It rises without limit as the room runs out, so a cycle starts
 * gently and still ends in time. A large pool counts as room only until old space has doubled. */
static uint32_t pace(const PitHeap *heap) {
  uint32_t used = heap->old.used_bytes, ceiling = 2 * heap->cycle.start_at_bytes;
  uint32_t room = smaller(room_bytes(heap), ceiling - smaller(ceiling, used));
  uint32_t work = LEAST_PACE;
  while (work < MOST_PACE && room * 3 < used) {
    work *= 2;
    room *= 2;
  }
  return work;
}

void pit_old_grew(uint32_t bytes) {
  PitHeap *heap = pit_current.heap;
  heap->old.used_bytes += bytes;
  heap->counters.old_peak_bytes = larger(heap->counters.old_peak_bytes, heap->old.used_bytes);
  if (heap->phase == RESTING || heap->cycle.debt > MOST_DEBT) return;
  heap->cycle.debt += (int32_t)(smaller(bytes / WORD_BYTES, MOST_DEBT / MOST_PACE) * pace(heap));
}

static void finish_marking(PitHeap *heap) {
  heap->old.used_bytes = smaller(heap->old.used_bytes, heap->cycle.live_bytes);
  heap->counters.majors++;
}

void pit_advance_cycle(int32_t work, bool roots_are_shaded) {
  PitHeap *heap = pit_current.heap;
  pit_settle_fresh();
  if (work != UNLIMITED_WORK) heap->cycle.debt -= work;
  if (heap->phase == MARKING) {
    work = pit_mark(work, roots_are_shaded);
    if (work <= 0) return;
    finish_marking(heap);
    pit_old_forget_holes();
    heap->old.unswept = heap->old.pages;
    heap->old.pages = NO_PAGE;
    pit_set_phase(SWEEPING);
    /* The verifier cannot walk a heap that is half swept. */
    if (pit_monitor && pit_monitor->vacate) work = UNLIMITED_WORK;
  }
  pit_sweep(work);
  if (heap->old.unswept != NO_PAGE) return;
  pit_set_phase(RESTING);
  pit_plan_cycle();
}

void pit_collect_major(void) {
  if (pit_current.heap->phase == RESTING) pit_start_cycle();
  while (pit_current.heap->phase != RESTING) pit_advance_cycle(UNLIMITED_WORK, false);
}

void pit_collect_compacting(uint32_t wanted_bytes) {
  PitHeap *heap = pit_current.heap;
  if (heap->phase != RESTING) pit_collect_major();
  pit_settle_fresh();
  pit_start_cycle();
  while (pit_mark(UNLIMITED_WORK, false) <= 0) continue;
  finish_marking(heap);
  pit_compact(wanted_bytes);
  pit_plan_cycle();
}
