/* The twin of footprints.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2056;
static int check;
static int rnd(int n) {
  seed = (seed * 5173 + 849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

static uint16_t seen[13][13];
int run(void) {
  int x = 0, y = 0;
  for (int n = 0; n < 6; n++) {
    int count = 0;
    for (int a = 0; a < 13; a++) for (int b = 0; b < 13; b++) seen[a][b] = 0;
    for (int i = 0; i < 500; i++) {
      int d = rnd(4);
      if (d == 0 && x < 6) x++;
      if (d == 1 && x > -6) x--;
      if (d == 2 && y < 6) y++;
      if (d == 3 && y > -6) y--;
      if (!seen[y + 6][x + 6]++) count++;
      mix(seen[y + 6][x + 6]);
    }
    mix(count);
  }
  return check;
}
