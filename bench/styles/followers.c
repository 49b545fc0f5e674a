/* The twin of followers.ce. */
typedef struct { int x, y; } Vec;
typedef struct { enum { BOID, SHY } kind; Vec pos, vel; } Boid;
static Boid flock[64];

static inline Vec plus(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
static inline Vec minus(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
static inline Vec shrunk(Vec a, int bits) { return (Vec){a.x >> bits, a.y >> bits}; }
static inline int size(Vec a) { return __builtin_abs(a.x) + __builtin_abs(a.y); }

static Vec steer(const Boid *b, Vec goal) {
    if (b->kind == SHY && size(minus(goal, b->pos)) < 4096) return shrunk(minus(b->pos, goal), 5);
    return shrunk(minus(goal, b->pos), 6);
}
static void step(Boid *b, Vec goal) {
    b->vel = minus(plus(b->vel, steer(b, goal)), shrunk(b->vel, 3));
    b->pos = plus(b->pos, b->vel);
}

int run(void) {
    for (int i = 0; i < 64; i++) flock[i] = (Boid){(i & 3) == 0 ? SHY : BOID, {(i * 3) << 8, ((i * 29) & 127) << 8}, {0, 0}};
    for (int t = 0; t < 240; t++) {
        Vec goal = {((t * 5) & 255) << 8, ((t * 3) & 127) << 8};
        for (int i = 0; i < 64; i++) step(&flock[i], goal);
    }
    int sum = 0;
    for (int i = 0; i < 64; i++) sum += size(flock[i].pos) + size(flock[i].vel);
    return sum;
}
