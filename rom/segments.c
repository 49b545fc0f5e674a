/* Lets deep recursion go on in the pool's memory when the stack is full.
 *
 * A segment lies below pit_stack_limit, so every check fails there and comes to pit_stack_short in rom/calls.s. That
 * makes it again with pit_stack_shift, and calls pit_add_segment only if the room is really gone.
 */
#include "frames.h"
#include "heap/pool.h"
#include "platform.h"
#include "stack.h"

/* Room is what a segment holds beyond the needs of its first call. */
#define AMPLE_ROOM_BYTES (8 * 1024u)
#define MOST_ROOM_BYTES (84 * 1024u)
#define KEPT_REGISTERS 8 /* r4-r11, which pit_stack_short pushes below the prologue */
#define INVOKE_FRAME_WORDS 5

/* At the top of its memory. */
typedef struct Segment {
  Position caller;
  struct Segment *outer;
  uint32_t outer_shift;
  PageRun pages;
  uint32_t room_bytes; /* with that of the outer ones */
} Segment;

/* What pit_stack_short has pushed, and then the registers that the function has saved, the return address last. */
typedef struct {
  uint32_t scratch[5];
  uint32_t return_address;
  uint32_t wanted; /* the least stack pointer that passes, on the stack proper */
  uint32_t saved[];
} Prologue;

typedef struct {
  uint32_t start, end;
} Span;

extern const char pit_stack_limit[], pit_stack_top[], pit_invoke_checked[];

uint32_t pit_stack_shift; /* from pit_stack_limit to the limit of the segment in use */
static Segment *innermost;

/* Some checks pass on one bit of the stack pointer (see backend/stack.py). It repeats with this period. */
static uint32_t check_period(void) {
  uint32_t period = 1;
  while (period <= ((uint32_t)pit_stack_limit ^ ((uint32_t)pit_stack_top - 1))) period *= 2;
  return period;
}

/* The highest free memory that is ample, or else the largest. It starts at its limit and ends with a page. */
static Span find_memory(uint32_t ample_bytes) {
  uint32_t mask = check_period() - 1, best_bytes = 0;
  Span best = {0, 0};
  for (uint32_t page = 0; page < pit_pool.page_count;) {
    uint32_t first = pit_find_bit(pit_pool.taken, page, pit_pool.page_count, false);
    page = pit_find_bit(pit_pool.taken, first, pit_pool.page_count, true);
    uint32_t end = page_address(page), limit = larger(page_address(first), (end - ample_bytes) & ~mask);
    /* That bit must be clear for as far above the limit as it is on the stack proper. */
    if ((limit & mask) > ((uint32_t)pit_stack_limit & mask)) limit = (limit | mask) + 1;
    if (limit + best_bytes > end) continue;
    best = (Span){limit, end};
    best_bytes = smaller(end - limit, ample_bytes);
  }
  return best;
}

/* Gives the prologue's copy in a new segment, or NULL. */
__attribute__((noinline)) static Prologue *move(const Prologue *prologue, Position caller) {
  uint32_t room_bytes = innermost ? innermost->room_bytes : 0;
  if (room_bytes >= MOST_ROOM_BYTES) return NULL;
  uint32_t moved_bytes = (uint32_t)(caller.stack + MOVED_ARGUMENT_WORDS) - (uint32_t)prologue;
  uint32_t least_bytes = prologue->wanted - (uint32_t)pit_stack_limit + moved_bytes + sizeof(Segment);
  Span memory;
  for (bool may_collect = pit_pool.collect_in_place;; may_collect = false) {
    memory = find_memory(least_bytes + AMPLE_ROOM_BYTES);
    if (memory.end - memory.start >= least_bytes) break;
    if (!may_collect) return NULL;
    pit_pool.collect_in_place((const uint32_t *)prologue - KEPT_REGISTERS);
  }
  PageRun pages = {page_at(memory.start), page_at(memory.end) - page_at(memory.start)};
  pit_pages_claim(pages);
  Segment *segment = (Segment *)memory.end - 1;
  Prologue *copy = memcpy((char *)segment - moved_bytes, prologue, moved_bytes);
  uint32_t way_back = prologue->return_address & 1 ? SEGMENT_RETURN_FROM_THUMB : SEGMENT_RETURN_FROM_ARM;
  ((uint32_t *)segment)[-MOVED_ARGUMENT_WORDS - 1] = (uint32_t)pit_segment_return + way_back;
  room_bytes += memory.end - memory.start - least_bytes;
  *segment = (Segment){caller, innermost, pit_stack_shift, pages, room_bytes};
  innermost = segment;
  pit_stack_shift = memory.start - (uint32_t)pit_stack_limit;
  return copy;
}

Prologue *pit_add_segment(Prologue *prologue) {
  bool is_invoke = prologue->return_address == (uint32_t)pit_invoke_checked;
  uint32_t *above = &prologue->wanted + (is_invoke ? INVOKE_FRAME_WORDS : pit_frame_words(prologue->return_address));
  Prologue *copy = move(prologue, (Position){above, above[-1]});
  if (copy) return copy;
  if (!is_invoke) pit_last_call = (Position){&prologue->wanted, prologue->return_address};
  pit_stack_overflow();
}

/* Frees the segments that a return or an unwinding has left, given the stack pointer after it. */
void pit_drop_segments(uint32_t stack) {
  while (innermost) {
    Segment *segment = innermost;
    if (page_at(stack) - segment->pages.first < segment->pages.count) return;
    innermost = segment->outer;
    pit_stack_shift = segment->outer_shift;
    pit_pages_release(segment->pages);
  }
}

void pit_visit_stack_words(const uint32_t *word, void (*visit)(uint32_t word)) {
  for (const Segment *segment = innermost; segment; segment = segment->outer) {
    while (word < (const uint32_t *)segment) visit(*word++);
    word = segment->caller.stack;
  }
  while (word < (const uint32_t *)pit_stack_top) visit(*word++);
}

void *pit_idle_stack(uint32_t bytes) {
  const Segment *segment = innermost;
  while (segment && segment->outer) segment = segment->outer;
  return segment && pit_stack_limit + bytes <= (const char *)segment->caller.stack ? (void *)pit_stack_limit : NULL;
}
