/* The twin of jester_spoonerisms.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 9292;
static int rnd(int n) {
  seed = (seed * 2173 + 20923) & 65535;
  return (seed * n) >> 16;
}

static const char *const FIRSTS[] = {
  "bad", "mad", "sad", "cold", "bold", "light", "tight", "bright", "fat", "flat", "dear", "near", "old", "red", "fine"};
static const char *const SECONDS[] = {
  "cat", "bat", "hat", "king", "ring", "mare", "bear", "fight", "night", "bed", "bread", "fold", "deer", "mine", "lad"};
static const char *const EXTRAS[] = {
  "had", "fad", "cad", "told", "mold", "sold", "might", "right", "bight", "mat", "rat", "hear", "rear", "fear", "fed", "led",
  "dine", "line", "nine", "ding", "fare", "care", "beer"};
static const char *const VERDICTS[] = {"The king yawns.", "The king smirks.", "The king roars!"};
static const char *const OPENERS[][2] = {{"Sire, behold my ", "!"}, {"Who ordered a ", "?"}, {"Beware the ", ", my liege."}};

typedef struct {
  const char *first, *second;
  char joke[16];
  int worth;
} Idea;
enum { SLOTS = 128 };
static const char *real[SLOTS], *stale[SLOTS];
static Idea told[30];

static const char **slot(const char **set, const char *word) {
  unsigned at = hash(word) & (SLOTS - 1);
  while (set[at] && !same(set[at], word)) at = (at + 1) & (SLOTS - 1);
  return &set[at];
}

static const char *first_vowel(const char *c) {
  while (*c != 'a' && *c != 'e' && *c != 'i' && *c != 'o' && *c != 'u') c++;
  return c;
}

static char *graft(char *p, const char *head, const char *end, const char *tail) {
  while (head < end) *p++ = *head++;
  return put(p, tail);
}

static void think(Idea *idea) {
  const char *a = idea->first = PICK(FIRSTS), *b = idea->second = PICK(SECONDS);
  const char *a_tail = first_vowel(a), *b_tail = first_vowel(b);
  char *gap = graft(idea->joke, b, b_tail, a_tail);
  graft(gap + 1, a, a_tail, b_tail);
  idea->worth = same(idea->joke, a) ? 0 : !!*slot(real, idea->joke) + !!*slot(real, gap + 1);
  *gap = ' ';
  if (idea->worth && *slot(stale, idea->joke)) idea->worth = 0;
}

static void feast(void) {
  int favour = 0, count = 0;
  char line[96];
  memset(stale, 0, sizeof stale);
  for (Idea *best = told; best < told + COUNT(told); best++) {
    think(best);
    for (int i = 1; i < 3; i++) {
      Idea idea;
      think(&idea);
      if (idea.worth > best->worth) *best = idea;
    }
    const char **seen = slot(stale, best->joke), *const *opener = PICK(OPENERS);
    if (!*seen) *seen = best->joke, count++;
    favour += best->worth * 2 - 1;
    char *p = put(put(put(put(line, opener[0]), best->joke), opener[1]), " I mean ");
    put(put(put(put(put(p, best->first), " "), best->second), ". "), VERDICTS[best->worth]);
    show(line);
  }
  mix(favour);
  mix(count);
}

int run(void) {
  for (int i = 0; i < COUNT(FIRSTS); i++) *slot(real, FIRSTS[i]) = FIRSTS[i];
  for (int i = 0; i < COUNT(SECONDS); i++) *slot(real, SECONDS[i]) = SECONDS[i];
  for (int i = 0; i < COUNT(EXTRAS); i++) *slot(real, EXTRAS[i]) = EXTRAS[i];
  for (int night = 0; night < 11; night++) feast();
  return check;
}
