/* The twin of mosaic_draft.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 2017;
static int check;

static int rnd(int n) {
  seed = (seed * 6581 + 2017) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

static inline int max(int a, int b) { return a > b ? a : b; }

typedef struct { int count; uint8_t tiles[24]; } Tray;
typedef struct { int colour, count; } Line;
typedef struct { bool wall[5][5]; Line lines[5]; int score; } Mason;
typedef struct { int tray, colour, count, row, value; } Move;

static Tray trays[7];
static Mason masons[3];

static int column(int row, int colour) { return row + colour < 5 ? row + colour : row + colour - 5; }

static bool accepts(const Mason *m, int row, int colour) {
  const Line *line = &m->lines[row];
  if (m->wall[row][column(row, colour)]) return false;
  return line->count == 0 || (line->colour == colour && line->count <= row);
}

static Move plan(const Mason *m) {
  Move best = {-1, 0, 0, -1, -99};
  for (int t = 0; t < 7; t++)
    for (int colour = 0; colour < 5; colour++) {
      int count = 0;
      for (int i = 0; i < trays[t].count; i++) count += trays[t].tiles[i] == colour;
      if (!count) continue;
      if (best.tray < 0) best = (Move){t, colour, count, -1, -99};
      for (int row = 0; row < 5; row++) {
        if (!accepts(m, row, colour)) continue;
        int spill = m->lines[row].count + count - row - 1;
        int value = count * 2 - (spill > 0 ? spill * 4 : -spill);
        if (value > best.value) best = (Move){t, colour, count, row, value};
      }
    }
  return best;
}

static void take(Mason *m, Move move) {
  Tray *tray = &trays[move.tray];
  int n = tray->count;
  tray->count = 0;
  for (int i = 0; i < n; i++)
    if (tray->tiles[i] != move.colour) trays[0].tiles[trays[0].count++] = tray->tiles[i];
  if (move.row < 0) {
    m->score -= move.count;
    return;
  }
  Line *line = &m->lines[move.row];
  m->score -= max(0, line->count + move.count - move.row - 1);
  line->colour = move.colour;
  line->count = min(move.row + 1, line->count + move.count);
}

static int stretch(const Mason *m, unsigned x, unsigned y, int dx, int dy) {
  int n = 0;
  for (x += dx, y += dy; x < 5 && y < 5 && m->wall[y][x]; x += dx, y += dy) n++;
  return n;
}

static void tile(Mason *m) {
  for (int y = 0; y < 5; y++) {
    Line *line = &m->lines[y];
    if (line->count <= y) continue;
    int x = column(y, line->colour);
    m->wall[y][x] = true;
    m->score += 1 + stretch(m, x, y, 1, 0) + stretch(m, x, y, -1, 0) + stretch(m, x, y, 0, 1) + stretch(m, x, y, 0, -1);
    line->count = 0;
  }
}

static bool tiles_left(void) {
  for (int t = 0; t < 7; t++)
    if (trays[t].count) return true;
  return false;
}

int run(void) {
  for (int game = 0; game < 7; game++) {
    for (int i = 0; i < 3; i++) masons[i] = (Mason){.score = 20};
    int who = 0;
    for (int stage = 0; stage < 6; stage++) {
      for (int t = 1; t < 7; t++) {
        trays[t].count = 4;
        for (int i = 0; i < 4; i++) trays[t].tiles[i] = rnd(5);
      }
      while (tiles_left()) {
        take(&masons[who], plan(&masons[who]));
        if (++who == 3) who = 0;
      }
      for (int i = 0; i < 3; i++) {
        tile(&masons[i]);
        mix(masons[i].score);
      }
    }
  }
  return check;
}
