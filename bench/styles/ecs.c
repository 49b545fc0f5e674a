/* The twin of ecs.ce. */
#include <stdbool.h>

enum { POSITION = 1, VELOCITY = 2, HEALTH = 4, GUN = 8, STING = 16, LIFETIME = 32, POISON = 64, MOST = 64 };
typedef struct { int has, id, x, y, vx, vy, health, most, wait, rate, aim, damage, lifetime, poison; bool dead; } Entity;

static Entity pool[MOST], *entities[MOST], *spare[MOST];
static int count, spare_count, used, next_id = 1, kills, born;

static inline int iabs(int a) { return a < 0 ? -a : a; }

static Entity *spawn(int has, int x, int y) {
    Entity *e = spare_count ? spare[--spare_count] : &pool[used++];
    e->has = has | POSITION; e->id = next_id++; e->x = x; e->y = y; e->dead = false;
    return entities[count++] = e;
}

static void slime(void) {
    born++;
    Entity *e = spawn(VELOCITY | HEALTH, (born * 37) & 127, (born * 53) & 127);
    e->vx = (born & 3) - 1; e->vy = (born & 1) * 2 - 1; e->health = e->most = 12;
}

static void move(Entity *e) {
    e->x += e->vx;
    e->y += e->vy;
    if (e->x < 0 || e->x > 160) e->vx = -e->vx;
    if (e->y < 0 || e->y > 128) e->vy = -e->vy;
}

static void shoot(Entity *e) {
    if (--e->wait > 0) return;
    e->wait = e->rate;
    Entity *shot = spawn(VELOCITY | STING | LIFETIME, e->x, e->y);
    shot->vx = e->aim; shot->vy = -3; shot->damage = 4; shot->lifetime = 30;
}

static void sting(Entity *e) {
    for (int i = 0; i < count; i++) {
        Entity *o = entities[i];
        if ((o->has & HEALTH) && iabs(o->x - e->x) < 8 && iabs(o->y - e->y) < 8) {
            o->health -= e->damage;
            o->has |= POISON;
            o->poison = 5;
            e->dead = true;
            return;
        }
    }
}

static void sicken(Entity *e) {
    e->health--;
    if (--e->poison == 0) e->has &= ~POISON;
}

static void age(Entity *e) { if (--e->lifetime == 0) e->dead = true; }

static void reap(Entity *e) {
    if (e->health > 0) return;
    e->dead = true;
    kills++;
    slime();
}

static const struct { int needs; void (*run)(Entity *); } SYSTEMS[] = {
    {POSITION | VELOCITY, move}, {POSITION | GUN, shoot}, {POSITION | STING, sting},
    {HEALTH | POISON, sicken}, {LIFETIME, age}, {HEALTH, reap},
};

static void step(void) {
    for (int s = 0; s < 6; s++)
        for (int i = 0, n = count, needs = SYSTEMS[s].needs; i < n; i++)
            if ((entities[i]->has & needs) == needs) SYSTEMS[s].run(entities[i]);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (entities[i]->dead) spare[spare_count++] = entities[i];
        else entities[kept++] = entities[i];
    count = kept;
}

int run(void) {
    for (int i = 0; i < 16; i++) slime();
    for (int i = 0; i < 4; i++) {
        Entity *e = spawn(GUN, 20 + i * 40, 120);
        e->wait = i + 1; e->rate = 9 + i; e->aim = 2 - i;
    }
    for (int i = 0; i < 6; i++) spawn(0, i * 30, 64);
    for (int frame = 0; frame < 250; frame++) step();
    int sum = kills * 100000;
    for (int i = 0; i < count; i++) sum += entities[i]->id + entities[i]->x * 3 + entities[i]->y;
    return sum;
}
