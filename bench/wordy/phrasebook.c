/* The twin of phrasebook.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 8529;
static int rnd(int n) {
  seed = (seed * 3125 + 2285) & 65535;
  return (seed * n) >> 16;
}

enum { FOUND_ONE, FOUND_MANY, SOLD_ONE, SOLD_MANY, LOST_ONE, LOST_MANY, RESTED_ONE, RESTED_MANY, PHRASES };
static const char *const PLAIN[PHRASES] = {
  "{who} found a {thing}.", "{who} found {count} {thing}s.",
  "{who} sold a {thing} in {town}.", "{who} sold {count} {thing}s in {town}.",
  "A {thing} slipped from {who}'s pack.", "{count} {thing}s slipped from {who}'s pack.",
  "{who} slept a night in {town}.", "{who} slept {count} nights in {town}."};
static const char *const DIALECTS[][PHRASES] = {
  {NULL},
  {[FOUND_ONE] = "{who} dug up a {thing}, arr!",
   [FOUND_MANY] = "{who} dug up {count} {thing}s, arr!",
   [LOST_MANY] = "Overboard go {count} {thing}s!"},
  {[SOLD_ONE] = "In fair {town}, {who} parted with a {thing}.",
   [RESTED_ONE] = "{town} had the honour of lodging {who}.",
   [RESTED_MANY] = "For {count} nights {town} lodged {who}."}};
static const char *const HEROES[] = {"Isolde", "Pim", "Barnaby", "Yew"};
static const char *const THINGS[] = {"candle", "ruby", "map", "horseshoe", "fig"};
static const char *const TOWNS[] = {"Ely Cross", "Saltby", "Upper Thrum"};

typedef struct {
  const char *who, *town, *thing;
  int count;
} Blanks;

static const char *phrases[PHRASES];
static int seen[PHRASES];

static void format(char *out, const char *p, const Blanks *blanks) {
  while (*p) {
    const char *next;
    if (*p != '{') {
      *out++ = *p++;
      continue;
    }
    if ((next = after(p, "{who}"))) out = put(out, blanks->who);
    else if ((next = after(p, "{town}"))) out = put(out, blanks->town);
    else if ((next = after(p, "{thing}"))) out = put(out, blanks->thing);
    else next = p + sizeof "{count}" - 1, out = put_number(out, blanks->count);
    p = next;
  }
  *out = 0;
}

static void notice(char *line, int event, const Blanks *blanks) {
  char filled[80], *out = line;
  int key = event * 2 + (blanks->count != 1);
  seen[key]++;
  format(filled, phrases[key], blanks);
  for (const char *p = filled; *p; p++) {
    if (p[0] == 'y' && p[1] == 's') *out++ = 'i', *out++ = 'e';
    else *out++ = *p;
  }
  *out = 0;
  if (out - line > 36) put(line + 33, "...");
}

int run(void) {
  for (int c = 0; c < 45; c++) {
    Blanks blanks;
    blanks.who = PICK(HEROES);
    blanks.town = PICK(TOWNS);
    const char *const *dialect = PICK(DIALECTS);
    for (int key = 0; key < PHRASES; key++) phrases[key] = dialect[key] ? dialect[key] : PLAIN[key];
    for (int i = 0; i < 10; i++) {
      char line[80];
      int event = rnd(4);
      blanks.thing = PICK(THINGS);
      blanks.count = 1 + rnd(3);
      notice(line, event, &blanks);
      show(line);
    }
  }
  for (int key = 0; key < PHRASES; key++) mix(seen[key]);
  return check;
}
