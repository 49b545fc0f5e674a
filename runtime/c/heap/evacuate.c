/* The copying half of a minor collection.
 *
 * A copied object leaves a husk: its header becomes the copy's address plus 3. If the copy points to young objects,
 * the husk's next word links it into the list of work to do, so the collection needs no memory of its own.
 */
#include "elements.h"
#include "heap/internal.h"

static struct {
  uint32_t old_top, old_limit;
  uint32_t watermark, space, space_bytes, space_top, space_limit;
  Value *pending;
  Value root;
  uint32_t promoted_bytes; /* counting the whole of the hole that is being filled */
  bool failed;
} minor;

PIT_INLINE bool is_husk(uint32_t header) { return (header & 3) == 3; }
PIT_INLINE Value *copy_of(uint32_t husk_header) { return words_at(husk_header - 3); }

static void borrow_hole(void) {
  OldSpace *old = &pit_current.heap->old;
  minor.old_top = old->top;
  minor.old_limit = old->limit;
  minor.promoted_bytes += old->limit - old->top;
}

static void return_hole(void) {
  pit_current.heap->old.top = minor.old_top;
  minor.promoted_bytes -= minor.old_limit - minor.old_top;
}

/* After one failure nothing more moves, since some slot already keeps its object's present address. */
__attribute__((noinline)) static Value *promote_elsewhere(uint32_t bytes) {
  if (minor.failed) return NULL;
  return_hole();
  Value *copy = pit_old_allocate(bytes);
  borrow_hole();
  if (copy) {
    minor.promoted_bytes += bytes;
    return copy;
  }
  minor.failed = true;
  minor.promoted_bytes -= minor.old_limit - minor.old_top;
  minor.old_limit = minor.old_top;
  minor.space_limit = 0;
  return NULL;
}

PIT_HOT static void forward_slots(Value *slot, Value *end, bool drains);

/* A record's size is found through its table, so the table moves first. */
__attribute__((noinline)) static uint32_t move_table(Value *record) {
  forward_slots(record, record + 1, false);
  return pit_object_words(record);
}

/* A slot can be met twice, and then points to a copy. */
PIT_INLINE bool has_survived_already(const Value *object) {
  return address_of(object) - minor.space < minor.space_bytes;
}

PIT_INLINE Value *place(const Value *object, uint32_t bytes, bool is_coarse) {
  uint32_t top;
  if (address_of(object) >= minor.watermark && (top = minor.space_top) + bytes <= minor.space_limit) {
    minor.space_top = top + bytes;
    return words_at(top);
  }
  top = minor.old_top;
  if (RARELY(is_coarse || top + bytes > minor.old_limit)) return promote_elsewhere(bytes);
  minor.old_top = top + bytes;
  return words_at(top);
}

PIT_INLINE void add_pending(Value *husk) {
  husk[1] = address_of(minor.pending);
  minor.pending = husk;
}

/* Copies the words after the header, up to `bytes`, and leaves a husk. */
PIT_INLINE void copy_contents(Value *object, Value *copy, uint32_t bytes, uint32_t key, uint32_t young_words) {
  object[0] = address_of(copy) + 3;
  if (RARELY(!(bytes -= WORD_BYTES))) return;
  bool reaches_young = false;
  do {
    Value word = *words_at(address_of(object) + bytes);
    *words_at(address_of(copy) + bytes) = word;
    if (pointed_index(word, key) < young_words) reaches_young = true;
  } while (bytes -= WORD_BYTES);
  if (reaches_young) add_pending(object);
}

/* The same for an array that holds its own elements. Spare capacity needs no copying. */
PIT_INLINE void copy_array(Value *array, Value *copy, uint32_t header) {
  Value length = array[2];
  array[1] = 0; /* it may be copied with the elements, and must not pass for one that is a pointer */
  Value seen = pit_copy_elements(copy + PIT_ARRAY_PREFIX_WORDS, array + PIT_ARRAY_PREFIX_WORDS, (uint32_t)length / 2);
  *(PitArray *)copy = (PitArray){header, pit_from_pointer(copy), length};
  array[0] = address_of(copy) + 3;
  /* Small integers are even, and logicals and null are below any address. */
  if (seen & 1 && seen >= pit_current.young_key / 2) add_pending(array);
}

