/* The twin of scent.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 969;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

static int maps[2][14][18];
static const int dirs[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
int run(void) {
  int hx = 1, hy = 1;
  for (int t = 0; t < 60; t++) {
    int (*f)[18] = maps[t & 1];
    int (*n)[18] = maps[~t & 1];
    int row = 1 + rnd(12);
    f[row][1 + rnd(16)] += 4000;
    for (int y = 1; y < 13; y++) for (int x = 1; x < 17; x++) n[y][x] = (f[y][x] * 4 + f[y - 1][x] + f[y + 1][x] + f[y][x - 1] + f[y][x + 1]) >> 3;
    int bx = hx, by = hy;
    for (int d = 0; d < 4; d++) {
      int x = hx + dirs[d][0], y = hy + dirs[d][1];
      if (n[y][x] > n[by][bx]) {
        bx = x;
        by = y;
      }
    }
    hx = bx;
    hy = by;
    mix(hx + n[hy][hx]);
  }
  return check;
}
