/* The twin of mahjong_waits.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 15443;
static int rnd(int n) {
  seed = (seed * 11573 + 7915) & 65535;
  return (seed * n) >> 16;
}

/* Tiles go by rank, then suit, with room for two ranks past the nine so that a run needs no bounds check. */
#define TILE(rank, suit) ((rank) * 3 + (suit))
static const char SUITS[] = "mps";
static int right, streak;

static bool complete(uint8_t *counts, int low, bool has_pair) {
  while (low < 27 && !counts[low]) low++;
  if (low == 27) return has_pair;
  uint8_t *c = counts + low;
  bool done = false;
  if (*c >= 3) {
    *c -= 3;
    done = complete(counts, low, has_pair);
    *c += 3;
  }
  if (!done && c[3] && c[6]) {
    c[0]--, c[3]--, c[6]--;
    done = complete(counts, low, has_pair);
    c[0]++, c[3]++, c[6]++;
  }
  if (!done && !has_pair && *c >= 2) {
    *c -= 2;
    done = complete(counts, low, true);
    *c += 2;
  }
  return done;
}

static char *notation(char *out, const uint8_t *counts) {
  for (int suit = 0; suit < 3; suit++) {
    char *start = out;
    for (int rank = 0; rank < 9; rank++)
      for (int n = counts[TILE(rank, suit)]; n--;) *out++ = '1' + rank;
    if (out > start) *out++ = SUITS[suit];
  }
  return out;
}

static void deal(uint8_t *held) {
  for (;;) {
    int hand[11], pair = rnd(27), size = 2;
    hand[0] = hand[1] = TILE(pair % 9, pair / 9);
    for (int set = 0; set < 3; set++) {
      int rank = rnd(7), suit = rnd(3), step = rnd(4) != 0;
      for (int i = 0; i < 3; i++) hand[size++] = TILE(rank + i * step, suit);
    }
    int gone = rnd(11);
    bool legal = true;
    memset(held, 0, 33);
    for (int i = 0; i < 11; i++)
      if (++held[hand[i]] > 4) legal = false;
    held[hand[gone]]--;
    if (legal) return;
  }
}

static void lesson(void) {
  uint8_t held[33], waits[27] = {0};
  char line[80];
  int count = 0, outs = 0;
  deal(held);
  for (int tile = 0; tile < 27; tile++) {
    if (held[tile] == 4) continue;
    held[tile]++;
    waits[tile] = complete(held, 0, false);
    held[tile]--;
    if (waits[tile]) count++, outs += 4 - held[tile];
  }
  streak = rnd(count + 1) < 2 ? streak + 1 : 0;
  right += streak;
  char *p = notation(put(notation(line, held), " waits on "), waits);
  put_number(put(put_number(put(p, ": "), outs), " tiles, score "), right);
  show(line);
}

int run(void) {
  for (int round = 0; round < 50; round++) lesson();
  return check;
}
