/* The twin of mancala.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1575;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

typedef struct {
  uint8_t p[14];
} Board;

static bool sow(Board *b, int at, int side) {
  int hand = b->p[at];
  b->p[at] = 0;
  while (hand > 0) {
    if (++at == 14) at = 0;
    if (at == 13 - side * 7) continue;
    b->p[at]++;
    hand--;
  }
  return at == 6 + side * 7;
}

static int choose(Board *b, int side) {
  int best = -1, top = -1;
  for (int i = 0; i < 6; i++) {
    if (!b->p[side * 7 + i]) continue;
    Board c = *b;
    int s = sow(&c, side * 7 + i, side) ? 3 : 0;
    s += c.p[6 + side * 7] + rnd(3);
    if (s > top) {
      top = s;
      best = side * 7 + i;
    }
  }
  return best;
}

int run(void) {
  for (int g = 0; g < 25; g++) {
    Board b = {{4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0}};
    int side = 0, pit;
    while ((pit = choose(&b, side)) >= 0) if (!sow(&b, pit, side)) side = 1 - side;
    mix(b.p[6] * 50 + b.p[13]);
  }
  return check;
}
