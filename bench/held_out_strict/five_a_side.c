/* The twin of five_a_side.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1966;
static int check;

static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { PITCH_W = 200, PITCH_H = 120 };
enum { KEEPER, BACK, STRIKER };
typedef struct { int team, role, x, y, home_x, home_y, pace, rest; } Footballer;
typedef struct { int x, y, vx, vy, roll; } Ball;

static const struct { int role, x, y; } FORMATION[5] = {
  {KEEPER, 6, 60}, {BACK, 45, 35}, {BACK, 45, 85}, {STRIKER, 115, 40}, {STRIKER, 115, 80}};
static Footballer players[10];
static Ball ball = {100, 60, 0, 0, 0};
static int goals[2];

static int sign(int v) { return (v > 0) - (v < 0); }
static int clamp(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }
static int third(int v) { return (v < 0 ? v - 2 : v) / 3; }
static int gap(const Footballer *p) { return abs(p->x - ball.x) + abs(p->y - ball.y); }

static void kick(int x, int y, int frames) {
  ball.vx = (x - ball.x) / frames;
  ball.vy = (y - ball.y) / frames;
  ball.roll = frames + 4;
}

static void run_to(Footballer *p, int x, int y) {
  p->x += clamp(x - p->x, -p->pace, p->pace);
  p->y += clamp(y - p->y, -p->pace, p->pace);
}

static void play(Footballer *me) {
  int goal_x = me->team == 0 ? PITCH_W + 10 : -10;
  if (me->role == STRIKER && abs(goal_x - me->x) < 80) kick(goal_x, 35 + rnd(50), 10);
  else {
    const Footballer *mates[4];
    int count = 0;
    for (const Footballer *p = players; p < players + 10; p++)
      if (p->team == me->team && p != me && p->role != KEEPER) mates[count++] = p;
    const Footballer *mate = mates[rnd(count)];
    kick(mate->x + sign(goal_x - mate->x) * 15, mate->y, 12);
  }
  me->rest = 10;
}

static void update(Footballer *p, bool chasing) {
  if (p->rest > 0) p->rest--;
  else if (gap(p) < 7 && rnd(3) > 0) play(p);
  else if (p->role == KEEPER) run_to(p, p->home_x, clamp(ball.y, 45, 75));
  else if (chasing) run_to(p, ball.x, ball.y);
  else run_to(p, p->home_x + third(ball.x - 100), p->home_y);
}

static const Footballer *nearest(int team) {
  const Footballer *best = NULL;
  for (const Footballer *p = players; p < players + 10; p++)
    if (p->team == team && p->role != KEEPER && (!best || gap(p) < gap(best))) best = p;
  return best;
}

static void move_ball(void) {
  if (!ball.roll) return;
  ball.roll--;
  ball.x += ball.vx;
  ball.y = clamp(ball.y + ball.vy, 0, PITCH_H);
  if (ball.x >= 0 && ball.x <= PITCH_W) return;
  if (abs(ball.y - 60) < 20) {
    goals[ball.x < 0]++;
    ball = (Ball){100, 60, 0, 0, 0};
  } else {
    ball.x = clamp(ball.x, 0, PITCH_W);
    ball.vx = -ball.vx;
  }
}

int run(void) {
  for (int team = 0; team < 2; team++)
    for (int i = 0; i < 5; i++) {
      int x = team ? PITCH_W - FORMATION[i].x : FORMATION[i].x, y = FORMATION[i].y;
      players[team * 5 + i] = (Footballer){team, FORMATION[i].role, x, y, x, y, 1 + rnd(2), 0};
    }
  for (int t = 0; t < 1500; t++) {
    const Footballer *chasers[2] = {nearest(0), nearest(1)};
    for (Footballer *p = players; p < players + 10; p++) update(p, p == chasers[p->team]);
    move_ball();
    mix(ball.x + ball.y + goals[0] * 5 + goals[1]);
  }
  return check;
}
