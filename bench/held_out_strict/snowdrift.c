/* The twin of snowdrift.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 469;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

typedef struct {
  int8_t x, y;
} Spot;

static Spot pending[1024];
static uint8_t snow[169];
static int drop(int x, int y) {
  int n = 0, topples = 0;
  pending[n++] = (Spot){x, y};
  while (n) {
    Spot p = pending[--n];
    if (p.x < 0 || p.y < 0 || p.x >= 13 || p.y >= 13) continue;
    int i = p.y * 13 + p.x;
    if (++snow[i] < 4) continue;
    snow[i] = 0;
    topples++;
    pending[n++] = (Spot){p.x - 1, p.y};
    pending[n++] = (Spot){p.x + 1, p.y};
    pending[n++] = (Spot){p.x, p.y - 1};
    pending[n++] = (Spot){p.x, p.y + 1};
  }
  return topples;
}

int run(void) {
  for (int t = 0; t < 620; t++) {
    int x = rnd(13);
    mix(drop(x, rnd(13)));
  }
  return check;
}
