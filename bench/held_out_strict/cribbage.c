/* The twin of cribbage.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1987;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

static int rank[5], suit[5];
static int fifteens(int i, int sum) {
  if (sum == 15) return 1;
  if (sum > 15 || i == 5) return 0;
  return fifteens(i + 1, sum + (rank[i] < 10 ? rank[i] : 10)) + fifteens(i + 1, sum);
}

int run(void) {
  for (int h = 0; h < 450; h++) {
    for (int i = 0; i < 5; i++) {
      rank[i] = 1 + rnd(13);
      suit[i] = rnd(4);
    }
    int points = 2 * fifteens(0, 0), same = 0;
    for (int i = 0; i < 5; i++) for (int j = 0; j < i; j++) if (rank[i] == rank[j]) points += 2;
    while (same < 5 && suit[same] == suit[0]) same++;
    mix(points + (same == 5 ? 5 : 0));
  }
  return check;
}
