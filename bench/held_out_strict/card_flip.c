/* The twin of card_flip.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1999;
static int check;

static int rnd(int n) {
  seed = (seed * 15733 + 789) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { FIRE, ICE, STORM, NEUTRAL };
enum { BLUE, RED };
typedef struct { uint8_t owner, element, sides[4]; } Card;
typedef struct { int x, y, element; Card *card; } Cell;

static const int DX[4] = {0, 1, 0, -1}, DY[4] = {-1, 0, 1, 0};
static Cell mat[16];
static Card cards[2][8], *hands[2][8];

static int power(const Card *c, int side, const Cell *cell) {
  if (cell->element == NEUTRAL) return c->sides[side];
  return c->sides[side] + (cell->element == c->element ? 1 : -1);
}

static int captures(const Card *c, const Cell *cell, Card **won) {
  int n = 0;
  for (int s = 0; s < 4; s++) {
    unsigned x = cell->x + DX[s], y = cell->y + DY[s];
    if (x > 3 || y > 3) continue;
    const Cell *other = &mat[y * 4 + x];
    if (!other->card || other->card->owner == c->owner) continue;
    if (power(c, s, cell) > power(other->card, s ^ 2, other)) won[n++] = other->card;
  }
  return n;
}

static void play_best(Card **hand, int held) {
  Card *won[4];
  Cell *best_cell = NULL;
  int best = 0, best_value = 0;
  for (Cell *cell = mat; cell < mat + 16; cell++) {
    if (cell->card) continue;
    for (int i = 0; i < held; i++) {
      const Card *c = hand[i];
      int value = captures(c, cell, won) * 40 - c->sides[0] - c->sides[1] - c->sides[2] - c->sides[3];
      if (!best_cell || value > best_value) best_cell = cell, best = i, best_value = value;
    }
  }
  for (int i = 0, n = captures(hand[best], best_cell, won); i < n; i++) won[i]->owner = hand[best]->owner;
  best_cell->card = hand[best];
  for (int i = best; i < held - 1; i++) hand[i] = hand[i + 1];
}

static void duel(void) {
  for (int i = 0; i < 16; i++) mat[i] = (Cell){i & 3, i >> 2, rnd(4) == 0 ? rnd(3) : NEUTRAL, NULL};
  for (int who = BLUE; who <= RED; who++)
    for (int i = 0; i < 8; i++) {
      Card *c = hands[who][i] = &cards[who][i];
      c->owner = who;
      c->element = rnd(3);
      for (int s = 0; s < 4; s++) c->sides[s] = 1 + rnd(9);
    }
  for (int turn = 0; turn < 16; turn++) {
    play_best(hands[turn & 1], 8 - (turn >> 1));
    int blue = 0;
    for (int i = 0; i < 16; i++) blue += mat[i].card && mat[i].card->owner == BLUE;
    mix(blue);
  }
}

int run(void) {
  for (int n = 0; n < 12; n++) duel();
  return check;
}
