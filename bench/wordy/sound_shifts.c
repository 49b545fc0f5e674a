/* The twin of sound_shifts.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 43016;
static int rnd(int n) {
  seed = (seed * 11133 + 3491) & 65535;
  return (seed * n) >> 16;
}

static const char *const MEANINGS[] = {"river", "hill", "ford", "stone", "wolf", "king", "salt", "oak", "black", "high"};
static const char *const ONSETS[] = {"p", "t", "k", "s", "m", "r", "w", "kr", "st"};
static const char *const VOWELS[] = {"a", "e", "i", "o", "u", "ai"};
enum { VOICING, PALATAL, CLIPPING, SMOOTHING, PROP_VOWEL, W_TO_V, P_TO_F, LOWERING, LAWS };
enum { WORDS = COUNT(MEANINGS), LONGEST = 16 };

/* A family tree: the daughters of tongue n are 2n and 2n + 1. */
static char tongues[16][WORDS][LONGEST];

static bool is_vowel(char c) {
  return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u';
}

static void shift(char *out, const char *word, int law) {
  const char *c = word;
  char *p = out;
  switch (law) {
  case VOICING:
    for (; *c; c++) {
      char voiced = *c == 'p' ? 'b' : *c == 't' ? 'd' : *c == 'k' ? 'g' : 0;
      *p++ = voiced && c > word && is_vowel(c[-1]) && is_vowel(c[1]) ? voiced : *c;
    }
    break;
  case PALATAL:
    for (; *c; c++) {
      if (*c == 'k' && (c[1] == 'e' || c[1] == 'i')) *p++ = 'c', *p++ = 'h';
      else *p++ = *c;
    }
    break;
  case CLIPPING:
    p = put(p, word);
    if (p - out > 3 && is_vowel(p[-1])) p--;
    break;
  case SMOOTHING:
    for (; *c; c++) {
      if (*c == 'a' && c[1] == 'i') *p++ = 'e', c++;
      else *p++ = *c;
    }
    break;
  case PROP_VOWEL:
    if (after(word, "st")) *p++ = 'e';
    p = put(p, word);
    break;
  case W_TO_V:
    for (; *c; c++) *p++ = *c == 'w' ? 'v' : *c;
    break;
  case P_TO_F:
    p = put(p, word);
    if (*out == 'p') *out = 'f';
    break;
  default:
    while (*c && *c != 'u') *p++ = *c++;
    if (*c) *p++ = 'o', p = put(p, c + 1);
  }
  *p = 0;
}

static void make_world(void) {
  for (int i = 0; i < WORDS; i++) {
    char *p = tongues[1][i];
    for (int n = 2 + rnd(2); n > 0; n--) {
      p = put(p, PICK(ONSETS));
      p = put(p, PICK(VOWELS));
    }
  }
  for (int n = 2; n < 16; n++) {
    int first = rnd(LAWS), second = rnd(LAWS);
    for (int i = 0; i < WORDS; i++) {
      char between[LONGEST];
      shift(between, tongues[n >> 1][i], first);
      shift(tongues[n][i], between, second);
    }
  }
  for (int n = 8; n < 16; n++) {
    int shared = 0, first = rnd(WORDS), second = rnd(WORDS);
    for (int i = 0; i < WORDS; i++) shared += same(tongues[n][i], tongues[8 + ((n + 1) & 7)][i]);
    char line[80], *p = put(put(put(line, tongues[n][first]), tongues[n][second]), " (");
    *line = upper(*line);
    put(put_number(put(put(put(put(p, MEANINGS[first]), "-"), MEANINGS[second]), ") shares "), shared), " words");
    show(line);
  }
}

int run(void) {
  for (int world = 0; world < 30; world++) make_world();
  return check;
}
