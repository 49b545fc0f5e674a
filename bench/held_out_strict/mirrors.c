/* The twin of mirrors.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 3823;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum {FLOOR, LEFT, RIGHT};
static uint8_t room[12][12];
static int trace(int y) {
  int x = 0, dx = 1, dy = 0, steps = 0;
  while (x >= 0 && y >= 0 && x < 12 && y < 12 && steps < 200) {
    int old = dx;
    if (room[y][x] == LEFT) {
      dx = dy;
      dy = old;
      room[y][x] = RIGHT;
    } else if (room[y][x] == RIGHT) {
      dx = -dy;
      dy = -old;
      room[y][x] = LEFT;
    }
    x += dx;
    y += dy;
    steps++;
  }
  return steps + x + y;
}

int run(void) {
  for (int y = 0; y < 12; y++) for (int x = 0; x < 12; x++) {
    int r = rnd(5);
    room[y][x] = r < 3 ? FLOOR : r - 2;
  }
  for (int i = 0; i < 600; i++) mix(trace(rnd(12)));
  return check;
}
