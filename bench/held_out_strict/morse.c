/* The twin of morse.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 594;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static const char CODE[26][5] = {[0] = ".-", [4] = ".", [7] = "....", [11] = ".-..", [14] = "---", [15] = ".--.", [18] = "...", [19] = "-"};
int run(void) {
  for (int m = 0; m < 300; m++) {
    char msg[16], taps[80];
    int n = 6 + rnd(10), len = 0, ticks = 0;
    for (int i = 0; i < n; i++) msg[i] = "aehlopst"[rnd(8)];
    for (int i = 0; i < n; i++) {
      if (i) taps[len++] = ' ';
      for (const char *p = CODE[msg[i] - 'a']; *p; p++) taps[len++] = *p;
    }
    for (int i = 0; i < len; i++) ticks += taps[i] == '.' ? 2 : taps[i] == '-' ? 4 : 3;
    mix(ticks);
  }
  return check;
}
