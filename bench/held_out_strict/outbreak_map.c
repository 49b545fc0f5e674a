/* The twin of outbreak_map.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 2008;
static int check;

static int rnd(int n) {
  seed = (seed * 877 + 90001) & 1048575;
  return ((seed >> 6) * n) >> 14;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { CITIES = 24 };
enum { MEDIC, PILOT, WARDEN };
typedef struct City { int cubes, link_count; struct City *links[4]; } City;
typedef struct { int job; City *city; int fuel; } Member;

static City cities[CITIES];
static Member team[3];
static int outbreaks;

static void build_world(void) {
  for (int i = 0; i < CITIES; i++) cities[i].cubes = cities[i].link_count = 0;
  for (int i = 0; i < CITIES; i++)
    for (int hop = 1; hop <= 5; hop += 4) {
      City *c = &cities[i], *other = &cities[i + hop < CITIES ? i + hop : i + hop - CITIES];
      c->links[c->link_count++] = other;
      other->links[other->link_count++] = c;
    }
  outbreaks = 0;
}

static bool guarded(const City *city) {
  for (int i = 0; i < 3; i++)
    if (team[i].job == WARDEN && team[i].city == city) return true;
  return false;
}

static void infect(City *first) {
  static City *pending[1 + CITIES * 4], *burst[CITIES];
  int tail = 1, bursts = 0;
  pending[0] = first;
  for (int head = 0; head < tail; head++) {
    City *city = pending[head];
    int i = 0;
    while (i < bursts && burst[i] != city) i++;
    if (i < bursts || guarded(city)) continue;
    if (city->cubes < 3) city->cubes++;
    else {
      outbreaks++;
      burst[bursts++] = city;
      for (i = 0; i < 4; i++) pending[tail++] = city->links[i];
    }
  }
}

static int danger(const City *city) {
  int sum = city->cubes * 4;
  for (int i = 0; i < 4; i++) sum += city->links[i]->cubes;
  return sum;
}

static City *worse(City *a, City *b) { return danger(b) > danger(a) ? b : a; }

static void act(Member *m) {
  if (m->city->cubes > 0) m->city->cubes = m->job == MEDIC ? 0 : m->city->cubes - 1;
  else if (m->job == PILOT && m->fuel > 0) {
    m->fuel--;
    City *worst = cities;
    for (int i = 1; i < CITIES; i++) worst = worse(worst, &cities[i]);
    m->city = worst;
  } else {
    City *worst = m->city->links[0];
    for (int i = 1; i < 4; i++) worst = worse(worst, m->city->links[i]);
    m->city = worst;
  }
}

static void campaign(void) {
  build_world();
  team[0] = (Member){MEDIC, &cities[0], 0};
  team[1] = (Member){PILOT, &cities[8], 6};
  team[2] = (Member){WARDEN, &cities[16], 0};
  for (int i = 0; i < 18; i++) infect(&cities[rnd(CITIES)]);
  for (int turn = 0; turn < 60 && outbreaks < 12; turn++) {
    Member *m = &team[turn % 3];
    for (int i = 0; i < 4; i++) act(m);
    for (int n = 2 + turn / 15; n > 0; n--) infect(&cities[rnd(CITIES)]);
    int cubes = 0;
    for (int i = 0; i < CITIES; i++) cubes += cities[i].cubes;
    mix(outbreaks + cubes);
  }
}

int run(void) {
  for (int game = 0; game < 16; game++) campaign();
  return check;
}
