/* The nursery's layout and size, and the policy of a minor collection. */
#include "heap/internal.h"

#define MINORS_BEFORE_GROWTH 8
#define MINORS_BEFORE_MOVING 4
/* A cap no larger than IWRAM asks for a nursery that stays there if it can. A PC's memory is all one speed. */
#ifdef PIT_GBA
#define LARGEST_FAST_CAP_BYTES (32u * 1024)
#else
#define LARGEST_FAST_CAP_BYTES 0
#endif

/* Most children do little, and a hundred of them must fit at once. */
uint32_t pit_first_nursery_bytes(const PitHeap *heap) {
  return smaller(heap->is_root ? pit_image.nursery_first_bytes : PAGE_BYTES, pit_image.nursery_cap_bytes);
}

/* The fast memory that a nursery may have. One that idle time keeps empty does not grow into the fast pages. */
PIT_INLINE uint32_t fast_bytes_for(const PitHeap *heap) {
  if (!heap->is_root) return 0;
  uint32_t bytes = pit_pool.free_fast_bytes;
  if (heap->is_idle) bytes = smaller(bytes, larger(pit_pool.nursery_fast_bytes, fast_bytes_held(&heap->nursery)));
  return bytes & ~63u;
}

/* What survives a crowded nursery mostly dies soon after, and the nursery needs the room more. A large object is mostly
 * a grid or a table that the program goes through again and again. */
PageRun pit_spare_fast_pages(uint32_t least, uint32_t most) {
  const PitHeap *heap = pit_current.heap;
  const Nursery *nursery = &heap->nursery;
  bool is_last_room = pit_pool.free_pages < least;
  if (!heap->is_root || (nursery->is_crowded && !is_last_room)) return (PageRun){0, 0};
  uint32_t kept_bytes = is_last_room || least >= pages_for(PIT_LARGE_OBJECT_BYTES) ? 0 : pit_pool.nursery_fast_bytes;
  return pit_fast_pages_take(least, most, larger(kept_bytes, fast_bytes_held(nursery)));
}

/* Starts allocation afresh around the survivors, with `space_bytes` for the next ones. That is only a wish while the
 * survivors lie in the second space, as they fix the end of the first. */
static void lay_out(Nursery *nursery, uint32_t space_bytes) {
  uint32_t start = nursery->start, end = start + nursery->bytes;
  uint32_t survivors_end = nursery->survivors + nursery->survivor_bytes;
  vacate(start, nursery->survivors);
  vacate(survivors_end, pit_nursery.top);
  if (!nursery->survivor_bytes) survivors_end = nursery->survivors = start;
  if (nursery->survivors == start) {
    nursery->space = larger(survivors_end, start + space_bytes);
    nursery->space_bytes = space_bytes;
    nursery->watermark = nursery->space + space_bytes;
    fill_gap(survivors_end, nursery->space);
  } else {
    nursery->space = start;
    nursery->space_bytes = smaller(nursery->survivors - start, nursery->bytes / 4);
    nursery->watermark = survivors_end;
    fill_gap(start + nursery->space_bytes, nursery->survivors);
  }
  fill_gap(nursery->space, nursery->space + nursery->space_bytes);
  begin_new_objects(nursery, nursery->watermark);
  pit_nursery.top = nursery->first_new;
  set_next_stop(nursery, end);
}

void pit_nursery_release(PitHeap *heap) {
  Nursery *nursery = &heap->nursery;
  if (is_in_pool(nursery)) {
    pit_pool_free(words_at(nursery->start), nursery->bytes);
    pit_pool.nursery_bytes -= nursery->bytes;
  }
  nursery->start = nursery->bytes = 0;
}

void pit_nursery_resize(uint32_t bytes) {
  PitHeap *heap = pit_current.heap;
  Nursery *nursery = &heap->nursery;
  pit_nursery_release(heap);
  uint32_t fast_bytes = fast_bytes_for(heap);
  if (fast_bytes > bytes / 2) {
    /* A little less of the fast memory is worth more than the full size elsewhere. */
    nursery->bytes = smaller(bytes, fast_bytes);
    nursery->start = address_of(pit_fast_memory().end) - nursery->bytes + YOUNG_MIRROR;
  }
  for (; !nursery->start && bytes >= PAGE_BYTES; bytes /= 2) {
    nursery->start = address_of(pit_pool_allocate(bytes));
    nursery->bytes = nursery->start ? bytes : 0;
    pit_pool.nursery_bytes += nursery->bytes;
  }
  nursery->survivors = pit_nursery.top = nursery->start;
  nursery->survivor_bytes = 0;
  nursery->ages = !pit_image.promote_at_once;
  if (!nursery->bytes) nursery->is_crowded = false;
  nursery->minors_at_this_size = nursery->misplaced_minors = 0;
  lay_out(nursery, nursery->ages ? nursery->bytes / 8 : 0);
  pit_heap_select(heap);
}

