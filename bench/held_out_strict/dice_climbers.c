/* The twin of dice_climbers.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1980;
static int check;

static int rnd(int n) {
  seed = (seed * 733 + 61031) & 1048575;
  return ((seed >> 6) * n) >> 14;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

typedef struct { int rope, at; } Runner;
typedef struct { int nerve, summits, count, camps[13]; Runner runners[3]; } Climber;

static const int NERVES[3] = {18, 28, 40};
static Climber climbers[3];
static bool claimed[13];

static int height(int rope) { return 13 - 2 * abs(rope - 7); }

static Runner *runner_on(Climber *c, int rope) {
  for (int i = 0; i < c->count; i++)
    if (c->runners[i].rope == rope) return &c->runners[i];
  return NULL;
}

static bool can_climb(Climber *c, int rope) {
  if (claimed[rope]) return false;
  const Runner *r = runner_on(c, rope);
  return r ? r->at < height(rope) : c->count < 3;
}

static int worth(Climber *c, int rope) {
  if (!can_climb(c, rope)) return 0;
  return 60 / height(rope) + (runner_on(c, rope) ? 20 : 1);
}

static void climb(Climber *c, int rope) {
  if (!can_climb(c, rope)) return;
  Runner *r = runner_on(c, rope);
  if (r) r->at++;
  else c->runners[c->count++] = (Runner){rope, c->camps[rope] + 1};
}

static int risk(const Climber *c) {
  int sum = 0;
  for (const Runner *r = c->runners; r < c->runners + c->count; r++)
    sum += (r->at - c->camps[r->rope] + 1) * (1 + abs(r->rope - 7));
  return sum;
}

static bool at_summit(const Climber *c) {
  for (int i = 0; i < c->count; i++)
    if (c->runners[i].at == height(c->runners[i].rope)) return true;
  return false;
}

static void turn(Climber *c) {
  c->count = 0;
  while (c->count < 3 || risk(c) < c->nerve) {
    int d[4], best = 0, best_worth = 0;
    for (int i = 0; i < 4; i++) d[i] = 1 + rnd(6);
    int pairings[3][2] = {{d[0] + d[1], d[2] + d[3]}, {d[0] + d[2], d[1] + d[3]}, {d[0] + d[3], d[1] + d[2]}};
    for (int i = 0; i < 3; i++) {
      int w = worth(c, pairings[i][0]) + worth(c, pairings[i][1]);
      if (w > best_worth) best_worth = w, best = i;
    }
    if (!best_worth) return;
    climb(c, pairings[best][0]);
    climb(c, pairings[best][1]);
    if (at_summit(c)) break;
  }
  for (const Runner *r = c->runners; r < c->runners + c->count; r++) {
    c->camps[r->rope] = r->at;
    if (r->at == height(r->rope)) {
      claimed[r->rope] = true;
      c->summits++;
    }
  }
}

int run(void) {
  for (int g = 0; g < 10; g++) {
    for (int i = 0; i < 3; i++) climbers[i] = (Climber){.nerve = NERVES[i]};
    for (int i = 0; i < 13; i++) claimed[i] = false;
    for (int t = 0; t < 150; t++) {
      Climber *who = &climbers[t % 3];
      turn(who);
      int sum = 0;
      for (int i = 0; i < 13; i++) sum += who->camps[i];
      mix(sum);
      if (who->summits >= 3) break;
    }
  }
  return check;
}
