/* The twin of medians.ce. */

static int seed = 7847;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static int clean[400];
static int median(const int *from) {
  int w[5];
  for (int i = 0; i < 5; i++) {
    int j = i;
    for (; j > 0 && w[j - 1] > from[i]; j--) w[j] = w[j - 1];
    w[j] = from[i];
  }
  return w[2];
}

int run(void) {
  int sum = 0;
  int n = 400;
  for (int i = 0; i < 400; i++) clean[i] = (i & 63) + rnd(30);
  for (int pass = 0; pass < 6; pass++) {
    n -= 4;
    for (int i = 0; i < n; i++) clean[i] = median(clean + i);
    sum = (sum * 17 + clean[pass * 50]) & 0xFFFFF;
  }
  for (int i = 0; i < n; i++) sum = (sum * 17 + clean[i]) & 0xFFFFF;
  return sum;
}
