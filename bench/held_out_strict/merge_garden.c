/* The twin of merge_garden.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 333;
static int check;

static int rnd(int n) {
  seed = (seed * 10061 + 5003) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { SIDE = 6, PLOTS = SIDE * SIDE };
enum { EMPTY, PLANT, MOLE, SPADE, STONE };
typedef struct { uint8_t kind, tier, age; } Piece;

static Piece garden[PLOTS], upcoming[3];
static uint8_t found[PLOTS];
static int found_count, points;

static Piece next_piece(void) {
  int r = rnd(20);
  if (r < 2) return (Piece){r == 0 ? MOLE : SPADE, 0, 0};
  return (Piece){PLANT, r < 6 ? 2 : 1, 0};
}

static int beside(int i, int *out) {
  int n = 0, x = i % SIDE;
  if (i >= SIDE) out[n++] = i - SIDE;
  if (i + SIDE < PLOTS) out[n++] = i + SIDE;
  if (x > 0) out[n++] = i - 1;
  if (x < SIDE - 1) out[n++] = i + 1;
  return n;
}

static void spread(int i, int tier) {
  int near[4], n = beside(i, near);
  for (int k = 0; k < n; k++) {
    int j = near[k], f = 0;
    if (garden[j].tier != tier) continue;
    while (f < found_count && found[f] != j) f++;
    if (f < found_count) continue;
    found[found_count++] = j;
    spread(j, tier);
  }
}

static int patch(int start, int tier) {
  found[0] = start;
  found_count = 1;
  spread(start, tier);
  return found_count;
}

static void plant(int i, int tier) {
  for (; patch(i, tier) >= 3; tier++) {
    for (int f = 0; f < found_count; f++) garden[found[f]] = (Piece){EMPTY, 0, 0};
    points += found_count * tier * tier * 5;
  }
  garden[i] = (Piece){PLANT, tier, 0};
}

static void burrow(int i) {
  Piece mole = garden[i];
  int near[4], n = beside(i, near), exits = 0;
  for (int k = 0; k < n; k++)
    if (garden[near[k]].kind == EMPTY) near[exits++] = near[k];
  garden[i].kind = EMPTY;
  mole.age++;
  if (!exits || mole.age > 12) garden[i].kind = STONE;
  else garden[near[rnd(exits)]] = mole;
}

static int plots_of(int kind, uint8_t *out) {
  int n = 0;
  for (int i = 0; i < PLOTS; i++)
    if (garden[i].kind == kind) out[n++] = i;
  return n;
}

static bool turn(void) {
  uint8_t empty[PLOTS], moles[PLOTS];
  int empties = plots_of(EMPTY, empty);
  if (!empties) return false;
  Piece piece = upcoming[0];
  upcoming[0] = upcoming[1];
  upcoming[1] = upcoming[2];
  upcoming[2] = next_piece();
  if (piece.kind == PLANT) {
    int best = 0, largest = 0;
    for (int e = 0; e < empties; e++) {
      int size = patch(empty[e], piece.tier);
      if (size > largest) largest = size, best = empty[e];
    }
    plant(best, piece.tier);
  } else if (piece.kind == MOLE) garden[empty[rnd(empties)]] = piece;
  else
    for (int i = 0; i < PLOTS; i++)
      if (garden[i].kind == STONE) {
        garden[i].kind = EMPTY;
        break;
      }
  for (int m = 0, n = plots_of(MOLE, moles); m < n; m++) burrow(moles[m]);
  mix(points + empties);
  return true;
}

int run(void) {
  for (int game = 0; game < 3; game++) {
    for (int i = 0; i < PLOTS; i++) garden[i] = (Piece){EMPTY, 0, 0};
    for (int i = 0; i < 3; i++) upcoming[i] = next_piece();
    for (int n = 0; n < 120; n++)
      if (!turn()) break;
  }
  return check;
}
