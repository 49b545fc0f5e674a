/* The twin of junk_ball.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <math.h>

static int seed = 2004;
static int check;

static int rnd(int n) {
  seed = (seed * 9349 + 2711) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

static inline int max(int a, int b) { return a > b ? a : b; }

enum { ROOM = 256, CELL = 32, CELLS = 8, ITEMS = 150 };
enum { PIN, COIN, ERASER, MUG, BOOK, CAT };
typedef struct { uint8_t name, size, x, y; } Item;
typedef struct { uint8_t count, items[11]; } Bucket;
typedef struct { float x, y, vx, vy, size; int coins; } Ball;

static const uint8_t SIZES[6] = {1, 2, 4, 7, 10, 14};
static Item items[ITEMS];
static Bucket buckets[CELLS][CELLS];
static Ball ball;

static int sign(float v) { return v > 0 ? 1 : v < 0 ? -1 : 0; }
static float limit(float v) { return v > 2 ? 2 : v < -2 ? -2 : v; }
static float gap(const Item *item) { return fabsf(item->x - ball.x) + fabsf(item->y - ball.y); }

static void scatter(void) {
  for (int y = 0; y < CELLS; y++)
    for (int x = 0; x < CELLS; x++) buckets[y][x].count = 0;
  for (int i = 0; i < ITEMS; i++) {
    int name = rnd(6), x = rnd(ROOM), y = rnd(ROOM);
    items[i] = (Item){name, SIZES[name], x, y};
    Bucket *b = &buckets[y / CELL][x / CELL];
    b->items[b->count++] = i;
  }
}

static int nearby(const Item **found) {
  int cx = (int)ball.x / CELL, cy = (int)ball.y / CELL, n = 0;
  for (int y = max(0, cy - 1); y <= min(CELLS - 1, cy + 1); y++)
    for (int x = max(0, cx - 1); x <= min(CELLS - 1, cx + 1); x++)
      for (int i = 0; i < buckets[y][x].count; i++) found[n++] = &items[buckets[y][x].items[i]];
  return n;
}

static void push(int dx, int dy) {
  ball.vx = limit(ball.vx + dx * 0.25f);
  ball.vy = limit(ball.vy + dy * 0.25f);
}

static void bump(const Item *item) {
  if (item->size < ball.size) {
    Bucket *b = &buckets[item->y / CELL][item->x / CELL];
    int kept = 0;
    for (int i = 0; i < b->count; i++)
      if (&items[b->items[i]] != item) b->items[kept++] = b->items[i];
    b->count = kept;
    ball.size += item->size * 0.125f;
    if (item->name == COIN) ball.coins++;
  } else {
    ball.vx = sign(ball.x - item->x) * 1.5f;
    ball.vy = sign(ball.y - item->y) * 1.5f;
  }
}

static void roll(void) {
  const Item *near[64], *snack = NULL;
  int n = nearby(near), touching = 0;
  for (int i = 0; i < n; i++)
    if (near[i]->size < ball.size && (!snack || gap(near[i]) < gap(snack))) snack = near[i];
  if (snack) push(sign(snack->x - ball.x), sign(snack->y - ball.y));
  else {
    int dx = rnd(3) - 1;
    push(dx, rnd(3) - 1);
  }
  if (ball.x + ball.vx < 0 || ball.x + ball.vx >= ROOM) ball.vx = -ball.vx;
  if (ball.y + ball.vy < 0 || ball.y + ball.vy >= ROOM) ball.vy = -ball.vy;
  ball.x += ball.vx;
  ball.y += ball.vy;
  for (int i = 0; i < n; i++)
    if (gap(near[i]) < (ball.size + near[i]->size) * 0.5f) near[touching++] = near[i];
  for (int i = 0; i < touching; i++) bump(near[i]);
}

int run(void) {
  for (int stage = 0; stage < 3; stage++) {
    scatter();
    ball = (Ball){128, 128, 0, 0, 5, 0};
    for (int t = 0; t < 500; t++) {
      roll();
      mix((int)ball.x + (int)ball.y + (int)(ball.size * 8) + ball.coins);
    }
  }
  return check;
}
