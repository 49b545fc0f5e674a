/* The twin of time_rewind.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 6700;
static int rnd(int n) {
  seed = (seed * 9053 + 9673) & 65535;
  return (seed * n) >> 16;
}

enum { LENGTH = 24, MEMORY = 24, RING = 32 };
enum { CREEP, HIDE, GRAB };
static const uint8_t HABITS[] = {CREEP, CREEP, CREEP, HIDE, GRAB, GRAB};
static const struct {
  const char *name;
  int at, worth;
} EXHIBITS[] = {
  {"vase", 3, 40}, {"mask", 7, 75}, {"lute", 11, 55}, {"crown", 16, 200}, {"globe", 19, 90}, {"icon", 22, 120}};
static const char *const GUARDS[] = {"Hob", "Maud", "Piet"};

typedef struct {
  int clock, at, haul, taken_count;
  bool hidden;
  struct { int8_t at, heading; } guards[3];
  uint8_t taken[COUNT(EXHIBITS)];
} State;

static const State OPENING = {.guards = {{6, 1}, {14, -1}, {21, 1}}};
static State past[RING];

static void advance(State *state, int action) {
  if (action == CREEP) {
    int goal = 0;
    while (goal < COUNT(EXHIBITS) - 1 && state->taken[goal]) goal++;
    state->at += (EXHIBITS[goal].at > state->at) - (EXHIBITS[goal].at < state->at);
    state->hidden = false;
  } else if (action == HIDE) {
    state->hidden = true;
  } else {
    for (int i = 0; i < COUNT(EXHIBITS); i++) {
      if (EXHIBITS[i].at != state->at || state->taken[i]) continue;
      state->hidden = false;
      state->haul += EXHIBITS[i].worth;
      state->taken[i] = state->clock + 1;
      state->taken_count++;
    }
  }
  state->clock++;
  for (int i = 0; i < 3; i++) {
    int at = state->guards[i].at + state->guards[i].heading;
    if (at < 2 || at >= LENGTH) state->guards[i].heading *= -1;
    else state->guards[i].at = at;
  }
}

static const char *witness(const State *state) {
  if (state->hidden) return NULL;
  for (int i = 0; i < 3; i++)
    if (state->guards[i].at == state->at) return GUARDS[i];
  return NULL;
}

static void heist(void) {
  State now = OPENING;
  char line[128];
  unsigned top = 0;
  int saved = 0;
  for (int moment = 0; moment < 250 && now.taken_count < COUNT(EXHIBITS); moment++) {
    past[top++ % RING] = now;
    if (saved < MEMORY) saved++;
    advance(&now, PICK(HABITS));
    mix(now.at + now.haul);
    const char *guard = witness(&now);
    if (!guard) continue;
    int back = 2 + rnd(8);
    if (back > saved) back = saved;
    put(put_number(put(put_number(put(put(line, guard), " sees you at "), now.clock), "s. Back "), back), "s.");
    show(line);
    top -= back;
    saved -= back;
    now = past[top % RING];
  }
  char *out = put(put_number(put(line, "Haul "), now.haul), ": ");
  for (int i = 0; i < COUNT(EXHIBITS) && now.taken[i]; i++)
    out = put(put_number(put(put(put(out, i ? ", " : ""), EXHIBITS[i].name), " at "), now.taken[i]), "s");
  show(line);
}

int run(void) {
  for (int night = 0; night < 24; night++) heist();
  return check;
}
