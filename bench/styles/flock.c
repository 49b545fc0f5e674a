/* The twin of flock.ce. */
enum { BIRDS = 14, SIGHT = 50, CROWDED = 12, TOP_SPEED = 3 };

typedef struct {
    float x, y;
} Vector;

typedef struct {
    Vector at, speed;
} Bird;

static const Vector ROOST = {120, 80};
static Bird flock[BIRDS];
static Vector forces[BIRDS];

static inline Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y}; }
static inline Vector subtract(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y}; }
static inline Vector scale(Vector v, float factor) { return (Vector){v.x * factor, v.y * factor}; }
static inline float square(Vector v) { return v.x * v.x + v.y * v.y; }

static Vector steer(const Bird *bird) {
    Vector force = scale(subtract(ROOST, bird->at), 0.002f);
    Vector centre = {0, 0}, heading = {0, 0};
    int near = 0;
    for (const Bird *other = flock; other < flock + BIRDS; other++) {
        if (other == bird) continue;
        Vector away = subtract(bird->at, other->at);
        float gap = square(away);
        if (gap >= SIGHT * SIGHT) continue;
        near++;
        centre = add(centre, other->at);
        heading = add(heading, other->speed);
        if (gap < CROWDED * CROWDED) force = add(force, scale(away, 0.05f));
    }
    if (!near) return force;
    float share = 1.0f / near;
    force = add(force, scale(subtract(scale(centre, share), bird->at), 0.01f));
    return add(force, scale(subtract(scale(heading, share), bird->speed), 0.125f));
}

static void fly(void) {
    for (int i = 0; i < BIRDS; i++) forces[i] = steer(&flock[i]);
    for (int i = 0; i < BIRDS; i++) {
        Bird *bird = &flock[i];
        bird->speed = add(bird->speed, forces[i]);
        if (square(bird->speed) > TOP_SPEED * TOP_SPEED) bird->speed = scale(bird->speed, 0.8f);
        bird->at = add(bird->at, bird->speed);
    }
}

int run(void) {
    int sum = 0;
    for (int i = 0; i < BIRDS; i++) flock[i] = (Bird){{i * 67 % 240, i * 41 % 160}, {i % 3 - 1, i % 5 - 2}};
    for (int frame = 0; frame < 40; frame++) fly();
    for (int i = 0; i < BIRDS; i++) sum += (int)(flock[i].at.x * 16) + (int)(flock[i].at.y * 16);
    return sum;
}
