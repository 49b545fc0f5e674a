/* The twin of sheepdog_trial.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 6060;
static int check;

static int rnd(int n) {
  seed = (seed * 7321 + 911) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 17 + v) & 1048575;
}

enum { W = 24, H = 16, PEN_X = 21, PEN_Y = 8 };
enum { GRASS, BARE, BUSH };
typedef struct { int x, y, nerves, eaten; } Animal;

static uint8_t field[H][W];
static Animal sheep[12], dog;
static int count;

static int sign(int v) { return (v > 0) - (v < 0); }
static int dist(const Animal *a, int x, int y) { return abs(a->x - x) + abs(a->y - y); }

static bool step(Animal *a, int dx, int dy) {
  int nx = a->x + dx, ny = a->y + dy;
  if (nx < 0 || ny < 0 || nx >= W || ny >= H || field[ny][nx] == BUSH) return false;
  a->x = nx;
  a->y = ny;
  return true;
}

static void wander(Animal *a) {
  int dx = rnd(3) - 1, dy = rnd(3) - 1;
  step(a, dx, dy);
}

static void update_sheep(Animal *s) {
  if (dist(s, dog.x, dog.y) <= s->nerves) {
    if (!step(s, sign(s->x - dog.x), sign(s->y - dog.y))) wander(s);
  } else if (field[s->y][s->x] == GRASS) {
    field[s->y][s->x] = BARE;
    s->eaten++;
  } else if (rnd(4) == 0) wander(s);
}

static void update_dog(void) {
  const Animal *stray = sheep;
  for (int i = 1; i < count; i++)
    if (dist(&sheep[i], PEN_X, PEN_Y) > dist(stray, PEN_X, PEN_Y)) stray = &sheep[i];
  int tx = stray->x + sign(stray->x - PEN_X), ty = stray->y + sign(stray->y - PEN_Y);
  for (int i = 0; i < 2; i++)
    if (!step(&dog, sign(tx - dog.x), sign(ty - dog.y))) wander(&dog);
}

static void trial(void) {
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) field[y][x] = rnd(16) == 0 ? BUSH : GRASS;
  dog.x = dog.y = 0;
  count = 12;
  for (int i = 0; i < count; i++) {
    int x = 3 + rnd(12), y = 2 + rnd(12);
    sheep[i] = (Animal){x, y, 3 + i % 3, 0};
  }
  for (int t = 0; t < 200 && count; t++) {
    update_dog();
    for (int i = 0; i < count; i++) update_sheep(&sheep[i]);
    int kept = 0;
    for (int i = 0; i < count; i++)
      if (dist(&sheep[i], PEN_X, PEN_Y) > 3) {
        if (kept != i) sheep[kept] = sheep[i];
        kept++;
      }
    count = kept;
    mix(dog.x + dog.y * W + count);
  }
  int eaten = 0;
  for (int i = 0; i < count; i++) eaten += sheep[i].eaten;
  mix(eaten);
}

int run(void) {
  for (int i = 0; i < 6; i++) trial();
  return check;
}
