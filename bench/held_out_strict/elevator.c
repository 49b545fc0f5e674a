/* The twin of elevator.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 708;
static int check;
static int rnd(int n) {
  seed = (seed * 5173 + 849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

static int iabs(int v) {
  return v < 0 ? -v : v;
}

typedef struct {
  int at, n, served, stops[8];
} Lift;

static Lift lifts[4];
static int cost(Lift *l, int f) {
  return iabs(l->at - f) + l->n * 6;
}

static void step(Lift *l) {
  if (!l->n) return;
  if (l->stops[0] == l->at) {
    l->n--;
    for (int i = 0; i < 7; i++) l->stops[i] = i < l->n ? l->stops[i + 1] : 0;
    l->served++;
  } else {
    l->at += l->stops[0] > l->at ? 1 : -1;
  }
}

int run(void) {
  for (int i = 0; i < 4; i++) lifts[i].at = i * 5;
  for (int t = 0; t < 2000; t++) {
    if (rnd(10) < 4) {
      int f = rnd(20);
      Lift *b = lifts;
      for (int i = 1; i < 4; i++) if (cost(&lifts[i], f) < cost(b, f)) b = &lifts[i];
      if (b->n < 8) b->stops[b->n++] = f;
    }
    for (int i = 0; i < 4; i++) step(&lifts[i]);
    mix(lifts[t & 3].at);
  }
  for (int i = 0; i < 4; i++) mix(lifts[i].served);
  return check;
}
