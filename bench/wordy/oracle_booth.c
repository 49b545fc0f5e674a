/* The twin of oracle_booth.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 3141;
static int rnd(int n) {
  seed = (seed * 1597 + 2585) & 65535;
  return (seed * n) >> 16;
}

static const char *const SAID[] = {"i", "me", "my", "am", "you", "your", "mine", "myself"};
static const char *const MIRROR[] = {"you", "you", "your", "are", "I", "my", "yours", "yourself"};
static const struct {
  const char *cues[2];
  bool anywhere, worry;
  int count;
  const char *replies[3];
} RULES[] = {
  {{"i want ", "i need "}, false, false, 2, {"What would you give for %?", "The road to % is long."}},
  {{"i fear "}, false, true, 2, {"The cards show % too.", "Do not run from %."}},
  {{"will i "}, false, false, 3, {"You will %, at a price.", "Only fools hope to %.", "Ask the moon if you %."}},
  {{"because "}, true, false, 2, {"Are you sure that %?", "So %. And what of it?"}}};
static const char *const SHRUGS[] = {"The mist is thick.", "Cross my palm again.", "Go on."};
static const char *const OPENINGS[] = {"I want", "I need", "I fear", "Tell me of", "Look at"};
static const char *const TOPICS[] = {
  "my brother's ship", "a house of my own", "your crystal", "the wolf that follows me", "what is mine"};
static const char *const QUESTIONS[] = {
  "Will I find my way home?", "Will I forgive myself?", "I came because I am lost.",
  "It hurts because my luck left me!", "Hello?", "You are a fraud."};

static int turns[COUNT(RULES)], first_worry, worry_end;
static char worries[8][48], reply[96];

static bool is_mark(char c) {
  return c == ' ' || c == '.' || c == '?' || c == '!';
}

static bool in_word(char c) {
  return (c >= 'a' && c <= 'z') || c == '\'';
}

static void mirrored(char *out, const char *phrase) {
  while (*phrase) {
    if (!in_word(*phrase)) {
      *out++ = *phrase++;
      continue;
    }
    char *word = out;
    while (in_word(*phrase)) *out++ = *phrase++;
    *out = 0;
    int i = index_of(SAID, COUNT(SAID), word);
    if (i >= 0) out = put(word, MIRROR[i]);
  }
  *out = 0;
}

static const char *reply_by(int rule, const char *phrase) {
  char subject[48], *p = reply;
  mirrored(subject, phrase);
  if (RULES[rule].worry) {
    int i = first_worry;
    while (i < worry_end && !same(worries[i], subject)) i++;
    if (i == worry_end) put(worries[worry_end++], subject);
  }
  for (const char *c = RULES[rule].replies[turns[rule]++ % RULES[rule].count]; *c; c++) {
    if (*c == '%') p = put(p, subject);
    else *p++ = *c;
  }
  *p = 0;
  return reply;
}

static const char *answer(char *said) {
  while (is_mark(*said)) said++;
  char *end = said;
  for (; *end; end++) *end = lower(*end);
  while (end > said && is_mark(end[-1])) *--end = 0;
  for (int rule = 0; rule < COUNT(RULES); rule++) {
    for (int i = 0; i < 2 && RULES[rule].cues[i]; i++) {
      const char *cue = RULES[rule].cues[i], *at = RULES[rule].anywhere ? search(said, cue) : said;
      if (at && (at = after(at, cue)) && *at) return reply_by(rule, at);
    }
  }
  if (first_worry == worry_end) return PICK(SHRUGS);
  put(put(put(reply, "You spoke of "), worries[first_worry++]), ". It draws near.");
  return reply;
}

int run(void) {
  for (int visitor = 0; visitor < 90; visitor++) {
    first_worry = worry_end = 0;
    for (int coins = 3 + rnd(6); coins > 0; coins--) {
      char said[48];
      if (rnd(3)) {
        char *p = put(put(said, PICK(OPENINGS)), " ");
        put(put(p, PICK(TOPICS)), ".");
      } else put(said, PICK(QUESTIONS));
      show(answer(said));
    }
    mix(worry_end - first_worry);
  }
  return check;
}
