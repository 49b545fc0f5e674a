/* The twin of menu_tweens.ce. */
#include <stddef.h>
#include <stdint.h>

enum { BUTTONS = 10, TWEENS = 48 };

typedef struct {
    int row;
    float x, y, alpha;
} Button;

typedef float Curve(float);
typedef void Done(Button *);

typedef struct {
    Button *button;
    float *field, from, to;
    Curve *curve;
    Done *done;
    int16_t elapsed, frames;
} Tween;

static Button buttons[BUTTONS];
static Tween tweens[TWEENS];
static int count, laps;
static Done drop, leave, lap;

static float linear(float t) { return t; }
static float out(float t) { return t * (2 - t); }
static float smooth(float t) { return t * t * (3 - 2 * t); }

static void tween(Button *button, float *field, float to, int frames, Curve *curve, Done *done) {
    tweens[count++] = (Tween){button, field, *field, to, curve, done, 0, frames};
}

/* Goes backwards, so that a tween which starts now first moves in the next frame. */
static void update_tweens(void) {
    for (int i = count - 1; i >= 0; i--) {
        Tween *t = &tweens[i];
        if (++t->elapsed < t->frames) {
            *t->field = t->from + (t->to - t->from) * t->curve((float)t->elapsed / t->frames);
            continue;
        }
        *t->field = t->to;
        if (t->done) t->done(t->button);
        *t = tweens[--count];
    }
}

static void enter(Button *button) {
    tween(button, &button->alpha, 16, 12, linear, NULL);
    tween(button, &button->x, 80, 20 + button->row * 2, out, drop);
}

static void drop(Button *button) {
    int y = button->row * 12 + (button->y > button->row * 12 ? 0 : 30);
    tween(button, &button->y, y, 25, smooth, leave);
}

static void leave(Button *button) {
    tween(button, &button->alpha, 0, 15, linear, NULL);
    tween(button, &button->x, -64, 18, smooth, lap);
}

static void lap(Button *button) {
    laps++;
    enter(button);
}

int run(void) {
    int drawn = 0;
    for (int row = 0; row < BUTTONS; row++) {
        buttons[row] = (Button){row, -64, row * 12, 0};
        enter(&buttons[row]);
    }
    for (int frame = 0; frame < 400; frame++) {
        update_tweens();
        for (Button *b = buttons; b < buttons + BUTTONS; b++) drawn += (int)b->x + (int)b->y + (int)b->alpha;
    }
    return drawn + laps;
}
