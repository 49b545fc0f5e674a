/* The twin of putting.ce. */
#include <stdbool.h>

enum { WIDTH = 240, HEIGHT = 160, HAZARD_COUNT = 5 };
typedef enum { SAND, BUMPER, SLOPE, CUP } Shape;
typedef struct { float x, y; int radius; } Circle;
typedef struct {
    Shape shape;
    union {
        struct { float left, top, right, bottom; } sand;
        struct { float left, right, push; } slope;
        Circle circle;
    };
} Hazard;
typedef struct { float x, y, vx, vy; bool sunk; } Ball;

static const Hazard HAZARDS[HAZARD_COUNT] = {
    {SAND, .sand = {70, 20, 110, 70}},
    {BUMPER, .circle = {120, 95, 14}},
    {SLOPE, .slope = {150, 180, 0.04f}},
    {BUMPER, .circle = {60, 125, 10}},
    {CUP, .circle = {205, 80, 12}},
};
static int bounces;

static bool touches(const Ball *ball, const Circle *circle) {
    float dx = ball->x - circle->x, dy = ball->y - circle->y;
    return dx * dx + dy * dy < circle->radius * circle->radius;
}

static void rebound(Ball *ball, const Circle *bumper) {
    float dx = ball->x - bumper->x, dy = ball->y - bumper->y;
    float approach = ball->vx * dx + ball->vy * dy;
    if (approach >= 0) return;
    float scale = 2 * approach / (dx * dx + dy * dy);
    ball->vx -= scale * dx;
    ball->vy -= scale * dy;
    bounces++;
}

static void meet(Ball *ball, const Hazard *hazard) {
    switch (hazard->shape) {
    case SAND:
        if (ball->x > hazard->sand.left && ball->x < hazard->sand.right && ball->y > hazard->sand.top &&
            ball->y < hazard->sand.bottom) {
            ball->vx *= 0.9f;
            ball->vy *= 0.9f;
        }
        break;
    case SLOPE:
        if (ball->x > hazard->slope.left && ball->x < hazard->slope.right) ball->vy += hazard->slope.push;
        break;
    case BUMPER:
        if (touches(ball, &hazard->circle)) rebound(ball, &hazard->circle);
        break;
    case CUP:
        if (touches(ball, &hazard->circle)) ball->sunk = true;
        break;
    }
}

static float speed(const Ball *ball) { return __builtin_fabsf(ball->vx) + __builtin_fabsf(ball->vy); }

static int putt(int vx, int vy) {
    Ball ball = {20, 80, vx, vy, false};
    for (int frame = 0; frame < 200 && !ball.sunk && speed(&ball) > 0.3f; frame++) {
        ball.x += ball.vx;
        ball.y += ball.vy;
        if ((ball.x < 0 && ball.vx < 0) || (ball.x > WIDTH && ball.vx > 0)) ball.vx = -ball.vx;
        if ((ball.y < 0 && ball.vy < 0) || (ball.y > HEIGHT && ball.vy > 0)) ball.vy = -ball.vy;
        for (int i = 0; i < HAZARD_COUNT; i++) meet(&ball, &HAZARDS[i]);
        ball.vx *= 0.97f;
        ball.vy *= 0.97f;
    }
    return ball.sunk ? 1000 : (int)ball.x + (int)ball.y;
}

int run(void) {
    int score = 0;
    for (int power = 6; power <= 7; power++)
        for (int aim = -2; aim <= 2; aim++) score += putt(power, aim);
    return score * 100 + bounces;
}
