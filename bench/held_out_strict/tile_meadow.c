/* The twin of tile_meadow.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 2000;
static int check;

static int rnd(int n) {
  seed = (seed * 3421 + 1) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { SIZE = 11 };
enum { FIELD, ROAD, TOWN };
typedef struct { uint8_t edges[4], turns; bool abbey, laid; } Tile;
typedef struct { int x, y; } Spot;

static const uint8_t EDGES[4] = {FIELD, FIELD, ROAD, TOWN}, POINTS[3] = {1, 2, 4};
static const Spot AROUND[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
static Tile table[SIZE][SIZE];
static Spot frontier[SIZE * SIZE];
static int spots;

static int edge(const Tile *t, int side) { return t->edges[(side + t->turns) & 3]; }
static bool inside(unsigned x, unsigned y) { return x < SIZE && y < SIZE; }

static Tile draw_tile(void) {
  Tile t = {.laid = true};
  for (int i = 0; i < 4; i++) t.edges[i] = EDGES[rnd(4)];
  t.abbey = rnd(8) == 0;
  return t;
}

static int score_at(const Tile *tile, const Spot *spot) {
  int score = 0;
  for (int side = 0; side < 4; side++) {
    int x = spot->x + AROUND[side].x, y = spot->y + AROUND[side].y;
    if (!inside(x, y) || !table[y][x].laid) continue;
    const Tile *next = &table[y][x];
    if (edge(next, side + 2) != edge(tile, side)) return -1;
    score += POINTS[edge(tile, side)];
    if (next->abbey || tile->abbey) score += 2;
  }
  return score;
}

static void lay(Tile tile, int index) {
  Spot spot = frontier[index];
  table[spot.y][spot.x] = tile;
  spots--;
  for (int i = index; i < spots; i++) frontier[i] = frontier[i + 1];
  for (int side = 0; side < 4; side++) {
    int x = spot.x + AROUND[side].x, y = spot.y + AROUND[side].y, i = 0;
    if (!inside(x, y) || table[y][x].laid) continue;
    while (i < spots && (frontier[i].x != x || frontier[i].y != y)) i++;
    if (i == spots) frontier[spots++] = (Spot){x, y};
  }
}

static int take_turn(void) {
  Tile tile = draw_tile();
  int best = -1, best_spot = 0, best_turns = 0;
  for (; tile.turns < 4; tile.turns++)
    for (int i = 0; i < spots; i++) {
      int score = score_at(&tile, &frontier[i]);
      if (score > best) best = score, best_spot = i, best_turns = tile.turns;
    }
  if (best < 0) return 0;
  int x = frontier[best_spot].x;
  tile.turns = best_turns;
  lay(tile, best_spot);
  return best + x;
}

int run(void) {
  for (int game = 0; game < 2; game++) {
    for (int y = 0; y < SIZE; y++)
      for (int x = 0; x < SIZE; x++) table[y][x].laid = false;
    frontier[0] = (Spot){SIZE / 2, SIZE / 2};
    spots = 1;
    lay(draw_tile(), 0);
    for (int turn = 0; turn < 60; turn++) mix(take_turn());
  }
  return check;
}
