/* The twin of mine_route.ce. */
#include <stdint.h>
#include <stdbool.h>
#include <stddef.h>

static int seed = 8111;
static int rand(int n) {
  seed = (seed * 2053 + 12345) & 65535;
  return (seed * n) >> 16;
}

static int check;
static void tally(int value) {
  check = (check * 31 + value) & 0xFFFFF;
}

static uint8_t ore[48][40];
static int16_t best[48][40];
int run(void) {
  for (int y = 0; y < 48; y++) for (int x = 0; x < 40; x++) ore[y][x] = rand(10);
  for (int day = 0; day < 4; day++) {
    for (int x = 0; x < 40; x++) best[0][x] = ore[0][x];
    for (int y = 1; y < 48; y++) {
      for (int x = 0; x < 40; x++) {
        int from = best[y - 1][x];
        if (x > 0 && best[y - 1][x - 1] > from) from = best[y - 1][x - 1];
        if (x < 39 && best[y - 1][x + 1] > from) from = best[y - 1][x + 1];
        best[y][x] = from + ore[y][x];
      }
    }
    for (int x = 0; x < 40; x++) tally(best[47][x]);
    ore[rand(48)][20] = 50;
  }
  return check;
}
