/* The twin of cliff_walkers.ce. */
#include <stdbool.h>
#include <stdint.h>

static unsigned seed = 8086;
static int rnd(int n) {
  seed = (seed * 4093 + 577) & 0xFFFF;
  return (seed >> 5) % n;
}

enum { W = 40, H = 24, TILE = 4, MOST = 20 };
typedef enum { FALL, WALK, DIG, BUILD } Job;
typedef struct { int x, dir, work; float y, speed; Job job; bool brolly, gone; } Walker;

static uint8_t land[H][W];
static Walker crowd[MOST];
static int count, saved, lost, dug;

static bool solid(int x, int y) {
  return land[y >> 2][x >> 2];
}

static void fall(Walker *w) {
  float most = w->brolly ? 1 : 3;
  w->speed += 0.25f;
  if (w->speed > most) w->speed = most;
  w->y += w->speed;
  int below = (int)w->y + 1;
  if (!solid(w->x, below)) return;
  w->y = (below & -TILE) - 1;
  if (w->speed >= 3 && rnd(3) == 0) {
    lost++;
    w->gone = true;
  }
  w->speed = 0;
  w->job = WALK;
}

static void walk(Walker *w) {
  int y = (int)w->y;
  if (!solid(w->x, y + 1)) w->job = FALL;
  else if (!solid(w->x + w->dir, y)) w->x += w->dir;
  else if (!solid(w->x + w->dir, y - TILE) && !solid(w->x, y - TILE)) {
    w->x += w->dir;
    w->y -= TILE;
  } else w->dir = -w->dir;
}

static void update(Walker *w) {
  if (w->job == FALL) fall(w);
  else if (w->job == WALK) walk(w);
  else if (--w->work <= 0) {
    uint8_t *under = &land[((int)w->y >> 2) + 1][w->x >> 2];
    if (w->job == BUILD) {
      if (!under[w->dir]) under[w->dir] = 1;
    } else if (*under == 1) {
      *under = 0;
      dug++;
    }
    w->job = WALK;
  }
  if (w->y >= (H - 2) * TILE && w->x > (W - 6) * TILE) {
    saved++;
    w->gone = true;
  }
}

static void give_order(void) {
  Walker *idle[MOST];
  int n = 0;
  for (int i = 0; i < count; i++)
    if (crowd[i].job == WALK) idle[n++] = &crowd[i];
  if (!n) return;
  Walker *w = idle[rnd(n)];
  w->job = rnd(3) == 0 ? BUILD : DIG;
  w->work = 12;
}

int run(void) {
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++)
      land[y][x] = x == 0 || x == W - 1 || y == 0 || y == H - 1 ? 2 : y % 6 == 4 ? rnd(12) == 0 : y % 6 == 5 && rnd(14) != 0;
  int check = 0;
  for (int frame = 0; frame < 1100; frame++) {
    if (frame % 16 == 0 && count < MOST)
      crowd[count++] = (Walker){.x = 20, .y = 8, .dir = 1, .job = FALL, .brolly = rnd(3) == 0};
    if (frame % 25 == 24) give_order();
    for (int i = 0; i < count; i++) update(&crowd[i]);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (crowd[i].gone) continue;
      if (kept != i) crowd[kept] = crowd[i];
      kept++;
    }
    count = kept;
    if (frame % 8 == 0)
      for (int i = 0; i < count; i++) check = (check * 5 + crowd[i].x + (int)crowd[i].y) & 0xFFFFF;
  }
  return check + saved * 10000 + lost * 100 + dug;
}
