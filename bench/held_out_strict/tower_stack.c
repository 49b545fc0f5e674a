/* The twin of tower_stack.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <math.h>

static int seed = 2016;
static int check;

static int rnd(int n) {
  seed = (seed * 8761 + 1999) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

typedef struct { float x, w; } Slab;
typedef struct { float x, y, vx, vy; } Scrap;

static Slab tower[128];
static Scrap scraps[16];
static float x, width, speed, aim, camera;
static int height, scrap_count, dir, perfects;

static void next_slab(void) {
  dir = height & 1 ? -1 : 1;
  x = dir == 1 ? 20 : 220 - width;
  speed = 2 + height / 3 * 0.25f;
  aim = tower[height - 1].x + (rnd(13) - 6);
}

static void new_game(void) {
  width = 80;
  tower[0] = (Slab){80, 80};
  height = 1;
  camera = 0;
  perfects = 0;
  next_slab();
}

static bool topples(void) {
  float sum = 0;
  for (int i = height / 2; i < height; i++) sum += tower[i].x + tower[i].w * 0.5f;
  return fabsf(sum / (height - height / 2) - 120) > 24;
}

static void drop(void) {
  const Slab *below = &tower[height - 1];
  float off = x - below->x;
  if (fabsf(off) <= 1.5f) {
    x = below->x;
    if (++perfects % 3 == 0) width += 2;
  } else {
    bool right = off > 0;
    scraps[scrap_count++] = (Scrap){right ? below->x + width : x, height * 8, right ? 0.5f : -0.5f, 0};
    width -= fabsf(off);
    if (!right) x = below->x;
  }
  tower[height++] = (Slab){x, width};
  mix((int)floorf(width * 4));
  if (width < 4 || topples()) new_game();
  else next_slab();
}

static void update(void) {
  x += dir > 0 ? speed : -speed;
  if (dir > 0 ? x >= aim : x <= aim) drop();
  if (camera < height * 8 - 60) camera += 0.5f;
  int kept = 0;
  for (int i = 0; i < scrap_count; i++) {
    Scrap *s = &scraps[i];
    s->vy -= 0.125f;
    s->x += s->vx;
    s->y += s->vy;
    if (s->y > camera - 80 && kept++ != i) scraps[kept - 1] = *s;
  }
  scrap_count = kept;
}

int run(void) {
  new_game();
  for (int frame = 0; frame < 6000; frame++) {
    update();
    if ((frame & 7) == 0) {
      float sum = camera;
      for (int i = 0; i < scrap_count; i++) sum += scraps[i].x;
      mix((int)floorf(sum));
    }
  }
  return check;
}
