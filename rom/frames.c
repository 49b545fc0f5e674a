/* Walks the stack of Pit calls with the back end's table of return addresses.
 * rom/calls.s and rom/handlers.s have the rest of frames.h. */
#include "frames.h"

#include "stack.h"

/* A call. The last word of its frame is the return address of the frame above. */
typedef struct {
  uint32_t return_address;
  /* With bit 0 set: the frame's words in bits 1-7, and from bit 8 up which of them are roots. Else a LargeFrame. */
  uint32_t shape;
  uint32_t site;
} Call;

typedef struct {
  uint32_t words;
  uint32_t roots[]; /* a bit for each word */
} LargeFrame;

/* In ascending order of return address. Weak, for ROMs that hold no Pit code. */
extern const Call pit_frame_table[] __attribute__((weak));
extern const uint32_t pit_frame_count __attribute__((weak));

extern const char pit_invoke_return[];
extern const char pit_catch_return[] __attribute__((weak));

#define CATCH_FRAME_WORDS 11
#define INVOKE_ARGUMENT_WORDS 2
#define RECENT_CALLS 16

/* A stack mostly holds the calls that it held at the last collection, and a deep one holds a few many times. */
static const Call *recent_calls[RECENT_CALLS];

static __attribute__((noinline)) const Call *search(uint32_t return_address) {
  const Call *first = pit_frame_table;
  for (uint32_t count = pit_frame_count; count > 1; count -= count / 2) {
    if (first[count / 2].return_address <= return_address) first += count / 2;
  }
  return first;
}

/* Moves past any C, and out of a segment, to the next Pit frame, and gives its call. Null at the top of the stack. */
PIT_INLINE const Call *find_call(Position *at) {
  for (;;) {
    if (at->return_address == (uint32_t)pit_invoke_return) {
      *at = *(Position *)(at->stack + INVOKE_ARGUMENT_WORDS);
    } else if (at->return_address - (uint32_t)pit_segment_return <= SEGMENT_RETURN_FROM_ARM) {
      *at = *(Position *)(at->stack + MOVED_ARGUMENT_WORDS);
    } else if (at->return_address == (uint32_t)pit_catch_return && at->stack) {
      at->stack += CATCH_FRAME_WORDS;
      at->return_address = at->stack[-1];
    } else {
      break;
    }
  }
  if (!at->stack) return NULL;
  uint32_t address = at->return_address & ~1u;
  const Call **recent = &recent_calls[address / 4 % RECENT_CALLS];
  if (!*recent || (*recent)->return_address != address) *recent = search(address);
  return *recent;
}

PIT_INLINE uint32_t words_of(uint32_t shape) {
  return shape & 1 ? shape >> 1 & 127 : ((const LargeFrame *)shape)->words;
}

uint32_t pit_frame_words(uint32_t return_address) { return words_of(search(return_address & ~1u)->shape); }

PIT_INLINE void leave_frame(Position *at, uint32_t shape) {
  at->stack += words_of(shape);
  at->return_address = at->stack[-1];
}

PIT_HOT static void visit_words(Value *word, uint32_t roots, PitRootVisitor visit) {
  for (; roots; roots >>= 1, word++) {
    if (roots & 1) visit(word);
  }
}

void pit_visit_frames(PitRootVisitor visit) {
  Position at = pit_last_call;
  for (const Call *call; (call = find_call(&at));) {
    uint32_t shape = call->shape;
    if (shape & 1) {
      /* A recursion's frames are all alike. */
      uint32_t return_address = at.return_address;
      do {
        visit_words(at.stack, shape >> 8, visit);
        leave_frame(&at, shape);
      } while (at.return_address == return_address);
    } else {
      const LargeFrame *frame = (const LargeFrame *)shape;
      for (uint32_t word = 0; word < frame->words; word += 32) {
        visit_words(at.stack + word, frame->roots[word / 32], visit);
      }
      leave_frame(&at, shape);
    }
  }
}

uint32_t pit_backtrace(uint32_t *sites, uint32_t capacity) {
  Position at = pit_last_call;
  uint32_t count = 0;
  for (const Call *call; count < capacity && (call = find_call(&at));) {
    sites[count++] = call->site;
    leave_frame(&at, call->shape);
  }
  return count;
}
