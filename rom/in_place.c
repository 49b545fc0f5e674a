/* Collects when the stack needs a segment and the pool has none to give.
 *
 * That may happen in a call that never allocates, whose callers keep pointers in registers and in words that no table
 * names. So nothing of the running actor's moves, and any word of the stack that points into an object keeps it.
 * Young objects are traced too, or dead ones would keep all that they point to.
 */
#include "heap/internal.h"
#include "stack.h"

/* Each bitmap has a bit for each young word. No bit of `grey` is set below `first_grey`. */
static PIT_BULK struct {
  uint32_t *reached, *grey;
  uint32_t first_grey;
} young;

static uint32_t bitmap_words(void) { return (pit_current.young_words + 31) / 32; }
static Value *young_word(uint32_t index) { return words_at(pit_current.heap->nursery.start) + index; }
static uint32_t young_index(const Value *word) { return (uint32_t)(word - young_word(0)); }

static void reach(Value *slot) {
  if (!is_young(*slot)) {
    pit_shade_slots(slot, slot + 1);
    return;
  }
  uint32_t index = young_index(pointed_object(*slot));
  if (has_bit(young.reached, index)) return;
  pit_write_bits(young.reached, index, 1, true);
  pit_write_bits(young.grey, index, 1, true);
  young.first_grey = smaller(young.first_grey, index);
}

static void reach_object(Value *object) {
  Value pointer = pit_from_pointer(object);
  reach(&pointer);
}

/* Leaves no cycle under way and no mark set, and flags the heap's pages. */
static void start_afresh(PitHeap *heap) {
  if (heap->phase == SWEEPING) pit_collect_major();
  pit_set_phase(RESTING);
  pit_settle_fresh();
  pit_mark_forget(heap);
  heap->cycle.wide = 0;
  heap->old.grey = NO_PAGE;
  for (uint32_t page = heap->old.pages; page != NO_PAGE; page = pit_pool.pages[page].next) {
    pit_pool.pages[page].first_grey = NO_GREY;
    pit_write_bits(pit_pool.marks, page * PAGE_WORDS, PAGE_WORDS, false);
    pit_write_bits(pit_pool.flagged, page, 1, true);
  }
}

/* Sets the bit of the word at what may be an address, for reach_if_noted to find. */
static void note_address(uint32_t address) {
  const Value *word = words_at(address & -WORD_BYTES);
  if (young_index(word) < pit_current.young_words) {
    pit_write_bits(young.grey, young_index(word), 1, true);
  } else if (is_pool_index(word_index(word)) && has_bit(pit_pool.flagged, page_at(address))) {
    pit_write_bits(pit_pool.marks, word_index(word), 1, true);
  }
}

static void reach_if_noted(Value *object) {
  uint32_t *notes = is_young_word(object) ? young.grey : pit_pool.marks;
  uint32_t first = is_young_word(object) ? young_index(object) : word_index(object);
  uint32_t words = pit_object_words(object);
  if (pit_find_bit(notes, first, first + words, true) == first + words) return;
  pit_write_bits(notes, first, words, false);
  reach_object(object);
}

static void reach_roots(const uint32_t *stack, uint32_t fresh) {
  pit_visit_stack_words(stack, note_address);
  note_address(fresh);
  pit_visit_old(reach_if_noted);
  pit_nursery_visit(reach_if_noted);
  /* The last call into C is long over, so there are no frames to walk from it. */
  Position last_call = pit_last_call;
  pit_last_call = (Position){0};
  pit_visit_roots(reach);
  pit_last_call = last_call;
}

/* Reaches the young objects that marked old ones point to. */
static void reach_from_cards(const OldSpace *old) {
  for (uint32_t page = old->dirty; page != NO_PAGE; page = pit_pool.pages[page].next_dirty) {
    uint32_t end = (page + 1) * PAGE_WORDS;
    for (uint32_t index = page * PAGE_WORDS; (index = pit_find_bit(pit_pool.remembered, index, end, true)) < end;) {
      if (has_bit(pit_pool.marks, index) && is_young(*indexed_word(index))) reach(indexed_word(index));
      index++;
    }
  }
}

static void mark(const OldSpace *old) {
  uint32_t end = pit_current.young_words;
  do {
    while ((young.first_grey = pit_find_bit(young.grey, young.first_grey, end, true)) < end) {
      pit_write_bits(young.grey, young.first_grey, 1, false);
      if (has_bit(young.reached, young.first_grey)) pit_visit_slots(young_word(young.first_grey), reach);
    }
    while (pit_mark(UNLIMITED_WORK, true) <= 0) continue;
    reach_from_cards(old);
  } while (young.first_grey < end);
}

/* What it points to is about to be freed. */
static void blank_if_dead(Value *object) {
  if (!has_bit(young.reached, young_index(object))) {
    fill_gap(address_of(object), address_of(object + pit_object_words(object)));
  }
}

/* The sweep would keep their pages. */
static void clean_dead_cards(OldSpace *old) {
  for (PageNumber *link = &old->dirty; *link != NO_PAGE;) {
    Page *card = &pit_pool.pages[*link];
    uint32_t first = *link * PAGE_WORDS, end = first + PAGE_WORDS;
    card->is_dirty = pit_find_bit(pit_pool.marks, first, end, true) < end;
    if (card->is_dirty) {
      link = &card->next_dirty;
    } else {
      *link = card->next_dirty;
    }
  }
}

static void collect(PitHeap *heap, const uint32_t *stack, uint32_t *reached, uint32_t *grey) {
  young.reached = memset(reached, 0, bitmap_words() * WORD_BYTES);
  young.grey = memset(grey, 0, bitmap_words() * WORD_BYTES);
  young.first_grey = 0;
  /* The callers may still store into this object without barriers. */
  uint32_t fresh = heap->fresh;
  pit_forget_spares();
  start_afresh(heap);
  pit_start_cycle();
  reach_roots(stack, fresh);
  mark(&heap->old);
  pit_nursery_visit(blank_if_dead);
  clean_dead_cards(&heap->old);
  while (heap->phase != RESTING) pit_advance_cycle(UNLIMITED_WORK, true);
  heap->fresh = fresh;
}

/* The pool may be full, so it is the last place to look for room for the two bitmaps. */
static void collect_with_bitmaps(PitHeap *heap, const uint32_t *stack) {
  uint32_t words = bitmap_words(), bytes = 2 * words * WORD_BYTES, *memory;
  if (is_in_pool(&heap->nursery)) {
    uint32_t group = word_index(young_word(0)) / 32;
    collect(heap, stack, pit_pool.marks + group, pit_pool.remembered + group);
  } else if ((memory = pit_idle_stack(bytes))) {
    collect(heap, stack, memory, memory + words);
  } else if ((memory = pit_pool_allocate(bytes))) {
    collect(heap, stack, memory, memory + words);
    pit_pool_free(memory, bytes);
  }
}

void pit_collect_in_place(const uint32_t *stack) {
  uint32_t started = pit_cycles();
  pit_squeeze_resting_heaps();
  if (pit_current.heap) collect_with_bitmaps(pit_current.heap, stack);
  pit_record_pause(started);
}
