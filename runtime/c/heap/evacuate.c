/* The copying half of a minor collection.
 *
 * A copied object leaves a husk: its header becomes the copy's address plus 3. If the copy points to young objects,
 * the husk's next word links it into the list of work to do, so the collection needs no memory of its own.
 */
#include "elements.h"
#include "heap/internal.h"

/* The state of the collection. rom/evacuate.s reads it as far as `overflow_bytes`. */
struct {
  uint32_t young_key, last_young;
  uint32_t staying_end; /* no object from here up stays where it is */
  uint32_t watermark;
  uint32_t space_top, space_limit;
  uint32_t old_top, old_limit;
  uint32_t space;
  uint32_t promoted_bytes; /* counting the whole of the hole that is being filled */
  Value *pending;
  uint32_t overflow_bytes;
  Value root;
  bool failed;
} pit_minor;
_Static_assert(offsetof(__typeof__(pit_minor), pending) == 40, "as rom/evacuate.s has it");

/* Moves the young objects that slots point to and, if it `drains`, all that those reach. Each bit of `later` stands for
 * one more slot, from `end` up. */
void pit_forward_slots(Value *slot, Value *end, bool drains, uint32_t later);
/* Gives a young object's new address, which is the old one if there was no room. */
Value *pit_move(Value *object, uint32_t header);

PIT_INLINE bool is_husk(uint32_t header) { return (header & 3) == 3; }
PIT_INLINE Value *copy_of(uint32_t husk_header) { return words_at(husk_header - 3); }

PIT_INLINE void borrow_hole(void) {
  OldSpace *old = &pit_current.heap->old;
  pit_minor.old_top = old->top;
  pit_minor.old_limit = old->limit;
  pit_minor.promoted_bytes += old->limit - old->top;
}

PIT_INLINE void return_hole(void) {
  pit_current.heap->old.top = pit_minor.old_top;
  pit_minor.promoted_bytes -= pit_minor.old_limit - pit_minor.old_top;
}

/* After one failure nothing more moves, since some slot already keeps its object's present address. */
__attribute__((noinline)) static Value *promote_elsewhere(uint32_t bytes) {
  if (pit_minor.failed) return NULL;
  return_hole();
  Value *copy = pit_old_allocate(bytes);
  borrow_hole();
  if (copy) {
    pit_minor.promoted_bytes += bytes;
    return copy;
  }
  pit_minor.failed = true;
  pit_minor.promoted_bytes -= pit_minor.old_limit - pit_minor.old_top;
  pit_minor.old_limit = pit_minor.old_top;
  pit_minor.space_limit = 0;
  return NULL;
}

/* A record's size is found through its table, so the table moves first. */
__attribute__((noinline)) static uint32_t move_table(Value *record) {
  pit_forward_slots(record, record + 1, false, 0);
  return pit_object_words(record);
}

/* A slot can be met twice, and then points to a copy. */
PIT_INLINE bool stays(const Value *object) {
  uint32_t address = address_of(object);
  return PIT_RARELY(address < pit_minor.staying_end) && address >= pit_minor.space;
}

PIT_INLINE Value *place(const Value *object, uint32_t bytes) {
  uint32_t top;
  if (address_of(object) >= pit_minor.watermark) {
    if ((top = pit_minor.space_top) + bytes <= pit_minor.space_limit) {
      pit_minor.space_top = top + bytes;
      return words_at(top);
    }
    pit_minor.overflow_bytes += bytes;
  }
  top = pit_minor.old_top;
  if (PIT_RARELY(bytes >= COARSE_BYTES || top + bytes > pit_minor.old_limit)) return promote_elsewhere(bytes);
  pit_minor.old_top = top + bytes;
  return words_at(top);
}

PIT_INLINE void add_pending(Value *husk) {
  husk[1] = address_of(pit_minor.pending);
  pit_minor.pending = husk;
}

/* Copies the words after the header, up to `bytes`, and leaves a husk. */
PIT_INLINE void copy_contents(Value *object, Value *copy, uint32_t bytes, uint32_t header) {
  const uint32_t key = pit_minor.young_key, last_young = pit_minor.last_young;
  object[0] = address_of(copy) + 3;
  bool reaches_young = false;
  while (bytes -= WORD_BYTES) {
    Value word = *words_at(address_of(object) + bytes);
    *words_at(address_of(copy) + bytes) = word;
    if (pointed_index(word, key) <= last_young) reaches_young = true;
  }
  if (reaches_young && !is_raw_header(header)) add_pending(object);
}

/* The same for an array that holds its own elements. Spare capacity needs no copying. */
PIT_INLINE void copy_array(Value *array, Value *copy, uint32_t header) {
  Value length = array[2];
  array[1] = 0; /* it may be copied with the elements, and must not pass for one that is a pointer */
  Value seen = pit_copy_elements(copy + PIT_ARRAY_PREFIX_WORDS, array + PIT_ARRAY_PREFIX_WORDS, (uint32_t)length / 2);
  *(PitArray *)copy = (PitArray){header, pit_from_pointer(copy), length};
  array[0] = address_of(copy) + 3;
  /* Small integers are even, and logicals and null are below any address. */
  if (seen & 1 && seen >= pit_minor.young_key / 2) add_pending(array);
}

