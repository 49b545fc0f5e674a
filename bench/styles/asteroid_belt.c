/* The twin of asteroid_belt.ce. */
#include <math.h>
#include <stdbool.h>

static unsigned seed = 1979;
static int rnd(int n) {
  seed = (seed * 8121 + 28411) & 65535;
  return (seed >> 5) % n;
}

enum { WIDTH = 240, HEIGHT = 160 };
typedef struct { float x, y, vx, vy; int radius, life; } Sprite;

static const float HEADINGS[8][2] = {{1, 0},  {0.75f, 0.75f},   {0, 1},  {-0.75f, 0.75f},
                                     {-1, 0}, {-0.75f, -0.75f}, {0, -1}, {0.75f, -0.75f}};
static Sprite rocks[48], shots[8], ship = {120, 80, 0, 0, 4, 1};
static int rock_count, shot_count, score, crashes, wave, heading, shield;

static float wrap(float v, float size) {
  return v < 0 ? v + size : v >= size ? v - size : v;
}

static float limit(float v) {
  return v < -2 ? -2 : v > 2 ? 2 : v;
}

static void drift(Sprite *s) {
  s->x = wrap(s->x + s->vx, WIDTH);
  s->y = wrap(s->y + s->vy, HEIGHT);
}

static bool hits(const Sprite *a, const Sprite *b) {
  int reach = a->radius + b->radius;
  float dx = a->x - b->x;
  if (fabsf(dx) > reach) return false;
  float dy = a->y - b->y;
  return dx * dx + dy * dy < reach * reach;
}

static void shatter(Sprite *r) {
  r->life = 0;
  score += 240 / r->radius;
  if (r->radius <= 4) return;
  for (int i = 0; i < 2; i++) {
    float vx = r->vx + (rnd(9) - 4) * 0.25f;
    float vy = r->vy + (rnd(9) - 4) * 0.25f;
    rocks[rock_count++] = (Sprite){r->x, r->y, vx, vy, r->radius >> 1, 1};
  }
}

static void update_shot(Sprite *s) {
  drift(s);
  s->life--;
  for (Sprite *r = rocks; r < rocks + rock_count; r++)
    if (r->life && hits(s, r)) {
      shatter(r);
      s->life = 0;
      return;
    }
}

static void update_ship(unsigned frame) {
  if (frame % 10 == 0) heading = (heading + 1 + rnd(2)) & 7;
  const float *dir = HEADINGS[heading];
  if (frame % 45 == 0) {
    ship.vx = limit(ship.vx + dir[0] * 0.5f);
    ship.vy = limit(ship.vy + dir[1] * 0.5f);
  }
  if (frame % 8 == 0) shots[shot_count++] = (Sprite){ship.x, ship.y, dir[0] * 4, dir[1] * 4, 1, 26};
  drift(&ship);
  if (shield > 0) {
    shield--;
    return;
  }
  for (int i = 0; i < rock_count; i++)
    if (hits(&ship, &rocks[i])) {
      crashes++;
      shield = 60;
      return;
    }
}

static int sweep(Sprite *list, int count) {
  int kept = 0;
  for (int i = 0; i < count; i++) {
    if (!list[i].life) continue;
    if (kept != i) list[kept] = list[i];
    kept++;
  }
  return kept;
}

int run(void) {
  unsigned check = 0;
  for (unsigned frame = 0; frame < 1100; frame++) {
    if (rock_count < 4) {
      wave++;
      for (int i = 0; i < 4; i++) {
        int x = rnd(WIDTH);
        rocks[rock_count++] = (Sprite){x, 0, rnd(3) - 1, 1, 16, 1};
      }
    }
    update_ship(frame);
    for (int i = 0; i < rock_count; i++) drift(&rocks[i]);
    for (int i = 0; i < shot_count; i++) update_shot(&shots[i]);
    rock_count = sweep(rocks, rock_count);
    shot_count = sweep(shots, shot_count);
    if (frame % 20 == 0)
      for (int i = 0; i < rock_count; i++) check = (check * 7 + (int)(rocks[i].x + rocks[i].y)) % 1000003;
  }
  return check + score * 16 + crashes + wave;
}
