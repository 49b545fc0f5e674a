/* The twin of censor_desk.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 58659;
static int rnd(int n) {
  seed = (seed * 3085 + 7691) & 65535;
  return (seed * n) >> 16;
}

enum { FIGURES, MORALE, PLACES, WEAPONS, TOPICS };
static const char *const TOPIC_NAMES[] = {"figures", "morale", "places", "weapons"};
static const struct { const char *word; int topic; } WATCHED[] = {
  {"harbour", PLACES}, {"ridge", PLACES}, {"marlow", PLACES}, {"depot", PLACES}, {"cannon", WEAPONS},
  {"rifles", WEAPONS}, {"shells", WEAPONS}, {"hungry", MORALE}, {"afraid", MORALE}, {"mud", MORALE}};
static const char *const LINES[] = {
  "We marched # miles to the ridge.", "The mud gets into everything.", "Kiss the baby for me.",
  "Harbour lights remind me of Marlow.", "# rifles came, but no shells.", "Hungry again, though not afraid.",
  "The depot cat had # kittens.", "I polish the cannon every day.", "Do send more socks."};
static const char *const SENDERS[] = {"Pte Noakes", "Cpl Reed", "Sgt Tully", "Pte Vance", "Lt Webb"};
static int files[5][TOPICS], largest;
static bool banned[TOPICS];
static char letter[128];

static bool in_word(char c) {
  return is_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z');
}

static int offence(const char *word) {
  if (is_digit(*word)) return to_number(word) > largest ? FIGURES : -1;
  for (int i = 0; i < COUNT(WATCHED); i++)
    if (banned[WATCHED[i].topic] && same(WATCHED[i].word, word)) return WATCHED[i].topic;
  return -1;
}

static void compose(void) {
  char *out = letter;
  for (int i = 0; i < 3; i++) {
    if (i) *out++ = ' ';
    for (const char *p = PICK(LINES); *p; p++) {
      if (*p == '#') out = put_number(out, 2 + rnd(60));
      else *out++ = *p;
    }
  }
  *out = 0;
}

static void inspect(int sender) {
  int cuts = 0;
  for (char *p = letter; *p;) {
    char word[16];
    int size = 0;
    while (in_word(*p)) word[size++] = lower(*p++);
    if (!size) {
      p++;
      continue;
    }
    word[size] = 0;
    int topic = offence(word);
    if (topic < 0) continue;
    files[sender][topic]++;
    cuts++;
    memset(p - size, 'X', size);
  }
  if (cuts > 4) put(put_number(put(put(put(letter, "Returned to "), SENDERS[sender]), " with "), cuts), " cuts");
}

static void report(int sender) {
  char *p = NULL;
  for (int t = 0; t < TOPICS; t++) {
    if (files[sender][t] < 5) continue;
    p = p ? put(p, ", ") : put(put(letter, SENDERS[sender]), " writes too much of ");
    p = put(put_number(put(put(p, TOPIC_NAMES[t]), " ("), files[sender][t]), ")");
    files[sender][t] = 0;
  }
  if (p) show(letter);
}

int run(void) {
  for (int day = 0; day < 20; day++) {
    banned[PLACES] = rnd(3);
    banned[WEAPONS] = rnd(3);
    banned[MORALE] = rnd(3);
    largest = 5 + rnd(40);
    for (int n = 0; n < 8; n++) {
      int sender = rnd(5);
      compose();
      inspect(sender);
      show(letter);
    }
    for (int sender = 0; sender < 5; sender++) report(sender);
  }
  return check;
}
