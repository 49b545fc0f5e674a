/* The twin of finch_songs.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 27696;
static int rnd(int n) {
  seed = (seed * 13461 + 4501) & 65535;
  return (seed * n) >> 16;
}

static const char *const NOTES[] = {"tsi", "chip", "wee", "trr", "zu", "pink"};
enum { KINDS = COUNT(NOTES), FLOCK = 14, ELDERS = 8 };

typedef struct { uint8_t length, notes[8]; } Song;
typedef struct { int ring, age; Song song; } Bird;
static Bird flocks[2][FLOCK];
static uint8_t heard[KINDS * 8];
static char line[80];

static int phrase_at(const Song *song, int i) {
  return song->notes[i] * 8 + song->notes[i + 1];
}

static bool same_song(const Song *a, const Song *b) {
  if (a->length != b->length) return false;
  for (int i = 0; i < a->length; i++)
    if (a->notes[i] != b->notes[i]) return false;
  return true;
}

static void slip(Song *song) {
  uint8_t *notes = song->notes;
  int kind = rnd(4), at = rnd(song->length);
  if (kind == 0) notes[at] = rnd(KINDS);
  else if (kind == 1 && song->length > 3) {
    for (song->length--; at < song->length; at++) notes[at] = notes[at + 1];
  } else if (kind == 2 && song->length < 8) {
    for (int i = song->length++; i > at; i--) notes[i] = notes[i - 1];
  } else if (kind == 3) {
    for (int i = 0, j = song->length - 1; i < j; i++, j--) {
      int note = notes[i];
      notes[i] = notes[j], notes[j] = note;
    }
  }
}

static int charm(const Bird *bird) {
  uint8_t counted[KINDS] = {0};
  int sum = 0;
  for (int i = 0; i < bird->song.length - 1; i++) {
    int phrase = phrase_at(&bird->song, i), bit = 1 << (phrase & 7);
    if (!(counted[phrase >> 3] & bit)) counted[phrase >> 3] |= bit, sum += heard[phrase];
  }
  return sum - bird->age * 6;
}

static void spring(const Bird *flock, Bird *next, int year) {
  uint8_t order[KINDS * KINDS];
  const Bird *ranked[FLOCK];
  int charms[FLOCK], count = 0, songs = 0;
  memset(heard, 0, sizeof heard);
  for (const Bird *bird = flock; bird < flock + FLOCK; bird++) {
    for (int i = 0; i < bird->song.length - 1; i++) {
      int phrase = phrase_at(&bird->song, i);
      if (!heard[phrase]++) order[count++] = phrase;
    }
    const Bird *other = flock;
    while (other < bird && !same_song(&other->song, &bird->song)) other++;
    songs += other == bird;
  }
  for (int i = 0; i < FLOCK; i++) {
    int own = charm(&flock[i]), at = i;
    for (; at && charms[at - 1] < own; at--) charms[at] = charms[at - 1], ranked[at] = ranked[at - 1];
    charms[at] = own, ranked[at] = &flock[i];
  }
  int best = order[0];
  for (int i = 1; i < count; i++)
    if (heard[order[i]] > heard[best]) best = order[i];
  char *p = put(put_number(put(put_number(put(line, "Year "), year), ": "), songs), " songs, mostly \"");
  put(put(put(put(p, NOTES[best >> 3]), "-"), NOTES[best & 7]), "\"");
  show(line);
  p = put_number(put(line, "Best is ring "), ranked[0]->ring);
  for (int i = 0; i < ranked[0]->song.length; i++) p = put(put(p, i ? "-" : ": "), NOTES[ranked[0]->song.notes[i]]);
  show(line);
  for (int i = 0; i < ELDERS; i++) next[i] = *ranked[i], next[i].age++;
  for (int i = ELDERS; i < FLOCK; i++) {
    next[i] = (Bird){year * 10 + i - ELDERS, 0, next[rnd(ELDERS)].song};
    if (!rnd(2)) slip(&next[i].song);
  }
}

int run(void) {
  for (int ring = 0; ring < FLOCK; ring++) {
    Bird *bird = &flocks[0][ring];
    bird->ring = ring;
    bird->song.length = 5;
    for (int i = 0; i < 5; i++) bird->song.notes[i] = rnd(KINDS);
  }
  for (int year = 2; year < 162; year++) spring(flocks[year & 1], flocks[~year & 1], year);
  return check;
}
