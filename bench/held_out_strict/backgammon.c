/* The twin of backgammon.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 9021;
static int check;

static int rnd(int n) {
  seed = (seed * 4093 + 577) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

static inline int max(int a, int b) { return a > b ? a : b; }

typedef struct Side {
  int points[26], aggression, wins;
  struct Side *foe;
} Side;
typedef struct { int from, to; } Move;

static Side sides[2];

static void reset(Side *s) {
  for (int i = 0; i < 26; i++) s->points[i] = 0;
  s->points[24] = 2;
  s->points[13] = 5;
  s->points[8] = 3;
  s->points[6] = 5;
}

static int pips(const Side *s) {
  int sum = 0;
  for (int i = 0; i < 26; i++) sum += s->points[i] * i;
  return sum;
}

static bool all_home(const Side *s) {
  for (int i = 7; i <= 25; i++)
    if (s->points[i] > 0) return false;
  return true;
}

static int options(const Side *s, int die, Move *moves) {
  int count = 0;
  bool home = all_home(s);
  for (int from = 25; from >= 1; from--) {
    if (!s->points[from]) continue;
    int to = from - die;
    if (to >= 1) {
      if (s->foe->points[25 - to] < 2) moves[count++] = (Move){from, to};
    } else if (home && (to == 0 || count == 0)) moves[count++] = (Move){from, 0};
    if (from == 25) break;
  }
  return count;
}

static int rate(const Side *s, const Move *m) {
  if (m->to == 0) return 50;
  int score = m->from / 3;
  if (s->foe->points[25 - m->to] == 1) score += s->aggression;
  if (s->points[m->to] == 1) score += 9;
  if (s->points[m->to] == 0) score -= 4;
  if (s->points[m->from] == 2) score -= 6;
  return score;
}

static void play(Side *s, int die) {
  Move moves[15];
  int count = options(s, die, moves);
  if (!count) return;
  const Move *best = moves;
  for (int i = 1; i < count; i++)
    if (rate(s, &moves[i]) > rate(s, best)) best = &moves[i];
  s->points[best->from]--;
  s->points[best->to]++;
  if (best->to > 0 && s->foe->points[25 - best->to] == 1) {
    s->foe->points[25 - best->to] = 0;
    s->foe->points[25]++;
  }
}

static void play_game(int first) {
  reset(&sides[0]);
  reset(&sides[1]);
  for (int turn = first; turn < 300; turn++) {
    Side *me = &sides[turn & 1];
    int a = rnd(6) + 1, b = rnd(6) + 1;
    if (a == b) {
      for (int i = 0; i < 4; i++) play(me, a);
    } else {
      play(me, max(a, b));
      play(me, min(a, b));
    }
    mix(pips(me));
    if (me->points[0] == 15) {
      me->wins += me->foe->points[0] == 0 ? 2 : 1;
      return;
    }
  }
}

int run(void) {
  sides[0].aggression = 14;
  sides[1].aggression = 5;
  sides[0].foe = &sides[1];
  sides[1].foe = &sides[0];
  for (int game = 0; game < 10; game++) play_game(game & 1);
  mix(sides[0].wins * 32 + sides[1].wins);
  return check;
}
