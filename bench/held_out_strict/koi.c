/* The twin of koi.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2243;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

static int iabs(int v) {
  return v < 0 ? -v : v;
}

typedef struct {
  uint8_t genes[12];
  int faults;
} Fish;

static Fish pond[16], best[16];
static int prize[12];
static int judge(Fish *f) {
  f->faults = 0;
  for (int i = 0; i < 12; i++) f->faults += iabs(f->genes[i] - prize[i]);
  return f->faults;
}

int run(void) {
  for (int i = 0; i < 12; i++) prize[i] = rnd(4);
  for (int k = 0; k < 16; k++) {
    for (int i = 0; i < 12; i++) pond[k].genes[i] = rnd(4);
    judge(&pond[k]);
  }
  for (int g = 0; g < 70; g++) {
    int sum = 0;
    for (int i = 0; i < 16; i++) {
      int j = i;
      for (; j > 0 && best[j - 1].faults > pond[i].faults; j--) best[j] = best[j - 1];
      best[j] = pond[i];
    }
    for (int k = 0; k < 16; k++) {
      Fish *mum = &best[rnd(6)];
      Fish *dad = &best[rnd(6)];
      int cut = rnd(12), spot = rnd(12);
      for (int i = 0; i < 12; i++) pond[k].genes[i] = (i < cut ? mum : dad)->genes[i];
      pond[k].genes[spot] = rnd(4);
      sum += judge(&pond[k]);
    }
    mix(sum);
  }
  return check;
}
