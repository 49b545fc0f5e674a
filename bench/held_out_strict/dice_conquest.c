/* The twin of dice_conquest.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 52001;
static int check;

static int rnd(int n) {
  seed = (seed * 797 + 40503) & 1048575;
  return ((seed >> 6) * n) >> 14;
}

static void mix(int v) {
  check = (check * 41 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

static inline int max(int a, int b) { return a > b ? a : b; }

enum { COLS = 6, ROWS = 5, LANDS = COLS * ROWS };
typedef struct Land {
  int id, owner, troops, border_count;
  struct Land *borders[4];
} Land;

static Land lands[LANDS];

static void make_map(void) {
  for (int y = 0, i = 0; y < ROWS; y++)
    for (int x = 0; x < COLS; x++, i++) {
      Land *l = &lands[i];
      l->id = i;
      l->owner = rnd(3);
      l->troops = 1 + rnd(3);
      l->border_count = 0;
      if (x > 0) l->borders[l->border_count++] = l - 1;
      if (x < COLS - 1) l->borders[l->border_count++] = l + 1;
      if (y > 0) l->borders[l->border_count++] = l - COLS;
      if (y < ROWS - 1) l->borders[l->border_count++] = l + COLS;
    }
}

static void throw_dice(int *dice, int count) {
  for (int i = 0; i < count; i++) {
    int die = 1 + rnd(6), j = i;
    for (; j > 0 && dice[j - 1] < die; j--) dice[j] = dice[j - 1];
    dice[j] = die;
  }
}

static void battle(Land *from, Land *to) {
  while (from->troops > 1 && to->troops > 0) {
    int attack[3], defence[2], a = min(3, from->troops - 1), d = min(2, to->troops);
    throw_dice(attack, a);
    throw_dice(defence, d);
    for (int i = 0; i < min(a, d); i++) {
      if (attack[i] > defence[i]) to->troops--;
      else from->troops--;
    }
  }
  if (to->troops == 0) {
    to->owner = from->owner;
    to->troops = from->troops - 1;
    from->troops = 1;
  }
  mix(to->id + to->troops);
}

static void take_turn(int general) {
  Land *mine[LANDS], *front[LANDS];
  int owned = 0, fronts = 0;
  for (Land *l = lands; l < lands + LANDS; l++) {
    if (l->owner != general) continue;
    mine[owned++] = l;
    for (int b = 0; b < l->border_count; b++)
      if (l->borders[b]->owner != general) {
        front[fronts++] = l;
        break;
      }
  }
  if (!fronts) return;
  for (int n = max(3, owned / 3); n > 0; n--) front[rnd(fronts)]->troops++;
  for (int i = 0; i < fronts; i++) {
    Land *l = front[i], *weakest = NULL;
    for (int b = 0; b < l->border_count; b++) {
      Land *e = l->borders[b];
      if (e->owner != general && (!weakest || e->troops < weakest->troops)) weakest = e;
    }
    if (weakest && l->troops > weakest->troops + (general & 1)) battle(l, weakest);
  }
  int total = 0;
  for (int i = 0; i < owned; i++) total += mine[i]->troops;
  mix(total);
}

int run(void) {
  for (int war = 0; war < 10; war++) {
    make_map();
    for (int t = 0; t < 16; t++)
      for (int general = 0; general < 3; general++) take_turn(general);
  }
  return check;
}
