/* The twin of rebus_maker.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 13484;
static int rnd(int n) {
  seed = (seed * 13021 + 10631) & 65535;
  return (seed * n) >> 16;
}

static const char *const PICTURES[] = {
  "heart", "crow", "ring", "king", "ant", "ear", "hat", "pot", "car", "pet", "ate", "pen", "ice", "ill", "arm", "one"};
static const char *const SUBJECTS[] = {"the giant", "a pirate", "that farmer", "nobody"};
static const char *const VERBS[] = {"wants", "brings", "hates", "will open", "is marking"};
static const char *const OBJECTS[] = {"the crown", "nice carpets", "spotted pearls", "a warm hearth", "stone plates"};

static uint8_t tray[COUNT(PICTURES)], order[COUNT(PICTURES)];
static int tray_count, drawn, drawn_count;

static char *put_upper(char *p, const char *c) {
  while ((*p = upper(*c++))) p++;
  return p;
}

/* Cuts the word up in place, and writes each piece with a plus after it. */
static char *encode(char *p, char *word) {
  if (!*word) return p;
  for (int i = 0; i < tray_count; i++) {
    const char *picture = PICTURES[tray[i]];
    char *start = (char *)search(word, picture);
    if (!start) continue;
    char *rest = (char *)after(start, picture);
    *start = 0;
    p = put(put_upper(put(encode(p, word), "["), picture), "]+");
    if (!(drawn >> tray[i] & 1)) drawn |= 1 << tray[i], order[drawn_count++] = tray[i];
    return encode(p, rest);
  }
  return put(put(p, word), "+");
}

static bool reads_as(const char *rebus, const char *saying) {
  for (; *rebus; rebus++)
    if (*rebus != '[' && *rebus != ']' && *rebus != '+' && lower(*rebus) != *saying++) return false;
  return !*saying;
}

static void page(void) {
  char saying[48], words[48], line[128], *p;
  tray_count = drawn = drawn_count = 0;
  for (int i = 0; i < COUNT(PICTURES); i++)
    if (rnd(4)) tray[tray_count++] = i;
  for (int i = 0; i < 6; i++) {
    p = put(put(saying, PICK(SUBJECTS)), " ");
    p = put(put(p, PICK(VERBS)), " ");
    put(p, PICK(OBJECTS));
    put(words, saying);
    p = line;
    for (char *rest = words; rest;) {
      p = encode(p, split(&rest, ' '));
      p[-1] = rest ? ' ' : 0;
    }
    show(line);
    mix(reads_as(line, saying));
  }
  p = put(line, "Art needed: ");
  for (int i = 0; i < drawn_count; i++) p = put_upper(i ? put(p, ", ") : p, PICTURES[order[i]]);
  show(line);
}

int run(void) {
  for (int week = 0; week < 15; week++) page();
  return check;
}
