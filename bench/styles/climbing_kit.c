/* The twin of climbing_kit.ce. */
#include <stdint.h>

static int seed;
static int check;

static int roll(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void feed(int value) {
  check = (check * 31 + value) & 0xFFFFF;
}

enum { ITEMS = 22, MAX_LIMIT = 81 };
typedef struct { int code, weight, worth; } Item;
static Item shop[ITEMS];
static int16_t table[ITEMS + 1][MAX_LIMIT + 1];

static int best_kit(int limit, const Item **kit) {
  for (int i = 0; i < ITEMS; i++) {
    const Item *item = &shop[i];
    const int16_t *prev = table[i];
    int16_t *row = table[i + 1];
    for (int w = 0; w <= limit; w++) {
      int best = prev[w];
      if (item->weight <= w && prev[w - item->weight] + item->worth > best) best = prev[w - item->weight] + item->worth;
      row[w] = best;
    }
  }
  int count = 0;
  int room = limit;
  for (int i = ITEMS; i > 0; i--) {
    if (table[i][room] != table[i - 1][room]) {
      kit[count++] = &shop[i - 1];
      room -= shop[i - 1].weight;
    }
  }
  return count;
}

int run(void) {
  seed = 45051;
  check = 0;
  for (int trip = 0; trip < 10; trip++) {
    const Item *kit[ITEMS];
    for (int i = 0; i < ITEMS; i++) {
      shop[i].code = i;
      shop[i].weight = 2 + roll(14);
      shop[i].worth = 5 + roll(60);
    }
    int count = best_kit(45 + trip * 4, kit);
    for (int i = 0; i < count; i++) feed(kit[i]->code * 64 + kit[i]->worth);
  }
  return check;
}
