/* The twin of pinball.ce. */
#include <stdbool.h>

static int total, streak, multiplier = 1, timer;
static int lit, sets;
static int seed = 31, height = 200, speed, balls = 1, tilt;

static void score_add(int points) {
    total += points * multiplier;
    timer = 6;
    if (++streak >= 4 && multiplier < 5) {
        multiplier++;
        streak = 0;
    }
}

static void score_tick(void) {
    if (timer == 0) return;
    if (--timer == 0) {
        streak = 0;
        multiplier = 1;
    }
}

static bool lamps_light(int lane) {
    lit |= 1 << lane;
    if (lit != 255) return false;
    lit = 0;
    sets++;
    return true;
}

static void lamps_rotate(void) { lit = (lit << 1 | lit >> 7) & 255; }

static int next_random(void) {
    seed = (seed * 1021 + 12345) & 0xFFFFF;
    return seed >> 8;
}

static void flip(void) {
    lamps_rotate();
    if ((next_random() & 15) == 0 || tilt > 40) {
        balls++;
        height = 200;
        speed = 0;
        tilt = 0;
    } else {
        height = 0;
        speed = 16 + (next_random() & 7);
        tilt += 5;
    }
}

static void step(void) {
    speed--;
    height += speed;
    score_tick();
    if (height < 0) flip();
    else if (height > 190 && speed < 0 && lamps_light(next_random() & 7)) score_add(100);
    else if (height > 100 && (next_random() & 3) == 0) score_add(5);
}

int run(void) {
    for (int frame = 0; frame < 20000; frame++) step();
    return total * 100 + sets * 7 + balls;
}
