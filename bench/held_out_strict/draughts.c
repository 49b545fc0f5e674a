/* The twin of draughts.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 411;
static int check;

static int rnd(int n) {
  seed = (seed * 1021 + 24631) & 1048575;
  return ((seed >> 6) * n) >> 14;
}

static void mix(int v) {
  check = (check * 37 + v) & 1048575;
}

enum { NONE, RED, BLACK };
enum { STEP, JUMP };
typedef struct { uint8_t colour; bool king; } Piece;
typedef struct { int8_t type, x, y, to_x, to_y, over_x, over_y; } Move;

static const int DIAGONALS[4][2] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
static Piece board[8][8];
static Move moves[48];
static int turn;

static bool inside(int x, int y) { return x >= 0 && x < 8 && y >= 0 && y < 8; }

static void setup(void) {
  for (int y = 0; y < 8; y++)
    for (int x = 0; x < 8; x++)
      board[y][x] = (Piece){!((x + y) & 1) || y == 3 || y == 4 ? NONE : y < 3 ? BLACK : RED, false};
  turn = RED;
}

static int moves_from(int x, int y, Move *out) {
  Piece piece = board[y][x];
  int forward = piece.colour == RED ? -1 : 1, count = 0;
  for (int i = 0; i < 4; i++) {
    int dx = DIAGONALS[i][0], dy = DIAGONALS[i][1], nx = x + dx, ny = y + dy;
    if ((!piece.king && dy != forward) || !inside(nx, ny)) continue;
    int other = board[ny][nx].colour;
    if (other == NONE) out[count++] = (Move){STEP, x, y, nx, ny, 0, 0};
    else if (other != piece.colour && inside(nx + dx, ny + dy) && board[ny + dy][nx + dx].colour == NONE)
      out[count++] = (Move){JUMP, x, y, nx + dx, ny + dy, nx, ny};
  }
  return count;
}

static int all_moves(void) {
  int count = 0, jumps = 0;
  for (int y = 0; y < 8; y++)
    for (int x = 0; x < 8; x++)
      if (board[y][x].colour == turn) count += moves_from(x, y, moves + count);
  for (int i = 0; i < count; i++)
    if (moves[i].type == JUMP) moves[jumps++] = moves[i];
  return jumps ? jumps : count;
}

static void perform(const Move *m) {
  Piece piece = board[m->y][m->x];
  board[m->y][m->x].colour = NONE;
  if (m->to_y == (piece.colour == RED ? 0 : 7)) piece.king = true;
  board[m->to_y][m->to_x] = piece;
  mix(m->to_y * 8 + m->to_x);
  if (m->type != JUMP) return;
  board[m->over_y][m->over_x].colour = NONE;
  Move more[4];
  int count = moves_from(m->to_x, m->to_y, more);
  for (int i = 0; i < count; i++)
    if (more[i].type == JUMP) {
      perform(&more[i]);
      return;
    }
}

int run(void) {
  for (int g = 0; g < 8; g++) {
    setup();
    int ply;
    for (ply = 0; ply < 120; ply++) {
      int count = all_moves();
      if (!count) break;
      perform(&moves[rnd(count)]);
      turn = turn == RED ? BLACK : RED;
    }
    mix(ply);
  }
  return check;
}
