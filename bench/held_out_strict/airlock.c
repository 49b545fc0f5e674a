/* The twin of airlock.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 3474;
static int check;
static int rnd(int n) {
  seed = (seed * 5173 + 849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

typedef struct {
  int a, b;
  bool open;
} Hatch;

static Hatch hatches[20];
static float air[14];
static int crew[14];
int run(void) {
  for (int i = 0; i < 14; i++) {
    air[i] = 100;
    crew[i] = rnd(3);
  }
  for (int i = 0; i < 20; i++) hatches[i] = (Hatch){i % 14, rnd(14), true};
  for (int t = 0; t < 420; t++) {
    hatches[rnd(20)].open ^= 1;
    air[0] = 120;
    for (int i = 0; i < 20; i++) {
      Hatch *h = &hatches[i];
      if (!h->open) continue;
      float moved = (air[h->a] - air[h->b]) * 0.1f;
      air[h->a] -= moved;
      air[h->b] += moved;
    }
    for (int i = 0; i < 14; i++) {
      air[i] -= crew[i] * 0.25f;
      if (air[i] < 0) air[i] = 0;
    }
    mix((int)air[rnd(14)]);
  }
  return check;
}
