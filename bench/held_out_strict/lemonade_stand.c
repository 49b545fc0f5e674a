/* The twin of lemonade_stand.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int seed = 1979;
static int check;

static int rnd(int n) {
  seed = (seed * 5821 + 4423) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

static inline int min(int a, int b) { return a < b ? a : b; }

enum { SUNNY, CLOUDY, RAIN, HEATWAVE };
enum { KID, JOGGER, TOURIST };
typedef struct { int sky, crowd; float thirst; } Weather;
typedef struct { int type, purse, spot; float tip; } Person;
typedef struct { float cash, price, fame; int spot, boldness, cups, sold; } Stand;

static const Weather WEATHER[4] = {{SUNNY, 40, 1.5f}, {CLOUDY, 28, 1}, {RAIN, 12, 0.75f}, {HEATWAVE, 55, 2}};
static const Weather *today;
static Stand stands[4];

static void open_stand(Stand *s) {
  int wanted = (int)(today->crowd * today->thirst / 4) + s->boldness;
  s->cups = min(wanted, (int)(s->cash * 2));
  s->cash -= s->cups * 0.5f;
  s->sold = 0;
}

static float appeal(const Stand *s, const Person *p) {
  if (s->cups == 0) return -100;
  if (p->type == KID) return s->fame - s->price * 2;
  if (p->type == JOGGER) return s->fame - s->price - abs(s->spot - p->spot) * 0.25f;
  return s->fame * 2 - s->price * 0.5f;
}

static void close_stand(Stand *s) {
  if (s->cups == 0) s->price += 0.25f;
  else if (s->cups > s->sold && (s->price -= 0.25f) < 0.75f) s->price = 0.75f;
  s->fame += s->sold > 10 ? 0.125f : -0.125f;
  if (s->fame > 3) s->fame = 3;
  else if (s->fame < 0) s->fame = 0;
  if (today->sky == RAIN && (s->cash -= 1.5f) < 1) s->cash = 1;
}

static Person passer_by(void) {
  Person p = {.type = rnd(3)};
  if (p.type == KID) p.purse = 1 + rnd(2);
  else if (p.type == JOGGER) p.purse = 2, p.spot = rnd(20);
  else p.purse = 2 + rnd(3), p.tip = rnd(3) * 0.25f;
  return p;
}

static void run_day(void) {
  today = &WEATHER[rnd(4)];
  for (int i = 0; i < 4; i++) open_stand(&stands[i]);
  for (int n = 0; n < today->crowd; n++) {
    Person p = passer_by();
    Stand *choice = stands;
    for (int i = 1; i < 4; i++)
      if (appeal(&stands[i], &p) > appeal(choice, &p)) choice = &stands[i];
    if (choice->cups > 0 && choice->price <= p.purse * today->thirst) {
      choice->cups--;
      choice->sold++;
      choice->cash += choice->price + p.tip;
    }
  }
  for (int i = 0; i < 4; i++) close_stand(&stands[i]);
}

int run(void) {
  for (int i = 0; i < 4; i++) stands[i] = (Stand){20, 2, 0, i * 6, i * 2, 0, 0};
  for (int day = 1; day <= 150; day++) {
    run_day();
    mix((int)(stands[day & 3].cash * 4));
  }
  return check;
}
