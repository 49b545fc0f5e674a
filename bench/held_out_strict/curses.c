/* The twin of curses.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 3831;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum {POISON, RAGE, BLESSING};
typedef struct {
  int name, turns, amount;
} Effect;

static Effect effects[32];
static void cast(Effect *e) {
  e->name = rnd(3);
  if (e->name == POISON) {
    e->turns = 5 + rnd(20);
    e->amount = 1 + rnd(3);
  } else if (e->name == RAGE) {
    e->turns = 5 + rnd(10);
    e->amount = 90 + rnd(40);
  } else {
    e->turns = 20;
    e->amount = rnd(8);
  }
}

int run(void) {
  int n = 0, hp = 500;
  for (int t = 0; t < 1300; t++) {
    int s = 40, kept = 0;
    if (rnd(2)) cast(&effects[n++]);
    for (int i = 0; i < n; i++) {
      if (effects[i].name == RAGE) s = s * effects[i].amount / 100;
      else if (effects[i].name == BLESSING) s += effects[i].amount;
    }
    mix(s + hp);
    for (int i = 0; i < n; i++) {
      if (effects[i].name == POISON) hp -= effects[i].amount;
      if (--effects[i].turns > 0) effects[kept++] = effects[i];
    }
    n = kept;
    if (hp <= 0) hp = 500;
  }
  return check;
}
