/* The twin of barrel_stairs.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1981;
static int check;

static int rnd(int n) {
  seed = (seed * 5557 + 313) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

static inline int max(int a, int b) { return a > b ? a : b; }

static const char LEVEL[10][21] = {
  "....................",
  "#######H########H#..",
  ".......H........H...",
  "..#H######H#########",
  "...H......H.........",
  "######H########H##..",
  "......H........H....",
  "..##H######H########",
  "....H......H........",
  "####################",
};

enum { BARREL, FIRE, HAMMER };
typedef struct {
  uint8_t type;
  bool dead;
  int x, y;
  union { int dir, life, power; };
} Thing;
typedef struct { int x, y, jump, hammer; } Hero;

static Thing things[48];
static Hero hero = {16, 8, 0, 0};
static int count, score;

static int sign(int v) { return (v > 0) - (v < 0); }
static char tile(int x, int row) { return LEVEL[row][x >> 3]; }
static void add(int type, int x, int y, int value) { things[count++] = (Thing){type, false, x, y, {value}}; }

static void update_barrel(Thing *b) {
  char below = tile(b->x, b->y + 1);
  if (below == '.' || (below == 'H' && (b->x & 7) == 4 && rnd(3) == 0)) {
    b->y += 2;
    b->dir = -b->dir;
  }
  b->x += b->dir;
  if (b->x < 0 || b->x >= 160) {
    b->dead = true;
    if (b->y == 8 && rnd(3) == 0) add(FIRE, 150, 8, 200);
  }
}

static void update_fire(Thing *f) {
  f->x = max(0, min(159, f->x + rnd(3) - 1 + ((f->life & 3) == 0 ? sign(hero.x - f->x) : 0)));
  if (--f->life == 0) f->dead = true;
}

static bool danger(void) {
  for (const Thing *t = things; t < things + count; t++)
    if (t->type != HAMMER && t->y == hero.y && abs(t->x - hero.x) < 7) return true;
  return false;
}

static void update_hero(void) {
  int floor_number = hero.y >> 1;
  if (hero.hammer > 0) hero.hammer--;
  if (hero.jump > 0) hero.jump--;
  else if (danger() && rnd(4) > 0) hero.jump = 12;
  else if (tile(hero.x, hero.y) == 'H') {
    hero.y -= 2;
    if (hero.y == 0) {
      score += 1000;
      hero.x = 16;
      hero.y = 8;
    }
  } else {
    hero.x += floor_number & 1 ? -1 : 1;
    if (floor_number == 2 && hero.x > 150) hero.x = 100;
    if (floor_number == 3 && hero.x < 20) hero.x = 70;
    if (hero.x > 155 || hero.x < 4) hero.x = 80;
  }
}

static void touch(Thing *t) {
  if (t->y != hero.y || abs(t->x - hero.x) > 2) return;
  if (t->type == HAMMER) {
    hero.hammer = t->power;
    t->dead = true;
  } else if (hero.hammer > 0) {
    score += 300;
    t->dead = true;
  } else if (hero.jump > 0) score += 10;
  else hero = (Hero){16, 8, 0, 0};
}

int run(void) {
  for (int frame = 0; frame < 1700; frame++) {
    if (frame % 45 == 0) add(BARREL, 4, 0, 1);
    if (frame % 400 == 0) add(HAMMER, 20 + rnd(12), 6, 90);
    for (int i = 0, n = count; i < n; i++) {
      if (things[i].type == BARREL) update_barrel(&things[i]);
      else if (things[i].type == FIRE) update_fire(&things[i]);
    }
    update_hero();
    for (int i = 0; i < count; i++) touch(&things[i]);
    int kept = 0;
    for (int i = 0; i < count; i++)
      if (!things[i].dead) {
        if (kept != i) things[kept] = things[i];
        kept++;
      }
    count = kept;
    mix(hero.x + count + score);
  }
  return check;
}
