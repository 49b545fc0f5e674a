/* The twin of swap_meet.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 5029;
static int rnd(int n) {
  seed = (seed * 1101 + 7525) & 65535;
  return (seed * n) >> 16;
}

static const char *const GOODS[] = {"wool", "salt", "honey", "nails", "cheese", "dye", "soap", "twine"};
static const char *const NAMES[] = {"Agnes", "Col", "Dunstan", "Etta", "Fenn", "Griselda"};
enum { KINDS = COUNT(GOODS) };

typedef struct {
  int of[KINDS];
} Goods;

typedef struct {
  const char *name;
  Goods likes, stall;
} Pedlar;

static Pedlar pedlars[COUNT(NAMES)];

static void restock(Pedlar *who) {
  who->stall = (Goods){{0}};
  for (int i = 0; i < 6; i++) {
    int good = rnd(KINDS);
    who->stall.of[good] += 1 + rnd(4);
  }
}

static int contentment(const Pedlar *who, const Goods *stall) {
  int sum = 0;
  for (int g = 0; g < KINDS; g++) sum += (stall->of[g] < 3 ? stall->of[g] : 3) * who->likes.of[g] + stall->of[g];
  return sum;
}

static void bundle(Goods *offer, const Goods *stall) {
  for (int g = 0; g < KINDS; g++) offer->of[g] = stall->of[g] && rnd(3) == 0 ? 1 + rnd(stall->of[g]) : 0;
}

static void exchange(Goods *next, const Goods *stall, const Goods *given, const Goods *received) {
  for (int g = 0; g < KINDS; g++) next->of[g] = stall->of[g] - given->of[g] + received->of[g];
}

static char *describe(char *start, const Goods *offer) {
  char *out = start;
  for (int g = 0; g < KINDS; g++) {
    if (!offer->of[g]) continue;
    if (out != start) out = put(out, ", ");
    out = put(put(put_number(out, offer->of[g]), " "), GOODS[g]);
  }
  return out == start ? put(out, "thanks") : out;
}

static void haggle(Pedlar *a, Pedlar *b) {
  if (a == b) return;
  Goods offered, asked, mine, theirs;
  bundle(&offered, &a->stall);
  bundle(&asked, &b->stall);
  exchange(&mine, &a->stall, &offered, &asked);
  exchange(&theirs, &b->stall, &asked, &offered);
  if (contentment(a, &mine) <= contentment(a, &a->stall)) return;
  if (contentment(b, &theirs) <= contentment(b, &b->stall)) return;
  a->stall = mine;
  b->stall = theirs;
  char line[200], *out = put(put(put(put(line, a->name), " gives "), b->name), " ");
  describe(put(describe(out, &offered), " for "), &asked);
  show(line);
}

int run(void) {
  for (int i = 0; i < COUNT(pedlars); i++) {
    pedlars[i].name = NAMES[i];
    for (int g = 0; g < KINDS; g++) pedlars[i].likes.of[g] = 1 + rnd(9);
  }
  for (int day = 0; day < 16; day++) {
    for (int i = 0; i < COUNT(pedlars); i++) restock(&pedlars[i]);
    for (int deal = 0; deal < 50; deal++) {
      Pedlar *a = &PICK(pedlars);
      haggle(a, &PICK(pedlars));
    }
    for (int i = 0; i < COUNT(pedlars); i++) mix(contentment(&pedlars[i], &pedlars[i].stall));
  }
  return check;
}
