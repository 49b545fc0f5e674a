/* A Pike machine: every way of matching advances together, one code point at a time, in order of preference. Two that
 * reach the same instruction have the same future, so only the first is kept and nothing is ever tried twice. */
#include "library/matcher.h"

#include "library/unicode.h"

enum { LOOK_NEGATED = 1, LOOK_BEHIND = 2, LOOK_SKIP_SHIFT = 2 };

#define NO_CHARACTER UINT32_MAX

typedef struct {
  const PitPattern *pattern;
  PitSpan text;
  uint32_t bound_count;
  uint32_t *visits; /* for each instruction, the stamp of the last list to reach it */
  uint32_t last_stamp;
} Machine;

/* Each thread is an instruction's index followed by the bounds of its groups. */
typedef struct {
  uint32_t *start, *end;
  uint32_t stamp;
} Threads;

static uint32_t list_words(const PitPattern *pattern) { return pattern->thread_count * (1 + 2 * pattern->group_count); }
static uint32_t stack_words(const PitPattern *pattern) {
  return 2 * (pattern->instruction_count - pattern->thread_count);
}

/* The whole pattern, and each depth of lookaround, has two lists, a new thread's bounds and a stack. */
uint32_t pit_matcher_scratch_words(const PitPattern *pattern) {
  uint32_t each_depth = 2 * list_words(pattern) + 2 * pattern->group_count + stack_words(pattern);
  return pattern->instruction_count + (1 + pattern->look_depth) * each_depth;
}

/* One before the start wraps round to beyond the end. */
PIT_INLINE uint32_t character_at(PitSpan text, uint32_t position) {
  return position < text.length ? pit_span_at(text, position) : NO_CHARACTER;
}

static bool is_word(uint32_t point) {
  return pit_point_is_ascii_letter(point) || pit_point_is_digit(point) || point == '_';
}
static bool ends_line(uint32_t point) { return point == '\n' || point == '\r' || point == NO_CHARACTER; }

bool pit_anchor_holds(PitSpan text, uint32_t anchor, uint32_t position) {
  uint32_t before = character_at(text, position - 1);
  uint32_t after = character_at(text, position);
  switch (anchor) {
    case TEXT_START: return before == NO_CHARACTER;
    case TEXT_END: return after == NO_CHARACTER;
    case LINE_START: return ends_line(before);
    case LINE_END: return ends_line(after);
    default: return (is_word(before) != is_word(after)) == (anchor == WORD_EDGE);
  }
}

static bool run(Machine *machine, uint32_t entry, uint32_t position, bool backwards, uint32_t *scratch,
                uint32_t *found);

static void copy_bounds(const Machine *machine, uint32_t *to, const uint32_t *from) {
  for (uint32_t i = 0; i < machine->bound_count; i++) to[i] = from[i];
}

/* Adds a thread at each waiting instruction that `index` leads to, and leaves `bounds` as it was. The stack holds
 * pairs: a branch still to follow, or PIT_RESTORE with a bound's number and its old value. */
static void spawn(Machine *machine, Threads *threads, uint32_t index, uint32_t position, uint32_t *bounds,
                  uint32_t *stack) {
  uint32_t *top = stack;
  for (;;) {
    bool goes_on = machine->visits[index] != threads->stamp;
    if (goes_on) {
      machine->visits[index] = threads->stamp;
      uint32_t instruction = machine->pattern->code[index++];
      uint32_t argument = pit_argument_of(instruction);
      switch (pit_opcode_of(instruction)) {
        case JUMP: index = argument; break;
        case PREFER_NEXT:
          top[0] = argument;
          top += 2;
          break;
        case PREFER_TARGET:
          top[0] = index;
          top += 2;
          index = argument;
          break;
        case SAVE:
          *top++ = PIT_RESTORE | argument;
          *top++ = bounds[argument];
          bounds[argument] = position;
          break;
        case ANCHOR: goes_on = pit_anchor_holds(machine->text, argument, position); break;
        case LOOK: {
          uint32_t *inner_scratch = stack + stack_words(machine->pattern);
          goes_on =
              run(machine, index, position, argument & LOOK_BEHIND, inner_scratch, NULL) != (argument & LOOK_NEGATED);
          index = argument >> LOOK_SKIP_SHIFT;
          break;
        }
        default:
          *threads->end++ = index - 1;
          copy_bounds(machine, threads->end, bounds);
          threads->end += machine->bound_count;
          goes_on = false;
      }
    }
    while (!goes_on) {
      if (top == stack) return;
      top -= 2;
      index = top[0];
      goes_on = !(index & PIT_RESTORE);
      if (!goes_on) bounds[index & ~PIT_RESTORE] = top[1];
    }
  }
}

static void clear(Machine *machine, Threads *threads) {
  threads->end = threads->start;
  threads->stamp = ++machine->last_stamp;
}

/* With no `found` this is a lookaround: it starts only at `position`, and any match will do. */
static bool run(Machine *machine, uint32_t entry, uint32_t position, bool backwards, uint32_t *scratch,
                uint32_t *found) {
  const PitPattern *pattern = machine->pattern;
  Threads lists[2] = {{.start = scratch}, {.start = scratch + list_words(pattern)}};
  Threads *current = &lists[0];
  Threads *next = &lists[1];
  uint32_t *unset = scratch + 2 * list_words(pattern);
  uint32_t *stack = unset + machine->bound_count;
  for (uint32_t i = 0; i < machine->bound_count; i++) unset[i] = PIT_UNMATCHED;

  bool matched = false;
  clear(machine, current);
  if (!found) spawn(machine, current, entry, position, unset, stack);
  for (;;) {
    bool is_searching = found && !matched;
    if (current->end == current->start) {
      if (!is_searching) return matched;
      while (!pit_might_open(pattern, character_at(machine->text, position))) position++;
      clear(machine, current);
    }
    uint32_t point = character_at(machine->text, backwards ? position - 1 : position);
    if (is_searching && pit_might_open(pattern, point)) spawn(machine, current, entry, position, unset, stack);
    position = backwards ? position - 1 : position + 1;
    clear(machine, next);
    for (uint32_t *thread = current->start; thread < current->end; thread += 1 + machine->bound_count) {
      uint32_t instruction = pattern->code[thread[0]];
      if (pit_opcode_of(instruction) == MATCH) {
        if (!found) return true;
        matched = true;
        copy_bounds(machine, found, thread + 1);
        break;
      }
      if (pit_accepts(pattern, instruction, point)) spawn(machine, next, thread[0] + 1, position, thread + 1, stack);
    }
    if (point == NO_CHARACTER) return matched;
    Threads *spent = current;
    current = next;
    next = spent;
  }
}

bool pit_matcher_run(const PitPattern *pattern, PitSpan text, uint32_t from, uint32_t *scratch, uint32_t *bounds) {
  Machine machine = {pattern, text, 2 * pattern->group_count, scratch, 0};
  for (uint32_t i = 0; i < pattern->instruction_count; i++) scratch[i] = 0;
  return run(&machine, 0, from, false, scratch + pattern->instruction_count, bounds);
}
