/* The twin of letter_grid.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 2249;
static int rnd(int n) {
  seed = (seed * 9477 + 10705) & 65535;
  return (seed * n) >> 16;
}

enum { SIDE = 4, CELLS = SIDE * SIDE };
static const char DICE[CELLS][7] = {
  "aeaeto", "tsrnte", "eiaeos", "rtlnsd", "ntsrle", "aoeiea", "dtsnrl", "eeatio",
  "oaeeit", "srtdnl", "eatoie", "lnrstt", "trsnde", "ieaoea", "snltrd", "aeioet"};
static const char LEXICON[][6] = {
  "and", "ant", "are", "art", "ate", "den", "die", "doe", "dot", "ear", "eat", "end", "era", "ion", "its", "lad",
  "led", "let", "lie", "lot", "net", "nod", "not", "oar", "oat", "one", "ore", "ran", "rat", "red", "rod", "rot",
  "sat", "sea", "set", "sit", "son", "tan", "tar", "tea", "ten", "tie", "tin", "toe", "ton", "date", "dent", "earn",
  "east", "lane", "late", "lean", "line", "nest", "note", "rate", "read", "rest", "road", "rose", "salt", "sand",
  "seat", "side", "star", "tale", "tear", "tide", "tone", "tree", "alert", "least", "notes", "raise", "stare",
  "stone", "tease", "trade", "train"};
static const uint8_t POINTS[] = {0, 0, 0, 1, 2, 4};

/* The start of a word. If it is a whole one, `word` is its place in the lexicon plus 1. */
typedef struct { uint8_t next[26], word, size; } Start;

static Start starts[200];
static int start_count = 1, found_count;
static uint8_t around[CELLS][8], around_count[CELLS];
static char tray[CELLS];
static bool seen[COUNT(LEXICON) + 1];
static const Start *found[COUNT(LEXICON)];
static struct {
  const char *name;
  int eye, score;
} players[] = {{"Greta", 6, 0}, {"Noor", 5, 0}};

static void learn(int word) {
  Start *start = starts;
  for (const char *p = LEXICON[word]; *p; p++) {
    if (!start->next[*p - 'a']) {
      starts[start_count].size = start->size + 1;
      start->next[*p - 'a'] = start_count++;
    }
    start = &starts[start->next[*p - 'a']];
  }
  start->word = word + 1;
}

static const char *spelling(const Start *start) {
  return LEXICON[start->word - 1];
}

static void trace(int cell, const Start *before, unsigned used) {
  int next = before->next[tray[cell] - 'a'];
  if (!next) return;
  const Start *start = &starts[next];
  if (start->word && !seen[start->word]) {
    seen[start->word] = true;
    int j = found_count++;
    for (; j && compare(spelling(found[j - 1]), spelling(start)) > 0; j--) found[j] = found[j - 1];
    found[j] = start;
  }
  used |= 1u << cell;
  for (int i = 0; i < around_count[cell]; i++)
    if (!(used >> around[cell][i] & 1)) trace(around[cell][i], start, used);
}

static void play_round(void) {
  bool listed[2][COUNT(LEXICON)];
  char line[400], *out = line;
  for (int cell = 0; cell < CELLS; cell++) tray[cell] = DICE[cell][rnd(6)];
  memset(seen, 0, sizeof seen);
  found_count = 0;
  for (int cell = 0; cell < CELLS; cell++) trace(cell, starts, 0);
  for (int seat = 0; seat < 2; seat++)
    for (int i = 0; i < found_count; i++) listed[seat][i] = rnd(10) < players[seat].eye;
  for (int cell = 0; cell < CELLS; cell++) {
    if (cell && cell % SIDE == 0) *out++ = '\n';
    *out++ = upper(tray[cell]);
  }
  *out = 0;
  show(line);
  for (int seat = 0; seat < 2; seat++) {
    for (int i = 0; i < found_count; i++)
      if (listed[seat][i] && !listed[1 - seat][i]) players[seat].score += POINTS[found[i]->size];
    out = put(put_number(put(put(line, players[seat].name), " "), players[seat].score), ": ");
    for (int i = 0, count = 0; i < found_count; i++)
      if (listed[seat][i] && !listed[1 - seat][i]) out = put(put(out, count++ ? " " : ""), spelling(found[i]));
    show(line);
  }
}

int run(void) {
  for (int a = 0; a < CELLS; a++) {
    for (int b = 0; b < CELLS; b++) {
      int dx = a % SIDE - b % SIDE, dy = a / SIDE - b / SIDE;
      if (a != b && dx > -2 && dx < 2 && dy > -2 && dy < 2) around[a][around_count[a]++] = b;
    }
  }
  for (int word = 0; word < COUNT(LEXICON); word++) learn(word);
  for (int shake = 0; shake < 50; shake++) play_round();
  return check;
}
