/* The twin of satchel.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 3574;
static int check;
static int rnd(int n) {
  seed = (seed * 5173 + 849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

enum {BAG, COINS, GEM};
typedef struct Item {
  int kind, n;
  struct Item *items[3];
} Item;

static Item pool[121];
static int used;
static Item *loot(int depth) {
  int roll = rnd(10);
  Item *it = &pool[used++];
  if (depth == 0 || (depth < 4 && roll < 4)) {
    it->kind = BAG;
    for (int i = 0; i < 3; i++) it->items[i] = loot(depth + 1);
  } else if (roll < 7) {
    it->kind = COINS;
    it->n = rnd(60);
  } else {
    it->kind = GEM;
    it->n = 1 + rnd(9);
  }
  return it;
}

static int weight(Item *it) {
  if (it->kind != BAG) return it->kind == COINS ? it->n >> 3 : 1;
  int s = 2;
  for (int i = 0; i < 3; i++) s += weight(it->items[i]);
  return s;
}

static int worth(Item *it) {
  if (it->kind == COINS) return it->n;
  if (it->kind == GEM) return it->n * it->n * 5;
  int s = 0;
  for (int i = 0; i < 3; i++) s += worth(it->items[i]);
  return s;
}

int run(void) {
  for (int t = 0; t < 300; t++) {
    used = 0;
    Item *b = loot(0);
    mix(weight(b));
    mix(worth(b));
  }
  return check;
}
