/* The twin of picross.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2758;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

static uint8_t picture[100];
static int rate(const uint8_t *line, int stride) {
  int runs[5], n = 0, run = 0, slack = 11, sure = 0;
  for (int i = 0; i < 10; i++) {
    if (line[i * stride]) {
      run++;
    } else if (run) {
      runs[n++] = run;
      run = 0;
    }
  }
  if (run) runs[n++] = run;
  for (int i = 0; i < n; i++) slack -= runs[i] + 1;
  for (int i = 0; i < n; i++) if (runs[i] > slack) sure += runs[i] - slack;
  return sure * 8 + n;
}

int run(void) {
  for (int p = 0; p < 55; p++) {
    for (int i = 0; i < 100; i++) picture[i] = rnd(10) < 6;
    for (int i = 0; i < 10; i++) {
      mix(rate(&picture[i * 10], 1));
      mix(rate(&picture[i], 10));
    }
  }
  return check;
}
