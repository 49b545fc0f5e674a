/* The one pool of pages that every actor draws on, and the tables that describe it.
 *
 * A page is also a card. Two bitmaps hold a bit for each word of the pool: `marks` covers every word of the objects
 * found alive, and `remembered` names the slots of a dirty card that may point into a nursery.
 *
 * Where fast memory lies just above main memory, the pages run on into it, across a gap that is never free. These fast
 * pages are for the root's old objects alone, and are left out of the pool's counts.
 */
#ifndef PIT_HEAP_POOL_H
#define PIT_HEAP_POOL_H

#include "value.h"

#define WORD_BYTES ((uint32_t)sizeof(Value))
#define WORD_SHIFT (sizeof(Value) == 8 ? 3 : 2)
#define PAGE_BYTES 512u
#define PAGE_WORDS (PAGE_BYTES / WORD_BYTES)
/* A group is the 32 words that share one element of a bitmap. */
#define GROUP_BYTES (32 * WORD_BYTES)
#define PAGE_GROUPS (PAGE_BYTES / GROUP_BYTES)

#ifdef PIT_GBA
typedef uint16_t PageNumber;
#else
typedef uint32_t PageNumber;
#endif
#define NO_PAGE ((PageNumber)-1)
#define NO_GREY 0xFF

typedef struct {
  PageNumber next, next_dirty, next_grey; /* in its heap's lists */
  bool is_dirty : 1;
  bool is_coarse : 1; /* it holds part of one big object, and nothing else may move in */
  uint8_t first_grey; /* the word at which the search for grey objects starts */
} Page;

typedef struct {
  uint32_t start, words;
  uint32_t *remembered, *marks;
  Page *pages;
  uint32_t fast_index, fast_words; /* the first word of the fast pages, and how many they hold */
  uint32_t *taken, *flagged; /* a bit for each page; the second is set only during pit_visit_old */
  uint32_t page_count, free_pages, fewest_free_pages;
  uint32_t nursery_bytes; /* of all the nurseries that lie in the pool */
  uint32_t fast_pages_taken;
  uint32_t nursery_fast_bytes; /* the top three quarters or more, which small objects leave to the nursery */
  uint32_t free_fast_bytes;    /* above the fast pages that are taken */
#ifdef PIT_GBA
  /* Null until a heap has pages, so that a ROM which never allocates holds no collector. */
  void (*collect_in_place)(const uint32_t *stack);
#endif
} Pool;
extern Pool pit_pool;

/* The root's small objects fill the pool from the bottom, and what the root cannot slide aside fills it from the top.
 * Coarse objects start a little below the top. So long runs of pages stay free in the middle. */
typedef enum { FROM_BOTTOM, FROM_BELOW_TOP, FROM_TOP } PoolEnd;

typedef struct {
  uint32_t first, count;
} PageRun;

void pit_pool_start(void);
/* Takes `least` to `most` adjacent pages, or none. Their entries in the tables are uninitialised. */
PageRun pit_pages_take(uint32_t least, uint32_t most, PoolEnd end);
/* The same from the fast pages, the lowest first, leaving so much at the top of fast memory. */
PageRun pit_fast_pages_take(uint32_t least, uint32_t most, uint32_t kept_bytes);
/* Takes these very pages, which are free. */
void pit_pages_claim(PageRun run);
void pit_pages_release(PageRun run);
/* Releases the pages that pit_pool_allocate keeps at hand. */
void pit_blocks_trim(void);

/* Sets or clears `count` bits, at least one. */
void pit_write_bits(uint32_t *bitmap, uint32_t first, uint32_t count, bool set);
uint32_t pit_count_bits(uint32_t bits);
/* The first index from `from` whose bit equals `wanted`, or else `end`. */
uint32_t pit_find_bit(const uint32_t *bitmap, uint32_t from, uint32_t end, bool wanted);

PIT_INLINE Value *words_at(uint32_t address) { return (Value *)(uintptr_t)address; }
PIT_INLINE uint32_t address_of(const void *memory) { return (uint32_t)(uintptr_t)memory; }
PIT_INLINE uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }
PIT_INLINE uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

PIT_INLINE uint32_t pages_for(uint32_t bytes) { return (bytes + PAGE_BYTES - 1) / PAGE_BYTES; }
PIT_INLINE uint32_t page_address(uint32_t page) { return pit_pool.start + page * PAGE_BYTES; }
PIT_INLINE uint32_t page_at(uint32_t address) { return (address - pit_pool.start) / PAGE_BYTES; }
PIT_INLINE uint32_t fast_pages_end(void) { return (pit_pool.fast_index + pit_pool.fast_words) / PAGE_WORDS; }
PIT_INLINE uint32_t pool_free_bytes(void) { return pit_pool.free_pages * PAGE_BYTES; }

/* A word's index in the bitmaps, if it is in the pool. */
PIT_INLINE uint32_t word_index(const Value *word) { return (address_of(word) - pit_pool.start) / WORD_BYTES; }
PIT_INLINE bool is_pool_index(uint32_t index) {
  return index < pit_pool.words || index - pit_pool.fast_index < pit_pool.fast_words;
}
PIT_INLINE Value *indexed_word(uint32_t index) { return words_at(pit_pool.start + index * WORD_BYTES); }

PIT_INLINE bool has_bit(const uint32_t *bitmap, uint32_t index) { return bitmap[index / 32] >> index % 32 & 1; }

#endif
