/* The twin of vines.ce. */
#include <stdbool.h>
#include <stdint.h>

static int seed = 3113;

static int roll(int n) {
    seed = (seed * 1229 + 351) & 0x7FFFF;
    return ((seed >> 5) * n) >> 14;
}

static const char* const X_RULES[] = {"F[+X]F[-X]", "F[-X]+X", "FF[+X]-X"};
static const char* const F_RULES[] = {"F", "F", "FF"};
static const int STEPS[8][2] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
typedef struct { int x, y, heading; } Pen;
static char plants[2][1024];
static uint32_t covered[64][2];

static int grow(const char* plant, char* grown) {
    int n = 0;
    for (; *plant; plant++) {
        const char* const* options = *plant == 'X' ? X_RULES : *plant == 'F' ? F_RULES : 0;
        if (options)
            for (const char* p = options[roll(3)]; *p; p++) grown[n++] = *p;
        else grown[n++] = *plant;
    }
    grown[n] = 0;
    return n;
}

static int cover(const char* plant) {
    Pen pen = {0, 0, 0}, saved[16];
    int depth = 0, top = 0, count = 0;
    for (int y = 0; y < 64; y++) covered[y][0] = covered[y][1] = 0;
    for (; *plant; plant++) {
        switch (*plant) {
        case 'F':
            pen.x += STEPS[pen.heading][0];
            pen.y += STEPS[pen.heading][1];
            if (pen.x > -32 && pen.x < 32 && pen.y > -32 && pen.y < 32) {
                uint32_t *word = &covered[pen.y + 32][(pen.x + 32) >> 5], bit = 1u << (pen.x & 31);
                if (!(*word & bit)) count++;
                *word |= bit;
            }
            if (pen.y < top) top = pen.y;
            break;
        case '+': pen.heading = (pen.heading + 1) % 8; break;
        case '-': pen.heading = (pen.heading + 7) % 8; break;
        case '[': saved[depth++] = pen; break;
        case ']': pen = saved[--depth]; break;
        }
    }
    return count - top;
}

int run(void) {
    int check = 0;
    for (int n = 0; n < 20; n++) {
        int size = 1;
        plants[0][0] = 'X';
        plants[0][1] = 0;
        for (int year = 0; year < 5; year++) size = grow(plants[year & 1], plants[~year & 1]);
        check = (check * 3 + cover(plants[1]) + size) & 0xFFFFF;
    }
    return check;
}
