/* The twin of turrets.ce. */
#include <stdbool.h>

enum { LANE_END = 240, LANE_Y = 80, TOWERS = 6, MAX_CREEPS = 32 };
typedef struct { int speed, armour, bounty; } Breed;
typedef struct { const Breed *breed; int x, health, chill; } Creep;
typedef struct { int range, reload; void (*fire)(Creep **targets, int count); } Model;
typedef struct { const Model *model; int x, y, wait; } Tower;

static Creep creeps[MAX_CREEPS];
static Tower towers[TOWERS];
static int creep_count;

static void walk(Creep *creep) {
    creep->x += creep->chill > 0 ? 1 : creep->breed->speed;
    if (creep->chill > 0) creep->chill--;
}

static void hurt(Creep *creep, int damage) {
    int dealt = damage - creep->breed->armour;
    creep->health -= dealt > 1 ? dealt : 1;
}

static void fire_arrow(Creep **targets, int count) {
    Creep *lead = targets[0];
    for (int i = 1; i < count; i++)
        if (targets[i]->x > lead->x) lead = targets[i];
    hurt(lead, 9);
}

static void fire_frost(Creep **targets, int count) {
    for (int i = 0; i < count; i++) targets[i]->chill = 8;
}

static void fire_mortar(Creep **targets, int count) {
    for (int i = 0; i < count; i++) hurt(targets[i], 7);
}

static const Breed WALKER = {2, 0, 3}, RUNNER = {3, 0, 3}, BRUTE = {2, 3, 8};
static const Model ARCHER = {40, 6, fire_arrow}, FROST = {40, 18, fire_frost}, MORTAR = {56, 30, fire_mortar};
static const Breed *const WAVE[] = {&WALKER, &RUNNER, &WALKER, &BRUTE};
static const Model *const PLAN[TOWERS] = {&ARCHER, &FROST, &ARCHER, &MORTAR, &ARCHER, &ARCHER};

static bool reaches(const Tower *tower, const Creep *creep) {
    int dx = creep->x - tower->x, dy = LANE_Y - tower->y;
    return dx * dx + dy * dy <= tower->model->range * tower->model->range;
}

static void update(Tower *tower) {
    if (tower->wait > 0) {
        tower->wait--;
        return;
    }
    Creep *targets[MAX_CREEPS];
    int count = 0;
    for (int i = 0; i < creep_count; i++)
        if (reaches(tower, &creeps[i])) targets[count++] = &creeps[i];
    if (count == 0) return;
    tower->model->fire(targets, count);
    tower->wait = tower->model->reload;
}

int run(void) {
    int spawned = 0, gold = 0, leaked = 0;
    for (int i = 0; i < TOWERS; i++) towers[i] = (Tower){PLAN[i], 30 + i * 36, 60 + i * 7, 0};
    for (int frame = 0; frame < 3000; frame++) {
        if ((frame & 15) == 0) {
            creeps[creep_count++] = (Creep){WAVE[spawned & 3], 0, 30 + spawned, 0};
            spawned++;
        }
        for (int i = 0; i < creep_count; i++) walk(&creeps[i]);
        for (int i = 0; i < TOWERS; i++) update(&towers[i]);
        int kept = 0;
        for (int i = 0; i < creep_count; i++) {
            if (creeps[i].health <= 0) gold += creeps[i].breed->bounty;
            else if (creeps[i].x >= LANE_END) leaked++;
            else creeps[kept++] = creeps[i];
        }
        creep_count = kept;
    }
    return gold * 1000 + leaked;
}
