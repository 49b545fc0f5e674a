/* The life of a heap, and the walks over roots and objects that every kind of collection uses. */
#include "heap/internal.h"

PitNursery pit_nursery;
PitRoots *pit_roots;
Current pit_current;
PitHeap *pit_heaps;

#ifdef PIT_GBA
/* Generated code skips the barrier for a value that is below this once shifted, which takes ROM below all of RAM. */
uint32_t pit_barrier_floor;
#define BARRIER_FLOOR_SHIFT 5
#endif

void pit_heaps_start(void) {
  pit_pool_start();
  pit_blocks_start();
  pit_pauses_start();
  pit_heaps = NULL;
  pit_current = (Current){.remembered_origin = address_of(pit_pool.remembered) - pit_pool.start / WORD_BYTES / 8};
}

PIT_INLINE void note_phase(const PitHeap *heap) {
  pit_current.is_marking = heap->phase == MARKING;
#ifdef PIT_GBA
  extern uint32_t pit_quick_origin; /* see rom/barrier.s */
  _Static_assert(offsetof(Pool, remembered) == 8 && offsetof(Pool, pages) == 16, "as it has them");
  _Static_assert(sizeof(Page) == 8 && offsetof(Page, first_grey) == 7, "as it has them");
  /* The quick way may remember a slot needlessly, and only a minor collection forgets one. */
  bool is_quick = !pit_current.is_marking && heap->nursery.start >= PIT_FAST_NURSERY && heap->nursery.bytes;
  pit_quick_origin = is_quick ? pit_current.remembered_origin : 0;
  pit_barrier_floor = pit_current.is_marking ? 0 : heap->nursery.start << BARRIER_FLOOR_SHIFT;
#endif
}

PitSpares pit_spares;

void pit_forget_spares(void) { memset(&pit_spares, 0, sizeof pit_spares); }

PIT_HOT void pit_heap_select(PitHeap *heap) {
  if (PIT_RARELY(pit_spares.are_kept)) pit_forget_spares();
  if (pit_current.heap) pit_current.heap->nursery.room = pit_nursery;
  pit_current.heap = heap;
  if (!heap) return;
  pit_nursery = heap->nursery.room;
  pit_current.young_key = range_key(heap->nursery.start);
  pit_current.young_words = heap->nursery.bytes / WORD_BYTES;
  note_phase(heap);
}

PIT_HOT void pit_heap_enter(PitHeap *heap) {
  pit_current.running = heap;
  if (heap) heap->has_run = true;
  if (heap != pit_current.heap) pit_heap_select(heap);
}

void pit_set_phase(Phase phase) {
  pit_current.heap->phase = phase;
  note_phase(pit_current.heap);
}

/* The nursery comes with the first allocation, so an actor that makes nothing costs only this record. */
PitHeap *pit_heap_new(void) {
  PitHeap *heap = pit_pool_allocate(sizeof *heap);
  if (!heap) return NULL;
  memset(heap, 0, sizeof *heap);
  heap->old.pages = heap->old.unswept = heap->old.dirty = heap->old.grey = NO_PAGE;
  heap->is_root = !pit_heaps;
  heap->next = pit_heaps;
  if (pit_heaps) pit_heaps->previous = heap;
  pit_heaps = heap;

  PitHeap *current = pit_current.heap;
  pit_heap_select(heap);
  if (heap->is_root) pit_nursery_resize(pit_first_nursery_bytes(heap));
  pit_plan_cycle();
  review_counters();
  pit_heap_select(current);
  return heap;
}

void pit_heap_free(PitHeap *heap) {
  if (heap == pit_current.heap) pit_heap_enter(NULL);
  pit_mark_forget(heap);
  pit_nursery_release(heap);
  pit_old_release(heap);
  if (heap->next) heap->next->previous = heap->previous;
  if (heap->previous) {
    heap->previous->next = heap->next;
  } else {
    pit_heaps = heap->next;
  }
  pit_pool_free(heap, sizeof *heap);
}

void pit_visit_roots(PitRootVisitor visit) {
  if (pit_current.heap != pit_current.running) {
    pit_visit_resting_roots(pit_current.heap, visit);
    return;
  }
  for (PitRoots *scope = pit_roots; scope; scope = scope->outer) {
    for (uint32_t index = 0; index < scope->count; index++) visit(scope->variables[index]);
  }
  pit_visit_frames(visit);
  pit_visit_actor_roots(visit);
}

bool pit_is_in_heap(Value object) { return is_young(object) || is_pool_index(word_index(pit_words(object))); }

uint32_t pit_object_words(const Value *object) { return pit_header_words((uint32_t)object[0]); }

Slots pit_slots_of(Value *object) { return slots_of(object, (uint32_t)object[0], pit_object_words(object)); }

void pit_visit_slots(Value *object, PitRootVisitor visit) {
  Slots slots = pit_slots_of(object);
  for (Value *slot = slots.first; slot < slots.end; slot++) {
    if (!pit_is_num(*slot)) visit(slot);
  }
}

PIT_WARM void pit_shrink(Value object, uint32_t words) {
  Value *start = pit_words(object);
  uint32_t header = (uint32_t)start[0];
  fill_gap(address_of(start + words), address_of(start + ((header & ~PIT_STONE) >> PIT_SIZE_SHIFT)));
  start[0] = resized_header(header, words);
}
