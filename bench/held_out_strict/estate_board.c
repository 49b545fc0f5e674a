/* The twin of estate_board.ce. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static int seed = 1935;
static int check;

static int rnd(int n) {
  seed = (seed * 3677 + 2011) & 65535;
  return (seed * n) >> 16;
}

static void mix(int v) {
  check = (check * 31 + v) & 1048575;
}

enum { GO, PARKING, POLICE, STATION, CHANCE, TAX, STREET };
typedef struct { int cash, at, jail, reserve; } Player;
typedef struct { int type, group, price, houses; Player *owner; } Space;

static Space board[40];
static Player seats[4], *players[4];
static int pot;

static int die(void) { return rnd(6) + 1; }

static Space make_space(int i) {
  if (i == 0) return (Space){.type = GO};
  if (i == 20) return (Space){.type = PARKING};
  if (i == 30) return (Space){.type = POLICE};
  if (i % 10 == 5) return (Space){.type = STATION, .price = 200};
  if (i % 5 == 2) return (Space){.type = CHANCE};
  if (i % 5 == 0) return (Space){.type = TAX, .price = 100};
  return (Space){.type = STREET, .group = i / 5, .price = 60 + i * 8};
}

static bool owns_group(const Player *p, int group) {
  for (const Space *s = board; s < board + 40; s++)
    if (s->type == STREET && s->group == group && s->owner != p) return false;
  return true;
}

static int rent(const Space *space) {
  if (space->type == STATION) {
    int count = 0;
    for (const Space *s = board; s < board + 40; s++) count += s->type == STATION && s->owner == space->owner;
    return 25 * count;
  }
  int base = space->price / 10 * (1 + space->houses * 3);
  return owns_group(space->owner, space->group) ? base * 2 : base;
}

static void visit_property(Player *p, Space *space) {
  if (!space->owner) {
    if (p->cash - space->price >= p->reserve) {
      p->cash -= space->price;
      space->owner = p;
    }
  } else if (space->owner != p) {
    int due = rent(space);
    p->cash -= due;
    space->owner->cash += due;
  } else if (space->type == STREET && space->houses < 4 && p->cash > p->reserve + 100) {
    p->cash -= 100;
    space->houses++;
  }
}

static void turn(Player *p) {
  if (p->jail > 0) {
    p->jail--;
    return;
  }
  p->at += die();
  p->at += die();
  if (p->at >= 40) {
    p->cash += 150;
    p->at -= 40;
  }
  Space *space = &board[p->at];
  switch (space->type) {
  case GO: p->cash += 100; break;
  case PARKING: p->cash += pot; pot = 0; break;
  case POLICE: p->at = 10; p->jail = 2; break;
  case CHANCE: p->cash += (die() - 3) * 30; break;
  case TAX: p->cash -= space->price; pot += space->price; break;
  default: visit_property(p, space);
  }
  if (p->cash < 0)
    for (Space *s = board; s < board + 40; s++)
      if (s->owner == p) s->owner = NULL;
  mix(p->cash);
}

static int worth(const Player *p) {
  int total = p->cash;
  for (const Space *s = board; s < board + 40; s++)
    if (s->owner == p) total += s->price + s->houses * 50;
  return total;
}

int run(void) {
  for (int game = 0; game < 8; game++) {
    for (int i = 0; i < 40; i++) board[i] = make_space(i);
    int count = 4;
    for (int i = 0; i < 4; i++) {
      seats[i] = (Player){1500, 0, 0, i * 100};
      players[i] = &seats[i];
    }
    pot = 0;
    for (int lap = 0; lap < 110 && count > 1; lap++) {
      for (int i = 0; i < count; i++) turn(players[i]);
      int kept = 0;
      for (int i = 0; i < count; i++)
        if (players[i]->cash >= 0) players[kept++] = players[i];
      count = kept;
    }
    for (int i = 0; i < count; i++) mix(worth(players[i]));
  }
  return check;
}
