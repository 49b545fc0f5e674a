/* The twin of curling.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2083;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

typedef struct {
  float x, y, vx, vy;
  int spin;
} Stone;

static void slide(Stone *s) {
  s->x += s->vx;
  s->y += s->vy;
  s->vx += s->spin * 0.002f;
  s->vy = s->vy * 0.98f - 0.004f;
}

int run(void) {
  for (int e = 0; e < 14; e++) for (int i = 0; i < 8; i++) {
    Stone s = {60, 0, 0, 2 + rnd(100) / 100.0f, 0};
    s.spin = rnd(3) - 1;
    while (s.vy > 0.1f) slide(&s);
    float dx = s.x - 60, dy = s.y - 110;
    mix((int)(dx * dx + dy * dy));
  }
  return check;
}
