/* The twin of editor.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1713;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum {PAINT, MOVE, FLIP};
typedef struct {
  int type, a, b;
} Cmd;

static uint8_t tiles[16][16];
static Cmd history[60];
static int cx, cy;
static Cmd perform(Cmd c) {
  Cmd back = c;
  if (c.type == PAINT) {
    back.a = tiles[cy][cx];
    tiles[cy][cx] = c.a;
  } else if (c.type == MOVE) {
    back.a = cx;
    back.b = cy;
    cx = c.a;
    cy = c.b;
  } else {
    for (int i = 0; i < 8; i++) {
      int t = tiles[c.a][i];
      tiles[c.a][i] = tiles[c.a][15 - i];
      tiles[c.a][15 - i] = t;
    }
  }
  return back;
}

static Cmd input(void) {
  int r = rnd(10);
  if (r < 5) return (Cmd){PAINT, rnd(9), 0};
  int a = rnd(16);
  return r < 9 ? (Cmd){MOVE, a, rnd(16)} : (Cmd){FLIP, a, 0};
}

int run(void) {
  int n = 0;
  for (int t = 0; t < 4000; t++) {
    if (n >= 60 || (n > 0 && rnd(3) == 0)) perform(history[--n]);
    else history[n++] = perform(input());
    mix(tiles[cy][cx] + cx);
  }
  return check;
}
