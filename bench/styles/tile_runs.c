/* The twin of tile_runs.ce. */
#include <stdint.h>

static int seed = 1256;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static uint8_t level[600];
static struct {int tile, count;} runs[600];
int run(void) {
  int sum = 0;
  for (int i = 0; i < 600; i++) level[i] = i >> 4;
  for (int edit = 0; edit < 35; edit++) {
    level[rnd(600)] = 99;
    int n = 0, i = 0;
    while (i < 600) {
      int start = i;
      while (i < 600 && level[i] == level[start]) i++;
      runs[n].tile = level[start];
      runs[n++].count = i - start;
    }
    i = 0;
    for (int r = 0; r < n; r++) for (int k = 0; k < runs[r].count; k++) level[i++] = runs[r].tile;
    sum = (sum * 37 + n) & 0xFFFFF;
  }
  for (int i = 0; i < 600; i++) sum = (sum * 37 + level[i]) & 0xFFFFF;
  return sum;
}