/* A nursery in fast memory grows downwards, so its survivors can stay young. That matters to a linked queue: once one
 * of its nodes is old, each minor takes every later one to be alive. */
static bool grow_in_place(PitHeap *heap, uint32_t bytes) {
  Nursery *nursery = &heap->nursery;
  uint32_t fast_bytes = fast_bytes_for(heap), grown_bytes = smaller(bytes, fast_bytes);
  if (is_in_pool(nursery) || fast_bytes <= bytes / 2 || grown_bytes <= nursery->bytes) return false;
  nursery->start -= grown_bytes - nursery->bytes;
  nursery->bytes = grown_bytes;
  nursery->minors_at_this_size = nursery->misplaced_minors = 0;
  lay_out(nursery, 0);
  pit_heap_select(heap);
  return true;
}

PIT_INLINE uint32_t most_fast_bytes(void) {
  return smaller(fast_bytes_for(pit_current.heap), pit_image.nursery_cap_bytes);
}

bool pit_nursery_may_grow_to(uint32_t bytes) {
  return pit_current.heap->nursery.bytes < bytes && bytes <= most_fast_bytes();
}

void pit_nursery_grow(void) {
  /* What survives must not take the room first. */
  pit_current.heap->nursery.is_crowded = true;
  if (pit_collect_minor(true)) pit_nursery_resize(most_fast_bytes());
}

void pit_nursery_surrender(void) {
  Nursery *nursery = &pit_current.heap->nursery;
  if (!is_in_pool(nursery)) return;
  pit_old_adopt((PageRun){page_at(nursery->start), nursery->bytes / PAGE_BYTES}, false);
  pit_old_add_hole(pit_nursery.top, nursery->start + nursery->bytes);
  pit_old_grew(pit_nursery.top - nursery->start);
  pit_pool.nursery_bytes -= nursery->bytes;
  nursery->start = 0;
  pit_nursery_resize(0);
}

void pit_nursery_visit(void (*visit)(Value *object)) {
  Value *object = words_at(pit_current.heap->nursery.start);
  for (Value *next; object < words_at(pit_nursery.top); object = next) {
    next = object + pit_object_words(object); /* first, as compaction changes where a header points */
    visit(object);
  }
}

uint32_t pit_count_new_objects(void) {
  Nursery *nursery = &pit_current.heap->nursery;
  uint32_t count = nursery->counted;
  for (Value *object = words_at(pit_nursery.first_uncounted); object < words_at(pit_nursery.top); count++) {
    object += pit_object_words(object);
  }
  pit_nursery.first_uncounted = pit_nursery.top;
  nursery->counted = count;
  return count;
}

/* The room for the next minor's survivors: an eighth of the nursery, or up to a quarter while ageing is seen to pay.
 * When many objects live on, copying a few of them twice gains less than the room that it takes. */
PIT_INLINE uint32_t plan_space(Nursery *nursery, uint32_t survived_bytes) {
  uint32_t eighth = nursery->bytes / 8, most_bytes = 2 * eighth + (nursery->ageing_pays ? eighth / 2 : 0);
  nursery->ages = !pit_image.promote_at_once && survived_bytes <= most_bytes;
  if (!nursery->ages) return 0;
  if (!nursery->ageing_pays) return eighth;
  return smaller(larger(survived_bytes + survived_bytes / 4, eighth), 2 * eighth) & -WORD_BYTES;
}

