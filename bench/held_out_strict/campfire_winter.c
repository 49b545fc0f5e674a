/* The twin of campfire_winter.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1846;
static int check;

static int rnd(int n) {
  seed = (seed * 421 + 54773) & 1048575;
  return ((seed >> 6) * n) >> 14;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

enum { REST, CHOP, FISH };
typedef struct { int name, left, extra; } Task;
typedef struct { float warmth, belly; Task task; } Camper;
typedef struct { int size; float damp; } Wood;

static const Camper NEWCOMER = {20, 10, {REST, 1, 0}};
static Camper campers[5];
static Wood woodpile[32];
static float heat = 10, food = 12;
static int hour, count, first_log, logs, lost;

static int outside(void) {
  int time = hour % 24, week = hour / 168 & 7;
  return (time < 6 || time >= 20 ? -6 : 0) - min(week, 8 - week);
}

static Task choose_task(const Camper *c) {
  if (c->warmth < 12) return (Task){REST, 4, 0};
  if (logs < 8) return (Task){CHOP, 3, rnd(3) == 0};
  if (food < 20) {
    int left = 2 + rnd(4);
    return (Task){FISH, left, rnd(4)};
  }
  return (Task){REST, 2, 0};
}

static void finish(const Task *task) {
  if (task->name == CHOP) {
    for (int i = 0; i < 2; i++) woodpile[(first_log + logs++) & 31] = (Wood){3 + rnd(4), task->extra ? 1.0f : 0.0f};
  } else if (task->name == FISH) food += 1 + task->extra * 1.5f;
}

static void tend_fire(void) {
  if ((heat -= 1.75f) < 0) heat = 0;
  for (int i = 0; i < logs; i++) {
    Wood *w = &woodpile[(first_log + i) & 31];
    if (w->damp > 0) w->damp -= 0.125f;
  }
  if (heat < 12 && logs > 0) {
    const Wood *w = &woodpile[first_log];
    first_log = (first_log + 1) & 31;
    logs--;
    heat += w->size * (1 - w->damp * 0.5f);
  }
}

static void live(Camper *c) {
  if (c->task.name == REST) {
    c->warmth += (int)heat * 0.25f + outside() * 0.125f;
    if (c->warmth > 30) c->warmth = 30;
  } else c->warmth += outside() * 0.25f - 0.5f;
  c->belly -= c->task.name == CHOP ? 0.5f : 0.25f;
  if (c->belly < 5 && food >= 2) {
    food -= 2;
    c->belly += 3;
  }
  if (--c->task.left == 0) {
    finish(&c->task);
    c->task = choose_task(c);
  }
}

int run(void) {
  while (count < 5) campers[count++] = NEWCOMER;
  for (hour = 0; hour < 24 * 90; hour++) {
    tend_fire();
    int kept = 0;
    for (int i = 0; i < count; i++) {
      live(&campers[i]);
      if (campers[i].warmth > 0 && campers[i].belly > 0 && kept++ != i) campers[kept - 1] = campers[i];
    }
    count = kept;
    if (hour % 24 == 12 && count < 5) {
      lost++;
      campers[count++] = NEWCOMER;
    }
    float sum = food;
    for (int i = 0; i < count; i++) sum += campers[i].warmth;
    mix(lost + (int)sum);
  }
  return check;
}
