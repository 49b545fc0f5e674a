/* The twin of stamp.ce. */
#include <stdint.h>

static int seed = 8881;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static struct {uint32_t px[1200];} background, screen;
static uint8_t sprite[64];
int run(void) {
  int sum = 0;
  for (int i = 0; i < 1200; i++) background.px[i] = i & 7;
  for (int i = 0; i < 64; i++) sprite[i] = rnd(4);
  for (int frame = 0; frame < 50; frame++) {
    for (int i = 0; i < 1200; i++) screen.px[i] = background.px[i];
    for (int k = 0; k < 5; k++) {
      int left = rnd(32);
      for (int y = 0; y < 8; y++) for (int x = 0; x < 8; x++) {
        int c = sprite[y * 8 + x];
        if (c) screen.px[(k * 5 + y) * 40 + left + x] = c + 8;
      }
    }
    for (int i = frame; i < 1200; i += 41) sum = (sum * 31 + screen.px[i]) & 0xFFFFF;
  }
  return sum;
}
