/* The twin of halves.ce. */
typedef struct { int x, y, w, h; } Box;
static Box boxes[32];

static int hailstone(unsigned n) {
    int steps = 0;
    for (; n != 1; steps++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    return steps;
}
static int triangle(int n) { return n * (n + 1) / 2; }
static int overlap(const Box *a, const Box *b) {
    return __builtin_abs(a->x + a->w / 2 - (b->x + b->w / 2)) < (a->w + b->w) / 2 &&
           __builtin_abs(a->y + a->h / 2 - (b->y + b->h / 2)) < (a->h + b->h) / 2;
}

int run(void) {
    int check = 0;
    for (int n = 1; n <= 600; n++) check += triangle(hailstone(n));
    for (int i = 0; i < 32; i++) boxes[i] = (Box){i * 7, (i * 37) & 127, 8 + 2 * (i & 7), 16 + 8 * (i & 1)};
    for (int frame = 0; frame < 30; frame++)
        for (int i = 0; i < 32; i++) {
            boxes[i].x = (boxes[i].x + boxes[i].h / 8) & 255;
            for (int j = 0; j < i; j++)
                if (overlap(&boxes[i], &boxes[j])) check++;
        }
    return check;
}
