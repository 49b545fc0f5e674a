/* The twin of element_mixer.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 4183;
static int rnd(int n) {
  seed = (seed * 3269 + 4895) & 65535;
  return (seed * n) >> 16;
}

/* In alphabetical order, as on the shelf. */
enum {
  AIR, BRICK, CLOUD, DUST, EARTH, FIRE, GLASS, IVY, LAVA, LIFE, METAL, MIRROR, MUD, PLANT, RAIN, SAND, STEAM, STONE,
  STORM, SWAMP, TIMER, WALL, WATER, TOTAL
};
static const char *const NAMES[] = {
  "air", "brick", "cloud", "dust", "earth", "fire", "glass", "ivy", "lava", "life", "metal", "mirror", "mud", "plant",
  "rain", "sand", "steam", "stone", "storm", "swamp", "timer", "wall", "water"};

typedef struct { uint8_t first, second, result; } Recipe;

static const Recipe BOOK[] = {
  {FIRE, WATER, STEAM}, {EARTH, WATER, MUD}, {EARTH, FIRE, LAVA}, {AIR, EARTH, DUST}, {AIR, STEAM, CLOUD},
  {LAVA, WATER, STONE}, {FIRE, MUD, BRICK}, {CLOUD, WATER, RAIN}, {EARTH, RAIN, PLANT}, {AIR, STONE, SAND},
  {FIRE, SAND, GLASS}, {FIRE, STONE, METAL}, {BRICK, BRICK, WALL}, {MUD, PLANT, SWAMP}, {GLASS, SAND, TIMER},
  {GLASS, METAL, MIRROR}, {CLOUD, FIRE, STORM}, {PLANT, WALL, IVY}, {DUST, WATER, MUD}, {STORM, SWAMP, LIFE}};
static const uint8_t BASICS[] = {AIR, EARTH, FIRE, WATER};

static int8_t results[TOTAL][TOTAL], depth[TOTAL];
static uint32_t tried[TOTAL];
static uint8_t shelf[TOTAL];
static int owned;
static char line[200];

static void discover(int element, int tier) {
  int j = owned++;
  for (; j && shelf[j - 1] > element; j--) shelf[j] = shelf[j - 1];
  shelf[j] = element;
  depth[element] = tier;
}

/* Tells whether the pair made something new. */
static bool combine(int a, int b) {
  if (tried[a] >> b & 1) return false;
  tried[a] |= 1u << b;
  tried[b] |= 1u << a;
  int result = results[a][b];
  bool fresh = result >= 0 && depth[result] < 0;
  if (fresh) {
    discover(result, (depth[a] > depth[b] ? depth[a] : depth[b]) + 1);
    put(put_number(put(put(put(line, "NEW: "), NAMES[result]), " (tier "), depth[result]), ")");
  } else if (result < 0) put(put(put(put(line, NAMES[a]), " and "), NAMES[b]), " do nothing");
  else put(put(line, NAMES[result]), " again");
  show(line);
  return fresh;
}

static const Recipe *find_hint(void) {
  for (const Recipe *each = BOOK; each < BOOK + COUNT(BOOK); each++)
    if (depth[each->first] >= 0 && depth[each->second] >= 0 && depth[each->result] < 0) return each;
  return NULL;
}

static void play(void) {
  memset(depth, -1, sizeof depth);
  memset(tried, 0, sizeof tried);
  owned = 0;
  for (int i = 0; i < COUNT(BASICS); i++) discover(BASICS[i], 0);
  int stuck = 0;
  for (const Recipe *hint = find_hint(); hint;) {
    int a = hint->first, b = hint->second;
    if (stuck > 8) {
      char *out = put(put(put(line, "Try "), NAMES[a]), " with ");
      for (const char *p = NAMES[b]; *p; p++) *out++ = p == NAMES[b] ? *p : '_';
      *out = 0;
      show(line);
    } else {
      a = shelf[rnd(owned)];
      b = shelf[rnd(owned)];
    }
    stuck = combine(a, b) ? 0 : stuck + 1;
    if (stuck == 0) hint = find_hint();
  }
  char *out = line;
  for (int i = 0; i < owned; i++) out = put(put(out, i ? ", " : ""), NAMES[shelf[i]]);
  show(line);
}

int run(void) {
  memset(results, -1, sizeof results);
  for (const Recipe *each = BOOK; each < BOOK + COUNT(BOOK); each++)
    results[each->first][each->second] = results[each->second][each->first] = each->result;
  for (int player = 0; player < 18; player++) play();
  return check;
}
