/* The twin of mowers.ce. */

static int seed = 7;
static int roll(int n) {
    seed = (seed * 1101 + 12345) & 65535;
    return (seed * n) >> 16;
}
enum { RIGHT, DOWN, LEFT, UP, TILE = 8 };
typedef struct { int x, y, dir; } Mower;
static int lawn[32 * 32];
static Mower mowers[50];
int run(void) {
    int cut = 0;
    for (int i = 0; i < 32 * 32; i++) lawn[i] = roll(6);
    for (int i = 0; i < 50; i++) { mowers[i].x = roll(256); mowers[i].y = roll(256); }
    for (int t = 0; t < 300; t++) for (int i = 0; i < 50; i++) {
        Mower *m = &mowers[i];
        switch (m->dir) {
        case RIGHT: m->x = (m->x + 3) % 256; break;
        case DOWN: m->y = (m->y + 3) % 256; break;
        case LEFT: m->x = (m->x + 253) % 256; break;
        case UP: m->y = (m->y + 253) % 256; break;
        }
        int spot = m->y / TILE * 32 + m->x / TILE;
        if (lawn[spot] > 0) { lawn[spot]--; cut += spot; }
        else if ((t + i) % 8 == 0) m->dir = m->dir == UP ? RIGHT : m->dir + 1;
    }
    return cut;
}
