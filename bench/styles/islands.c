/* The twin of islands.ce. */
#include <stdbool.h>

enum { W = 40, H = 30 };
typedef struct { int x, y; } Point;
static const Point DIRS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
static int seed = 7;
static unsigned char map[H][W];
static bool seen[H][W];
static Point queue[W * H];

static int next_random(void) {
    seed = (seed * 1101 + 12345) & 0xFFFF;
    return seed >> 8;
}

static void make_map(void) {
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) map[y][x] = next_random() < 140;
}

static int fill(int sx, int sy) {
    int head = 0, tail = 0;
    queue[tail++] = (Point){sx, sy};
    seen[sy][sx] = true;
    while (head < tail) {
        Point cell = queue[head++];
        for (int d = 0; d < 4; d++) {
            int nx = cell.x + DIRS[d].x, ny = cell.y + DIRS[d].y;
            if (nx < 0 || ny < 0 || nx >= W || ny >= H) continue;
            if (!map[ny][nx] || seen[ny][nx]) continue;
            seen[ny][nx] = true;
            queue[tail++] = (Point){nx, ny};
        }
    }
    return tail;
}

static int survey(void) {
    int count = 0, biggest = 0;
    __builtin_memset(seen, 0, sizeof seen);
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++)
            if (map[y][x] && !seen[y][x]) {
                int size = fill(x, y);
                count++;
                if (size > biggest) biggest = size;
            }
    return count * 1000 + biggest;
}

int run(void) {
    int total = 0;
    for (int i = 0; i < 8; i++) {
        make_map();
        total += survey();
    }
    return total;
}
