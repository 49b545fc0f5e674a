/* The twin of sushi.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1601;
static int check;
static int rnd(int n) {
  seed = (seed * 5173 + 849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

enum {NONE, TUNA, EEL, EGG};
static const int PRICE[4] = {0, 4, 6, 2};
typedef struct {
  int likes, hunger, chewing, bill;
} Diner;

static Diner seats[8];
static uint8_t belt[24];
static void seat(Diner *d) {
  d->likes = 1 + rnd(3);
  d->hunger = 2 + rnd(5);
  d->chewing = 0;
  d->bill = 0;
}

int run(void) {
  int turn = 0, till = 0;
  for (int i = 0; i < 8; i++) seat(&seats[i]);
  for (int t = 0; t < 1800; t++) {
    if (++turn == 24) turn = 0;
    belt[turn] = 1 + rnd(3);
    for (int i = 0; i < 8; i++) {
      Diner *d = &seats[i];
      int slot = turn + i * 3;
      if (slot >= 24) slot -= 24;
      if (d->chewing > 0) {
        d->chewing--;
      } else if (belt[slot] == d->likes) {
        d->bill += PRICE[belt[slot]];
        belt[slot] = NONE;
        d->chewing = 6;
        if (--d->hunger == 0) {
          till += d->bill;
          seat(d);
        }
      }
    }
    mix(till);
  }
  return check;
}
