/* The twin of object_layer.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 36461;
static int rnd(int n) {
  seed = (seed * 12349 + 16947) & 65535;
  return (seed * n) >> 16;
}

enum { LEVER, DOOR, LAMP, RELAY, OBJECTS = 14 };
static const char *const KINDS[] = {"lever", "door", "lamp", "relay"};
static const int POWER[] = {1, 0, 2, 5};
enum { ID, X, Y, POWER_SET, TARGET };
static const char *const ATTRIBUTES[] = {"id", "x", "y", "power", "target"};

typedef struct { int kind, x, y, power; const char *id, *target; } Thing;
static Thing things[OBJECTS];
static char source[1100], line[200];

static void export_map(void) {
  int kinds[OBJECTS];
  char *p = source;
  for (int i = 0; i < OBJECTS; i++) kinds[i] = i < 3 ? LEVER : rnd(4);
  for (int i = 0; i < OBJECTS; i++) {
    int wired_to = i + 1 + rnd(4);
    const char *kind = KINDS[kinds[i]];
    p = put_number(put(put(put(put(p, i ? "\n<" : "<"), kind), " id=\""), kind), i);
    p = put_number(put(p, "\" x=\""), rnd(30) * 8);
    p = put_number(put(p, "\" y=\""), rnd(20) * 8);
    if (rnd(3) == 0) p = put_number(put(p, "\" power=\""), rnd(9));
    if (kinds[i] != DOOR)
      p = put_number(put(put(p, "\" target=\""), wired_to < OBJECTS ? KINDS[kinds[wired_to]] : "exit"), wired_to);
    p = put(p, "\"/>");
  }
}

static void read_tag(Thing *thing, char *tag) {
  char *rest = tag + 1;
  int kind = index_of(KINDS, COUNT(KINDS), split(&rest, ' '));
  *thing = (Thing){.kind = kind, .power = kind < 0 ? 0 : POWER[kind]};
  while (rest && *rest != '/') {
    if (*rest == ' ') rest++;
    const char *name = split(&rest, '=');
    if (!rest) return;
    rest++;
    const char *value = split(&rest, '"');
    switch (index_of(ATTRIBUTES, COUNT(ATTRIBUTES), name)) {
    case ID: thing->id = value; break;
    case X: thing->x = to_number(value); break;
    case Y: thing->y = to_number(value); break;
    case POWER_SET: thing->power = to_number(value); break;
    case TARGET: thing->target = value; break;
    }
  }
}

static int distance(int a, int b) {
  return a > b ? a - b : b - a;
}

static void trace(const Thing *at) {
  int cable = 0, power = at->power;
  char *p = put(line, at->id);
  while (at->target) {
    const Thing *next = things;
    while (next < things + OBJECTS && !same(next->id, at->target)) next++;
    if (next == things + OBJECTS) {
      put(put(put(line, at->id), " is wired to a missing "), at->target);
      return;
    }
    cable += distance(next->x, at->x) + distance(next->y, at->y);
    power += next->power;
    p = put(put(p, " -> "), next->id);
    at = next;
  }
  put(put_number(put(put_number(put(p, ": "), cable), " of cable, "), power), " of power");
}

static void load_map(void) {
  const Thing *order[OBJECTS];
  int count = 0;
  for (char *rest = source; rest;) read_tag(&things[count++], split(&rest, '\n'));
  for (int i = 0; i < count; i++) {
    if (things[i].kind == LEVER) {
      trace(&things[i]);
      show(line);
    }
    int at = i;
    for (; at && order[at - 1]->y > things[i].y; at--) order[at] = order[at - 1];
    order[at] = &things[i];
  }
  for (int i = 0; i < count; i++) mix(order[i]->x + order[i]->power);
}

int run(void) {
  for (int map = 0; map < 26; map++) {
    export_map();
    load_map();
  }
  return check;
}
