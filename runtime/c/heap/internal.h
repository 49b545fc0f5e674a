/* What the collector's files share. docs/memory.md describes the design. Three invariants hold between collections:
 *
 *   1. Every old slot that points into the nursery is remembered, except in the heap's `fresh` object.
 *   2. While a heap is being marked, no black object points to a white one.
 *   3. The nursery, from its start to its top, is an unbroken row of objects, and even its dead ones point only to
 *      objects that have not been freed.
 */
#ifndef PIT_HEAP_INTERNAL_H
#define PIT_HEAP_INTERNAL_H

#include "heap.h"
#include "heap/pool.h"
#include "image.h"
#include "platform.h"

/* An object this big gets pages to itself, which all come free when it dies. */
#define COARSE_BYTES 1024u
/* A program's first few large objects are mostly its grids and tables. Any more, and any copies, mostly die young. */
#define LASTING_LARGE_OBJECTS 2
#define HOLE_CLASSES 6
#define UNLIMITED_WORK INT32_MAX
/* Stress mode fills vacated memory with this. As a header or a pointer it leads far outside the heap. */
#define POISON ((Value)0x7DEADBE1)

/* How far up from fast memory the mirror lies through which a nursery there is addressed. */
#ifdef PIT_GBA
#define YOUNG_MIRROR (PIT_FAST_NURSERY - 0x03000000u)
#else
#define YOUNG_MIRROR 0
#endif

typedef enum { RESTING, MARKING, SWEEPING } Phase;

/* A nursery that ages its objects is two survivor spaces, then the watermark, then room for new objects. */
typedef struct {
  uint8_t ages; /* the next minor keeps first-time survivors here */
  uint8_t minors_at_this_size;
  uint8_t misplaced_minors; /* in a row, that would have gone better in the other memory */
  uint8_t is_crowded;       /* over a quarter of it survived the last minor */
  uint8_t ageing_pays;      /* few that survive once survive again */
  uint32_t start, bytes;
  uint32_t first_new;                 /* where allocation began after the last minor */
  uint32_t counted;                   /* the objects from there to pit_nursery.first_uncounted */
  uint32_t next_stop;                 /* an allocation that would pass this collects: the end, or sooner to mark */
  PitNursery room;                    /* pit_nursery, while the heap is not current */
  uint32_t survivors, survivor_bytes; /* the space that is in use, and how much of it */
  uint32_t space, space_bytes;        /* the other one */
  uint32_t watermark;
} Nursery;

/* See core/spares.c. Generated code reads the arrays, each of which may be zero. */
typedef struct {
  Value arrays[16];
  bool are_kept;
} PitSpares;
extern PitSpares pit_spares;
void pit_forget_spares(void);

PIT_INLINE void begin_new_objects(Nursery *nursery, uint32_t address) {
  if (pit_spares.are_kept) pit_forget_spares();
  nursery->first_new = pit_nursery.first_uncounted = address;
  nursery->counted = 0;
}

typedef struct {
  PageNumber pages, unswept, dirty, grey;
  uint32_t page_count;
  uint32_t used_bytes;          /* by objects, dead or alive */
  uint32_t top, limit;          /* the hole that is being filled */
  uint32_t holes[HOLE_CLASSES]; /* lists of the others, by size */
} OldSpace;

typedef struct {
  uint32_t start_at_bytes; /* of old objects */
  uint32_t start_at_free_pages;
  uint32_t live_bytes;     /* marked so far */
  int32_t debt;            /* work that allocation has run ahead of, in words to mark */
  uint32_t wide, wide_done; /* an object that is being marked piece by piece, and how many slots are done */
} Cycle;

typedef struct {
  uint64_t alloc_bytes, alloc_count, gc_time, promoted_bytes, copied_bytes;
  uint32_t minors, majors, survivor_peak_bytes, old_peak_bytes;
} Counters;

/* The counters as watch.c last saw them. */
typedef struct {
  uint32_t alloc_bytes, gc_time, promoted_bytes, copied_bytes, minors, majors;
  uint32_t sample_at;
} Seen;

/* Thumb reaches only the first 32 bytes of a structure a byte at a time, and only 128 at all, so the order matters. */
struct PitHeap {
  uint32_t fresh; /* the last object made in old space, whose first stores had no barriers. Generated code reads it. */
  uint8_t phase, is_root, is_idle, is_exhausted;
  uint8_t has_run;       /* since it was last squeezed */
  uint8_t large_objects; /* how many it has made, up to LASTING_LARGE_OBJECTS */
  Nursery nursery;
  OldSpace old;
  Cycle cycle;
  uint32_t allocated_at_idle; /* the low bits of alloc_bytes at the last pit_heap_idle */
  PitHeap *next, *previous;
  Counters counters;
  Seen seen;
};

