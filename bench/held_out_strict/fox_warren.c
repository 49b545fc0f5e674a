/* The twin of fox_warren.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1972;
static int check;

static int rnd(int n) {
  seed = (seed * 661 + 12347) & 1048575;
  return ((seed >> 6) * n) >> 14;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

enum { W = 16, H = 12 };
enum { RABBIT, FOX };
typedef struct { uint8_t species, x, y; int8_t energy; } Animal;

static const int START[2] = {8, 30};
static uint8_t grass[H][W];
static Animal animals[84];
static int count, born;

static Animal make(int species, int x, int y) { return (Animal){species, x, y, START[species]}; }

static void feed(Animal *me) {
  if (me->species == RABBIT) {
    if (grass[me->y][me->x] < 3) return;
    me->energy += grass[me->y][me->x];
    grass[me->y][me->x] = 0;
    return;
  }
  for (Animal *a = animals; a < animals + count; a++)
    if (a->species == RABBIT && a->energy > 0 && a->x == me->x && abs(a->y - me->y) <= 1) {
      a->energy = 0;
      me->energy += 5;
      return;
    }
}

static void live(Animal *a) {
  if (a->energy <= 0) return;
  a->x = (a->x + rnd(3) - 1) & (W - 1);
  int y = a->y + rnd(3) - 1;
  a->y = y < 0 ? H - 1 : y == H ? 0 : y;
  a->energy--;
  feed(a);
  if (a->energy > START[a->species] * 2 && count + born < 80) {
    a->energy >>= 1;
    animals[count + born++] = make(a->species, a->x, a->y);
  }
}

static int population(int species) {
  int n = 0;
  for (int i = 0; i < count; i++) n += animals[i].species == species;
  return n;
}

static void season(void) {
  for (int i = 0; i < 30; i++) {
    int x = rnd(W), y = rnd(H);
    grass[y][x] = min(6, grass[y][x] + 2);
  }
  born = 0;
  for (int i = 0; i < count; i++) live(&animals[i]);
  int kept = 0;
  for (int i = 0; i < count + born; i++)
    if (animals[i].energy > 0) animals[kept++] = animals[i];
  count = kept;
  int rabbits = population(RABBIT), foxes = population(FOX);
  if (rabbits < 4) animals[count++] = make(RABBIT, rnd(W), 0);
  if (foxes < 2) animals[count++] = make(FOX, rnd(W), 0);
  mix(rabbits * 64 + foxes);
}

int run(void) {
  for (int y = 0; y < H; y++)
    for (int x = 0; x < W; x++) grass[y][x] = rnd(7);
  for (count = 0; count < 30; count++) {
    int x = rnd(W), y = rnd(H);
    animals[count] = make(count & 7 ? RABBIT : FOX, x, y);
  }
  for (int t = 0; t < 200; t++) season();
  return check;
}
