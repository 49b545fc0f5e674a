/* The twin of payroll.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 675;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

typedef struct {
  int shares, gold, mood;
} Pirate;

static Pirate crew[20];
int run(void) {
  int chest = 0;
  for (int i = 0; i < 20; i++) crew[i] = (Pirate){1 + rnd(4), 0, 50};
  for (int v = 0; v < 300; v++) {
    int shares = 1;
    chest += rnd(1800);
    int pot = chest;
    for (int i = 0; i < 20; i++) if (crew[i].mood > 20) shares += crew[i].shares;
    for (int i = 0; i < 20; i++) {
      Pirate *p = &crew[i];
      if (p->mood > 20) {
        int cut = pot * p->shares / shares;
        p->gold += cut;
        chest -= cut;
        p->mood += cut > 30 ? 2 : -5;
      }
      p->gold -= p->gold / 10;
      if (++p->mood > 100) p->mood = 100;
    }
    mix(chest);
  }
  for (int i = 0; i < 20; i++) mix(crew[i].gold);
  return check;
}
