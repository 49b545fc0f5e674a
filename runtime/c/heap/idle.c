/* Collection in the time that is left before the next frame, so that none is needed in the middle of one. */
#include "heap/internal.h"

/* Estimates for the GBA, where the clock has the last word. On a PC they alone decide, so that runs repeat. */
#define CYCLES_PER_YOUNG_BYTE 16
#define SLICE_WORK 256
#define SLICE_CYCLES 4000
/* The longest slice fits in this, as does the fixed part of a minor collection. */
#define MARGIN_CYCLES 20000

static uint32_t spare_cycles(void) {
  uint32_t cycles = pit_frame_cycles_left();
  return cycles - smaller(cycles, MARGIN_CYCLES);
}

/* Spare time is free, so a cycle starts after a third of the growth that would force one. That keeps the pool roomy. */
static bool wants_cycle(const PitHeap *heap) {
  uint32_t used_bytes = heap->old.used_bytes, live_bytes = smaller(heap->cycle.live_bytes, used_bytes);
  return 3 * (used_bytes - live_bytes) > heap->cycle.start_at_bytes - live_bytes || pit_cycle_is_due();
}

/* Whether the next frame might fill the nursery, if it is like the last. */
static bool is_nearly_full(PitHeap *heap) {
  const Nursery *nursery = &heap->nursery;
  uint32_t allocated = (uint32_t)heap->counters.alloc_bytes + (pit_nursery.top - nursery->first_new);
  uint32_t frame_bytes = allocated - heap->allocated_at_idle;
  heap->allocated_at_idle = allocated;
  return nursery->start + nursery->bytes - pit_nursery.top < frame_bytes + frame_bytes / 2;
}

/* Gives whether it did anything. */
static bool use_spare_time(PitHeap *heap) {
  if (heap->phase == RESTING && wants_cycle(heap)) pit_start_cycle();
  bool is_marking = heap->phase == MARKING, collected = false;

  /* Marking is cheapest with the nursery empty, and a large one must not fill beyond what a frame can empty. */
  uint32_t young_bytes = pit_nursery.top - heap->nursery.first_new + heap->nursery.survivor_bytes;
  uint32_t minor_cycles = young_bytes * CYCLES_PER_YOUNG_BYTE, cycles = spare_cycles();
  /* After a long set-up one more wait goes unseen, whereas a nursery left full of it would drop a later frame. */
  bool is_set_up = !heap->allocated_at_idle || !pit_frame_cycles_left();
  bool is_urgent = is_set_up && minor_cycles > PIT_FRAME_CYCLES / 4;
  bool wants_minor = is_urgent || is_nearly_full(heap) || is_marking || minor_cycles > cycles / 2;
  if (young_bytes && wants_minor) {
    if (minor_cycles >= cycles && !is_urgent) return false;
    collected = true;
    /* After a failure, the allocation that next finds the nursery full makes room. */
    if (!pit_collect_minor(is_marking || is_urgent)) cycles = 0;
  }

  for (uint32_t slice = 0; slice < cycles / SLICE_CYCLES && heap->phase != RESTING && spare_cycles(); slice++) {
    /* The roots come first, as their cost is not bounded by a slice. */
    if (is_marking && slice == 0) {
      pit_shade_roots();
    } else {
      pit_advance_cycle(SLICE_WORK, true);
    }
    collected = true;
  }
  return collected;
}

void pit_heap_idle(void) {
  PitHeap *heap = pit_current.heap;
  uint32_t started = pit_cycles();
  heap->is_idle = true;
  if (use_spare_time(heap)) pit_record_pause(started);
  heap->is_idle = false;
}
