/* The twin of hive.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 3592;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

enum {LARVA, NURSE, FORAGER};
typedef struct {
  int job, age, span;
} Bee;

static Bee bees[96];
int run(void) {
  int n = 0, honey = 200;
  for (int d = 0; d < 220; d++) {
    int nurses = 0, kept = 0;
    for (int i = 0; i < n; i++) nurses += bees[i].job == NURSE;
    int eggs = 1 + nurses / 4;
    if (eggs > 3) eggs = 3;
    for (int i = 0; i < eggs; i++) bees[n++] = (Bee){LARVA, 0, 15 + rnd(15)};
    for (int i = 0; i < n; i++) {
      Bee *b = &bees[i];
      b->age++;
      if (b->job == LARVA) {
        honey--;
        if (b->age > 5) b->job = rnd(3) == 0 ? NURSE : FORAGER;
      } else if (b->job == FORAGER) {
        honey += rnd(3);
      }
      if (b->age < b->span) bees[kept++] = *b;
    }
    n = kept;
    mix(honey + n);
  }
  return check;
}
