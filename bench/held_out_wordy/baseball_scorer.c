/* The twin of baseball_scorer.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 9394;
static int rnd(int n) {
  seed = (seed * 4341 + 2773) & 65535;
  return (seed * n) >> 16;
}

static const char *const FIELDERS[] = {"", "pitcher", "catcher", "first", "second", "third", "short", "left", "centre", "right"};
enum { STRIKE, GROUND, FLY, WALK, HIT };
typedef struct { uint8_t kind, count, fielders[3]; } Code;
static const Code CODES[] = {
  {STRIKE, 0, {0}}, {STRIKE, 0, {0}}, {GROUND, 2, {6, 3}}, {GROUND, 2, {4, 3}}, {GROUND, 2, {5, 3}}, {GROUND, 2, {1, 3}},
  {FLY, 1, {7}}, {FLY, 1, {8}}, {FLY, 1, {9}}, {GROUND, 3, {6, 4, 3}}, {WALK, 1, {0}}, {HIT, 1, {0}}, {HIT, 1, {0}},
  {HIT, 1, {0}}, {HIT, 2, {0}}, {HIT, 4, {0}}};
static const char *const VERBS[] = {[1] = "singles", [2] = "doubles", [4] = "homers"};
static const char *const NAMES[2][9] = {
  {"Abe", "Birch", "Cruz", "Dunn", "Eto", "Finch", "Gomez", "Hale", "Ito"},
  {"Judd", "Kim", "Lowe", "Mora", "Nash", "Ochoa", "Pike", "Quinn", "Ruiz"}};

typedef struct { int ab, hits, rbi; } Figures;
typedef struct {
  Figures box[9];
  int runs, turn, outs;
  unsigned runners; /* A bit for each base, first base lowest. */
} Team;
static Team sides[2];
static char line[64];

static char *advance(char *p, Team *team, int steps) {
  unsigned moved = team->runners << steps | 1 << (steps - 1);
  int home = 0;
  team->runners = moved & 7;
  for (moved >>= 3; moved; moved >>= 1) home += moved & 1;
  team->runs += home;
  team->box[team->turn].rbi += home;
  return home ? put(put_number(put(p, ", "), home), " in") : p;
}

static char *play(char *p, Team *team, const Code *code) {
  if (code->kind == WALK) return advance(put(p, "walks"), team, 1);
  team->box[team->turn].ab++;
  if (code->kind == HIT) {
    team->box[team->turn].hits++;
    return advance(put(p, VERBS[code->count]), team, code->count);
  }
  team->outs++;
  if (code->kind == STRIKE) return put(p, "strikes out");
  if (code->kind == FLY) return put(put(p, "flies to "), FIELDERS[code->fielders[0]]);
  if (code->count > 2 && team->runners) team->runners &= team->runners - 1, team->outs++;
  for (int i = 0; i < code->count; i++) p = put(put(p, i ? " to " : "is out, "), FIELDERS[code->fielders[i]]);
  return p;
}

int run(void) {
  for (int day = 0; day < 18; day++) {
    memset(sides, 0, sizeof sides);
    for (int half = 0; half < 18; half++) {
      Team *team = &sides[half & 1];
      team->outs = team->runners = 0;
      while (team->outs < 3) {
        put(play(put(put(line, NAMES[half & 1][team->turn]), " "), team, &PICK(CODES)), ".");
        show(line);
        if (++team->turn == 9) team->turn = 0;
      }
    }
    for (int side = 0; side < 2; side++) {
      for (int i = 0; i < 9; i++) {
        const Figures *box = &sides[side].box[i];
        char *p = put(put_number(put(put(line, NAMES[side][i]), " "), box->hits), " for ");
        put(put_number(put(put_number(p, box->ab), ", "), box->rbi), " RBI");
        show(line);
      }
      mix(sides[side].runs);
    }
  }
  return check;
}
