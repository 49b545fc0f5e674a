/* The twin of mushroom_key.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 3412;
static int rnd(int n) {
  seed = (seed * 14197 + 5877) & 65535;
  return (seed * n) >> 16;
}

enum { TRAITS = 5 };
static const char *const TRAIT_NAMES[] = {"cap", "gills", "stem", "smell", "ground"};
static const int WEIGHTS[] = {1, 3, 2, 2, 1};
enum { UNSEEN, BROWN, WHITE, YELLOW, PINK, RIDGED, SPONGY, PLAIN, RINGED, FAT, EARTHY, FRUITY, SHARP, OAK, GRASS, PINE };
static const char *const LOOKS[] = {
  "", "brown", "white", "yellow", "pink", "ridged", "spongy", "plain", "ringed", "fat", "earthy", "fruity", "sharp", "oak",
  "grass", "pine"};
static const struct {
  const char *name;
  uint8_t looks[TRAITS];
  bool deadly;
} GUIDE[] = {
  {"meadow button", {WHITE, PINK, RINGED, EARTHY, GRASS}, false}, {"pale widow", {WHITE, WHITE, RINGED, EARTHY, OAK}, true},
  {"inky sham", {WHITE, PINK, RINGED, SHARP, GRASS}, true}, {"golden horn", {YELLOW, RIDGED, PLAIN, FRUITY, OAK}, false},
  {"goblin lamp", {YELLOW, YELLOW, PLAIN, EARTHY, OAK}, true}, {"baker's loaf", {BROWN, SPONGY, FAT, EARTHY, OAK}, false},
  {"pine loaf", {BROWN, SPONGY, RINGED, EARTHY, PINE}, false}, {"imp's loaf", {WHITE, SPONGY, FAT, SHARP, OAK}, true},
  {"wood penny", {BROWN, WHITE, PLAIN, EARTHY, PINE}, false}};
static char line[96];

static void gather(uint8_t *specimen) {
  int kind = rnd(COUNT(GUIDE));
  for (int t = 0; t < TRAITS; t++) specimen[t] = !t || rnd(5);
  for (int t = 0; t < TRAITS; t++)
    if (specimen[t]) specimen[t] = rnd(10) ? GUIDE[kind].looks[t] : PICK(GUIDE).looks[t];
}

/* Gives the kind, or -1 if it is not safe to take. */
static int identify(const uint8_t *specimen) {
  int ranked[COUNT(GUIDE)], scores[COUNT(GUIDE)];
  for (int kind = 0; kind < COUNT(GUIDE); kind++) {
    int sum = 0, at = kind;
    for (int t = 0; t < TRAITS; t++)
      if (specimen[t]) sum += specimen[t] == GUIDE[kind].looks[t] ? WEIGHTS[t] : -1;
    scores[kind] = sum;
    for (; at && scores[ranked[at - 1]] < sum; at--) ranked[at] = ranked[at - 1];
    ranked[at] = kind;
  }
  char *p = line;
  for (int t = 0; t < TRAITS; t++)
    if (specimen[t]) p = put(put(put(t ? put(p, ", ") : p, LOOKS[specimen[t]]), " "), TRAIT_NAMES[t]);
  show(line);
  p = line;
  for (int i = 0; i < COUNT(GUIDE) && scores[ranked[i]] >= scores[ranked[0]] - 1; i++)
    if (GUIDE[ranked[i]].deadly) p = put(put(p, p > line ? " or " : "Leave it: "), GUIDE[ranked[i]].name);
  if (p == line) return ranked[0];
  show(line);
  return -1;
}

int run(void) {
  for (int day = 0; day < 28; day++) {
    uint8_t basket[COUNT(GUIDE)] = {0}, order[COUNT(GUIDE)], specimen[TRAITS];
    int kinds = 0;
    for (int i = 0; i < 15; i++) {
      gather(specimen);
      int kind = identify(specimen);
      if (kind >= 0 && !basket[kind]++) order[kinds++] = kind;
    }
    for (int i = 0; i < kinds; i++) {
      put(put(put_number(line, basket[order[i]]), " "), GUIDE[order[i]].name);
      show(line);
    }
  }
  return check;
}
