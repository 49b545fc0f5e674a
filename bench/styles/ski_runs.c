/* The twin of ski_runs.ce. */
#include <stdbool.h>
#include <stdint.h>

enum { WIDTH = 30, HEIGHT = 20 };

static const int8_t STEPS[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
static int16_t land[HEIGHT][WIDTH];
static uint8_t memo[HEIGHT][WIDTH];
static uint16_t seed = 0xACE1;

static int next_random(void) {
    seed ^= seed << 7;
    seed ^= seed >> 9;
    seed ^= seed << 8;
    return seed;
}

static int random_below(int limit) { return (next_random() * limit) >> 16; }

static bool inside(int x, int y) { return x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT; }

static void raise_hill(int cx, int cy, int radius) {
    for (int y = cy - radius; y <= cy + radius; y++) {
        for (int x = cx - radius; x <= cx + radius; x++) {
            if (!inside(x, y)) continue;
            int rise = radius * radius - (x - cx) * (x - cx) - (y - cy) * (y - cy);
            if (rise > 0) land[y][x] += rise;
        }
    }
}

static void smooth(void) {
    for (int y = 1; y < HEIGHT - 1; y++) {
        for (int x = 1; x < WIDTH - 1; x++) {
            land[y][x] = (land[y][x] * 4 + land[y - 1][x] + land[y + 1][x] + land[y][x - 1] + land[y][x + 1]) >> 3;
        }
    }
}

static int run_from(int x, int y) {
    if (memo[y][x]) return memo[y][x];
    int best = 0;
    for (int i = 0; i < 4; i++) {
        int nx = x + STEPS[i][0], ny = y + STEPS[i][1];
        if (inside(nx, ny) && land[ny][nx] < land[y][x]) {
            int steps = run_from(nx, ny);
            if (steps > best) best = steps;
        }
    }
    memo[y][x] = best + 1;
    return best + 1;
}

static int survey(void) {
    __builtin_memset(land, 0, sizeof land);
    __builtin_memset(memo, 0, sizeof memo);
    for (int hill = 0; hill < 25; hill++) {
        int x = random_below(WIDTH);
        int y = random_below(HEIGHT);
        raise_hill(x, y, 3 + random_below(5));
    }
    smooth();
    int top_x = 0, top_y = 0, top_steps = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int steps = run_from(x, y);
            if (steps > top_steps) {
                top_x = x;
                top_y = y;
                top_steps = steps;
            }
        }
    }
    return top_steps * 1000 + top_y * WIDTH + top_x;
}

int run(void) {
    int total = 0;
    for (int resort = 0; resort < 10; resort++) total += survey();
    return total;
}
