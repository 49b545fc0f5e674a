/* The twin of beaver_dam.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1867;
static int check;

static int rnd(int n) {
  seed = (seed * 3989 + 727) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { COLS = 12, ROWS = 7, DAM = 8 };
enum { GNAW, HAUL, BUILD };
typedef struct { int job, row; float progress, teeth, x; } Beaver;

static float ground[ROWS][COLS], water[ROWS][COLS], spilled;
static Beaver beavers[4];

static float level(int x, int y) { return ground[y][x] + water[y][x]; }

static void flow(int x, int y, int dx, int dy) {
  float *from = &water[y][x], *to = &water[y + dy][x + dx];
  int sixteenths = (int)((level(x, y) - level(x + dx, y + dy)) * 4);
  float amount = sixteenths * 0.0625f;
  if (sixteenths > 0) {
    if (amount > *from) amount = *from;
  } else if (amount < -*to) amount = -*to;
  *from -= amount;
  *to += amount;
}

static void work(Beaver *b) {
  if (b->job == GNAW) {
    b->progress += b->teeth;
    if (b->progress >= 6) {
      b->job = HAUL;
      b->x = 0;
    }
  } else if (b->job == HAUL) {
    b->x += water[b->row][(int)b->x] > 1 ? 1 : 0.5f;
    if (b->x >= DAM) b->job = BUILD;
  } else {
    int lowest = 0;
    for (int y = 1; y < ROWS; y++)
      if (ground[y][DAM] < ground[lowest][DAM]) lowest = y;
    ground[lowest][DAM] += 0.75f;
    b->job = GNAW;
    b->progress = 0;
  }
}

static void tick(int t) {
  water[3][0] += t % 50 < 10 ? 4 : 2;
  for (int y = 0; y < ROWS; y++) {
    for (int x = 0; x < COLS; x++) {
      if (x + 1 < COLS) flow(x, y, 1, 0);
      if (y + 1 < ROWS) flow(x, y, 0, 1);
    }
    spilled += water[y][COLS - 1];
    water[y][COLS - 1] = 0;
  }
  for (int i = 0; i < 4; i++) work(&beavers[i]);
}

int run(void) {
  for (int y = 0; y < ROWS; y++)
    for (int x = 0; x < COLS; x++) ground[y][x] = abs(y - 3) + (COLS - x) / 3 + rnd(2);
  for (int i = 0; i < 4; i++) beavers[i] = (Beaver){GNAW, 1 + rnd(5), 0, 1 + i * 0.25f, 0};
  for (int t = 0; t < 160; t++) {
    tick(t);
    int pond = 0;
    for (int y = 0; y < ROWS; y++)
      for (int x = 0; x < COLS; x++) pond += water[y][x] >= 0.5f;
    mix(pond + (int)spilled);
  }
  return check;
}
