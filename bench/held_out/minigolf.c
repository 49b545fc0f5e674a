/* The twin of minigolf.ce. */
enum { FEATURES = 24 };
typedef enum { BUMPER, BUNKER, SLOPE, PIPE, HOLE } Type;
typedef struct {
    Type type;
    union {
        struct { int x, y, radius, hits; } bumper;
        struct { int left, top, right, bottom; } bunker;
        struct { int top, bottom, push; } slope;
        struct { int x, y, exit_x, exit_y; } pipe;
        struct { int x, y, points; } hole;
    };
} Feature;
typedef struct { int x, y, vx, vy, roll; } Ball;

static Feature course[FEATURES];

static Feature make_feature(int i) {
    int x = (i * 83 + 20) & 255, y = (i * 47 + 9) & 127, pick = i & 7;
    if (pick < 3) return (Feature){BUMPER, .bumper = {x, y, 5 + pick, 0}};
    if (pick < 5) return (Feature){BUNKER, .bunker = {x, y, x + 18, y + 10}};
    if (pick == 5) return (Feature){SLOPE, .slope = {y, y + 4, (i & 8) == 0 ? 1 : -1}};
    if (pick == 6) return (Feature){PIPE, .pipe = {x, y, (x + 101) & 255, (y + 55) & 127}};
    return (Feature){HOLE, .hole = {x, y, 50 + i}};
}

static int touch(Ball *ball, Feature *f) {
    switch (f->type) {
    case BUMPER: {
        int dx = ball->x - f->bumper.x, dy = ball->y - f->bumper.y;
        if (dx * dx + dy * dy > f->bumper.radius * f->bumper.radius) return 0;
        ball->vx = dx < 0 ? -3 : 3;
        ball->vy = dy < 0 ? -2 : 2;
        f->bumper.hits++;
        return 1;
    }
    case BUNKER:
        if (ball->x >= f->bunker.left && ball->x < f->bunker.right && ball->y >= f->bunker.top &&
            ball->y < f->bunker.bottom)
            ball->roll -= 3;
        break;
    case SLOPE:
        if (ball->y >= f->slope.top && ball->y < f->slope.bottom) ball->x = (ball->x + f->slope.push) & 255;
        break;
    case PIPE:
        if (__builtin_abs(ball->x - f->pipe.x) < 4 && __builtin_abs(ball->y - f->pipe.y) < 4) {
            ball->x = f->pipe.exit_x;
            ball->y = f->pipe.exit_y;
        }
        break;
    case HOLE:
        if (__builtin_abs(ball->x - f->hole.x) < 3 && __builtin_abs(ball->y - f->hole.y) < 3) {
            ball->roll = 0;
            return f->hole.points;
        }
        break;
    }
    return 0;
}

static int putt(int shot) {
    Ball ball = {(shot * 41) & 255, (shot * 19) & 127, (shot & 3) + 1, (shot & 4) == 0 ? 1 : -2, 60};
    int points = 0;
    while (ball.roll > 0) {
        ball.x = (ball.x + ball.vx) & 255;
        ball.y = (ball.y + ball.vy) & 127;
        ball.roll--;
        for (int i = 0; i < FEATURES; i++) points += touch(&ball, &course[i]);
    }
    return points + ball.x;
}

int run(void) {
    for (int i = 0; i < FEATURES; i++) course[i] = make_feature(i);
    int sum = 0;
    for (int shot = 0; shot < 32; shot++) sum = (sum * 7 + putt(shot)) & 0xFFFFF;
    for (int i = 0; i < FEATURES; i++)
        if (course[i].type == BUMPER) sum += course[i].bumper.hits * i;
    return sum;
}
