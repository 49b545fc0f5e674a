/* The twin of snakes_ladders.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 777;
static int check;

static int rnd(int n) {
  seed = (seed * 6709 + 1233) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 29 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

static inline int max(int a, int b) { return a > b ? a : b; }

enum { PLAIN, LADDER, SNAKE, MUD, SWAP };
typedef struct { uint8_t kind, value; } Square;
typedef struct { int at, stuck, x, y; } Player;

static Square squares[100];
static Player players[4];
static int wins[4];

static int roll(int sides) { return rnd(sides) + 1; }

static void new_board(void) {
  for (int i = 0; i < 100; i++) {
    int r = roll(20);
    if (i < 2 || i == 99 || r > 6) squares[i] = (Square){PLAIN, 0};
    else if (r <= 2) squares[i] = (Square){LADDER, min(98, i + 5 + roll(20))};
    else if (r <= 4) squares[i] = (Square){SNAKE, max(0, i - 5 - roll(20))};
    else if (r == 5) squares[i] = (Square){MUD, roll(2)};
    else squares[i] = (Square){SWAP, 0};
  }
}

static void place_token(Player *p) {
  int row = p->at / 10, col = p->at % 10;
  if (row & 1) col = 9 - col;
  p->x = 40 + col * 16;
  p->y = 144 - row * 16;
}

static void take_turn(int id) {
  Player *p = &players[id];
  if (p->stuck > 0) {
    p->stuck--;
    return;
  }
  p->at += roll(6);
  if (p->at > 99) p->at = 198 - p->at;
  const Square *sq = &squares[p->at];
  switch (sq->kind) {
  case LADDER:
  case SNAKE: p->at = sq->value; break;
  case MUD: p->stuck = sq->value; break;
  case SWAP: {
    Player *leader = &players[(id + 1) & 3];
    for (int i = 2; i < 4; i++)
      if (players[(id + i) & 3].at > leader->at) leader = &players[(id + i) & 3];
    int was = p->at;
    p->at = leader->at;
    leader->at = was;
    place_token(leader);
  }
  }
  place_token(p);
  mix(p->x + p->y);
}

int run(void) {
  for (int game = 0; game < 60; game++) {
    new_board();
    for (int i = 0; i < 4; i++) players[i] = (Player){0, 0, 40, 144};
    int t;
    for (t = 0; t < 400; t++) {
      take_turn(t & 3);
      if (players[t & 3].at == 99) {
        wins[t & 3]++;
        break;
      }
    }
    mix(t);
  }
  for (int i = 0; i < 4; i++) mix(wins[i]);
  return check;
}
