/* The twin of villagers.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 304;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

enum {SLEEP, WORK, TAVERN};
typedef struct {
  int wake, x, home, shop, coins;
} Villager;

static Villager folk[16];
int run(void) {
  int minutes = 0;
  for (int i = 0; i < 16; i++) {
    folk[i].wake = 5 + rnd(4);
    folk[i].x = rnd(100);
    folk[i].home = rnd(100);
    folk[i].shop = rnd(100);
  }
  for (int t = 0; t < 800; t++) {
    minutes += 7;
    int hour = minutes / 60 % 24;
    for (int i = 0; i < 16; i++) {
      Villager *v = &folk[i];
      int doing = hour < v->wake || hour >= 22 ? SLEEP : hour < v->wake + 9 ? WORK : TAVERN;
      int goal = doing == SLEEP ? v->home : doing == WORK ? v->shop : 50;
      if (v->x != goal) v->x += goal > v->x ? 1 : -1;
      else if (doing == WORK) v->coins += 3;
      else if (doing == TAVERN && v->coins > 0) v->coins--;
    }
    mix(folk[t & 15].x + folk[t & 15].coins);
  }
  return check;
}
