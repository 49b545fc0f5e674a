/* The twin of memory_pairs.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1212;
static int check;

static int rnd(int n) {
  seed = (seed * 6121 + 7919) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { PICTURES = 12, CARDS = 24 };
typedef struct { uint8_t picture, col, row; bool taken; } Card;
typedef struct { int span, count, pairs; Card *recent[8]; } Mind;

static Card cards[CARDS];
static Mind minds[3] = {{.span = 2}, {.span = 4}, {.span = 7}};

static void see(Mind *m, Card *card) {
  int kept = 0;
  for (int i = 0; i < m->count; i++)
    if (m->recent[i] != card && !m->recent[i]->taken) m->recent[kept++] = m->recent[i];
  m->recent[kept++] = card;
  if (kept > m->span) {
    kept--;
    for (int i = 0; i < kept; i++) m->recent[i] = m->recent[i + 1];
  }
  m->count = kept;
}

static Card *partner_of(const Mind *m, const Card *card) {
  for (int i = 0; i < m->count; i++) {
    Card *c = m->recent[i];
    if (c != card && !c->taken && c->picture == card->picture) return c;
  }
  return NULL;
}

static bool remembers(const Mind *m, const Card *card) {
  for (int i = 0; i < m->count; i++)
    if (m->recent[i] == card) return true;
  return false;
}

static Card *guess(const Mind *m, const Card *avoid) {
  Card *left[CARDS], *fresh[CARDS];
  int lefts = 0, freshes = 0;
  for (Card *c = cards; c < cards + CARDS; c++) {
    if (c->taken || c == avoid) continue;
    left[lefts++] = c;
    if (!remembers(m, c)) fresh[freshes++] = c;
  }
  return freshes ? fresh[rnd(freshes)] : left[rnd(lefts)];
}

static Card *opening(const Mind *m) {
  for (int i = 0; i < m->count; i++)
    if (!m->recent[i]->taken && partner_of(m, m->recent[i])) return m->recent[i];
  return guess(m, NULL);
}

static void deal(void) {
  uint8_t faces[CARDS];
  for (int i = 0; i < PICTURES; i++) faces[i] = faces[i + PICTURES] = i;
  for (int i = CARDS - 1; i > 0; i--) {
    int j = rnd(i + 1), held = faces[i];
    faces[i] = faces[j];
    faces[j] = held;
  }
  for (int row = 0, i = 0; row < 4; row++)
    for (int col = 0; col < 6; col++, i++) cards[i] = (Card){faces[i], col, row, false};
}

static bool any_left(void) {
  for (int i = 0; i < CARDS; i++)
    if (!cards[i].taken) return true;
  return false;
}

static void match(void) {
  int who = 0;
  deal();
  for (int i = 0; i < 3; i++) minds[i].count = 0;
  while (any_left()) {
    Card *first = opening(&minds[who]), *second = partner_of(&minds[who], first);
    if (!second) second = guess(&minds[who], first);
    mix(abs(first->col - second->col) + abs(first->row - second->row));
    if (first->picture == second->picture) {
      first->taken = second->taken = true;
      minds[who].pairs++;
    } else {
      for (int i = 0; i < 3; i++) {
        see(&minds[i], first);
        see(&minds[i], second);
      }
      if (++who == 3) who = 0;
    }
  }
}

int run(void) {
  for (int n = 0; n < 20; n++) match();
  for (int i = 0; i < 3; i++) mix(minds[i].pairs);
  return check;
}
