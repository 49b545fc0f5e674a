/* The twin of caravan.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 18;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

typedef struct {
  int to[4], toll[4], cost;
  bool done;
} Town;

static Town towns[24];
static int cheapest(int from, int to) {
  for (int i = 0; i < 24; i++) {
    towns[i].cost = 9999;
    towns[i].done = false;
  }
  towns[from].cost = 0;
  while (!towns[to].done) {
    Town *here = 0;
    for (int i = 0; i < 24; i++) if (!towns[i].done && (!here || towns[i].cost < here->cost)) here = &towns[i];
    here->done = true;
    for (int r = 0; r < 4; r++) {
      int c = here->cost + here->toll[r];
      if (c < towns[here->to[r]].cost) towns[here->to[r]].cost = c;
    }
  }
  return towns[to].cost;
}

int run(void) {
  for (int i = 0; i < 24; i++) for (int r = 0; r < 4; r++) {
    towns[i].to[r] = r ? rnd(24) : (i + 1) % 24;
    towns[i].toll[r] = r ? 5 + rnd(40) : 20;
  }
  for (int n = 0; n < 75; n++) {
    int from = rnd(24);
    mix(cheapest(from, rnd(24)));
  }
  return check;
}
