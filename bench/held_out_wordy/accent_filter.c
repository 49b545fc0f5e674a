/* The twin of accent_filter.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 53972;
static int rnd(int n) {
  seed = (seed * 9813 + 15153) & 65535;
  return (seed * n) >> 16;
}

static const char *const SCRIPT[] = {
  "Hello friend, are you looking for the station?", "My sister is selling horses this morning.",
  "Yes, the road is very dangerous.", "Have you seen my missing spoons?", "Nothing happens here without money.",
  "The weather was wonderful, yes?"};
enum { SAILOR, SERPENT, NOBLE, URCHIN, CLERK };

typedef struct {
  const char *label;
  int swap_count, flourish_count;
  const char *from[7], *to[7], *flourishes[3];
} Accent;
static const Accent ACCENTS[] = {
  {"SAILOR: ", 7, 3, {"hello", "friend", "you", "my", "yes", "is", "money"},
   {"ahoy", "matey", "ye", "me", "aye", "be", "doubloons"}, {"", " Arr!", " Mark me."}},
  {"SERPENT: ", 1, 2, {"friend"}, {"morsel"}, {"", " Hsss."}},
  {"COUNT: ", 3, 2, {"hello", "morning", "yes"}, {"greetings", "night", "indeed"}, {"", " Ah, ah!"}},
  {"URCHIN: ", 4, 1, {"friend", "nothing", "very", "money"}, {"guv", "nuffink", "well", "dosh"}, {""}},
  {"CLERK: ", 0, 1, {NULL}, {NULL}, {""}}};
static int met[5];

static bool is_letter(char c) {
  return lower(c) >= 'a' && lower(c) <= 'z';
}

static char *bend(char *out, int who, const char *word, int size) {
  switch (who) {
  case SAILOR:
    out = put(out, word);
    if (size >= 3 && same(word + size - 3, "ing")) out[-1] = '\'';
    return out;
  case SERPENT:
    for (; *word; word++) {
      if (*word != 's') *out++ = *word;
      else if (word[1] != 's') out = put(out, "sss");
    }
    return out;
  case NOBLE:
    for (; *word; word++) {
      if (*word == 't' && word[1] == 'h') *out++ = 'z', word++;
      else *out++ = *word == 'w' ? 'v' : *word;
    }
    return out;
  case URCHIN:
    if (*word == 'h') *out++ = '\'', word++;
    return put(out, word);
  default:
    return put(out, word);
  }
}

static void talk_to(int who) {
  const Accent *accent = &ACCENTS[who];
  const char *p = ++met[who] % 7 == 0 ? "Hello, you have nothing else to do?" : PICK(SCRIPT);
  char line[100], *out = put(line, accent->label);
  while (*p) {
    if (!is_letter(*p)) {
      *out++ = *p++;
      continue;
    }
    char word[16], *start = out;
    bool capital = *p <= 'Z';
    int size = 0;
    while (is_letter(*p)) word[size++] = lower(*p++);
    word[size] = 0;
    int swap = index_of(accent->from, accent->swap_count, word);
    out = swap >= 0 ? put(out, accent->to[swap]) : bend(out, who, word, size);
    if (capital) *start = upper(*start);
  }
  put(out, accent->flourishes[rnd(accent->flourish_count)]);
  show(line);
}

int run(void) {
  for (int chat = 0; chat < 320; chat++) talk_to(rnd(5));
  return check;
}
