/* The twin of snowball_fight.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1225;
static int check;

static int rnd(int n) {
  seed = (seed * 509 + 7777) & 1048575;
  return ((seed >> 6) * n) >> 14;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { LEFT, RIGHT };
enum { SCOOP, AIM, DUCK, DOWN };
typedef struct { int side, x, y, ammo, state, timer; } Kid;
typedef struct { int16_t x, y, vx; uint8_t side; bool lob; } Ball;

static Kid kids[8];
static Ball balls[48];
static uint8_t forts[10][15];
static int ball_count, hits[2];

static int sign(int v) { return (v > 0) - (v < 0); }

static void become(Kid *k, int state, int time) {
  k->state = state;
  k->timer = time;
}

static const Kid *target(const Kid *me) {
  const Kid *best = NULL;
  for (const Kid *k = kids; k < kids + 8; k++)
    if (k->side != me->side && k->state != DOWN && (!best || abs(k->y - me->y) < abs(best->y - me->y))) best = k;
  return best;
}

static void update(Kid *k) {
  k->timer--;
  switch (k->state) {
  case SCOOP:
    if (k->timer > 0) break;
    k->ammo = 3;
    become(k, AIM, 20);
    break;
  case AIM: {
    const Kid *t = target(k);
    if (t) k->y += sign(t->y - k->y);
    if (k->timer > 0) break;
    int y = k->y + rnd(9) - 4;
    balls[ball_count++] = (Ball){k->x, y, k->side == LEFT ? 4 : -4, k->side, rnd(3) == 0};
    if (--k->ammo == 0) become(k, SCOOP, 30);
    else become(k, DUCK, 5 + rnd(15));
    break;
  }
  case DUCK:
    if (k->timer <= 0) become(k, AIM, 8 + rnd(8));
    break;
  case DOWN:
    if (k->timer > 0) break;
    k->y = 8 + rnd(144);
    become(k, SCOOP, 10);
  }
}

static bool fly(Ball *b) {
  b->x += b->vx;
  if (b->x < 0 || b->x >= 240) return false;
  uint8_t *fort = &forts[b->y >> 4][b->x >> 4];
  if (!b->lob && *fort) {
    --*fort;
    return false;
  }
  for (Kid *k = kids; k < kids + 8; k++)
    if (k->side != b->side && abs(k->x - b->x) < 4 && abs(k->y - b->y) < 6) {
      if (k->state == DUCK || k->state == DOWN) return true;
      become(k, DOWN, 40);
      hits[b->side]++;
      return false;
    }
  return true;
}

int run(void) {
  for (int row = 0; row < 10; row++)
    for (int col = 0; col < 15; col++) forts[row][col] = col == 4 || col == 10 ? rnd(8) : 0;
  for (int i = 0; i < 8; i++) {
    kids[i] = (Kid){.side = i & 1, .x = (i & 1) * 190 + 10 + i * 3, .y = 8 + rnd(144)};
    become(&kids[i], SCOOP, rnd(30));
  }
  for (int frame = 0; frame < 1200; frame++) {
    for (int i = 0; i < 8; i++) update(&kids[i]);
    int kept = 0;
    for (int i = 0; i < ball_count; i++)
      if (fly(&balls[i])) balls[kept++] = balls[i];
    ball_count = kept;
    mix(hits[LEFT] * 3 + hits[RIGHT] + ball_count + kids[frame & 7].y);
  }
  return check;
}
