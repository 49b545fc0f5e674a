/* The twin of goblin_plans.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 919;
static int rnd(int n) {
  seed = (seed * 9421 + 5555) & 65535;
  return (seed * n) >> 16;
}

enum { AXE = 1, WOOD = 2, FIRE = 4, MEAT = 8, FED = 16, RESTED = 32, OUTSIDE = 64, WORLDS = 128 };

typedef struct { uint8_t yes, no; } Facts;
typedef struct { uint8_t world, parent, action; } Node;

static const struct {
  const char *name;
  Facts needs, gives;
} ACTIONS[] = {
  {"go out", {0, OUTSIDE}, {OUTSIDE, 0}},
  {"go home", {OUTSIDE, 0}, {0, OUTSIDE}},
  {"take the axe", {0, OUTSIDE | AXE}, {AXE, 0}},
  {"chop", {OUTSIDE | AXE, 0}, {WOOD, RESTED}},
  {"hunt", {OUTSIDE | AXE | RESTED, 0}, {MEAT, RESTED}},
  {"light a fire", {WOOD, OUTSIDE}, {FIRE, WOOD}},
  {"roast", {FIRE | MEAT, OUTSIDE}, {FED, MEAT}},
  {"nap", {FIRE, OUTSIDE}, {RESTED, FIRE}}};
static const struct {
  const char *name;
  Facts wanted;
} GOALS[] = {
  {"supper", {FED, 0}}, {"comfort", {FIRE | RESTED, 0}}, {"stores", {WOOD | MEAT, OUTSIDE}},
  {"patrol", {AXE | OUTSIDE | FED, 0}}};

static Node queue[WORLDS];
static int camp;

static bool holds(Facts wanted, int world) {
  return (world & (wanted.yes | wanted.no)) == wanted.yes;
}

static int plan(int start, Facts goal) {
  bool seen[WORLDS] = {0};
  int count = 1;
  queue[0].world = start;
  seen[start] = true;
  for (int head = 0; head < count; head++) {
    int from = queue[head].world;
    if (holds(goal, from)) return head;
    for (int i = 0; i < COUNT(ACTIONS); i++) {
      if (!holds(ACTIONS[i].needs, from)) continue;
      int world = (from | ACTIONS[i].gives.yes) & ~ACTIONS[i].gives.no;
      if (seen[world]) continue;
      seen[world] = true;
      queue[count++] = (Node){world, head, i};
    }
  }
  return -1;
}

static char *steps(char *out, int node) {
  if (queue[node].parent) out = put(steps(out, queue[node].parent), ", then ");
  return put(out, ACTIONS[queue[node].action].name);
}

int run(void) {
  static char line[512];
  for (int day = 0; day < 220; day++) {
    int wish = rnd(COUNT(GOALS)), found = plan(camp, GOALS[wish].wanted);
    char *p = put(put(line, found < 0 ? "No way to get " : found ? "For " : "Already has "), GOALS[wish].name);
    if (found > 0) {
      p = steps(put(p, ": "), found);
      camp = queue[found].world;
    }
    put(p, ".");
    show(line);
    camp &= ~(FED | 1 << rnd(4));
  }
  for (int fact = 1; fact < WORLDS; fact <<= 1) mix(camp & fact ? 'y' : 'n');
  return check;
}
