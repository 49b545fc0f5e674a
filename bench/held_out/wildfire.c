/* The twin of wildfire.ce. */
enum { WIDTH = 30, HEIGHT = 20, CELLS = WIDTH * HEIGHT };

static int forest[CELLS], burning[CELLS];
static int burning_count, seed = 1;

static int roll(int sides) {
    seed = (seed * 75 + 74) % 65537;
    return seed % sides;
}

static void ignite(int x, int y, int heat) {
    if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) return;
    int cell = y * WIDTH + x;
    if (forest[cell] == 0 || roll(100) >= heat + forest[cell] * 5) return;
    forest[cell] = 0;
    burning[burning_count++] = cell;
}

static void spread(int cell, int wind) {
    int x = cell % WIDTH, y = cell / WIDTH;
    ignite(x + 1, y, 30 + wind);
    ignite(x - 1, y, 30 - wind);
    ignite(x, y + 1, 30);
    ignite(x, y - 1, 30);
}

static int strike(int wind) {
    burning_count = 0;
    int x = roll(WIDTH), y = roll(HEIGHT);
    ignite(x, y, 100);
    for (int head = 0; head < burning_count; head++) spread(burning[head], wind);
    return burning_count;
}

static void regrow(int year) {
    for (int cell = year % 3; cell < CELLS; cell += 3)
        if (forest[cell] < 9) forest[cell]++;
}

int run(void) {
    int burnt = 0, worst = 0;
    for (int cell = 0; cell < CELLS; cell++) forest[cell] = roll(8);
    for (int year = 0; year < 50; year++) {
        regrow(year);
        int lost = strike(year % 21 - 10);
        burnt += lost;
        if (lost > worst) worst = lost;
    }
    return burnt * 1000 + worst;
}
