/* The twin of cheese_cave.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 1625;
static int rnd(int n) {
  seed = (seed * 10293 + 3885) & 65535;
  return (seed * n) >> 16;
}

enum { NONE, BLUE, MONK, TOMME };
static const struct {
  const char *name, *rind;
  int ready;
} STYLES[] = {[BLUE] = {"blue", "natural", 10}, {"monk", "washed", 6}, {"tomme", "natural", 8}};
static const uint8_t MADE[] = {TOMME, BLUE, MONK};
enum { KITCHEN, PRIZE, TABLE };
static const char *const GRADES[] = {"kitchen", "prize", "table"};
static const char *const MILKS[] = {"cow", "goat", "ewe"};

typedef struct { int style, milk, weeks, flavour, mould; } Wheel;
/* An empty place at each end of a rack saves a test for the edge. */
static Wheel cave[4][8];
static int sales[COUNT(GRADES)][COUNT(STYLES)];
static char line[192];

static void tend(int rack, int shelf) {
  Wheel *wheel = &cave[rack][shelf];
  if (!wheel->style) {
    int style = PICK(MADE);
    *wheel = (Wheel){style, rnd(COUNT(MILKS)), 0, 0, 0};
    return;
  }
  int damp = rack + (wheel[-1].style == BLUE || wheel[1].style == BLUE ? 4 : 1);
  wheel->flavour += 2 + rnd(3);
  if (rnd(10) < damp) wheel->mould++;
  if (wheel->style == MONK && wheel->mould && !rnd(2)) wheel->mould--;
  if (++wheel->weeks < STYLES[wheel->style].ready) return;
  int score = wheel->flavour + (wheel->style == BLUE ? wheel->mould * 2 - 12 : wheel->mould * -3);
  int grade = score >= 22 ? PRIZE : score >= 14 ? TABLE : KITCHEN;
  line[0] = 'A' + rack;
  line[1] = '0' + shelf;
  char *p = put(put(put(put(put(line + 2, ": "), MILKS[wheel->milk]), " "), STYLES[wheel->style].name), ", ");
  put(put(put(put(p, STYLES[wheel->style].rind), " rind, fit for the "), GRADES[grade]), " shelf");
  show(line);
  sales[grade][wheel->style]++;
  wheel->style = NONE;
}

static void report(void) {
  char *p = line;
  *p = 0;
  for (int grade = 0; grade < COUNT(GRADES); grade++) {
    for (int style = BLUE; style <= TOMME; style++) {
      if (!sales[grade][style]) continue;
      p = put_number(p > line ? put(p, "; ") : p, sales[grade][style]);
      p = put(put(put(put(p, " "), GRADES[grade]), " "), STYLES[style].name);
      sales[grade][style] = 0;
    }
  }
  show(line);
}

int run(void) {
  for (int week = 1, wait = 13; week <= 182; week++) {
    for (int rack = 0; rack < 4; rack++)
      for (int shelf = 1; shelf <= 6; shelf++) tend(rack, shelf);
    if (!--wait) report(), wait = 13;
  }
  return check;
}
