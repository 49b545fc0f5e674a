/* The twin of ballad_maker.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 3426;
static int rnd(int n) {
  seed = (seed * 10077 + 1729) & 65535;
  return (seed * n) >> 16;
}

static const char *const LINES[] = {
  "<hero> <went> to <place>", "<beast:a> <went> by <place>, <mood> and <mood>", "<cry>, the <beast:s> of <place>!",
  "with <tool:a> <hero> faced the <foe>", "no <tool:s> could tame the <mood> <foe>"};
static const char *const NAMES[] = {"Bram", "Marigold", "Osric", "Wenna", "Sorrel"};
static const char *const BEASTS[] = {"boar", "eel", "owl", "fox", "wyrm", "ox"};
static const char *const TOOLS[] = {"axe", "spoon", "torch", "<mood> blade", "oar"};
static const char *const PLACES[] = {"the <mood> marsh", "<beast:cap> Bridge", "Saltwick", "<name>'s mill"};
static const char *const MOODS[] = {"bitter", "weary", "merry", "old", "silent", "eager"};
static const char *const WENT[] = {"strode", "wandered", "marched", "blundered"};
static const char *const CRIES[] = {"alas", "sing hey", "beware"};

enum { HERO, FOE, CAST };
static const char *const TAGS[] = {"hero", "foe", "line", "name", "beast", "tool", "place", "mood", "went", "cry"};
#define RULE(list) {list, COUNT(list)}
static const struct {
  const char *const *choices;
  int count;
} GRAMMAR[] = {
  RULE(LINES), RULE(NAMES), RULE(BEASTS), RULE(TOOLS), RULE(PLACES), RULE(MOODS), RULE(WENT), RULE(CRIES)};

static char cast[CAST][24];

static char *expand(char *out, const char *template) {
  while (*template) {
    if (*template != '<') {
      *out++ = *template++;
      continue;
    }
    char tag[16], words[80], *modifier = tag, *end = tag;
    for (template++; *template != '>'; template++) *end++ = *template;
    template++;
    *end = 0;
    int id = index_of(TAGS, COUNT(TAGS), split(&modifier, ':'));
    const char *source = id < CAST ? cast[id] : GRAMMAR[id - CAST].choices[rnd(GRAMMAR[id - CAST].count)];
    if (!modifier) {
      out = expand(out, source);
    } else if (*modifier == 'a') {
      expand(words, source);
      char c = words[0];
      out = put(put(out, c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' ? "an " : "a "), words);
    } else if (*modifier == 's') {
      out = expand(out, source);
      out = put(out, out[-1] == 'x' || (out[-2] == 'c' && out[-1] == 'h') ? "es" : "s");
    } else {
      char *start = out;
      out = expand(out, source);
      *start = upper(*start);
    }
  }
  *out = 0;
  return out;
}

static int alliteration(const char *line, const char *end) {
  uint8_t initials[26] = {0};
  int best = 0;
  while (line < end) {
    const char *word = line;
    while (line < end && *line != ' ') line++;
    if (line++ - word <= 3) continue;
    int count = ++initials[lower(*word) - 'a'];
    if (count > best) best = count;
  }
  return best;
}

int run(void) {
  int purse = 0;
  for (int night = 0; night < 80; night++) {
    char verse[320], title[64], *out = verse;
    expand(cast[HERO], "<name> the <mood:cap>");
    put(cast[FOE], PICK(BEASTS));
    for (int i = 0; i < 4; i++) {
      if (i) *out++ = '\n';
      char *line = out;
      out = expand(line, "<line>");
      *line = upper(*line);
      int count = alliteration(line, out);
      purse += count * count;
    }
    expand(title, "The Lay of <hero> and the <foe:cap>");
    show(title);
    show(verse);
    mix(purse);
  }
  return check;
}
