/* The twin of perfume_blender.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 51304;
static int rnd(int n) {
  seed = (seed * 10205 + 23965) & 65535;
  return (seed * n) >> 16;
}

enum { FRESH, SWEET, WOODY, SMOKY, SPICY, FLORAL, FACETS };
/* In the order of the alphabet, which settles ties on a label. */
static const struct {
  const char *name;
  int count;
  struct { uint8_t facet, strength; } notes[3];
} OILS[] = {
  {"bergamot", 2, {{FRESH, 3}, {SWEET, 1}}}, {"cedar", 2, {{WOODY, 3}, {SMOKY, 1}}}, {"clove", 2, {{SPICY, 3}, {WOODY, 1}}},
  {"jasmine", 2, {{FLORAL, 3}, {SWEET, 1}}}, {"lavender", 2, {{FLORAL, 2}, {FRESH, 2}}}, {"myrrh", 2, {{SMOKY, 2}, {SPICY, 1}}},
  {"vanilla", 1, {{SWEET, 3}}}, {"vetiver", 3, {{WOODY, 2}, {FRESH, 1}, {SMOKY, 1}}}};
static const char *const MOODS[] = {"Dawn", "Whisper", "Folly", "Midnight", "Regret"};

typedef struct { uint8_t drops[COUNT(OILS)]; } Formula;

static int miss(const Formula *formula, const int *wish) {
  int scent[FACETS] = {0}, sum = 0;
  for (int oil = 0; oil < COUNT(OILS); oil++) {
    int drops = formula->drops[oil];
    if (!drops) continue;
    for (int i = 0; i < OILS[oil].count; i++) scent[OILS[oil].notes[i].facet] += OILS[oil].notes[i].strength * drops;
  }
  for (int i = 0; i < FACETS; i++) sum += scent[i] > wish[i] ? scent[i] - wish[i] : wish[i] - scent[i];
  return sum;
}

static void label(const Formula *formula) {
  int order[COUNT(OILS)], count = 0;
  char line[160], *p = line;
  for (int oil = 0; oil < COUNT(OILS); oil++) {
    if (!formula->drops[oil]) continue;
    int at = count++;
    for (; at && formula->drops[order[at - 1]] < formula->drops[oil]; at--) order[at] = order[at - 1];
    order[at] = oil;
  }
  for (const char *c = count ? OILS[order[0]].name : "water"; *c; c++) *p++ = upper(*c);
  p = put(put(put(p, " "), PICK(MOODS)), ": ");
  for (int i = 0; i < count; i++) p = put_number(put(put(i ? put(p, ", ") : p, OILS[order[i]].name), " x"), formula->drops[order[i]]);
  show(line);
}

int run(void) {
  for (int client = 0; client < 70; client++) {
    int wish[FACETS] = {0};
    Formula best = {{0}};
    for (int i = 0; i < 4; i++) {
      int facet = rnd(FACETS);
      wish[facet] = 4 + rnd(12);
    }
    int best_gap = miss(&best, wish);
    for (int step = 0; step < 40; step++) {
      Formula trial = best;
      int oil = rnd(COUNT(OILS));
      trial.drops[oil] += best.drops[oil] && !rnd(3) ? -1 : 1;
      int gap = miss(&trial, wish);
      if (gap <= best_gap) best = trial, best_gap = gap;
    }
    label(&best);
    mix(best_gap);
  }
  return check;
}
