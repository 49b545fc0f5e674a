/* The twin of peloton.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1768;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

static const int POINTS[5] = {25, 18, 12, 8, 4};
static int climb[24], total[24], points[24], times[24], order[24];
static void rank(const int key[]) {
  for (int i = 0; i < 24; i++) {
    int j = i;
    for (; j > 0 && key[order[j - 1]] > key[i]; j--) order[j] = order[j - 1];
    order[j] = i;
  }
}

int run(void) {
  for (int i = 0; i < 24; i++) climb[i] = rnd(30);
  for (int s = 0; s < 70; s++) {
    int hills = rnd(4);
    for (int i = 0; i < 24; i++) {
      times[i] = 900 + hills * (30 - climb[i]) + rnd(90);
      total[i] += times[i];
    }
    rank(times);
    for (int i = 0; i < 5; i++) points[order[i]] += POINTS[i];
    rank(total);
    for (int i = 0; i < 10; i++) mix(order[i] + points[order[i]]);
  }
  return check;
}
