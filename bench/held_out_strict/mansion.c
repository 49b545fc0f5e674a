/* The twin of mansion.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 2174;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

enum {ROOM, COLUMN, ROW};
typedef struct Node {
  int kind, at, area, visits;
  struct Node *low;
  struct Node *high;
} Node;

static Node pool[350];
static int used;
static Node *split(int x, int y, int w, int h) {
  Node *n = &pool[used++];
  if (w < 10 && h < 10) {
    n->kind = ROOM;
    n->area = w * h;
    n->visits = 0;
  } else if (w > h) {
    int cut = 3 + rnd(w - 6);
    n->kind = COLUMN;
    n->at = x + cut;
    n->low = split(x, y, cut, h);
    n->high = split(x + cut, y, w - cut, h);
  } else {
    int cut = 3 + rnd(h - 6);
    n->kind = ROW;
    n->at = y + cut;
    n->low = split(x, y, w, cut);
    n->high = split(x, y + cut, w, h - cut);
  }
  return n;
}

static Node *locate(Node *n, int x, int y) {
  if (n->kind == ROOM) return n;
  return locate((n->kind == COLUMN ? x : y) < n->at ? n->low : n->high, x, y);
}

int run(void) {
  for (int n = 0; n < 10; n++) {
    used = 0;
    Node *house = split(0, 0, 48, 32);
    for (int i = 0; i < 280; i++) {
      int x = rnd(48);
      Node *r = locate(house, x, rnd(32));
      r->visits++;
      mix(r->area + r->visits);
    }
  }
  return check;
}
