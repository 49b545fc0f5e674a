/* The twin of apothecary.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 3607;
static int rnd(int n) {
  seed = (seed * 4813 + 7597) & 65535;
  return (seed * n) >> 16;
}

enum { HERB_KINDS = 8, EFFECT_KINDS = 6, SLOTS = 128 };
static const char *const EFFECTS[] = {"Courage", "Healing", "Itching", "Sight", "Sleep", "Warmth"};
static const uint8_t HERBS[HERB_KINDS][EFFECT_KINDS] = {
  {0, 2, 0, 0, 1, 0}, {2, 0, 1, 0, 0, 3}, {0, 0, 0, 1, 3, 0}, {1, 3, 0, 2, 0, 0},
  {0, 0, 3, 0, 2, 0}, {3, 0, 0, 2, 0, 0}, {0, 1, 0, 3, 2, 0}, {0, 1, 2, 0, 0, 2}};

typedef struct {
  char name[32];
  int count;
} Bottles;

static int basket[HERB_KINDS], kinds, labels;
static Bottles shelf[SLOTS], *in_order[SLOTS];

static void forage(void) {
  while (kinds < 5) {
    int herb = rnd(HERB_KINDS);
    kinds += !basket[herb];
    basket[herb] += 1 + rnd(3);
  }
}

static void brew(int *potion, const int *herbs) {
  for (int e = 0; e < EFFECT_KINDS; e++) {
    int strength = 0, sources = 0;
    for (int i = 0; i < 3; i++) {
      strength += HERBS[herbs[i]][e];
      sources += HERBS[herbs[i]][e] > 0;
    }
    potion[e] = sources > 1 ? strength : 0;
  }
  for (int i = 0; i < 3; i++) kinds -= !--basket[herbs[i]];
}

static char *label(char *out, const int *potion) {
  int first = -1, second = -1;
  for (int e = 0; e < EFFECT_KINDS; e++) {
    if (!potion[e]) continue;
    if (first < 0 || potion[e] > potion[first]) second = first, first = e;
    else if (second < 0 || potion[e] > potion[second]) second = e;
  }
  if (first < 0) return put(out, "Murky Water");
  out = put(out, potion[first] > 5 ? "Elixir of " : potion[first] > 3 ? "Tonic of " : "Tea of ");
  out = put(out, EFFECTS[first]);
  return second < 0 ? out : put(put(out, " and "), EFFECTS[second]);
}

static int shelve(const char *name) {
  unsigned slot = hash(name) % SLOTS;
  while (shelf[slot].count && !same(shelf[slot].name, name)) slot = (slot + 1) % SLOTS;
  if (!shelf[slot].count) {
    put(shelf[slot].name, name);
    in_order[labels++] = &shelf[slot];
  }
  return ++shelf[slot].count;
}

int run(void) {
  char name[48];
  for (int batch = 0; batch < 500; batch++) {
    int stocked[HERB_KINDS], potion[EFFECT_KINDS], count = 0;
    forage();
    for (int herb = 0; herb < HERB_KINDS; herb++)
      if (basket[herb]) stocked[count++] = herb;
    brew(potion, stocked + rnd(3));
    int length = label(name, potion) - name;
    mix(length + shelve(name));
  }
  for (int i = 0; i < labels; i++) {
    put_number(put(put(name, in_order[i]->name), " x"), in_order[i]->count);
    show(name);
  }
  return check;
}
