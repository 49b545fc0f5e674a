/* The twin of kegs.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1474;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

static int iabs(int v) {
  return v < 0 ? -v : v;
}

typedef struct {
  int x, y, range;
  bool gone;
} Keg;

static Keg kegs[28];
static int blow(Keg *k, int depth) {
  int score = depth;
  k->gone = true;
  for (int i = 0; i < 28; i++) if (!kegs[i].gone && iabs(kegs[i].x - k->x) + iabs(kegs[i].y - k->y) < k->range) score += blow(&kegs[i], depth + 1);
  return score;
}

int run(void) {
  for (int n = 0; n < 28; n++) {
    for (int i = 0; i < 28; i++) {
      kegs[i].x = rnd(240);
      kegs[i].y = rnd(160);
      kegs[i].range = 30 + rnd(40);
      kegs[i].gone = false;
    }
    for (int i = 0; i < 28; i++) if (!kegs[i].gone) mix(blow(&kegs[i], 1));
  }
  return check;
}
