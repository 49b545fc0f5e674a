/* The twin of pegs.ce. */
#include <stdint.h>
#include <stdbool.h>

static int seed = 3507;
static int check;
static int rnd(int n) {
  seed = (seed * 2053 + 13849) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static int iabs(int v) {
  return v < 0 ? -v : v;
}

static const int DX[4] = {1, -1, 0, 0}, DY[4] = {0, 0, 1, -1};
typedef struct {
  uint8_t x, y, d;
} Move;

static int8_t board[7][7];
static Move moves[80];
static int at(int x, int y) {
  return x < 0 || y < 0 || x > 6 || y > 6 ? -1 : board[y][x];
}

static int jumps(void) {
  int n = 0;
  for (int y = 0; y < 7; y++) for (int x = 0; x < 7; x++) if (board[y][x] == 1) for (int d = 0; d < 4; d++) if (at(x + DX[d], y + DY[d]) == 1 && at(x + DX[d] * 2, y + DY[d] * 2) == 0) moves[n++] = (Move){x, y, d};
  return n;
}

int run(void) {
  for (int g = 0; g < 7; g++) {
    for (int y = 0; y < 7; y++) for (int x = 0; x < 7; x++) board[y][x] = iabs(x - 3) > 1 && iabs(y - 3) > 1 ? -1 : 1;
    board[3][3] = 0;
    int n;
    while ((n = jumps()) > 0) {
      Move m = moves[rnd(n)];
      board[m.y][m.x] = 0;
      board[m.y + DY[m.d]][m.x + DX[m.d]] = 0;
      board[m.y + DY[m.d] * 2][m.x + DX[m.d] * 2] = 1;
      mix(m.x + m.y * 7);
    }
  }
  return check;
}
