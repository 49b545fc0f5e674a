/* Allocation when the nursery has no room, and the ever greater efforts to find some before giving up. */
#include "heap/internal.h"

/* Smaller debts wait, since each slice has a fixed cost. */
#define LEAST_SLICE_WORK 512
/* About a third of a frame. */
#define MOST_SLICE_WORK 4096

typedef enum { FINISH_CYCLE, WHOLE_CYCLE, COMPACT, SQUEEZE_EVERY_HEAP, GIVE_UP } Effort;

/* Leaves the current heap as small as it can be. Its next allocation brings the nursery back. */
static void squeeze(uint32_t wanted_bytes) {
  if (!pit_collect_minor(true)) pit_collect_compacting(0);
  if (pit_collect_minor(true)) {
    pit_nursery_resize(0);
  } else {
    pit_nursery_surrender();
  }
  pit_collect_compacting(wanted_bytes);
}

void pit_squeeze_resting_heaps(void) {
  PitHeap *running = pit_current.heap;
  pit_blocks_trim();
  for (PitHeap *heap = pit_heaps; heap; heap = heap->next) {
    if (heap == running) continue;
    pit_heap_select(heap);
    /* A squeezed heap that has not run since has nothing more to give. */
    if (heap->has_run) squeeze(0);
    heap->has_run = false;
  }
  pit_heap_select(running);
}

static void squeeze_every_heap(uint32_t wanted_bytes) {
  pit_squeeze_resting_heaps();
  if (pit_current.heap) squeeze(wanted_bytes);
}

void pit_heap_reclaim(void) { squeeze_every_heap(0); }

static void make_room(Effort effort, uint32_t wanted_bytes) {
  switch (effort) {
    case FINISH_CYCLE:
      if (pit_current.heap->phase != RESTING) pit_collect_major();
      break;
    case WHOLE_CYCLE:
      pit_collect_minor(true);
      pit_collect_major();
      break;
    case COMPACT:
      pit_collect_compacting(wanted_bytes);
      break;
    case SQUEEZE_EVERY_HEAP:
      squeeze_every_heap(wanted_bytes);
      break;
    case GIVE_UP:
      pit_report_exhaustion(wanted_bytes);
  }
}

void pit_empty_nursery(uint32_t wanted_bytes) {
  for (Effort effort = FINISH_CYCLE; !pit_collect_minor(false); effort++) make_room(effort, wanted_bytes);
}

PIT_INLINE bool owes_work(const PitHeap *heap) {
  return heap->phase == RESTING ? pit_cycle_is_due() : heap->cycle.debt >= LEAST_SLICE_WORK;
}

static void pay_debt(PitHeap *heap, uint32_t most_work) {
  if (heap->phase == RESTING) pit_start_cycle();
  pit_advance_cycle((int32_t)smaller(larger(LEAST_SLICE_WORK, (uint32_t)heap->cycle.debt), most_work), false);
}

/* What a minor collection promotes need only be paid for by the next one. So a large debt is spread over the room that
 * is left in the nursery, and spare time may well settle it first. */
static void pay_instalment(PitHeap *heap) {
  pay_debt(heap, MOST_SLICE_WORK);
  if (heap->cycle.debt < LEAST_SLICE_WORK) return;
  uint32_t stretch = (heap->nursery.next_stop - pit_nursery.top) / 2;
  for (int32_t owed = heap->cycle.debt; owed >= MOST_SLICE_WORK; owed /= 2) stretch /= 2;
  set_next_stop(&heap->nursery, pit_nursery.top + stretch);
}

static Value allocate_old(PitHeap *heap, uint32_t bytes) {
#ifndef PIT_GBA
  if (bytes / WORD_BYTES > PIT_MOST_WORDS) pit_out_of_memory("out of memory: one value would take 128 MiB or more");
#endif
  pit_settle_fresh();
  /* A grown nursery gives way while there is still room for its survivors. */
  uint32_t first_bytes = pit_first_nursery_bytes(heap);
  bool is_crowded = heap->nursery.bytes > first_bytes && pool_free_bytes() < bytes + heap->nursery.bytes;
  Value *object = is_crowded || owes_work(heap) ? NULL : pit_old_allocate(bytes);
  if (!object) {
    uint32_t started = pit_cycles();
    if (is_crowded && pit_collect_minor(true)) pit_nursery_resize(first_bytes);
    if (owes_work(heap)) pay_debt(heap, UNLIMITED_WORK);
    for (Effort effort = FINISH_CYCLE; !(object = pit_old_allocate(bytes)); effort++) make_room(effort, bytes);
    pit_record_pause(started);
  }
  pit_old_grew(bytes);
  heap->counters.alloc_bytes += bytes;
  heap->counters.alloc_count++;
  heap->fresh = address_of(object);
  return pit_from_pointer(object);
}

/* Whether an object of that size is best made in the nursery, which may grow for it. */
static bool welcome_large(PitHeap *heap, uint32_t bytes) {
  if (heap->large_objects < LASTING_LARGE_OBJECTS) {
    heap->large_objects++;
    return false;
  }
  if (pit_nursery_may_grow_to(2 * bytes)) {
    uint32_t started = pit_cycles();
    pit_nursery_grow();
    pit_record_pause(started);
  }
  return true;
}

PIT_INLINE bool suits_nursery(const Nursery *nursery, uint32_t bytes) { return bytes <= nursery->bytes / 2; }

static void pass_stop(PitHeap *heap, uint32_t bytes) {
  uint32_t started = pit_cycles();
  uint32_t end = heap->nursery.start + heap->nursery.bytes;
  if (pit_nursery.top + bytes > end) {
    pit_empty_nursery(bytes);
  } else {
    set_next_stop(&heap->nursery, end);
  }
  if (owes_work(heap)) pay_instalment(heap);
  pit_record_pause(started);
}

bool pit_nursery_renew(uint32_t bytes) {
  PitHeap *heap = pit_current.heap;
  if (pit_monitor || bytes > heap->nursery.bytes / 8 || pit_nursery_has(bytes)) return false;
  pass_stop(heap, bytes);
  return pit_nursery_has(bytes);
}

Value pit_allocate_slowly(uint32_t bytes) {
  PitHeap *heap = pit_current.heap;
  Nursery *nursery = &heap->nursery;
  if (!nursery->bytes && pit_image.nursery_cap_bytes) pit_nursery_resize(pit_first_nursery_bytes(heap));
  if (bytes >= PIT_LARGE_OBJECT_BYTES && !welcome_large(heap, bytes)) return allocate_old(heap, bytes);
  if (suits_nursery(nursery, bytes) && pit_nursery.top + bytes > nursery->next_stop) pass_stop(heap, bytes);
  /* The collection may have shrunk the nursery. */
  if (!suits_nursery(nursery, bytes)) return allocate_old(heap, bytes);
  Value object = pit_nursery.top + 1;
  pit_nursery.top += bytes;
  return object;
}

__attribute__((noinline)) static Value allocate_past_limit(uint32_t bytes) {
  return pit_monitor ? pit_monitor->allocate(bytes) : pit_allocate_slowly(bytes);
}

PIT_HOT Value pit_allocate(uint32_t bytes) {
  uint32_t top = pit_nursery.top;
  if (bytes >= PIT_LARGE_OBJECT_BYTES || top + bytes > pit_nursery.limit) return allocate_past_limit(bytes);
  pit_nursery.top = top + bytes;
  return top + 1;
}
