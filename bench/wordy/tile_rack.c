/* The twin of tile_rack.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 6117;
static int rnd(int n) {
  seed = (seed * 3677 + 517) & 65535;
  return (seed * n) >> 16;
}

static const char *const WORDS[] = {
  "ant", "ore", "tin", "sea", "den", "rod", "lid", "gem", "oat", "urn", "elm", "sun",
  "rain", "mole", "dune", "gate", "tide", "lore", "moss", "reed", "nest", "gold", "sail", "mast",
  "stone", "gleam", "raise", "druid", "otter", "lemon", "snail", "tiger", "medal", "round",
  "garden", "island", "muster", "dragon", "silent", "remote", "monster", "lantern"};
static const char POUCH[] = "aaaeeeeiioouddgllmnnrrsstt";
static const uint8_t VALUES[26] = {1, 0, 0, 2, 1, 0, 4, 0, 1, 0, 0, 2, 4, 1, 1, 0, 0, 1, 1, 1, 3};

typedef struct {
  _Alignas(4) uint8_t count[26];
} Rack;

static Rack rack;
static int played[COUNT(WORDS)];

static void refill(void) {
  int held = 0;
  for (int i = 0; i < 26; i++) held += rack.count[i];
  for (; held < 9; held++) rack.count[POUCH[rnd(sizeof POUCH - 1)] - 'a']++;
}

static bool spend(const char *word, Rack *left) {
  *left = rack;
  for (; *word; word++) {
    if (!left->count[*word - 'a']) return false;
    left->count[*word - 'a']--;
  }
  return true;
}

static int worth(int w) {
  int points = 0;
  for (const char *p = WORDS[w]; *p; p++) points += VALUES[*p - 'a'] + 2;
  return points - played[w];
}

static const char *turn(void) {
  static char line[24];
  int best = -1, most = 0;
  Rack left, kept = {{0}};
  refill();
  for (int w = 0; w < COUNT(WORDS); w++) {
    if (!spend(WORDS[w], &left)) continue;
    int points = worth(w);
    if (best < 0 || points > most) best = w, most = points, kept = left;
  }
  rack = kept;
  if (best < 0) return "pass";
  played[best]++;
  char *out = line;
  for (const char *p = WORDS[best]; *p; p++) *out++ = upper(*p);
  put_number(put(out, most < 0 ? " for -" : " for "), most < 0 ? -most : most);
  return line;
}

int run(void) {
  for (int t = 0; t < 150; t++) show(turn());
  int different = 0;
  for (int w = 0; w < COUNT(WORDS); w++) different += played[w] > 0;
  mix(different);
  return check;
}
