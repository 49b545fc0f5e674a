/* The twin of liar_island.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 48706;
static int rnd(int n) {
  seed = (seed * 1853 + 8219) & 65535;
  return (seed * n) >> 16;
}

static const char *const ISLANDERS[] = {"Ama", "Bek", "Coro", "Dune", "Efa"};
enum { ACCUSE, VOUCH, ALIKE, EITHER, CENSUS };
static const char *const WORDS[] = {
  "A is a liar", "A tells the truth", "A and B are of one kind", "A or B is lying", "exactly N of us lie"};

typedef struct { int speaker, a, b, n, kind; } Remark;

/* A world has a bit set for each islander who tells the truth. */
static bool holds(int world, const Remark *r) {
  bool a = world >> r->a & 1, b = world >> r->b & 1;
  switch (r->kind) {
  case ACCUSE: return !a;
  case VOUCH: return a;
  case ALIKE: return a == b;
  case EITHER: return !a || !b;
  default: {
    int liars = 5;
    for (; world; world &= world - 1) liars--;
    return liars == r->n;
  }
  }
}

static bool could_say(int world, const Remark *r) {
  return holds(world, r) == (world >> r->speaker & 1);
}

static int pick_except(int first, int second) {
  int choices[5], count = 0;
  for (int i = 0; i < 5; i++)
    if (i != first && i != second) choices[count++] = i;
  return choices[rnd(count)];
}

static void make_riddle(void) {
  int possible[32], count = 32, truth = rnd(32), told = 0;
  char line[80], *p;
  for (int i = 0; i < 32; i++) possible[i] = i;
  while (count > 1) {
    Remark r;
    r.speaker = rnd(5);
    r.a = pick_except(r.speaker, -1);
    r.b = pick_except(r.speaker, r.a);
    r.n = 1 + rnd(4);
    r.kind = rnd(5);
    if (!could_say(truth, &r)) continue;
    int kept = 0;
    for (int i = 0; i < count; i++)
      if (could_say(possible[i], &r)) possible[kept++] = possible[i];
    if (kept == count) continue;
    count = kept;
    told++;
    p = put(put(line, ISLANDERS[r.speaker]), " says, \"");
    for (const char *c = WORDS[r.kind]; *c; c++) {
      if (*c == 'A' || *c == 'B') p = put(p, ISLANDERS[*c == 'A' ? r.a : r.b]);
      else *p++ = *c == 'N' ? '0' + r.n : *c;
    }
    put(p, ".\"");
    show(line);
  }
  char *start = p = put(put_number(put(line, "After "), told), " remarks, the liars: ");
  for (int i = 0; i < 5; i++)
    if (!(possible[0] >> i & 1)) p = put(put(p, p > start ? ", " : ""), ISLANDERS[i]);
  if (p == start) put(p, "none");
  show(line);
}

int run(void) {
  for (int riddle = 0; riddle < 80; riddle++) make_riddle();
  return check;
}
