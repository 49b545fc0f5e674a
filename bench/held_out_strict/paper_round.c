/* The twin of paper_round.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1985;
static int check;

static int rnd(int n) {
  seed = (seed * 10477 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 13 + v) & 1048575;
}

enum { HOUSE, DOG, DRAIN, BUNDLE };
typedef struct {
  int x;
  uint8_t what, lane, amount;
  bool subscriber, served;
} Object;
typedef struct { int x, fuse; } Paper;

static Object street[16];
static Paper papers[4];
static int objects, flying, distance, lane = 1, bag = 10, points, streak, crashes, cooldown;

static int sign(int v) { return (v > 0) - (v < 0); }

static void spawn(void) {
  Object *o = &street[objects++];
  int r = rnd(10);
  o->x = distance + 240;
  if (r < 5) {
    o->what = HOUSE;
    o->subscriber = rnd(3) != 0;
    o->served = false;
    return;
  }
  o->lane = rnd(3);
  if (r < 7) o->what = DOG, o->amount = 1 + rnd(2);
  else if (r < 9) o->what = DRAIN;
  else o->what = BUNDLE, o->amount = 4 + rnd(4);
}

static void steer(void) {
  for (const Object *o = street; o < street + objects; o++) {
    if (o->what == HOUSE || o->x <= distance || o->x >= distance + 40) continue;
    if (o->what == BUNDLE) {
      lane += sign(o->lane - lane);
      return;
    }
    if (o->lane == lane) {
      lane = lane == 2 ? 0 : lane + 1;
      return;
    }
  }
}

static void land(const Paper *p) {
  for (Object *o = street; o < street + objects; o++) {
    if (o->what != HOUSE || abs(o->x - p->x) >= 8) continue;
    if (!o->subscriber || o->served) break;
    o->served = true;
    streak++;
    points += 25 * (1 + streak / 3);
    return;
  }
  streak = 0;
}

static void tick(int frame) {
  distance += 2;
  if (distance % 24 == 0) spawn();
  if (frame % 6 == 0) steer();
  if (cooldown > 0) cooldown--;
  for (Object *o = street; o < street + objects; o++) {
    if (o->what == HOUSE) {
      if (o->subscriber && bag > 0 && cooldown == 0 && abs(o->x - distance - 30) < 3) {
        papers[flying++] = (Paper){distance, 7 + lane * 2 + rnd(3)};
        bag--;
        cooldown = 8;
      }
      continue;
    }
    if (o->what == DOG && o->x - distance < 80) o->x -= o->amount;
    if (o->lane == lane && abs(o->x - distance) < 3) {
      if (o->what == BUNDLE) bag += o->amount;
      else crashes++;
      o->x = -100;
    }
  }
  int kept = 0;
  for (Paper *p = papers; p < papers + flying; p++) {
    p->x += 3;
    if (--p->fuse == 0) land(p);
    else papers[kept++] = *p;
  }
  flying = kept;
  kept = 0;
  for (int i = 0; i < objects; i++)
    if (street[i].x > distance - 20) {
      if (kept != i) street[kept] = street[i];
      kept++;
    }
  objects = kept;
}

int run(void) {
  for (int f = 0; f < 1800; f++) {
    tick(f);
    mix(points + bag + crashes + lane);
  }
  return check;
}
