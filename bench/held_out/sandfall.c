/* The twin of sandfall.ce. */
#include <stdbool.h>

enum { WIDTH = 30, HEIGHT = 20 };
typedef enum { AIR, SAND, WATER, ROCK } Stuff;
typedef struct { int x, y, width; } Ledge;
typedef struct { int x; Stuff stuff; int until; } Tap;

static const Ledge LEDGES[] = {{4, 6, 8}, {17, 8, 9}, {9, 13, 11}};
static const Tap TAPS[] = {{7, SAND, 90}, {15, SAND, 40}, {21, WATER, 70}};
static Stuff rows[HEIGHT][WIDTH];
static int lean = 1, moves;

static bool try_move(int x, int y, int to_x, int to_y) {
    if (to_x < 0 || to_x >= WIDTH || to_y >= HEIGHT) return false;
    Stuff mover = rows[y][x], target = rows[to_y][to_x];
    if (target != AIR && !(mover == SAND && target == WATER)) return false;
    rows[to_y][to_x] = mover;
    rows[y][x] = target;
    moves++;
    return true;
}

static void settle(int x, int y) {
    Stuff stuff = rows[y][x];
    if (stuff == AIR || stuff == ROCK) return;
    if (try_move(x, y, x, y + 1) || try_move(x, y, x + lean, y + 1) || try_move(x, y, x - lean, y + 1)) return;
    if (stuff == WATER) try_move(x, y, x + lean, y);
}

static void step(void) {
    for (int y = HEIGHT - 1; y >= 0; y--)
        for (int x = 0; x < WIDTH; x++) settle(x, y);
    lean = -lean;
}

static int depth_of(Stuff stuff) {
    int total = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (rows[y][x] == stuff) total += y;
    return total;
}

int run(void) {
    for (int l = 0; l < 3; l++)
        for (int i = 0; i < LEDGES[l].width; i++) rows[LEDGES[l].y][LEDGES[l].x + i] = ROCK;
    for (int frame = 0; frame < 100; frame++) {
        for (int t = 0; t < 3; t++)
            if (frame < TAPS[t].until) rows[0][TAPS[t].x] = TAPS[t].stuff;
        step();
    }
    return moves * 1000 + depth_of(SAND) * 3 + depth_of(WATER);
}
