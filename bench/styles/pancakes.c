/* The twin of pancakes.ce. */

static int seed = 1373;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static int pile[40];
static void flip(int n) {
  for (int i = 0, j = n - 1; i < j; i++, j--) {
    int t = pile[i];
    pile[i] = pile[j];
    pile[j] = t;
  }
}

int run(void) {
  int sum = 0;
  for (int batch = 0; batch < 14; batch++) {
    for (int i = 0; i < 40; i++) pile[i] = rnd(999);
    for (int n = 40; n > 1; n--) {
      int big = 0;
      for (int i = 0; i < n; i++) {
        if (pile[i] > pile[big]) big = i;
      }
      flip(big + 1);
      flip(n);
      sum = (sum * 31 + big) & 0xFFFFF;
    }
    sum = (sum * 31 + pile[20]) & 0xFFFFF;
  }
  return sum;
}
