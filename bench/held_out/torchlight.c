/* The twin of torchlight.ce. */
#include <stdbool.h>

enum { W = 30, H = 20 };
static int murk[W * H], light[W * H];
static bool seen[W * H];

static inline int at(int x, int y) { return y * W + x; }
static inline int max(int a, int b) { return a > b ? a : b; }

static void make_level(void) {
    for (int y = 0; y < H; y++) {
        for (int x = 0; x < W; x++) {
            if ((x & 7) == 0 && (y & 3) != 2) murk[at(x, y)] = 15;
            else murk[at(x, y)] = ((x * 5 + y * 3) & 15) == 0 ? 4 : 1;
        }
    }
}

static void spread(void) {
    for (int y = 1; y < H - 1; y++) {
        for (int x = 1; x < W - 1; x++) {
            int i = at(x, y);
            light[i] = max(light[i], max(light[i - 1], light[i - W]) - murk[i]);
        }
    }
    for (int y = H - 2; y > 0; y--) {
        for (int x = W - 2; x > 0; x--) {
            int i = at(x, y);
            light[i] = max(light[i], max(light[i + 1], light[i + W]) - murk[i]);
        }
    }
}

static int draw(int frame) {
    int total = 0;
    for (int i = 0; i < W * H; i++) light[i] = 0;
    for (int t = 0; t < 3; t++) light[at(1 + t * 6 + (frame & 15), 2 + ((t * 5 + (frame >> 1)) & 15))] = 15 - t;
    spread();
    for (int i = 0; i < W * H; i++) {
        if (light[i] > 3) seen[i] = true;
        if (seen[i]) total += light[i] + 1;
    }
    return total;
}

int run(void) {
    make_level();
    int sum = 0;
    for (int frame = 0; frame < 36; frame++) sum = (sum * 5 + draw(frame)) & 0xFFFFF;
    return sum;
}
