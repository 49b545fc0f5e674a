/* The twin of aquarium.ce. */
#include <stdbool.h>

enum { FISH = 28 };
typedef struct { int x, y; } Point;
typedef struct Fish Fish;
typedef struct { int appetite; void (*steer)(Fish *, const Point *); void (*eat)(Fish *); } Species;
struct Fish { const Species *species; int x, y, dx, dy, weight; };

static Fish tank[FISH];

static int distance(const Fish *fish, const Point *to) {
    return __builtin_abs(fish->x - to->x) + __builtin_abs(fish->y - to->y);
}

static void fish_steer(Fish *fish, const Point *food) {
    fish->dx = food->x > fish->x ? 1 : -1;
    fish->dy = food->y > fish->y ? 1 : -1;
}

static void darter_steer(Fish *fish, const Point *food) {
    int speed = distance(fish, food) > 40 ? 3 : 1;
    fish->dx = food->x > fish->x ? speed : -speed;
    fish->dy = food->y > fish->y ? speed : -speed;
}

static void catfish_steer(Fish *fish, const Point *food) {
    fish->dx = food->x > fish->x ? 2 : -2;
    fish->dy = fish->y < 110 ? 1 : -1;
}

static void fish_eat(Fish *fish) { fish->weight += fish->species->appetite; }
static void catfish_eat(Fish *fish) { fish->weight += fish->species->appetite + (fish->y >> 4); }

static const Species PLAIN = {3, fish_steer, fish_eat};
static const Species DARTER = {1, darter_steer, fish_eat};
static const Species CATFISH = {5, catfish_steer, catfish_eat};

static bool update(Fish *fish, const Point *food) {
    fish->species->steer(fish, food);
    fish->x = (fish->x + fish->dx) & 255;
    fish->y = (fish->y + fish->dy) & 127;
    if (distance(fish, food) > 6) return false;
    fish->species->eat(fish);
    return true;
}

int run(void) {
    static const Species *const species[] = {&PLAIN, &DARTER, &PLAIN, &CATFISH};
    for (int i = 0; i < FISH; i++) tank[i] = (Fish){species[i & 3], (i * 37) & 255, (i * 23) & 127, 0, 0, 10};
    Point food = {100, 0};
    int meals = 0;
    for (int frame = 0; frame < 500; frame++) {
        food.y = (food.y + 1) & 127;
        for (int i = 0; i < FISH; i++) {
            if (update(&tank[i], &food)) {
                meals++;
                food.x = (food.x * 13 + 71) & 255;
                food.y = (meals * 29) & 127;
            }
        }
    }
    int sum = meals;
    for (int i = 0; i < FISH; i++) sum = (sum * 31 + tank[i].weight + tank[i].x) & 0xFFFFF;
    return sum;
}
