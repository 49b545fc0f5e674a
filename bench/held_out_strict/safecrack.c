/* The twin of safecrack.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 1339;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

static uint8_t codes[216][3], left[216];
static int hint(const uint8_t *a, const uint8_t *b) {
  int s = 0;
  for (int i = 0; i < 3; i++) {
    if (a[i] == b[i]) s += 4;
    else if (a[i] == b[0] || a[i] == b[1] || a[i] == b[2]) s++;
  }
  return s;
}

int run(void) {
  for (int n = 0; n < 216; n++) {
    codes[n][0] = n % 6;
    codes[n][1] = n / 6 % 6;
    codes[n][2] = n / 36;
  }
  for (int s = 0; s < 22; s++) {
    int secret = rnd(216), n = 216, answer = 0;
    for (int i = 0; i < 216; i++) left[i] = i;
    while (answer != 12) {
      int g = left[rnd(n)], kept = 0;
      answer = hint(codes[g], codes[secret]);
      for (int i = 0; i < n; i++) if (hint(codes[g], codes[left[i]]) == answer) left[kept++] = left[i];
      n = kept;
      mix(n);
    }
  }
  return check;
}
