/* The twin of wifi.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2744;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static uint8_t walls[320], level[320];
static int queue[320], tail;
static void reach(int at, int to) {
  if (walls[to] || level[to]) return;
  level[to] = level[at] - 1;
  queue[tail++] = to;
}

int run(void) {
  for (int i = 0; i < 320; i++) walls[i] = rnd(10) < 2;
  for (int n = 0; n < 30; n++) {
    for (int i = 0; i < 320; i++) level[i] = 0;
    queue[0] = rnd(320);
    tail = 1;
    level[queue[0]] = 14;
    for (int h = 0; h < tail; h++) {
      int at = queue[h];
      if (level[at] == 1) continue;
      int x = at % 20, y = at / 20;
      if (x > 0) reach(at, at - 1);
      if (x < 19) reach(at, at + 1);
      if (y > 0) reach(at, at - 20);
      if (y < 15) reach(at, at + 20);
    }
    int sum = 0;
    for (int i = 0; i < 320; i++) sum += level[i];
    mix(sum);
  }
  return check;
}
