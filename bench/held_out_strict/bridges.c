/* The twin of bridges.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 391;
static int check;
static int rnd(int n) {
  seed = (seed * 3677 + 7001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static int iabs(int v) {
  return v < 0 ? -v : v;
}

typedef struct {
  uint8_t a, b;
  int16_t len;
} Span;

static Span spans[55];
static int parent[11], xs[11], ys[11];
static int root(int i) {
  if (parent[i] != i) parent[i] = root(parent[i]);
  return parent[i];
}

int run(void) {
  for (int m = 0; m < 50; m++) {
    int n = 0, cost = 0;
    for (int i = 0; i < 11; i++) {
      xs[i] = rnd(200);
      ys[i] = rnd(140);
      parent[i] = i;
    }
    for (int a = 0; a < 11; a++) for (int b = 0; b < a; b++) {
      Span s = {a, b, iabs(xs[a] - xs[b]) + iabs(ys[a] - ys[b])};
      int j = n++;
      for (; j > 0 && spans[j - 1].len > s.len; j--) spans[j] = spans[j - 1];
      spans[j] = s;
    }
    for (int i = 0; i < n; i++) {
      int p = root(spans[i].a), q = root(spans[i].b);
      if (p != q) {
        parent[p] = q;
        cost += spans[i].len;
      }
    }
    mix(cost);
  }
  return check;
}
