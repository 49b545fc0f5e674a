/* The twin of mixtape_sides.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 43520;
static int rnd(int n) {
  seed = (seed * 11445 + 1215) & 65535;
  return (seed * n) >> 16;
}

enum { SLOW, FAST, SAD, LOVE, LOUD, ODD, MOODS };
enum { MOTHS, BUS, COMET, NORA, GRAVEL, PATOS, DIAL };
static const char *const BANDS[] = {"The Moths", "Velvet Bus", "Kid Comet", "Nora Nine", "Gravel", "Os Patos", "Dial Tone"};
typedef struct {
  int band;
  const char *title;
  int seconds;
  uint8_t moods[2];
} Song;
static const Song SONGS[] = {
  {MOTHS, "Porch Light", 192, {SLOW, SAD}}, {MOTHS, "Wool", 161, {FAST, ODD}}, {BUS, "Last Stop", 295, {SLOW, LOVE}},
  {BUS, "Exact Fare Only Please", 210, {FAST, LOVE}}, {COMET, "Burn Up", 178, {FAST, LOUD}}, {COMET, "Tail", 320, {SLOW, ODD}},
  {NORA, "Telephone Weather", 227, {SAD, LOVE}}, {NORA, "Static", 242, {LOUD, SAD}}, {GRAVEL, "Driveway", 135, {LOUD, FAST}},
  {GRAVEL, "Quarry Song for a Tuesday", 368, {LOUD, SLOW}}, {PATOS, "Lago", 185, {LOVE, ODD}},
  {PATOS, "Migalhas", 112, {FAST, SAD}}, {DIAL, "Hold", 264, {ODD, SLOW}}};
enum { SIDE = 15 * 60, CARD = 24 };
static char line[64];

static char *put_clock(char *p, unsigned seconds) {
  unsigned minutes = seconds / 60, rest = seconds - minutes * 60;
  return put_number(put(put_number(p, minutes), rest < 10 ? ":0" : ":"), rest);
}

static int record_side(const char *heading, const Song **wanted, int count) {
  int bands = 0, used = 0, left = 0;
  show(heading);
  for (int i = 0; i < count; i++) {
    const Song *song = wanted[i];
    if (bands >> song->band & 1 || used + song->seconds > SIDE) {
      wanted[left++] = song;
      continue;
    }
    bands |= 1 << song->band;
    char *start = put(put_clock(line, used), " "), *p = put(put(put(start, song->title), "/"), BANDS[song->band]);
    if (p > start + CARD) start[CARD - 1] = '~';
    while (p < start + CARD) *p++ = '.';
    start[CARD] = 0;
    show(line);
    used += song->seconds + 4;
  }
  mix(SIDE - used);
  return left;
}

int run(void) {
  for (int friend = 0; friend < 90; friend++) {
    int taste[MOODS], dislike[COUNT(SONGS)];
    const Song *wanted[COUNT(SONGS)];
    for (int i = 0; i < MOODS; i++) taste[i] = rnd(7);
    for (int i = 0; i < COUNT(SONGS); i++) {
      int key = rnd(3) - taste[SONGS[i].moods[0]] - taste[SONGS[i].moods[1]], at = i;
      for (; at && dislike[at - 1] > key; at--) dislike[at] = dislike[at - 1], wanted[at] = wanted[at - 1];
      dislike[at] = key;
      wanted[at] = &SONGS[i];
    }
    record_side("SIDE B", wanted, record_side("SIDE A", wanted, COUNT(SONGS)));
    put(put(line, "Next time: "), wanted[0]->title);
    show(line);
  }
  return check;
}