static bool evacuate(PitHeap *heap, bool ages, uint32_t *survived_bytes) {
  Nursery *nursery = &heap->nursery;
  Evacuated moved = pit_evacuate(nursery->watermark, nursery->space, ages ? nursery->space_bytes : 0);

  heap->counters.promoted_bytes += moved.promoted_bytes;
  heap->counters.copied_bytes += moved.survivor_bytes;
  heap->counters.survivor_peak_bytes = larger(heap->counters.survivor_peak_bytes, moved.survivor_bytes);
  pit_old_grew(moved.promoted_bytes);
  *survived_bytes = moved.survivor_bytes + moved.promoted_bytes;
  if (moved.failed) {
    nursery->ages = false;
    begin_new_objects(nursery, pit_nursery.top);
    return false;
  }
  if (ages && nursery->survivor_bytes) {
    nursery->ageing_pays = moved.promoted_bytes < moved.overflow_bytes + nursery->survivor_bytes / 8;
  }
  nursery->survivors = nursery->space;
  nursery->survivor_bytes = moved.survivor_bytes;
  lay_out(nursery, plan_space(nursery, *survived_bytes));
  return true;
}

/* The size that the nursery should change to, or zero. */
static uint32_t fitting_bytes(PitHeap *heap, uint32_t survived_bytes) {
  Nursery *nursery = &heap->nursery;
  uint32_t first_bytes = pit_first_nursery_bytes(heap), bytes = first_bytes, spare_bytes = pool_free_bytes();
  while (bytes < nursery->bytes) bytes *= 2;
  /* The pool must have room to promote all of it. */
  if (bytes > first_bytes && spare_bytes < bytes + bytes / 8) return bytes / 2;

  bool is_crowded = survived_bytes > nursery->bytes / 4;
  nursery->is_crowded = is_crowded;
  uint32_t fast_bytes = fast_bytes_for(heap);
  if (pit_image.nursery_cap_bytes <= LARGEST_FAST_CAP_BYTES && heap->is_root) {
    /* Slow memory is worth it only while many objects survive collections that the program waits for. */
    bool is_fast = !is_in_pool(nursery);
    bool wants_fast = heap->is_idle || survived_bytes <= (is_fast ? fast_bytes / 8 * 7 : fast_bytes / 4);
    /* Nor is it worth the longer pauses unless the cap is twice all of fast memory. */
    if (fast_bytes + pit_pool.fast_pages_taken * PAGE_BYTES > pit_image.nursery_cap_bytes / 2) wants_fast |= is_fast;
    nursery->misplaced_minors = is_fast != wants_fast ? nursery->misplaced_minors + 1 : 0;
    bool may_move = nursery->misplaced_minors >= MINORS_BEFORE_MOVING;
    if (is_fast && fast_bytes <= bytes && !may_move) return is_crowded && fast_bytes > nursery->bytes ? bytes : 0;
    if (!is_fast && may_move && fast_bytes > first_bytes / 2) {
      while (fast_bytes <= bytes / 2) bytes /= 2;
      return bytes;
    }
  }
  /* A nursery that idle time keeps empty has no use for more of the pool. */
  if (heap->is_idle && fast_bytes <= bytes) return 0;
  if (!is_crowded && nursery->minors_at_this_size < MINORS_BEFORE_GROWTH) return 0;
  /* Children together must not crowd out the root. */
  if (!heap->is_root) spare_bytes -= smaller(spare_bytes, pit_pool.page_count * (PAGE_BYTES / 2));
  return bytes < pit_image.nursery_cap_bytes && spare_bytes >= 3 * bytes + bytes / 2 ? 2 * bytes : 0;
}

bool pit_collect_minor(bool promotes_all) {
  PitHeap *heap = pit_current.heap;
  Nursery *nursery = &heap->nursery;
  pit_settle_fresh();
  if (!nursery->bytes) return true;
  heap->counters.minors++;
  heap->counters.alloc_bytes += pit_nursery.top - nursery->first_new;
  if (pit_image.counts_allocations) heap->counters.alloc_count += pit_count_new_objects();
  if (nursery->minors_at_this_size < MINORS_BEFORE_GROWTH) nursery->minors_at_this_size++;

  uint32_t survived_bytes;
  if (!evacuate(heap, nursery->ages && !promotes_all, &survived_bytes)) return false;
  uint32_t new_bytes = fitting_bytes(heap, survived_bytes);
  if (!new_bytes) return true;
  if (nursery->survivor_bytes && nursery->ages && grow_in_place(heap, new_bytes)) return true;
  if (nursery->survivor_bytes && !evacuate(heap, false, &survived_bytes)) return false;
  pit_nursery_resize(new_bytes);
  return true;
}
