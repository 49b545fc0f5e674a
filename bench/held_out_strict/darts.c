/* The twin of darts.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1847;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum {SINGLE, DOUBLE, TREBLE};
static struct {
  int score, ring;
} throws[30];

static int ways(int left, int darts) {
  int total = 0;
  for (int i = 0; i < 30; i++) {
    if (throws[i].score == left && throws[i].ring == DOUBLE) total++;
    else if (darts > 1 && throws[i].score < left - 21) total += ways(left - throws[i].score, darts - 1);
  }
  return total;
}

int run(void) {
  for (int n = 0; n < 10; n++) for (int r = 0; r < 3; r++) {
    throws[n * 3 + r].score = (n + 11) * (r + 1);
    throws[n * 3 + r].ring = r;
  }
  for (int g = 0; g < 6; g++) mix(ways(40 + rnd(45), 3));
  return check;
}
