/* The twin of word_ladder.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 4399;
static int rnd(int n) {
  seed = (seed * 9109 + 9883) & 65535;
  return (seed * n) >> 16;
}

static const char WORDS[][5] = {
  "cold", "cord", "card", "ward", "warm", "worm", "word", "wore", "core", "care", "dare", "dart", "cart", "part",
  "port", "sort", "sore", "more", "mare", "male", "mile", "mild", "wild", "wind", "wine", "line", "lane", "land",
  "band", "bond", "bold", "gold", "golf", "wolf", "hold", "hole", "pole", "pale", "tale", "tile"};
enum { TOTAL = COUNT(WORDS), SLOTS = 256 };

typedef struct {
  char gap[5];
  uint8_t count, words[6];
} Bucket;

static Bucket by_gap[SLOTS];
static const Bucket *buckets_of[TOTAL][4];

static void enrol(int word) {
  for (int i = 0; i < 4; i++) {
    char gap[5];
    put(gap, WORDS[word]);
    gap[i] = '_';
    unsigned slot = hash(gap) % SLOTS;
    while (by_gap[slot].count && !same(by_gap[slot].gap, gap)) slot = (slot + 1) % SLOTS;
    Bucket *bucket = &by_gap[slot];
    put(bucket->gap, gap);
    bucket->words[bucket->count++] = word;
    buckets_of[word][i] = bucket;
  }
}

static int neighbours(int word, uint8_t *found) {
  int count = 0;
  for (int i = 0; i < 4; i++) {
    const Bucket *bucket = buckets_of[word][i];
    for (int j = 0; j < bucket->count; j++)
      if (bucket->words[j] != word) found[count++] = bucket->words[j];
  }
  return count;
}

/* Gives the length of the path, or 0 if there is none. */
static int climb(int from, int to, uint8_t *path) {
  int8_t towards[TOTAL];
  uint8_t queue[TOTAL], near[20];
  int tail = 0, size = 0;
  memset(towards, -1, sizeof towards);
  towards[to] = queue[tail++] = to;
  for (int head = 0; head < tail && towards[from] < 0; head++) {
    int count = neighbours(queue[head], near);
    for (int i = 0; i < count; i++) {
      if (towards[near[i]] >= 0) continue;
      towards[near[i]] = queue[head];
      queue[tail++] = near[i];
    }
  }
  if (towards[from] < 0) return 0;
  path[size++] = from;
  for (int rung = from; rung != to; rung = towards[rung]) path[size++] = towards[rung];
  return size;
}

static char *put_upper(char *out, const char *word) {
  while (*word) *out++ = upper(*word++);
  return out;
}

static void play(int from, int to) {
  uint8_t best[TOTAL], hint[TOTAL], options[20];
  char line[160];
  int size = climb(from, to, best), word = from;
  if (!size) {
    put(put(put(put(put(line, "No ladder joins "), WORDS[from]), " and "), WORDS[to]), ".");
    show(line);
    return;
  }
  put_number(put(put_upper(put(put_upper(line, WORDS[from]), " to "), WORDS[to]), ", par "), size - 1);
  show(line);
  for (int steps = 1; word != to && steps <= 10; steps++) {
    int count = neighbours(word, options);
    if (rnd(3) == 0) word = options[rnd(count)];
    else if (climb(word, to, hint)) word = hint[1];
    put(put(put_number(line, steps), ". "), WORDS[word]);
    show(line);
  }
  char *out = put(line, word == to ? "Solved!" : "One way: ");
  if (word != to)
    for (int i = 0; i < size; i++) out = put(put(out, i ? " - " : ""), WORDS[best[i]]);
  show(line);
}

int run(void) {
  for (int word = 0; word < TOTAL; word++) enrol(word);
  for (int puzzle = 0; puzzle < 60; puzzle++) {
    int from = rnd(TOTAL);
    play(from, rnd(TOTAL));
  }
  return check;
}
