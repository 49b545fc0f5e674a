/* The twin of ringroad.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 124;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

typedef struct {
  int pos, speed, top;
} Car;

static Car cars[25];
static void drive(Car *c, Car *ahead) {
  int gap = ahead->pos - c->pos - 1;
  if (gap < 0) gap += 150;
  if (c->speed < c->top) c->speed++;
  if (c->speed > gap) c->speed = gap;
  if (c->speed > 0 && rnd(5) == 0) c->speed--;
}

int run(void) {
  for (int i = 0; i < 25; i++) cars[i] = (Car){i * 6, 0, i % 5 == 0 ? 3 : 5};
  for (int t = 0; t < 300; t++) {
    int stopped = 0;
    for (int i = 0; i < 25; i++) drive(&cars[i], &cars[i == 24 ? 0 : i + 1]);
    for (int i = 0; i < 25; i++) {
      cars[i].pos += cars[i].speed;
      if (cars[i].pos >= 150) cars[i].pos -= 150;
      stopped += cars[i].speed == 0;
    }
    mix(stopped + cars[0].pos);
  }
  return check;
}
