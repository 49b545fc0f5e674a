/* The twin of joust.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 3983;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum {PLAIN, HEAVY, WILD};
typedef struct {
  int school, skill, hp;
} Knight;

static Knight knights[12];
static int attack(Knight *k) {
  return k->school == WILD ? rnd(k->skill * 2 + 12) : k->skill + rnd(8);
}

static void hit(Knight *k, int n) {
  if (k->school == HEAVY) n = n > 4 ? n - 3 : 1;
  k->hp -= n;
}

static void bout(Knight *a, Knight *b) {
  a->hp = 60;
  b->hp = 60;
  while (a->hp > 0 && b->hp > 0) {
    hit(b, attack(a));
    if (b->hp > 0) hit(a, attack(b));
  }
  mix(a->hp - b->hp + 100);
}

int run(void) {
  for (int i = 0; i < 12; i++) knights[i] = (Knight){i % 3, 2 + rnd(5), 0};
  for (int r = 0; r < 12; r++) for (int i = 0; i < 12; i++) for (int j = 0; j < i; j++) bout(&knights[i], &knights[j]);
  return check;
}
