/* The twin of traps.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 691;
static int check;
static int rnd(int n) {
  seed = (seed * 5173 + 849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

typedef struct {
  bool spikes;
  int limit, n;
} Trap;

static Trap traps[14];
static int spring(Trap *t, int x) {
  if (t->spikes) {
    if (++t->n == t->limit) t->n = 0;
    return t->n < 2 && x < 8 ? 5 : 0;
  }
  if (x == 0) t->n = t->limit;
  if (!t->n || x < 12) return 0;
  t->n--;
  return 2;
}

int run(void) {
  for (int i = 0; i < 14; i++) {
    int n = i & 1 ? 3 + rnd(9) : 1 + rnd(4);
    traps[i] = (Trap){i & 1, n, i & 1 ? 0 : n};
  }
  for (int t = 0; t < 1200; t++) {
    int x = rnd(16), hurt = 0;
    for (int i = 0; i < 14; i++) hurt += spring(&traps[i], x);
    mix(hurt);
  }
  return check;
}
