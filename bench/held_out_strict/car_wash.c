/* The twin of car_wash.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1976;
static int check;

static int rnd(int n) {
  seed = (seed * 1013 + 33331) & 1048575;
  return ((seed >> 6) * n) >> 14;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

static inline int max(int a, int b) { return a > b ? a : b; }

enum { CAR, VAN, LORRY };
enum { SOAK, SCRUB, WAX, DRY, STAGES };
typedef struct { uint8_t type, dirt, axles; bool wax; int arrived; } Vehicle;
typedef struct {
  int name, power, left, busy, head, waiting;
  bool occupied;
  Vehicle current, line[8];
} Stage;

static Stage stages[STAGES];
static int money, reputation = 50, minute;

static Vehicle new_vehicle(void) {
  Vehicle v = {.axles = 2, .arrived = minute};
  int r = rnd(10);
  if (r < 6) v.type = CAR, v.dirt = 10 + rnd(20), v.wax = rnd(3) == 0;
  else if (r < 9) v.type = VAN, v.dirt = 20 + rnd(25);
  else v.type = LORRY, v.dirt = 30 + rnd(30), v.axles = 2 + rnd(3);
  return v;
}

static int price(const Vehicle *v) {
  return v->type == CAR ? (v->wax ? 9 : 6) : v->type == VAN ? 10 : 8 * v->axles;
}

static int work_for(const Stage *s, const Vehicle *v) {
  switch (s->name) {
  case SOAK: return v->dirt;
  case SCRUB: return v->dirt * 2 + v->axles * 3;
  case WAX: return v->wax ? 40 : 1;
  default: return v->type == CAR ? 14 : 28;
  }
}

static void leave(const Vehicle *v) {
  int waited = minute - v->arrived;
  money += price(v) + max(0, 5 - waited / 10);
  reputation = max(10, min(90, reputation + (waited < 45 ? 1 : -2)));
}

static void join(Stage *s, Vehicle v) { s->line[(s->head + s->waiting++) & 7] = v; }

static void run_stage(int i) {
  Stage *s = &stages[i];
  if (!s->occupied) {
    if (!s->waiting) return;
    s->current = s->line[s->head];
    s->head = (s->head + 1) & 7;
    s->waiting--;
    s->occupied = true;
    s->left = work_for(s, &s->current);
  }
  s->left -= s->power;
  s->busy++;
  if (s->left > 0) return;
  if (i == STAGES - 1) leave(&s->current);
  else if (s[1].waiting < 3) join(s + 1, s->current);
  else return;
  s->occupied = false;
}

static void close_for_night(void) {
  Stage *busiest = stages;
  for (int i = 1; i < STAGES; i++)
    if (stages[i].busy > busiest->busy) busiest = &stages[i];
  int cost = busiest->power * 60;
  if (money >= cost) {
    money -= cost;
    busiest->power += 2;
  }
  for (int i = 0; i < STAGES; i++) stages[i].busy = 0;
}

int run(void) {
  for (int i = 0; i < STAGES; i++) stages[i].name = i, stages[i].power = 4;
  for (minute = 1; minute <= 12 * 480; minute++) {
    if (rnd(300) < reputation && stages[0].waiting < 8) join(stages, new_vehicle());
    for (int i = STAGES - 1; i >= 0; i--) run_stage(i);
    if (minute % 15 == 0) {
      int queued = 0;
      for (int i = 0; i < STAGES; i++) queued += stages[i].waiting;
      mix(money + reputation + queued);
    }
    if (minute % 480 == 0) close_for_night();
  }
  return check;
}
