/* The twin of bestiary.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 3114;
static int rnd(int n) {
  seed = (seed * 3677 + 7465) & 65535;
  return (seed * n) >> 16;
}

static const struct {
  const char *name, *text;
} PAGES[] = {
  {"Bog Lurker", "Hides in marsh water by day. Fears fire, and hunts frogs at night."},
  {"Cinder Bat", "Roosts in caves near fire. Its wings shed sparks, and its bite burns."},
  {"Dune Strider", "Crosses the desert on long legs, and smells water from miles away."},
  {"Frost Hare", "Lives in snow and sleeps in snow. Quick, shy, and fond of berries."},
  {"Glass Eel", "Unseen in clear water. Its bite carries a slow poison."},
  {"Hollow Stag", "Walks the forest at night. Birds nest in its antlers."},
  {"Iron Mole", "Digs caves under the forest, eats ore, and fears water."},
  {"Lamp Moth", "Drawn to fire at night. The dust of its wings is a mild poison."},
  {"Rime Wolf", "Hunts in packs over snow, night after night. Fears fire."},
  {"Thorn Toad", "Squats in marsh and forest. Poison on its back, poison in its bite."}};
static const char *const STOP[] = {"a", "and", "at", "by", "in", "is", "its", "of", "on", "the", "to"};
static const char *const TERMS[] = {
  "fire", "Water", "night", "poison", "snow", "caves", "wing", "Forest", "bite", "marsh", "hunt", "dragons", "the"};
enum { CREATURES = COUNT(PAGES), SLOTS = 128 };

typedef struct {
  char word[14];
  uint8_t hits[CREATURES];
} Entry;

static Entry entries[SLOTS];

/* Gives the word's entry, or the empty one where it belongs. */
static Entry *entry_of(const char *word) {
  unsigned slot = hash(word) % SLOTS;
  while (entries[slot].word[0] && !same(entries[slot].word, word)) slot = (slot + 1) % SLOTS;
  return &entries[slot];
}

static const char *stem(char *word) {
  while (*word == '.' || *word == ',') word++;
  char *end = word;
  for (; *end; end++) *end = lower(*end);
  while (end > word && (end[-1] == '.' || end[-1] == ',')) *--end = 0;
  if (end == word || index_of(STOP, COUNT(STOP), word) >= 0) return NULL;
  if (end[-1] == 's') end[-1] = 0;
  return word;
}

static void add_page(int page) {
  char copy[80], *rest = copy;
  put(copy, PAGES[page].text);
  while (rest) {
    const char *word = stem(split(&rest, ' '));
    if (!word) continue;
    Entry *entry = entry_of(word);
    if (!entry->word[0]) put(entry->word, word);
    entry->hits[page]++;
  }
}

static void look_up(char *out, const char *query) {
  char copy[32], *rest = copy;
  uint8_t scores[CREATURES] = {0}, order[CREATURES];
  int scored = 0, found = 0, barred = 0;
  put(copy, query);
  while (rest) {
    char *term = split(&rest, ' ');
    bool without = *term == '-';
    const char *word = stem(term + without);
    if (!word) continue;
    const uint8_t *hits = entry_of(word)->hits;
    for (int page = 0; page < CREATURES; page++) {
      if (!hits[page]) continue;
      if (without) barred |= 1 << page;
      else {
        if (!scores[page]) order[scored++] = page;
        scores[page] += hits[page];
      }
    }
  }
  for (int i = 0; i < scored; i++) {
    int page = order[i];
    if (barred >> page & 1) continue;
    int j = found++;
    for (; j && scores[order[j - 1]] < scores[page]; j--) order[j] = order[j - 1];
    order[j] = page;
  }
  if (!found) {
    put(put(put(out, "Nothing on \""), query), "\"");
    return;
  }
  out = put_number(out, found);
  for (int i = 0; i < found && i < 3; i++) out = put(put(out, i ? ", " : " found: "), PAGES[order[i]].name);
}

int run(void) {
  for (int page = 0; page < CREATURES; page++) add_page(page);
  for (int q = 0; q < 320; q++) {
    char query[32], line[64], *out = query;
    for (int n = 1 + rnd(3); n; n--) {
      if (!rnd(5)) *out++ = '-';
      out = put(out, PICK(TERMS));
      if (n > 1) *out++ = ' ';
    }
    look_up(line, query);
    show(line);
  }
  return check;
}
