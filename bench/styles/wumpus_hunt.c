/* The twin of wumpus_hunt.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static unsigned seed = 1973;
static int rnd(int n) {
  seed = (seed * 2311 + 25367) % 120050;
  return seed / 70 % n;
}

enum { SIDE = 7, ROOMS = SIDE * SIDE };
enum { NOTHING, WUMPUS, PIT, CHEST };
typedef struct Room {
  struct Room *doors[4];
  int worth;
  uint8_t id, what;
  bool visited, safe, smelly;
} Room;

static Room rooms[ROOMS];
static int gold, steps;

static bool beside(const Room *r, int what) {
  for (int i = 0; i < 4; i++)
    if (r->doors[i]->what == what) return true;
  return false;
}

static void enter(Room *r) {
  r->visited = true;
  r->smelly = beside(r, WUMPUS);
  if (!r->smelly && !beside(r, PIT))
    for (int i = 0; i < 4; i++) r->doors[i]->safe = true;
  if (r->what == CHEST) {
    gold += r->worth;
    r->what = NOTHING;
  }
}

static Room *room_at(int x, int y) {
  x = x < 0 ? SIDE - 1 : x == SIDE ? 0 : x;
  y = y < 0 ? SIDE - 1 : y == SIDE ? 0 : y;
  return &rooms[y * SIDE + x];
}

static void hide(int what, int worth) {
  Room *r;
  do r = &rooms[1 + rnd(ROOMS - 1)];
  while (r->what != NOTHING);
  r->what = what;
  r->worth = worth;
}

static void dig(void) {
  for (int y = 0, id = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++, id++)
      rooms[id] = (Room){{room_at(x + 1, y), room_at(x, y + 1), room_at(x - 1, y), room_at(x, y - 1)}, .id = id};
  hide(WUMPUS, 100 + rnd(100));
  for (int i = 0; i < 3; i++) hide(PIT, 0);
  for (int i = 0; i < 4; i++) hide(CHEST, 5 + rnd(20));
}

static Room *nearest_unexplored(Room *from) {
  uint8_t dist[ROOMS] = {0}; /* The distance plus one, or 0 where not yet reached. */
  Room *queue[ROOMS];
  int count = 1;
  queue[0] = from;
  dist[from->id] = 1;
  for (int q = 0; q < count; q++) {
    Room *room = queue[q];
    if (!room->visited) {
      steps += dist[room->id] - 1;
      return room;
    }
    for (int i = 0; i < 4; i++) {
      Room *r = room->doors[i];
      if (!r->safe || dist[r->id]) continue;
      dist[r->id] = dist[room->id] + 1;
      queue[count++] = r;
    }
  }
  return NULL;
}

static int stink(const Room *r) {
  int n = 0;
  for (int i = 0; i < 4; i++) n += r->doors[i]->smelly;
  return n;
}

static int hunt(void) {
  dig();
  rooms[0].safe = true;
  for (Room *here = rooms; here; here = nearest_unexplored(here)) enter(here);
  Room *suspect = NULL;
  for (Room *r = rooms; r < rooms + ROOMS; r++)
    if (!r->safe && (!suspect || stink(r) > stink(suspect))) suspect = r;
  if (suspect->what == WUMPUS) gold += suspect->worth;
  return suspect->id;
}

int run(void) {
  unsigned check = 0;
  for (int n = 0; n < 36; n++) {
    int suspect = hunt();
    check = (check * 59 + suspect + steps) % 1000003;
  }
  return check + gold;
}
