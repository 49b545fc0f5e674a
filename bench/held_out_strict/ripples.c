/* The twin of ripples.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2694;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static float height[40], speed[40];
int run(void) {
  for (int i = 0; i < 40; i++) height[i] = 100;
  for (int t = 0; t < 180; t++) {
    if (t % 12 == 0) {
      int at = rnd(40);
      speed[at] += 3 + rnd(6);
    }
    for (int i = 0; i < 40; i++) {
      float pull = (100 - height[i]) * 0.02f;
      if (i > 0) pull += (height[i - 1] - height[i]) * 0.2f;
      if (i < 39) pull += (height[i + 1] - height[i]) * 0.2f;
      speed[i] = speed[i] * 0.98f + pull;
    }
    for (int i = 0; i < 40; i++) height[i] += speed[i];
    mix((int)(height[20] * 16));
  }
  return check;
}
