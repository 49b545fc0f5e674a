/* The twin of cloud_hopper.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <math.h>

static int seed = 2009;
static int check;

static int rnd(int n) {
  seed = (seed * 12197 + 3571) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int max(int a, int b) { return a > b ? a : b; }

enum { SOLID, DRIFT, WISP, SPRING };
typedef struct {
  int kind;
  float x, y;
  union { float vx, boost; };
} Cloud;

static Cloud clouds[24];
static struct { float x, y, vx, vy; } bunny = {80, 0, 0, 6};
static int count, highest, scroll, falls;

static void add_cloud(void) {
  Cloud *c = &clouds[count++];
  highest += 14 + rnd(14);
  c->x = 20 + rnd(120);
  c->y = highest;
  int r = rnd(10);
  if (r < 2) c->kind = DRIFT, c->vx = (1 + rnd(4)) * 0.25f;
  else if (r < 4) c->kind = WISP;
  else if (r == 4) c->kind = SPRING, c->boost = 1.5f;
  else c->kind = SOLID;
}

static void remove_cloud(int at) {
  for (count--; at < count; at++) clouds[at] = clouds[at + 1];
}

static void steer(void) {
  float peak = bunny.vy > 0 ? bunny.y + bunny.vy * bunny.vy * 2 : bunny.y;
  int goal = count - 1;
  while (goal >= 0 && clouds[goal].y >= peak - 4) goal--;
  if (goal < 0) return;
  float gap = clouds[goal].x - bunny.x - bunny.vx * 4;
  if (gap > 0) {
    if ((bunny.vx += 0.5f) > 3) bunny.vx = 3;
  } else if (gap < 0 && (bunny.vx -= 0.5f) < -3) bunny.vx = -3;
}

static void move(void) {
  float before = bunny.y;
  bunny.vy -= 0.25f;
  bunny.x += bunny.vx;
  bunny.y += bunny.vy;
  if (bunny.vy >= 0) return;
  for (int i = 0; i < count; i++) {
    const Cloud *c = &clouds[i];
    if (before >= c->y && bunny.y < c->y && fabsf(c->x - bunny.x) < 14) {
      bunny.y = c->y;
      bunny.vy = c->kind == SPRING ? 6 * c->boost : 6;
      if (c->kind == WISP) remove_cloud(i);
      return;
    }
  }
}

int run(void) {
  for (int frame = 0; frame < 3000; frame++) {
    while (highest < scroll + 240) add_cloud();
    for (Cloud *c = clouds; c < clouds + count; c++) {
      if (c->kind != DRIFT) continue;
      c->x += c->vx;
      if (c->x < 10 || c->x > 150) c->vx = -c->vx;
    }
    steer();
    move();
    scroll = max(scroll, (int)floorf(bunny.y) - 100);
    if (clouds[0].y < scroll) remove_cloud(0);
    if (bunny.y < scroll) {
      falls++;
      bunny.vy = 8;
    }
    mix((int)floorf(bunny.x) + scroll / 10 + falls);
  }
  return check;
}
