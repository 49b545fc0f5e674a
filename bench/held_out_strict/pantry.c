/* The twin of pantry.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 88;
static int check;
static int rnd(int n) {
  seed = (seed * 5173 + 849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

enum {MEAT, ONION, SALT, FLOUR, APPLE};
typedef struct {
  int n, item[3], count[3];
} Recipe;

static const Recipe recipes[4] = {{3, {MEAT, ONION, SALT}, {2, 1, 1}}, {2, {FLOUR, APPLE}, {2, 3}}, {2, {FLOUR, SALT}, {3, 1}}, {3, {MEAT, APPLE, ONION}, {3, 1, 2}}};
static int pantry[5];
static bool cook(const Recipe *r) {
  for (int i = 0; i < r->n; i++) if (pantry[r->item[i]] < r->count[i]) return false;
  for (int i = 0; i < r->n; i++) pantry[r->item[i]] -= r->count[i];
  return true;
}

int run(void) {
  for (int t = 0; t < 2500; t++) {
    int g = rnd(5);
    pantry[g] += 1 + rnd(5);
    mix(cook(&recipes[rnd(4)]) ? t : 1);
  }
  for (int i = 0; i < 5; i++) mix(pantry[i]);
  return check;
}
