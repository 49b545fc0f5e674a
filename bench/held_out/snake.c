/* The twin of snake.ce. */
#include <stdbool.h>

enum { SIZE = 16, RING = SIZE * SIZE };
typedef struct { int x, y; } Point;
typedef struct { bool taken[SIZE][SIZE]; Point body[RING], apple; int tail, length; } Game;

static const Point DIRECTIONS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static Game game;
static int seed = 7;

static int roll(void) {
    seed = (seed * 1105 + 12345) & 0xFFFF;
    return seed >> 12;
}

static int distance_between(int a, int b) { return a > b ? a - b : b - a; }
static bool is_free(int x, int y) { return x >= 0 && x < SIZE && y >= 0 && y < SIZE && !game.taken[y][x]; }

static void place_apple(void) {
    do {
        game.apple.x = roll();
        game.apple.y = roll();
    } while (!is_free(game.apple.x, game.apple.y));
}

static void grow(Point point) {
    game.body[(game.tail + game.length++) & (RING - 1)] = point;
    game.taken[point.y][point.x] = true;
}

static void shrink(void) {
    Point tail = game.body[game.tail];
    game.taken[tail.y][tail.x] = false;
    game.tail = (game.tail + 1) & (RING - 1);
    game.length--;
}

static bool choose(Point *best) {
    Point head = game.body[(game.tail + game.length - 1) & (RING - 1)];
    int best_distance = 1000;
    for (int i = 0; i < 4; i++) {
        int x = head.x + DIRECTIONS[i].x, y = head.y + DIRECTIONS[i].y;
        if (!is_free(x, y)) continue;
        int distance = distance_between(x, game.apple.x) + distance_between(y, game.apple.y);
        if (distance < best_distance) {
            *best = (Point){x, y};
            best_distance = distance;
        }
    }
    return best_distance < 1000;
}

static bool step(void) {
    Point next = {0, 0};
    if (!choose(&next)) return false;
    grow(next);
    if (next.x == game.apple.x && next.y == game.apple.y) place_apple();
    else shrink();
    return true;
}

static int play(void) {
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) game.taken[y][x] = false;
    game.tail = game.length = 0;
    for (int x = 2; x < 5; x++) grow((Point){x, 8});
    place_apple();
    int steps = 0;
    while (steps < 600 && step()) steps++;
    return game.length * 1000 + steps;
}

int run(void) {
    int total = 0;
    for (int i = 0; i < 14; i++) total += play();
    return total;
}
