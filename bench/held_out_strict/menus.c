/* The twin of menus.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 4050;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

typedef struct {
  float x, from;
  int to, frames, smooth, age, moves;
} Panel;

static Panel panels[10];
static void slide(Panel *p) {
  p->from = p->x;
  p->to = rnd(240);
  p->frames = 10 + rnd(30);
  p->smooth = rnd(2);
  p->age = 0;
}

int run(void) {
  for (int i = 0; i < 10; i++) slide(&panels[i]);
  for (int f = 0; f < 700; f++) for (int i = 0; i < 10; i++) {
    Panel *p = &panels[i];
    p->age++;
    float t = (float)p->age / p->frames;
    p->x = p->from + (p->to - p->from) * (p->smooth ? t * t * (3 - 2 * t) : t * t);
    if (p->age == p->frames) {
      p->moves++;
      slide(p);
    }
    mix((int)p->x + p->moves);
  }
  return check;
}
