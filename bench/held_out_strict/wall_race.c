/* The twin of wall_race.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1997;
static int check;

static int rnd(int n) {
  seed = (seed * 14621 + 4001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { SIZE = 7 };
enum { NORTH, SOUTH, WEST, EAST };
typedef struct { int x, y, goal, walls; } Pawn;
typedef struct { int8_t x, y, cost, first; } Node;

static const int DX[4] = {0, 0, -1, 1}, DY[4] = {-1, 1, 0, 0};
static bool grid[SIZE][SIZE][4];
static Node queue[SIZE * SIZE];

static void set_wall(int x, int y, int step, bool up) {
  grid[y][x][step] = up;
  grid[y + DY[step]][x + DX[step]][step ^ 1] = up;
}

/* The cost is -1 if the goal is walled off. */
static Node route(const Pawn *p) {
  bool seen[SIZE][SIZE] = {{false}};
  int tail = 1;
  queue[0] = (Node){p->x, p->y, 0, -1};
  seen[p->y][p->x] = true;
  for (int head = 0; head < tail; head++) {
    Node node = queue[head];
    if (node.y == p->goal) return node;
    for (int step = 0; step < 4; step++) {
      int x = node.x + DX[step], y = node.y + DY[step];
      if (grid[node.y][node.x][step] || seen[y][x]) continue;
      seen[y][x] = true;
      queue[tail++] = (Node){x, y, node.cost + 1, node.first < 0 ? step : node.first};
    }
  }
  return (Node){0, 0, -1, -1};
}

static bool block(Pawn *p, const Pawn *rival, int step) {
  set_wall(rival->x, rival->y, step, true);
  if (route(rival).cost >= 0 && route(p).cost >= 0) {
    p->walls--;
    return true;
  }
  set_wall(rival->x, rival->y, step, false);
  return false;
}

static void act(Pawn *p, const Pawn *rival) {
  Node mine = route(p), theirs = route(rival);
  mix(mine.cost * 16 + theirs.cost);
  if (p->walls > 0 && theirs.cost <= mine.cost && rnd(3) > 0 && block(p, rival, theirs.first)) return;
  p->x += DX[mine.first];
  p->y += DY[mine.first];
}

int run(void) {
  for (int i = 0; i < 6; i++) {
    for (int y = 0; y < SIZE; y++)
      for (int x = 0; x < SIZE; x++) {
        grid[y][x][NORTH] = y == 0;
        grid[y][x][SOUTH] = y == SIZE - 1;
        grid[y][x][WEST] = x == 0;
        grid[y][x][EAST] = x == SIZE - 1;
      }
    Pawn pawns[2];
    pawns[0] = (Pawn){rnd(SIZE), 0, SIZE - 1, 8};
    pawns[1] = (Pawn){rnd(SIZE), SIZE - 1, 0, 8};
    for (int turn = 0; pawns[0].y != pawns[0].goal && pawns[1].y != pawns[1].goal; turn ^= 1)
      act(&pawns[turn], &pawns[turn ^ 1]);
  }
  return check;
}
