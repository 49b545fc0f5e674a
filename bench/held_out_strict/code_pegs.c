/* The twin of code_pegs.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1970;
static int check;

static int rnd(int n) {
  seed = (seed * 12869 + 6925) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 23 + v) & 1048575;
}

enum { COLOURS = 5, PEGS = 4, CODES = 625 };
typedef struct { int black, white; } Clue;
typedef struct { uint8_t guess[PEGS]; Clue clue; } Row;

static uint16_t candidates[CODES];
static Row history[16];

static void pegs_of(unsigned code, uint8_t *pegs) {
  for (int i = 0; i < PEGS; i++) {
    pegs[i] = code % COLOURS;
    code /= COLOURS;
  }
}

static Clue mark(const uint8_t *secret, const uint8_t *guess) {
  Clue clue = {0, 0};
  uint8_t spare[COLOURS] = {0};
  for (int i = 0; i < PEGS; i++) {
    if (secret[i] == guess[i]) clue.black++;
    else spare[secret[i]]++;
  }
  for (int i = 0; i < PEGS; i++)
    if (secret[i] != guess[i] && spare[guess[i]]) {
      spare[guess[i]]--;
      clue.white++;
    }
  return clue;
}

static bool fits(int code, const Row *row) {
  uint8_t pegs[PEGS];
  pegs_of(code, pegs);
  Clue clue = mark(pegs, row->guess);
  return clue.black == row->clue.black && clue.white == row->clue.white;
}

static void crack(const uint8_t *secret) {
  int count = CODES, rows = 0, sum = 0;
  Row *row;
  for (int i = 0; i < CODES; i++) candidates[i] = i;
  do {
    row = &history[rows++];
    pegs_of(candidates[rnd(count)], row->guess);
    row->clue = mark(secret, row->guess);
    int kept = 0;
    for (int i = 0; i < count; i++)
      if (fits(candidates[i], row)) candidates[kept++] = candidates[i];
    count = kept;
    mix(count);
  } while (row->clue.black < PEGS);
  for (int i = 0; i < rows; i++) sum += history[i].clue.black * 2 + history[i].clue.white;
  mix(sum);
}

int run(void) {
  for (int game = 0; game < 8; game++) {
    uint8_t secret[PEGS];
    for (int i = 0; i < PEGS; i++) secret[i] = rnd(COLOURS);
    crack(secret);
  }
  return check;
}
