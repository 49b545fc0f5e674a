/* The twin of town_zoning.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1989;
static int check;

static int rnd(int n) {
  seed = (seed * 941 + 52711) & 1048575;
  return ((seed >> 6) * n) >> 14;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

static inline int max(int a, int b) { return a > b ? a : b; }

enum { WIDTH = 14, HEIGHT = 10 };
enum { HOME, SHOP, WORKS, PARK, ROAD, EMPTY };
typedef struct {
  uint8_t zone;
  union { uint8_t level, trees; };
} Lot;

static Lot lots[WIDTH * HEIGHT];
static int funds = 400, demand[3];

static int appeal(const Lot *lot, const Lot *other) {
  switch (other->zone) {
  case ROAD: return 2;
  case PARK: return lot->zone == HOME ? other->trees : 0;
  case WORKS: return lot->zone == HOME ? -2 * other->level : 1;
  case HOME: return lot->zone == SHOP ? other->level : 0;
  default: return 0;
  }
}

static int census(int zone) {
  int sum = 0;
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    if (lots[i].zone == zone) sum += lots[i].level;
  return sum;
}

static void build(void) {
  Lot *lot = &lots[rnd(WIDTH * HEIGHT)];
  if (lot->zone != EMPTY || funds < 50) return;
  funds -= 50;
  if (rnd(6) == 0) {
    lot->zone = PARK;
    lot->trees = 1 + rnd(4);
    return;
  }
  int zone = HOME;
  for (int z = SHOP; z <= WORKS; z++)
    if (demand[z] > demand[zone]) zone = z;
  lot->zone = zone;
  lot->level = 1;
  demand[zone] -= 2;
}

static void month(void) {
  int homes = census(HOME), shops = census(SHOP), works = census(WORKS);
  demand[HOME] = 4 + shops + works - homes;
  demand[SHOP] = homes / 3 - shops;
  demand[WORKS] = homes * 2 / 3 - works;
  funds += 30 + homes + shops * 3 + works * 2;
  for (int i = 0; i < 4; i++) build();
  for (int cy = 0; cy < HEIGHT; cy++)
    for (int cx = 0; cx < WIDTH; cx++) {
      Lot *lot = &lots[cy * WIDTH + cx];
      if (lot->zone > WORKS) continue;
      int value = demand[lot->zone];
      for (int y = max(0, cy - 1); y <= min(HEIGHT - 1, cy + 1); y++)
        for (int x = max(0, cx - 1); x <= min(WIDTH - 1, cx + 1); x++)
          if (x != cx || y != cy) value += appeal(lot, &lots[y * WIDTH + x]);
      if (value > lot->level * 3 + rnd(10) && lot->level < 5) lot->level++;
      else if (value < -rnd(10) && lot->level > 0) lot->level--;
    }
  mix(funds + homes);
}

int run(void) {
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) lots[y * WIDTH + x].zone = x % 5 == 2 || y == 4 ? ROAD : EMPTY;
  for (int m = 0; m < 60; m++) month();
  return check;
}