PIT_HOT Value *pit_move(Value *object, uint32_t header) {
  if (stays(object)) return object;
  uint32_t words = PIT_RARELY(header & 1) ? move_table(object) : pit_header_words(header);
  bool holds_elements = is_array_header(header);
  if (holds_elements && PIT_RARELY(object[1] != pit_from_pointer(object))) {
    /* An array that has outgrown itself needs only its prefix. */
    fill_gap(address_of(object + PIT_ARRAY_PREFIX_WORDS), address_of(object + words));
    object[0] = resized_header(header, words = PIT_ARRAY_PREFIX_WORDS);
    holds_elements = false;
  }
  uint32_t bytes = words * WORD_BYTES;
  Value *copy = place(object, bytes);
  if (!copy) return object;
  if (holds_elements) {
    copy_array(object, copy, header);
    return copy;
  }
  copy[0] = header = (uint32_t)object[0];
  if (header & 1) pit_barrier(copy);
  copy_contents(object, copy, bytes, header);
  return copy;
}

#ifndef PIT_GBA /* see rom/evacuate.s */
static void forward_run(Value *slot, Value *end, bool drains) {
  for (;;) {
    for (; slot < end; slot++) {
      if (!is_young(*slot)) continue;
      Value *object = pointed_object(*slot);
      uint32_t header = (uint32_t)object[0];
      Value *copy = is_husk(header) ? copy_of(header) : pit_move(object, header);
      *slot = pit_from_pointer(copy) | (*slot & PIT_STONE); /* of a header */
      if (is_young(*slot)) pit_barrier(slot);
    }
    Value *husk = pit_minor.pending;
    if (!husk || !drains) return;
    pit_minor.pending = words_at((uint32_t)husk[1]);
    Value *copy = copy_of((uint32_t)husk[0]);
    slot = copy + 1;
    end = pit_slots_of(copy).end;
  }
}

void pit_forward_slots(Value *slot, Value *end, bool drains, uint32_t later) {
  for (forward_run(slot, end, drains); later; later >>= 1, end++) {
    if (later & 1) forward_run(end, end + 1, drains);
  }
}
#endif

/* No barrier must reach a root, and an actor's record and even the stack may lie in the pool. So a static stands in. */
PIT_HOT static void forward_root(Value *root) {
  if (!is_young(*root)) return;
  Value *slot = (Value *)((uintptr_t)&pit_minor.root + YOUNG_MIRROR); /* where it is quickly seen not to be old */
  *slot = *root;
  pit_forward_slots(slot, slot + 1, true, 0);
  *root = *slot;
}

PIT_INLINE uint32_t still_young(const Value *slot, uint32_t bits) {
  for (uint32_t bit = 1, left = bits; left; left >>= 1, bit <<= 1, slot++) {
    if (left & 1 && !is_young(*slot)) bits ^= bit;
  }
  return bits;
}

PIT_HOT static void forward_while_marking(Value *slot, uint32_t bits) {
  /* A slot past the end of an array may point to an old object that has been freed, and must not be shaded. */
  bits = still_young(slot, bits);
  pit_forward_slots(slot, slot, true, bits);
  for (; bits; bits >>= 1, slot++) {
    if (bits & 1) pit_shade_slots(slot, slot + 1);
  }
}

static void forward_cards(uint32_t card) {
  while (card != NO_PAGE) {
    Page *page = &pit_pool.pages[card];
    uint32_t group = card * PAGE_GROUPS;
    card = page->next_dirty;
    /* The card is clean before any slot is forwarded, because forwarding may dirty it again. */
    uint32_t bits[PAGE_GROUPS];
    for (uint32_t index = 0; index < PAGE_GROUPS; index++) {
      bits[index] = pit_pool.remembered[group + index];
      pit_pool.remembered[group + index] = 0;
    }
    page->is_dirty = false;
    for (uint32_t index = 0; index < PAGE_GROUPS; index++) {
      if (!bits[index]) continue;
      Value *first = indexed_word((group + index) * 32);
      if (pit_current.is_marking) {
        forward_while_marking(first, bits[index]);
      } else {
        pit_forward_slots(first, first, true, bits[index]);
      }
    }
  }
}

/* After a failure: first points what stayed at what moved, then turns the husks into gaps. */
static void mend_row(uint32_t start, uint32_t end, bool makes_gaps) {
  for (Value *object = words_at(start), *next; object < words_at(end); object = next) {
    if (is_husk((uint32_t)object[0])) {
      next = object + pit_object_words(copy_of((uint32_t)object[0]));
      if (makes_gaps) fill_gap(address_of(object), address_of(next));
    } else {
      if (has_table((uint32_t)object[0])) forward_root(object);
      next = object + pit_object_words(object);
      if (!makes_gaps) pit_visit_slots(object, forward_root);
    }
  }
}

static void mend_nursery(const Nursery *nursery, uint32_t space_end) {
  fill_gap(pit_minor.space_top, space_end);
  for (int pass = 0; pass < 2; pass++) mend_row(nursery->start, pit_nursery.top, pass);
}

Evacuated pit_evacuate(uint32_t watermark, uint32_t space, uint32_t space_bytes) {
  OldSpace *old = &pit_current.heap->old;
  const Nursery *nursery = &pit_current.heap->nursery;
  pit_minor.young_key = pit_current.young_key;
  pit_minor.last_young = pit_current.young_words - 1;
  pit_minor.staying_end = space_bytes ? space + space_bytes : 0;
  pit_minor.watermark = space_bytes ? watermark : UINT32_MAX;
  pit_minor.space = pit_minor.space_top = space;
  pit_minor.space_limit = space + space_bytes;
  pit_minor.promoted_bytes = pit_minor.overflow_bytes = 0;
  pit_minor.failed = false;
  borrow_hole();

  uint32_t dirty = old->dirty;
  old->dirty = NO_PAGE;
  pit_visit_roots(forward_root);
  forward_cards(dirty);
  if (pit_minor.failed) mend_nursery(nursery, space + space_bytes);
  return_hole();
  return (Evacuated){pit_minor.space_top - space, pit_minor.promoted_bytes, pit_minor.overflow_bytes, pit_minor.failed};
}
