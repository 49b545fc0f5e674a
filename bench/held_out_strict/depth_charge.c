/* The twin of depth_charge.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <math.h>

static int seed = 1977;
static int check;

static int rnd(int n) {
  seed = (seed * 6373 + 9001) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { SUB, MINE, CHARGE, BLAST };
typedef struct {
  uint8_t type, depth;
  bool gone;
  float x, y;
  union { float vx, sink, radius; int age; };
} Object;

static Object objects[32];
static float hull = 100, ship_x = 120, ship_speed;
static int count, score, reload;

static float clamp(float v, float lo, float hi) { return v < lo ? lo : v > hi ? hi : v; }

static void launch_sub(void) {
  bool from_left = rnd(2) == 0;
  float pace = 0.5f + rnd(4) * 0.25f;
  int depth = 40 + rnd(6) * 20;
  objects[count++] = (Object){.type = SUB, .depth = depth, .x = from_left ? 0 : 240, .y = depth, .vx = from_left ? pace : -pace};
}

static void behave(Object *o) {
  switch (o->type) {
  case SUB:
    o->x += o->vx;
    if (o->x < 0 || o->x > 240) o->gone = true;
    else if (fabsf(o->x - ship_x) < 30 && rnd(50) == 0) objects[count++] = (Object){.type = MINE, .x = o->x, .y = o->y, .age = 0};
    break;
  case MINE:
    o->age++;
    o->y -= 0.75f;
    o->x += o->age & 16 ? -0.25f : 0.25f;
    if (o->y > 0) break;
    o->gone = true;
    if (fabsf(o->x - ship_x) < 12) hull -= 7.5f;
    break;
  case CHARGE:
    if ((o->sink += 0.0625f) > 1.5f) o->sink = 1.5f;
    o->y += o->sink;
    if (o->y < o->depth) break;
    o->gone = true;
    objects[count++] = (Object){.type = BLAST, .x = o->x, .y = o->y, .radius = 2};
    break;
  case BLAST:
    o->radius += 1.5f;
    o->gone = o->radius > 18;
    for (Object *s = objects; s < objects + count; s++) {
      if (s->type != SUB || s->gone) continue;
      float dx = s->x - o->x, dy = s->y - o->y;
      if (dx * dx + dy * dy < o->radius * o->radius) {
        s->gone = true;
        score += 10 * (s->depth / 20);
      }
    }
  }
}

static void captain(void) {
  const Object *prey = NULL;
  for (const Object *s = objects; s < objects + count; s++)
    if (s->type == SUB && !s->gone && (!prey || fabsf(s->x - ship_x) < fabsf(prey->x - ship_x))) prey = s;
  if (reload > 0) reload--;
  if (!prey) return;
  float lead = prey->x + prey->vx * prey->y * 0.75f;
  ship_speed = clamp(ship_speed + (lead > ship_x ? 0.125f : lead < ship_x ? -0.125f : 0), -1.5f, 1.5f);
  ship_x = clamp(ship_x + ship_speed, 10, 230);
  if (reload == 0 && fabsf(lead - ship_x) < 16) {
    objects[count++] = (Object){.type = CHARGE, .depth = prey->depth, .x = ship_x};
    reload = 35;
  }
}

int run(void) {
  for (int frame = 0; frame < 2400; frame++) {
    if (frame % 50 == 0) launch_sub();
    captain();
    for (int i = 0, n = count; i < n; i++)
      if (!objects[i].gone) behave(&objects[i]);
    int kept = 0;
    for (int i = 0; i < count; i++)
      if (!objects[i].gone && kept++ != i) objects[kept - 1] = objects[i];
    count = kept;
    if (hull <= 0) hull = 100;
    mix(score + (int)hull + (int)ship_x + count);
  }
  return check;
}
