/* Lays out the pool, and hands out runs of its pages. */
#include "heap/pool.h"

#include "image.h"
#include "platform.h"

#define CONSOLE_BYTES (288u * 1024)
#define LEAST_POOL_BYTES (16u * 1024)
/* From the end of main memory. It keeps the index of every word on the GBA within 16 bits. */
#define FURTHEST_FAST_BYTES (20u * 1024)

Pool pit_pool;

/* Searches start from these, so that their cost does not grow with the pool. No page below `lowest` or from `highest`
 * up is free; the other two are where the last searches for several pages ended. */
static uint32_t lowest, highest, next_run_up, next_run_down;

void pit_write_bits(uint32_t *bitmap, uint32_t first, uint32_t count, bool set) {
  uint32_t *group = bitmap + first / 32;
  uint32_t mask = ~0u << first % 32;
  for (count += first % 32; count > 32; count -= 32) {
    *group = set ? *group | mask : *group & ~mask;
    group++;
    mask = ~0u;
  }
  mask &= ~0u >> (32 - count);
  *group = set ? *group | mask : *group & ~mask;
}

uint32_t pit_count_bits(uint32_t bits) {
  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

PIT_INLINE uint32_t trailing_zeros(uint32_t bits) {
#ifdef PIT_GBA
  /* ARMv4T cannot count zeros. Each power of two gives this de Bruijn sequence different top bits. */
  static const uint8_t positions[32] = {0,  1,  28, 2,  29, 14, 24, 3, 30, 22, 20, 15, 25, 17, 4,  8,
                                        31, 27, 13, 23, 21, 19, 16, 7, 26, 12, 18, 6,  11, 5,  10, 9};
  return positions[(bits & -bits) * 0x077CB531u >> 27];
#else
  return (uint32_t)__builtin_ctz(bits);
#endif
}

uint32_t pit_find_bit(const uint32_t *bitmap, uint32_t from, uint32_t end, bool wanted) {
  uint32_t flip = wanted ? 0 : ~0u;
  for (; from < end; from = (from | 31) + 1) {
    uint32_t bits = (bitmap[from / 32] ^ flip) >> from % 32;
    if (bits) return smaller(from + trailing_zeros(bits), end);
  }
  return end;
}

/* The fast pages, numbered from `main_end`. They leave the root's first nursery whole. */
static PageRun plan_fast_pages(uint32_t main_end) {
  PitRegion fast = pit_fast_memory();
  uint32_t start = address_of(fast.start), bytes = address_of(fast.end) - start;
  uint32_t first_bytes = smaller(pit_image.nursery_first_bytes, pit_image.nursery_cap_bytes);
  if (start <= main_end || bytes < first_bytes) return (PageRun){0, 0};
  uint32_t gap_bytes = start - main_end;
  uint32_t reach = smaller(gap_bytes + bytes - first_bytes, FURTHEST_FAST_BYTES);
  uint32_t first = pages_for(gap_bytes), end = reach / PAGE_BYTES;
  return first < end ? (PageRun){first, end - first} : (PageRun){0, 0};
}

/* How much fast memory there is from a page up, which is all of it unless a fast page lies below. */
static uint32_t fast_bytes_from(uint32_t page) {
  PitRegion fast = pit_fast_memory();
  return address_of(fast.end) - (page * PAGE_WORDS > pit_pool.fast_index ? page_address(page) : address_of(fast.start));
}

void pit_pool_start(void) {
  PitRegion memory = pit_main_memory();
  uint32_t table_bytes = 2 * PAGE_GROUPS * sizeof(uint32_t) + sizeof(Page);
  /* Aligned to a group, so that an address alone tells which bit is its own. */
  uint32_t end = address_of(memory.end) & -GROUP_BYTES;
  uint32_t bytes = end - address_of(memory.start);
#ifdef PIT_GBA
  /* A profile may budget for less than the console has. On a PC the region is already that size. */
  bytes -= smaller(CONSOLE_BYTES - pit_image.budget_bytes, bytes - LEAST_POOL_BYTES);
#endif
  PageRun fast = plan_fast_pages(end);
  uint32_t beyond = fast.first + fast.count;
  uint32_t taken_bytes = ((bytes / PAGE_BYTES + beyond) / 32 + 1) * sizeof(uint32_t);
  /* A division here would put the divider into the fast memory of every program. */
  uint32_t count = bytes / PAGE_BYTES;
  while (count * PAGE_BYTES + (count + beyond) * table_bytes + 2 * taken_bytes > bytes) count--;

  pit_pool.start = end - count * PAGE_BYTES;
  pit_pool.words = count * PAGE_WORDS;
  pit_pool.fast_index = (count + fast.first) * PAGE_WORDS;
  pit_pool.fast_words = fast.count * PAGE_WORDS;
  pit_pool.marks = (uint32_t *)memory.start;
  pit_pool.remembered = pit_pool.marks + (count + beyond) * PAGE_GROUPS;
  pit_pool.taken = pit_pool.remembered + (count + beyond) * PAGE_GROUPS;
  pit_pool.flagged = pit_pool.taken + taken_bytes / sizeof(uint32_t);
  pit_pool.pages = (Page *)(pit_pool.flagged + taken_bytes / sizeof(uint32_t));
  pit_pool.page_count = pit_pool.free_pages = pit_pool.fewest_free_pages = count;
  memset(pit_pool.taken, 0, 2 * taken_bytes);
  if (fast.count) pit_write_bits(pit_pool.taken, count, fast.first, true);
  pit_pool.nursery_bytes = pit_pool.fast_pages_taken = 0;
  pit_pool.free_fast_bytes = fast_bytes_from(0);
  uint32_t quarter = (pit_pool.free_fast_bytes / 4 + address_of(pit_fast_memory().start) - pit_pool.start) / PAGE_BYTES;
  pit_pool.nursery_fast_bytes = fast_bytes_from(smaller(fast_pages_end(), quarter));
  lowest = next_run_up = 0;
  highest = next_run_down = count;
}

static PageRun search_up(uint32_t from, uint32_t least, uint32_t most) {
  while (from < highest) {
    uint32_t first = pit_find_bit(pit_pool.taken, from, highest, false);
    if (from == lowest) lowest = first;
    from = pit_find_bit(pit_pool.taken, first, smaller(first + most, highest), true);
    if (from - first >= least) return (PageRun){first, from - first};
  }
  return (PageRun){0, 0};
}

/* One past the last page below `end` that is taken, or that is free; zero if there is none. */
static uint32_t find_page_below(uint32_t end, bool taken) {
  for (; end; end = (end - 1) & ~31u) {
    uint32_t bits = (pit_pool.taken[(end - 1) / 32] ^ (taken ? 0 : ~0u)) << -end % 32;
    if (!bits) continue;
    for (; bits < 1u << 28; bits <<= 4) end -= 4;
    for (; bits < 1u << 31; bits <<= 1) end--;
    break;
  }
  return end;
}

static PageRun search_down(uint32_t from, uint32_t least, uint32_t most) {
  while (from > lowest) {
    uint32_t end = find_page_below(from, false);
    if (from == highest) highest = end;
    uint32_t first = end - smaller(end, most);
    /* Looking upwards first keeps the search short in a pool that is mostly free. */
    from = pit_find_bit(pit_pool.taken, first, end, true) == end ? first : find_page_below(end, true);
    if (end - from >= least) return (PageRun){from, end - from};
  }
  return (PageRun){0, 0};
}

PageRun pit_pages_take(uint32_t least, uint32_t most, PoolEnd end) {
  PageRun run = {0, 0};
  if (least > pit_pool.free_pages) return run;
  if (end == FROM_BELOW_TOP) {
    run = search_down(smaller(next_run_down, pit_pool.page_count - pit_pool.page_count / 16), least, most);
    next_run_down = run.count ? run.first : pit_pool.page_count;
  } else if (end == FROM_BOTTOM && least > 1) {
    run = search_up(larger(next_run_up, lowest), least, most);
    next_run_up = run.first + run.count;
  }
  if (!run.count) run = end == FROM_BOTTOM ? search_up(lowest, least, most) : search_down(highest, least, most);
  if (run.count) pit_pages_claim(run);
  return run;
}

PageRun pit_fast_pages_take(uint32_t least, uint32_t most, uint32_t kept_bytes) {
  uint32_t kept_from = address_of(pit_fast_memory().end) - kept_bytes;
  uint32_t end = smaller(fast_pages_end(), (kept_from - pit_pool.start) / PAGE_BYTES);
  for (uint32_t from = pit_pool.fast_index / PAGE_WORDS; from + least <= end;) {
    uint32_t first = pit_find_bit(pit_pool.taken, from, end, false);
    from = pit_find_bit(pit_pool.taken, first, smaller(first + most, end), true);
    if (from - first < least) continue;
    pit_pages_claim((PageRun){first, from - first});
    return (PageRun){first, from - first};
  }
  return (PageRun){0, 0};
}

/* Gives whether the pages are of main memory, and so are to be counted. */
static bool set_taken(PageRun run, bool taken) {
  pit_write_bits(pit_pool.taken, run.first, run.count, taken);
  if (run.first < pit_pool.page_count) return true;
  pit_pool.fast_pages_taken += taken ? run.count : -run.count;
  pit_pool.free_fast_bytes = fast_bytes_from(find_page_below(fast_pages_end(), true));
  return false;
}

void pit_pages_claim(PageRun run) {
  if (!set_taken(run, true)) return;
  pit_pool.free_pages -= run.count;
  pit_pool.fewest_free_pages = smaller(pit_pool.fewest_free_pages, pit_pool.free_pages);
}

void pit_pages_release(PageRun run) {
  if (!set_taken(run, false)) return;
  pit_pool.free_pages += run.count;
  lowest = smaller(lowest, run.first);
  next_run_up = smaller(next_run_up, run.first);
  highest = larger(highest, run.first + run.count);
  next_run_down = larger(next_run_down, run.first + run.count);
}
