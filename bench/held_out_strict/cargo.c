/* The twin of cargo.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2891;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static int mass[14], price[14], best[61];
int run(void) {
  for (int p = 0; p < 30; p++) {
    for (int i = 0; i < 14; i++) {
      mass[i] = 2 + rnd(14);
      price[i] = 10 + rnd(90);
    }
    for (int m = 0; m < 61; m++) best[m] = 0;
    for (int i = 0; i < 14; i++) for (int m = 60; m >= mass[i]; m--) {
      int v = best[m - mass[i]] + price[i];
      if (v > best[m]) best[m] = v;
    }
    mix(best[60]);
  }
  return check;
}
