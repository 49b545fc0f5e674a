/* The twin of dog_school.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 46150;
static int rnd(int n) {
  seed = (seed * 7477 + 12781) & 65535;
  return (seed * n) >> 16;
}

enum { TRICKS = 4, SLOTS = 64 };
static const char *const TRICK_NAMES[] = {"sit", "beg", "roll", "fetch"};
static const char *const ORDERS[TRICKS][3] = {
  {"Sit, %!", "Down you go, %.", "Now sit down."}, {"Paws up, %!", "Say please.", "Up you go now!"},
  {"Roll over!", "Over you go, %.", "Now roll, please."}, {"Fetch the ball, %!", "Go get the stick.", "Ball! Go now!"}};
static const char *const REACTIONS[] = {"sits", "begs", "rolls over", "runs off"};
static const char *const DOGS[] = {"Biscuit", "Mop", "Admiral", "Juno", "Pickle", "Bear"};

typedef struct {
  char word[8];
  int16_t urges[TRICKS];
} Link;
static Link links[SLOTS], *heard[SLOTS];
static int known;
static char line[160];

static Link *link_for(const char *word) {
  unsigned at = hash(word) & (SLOTS - 1);
  while (*links[at].word && !same(links[at].word, word)) at = (at + 1) & (SLOTS - 1);
  if (!*links[at].word) put(links[at].word, word), heard[known++] = &links[at];
  return &links[at];
}

static int respond(Link *const *words, int count) {
  if (!rnd(8)) return rnd(TRICKS);
  int best = 0, most = 0;
  for (int trick = 0; trick < TRICKS; trick++) {
    int sum = 0;
    for (int i = 0; i < count; i++) sum += words[i]->urges[trick];
    if (!trick || sum > most) most = sum, best = trick;
  }
  return best;
}

static bool lesson(const char *name) {
  int wanted = rnd(TRICKS), count = 0, size = 0;
  Link *words[6];
  char word[8], *p = put(line, "\"");
  for (const char *c = PICK(ORDERS[wanted]); *c; c++) {
    if (*c == '%') p = put(p, name);
    else *p++ = *c;
  }
  for (const char *c = line + 1; c < p; c++) {
    if (*c >= 'A') word[size++] = lower(*c);
    else if (size) word[size] = 0, size = 0, words[count++] = link_for(word);
  }
  int done = respond(words, count);
  for (int i = 0; i < count; i++) words[i]->urges[done] += done == wanted ? 2 : -3;
  put(put(put(put(put(p, "\" "), name), " "), REACTIONS[done]), ".");
  show(line);
  return done == wanted;
}

int run(void) {
  for (int dog = 0; dog < COUNT(DOGS); dog++) {
    int treats = 0;
    memset(links, 0, sizeof links);
    known = 0;
    for (int i = 0; i < 70; i++) treats += lesson(DOGS[dog]);
    for (int trick = 0; trick < TRICKS; trick++) {
      char *list = put(put(line, TRICK_NAMES[trick]), ": "), *p = list;
      for (int i = 0; i < known; i++)
        if (heard[i]->urges[trick] >= 8) p = put(p > list ? put(p, " ") : p, heard[i]->word);
      show(line);
    }
    mix(treats);
  }
  return check;
}
