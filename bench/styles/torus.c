/* The twin of torus.ce. Flooring and wrapping by powers of two are shifts and masks. */
enum { MAP = 32 };
typedef struct { int x, y, dx, dy; } Walker;
static unsigned char map[MAP * MAP];
static Walker walkers[32];

static inline int solid(int x, int y) { return map[((y >> 3) & (MAP - 1)) * MAP + ((x >> 3) & (MAP - 1))] == 1; }

int run(void) {
    for (int i = 0; i < MAP * MAP; i++) map[i] = (i % MAP * 3 + i / MAP * 5) % 16 == 0;
    for (int i = 0; i < 32; i++) walkers[i] = (Walker){i * 19 - 300, 200 - i * 23, i % 4 - 2, i % 8 - 3};
    int check = 0;
    for (int frame = 0; frame < 450; frame++)
        for (Walker *w = walkers; w < walkers + 32; w++) {
            if (solid(w->x + w->dx, w->y)) w->dx = -w->dx;
            else w->x += w->dx;
            if (solid(w->x, w->y + w->dy)) w->dy = -w->dy;
            else w->y += w->dy;
            check += (w->x & 7) + w->y % 16 + frame / 4 % 4;
        }
    return check;
}
