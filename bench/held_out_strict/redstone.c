/* The twin of redstone.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 534;
static int check;
static int rnd(int n) {
  seed = (seed * 1101 + 12345) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

enum {NOT, AND, XOR, LATCH, LEVER};
typedef struct Part {
  int type;
  struct Part *a;
  struct Part *b;
  bool on;
} Part;

static Part parts[50];
int run(void) {
  for (int i = 0; i < 50; i++) {
    Part *p = &parts[i];
    p->type = i < 6 ? LEVER : rnd(4);
    if (i < 6) continue;
    p->a = &parts[rnd(i)];
    if (p->type != NOT) p->b = &parts[rnd(i)];
  }
  for (int t = 0; t < 320; t++) {
    int lit = 0;
    parts[rnd(6)].on ^= 1;
    for (int i = 0; i < 50; i++) {
      Part *p = &parts[i];
      if (p->type == NOT) p->on = !p->a->on;
      else if (p->type == AND) p->on = p->a->on && p->b->on;
      else if (p->type == XOR) p->on = p->a->on != p->b->on;
      else if (p->type == LATCH && p->a->on) p->on = p->b->on;
      lit += p->on;
    }
    mix(lit);
  }
  return check;
}
