/* The twin of patent_office.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 44019;
static int rnd(int n) {
  seed = (seed * 4549 + 12327) & 65535;
  return (seed * n) >> 16;
}

/* In the order of the alphabet, so that a set of claims is listed by walking its bits. */
enum {
  BELLOWS, CAM, CLOCKWORK, CRADLE, FLYWHEEL, GIMBAL, KETTLE, LOOM, PEDAL, PIANO, PISTON, PLOUGH, PULLEY, RATCHET, SPRING,
  STEAM, UMBRELLA, VALVE, WHISTLE, WIND
};
static const char *const WORDS[] = {
  "bellows", "cam", "clockwork", "cradle", "flywheel", "gimbal", "kettle", "loom", "pedal", "piano", "piston", "plough",
  "pulley", "ratchet", "spring", "steam", "umbrella", "valve", "whistle", "wind"};
static const uint8_t POWERS[] = {STEAM, CLOCKWORK, PEDAL, WIND};
static const uint8_t THINGS[] = {KETTLE, LOOM, PLOUGH, PIANO, UMBRELLA, CRADLE};
static const uint8_t PARTS[] = {BELLOWS, CAM, FLYWHEEL, GIMBAL, PISTON, PULLEY, RATCHET, SPRING, VALVE, WHISTLE};
static const char *const INVENTORS[] = {"Mrs Oddy", "Dr Plimm", "Col. Rusk", "Miss Tebb", "Mr Yarrow"};
enum { TERM = 6 };

typedef struct { int owner, claims, serial, lapses; } Patent;
static Patent patents[64];
static int count, serial = 100, purses[COUNT(INVENTORS)];
static char line[96];

static char *put_claims(char *out, int claims, const char *between) {
  char *p = out;
  for (int i = 0; claims; i++, claims >>= 1)
    if (claims & 1) p = put(p > out ? put(p, between) : p, WORDS[i]);
  return p;
}

static void examine(int year) {
  int parts = 0, most = 0;
  for (int i = 0; i < 4; i++) parts |= 1 << PICK(PARTS);
  int power = PICK(POWERS), thing = PICK(THINGS), owner = rnd(COUNT(INVENTORS));
  int claims = parts | 1 << power | 1 << thing;
  const Patent *nearest = patents;
  for (const Patent *old = patents; old < patents + count; old++) {
    int shared = 0;
    for (int bits = claims & old->claims; bits; bits &= bits - 1) shared++;
    if (shared > most) most = shared, nearest = old;
  }
  char *p = put(put(put(line, INVENTORS[owner]), ": "), WORDS[power]);
  put_claims(put(put(put(p, " "), WORDS[thing]), " with "), parts, ", ");
  show(line);
  if (most >= 4) {
    put(put_claims(put(put_number(put(line, "Refused, see No. "), nearest->serial), " ("), claims & nearest->claims, "/"), ")");
    show(line);
    return;
  }
  if (most == 3 && nearest->owner != owner) {
    purses[nearest->owner] += 5;
    purses[owner] -= 5;
    put(put(line, "Licensed from "), INVENTORS[nearest->owner]);
    show(line);
  }
  purses[owner] += 12;
  patents[count++] = (Patent){owner, claims, ++serial, year + TERM};
}

static void close_year(int year) {
  int kept = 0, richest = 0;
  for (int i = 0; i < count; i++)
    if (patents[i].lapses > year) patents[kept++] = patents[i];
  count = kept;
  for (int i = 1; i < COUNT(purses); i++)
    if (purses[i] >= purses[richest]) richest = i;
  put(put(put(put_number(put(put_number(line, year), ": "), count), " in force, "), INVENTORS[richest]), " leads");
  show(line);
  mix(purses[richest]);
}

int run(void) {
  for (int year = 1851; year < 1891; year++) {
    for (int i = 0; i < 9; i++) examine(year);
    close_year(year);
  }
  return check;
}
