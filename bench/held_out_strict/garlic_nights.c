/* The twin of garlic_nights.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 666;
static int check;

static int rnd(int n) {
  seed = (seed * 13005 + 8191) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { GARLIC, WHIP, WAND };
typedef struct { int type, every, damage, range; } Weapon;
typedef struct { int hp, slow, xp; } Kind;
typedef struct { int x, y, hp; const Kind *kind; } Monster;
typedef struct { int x, y, xp, born; } Gem;

static const Kind MONSTERS[3] = {{3, 1, 1}, {8, 2, 2}, {20, 3, 5}};
static Weapon weapons[3] = {{GARLIC, 12, 1, 20}, {WHIP, 25, 4, 50}, {WAND, 18, 5, 0}};
static struct { int x, y, dx, dy, xp, level, wounds; } hunter = {0, 0, 1, 0, 0, 1, 0};
static Monster horde[40];
static Gem gems[72];
static int frame, monsters, gem_count;

static int sign(int v) { return (v > 0) - (v < 0); }
static int dist2(int x, int y) { return (x - hunter.x) * (x - hunter.x) + (y - hunter.y) * (y - hunter.y); }

static void spawn(void) {
  Monster *m = &horde[monsters++];
  m->kind = &MONSTERS[rnd(3)];
  int along = rnd(240) - 120, edge = rnd(2) ? 120 : -120;
  if (rnd(2)) m->x = hunter.x + along, m->y = hunter.y + edge;
  else m->x = hunter.x + edge, m->y = hunter.y + along;
  m->hp = m->kind->hp + frame / 150;
}

static void fire(const Weapon *w) {
  Monster *end = horde + monsters;
  if (w->type == GARLIC) {
    for (Monster *m = horde; m < end; m++)
      if (dist2(m->x, m->y) < w->range * w->range) m->hp -= w->damage;
  } else if (w->type == WHIP) {
    for (Monster *m = horde; m < end; m++)
      if (abs(m->y - hunter.y) < 10 && abs(m->x - hunter.x) < w->range) m->hp -= w->damage;
  } else if (monsters) {
    Monster *nearest = horde;
    for (Monster *m = horde + 1; m < end; m++)
      if (dist2(m->x, m->y) < dist2(nearest->x, nearest->y)) nearest = m;
    nearest->hp -= w->damage;
  }
}

static bool collect(const Gem *g) {
  if (dist2(g->x, g->y) > 400) return frame - g->born < 200;
  hunter.xp += g->xp;
  if (hunter.xp >= hunter.level * 8) {
    hunter.xp = 0;
    hunter.level++;
    weapons[hunter.level % 3].damage++;
  }
  return false;
}

static void update(void) {
  if (frame % 40 == 0) hunter.dx = rnd(3) - 1, hunter.dy = rnd(3) - 1;
  if (!(frame & 1)) hunter.x += hunter.dx, hunter.y += hunter.dy;
  if (frame % 7 == 0 && monsters < 40) spawn();
  for (Monster *m = horde; m < horde + monsters; m++) {
    if (frame % m->kind->slow) continue;
    m->x += sign(hunter.x - m->x);
    m->y += sign(hunter.y - m->y);
    if (dist2(m->x, m->y) < 25) hunter.wounds++;
  }
  for (int i = 0; i < 3; i++)
    if (frame % weapons[i].every == 0) fire(&weapons[i]);
  int kept = 0;
  for (int i = 0; i < monsters; i++) {
    const Monster *m = &horde[i];
    if (m->hp <= 0) gems[gem_count++] = (Gem){m->x, m->y, m->kind->xp, frame};
    else if (kept++ != i) horde[kept - 1] = *m;
  }
  monsters = kept;
  kept = 0;
  for (int i = 0; i < gem_count; i++)
    if (collect(&gems[i]) && kept++ != i) gems[kept - 1] = gems[i];
  gem_count = kept;
}

int run(void) {
  for (; frame < 900; frame++) {
    update();
    mix(hunter.wounds + hunter.xp + monsters);
  }
  return check;
}
