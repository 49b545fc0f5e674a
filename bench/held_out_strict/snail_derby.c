/* The twin of snail_derby.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1908;
static int check;

static int rnd(int n) {
  seed = (seed * 14009 + 6007) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int max(int a, int b) { return a > b ? a : b; }

enum { TRACK = 60, SNAILS = 6, PUNTERS = 4 };
enum { BARE, LETTUCE, SALT, SLIME };
enum { LOYAL, FORM, WHIM };
typedef struct { int lane, greed, wins, nap; float top, pos, speed; } Snail;
typedef struct { int style, pet; float purse; } Punter;
typedef struct { Punter *punter; int stake; const Snail *snail; } Bet;

static const uint8_t GROUNDS[12] = {LETTUCE, SALT, SLIME, SLIME};
static uint8_t lanes[SNAILS][TRACK / 4];
static Snail snails[SNAILS];
static Punter crowd[PUNTERS] = {{LOYAL, 1, 100}, {LOYAL, 4, 100}, {FORM, 0, 100}, {WHIM, 0, 100}};

static void crawl(Snail *s) {
  if (s->nap > 0) {
    s->nap--;
    return;
  }
  uint8_t *ground = &lanes[s->lane][(int)s->pos >> 2];
  if (*ground == LETTUCE) {
    s->nap = s->greed;
    s->speed = 0;
    *ground = BARE;
  } else if (*ground == SALT) s->speed = 0.25f;
  else {
    float limit = *ground == SLIME ? s->top * 1.5f : s->top;
    s->speed += 0.125f;
    if (s->speed > limit) s->speed = limit;
  }
  s->pos += s->speed;
}

static float odds(const Snail *s, int races) { return max(3, (races + 6) * 2 / (s->wins + 1)) * 0.5f; }

static Bet place_bet(Punter *p) {
  Bet bet = {p, max(1, (int)p->purse / 20), snails};
  p->purse -= bet.stake;
  if (p->style == LOYAL) bet.snail = &snails[p->pet];
  else if (p->style == FORM) {
    for (int i = 1; i < SNAILS; i++)
      if (snails[i].wins > bet.snail->wins) bet.snail = &snails[i];
  } else bet.snail = &snails[rnd(6)];
  return bet;
}

static bool racing(void) {
  for (int i = 0; i < SNAILS; i++)
    if (snails[i].pos >= TRACK) return false;
  return true;
}

static void race(int number) {
  Bet bets[PUNTERS];
  int count = 0;
  for (int i = 0; i < PUNTERS; i++)
    if (crowd[i].purse >= 1) bets[count++] = place_bet(&crowd[i]);
  for (int i = 0; i < SNAILS; i++) {
    for (int c = 0; c < TRACK / 4; c++) lanes[i][c] = GROUNDS[rnd(12)];
    snails[i].pos = snails[i].speed = 0;
    snails[i].nap = 0;
  }
  while (racing())
    for (int i = 0; i < SNAILS; i++) crawl(&snails[i]);
  Snail *winner = snails;
  for (int i = 1; i < SNAILS; i++)
    if (snails[i].pos > winner->pos) winner = &snails[i];
  for (int i = 0; i < count; i++)
    if (bets[i].snail == winner) bets[i].punter->purse += bets[i].stake * odds(winner, number);
  winner->wins++;
  float sum = 0;
  for (int i = 0; i < SNAILS; i++) sum += snails[i].pos;
  mix(winner->lane + (int)sum);
}

int run(void) {
  for (int i = 0; i < SNAILS; i++) {
    snails[i].lane = i;
    snails[i].top = 1 + rnd(3) * 0.125f;
    snails[i].greed = 2 + rnd(5);
  }
  for (int n = 0; n < 50; n++) race(n);
  for (int i = 0; i < PUNTERS; i++) mix((int)crowd[i].purse);
  return check;
}
