/* The twin of hearts_tricks.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1313;
static int check;

static int rnd(int n) {
  seed = (seed * 7573 + 1021) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { CLUBS, DIAMONDS, SPADES, HEARTS };
typedef struct { uint8_t suit, rank; } Card;

static Card hands[4][13];
static int scores[4], held;
static bool hearts_broken;

static int points(Card c) { return c.suit == HEARTS ? 1 : c.suit == SPADES && c.rank == 12 ? 13 : 0; }

static void deal(void) {
  Card deck[52];
  for (int s = 0, n = 0; s < 4; s++)
    for (int r = 2; r < 15; r++) deck[n++] = (Card){s, r};
  for (int i = 0; i < 52; i++) {
    int j = rnd(i + 1);
    Card card = deck[i];
    deck[i] = deck[j];
    deck[j] = card;
  }
  for (int p = 0; p < 4; p++)
    for (int i = 0; i < 13; i++) {
      Card card = deck[p * 13 + i];
      int j = i;
      for (; j > 0 && hands[p][j - 1].rank > card.rank; j--) hands[p][j] = hands[p][j - 1];
      hands[p][j] = card;
    }
  hearts_broken = false;
}

static int lead(const Card *hand) {
  int best = -1;
  for (int i = 0; i < held; i++)
    if ((hearts_broken || hand[i].suit != HEARTS) && (best < 0 || hand[i].rank < hand[best].rank)) best = i;
  if (best >= 0) return best;
  best = 0;
  for (int i = 1; i < held; i++)
    if (hand[i].rank < hand[best].rank) best = i;
  return best;
}

static int follow(const Card *hand, Card winning) {
  int low = -1, under = -1;
  for (int i = 0; i < held; i++) {
    if (hand[i].suit != winning.suit) continue;
    if (low < 0 || hand[i].rank < hand[low].rank) low = i;
    if (hand[i].rank < winning.rank && (under < 0 || hand[i].rank > hand[under].rank)) under = i;
  }
  if (low >= 0) return under >= 0 ? under : low;
  int worst = 0;
  for (int i = 1; i < held; i++)
    if (points(hand[i]) * 4 + hand[i].rank > points(hand[worst]) * 4 + hand[worst].rank) worst = i;
  return worst;
}

static int play_trick(int leader, int *taken) {
  Card winning = {0, 0};
  int winner = leader, cost = 0;
  for (int i = 0; i < 4; i++) {
    int seat = (leader + i) & 3;
    Card *hand = hands[seat];
    int at = i == 0 ? lead(hand) : follow(hand, winning);
    Card card = hand[at];
    for (; at < held - 1; at++) hand[at] = hand[at + 1];
    cost += points(card);
    if (card.suit == HEARTS) hearts_broken = true;
    if (i == 0 || (card.suit == winning.suit && card.rank > winning.rank)) winning = card, winner = seat;
  }
  taken[winner] += cost;
  return winner;
}

static int opener(void) {
  for (int p = 0; p < 4; p++)
    for (int i = 0; i < 13; i++)
      if (hands[p][i].suit == CLUBS && hands[p][i].rank == 2) return p;
  return 0;
}

int run(void) {
  for (int n = 0; n < 50; n++) {
    int taken[4] = {0};
    deal();
    int leader = opener();
    for (held = 13; held > 0; held--) {
      leader = play_trick(leader, taken);
      mix(leader);
    }
    bool moon = false;
    for (int p = 0; p < 4; p++) moon |= taken[p] == 26;
    for (int p = 0; p < 4; p++) scores[p] += moon ? 26 - taken[p] : taken[p];
  }
  for (int p = 0; p < 4; p++) mix(scores[p]);
  return check;
}
