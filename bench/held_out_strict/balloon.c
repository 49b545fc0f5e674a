/* The twin of balloon.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 121;
static int check;
static int rnd(int n) {
  seed = (seed * 5173 + 849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

typedef struct {
  float y, vy, heat;
  int fuel, goal;
} Balloon;

static Balloon fleet[12];
static void fly(Balloon *b) {
  if (b->y + b->vy * 8 < b->goal && b->fuel > 0) {
    b->heat += 2;
    b->fuel--;
  }
  b->heat *= 0.97f;
  b->vy = (b->vy + (b->heat - 20) * 0.01f) * 0.95f;
  b->y += b->vy;
  if (b->y < 0) {
    b->y = 0;
    b->vy = 0;
    b->fuel += 40;
  }
}

int run(void) {
  for (int i = 0; i < 12; i++) fleet[i] = (Balloon){10, 0, 20, 300, 50 + rnd(100)};
  for (int t = 0; t < 600; t++) {
    for (int i = 0; i < 12; i++) fly(&fleet[i]);
    if (t % 20 == 0) for (int i = 0; i < 12; i++) mix((int)fleet[i].y + fleet[i].fuel);
  }
  return check;
}