/* The current heap, with what the barrier needs of it in fast memory. rom/barrier.s reads the first four words. */
typedef struct {
  uint32_t young_key, young_words; /* see is_young */
  uint32_t remembered_origin;      /* where the bitmap would start if it covered all addresses from zero */
  uint32_t is_marking;
  PitHeap *heap;
  PitHeap *running; /* the heap that the stack belongs to */
} Current;
extern Current pit_current;

/* Stress mode and the budget report watch the heap through this. A ROM holds one only if its image names it. */
typedef struct {
  Value (*allocate)(uint32_t bytes);            /* takes the place of pit_allocate_slowly */
  void (*vacate)(uint32_t start, uint32_t end); /* may be null */
  void (*review)(void);                         /* the counters have changed; may be null */
} Monitor;
#define pit_monitor ((const Monitor *)(uintptr_t)pit_image.heap_monitor)

typedef struct {
  Value *first, *end;
} Slots;

/* What is_young and pointed_index compare with, for memory that starts at `start`. */
PIT_INLINE uint32_t range_key(uint32_t start) { return (start + 1) << 1; }

/* The index of the word that a value points to, and a huge number if it is no pointer: the shift drops the stone bit
 * of a record's header, and the rotation moves a wrong tag to the top. */
PIT_INLINE uint32_t pointed_index(Value value, uint32_t key) {
  uint32_t offset = ((uint32_t)value << 1) - key;
  return pit_is_wide(value) ? ~0u : offset >> (WORD_SHIFT + 1) | offset << (31 - WORD_SHIFT);
}

PIT_INLINE bool is_young(Value value) { return pointed_index(value, pit_current.young_key) < pit_current.young_words; }
PIT_INLINE bool is_young_word(const Value *word) { return is_young(pit_from_pointer(word)); }
PIT_INLINE Value *pointed_object(Value value) { return words_at(((uint32_t)value & ~PIT_STONE) - 1); }

PIT_INLINE bool is_in_pool(const Nursery *nursery) { return word_index(words_at(nursery->start)) < pit_pool.words; }
PIT_INLINE uint32_t fast_bytes_held(const Nursery *nursery) { return is_in_pool(nursery) ? 0 : nursery->bytes; }

PIT_INLINE bool is_array_header(uint32_t header) { return (header & 63) == PIT_HEADER(PIT_ARRAY, 0); }
PIT_INLINE bool is_raw_header(uint32_t header) { return pit_header_kind(header) >= PIT_FIRST_RAW_KIND && header & 2; }
PIT_INLINE bool has_table(uint32_t header) { return (header & 3) == 1; }

PIT_INLINE uint32_t resized_header(uint32_t header, uint32_t words) {
  return (header & (PIT_STONE | 63)) | words << PIT_SIZE_SHIFT;
}

/* The words of an object that hold values. */
PIT_INLINE Slots slots_of(Value *object, uint32_t header, uint32_t words) {
  if (!(header & 2)) return (Slots){object + 1 - (header & 1), object + words};
  if (is_array_header(header)) words = PIT_ARRAY_PREFIX_WORDS + (uint32_t)pit_to_int(object[2]);
  return (Slots){object + 1, object + (is_raw_header(header) ? 1 : words)};
}

/* Makes the gap look like one object that holds no values. */
PIT_INLINE void fill_gap(uint32_t start, uint32_t end) {
  if (start < end) *words_at(start) = PIT_HEADER(PIT_BYTES, (end - start) / WORD_BYTES);
}

PIT_INLINE void vacate(uint32_t start, uint32_t end) {
  if (pit_monitor && pit_monitor->vacate) pit_monitor->vacate(start, end);
}

/* Adds to the end of an object that is not a record or stone, if it is the last in the nursery and there is room. */
PIT_INLINE bool pit_lengthen(Value *object, uint32_t more_words) {
  uint32_t words = (uint32_t)object[0] >> PIT_SIZE_SHIFT;
  if (address_of(object + words) != pit_nursery.top || address_of(object) < pit_nursery.first_uncounted) return false;
  if (!pit_nursery_has(more_words * WORD_BYTES) || words + more_words > pit_current.young_words / 2) return false;
  pit_nursery.top += more_words * WORD_BYTES;
  object[0] += more_words << PIT_SIZE_SHIFT;
  return true;
}

/* A monitor sees every allocation, so under one the limit is zero. */
PIT_INLINE void set_next_stop(Nursery *nursery, uint32_t address) {
  nursery->next_stop = address;
  pit_nursery.limit = pit_monitor ? 0 : address;
}

PIT_INLINE void review_counters(void) {
  if (pit_monitor && pit_monitor->review) pit_monitor->review();
}

