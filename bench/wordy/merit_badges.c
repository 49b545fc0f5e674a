/* The twin of merit_badges.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 8174;
static int rnd(int n) {
  seed = (seed * 3125 + 2455) & 65535;
  return (seed * n) >> 16;
}

enum { HIKE, SWIM, COOK, KNOT, SPOT, DEEDS };
enum { LAKE, RIDGE, CAMP, ANYWHERE };

typedef struct {
  uint8_t deed, place, times;
} Need;

/* A need of no times ends each list. */
static const struct {
  const char *name;
  Need needs[6];
} BADGES[] = {
  {"Trail Finder", {{HIKE, ANYWHERE, 9}, {HIKE, RIDGE, 4}}},
  {"Otter", {{SWIM, LAKE, 5}}},
  {"Camp Cook", {{COOK, ANYWHERE, 8}, {COOK, CAMP, 3}, {KNOT, ANYWHERE, 2}}},
  {"Rigger", {{KNOT, ANYWHERE, 12}}},
  {"Hawk Eye", {{SPOT, LAKE, 3}, {SPOT, RIDGE, 3}, {SPOT, CAMP, 3}}},
  {"All Rounder",
   {{HIKE, ANYWHERE, 6}, {SWIM, ANYWHERE, 6}, {COOK, ANYWHERE, 6}, {KNOT, ANYWHERE, 6}, {SPOT, ANYWHERE, 6}}},
  {"Castaway", {{COOK, LAKE, 4}, {KNOT, LAKE, 4}, {SWIM, ANYWHERE, 5}}}};
static const char *const SCOUTS[] = {"Bea", "Corin", "Hattie", "Idris", "Mungo", "Perpetua", "Rafe", "Suki"};

typedef struct {
  const char *name;
  int done[DEEDS][4], sash;
} Scout;

static Scout troop[COUNT(SCOUTS)];
static int awarded[COUNT(BADGES)];
static char line[48];

static int shortfall(const Scout *scout, int badge) {
  int sum = 0;
  for (const Need *need = BADGES[badge].needs; need->times; need++) {
    int missing = need->times - scout->done[need->deed][need->place];
    if (missing > 0) sum += missing;
  }
  return sum;
}

static void perform(Scout *scout, int deed, int place) {
  scout->done[deed][ANYWHERE]++;
  scout->done[deed][place]++;
  for (int badge = 0; badge < COUNT(BADGES); badge++) {
    if (scout->sash >> badge & 1 || shortfall(scout, badge) > 0) continue;
    scout->sash |= 1 << badge;
    awarded[badge]++;
    put(put(put(put(line, scout->name), " earns "), BADGES[badge].name), "!");
    show(line);
  }
}

static void encourage(const Scout *scout) {
  int nearest = -1, least = 0;
  for (int badge = 0; badge < COUNT(BADGES); badge++) {
    if (scout->sash >> badge & 1) continue;
    int missing = shortfall(scout, badge);
    if (nearest < 0 || missing < least) nearest = badge, least = missing;
  }
  char *out = put(line, scout->name);
  if (nearest < 0) put(out, " has a full sash.");
  else put(put(put_number(put(out, ": "), least), " to go for "), BADGES[nearest].name);
  show(line);
}

int run(void) {
  for (int i = 0; i < COUNT(troop); i++) troop[i].name = SCOUTS[i];
  for (int day = 0; day < 14; day++) {
    for (int i = 0; i < 50; i++) {
      Scout *scout = &PICK(troop);
      int deed = rnd(DEEDS);
      perform(scout, deed, rnd(3));
    }
    for (int i = 0; i < COUNT(troop); i++) encourage(&troop[i]);
  }
  for (int badge = 0; badge < COUNT(BADGES); badge++) mix(awarded[badge]);
  return check;
}