/* Moves anything but a plain record. Gives its new address, which is the old one if there was no room. */
PIT_HOT static Value *move_other(Value *object, uint32_t header) {
  if (is_husk(header)) return copy_of(header);
  if (has_survived_already(object)) return object;
  uint32_t words = RARELY(header & 1) ? move_table(object) : (header & ~PIT_STONE) >> PIT_SIZE_SHIFT;
  bool holds_elements = is_array_header(header);
  if (holds_elements && RARELY(object[1] != pit_from_pointer(object))) {
    /* An array that has outgrown itself needs only its prefix. */
    fill_gap(address_of(object + PIT_ARRAY_PREFIX_WORDS), address_of(object + words));
    object[0] = resized_header(header, words = PIT_ARRAY_PREFIX_WORDS);
    holds_elements = false;
  }
  uint32_t bytes = words * WORD_BYTES;
  Value *copy = place(object, bytes, bytes >= COARSE_BYTES);
  if (!copy) return object;
  if (holds_elements) {
    copy_array(object, copy, header);
    return copy;
  }
  copy[0] = header = (uint32_t)object[0];
  if (header & 1) pit_barrier(copy);
  copy_contents(object, copy, bytes, pit_current.young_key, pit_current.young_words);
  return copy;
}

/* Moves the young objects that these slots point to and, if it `drains`, all that those reach. */
static void forward_slots(Value *slot, Value *end, bool drains) {
  const uint32_t key = pit_current.young_key, young_words = pit_current.young_words;
  for (;;) {
    for (; slot < end; slot++) {
      Value value = *slot;
      if (pointed_index(value, key) >= young_words) continue;
      Value *object = pointed_object(value), *copy;
      uint32_t header = (uint32_t)object[0];
      if (RARELY(header & 3 || has_survived_already(object))) {
        copy = move_other(object, header);
      } else {
        uint32_t bytes = ((const PitShape *)(uintptr_t)(header & ~PIT_STONE))->words * WORD_BYTES;
        if (RARELY(!(copy = place(object, bytes, false)))) {
          copy = object;
        } else {
          copy[0] = header;
          copy_contents(object, copy, bytes, key, young_words);
        }
      }
      /* Adding the distance keeps the stone bit of a header. */
      *slot = value = (uint32_t)value + (address_of(copy) - address_of(object));
      if (RARELY(pointed_index(value, key) < young_words)) pit_barrier(slot);
    }
    Value *husk = minor.pending;
    if (!husk || !drains) return;
    minor.pending = words_at((uint32_t)husk[1]);
    Value *copy = copy_of((uint32_t)husk[0]);
    uint32_t header = (uint32_t)copy[0];
    /* An array that holds its own elements points to itself, and that is done. */
    slot = copy[1] == pit_from_pointer(copy) && is_array_header(header) ? copy + PIT_ARRAY_PREFIX_WORDS : copy + 1;
    end = slots_of(copy, header, pit_header_words(header)).end;
  }
}

/* No barrier must reach a root, and an actor's record and even the stack may lie in the pool. So a static stands in. */
PIT_HOT static void forward_root(Value *root) {
  if (!is_young(*root)) return;
  minor.root = *root;
  forward_slots(&minor.root, &minor.root + 1, true);
  *root = minor.root;
}

PIT_HOT static void forward_remembered(Value *slot, uint32_t bits) {
  while (bits) {
    for (; !(bits & 1); bits >>= 1) slot++;
    Value *first = slot;
    for (; bits & 1; bits >>= 1) slot++;
    forward_slots(first, slot, true);
    if (pit_current.is_marking) pit_shade_slots(first, slot);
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
      if (bits[index]) forward_remembered(indexed_word((group + index) * 32), bits[index]);
    }
  }
}

/* After a failure: points what stayed at what moved, then turns the husks into gaps. */
static void mend_nursery(uint32_t space_end) {
  Value *start = words_at(pit_current.heap->nursery.start), *top = words_at(pit_nursery.top);
  fill_gap(minor.space_top, space_end);
  for (int pass = 0; pass < 2; pass++) {
    for (Value *object = start, *next; object < top; object = next) {
      if (is_husk((uint32_t)object[0])) {
        next = object + pit_object_words(copy_of((uint32_t)object[0]));
        if (pass == 1) fill_gap(address_of(object), address_of(next));
      } else {
        if (has_table((uint32_t)object[0])) forward_root(object);
        next = object + pit_object_words(object);
        if (pass == 0) pit_visit_slots(object, forward_root);
      }
    }
  }
}

Evacuated pit_evacuate(uint32_t watermark, uint32_t space, uint32_t space_bytes) {
  OldSpace *old = &pit_current.heap->old;
  minor.watermark = space_bytes ? watermark : UINT32_MAX;
  minor.space_bytes = space_bytes;
  minor.space = minor.space_top = space;
  minor.space_limit = space + space_bytes;
  minor.promoted_bytes = 0;
  minor.failed = false;
  borrow_hole();

  uint32_t dirty = old->dirty;
  old->dirty = NO_PAGE;
  pit_visit_roots(forward_root);
  forward_cards(dirty);
  if (minor.failed) mend_nursery(space + space_bytes);
  return_hole();
  return (Evacuated){minor.space_top - space, minor.promoted_bytes, minor.failed};
}
