/* The twin of radix_sort.ce. */
#include <stdint.h>

static int seed = 6025;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static uint16_t keys[300], buckets[16][300];
static void pass(int shift) {
  static int size[16];
  for (int i = 0; i < 300; i++) {
    int d = (keys[i] >> shift) & 15;
    buckets[d][size[d]++] = keys[i];
  }
  int n = 0;
  for (int d = 0; d < 16; d++) {
    for (int i = 0; i < size[d]; i++) keys[n++] = buckets[d][i];
    size[d] = 0;
  }
}

int run(void) {
  int sum = 0;
  for (int n = 0; n < 10; n++) {
    for (int i = 0; i < 300; i++) keys[i] = rnd(4096);
    pass(0);
    pass(4);
    pass(8);
    for (int i = 0; i < 300; i++) sum = (sum * 31 + keys[i]) & 0xFFFFF;
  }
  return sum;
}