/* heap.c */
extern PitHeap *pit_heaps;
/* Makes a heap current without making it the owner of the stack. */
void pit_heap_select(PitHeap *heap);
void pit_visit_roots(PitRootVisitor visit);
uint32_t pit_object_words(const Value *object);
Slots pit_slots_of(Value *object);
/* It leaves out those that hold numbers. */
void pit_visit_slots(Value *object, PitRootVisitor visit);
void pit_set_phase(Phase phase);

/* blocks.c */
void pit_blocks_start(void);

/* barrier.c */
void pit_dirty_card(uint32_t page);
void pit_barrier_object(Value *object);
void pit_settle_fresh(void);

/* nursery.c */
uint32_t pit_first_nursery_bytes(const PitHeap *heap);
/* Fast pages for old space, if the nursery can spare them. */
PageRun pit_spare_fast_pages(uint32_t least, uint32_t most);
/* The nursery must be empty. Without room for the new size it takes a smaller one, or none. */
void pit_nursery_resize(uint32_t bytes);
/* Whether the nursery is smaller than this, and fast memory has room for it not to be. */
bool pit_nursery_may_grow_to(uint32_t bytes);
/* It takes all the fast memory that it may, after a minor collection. */
void pit_nursery_grow(void);
void pit_nursery_release(PitHeap *heap);
/* After a failed minor collection: makes a nursery that lies in the pool part of old space, objects and all. */
void pit_nursery_surrender(void);
void pit_nursery_visit(void (*visit)(Value *object));
uint32_t pit_count_new_objects(void);
/* False if old space had no room for a survivor. The nursery is then as full as before, and the heap consistent. */
bool pit_collect_minor(bool promotes_all);

/* evacuate.c */
typedef struct {
  uint32_t survivor_bytes, promoted_bytes;
  uint32_t overflow_bytes; /* roughly what was promoted only because the survivor space was full */
  bool failed;
} Evacuated;
/* Objects from `watermark` up go to the survivor space while it has room, and the rest to old space. */
Evacuated pit_evacuate(uint32_t watermark, uint32_t space, uint32_t space_bytes);

/* old.c */
/* Null when there is no room. It never collects, and leaves the counters to its caller. */
Value *pit_old_allocate(uint32_t bytes);
void pit_old_adopt(PageRun run, bool is_coarse);
void pit_old_add_hole(uint32_t start, uint32_t end);
void pit_old_forget_holes(void);
void pit_old_release(PitHeap *heap);
/* From the lowest of the heap's pages to the highest. */
PageRun pit_old_extent(void);
/* Visits every old object, dead ones and holes too. No sweep may be under way. */
void pit_visit_old(void (*visit)(Value *object));
/* Sweeps until the work is spent or no page is left, and gives what is left of the work. */
int32_t pit_sweep(int32_t work);

/* mark.c */
void pit_shade_slots(const Value *first, const Value *end);
void pit_shade_roots(void);
/* Marks until the work is spent, and gives more than zero only if every live object is black. Roots have no barrier,
 * so unless they have been shaded since the program last ran, it does that before it ends. */
int32_t pit_mark(int32_t work, bool roots_are_shaded);
void pit_mark_forget(const PitHeap *heap);

/* compact.c */
/* Takes the place of the sweep, trying to leave `wanted_bytes` free in one piece. */
void pit_compact(uint32_t wanted_bytes);

/* major.c */
void pit_plan_cycle(void);
/* Accounts for bytes that entered old space. */
void pit_old_grew(uint32_t bytes);
bool pit_cycle_is_due(void);
void pit_start_cycle(void);
void pit_advance_cycle(int32_t work, bool roots_are_shaded);
/* Finishes the cycle that is under way, or runs a whole one. */
void pit_collect_major(void);
void pit_collect_compacting(uint32_t wanted_bytes);

/* allocate.c */
Value pit_allocate_slowly(uint32_t bytes);
/* A minor collection that ends the actor if no effort can make room for it. */
void pit_empty_nursery(uint32_t wanted_bytes);
/* Leaves every heap but the current one as small as it can be. */
void pit_squeeze_resting_heaps(void);

#ifdef PIT_GBA
/* rom/in_place.c. Weak: only a program that checks its stack asks the linker for it. */
__attribute__((weak)) void pit_collect_in_place(const uint32_t *stack);
#endif

/* verify.c */
/* Ends the program, naming the object and field, if an invariant is broken. No sweep may be under way. */
void pit_verify_heap(void);

/* census.c */
_Noreturn void pit_report_exhaustion(uint32_t wanted_bytes);

/* stats.c */
void pit_pauses_start(void);
void pit_record_pause(uint32_t started);
/* The length that only one pause in so many has passed, or for zero the longest. */
uint32_t pit_pause_percentile(uint32_t one_in);

#endif
