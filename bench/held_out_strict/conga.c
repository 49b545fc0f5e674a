/* The twin of conga.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2670;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

static struct {
  int x, y;
} line[30];

int run(void) {
  int size = 1;
  line[0].x = 16;
  line[0].y = 16;
  for (int t = 0; t < 650; t++) {
    int x = (line[0].x + rnd(3) + 31) & 31, y = (line[0].y + rnd(3) + 31) & 31;
    for (int i = 0; i < size; i++) {
      int ox = line[i].x, oy = line[i].y;
      line[i].x = x;
      line[i].y = y;
      x = ox;
      y = oy;
    }
    if (size < 30 && rnd(4) == 0) {
      line[size].x = x;
      line[size++].y = y;
    }
    for (int n = 13; n < size; n++) if (line[n].x == line[0].x && line[n].y == line[0].y) size = n;
    mix(size + line[0].x);
  }
  return check;
}
