/* The twin of juggler.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 3588;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

static int iabs(int v) {
  return v < 0 ? -v : v;
}

typedef struct {
  int x, y, vx, vy;
} Ball;

static Ball balls[9];
static void toss(Ball *b) {
  b->x = rnd(3840);
  b->y = 0;
  b->vx = rnd(41) - 20;
  b->vy = 0;
}

int run(void) {
  int paddle = 1900, score = 0, drops = 0;
  for (int i = 0; i < 9; i++) toss(&balls[i]);
  for (int t = 0; t < 1000; t++) {
    Ball *low = balls;
    for (int i = 1; i < 9; i++) if (balls[i].vy > 0 && balls[i].y > low->y) low = &balls[i];
    int d = low->x - paddle;
    paddle += d > 90 ? 90 : d < -90 ? -90 : d;
    for (int i = 0; i < 9; i++) {
      Ball *b = &balls[i];
      b->vy += 2;
      b->x += b->vx;
      b->y += b->vy;
      if (b->x < 0 || b->x > 3840) b->vx = -b->vx;
      if (b->y < 2400) continue;
      if (iabs(b->x - paddle) < 400) {
        b->vy = -70 - rnd(30);
        b->y = 2399;
        score++;
      } else {
        drops++;
        toss(b);
      }
    }
    mix(score * 3 + drops + paddle);
  }
  return check;
}
