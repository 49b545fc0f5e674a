/* The twin of magnet.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2772;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

typedef struct {
  float x, y;
  int value;
} Coin;

static Coin coins[30];
static void spawn(Coin *c) {
  c->x = rnd(240);
  c->y = rnd(160);
  c->value = 1 + rnd(5);
}

int run(void) {
  int hx = 120, hy = 80, purse = 0;
  for (int i = 0; i < 30; i++) spawn(&coins[i]);
  for (int t = 0; t < 400; t++) {
    if (++hx == 240) hx = 0;
    hy += rnd(7) - 3;
    hy = hy < 0 ? 0 : hy > 159 ? 159 : hy;
    for (int i = 0; i < 30; i++) {
      Coin *c = &coins[i];
      float dx = hx - c->x, dy = hy - c->y, d2 = dx * dx + dy * dy;
      if (d2 < 64) {
        purse += c->value;
        spawn(c);
      } else if (d2 < 3000) {
        c->x += dx * 30 / d2;
        c->y += dy * 30 / d2;
      }
    }
    mix(purse);
  }
  return check;
}
