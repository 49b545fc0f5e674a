/* The twin of robots.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 437;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

enum {FORWARD, TURN, GRAB, SKIP};
static const int DX[4] = {1, 0, -1, 0}, DY[4] = {0, 1, 0, -1};
static int ore[64], ops[12], args[12];
static int trial(void) {
  int x = 0, y = 0, dir = 0, load = 0, pc = 0;
  for (int i = 0; i < 12; i++) {
    ops[i] = rnd(4);
    args[i] = 1 + rnd(3);
  }
  for (int t = 0; t < 150; t++) {
    int n = args[pc];
    if (ops[pc] == FORWARD) {
      x = (x + DX[dir] * n) & 7;
      y = (y + DY[dir] * n) & 7;
    } else if (ops[pc] == TURN) {
      dir = (dir + n) & 3;
    } else if (ops[pc] == GRAB) {
      int got = n < ore[y * 8 + x] ? n : ore[y * 8 + x];
      ore[y * 8 + x] -= got;
      load += got;
    } else if (load & 1) {
      pc += n;
    }
    if (++pc >= 12) pc -= 12;
  }
  return load * 64 + y * 8 + x;
}

int run(void) {
  for (int i = 0; i < 64; i++) ore[i] = rnd(30);
  for (int g = 0; g < 65; g++) mix(trial());
  return check;
}
