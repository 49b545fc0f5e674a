/* The twin of mod_loader.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 8086;
static int rnd(int n) {
  seed = (seed * 3389 + 4099) & 65535;
  return (seed * n) >> 16;
}

enum { HP, ATTACK, SPEED, COST, STATS, UNITS = 4 };
enum { SIEGE, ARMOUR, LONGBOWS, ECONOMY, BLITZ, TOURNEY, PEASANTS, PACK_COUNT };
enum { UNSEEN, LOADED, REFUSED };
static const char *const UNIT_NAMES[] = {"pikeman", "archer", "knight", "ogre"};
static const char *const STAT_NAMES[] = {"hp", "attack", "speed", "cost"};
static const int BASE[UNITS][STATS] = {{30, 6, 3, 20}, {18, 8, 4, 25}, {55, 12, 7, 70}, {90, 15, 2, 95}};
static const struct {
  const char *name;
  int need_count, needs[2];
  const char *patches[4];
} PACKS[] = {
  {"siege", 2, {ARMOUR, ECONOMY}, {"ogre.attack *= 2", "ogre.cost += 40"}},
  {"armour", 0, {0}, {"all.hp += 10", "knight.speed -= 1"}},
  {"longbows", 1, {ECONOMY}, {"archer.attack += 5", "archer.cost = 45"}},
  {"economy", 0, {0}, {"all.cost -= 5"}},
  {"blitz", 0, {0}, {"all.speed *= 2", "pikeman.hp = 22"}},
  {"tourney", 2, {ARMOUR, BLITZ}, {"knight.attack += 6", "knight.hp = 80", "dragon.hp = 300"}},
  {"peasants", 1, {LONGBOWS}, {"pikeman.cost = 8", "archer.cost = 12", "pikeman.hp = 15"}}};

static bool enabled[PACK_COUNT];
static uint8_t verdict[PACK_COUNT], order[PACK_COUNT];
static int loaded, units[UNITS][STATS];
static const char *set_by[UNITS][STATS];
static char line[96];

static bool visit(int pack) {
  if (verdict[pack]) return verdict[pack] == LOADED;
  if (!enabled[pack]) return false;
  for (int i = 0; i < PACKS[pack].need_count; i++) {
    if (visit(PACKS[pack].needs[i])) continue;
    put(put(put(line, PACKS[pack].name), " needs "), PACKS[PACKS[pack].needs[i]].name);
    show(line);
    verdict[pack] = REFUSED;
    return false;
  }
  order[loaded++] = pack;
  verdict[pack] = LOADED;
  return true;
}

static void apply(const char *pack, const char *patch) {
  char copy[32], *rest = copy;
  put(copy, patch);
  const char *target = split(&rest, '.');
  int stat = index_of(STAT_NAMES, STATS, split(&rest, ' '));
  char op = *split(&rest, ' ');
  int amount = to_number(rest), first = 0, last = UNITS - 1;
  if (!same(target, "all")) first = last = index_of(UNIT_NAMES, UNITS, target);
  if (first < 0) {
    put(put(put(line, pack), ": no unit called "), target);
    show(line);
    return;
  }
  for (int unit = first; unit <= last; unit++) {
    if (op == '=' && set_by[unit][stat]) {
      char *p = put(put(put(put(line, pack), " overrides "), set_by[unit][stat]), " on ");
      put(put(put(p, UNIT_NAMES[unit]), "."), STAT_NAMES[stat]);
      show(line);
    }
    set_by[unit][stat] = pack;
    int *value = &units[unit][stat];
    *value = op == '=' ? amount : op == '+' ? *value + amount : op == '-' ? *value - amount : *value * amount;
  }
}

static void toggle(int pack) {
  enabled[pack] = rnd(4) > 0;
  memset(verdict, UNSEEN, sizeof verdict);
  loaded = 0;
  for (int i = 0; i < PACK_COUNT; i++) visit(i);
  char *p = put(line, "Loading ");
  for (int i = 0; i < loaded; i++) p = put(i ? put(p, ", ") : p, PACKS[order[i]].name);
  show(line);
  memcpy(units, BASE, sizeof units);
  memset(set_by, 0, sizeof set_by);
  for (int i = 0; i < loaded; i++)
    for (const char *const *patch = PACKS[order[i]].patches; *patch; patch++) apply(PACKS[order[i]].name, *patch);
  for (int i = 0; i < UNITS; i++) mix(units[i][HP] * units[i][ATTACK] * units[i][SPEED] / units[i][COST]);
}

int run(void) {
  for (int i = 0; i < PACK_COUNT; i++) enabled[i] = true;
  for (int i = 0; i < 120; i++) toggle(rnd(PACK_COUNT));
  return check;
}
