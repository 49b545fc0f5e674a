/* The twin of mixins.ce. */
#include <stdbool.h>
enum { MOVES = 1, HURTS = 2, SHOOTS = 4 };
typedef struct { int can, x, vx, hp, reload; } Thing;
static const int KINDS[] = {HURTS, MOVES | HURTS, SHOOTS, MOVES | HURTS | SHOOTS};
static Thing things[40];
static void move(Thing *e) { e->x += e->vx; if (e->x < 0 || e->x > 239) e->vx = -e->vx; }
static bool hurt(Thing *e, int n) { e->hp -= n; if (e->hp <= 0) { e->hp = 50; return true; } return false; }
static int shoot(Thing *e) { if (++e->reload < 5) return 0; e->reload = 0; return 7; }
int run(void) {
    int damage = 0, kills = 0, places = 0;
    for (int i = 0; i < 40; i++) things[i] = (Thing){KINDS[i & 3], i * 6, 1, 50, 0};
    for (int frame = 0; frame < 600; frame++)
        for (Thing *e = things; e < things + 40; e++) {
            if (e->can & MOVES) move(e);
            if (e->can & HURTS && hurt(e, damage & 7)) kills++;
            if (e->can & SHOOTS) damage += shoot(e);
            places += e->x;
        }
    return places + kills * 1000 + damage;
}
