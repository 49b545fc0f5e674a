/* The twin of parking_jam.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1996;
static int check;

static int rnd(int n) {
  seed = (seed * 15013 + 77) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { ACROSS, DOWN };
typedef struct { int x, y, size, facing; } Car;
typedef struct { Car *car; int dir; } Option;

static Car cars[11], *lot[6][6];
static int count;

static bool vacant(unsigned x, unsigned y) { return x < 6 && y < 6 && !lot[y][x]; }

static void stamp(const Car *c, Car *value) {
  for (int i = 0; i < c->size; i++) {
    if (c->facing == ACROSS) lot[c->y][c->x + i] = value;
    else lot[c->y + i][c->x] = value;
  }
}

static bool vacant_at(const Car *c, int offset) {
  return c->facing == ACROSS ? vacant(c->x + offset, c->y) : vacant(c->x, c->y + offset);
}

static void slide(Car *c, int dir) {
  stamp(c, NULL);
  if (c->facing == ACROSS) c->x += dir;
  else c->y += dir;
  stamp(c, c);
}

static void park(int x, int y, int size, int facing) {
  Car *c = &cars[count];
  *c = (Car){x, y, size, facing};
  for (int i = 0; i < size; i++)
    if (!vacant_at(c, i)) return;
  stamp(c, c);
  count++;
}

static void make_puzzle(void) {
  for (int y = 0; y < 6; y++)
    for (int x = 0; x < 6; x++) lot[y][x] = NULL;
  count = 0;
  park(0, 2, 2, ACROSS);
  for (int tries = 0; tries < 60 && count < 11; tries++) {
    int spot = rnd(36), row = spot / 6, size = rnd(4) == 0 ? 3 : 2;
    park(spot % 6, row, size, row != 2 && rnd(2) == 0 ? ACROSS : DOWN);
  }
}

static int solve(void) {
  for (int moves = 0; moves < 150; moves++) {
    int x = cars[0].x + 2, n = 0;
    while (x < 6 && !lot[2][x]) x++;
    if (x == 6) return moves;
    Option options[22];
    for (Car *c = cars; c < cars + count; c++) {
      if (vacant_at(c, -1)) options[n++] = (Option){c, -1};
      if (vacant_at(c, c->size)) options[n++] = (Option){c, 1};
    }
    if (!n) break;
    const Option *choice = &options[rnd(n)];
    slide(choice->car, choice->dir);
  }
  return 999;
}

int run(void) {
  for (int puzzle = 0; puzzle < 14; puzzle++) {
    make_puzzle();
    mix(solve());
    for (int i = 0; i < count; i++) mix(cars[i].y * 6 + cars[i].x);
  }
  return check;
}
