/* The twin of capture_go.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1846;
static int check;

static int rnd(int n) {
  seed = (seed * 11213 + 39) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { N = 9 };
enum { EMPTY, BLACK, WHITE };

static uint8_t board[N * N], stones[N * N];
static int prisoners[3], stone_count;

static int neighbours(int p, int *list) {
  int x = p % N, y = p / N, count = 0;
  if (x > 0) list[count++] = p - 1;
  if (x < N - 1) list[count++] = p + 1;
  if (y > 0) list[count++] = p - N;
  if (y < N - 1) list[count++] = p + N;
  return count;
}

/* Leaves the group in `stones`, and gives its liberties. */
static int group_at(int start) {
  bool seen[N * N] = {false};
  int colour = board[start], liberties = 0, count = 1;
  stones[0] = start;
  seen[start] = true;
  for (int i = 0; i < count; i++) {
    int around[4], n = neighbours(stones[i], around);
    for (int j = 0; j < n; j++) {
      int q = around[j];
      if (seen[q]) continue;
      seen[q] = true;
      if (board[q] == EMPTY) liberties++;
      else if (board[q] == colour) stones[count++] = q;
    }
  }
  stone_count = count;
  return liberties;
}

static bool try_move(int p, int colour) {
  if (board[p] != EMPTY) return false;
  int around[4], n = neighbours(p, around), own = 0;
  while (own < n && board[around[own]] == colour) own++;
  if (own == n) return false;
  board[p] = colour;
  for (int j = 0; j < n; j++) {
    if (board[around[j]] != 3 - colour || group_at(around[j]) > 0) continue;
    for (int i = 0; i < stone_count; i++) board[stones[i]] = EMPTY;
    prisoners[colour] += stone_count;
  }
  if (group_at(p) == 0) {
    board[p] = EMPTY;
    return false;
  }
  return true;
}

int run(void) {
  for (int game = 0; game < 5; game++) {
    for (int i = 0; i < N * N; i++) board[i] = EMPTY;
    for (int move = 0; move < 110; move++) {
      int p = 0;
      for (int tries = 0; tries < 12; tries++) {
        p = rnd(N * N);
        if (try_move(p, 1 + (move & 1))) break;
      }
      mix(p + prisoners[BLACK] * 2 + prisoners[WHITE]);
    }
    int black = 0;
    for (int i = 0; i < N * N; i++) black += board[i] == BLACK;
    mix(black);
  }
  return check;
}
