/* The twin of shifting_halls.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1986;
static int check;

static int rnd(int n) {
  seed = (seed * 4789 + 3331) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { N = 7 };
enum { UP = 1, RIGHT = 2, DOWN = 4, LEFT = 8 };
typedef struct { int x, y; } Room;
typedef struct { Room at, prize; int found; } Hunter;

static const uint8_t SHAPES[4] = {UP | DOWN, UP | RIGHT, UP | RIGHT, UP | RIGHT | DOWN};
static uint8_t tiles[N][N];
static Room rooms[N * N];
static Hunter party[4];
static int spare, room_count;

static int spin(int t, int times) {
  while (times--) t = (t << 1 | t >> 3) & 15;
  return t;
}

static void push_row(int y) {
  int out = tiles[y][N - 1];
  for (int x = N - 1; x > 0; x--) tiles[y][x] = tiles[y][x - 1];
  tiles[y][0] = spare;
  spare = out;
}

static void push_column(int x) {
  int out = tiles[N - 1][x];
  for (int y = N - 1; y > 0; y--) tiles[y][x] = tiles[y - 1][x];
  tiles[0][x] = spare;
  spare = out;
}

static void visit(int x, int y, int door) {
  if (x < 0 || y < 0 || x >= N || y >= N || !(tiles[y][x] & door)) return;
  for (int i = 0; i < room_count; i++)
    if (rooms[i].x == x && rooms[i].y == y) return;
  rooms[room_count++] = (Room){x, y};
}

static void reachable(Room from) {
  rooms[0] = from;
  room_count = 1;
  for (int i = 0; i < room_count; i++) {
    Room r = rooms[i];
    int doors = tiles[r.y][r.x];
    if (doors & UP) visit(r.x, r.y - 1, DOWN);
    if (doors & RIGHT) visit(r.x + 1, r.y, LEFT);
    if (doors & DOWN) visit(r.x, r.y + 1, UP);
    if (doors & LEFT) visit(r.x - 1, r.y, RIGHT);
  }
}

static Room anywhere(void) {
  int x = rnd(N);
  return (Room){x, rnd(N)};
}

static int away(const Hunter *h, Room r) { return abs(r.x - h->prize.x) + abs(r.y - h->prize.y); }

static void take_turn(Hunter *me) {
  int line = rnd(N);
  spare = spin(spare, rnd(4));
  if (rnd(2) == 0) {
    push_row(line);
    for (Hunter *h = party; h < party + 4; h++)
      if (h->at.y == line && ++h->at.x == N) h->at.x = 0;
  } else {
    push_column(line);
    for (Hunter *h = party; h < party + 4; h++)
      if (h->at.x == line && ++h->at.y == N) h->at.y = 0;
  }
  reachable(me->at);
  for (int i = 1; i < room_count; i++)
    if (away(me, rooms[i]) < away(me, me->at)) me->at = rooms[i];
  if (away(me, me->at) == 0) {
    me->found++;
    me->prize = anywhere();
  }
  mix(me->at.y * N + me->at.x + me->found);
}

int run(void) {
  for (int y = 0; y < N; y++)
    for (int x = 0; x < N; x++) {
      int shape = SHAPES[rnd(4)];
      tiles[y][x] = spin(shape, rnd(4));
    }
  spare = SHAPES[3];
  for (int i = 0; i < 4; i++) {
    party[i].at = anywhere();
    party[i].prize = anywhere();
  }
  for (int turn = 0; turn < 1500; turn++) take_turn(&party[turn & 3]);
  return check;
}
