/* The twin of monster_fusion.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 45486;
static int rnd(int n) {
  seed = (seed * 8405 + 9069) & 65535;
  return (seed * n) >> 16;
}

enum { DARK, FIRE, ICE, VOLT, ELEMENTS };
enum { BITE, BLAZE, CRUSH, FROST, GLARE, MEND, ROAR, SPARK, STAB, STEAL, SKILLS };
static const char *const ELEMENT_NAMES[] = {"dark", "fire", "ice", "volt"};
static const char *const SKILL_NAMES[] = {"bite", "blaze", "crush", "frost", "glare", "mend", "roar", "spark", "stab", "steal"};

typedef struct {
  char name[16];
  int level;
  int8_t guards[ELEMENTS], skills[SKILLS];
} Monster;
static const Monster WILD[] = {
  {"Goblin", 3, {[DARK] = 1}, {[STAB] = 2, [STEAL] = 1}},
  {"Salamander", 8, {[FIRE] = 2, [ICE] = -1}, {[BLAZE] = 3, [BITE] = 1}},
  {"Yeti", 9, {[ICE] = 2, [FIRE] = -2}, {[FROST] = 2, [ROAR] = 2}},
  {"Pixie", 2, {[VOLT] = 1, [DARK] = -1}, {[MEND] = 2, [SPARK] = 1}},
  {"Basilisk", 12, {[DARK] = 2, [ICE] = -1}, {[GLARE] = 3, [BITE] = 2}},
  {"Kraken", 14, {[VOLT] = -2, [FIRE] = 1}, {[CRUSH] = 3, [FROST] = 1}},
  {"Harpy", 6, {[VOLT] = -1}, {[ROAR] = 1, [STEAL] = 2, [SPARK] = 2}}};

static Monster party[5];
static struct { char name[16], parents[32]; } album[128];
static int pages;
static char line[96];

static bool is_vowel(char c) {
  return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' || c == 'y';
}

static void blend(char *out, const char *first, const char *second) {
  do *out++ = *first++;
  while (!is_vowel(*first));
  while (is_vowel(*first)) *out++ = *first++;
  const char *tail = second;
  while (*tail) tail++;
  while (tail > second && !is_vowel(lower(tail[-1]))) tail--;
  while (tail > second && is_vowel(lower(tail[-1]))) tail--;
  if (tail == second) tail = "mon";
  else while (tail > second && !is_vowel(lower(tail[-1]))) tail--;
  while ((*out++ = lower(*tail++))) {}
}

/* Also writes the card, while the skills are in order. */
static void fuse(Monster *child, const Monster *a, const Monster *b) {
  blend(child->name, a->name, b->name);
  child->level = ((a->level + b->level) >> 1) + 2;
  int best[SKILLS], ranks[SKILLS], count = 0;
  for (int skill = 0; skill < SKILLS; skill++) {
    int x = a->skills[skill], y = b->skills[skill], rank = x > y ? x : y;
    if (!rank) continue;
    if (x && y && rank < 9) rank++;
    int at = count++;
    for (; at && ranks[at - 1] < rank; at--) ranks[at] = ranks[at - 1], best[at] = best[at - 1];
    ranks[at] = rank, best[at] = skill;
  }
  char *p = put_number(put(put(line, child->name), " L"), child->level);
  for (int i = 0; i < count && i < 3; i++) {
    child->skills[best[i]] = ranks[i];
    p = put_number(put(put(put(p, i ? ", " : ": "), SKILL_NAMES[best[i]]), " "), ranks[i]);
  }
  const char *gap = "; fears ";
  for (int i = 0; i < ELEMENTS; i++) {
    int sum = a->guards[i] + b->guards[i];
    child->guards[i] = sum < -2 ? -2 : sum > 2 ? 2 : sum;
    if (sum < 0) p = put(put(p, gap), ELEMENT_NAMES[i]), gap = "/";
  }
}

int run(void) {
  memcpy(party, WILD, sizeof party);
  for (int night = 0; night < 520; night++) {
    int left = rnd(5), right = left + 1 + rnd(4);
    if (right >= 5) right -= 5;
    Monster child = {0};
    fuse(&child, &party[left], &party[right]);
    show(line);
    unsigned at = hash(child.name) & 127;
    while (*album[at].name && !same(album[at].name, child.name)) at = (at + 1) & 127;
    if (*album[at].name) {
      put(put(line, "First made from "), album[at].parents);
      show(line);
    } else {
      put(album[at].name, child.name);
      put(put(put(album[at].parents, party[left].name), " and "), party[right].name);
      pages++;
    }
    party[left] = child;
    party[right] = PICK(WILD);
  }
  mix(pages);
  return check;
}
