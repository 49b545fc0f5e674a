/* The twin of knitting_rows.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 33653;
static int rnd(int n) {
  seed = (seed * 7549 + 15997) & 65535;
  return (seed * n) >> 16;
}

typedef struct { const char *name; int takes; const char *makes; } Stitch;
static const Stitch STITCHES[] = {
  {"k", 1, "v"}, {"p", 1, "-"}, {"yo", 0, "o"}, {"tog", 2, "/"}, {"inc", 1, "vv"}, {"cable", 4, "><><"}};
static const char *const INSTRUCTIONS[] = {
  "k2 * k2 p2", "p1 * k1 p1", "k3 * yo tog k2", "p2 * cable p2", "k1 inc * k4", "k1 tog * p3 k1", "* k6 p1",
  "k2 * tog yo p1 cable"};
static char rows[24][64];
static int sizes[24];

static int knit_row(char *row, const char *p, int left) {
  const Stitch *steps[16];
  int count = 0, edge = 0, span = 0;
  while (*p) {
    if (*p == ' ' || *p == '*') {
      if (*p++ == '*') edge = count;
      continue;
    }
    const Stitch *stitch = STITCHES;
    const char *rest;
    while (!(rest = after(p, stitch->name))) stitch++;
    for (int times = is_digit(*rest) ? to_number(rest) : 1; times--;) steps[count++] = stitch;
    for (p = rest; is_digit(*p);) p++;
  }
  char *out = row;
  for (int i = edge; i < count; i++) span += steps[i]->takes;
  for (int i = 0; i < edge; i++) left -= steps[i]->takes, out = put(out, steps[i]->makes);
  for (; left >= span; left -= span)
    for (int i = edge; i < count; i++) out = put(out, steps[i]->makes);
  for (; left > 0; left--) *out++ = 'v';
  *out = 0;
  return out - row;
}

static char wrong_side(char mark) {
  return mark == 'v' ? '-' : mark == '-' ? 'v' : mark;
}

static void turn(char *row, int size) {
  for (char *a = row, *b = row + size - 1; a <= b; a++, b--) {
    char first = wrong_side(*a), last = wrong_side(*b);
    *a = last;
    *b = first;
  }
}

static void knit_scarf(int cast_on) {
  int count = 1, yarn = 0, lace = 0;
  char line[64];
  memset(rows[0], 'v', cast_on);
  rows[0][cast_on] = 0;
  sizes[0] = cast_on;
  while (count < 24) {
    sizes[count] = knit_row(rows[count], PICK(INSTRUCTIONS), sizes[count - 1]);
    if (count % 2) turn(rows[count], sizes[count]);
    yarn += sizes[count++];
    if (rnd(12) == 0) count = count > 3 ? count - 2 : 1;
  }
  while (count--) {
    show(rows[count]);
    if (search(rows[count], "o")) lace++;
  }
  put(put_number(put(put_number(line, yarn), " stitches worked, "), lace), " rows of lace");
  show(line);
}

int run(void) {
  for (int scarf = 0; scarf < 18; scarf++) knit_scarf(26 + rnd(12));
  return check;
}
