/* The twin of barn_dance.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 13800;
static int rnd(int n) {
  seed = (seed * 8141 + 11469) & 65535;
  return (seed * n) >> 16;
}

/* A square is eight dancers, four bits each, with the first place lowest. */
typedef uint32_t Square;
#define HOME 0x76543210u
#define LEFTS 0x0F0F0F0Fu
static const char LETTERS[] = "AaBbCcDd";
static const char *const DANCERS[] = {"Abner", "Addie", "Buck", "Belle", "Clem", "Cass", "Duke", "Dolly"};
enum { CIRCLE_LEFT, CIRCLE_RIGHT, CHAIN, CORNER, CROSS, SASHAY };
static const char *const CALLS[] = {"circle left", "circle right", "ladies chain", "take your corner", "heads cross over", "half sashay"};
static const char *const PATTER[] = {"Now %, and don't be slow!", "^, round you go!", "Chicken in the bread pan, %!"};

static struct { Square square; uint8_t from, call; } queue[160];
/* Indexes into `queue`, counted from 1. */
static uint8_t table[256];
static char line[160];

static Square turn(Square square, int bits) {
  return square >> bits | square << (32 - bits);
}

static Square figure(Square square, int call) {
  switch (call) {
  case CIRCLE_LEFT:
    return turn(square, 8);
  case CIRCLE_RIGHT:
    return turn(square, 24);
  case CHAIN:
    return (square & LEFTS) | turn(square & ~LEFTS, 16);
  case CORNER:
    return (square & LEFTS) | turn(square & ~LEFTS, 24);
  case CROSS:
    return (square & 0xFF00FF00u) | turn(square & 0x00FF00FFu, 16);
  default:
    return (square & LEFTS) << 4 | (square >> 4 & LEFTS);
  }
}

static uint8_t *slot_of(Square square) {
  uint8_t at = square * 0x9E3779B1u >> 24;
  while (table[at] && queue[table[at] - 1].square != square) at++;
  return &table[at];
}

static int way_home(Square start) {
  int count = 1;
  if (start == HOME) return 0;
  memset(table, 0, sizeof table);
  queue[0].square = start;
  *slot_of(start) = 1;
  for (int i = 0; i < count && i < 24; i++) {
    for (int call = 0; call < COUNT(CALLS); call++) {
      Square next = figure(queue[i].square, call);
      uint8_t *slot = slot_of(next);
      if (*slot) continue;
      queue[count].square = next, queue[count].from = i, queue[count].call = call;
      if (next == HOME) return count;
      *slot = ++count;
    }
  }
  return -1;
}

static char *put_route(char *out, int at) {
  if (queue[at].from) out = put(put_route(out, queue[at].from), ", ");
  return put(out, CALLS[queue[at].call]);
}

static void dance(void) {
  Square square = HOME;
  uint8_t met[8], calls[4];
  for (int i = 0; i < 8; i++) met[i] = 1 << (i ^ 1);
  for (int i = 0; i < 4; i++) calls[i] = rnd(COUNT(CALLS));
  for (int i = 0; i < 4; i++) {
    char *p = line;
    for (const char *c = PICK(PATTER); *c; c++) {
      if (*c == '%') p = put(p, CALLS[calls[i]]);
      else if (*c != '^') *p++ = *c;
      else for (const char *name = CALLS[calls[i]]; *name; name++) *p++ = upper(*name);
    }
    *p = 0;
    show(line);
    square = figure(square, calls[i]);
    for (int shift = 0; shift < 32; shift += 8) {
      int a = square >> shift & 7, b = square >> (shift + 4) & 7;
      if (met[a] >> b & 1) continue;
      met[a] |= 1 << b, met[b] |= 1 << a;
      put(put(put(line, DANCERS[a]), " swings "), DANCERS[b]);
      show(line);
    }
  }
  int found = way_home(square);
  char *p = put(line, found < 0 ? "Scramble home from " : "Home by: ");
  if (found > 0) put_route(p, found);
  if (found < 0) {
    for (int shift = 0; shift < 32; shift += 4) *p++ = LETTERS[square >> shift & 7];
    put(p, "!");
  }
  show(line);
}

int run(void) {
  for (int tune = 0; tune < 120; tune++) dance();
  return check;
}
