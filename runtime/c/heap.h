/* The collector, as the rest of the runtime and generated code see it.
 *
 * Any allocation may move any object of the current heap. C that holds a value across one must root it.
 */
#ifndef PIT_HEAP_H
#define PIT_HEAP_H

#include "frames.h"
#include "object.h"

/* An object this big has its first place chosen by the collector, so no quick path may make one. */
#define PIT_LARGE_OBJECT_BYTES 4096u

/* The current heap's free nursery space. Generated code bumps `top` inline, and calls pit_allocate when the new top
 * would pass `limit`. Both stay below 2^31. */
typedef struct {
  uint32_t top, limit;
  uint32_t first_uncounted; /* the objects below this have been counted, and keep their sizes */
} PitNursery;
extern PitNursery pit_nursery;

/* Gives a value that points to `bytes` of uninitialised memory, a whole number of words. Before anything else allocates,
 * the caller writes the header and every word that the collector reads, without barriers. Out of memory, it ends the actor. */
Value pit_allocate(uint32_t bytes);

/* For quick paths that root nothing: while the nursery has room, taking some of it moves no object. */
PIT_INLINE bool pit_nursery_has(uint32_t bytes) { return pit_nursery.top + bytes <= pit_nursery.limit; }
/* For one that may have found too little: collects now if it soon must, and tells whether that made so much room. */
bool pit_nursery_renew(uint32_t bytes);
PIT_INLINE void *pit_nursery_next(void) { return (void *)(uintptr_t)pit_nursery.top; }
PIT_INLINE Value pit_nursery_take(uint32_t bytes) {
  uint32_t top = pit_nursery.top;
  pit_nursery.top = top + bytes;
  return top + 1;
}

/* Optional: says that a new object was filled only from these values, and that later stores will have barriers. If
 * none of them is a pointer, the collector need not read a large object through. */
void pit_filled_from(Value object, const Value *values, uint32_t count);
/* The same for values that lie in an object, which mostly need not be read. */
void pit_copied_from(Value object, const Value *values, uint32_t count);

/* Gives up the end of an object that is not a record. Only this and pit_lengthen change the size in a header. */
void pit_shrink(Value object, uint32_t words);

/* Whether an object may move or be freed. If not, it is in ROM. */
bool pit_is_in_heap(Value object);

/* Notes that a pointer was stored in `slot`, which may be the header of a record. It never collects.
 * The collector remembers single slots, so a pointer that moves within an object needs a barrier too. */
void pit_barrier(Value *slot);
/* The same for `count` slots, which may hold any values. */
void pit_barrier_range(Value *slots, uint32_t count);

/* A nursery in IWRAM is addressed through this mirror, which lies above all of old space. */
#define PIT_FAST_NURSERY 0x03800000u

/* A quick test that spares some calls on the console. */
PIT_INLINE bool pit_needs_no_barrier(const void *slot) {
#ifdef PIT_GBA
  return (uintptr_t)slot >= PIT_FAST_NURSERY;
#else
  (void)slot;
  return false;
#endif
}

PIT_INLINE void pit_store(Value *slot, Value value) {
  *slot = value;
  if (!pit_is_num(value) && !pit_needs_no_barrier(slot)) pit_barrier(slot);
}

typedef struct PitRoots {
  struct PitRoots *outer;
  uint32_t count;
  Value *const *variables;
} PitRoots;
/* Whoever calls pit_protect restores this after an unwind, and so does pit_throw. */
extern PitRoots *pit_roots;

PIT_INLINE void pit_pop_roots(PitRoots *scope) { pit_roots = scope->outer; }

/* PIT_ROOTS(&a, &b) keeps those variables alive and up to date until the end of the block. One use a block. */
#define PIT_ROOTS(...)                                                                       \
  Value *const rooted_variables[] = {__VA_ARGS__};                                           \
  __attribute__((cleanup(pit_pop_roots))) PitRoots root_scope = {                            \
      pit_roots, sizeof rooted_variables / sizeof *rooted_variables, rooted_variables};      \
  pit_roots = &root_scope

/* One actor's nursery and old space. Only the current heap allocates; the others are collected when memory runs out. */
typedef struct PitHeap PitHeap;

void pit_heaps_start(void);
/* Null when there is no room. The first heap made is the root actor's, and gets the fast memory. */
PitHeap *pit_heap_new(void);
void pit_heap_free(PitHeap *heap);
void pit_heap_enter(PitHeap *heap);
/* Spends spare time before the next frame on the current heap. Called once a frame, when no turn is due. */
void pit_heap_idle(void);
/* Frees all that can be freed, slowly: the last resort when pit_heap_new or pit_pool_allocate gives null. Like an
 * allocation, it may move any object. */
void pit_heap_reclaim(void);

/* Memory that belongs to no heap and never moves, for actors and messages in flight. Null when there is no room. */
void *pit_pool_allocate(uint32_t bytes);
void pit_pool_free(void *memory, uint32_t bytes);

/* The scheduler provides these. The first visits the current actor's globals, callbacks and other roots outside the stack.
 * The second does so for an actor that is not running, so that its garbage can make room for the one that is.
 * The third ends the current actor, with `explanation` and a trace; no handler runs. */
void pit_visit_actor_roots(PitRootVisitor visit);
void pit_visit_resting_roots(PitHeap *heap, PitRootVisitor visit);
__attribute__((cold)) _Noreturn void pit_out_of_memory(const char *explanation);

#endif
