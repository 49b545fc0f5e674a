/* The twin of star_patrol.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1701;
static int check;

static int rnd(int n) {
  seed = (seed * 9973 + 1701) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int max(int a, int b) { return a > b ? a : b; }

enum { STAR, RAIDER, BASE };
typedef struct {
  uint8_t kind, x, y;
  union { int16_t shield, stock; };
} Object;
typedef struct { int count; Object objects[4]; } Quadrant;

static Quadrant galaxy[8][8];
static int energy, torpedoes, qx, qy, kills;

static int sign(int v) { return (v > 0) - (v < 0); }

static void make_object(Object *o) {
  int r = rnd(20), sector = rnd(64);
  o->x = sector & 7;
  o->y = sector >> 3;
  if (r < 5) o->kind = RAIDER, o->shield = 100 + rnd(200);
  else if (r == 5) o->kind = BASE, o->stock = 3;
  else o->kind = STAR;
}

static int count(const Quadrant *q, int what) {
  int n = 0;
  for (int i = 0; i < q->count; i++) n += q->objects[i].kind == what;
  return n;
}

static int scan(int what) {
  int best = -1, best_d = 99;
  for (int y = 0; y < 8; y++)
    for (int x = 0; x < 8; x++) {
      int d = max(abs(x - qx), abs(y - qy));
      if (d < best_d && count(&galaxy[y][x], what) > 0) best = y * 8 + x, best_d = d;
    }
  return best;
}

static void encounter(Object *o) {
  int range = 1 + abs(o->x - 4) + abs(o->y - 4);
  if (o->kind == RAIDER) {
    if (torpedoes > 0 && o->shield > 200) {
      torpedoes--;
      if (rnd(10) >= range) o->shield = 0;
    } else {
      energy -= 60;
      o->shield -= 400 / range;
    }
    if (o->shield <= 0) kills++;
    else energy -= o->shield / range;
  } else if (o->kind == BASE && energy < 1000) {
    energy = 3000;
    torpedoes = 6;
    o->stock--;
  }
}

static void patrol(void) {
  for (int y = 0; y < 8; y++)
    for (int x = 0; x < 8; x++) {
      Quadrant *q = &galaxy[y][x];
      q->count = 1 + rnd(4);
      for (int i = 0; i < q->count; i++) make_object(&q->objects[i]);
    }
  energy = 3000;
  torpedoes = 6;
  for (int day = 0; day < 150 && energy > 0; day++) {
    int goal = scan(energy < 1000 ? BASE : RAIDER);
    if (goal < 0) break;
    qx += sign((goal & 7) - qx);
    qy += sign((goal >> 3) - qy);
    energy -= 20;
    Quadrant *q = &galaxy[qy][qx];
    int kept = 0;
    for (int i = 0; i < q->count; i++) {
      Object *o = &q->objects[i];
      encounter(o);
      if (o->kind == STAR || (o->kind == BASE ? o->stock : o->shield) > 0) q->objects[kept++] = *o;
    }
    q->count = kept;
    mix(energy + kills);
  }
}

int run(void) {
  for (int mission = 0; mission < 6; mission++) patrol();
  return check;
}
