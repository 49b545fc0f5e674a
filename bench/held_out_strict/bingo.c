/* The twin of bingo.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1429;
static int check;
static int rnd(int n) {
  seed = (seed * 5173 + 849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

static uint8_t nums[6][5][5], marked[6][5][5], bag[75];
static bool mark(int c, int n) {
  int col = n / 15;
  for (int r = 0; r < 5; r++) if (nums[c][r][col] == n) {
    marked[c][r][col] = 1;
    bool across = true, down = true;
    for (int i = 0; i < 5; i++) {
      across &= marked[c][r][i];
      down &= marked[c][i][col];
    }
    return across || down;
  }
  return false;
}

static int game(void) {
  for (int k = 0; k < 6; k++) for (int r = 0; r < 5; r++) for (int c = 0; c < 5; c++) {
    nums[k][r][c] = c * 15 + r * 3 + rnd(3);
    marked[k][r][c] = 0;
  }
  for (int i = 0; i < 75; i++) bag[i] = i;
  for (int left = 75; left > 0; left--) {
    int k = rnd(left), n = bag[k];
    bag[k] = bag[left - 1];
    for (int c = 0; c < 6; c++) if (mark(c, n)) return left * 6 + c;
  }
  return 0;
}

int run(void) {
  for (int g = 0; g < 25; g++) mix(game());
  return check;
}
