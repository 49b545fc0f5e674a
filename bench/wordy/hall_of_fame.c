/* The twin of hall_of_fame.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 3044;
static int rnd(int n) {
  seed = (seed * 4813 + 6683) & 65535;
  return (seed * n) >> 16;
}

static const char *const TYPED[] = {
  "ada", " Bram", "cleo ", "DOT", "Evangeline", "fitz", "  gus  ", "Hob", "ivy", "Juniper",
  "kit", "Lark ", "ADA", "bram", "", "Maximilian", "nell", "Ozzie"};
static const char *const STAGES[] = {"docks", "foundry", "rooftops", "orbit"};

typedef struct {
  char name[8], stage[12];
  int score;
} Entry;

static Entry table[20];
static int count;
static char memory[200];

static void tidy(char *out, const char *typed) {
  char copy[16];
  put(copy, typed);
  const char *name = trim(copy);
  if (!*name) name = "NOBODY";
  for (int i = 0; i < 7 && name[i]; i++) *out++ = upper(name[i]);
  *out = 0;
}

static void load(char *saved) {
  count = 0;
  if (!*saved) return;
  while (saved) {
    Entry *e = &table[count++];
    put(e->name, split(&saved, ','));
    int score = to_number(split(&saved, ',')) - 700;
    e->score = score > 0 ? score : 0;
    put(e->stage, split(&saved, ';'));
  }
}

static bool ahead(const Entry *a, const Entry *b) {
  return a->score != b->score ? a->score > b->score : compare(a->name, b->name) < 0;
}

static void day(void) {
  load(memory);
  for (int game = 0; game < 12; game++) {
    char name[8];
    tidy(name, PICK(TYPED));
    int score = rnd(8192), i = 0;
    while (i < count && !same(table[i].name, name)) i++;
    if (i == count) put(table[count++].name, name);
    else if (score <= table[i].score) continue;
    table[i].score = score;
    put(table[i].stage, STAGES[score >> 11]);
  }
  const Entry *best[20];
  for (int i = 0; i < count; i++) {
    int j = i;
    for (; j && ahead(&table[i], best[j - 1]); j--) best[j] = best[j - 1];
    best[j] = &table[i];
  }
  char *saved = memory;
  for (int i = 0; i < count && i < 8; i++) {
    char line[40], score[12];
    int digits = put_number(score, best[i]->score) - score;
    char *out = put(put(put_number(line, i + 1), ". "), best[i]->name);
    while (out - line + digits < 18) *out++ = '.';
    put(put(put(out, score), " "), best[i]->stage);
    show(line);
    if (i) *saved++ = ';';
    saved = put(put(put(put(put(saved, best[i]->name), ","), score), ","), best[i]->stage);
  }
}

int run(void) {
  for (int d = 0; d < 50; d++) day();
  show(memory);
  return check;
}
