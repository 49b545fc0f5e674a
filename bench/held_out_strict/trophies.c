/* The twin of trophies.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1559;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

typedef struct {
  int goal, count;
} Trophy;

static Trophy listeners[5][18];
static int counts[5], points;
static void emit(int e, int amount) {
  for (int i = 0; i < counts[e]; i++) {
    Trophy *t = &listeners[e][i];
    t->count += amount;
    if (t->count >= t->goal) {
      t->count = 0;
      t->goal += 5;
      points += t->goal;
    }
  }
}

int run(void) {
  for (int i = 0; i < 18; i++) {
    int e = rnd(4);
    listeners[e][counts[e]++].goal = 10 + rnd(40);
  }
  for (int t = 0; t < 4000; t++) {
    int e = rnd(5);
    emit(e, 1 + rnd(4));
    mix(points);
  }
  return check;
}
