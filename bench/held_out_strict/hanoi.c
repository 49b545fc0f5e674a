/* The twin of hanoi.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 3966;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static int posts[3][9], height[3];
static void shift(int from, int to) {
  int ring = posts[from][--height[from]];
  posts[to][height[to]++] = ring;
  mix(ring * height[to] + to);
}

static void solve(int n, int from, int to) {
  if (n == 0) return;
  int spare = 3 - from - to;
  solve(n - 1, from, spare);
  shift(from, to);
  solve(n - 1, spare, to);
}

int run(void) {
  for (int g = 0; g < 14; g++) {
    for (int i = 0; i < 9; i++) posts[0][i] = 100 - i * 10 + rnd(10);
    height[0] = 9;
    height[1] = 0;
    height[2] = 0;
    solve(9, 0, 1 + rnd(2));
  }
  return check;
}
