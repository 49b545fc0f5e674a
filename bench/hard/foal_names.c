/* The twin of foal_names.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 5445;
static int rnd(int n) {
  seed = (seed * 3677 + 121) & 65535;
  return (seed * n) >> 16;
}

static const char *const STUD_BOOK[] = {
  "marabel", "bellamar", "tamarin", "rosalin", "corabel", "lindor", "dorian", "arianel", "selwin", "winsome",
  "merrin", "caramel", "melandor", "solana", "anabel", "orlana", "tansel", "rinaldo", "aldora", "somerel"};
enum { START = 26, SLOTS = 512 };

typedef struct {
  uint8_t kinds, counts[12];
  char letters[12];
} Choices;

/* Few pairs occur, so each holds an index into the pool, where 0 is none. */
static uint8_t follows[27][32];
static Choices pool[128];
static int used, initials[26];
static char taken[SLOTS][12];

/* Gives false if the name was already taken. */
static bool take(const char *name) {
  unsigned slot = hash(name) % SLOTS;
  for (; taken[slot][0]; slot = (slot + 1) % SLOTS)
    if (same(taken[slot], name)) return false;
  put(taken[slot], name);
  return true;
}

static void learn(const char *name) {
  int a = START, b = START;
  for (const char *p = name;; p++) {
    if (!follows[a][b]) follows[a][b] = ++used;
    Choices *c = &pool[follows[a][b]];
    int i = 0;
    while (i < c->kinds && c->letters[i] != *p) i++;
    if (i == c->kinds) c->letters[c->kinds++] = *p;
    c->counts[i]++;
    if (!*p) break;
    a = b;
    b = *p - 'a';
  }
  take(name);
}

static char weighted(const Choices *c) {
  int total = 0;
  for (int i = 0; i < c->kinds; i++) total += c->counts[i];
  int roll = rnd(total), i = 0;
  while ((roll -= c->counts[i]) >= 0) i++;
  return c->letters[i];
}

/* Gives the length, or 0 for a name that runs too long. */
static int invent(char *name) {
  int length = 0, a = START, b = START;
  while ((name[length] = weighted(&pool[follows[a][b]]))) {
    a = b;
    b = name[length++] - 'a';
    if (length > 10) return 0;
  }
  return length;
}

static const char *christen(void) {
  static char name[12];
  for (int attempt = 0; attempt < 6; attempt++) {
    if (invent(name) < 4 || !take(name)) continue;
    initials[name[0] - 'a']++;
    name[0] = upper(name[0]);
    return name;
  }
  return "Dobbin";
}

int run(void) {
  for (int i = 0; i < COUNT(STUD_BOOK); i++) learn(STUD_BOOK[i]);
  for (int foal = 0; foal < 250; foal++) show(christen());
  for (int i = 0; i < 26; i++)
    if (initials[i]) mix(initials[i]);
  return check;
}
