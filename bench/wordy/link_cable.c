/* The twin of link_cable.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 4077;
static int rnd(int n) {
  seed = (seed * 4813 + 4649) & 65535;
  return (seed * n) >> 16;
}

enum { X, Y, HEALTH, MANA, GOLD, ARROWS, FLOOR, FIRST_CHARM, FIELDS = FIRST_CHARM + 5, ABSENT = -1 };
static const char *const KEYS[FIELDS] = {
  "x", "y", "health", "mana", "gold", "arrows", "floor", "haste", "shield", "poison", "float", "glow"};
static const uint8_t KEY_LENGTHS[FIELDS] = {1, 1, 6, 4, 4, 6, 5, 5, 6, 6, 5, 4};
static int party[FIELDS] = {40, 40, 90, 30, 0, 20, 1, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT};
static int remote[FIELDS], acknowledged[FIELDS];

static void play(void) {
  int event = rnd(10), axis = rnd(2) ? X : Y;
  party[axis] = rnd(120);
  if (event < 3) party[GOLD] += rnd(25);
  else if (event < 5) party[HEALTH] = 10 + rnd(90);
  else if (event < 7) {
    int charm = FIRST_CHARM + rnd(5);
    party[charm] = 2 + rnd(5);
  } else if (event == 7) party[ARROWS] = rnd(30);
  else if (event == 8) party[MANA] = rnd(50);
  else party[FLOOR]++;
  for (int charm = FIRST_CHARM; charm < FIELDS; charm++)
    if (party[charm] != ABSENT && --party[charm] == 0) party[charm] = ABSENT;
}

static int changes(char *packet, const int *before, const int *now) {
  char *out = packet;
  *out = 0;
  for (int key = 0; key < FIELDS; key++) {
    if (now[key] == before[key]) continue;
    if (out != packet) *out++ = ' ';
    if (now[key] == ABSENT) out = put(put(out, "-"), KEYS[key]);
    else out = put_number(put(put(out, KEYS[key]), "="), now[key]);
  }
  return out - packet;
}

static void receive(int *state, char *packet) {
  if (!*packet) return;
  while (packet) {
    char *part = split(&packet, ' ');
    bool removed = *part == '-';
    int key = index_of(KEYS, FIELDS, removed ? part + 1 : split(&part, '='));
    if (key >= 0) state[key] = removed ? ABSENT : to_number(part);
  }
}

static int digest(const int *state) {
  int sum = 0;
  for (int key = 0; key < FIELDS; key++)
    if (state[key] != ABSENT) sum += state[key] * KEY_LENGTHS[key];
  return sum;
}

int run(void) {
  for (int key = 0; key < FIELDS; key++) remote[key] = acknowledged[key] = ABSENT;
  for (int frame = 0; frame < 450; frame++) {
    char packet[144];
    play();
    mix(changes(packet, acknowledged, party));
    if (rnd(6) == 0) continue;
    receive(remote, packet);
    memcpy(acknowledged, party, sizeof party);
    mix(digest(remote));
  }
  return check;
}
