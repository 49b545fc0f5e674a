/* The twin of sparse_farm.ce. */
#include <stdint.h>
#include <stdbool.h>
#include <stddef.h>

static int seed = 5882;
static int rand(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static int check;
static void mix(int value) {
  check = (check * 31 + value) & 0xFFFFF;
}

static uint8_t growth[10][13];
int run(void) {
  int planted = 0;
  for (int i = 0; i < 1500; i++) {
    int x = rand(12);
    int y = rand(10);
    if (!growth[y][x]) {
      growth[y][x] = 1;
      planted++;
      continue;
    }
    growth[y][x] += growth[y][x + 1] ? 2 : 1;
    if (growth[y][x] >= 6) {
      mix(x * 16 + y + growth[y][x]);
      growth[y][x] = 0;
      planted--;
    }
  }
  mix(planted);
  return check;
}
