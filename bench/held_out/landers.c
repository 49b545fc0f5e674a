/* The twin of landers.ce. */
#include <stdbool.h>

enum { FLEET = 24, COLUMNS = 12 };
typedef enum { FLYING, LANDED, CRASHED } State;
typedef struct Lander Lander;
typedef struct { float thrust; bool (*brakes)(const Lander *lander, float altitude); } Pilot;
struct Lander { const Pilot *pilot; float x, y, vx, vy, fuel; State state; };

static const float GRAVITY = 0.05f;
static const int GROUND[COLUMNS] = {22, 30, 41, 35, 18, 12, 12, 25, 38, 44, 29, 16};
static Lander fleet[FLEET];
static Lander *flying[FLEET];

static bool brakes_early(const Lander *lander, float altitude) { return lander->vy < -0.4f - altitude * 0.02f; }
static bool brakes_late(const Lander *lander, float altitude) { return altitude < 30 && lander->vy < -0.5f; }
static const Pilot CAREFUL = {0.12f, brakes_early}, DAREDEVIL = {0.25f, brakes_late};

static void burn(Lander *lander) {
    if (lander->fuel <= 0) return;
    lander->vy += lander->pilot->thrust;
    lander->vx *= 0.98f;
    lander->fuel -= 0.5f;
}

static void update(Lander *lander) {
    float altitude = lander->y - GROUND[(int)(lander->x / 20) % COLUMNS];
    if (altitude <= 0) {
        lander->state = lander->vy > -0.7f ? LANDED : CRASHED;
        return;
    }
    if (lander->pilot->brakes(lander, altitude)) burn(lander);
    lander->vy -= GRAVITY;
    lander->x += lander->vx;
    lander->y += lander->vy;
}

int run(void) {
    int frames = 0, score = 0;
    for (int i = 0; i < FLEET; i++) {
        fleet[i] = (Lander){i % 3 == 0 ? &DAREDEVIL : &CAREFUL, i * 13, 120 + i * 4, 1 + i % 2, 0, 20 + i, FLYING};
        flying[i] = &fleet[i];
    }
    for (int count = FLEET; count > 0; frames++) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            update(flying[i]);
            if (flying[i]->state == FLYING) flying[kept++] = flying[i];
        }
        count = kept;
    }
    for (int i = 0; i < FLEET; i++)
        if (fleet[i].state == LANDED) score += 50 + (int)fleet[i].fuel + (int)fleet[i].x;
    return score * 1000 + frames;
}
