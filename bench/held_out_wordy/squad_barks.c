/* The twin of squad_barks.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 7223;
static int rnd(int n) {
  seed = (seed * 12429 + 11773) & 65535;
  return (seed * n) >> 16;
}

enum { EVENT, FOE, AREA, WHO, HEALTH, AMMO, KEYS };
enum { SPOT, HIT, KILL, RELOAD };
enum { DRONE, TANK };
enum { YARD, SEWER };
enum { JUNO, BRICK };
enum { FINE, LOW };
static const char *const NAMES[KEYS][4] = {
  [FOE] = {"drone", "tank", "sniper", "hound"}, [AREA] = {"yard", "sewer", "depot"},
  [WHO] = {"Juno", "Brick", "Sable"}};

/* In a line, a digit stands for the fact with that key. */
typedef struct { int count; struct { uint8_t key, value; } when[3]; const char *line; } Bark;
static const Bark BARKS[] = {
  {1, {{EVENT, SPOT}}, "Contact, 1!"},
  {2, {{EVENT, SPOT}, {FOE, DRONE}}, "Eyes up, drone over the 2!"},
  {3, {{EVENT, SPOT}, {AREA, SEWER}, {WHO, JUNO}}, "Why is it always the sewer?"},
  {1, {{EVENT, HIT}}, "3 is hit!"},
  {2, {{EVENT, HIT}, {HEALTH, LOW}}, "I can't take another 1."},
  {3, {{EVENT, HIT}, {HEALTH, LOW}, {WHO, BRICK}}, "Only a scratch. A deep one."},
  {1, {{EVENT, KILL}}, "One 1 down."},
  {2, {{EVENT, KILL}, {FOE, TANK}}, "That tank is scrap!"},
  {2, {{EVENT, KILL}, {AMMO, LOW}}, "Got the 1, but I am nearly dry."},
  {1, {{EVENT, RELOAD}}, "Cover me!"},
  {3, {{EVENT, RELOAD}, {AREA, YARD}, {HEALTH, LOW}}, "3 reloading, and no cover in this 2!"}};

typedef struct { int hp, rounds; } Member;
static Member squad[] = {{10, 8}, {10, 8}, {10, 8}};
static int ready_at[COUNT(BARKS)], area;

static int choose(const int *facts, int now) {
  int best = -1;
  for (int i = 0; i < COUNT(BARKS); i++) {
    const Bark *bark = &BARKS[i];
    int n = 0;
    while (n < bark->count && facts[bark->when[n].key] == bark->when[n].value) n++;
    if (n == bark->count && now >= ready_at[i] && (best < 0 || n > BARKS[best].count)) best = i;
  }
  return best;
}

static void tick(int now) {
  int who = rnd(3), event = rnd(4), foe = rnd(4);
  Member *m = &squad[who];
  if (event == HIT) m->hp = m->hp > 2 ? m->hp - 2 : 10;
  else if (event == KILL) m->rounds = m->rounds > 3 ? m->rounds - 3 : 0;
  else if (event == RELOAD) m->rounds = 8;
  if (rnd(20) == 0) area = rnd(3);
  int facts[KEYS] = {event, foe, area, who, m->hp <= 4 ? LOW : FINE, m->rounds <= 2 ? LOW : FINE};
  int bark = choose(facts, now);
  if (bark < 0) {
    mix(now);
    return;
  }
  ready_at[bark] = now + 5;
  char line[72], *p = put(put(put(line, "["), NAMES[WHO][who]), "] ");
  for (const char *c = BARKS[bark].line; *c; c++) {
    if (is_digit(*c)) p = put(p, NAMES[*c - '0'][facts[*c - '0']]);
    else *p++ = *c;
  }
  *p = 0;
  show(line);
}

int run(void) {
  for (int now = 0; now < 1000; now++) tick(now);
  return check;
}
