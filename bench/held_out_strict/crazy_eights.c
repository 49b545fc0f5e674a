/* The twin of crazy_eights.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 2718;
static int check;

static int rnd(int n) {
  seed = (seed * 9421 + 6925) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 33 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

typedef struct { uint8_t suit, rank; } Card;
typedef struct { Card hand[52]; int count, score; } Player;

static Card stock[52], pile[52], top;
static int stock_count, pile_count, suit;
static Player players[4];

static void shuffle_stock(void) {
  for (int i = stock_count - 1; i > 0; i--) {
    int j = rnd(i + 1);
    Card swap = stock[i];
    stock[i] = stock[j];
    stock[j] = swap;
  }
}

static void draw(Player *p, int count) {
  while (count--) {
    if (!stock_count) {
      for (int i = 0; i < pile_count; i++) stock[i] = pile[i];
      stock_count = pile_count;
      pile_count = 0;
      shuffle_stock();
    }
    if (stock_count) p->hand[p->count++] = stock[--stock_count];
  }
}

static int favourite_suit(const Player *p) {
  int counts[4] = {0}, best = 0;
  for (int i = 0; i < p->count; i++) counts[p->hand[i].suit]++;
  for (int s = 1; s < 4; s++)
    if (counts[s] > counts[best]) best = s;
  return best;
}

static int choose(const Player *p) {
  int best = -1;
  for (int i = 0; i < p->count; i++) {
    Card c = p->hand[i];
    if (c.rank != 8 && (c.suit == suit || c.rank == top.rank) && (best < 0 || c.rank > p->hand[best].rank)) best = i;
  }
  if (best >= 0) return best;
  for (int i = 0; i < p->count; i++)
    if (p->hand[i].rank == 8) return i;
  return -1;
}

static void play_round(int current) {
  int direction = 1;
  stock_count = pile_count = 0;
  for (int s = 0; s < 4; s++)
    for (int r = 1; r <= 13; r++) stock[stock_count++] = (Card){s, r};
  shuffle_stock();
  for (int i = 0; i < 4; i++) {
    players[i].count = 0;
    draw(&players[i], 7);
  }
  top = stock[--stock_count];
  suit = top.suit;
  for (int turn = 0; turn < 200; turn++) {
    current = (current + direction) & 3;
    Player *p = &players[current];
    int at = choose(p);
    if (at < 0) {
      draw(p, 1);
      continue;
    }
    Card card = p->hand[at];
    p->count--;
    for (int i = at; i < p->count; i++) p->hand[i] = p->hand[i + 1];
    pile[pile_count++] = top;
    top = card;
    suit = card.rank == 8 ? favourite_suit(p) : card.suit;
    mix(card.rank + current);
    if (!p->count) break;
    if (card.rank == 1) direction = -direction;
    if (card.rank == 2) draw(&players[(current + direction) & 3], 2);
    if (card.rank == 12) current = (current + direction) & 3;
  }
  for (Player *p = players; p < players + 4; p++)
    for (int i = 0; i < p->count; i++) p->score += p->hand[i].rank == 8 ? 50 : min(p->hand[i].rank, 10);
}

int run(void) {
  for (int deal = 0; deal < 60; deal++) play_round(deal & 3);
  for (int i = 0; i < 4; i++) mix(players[i].score);
  return check;
}
