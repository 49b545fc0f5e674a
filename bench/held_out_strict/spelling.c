/* The twin of spelling.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2286;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

static const char SPELLS[6][7] = {"fire", "frost", "heal", "haste", "shield", "spark"};
static const int LEN[6] = {4, 5, 4, 5, 6, 5};
static int distance(const char *a, int n, const char *b, int m) {
  int row[7] = {0, 1, 2, 3, 4, 5, 6};
  for (int i = 0; i < n; i++) {
    int diag = row[0];
    row[0] = i + 1;
    for (int j = 0; j < m; j++) {
      int v = diag + (a[i] != b[j]);
      diag = row[j + 1];
      if (diag + 1 < v) v = diag + 1;
      if (row[j] + 1 < v) v = row[j] + 1;
      row[j + 1] = v;
    }
  }
  return row[m];
}

int run(void) {
  for (int t = 0; t < 90; t++) {
    char typed[7];
    int w = rnd(6), at = rnd(LEN[w]), best = 0, low = 99, sum = 0;
    for (int i = 0; i < 7; i++) typed[i] = SPELLS[w][i];
    typed[at] = 'a'+rnd(26);
    for (int s = 0; s < 6; s++) {
      int d = distance(typed, LEN[w], SPELLS[s], LEN[s]);
      sum += d;
      if (d < low) {
        low = d;
        best = s;
      }
    }
    mix(best * 100 + sum);
  }
  return check;
}
