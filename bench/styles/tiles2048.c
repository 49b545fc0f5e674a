/* The twin of tiles2048.ce. */
#include <stdbool.h>

typedef struct { int at[16]; } Grid;

/* Left, up, right and down: the first cell, the stride along a line, and the stride between lines. */
static const struct { int first, along, across; } MOVES[] = {{0, 1, 4}, {0, 4, 1}, {3, -1, 4}, {12, -4, 1}};
static Grid grid, outcomes[4];
static int state = 5;

static int dice(int sides) {
    state = (state * 2661 + 6075) & 0xFFFF;
    return (state * sides) >> 16;
}

static void slide_row(const int *in, int *out, int along) {
    int tiles[4], n = 0, made = 0;
    for (int i = 0; i < 4; i++)
        if (in[i * along]) tiles[n++] = in[i * along];
    for (int i = 0; i < n; i++) {
        if (i + 1 < n && tiles[i] == tiles[i + 1]) out[made++ * along] = tiles[i++] * 2;
        else out[made++ * along] = tiles[i];
    }
    while (made < 4) out[made++ * along] = 0;
}

static bool equal(const Grid *a, const Grid *b) {
    for (int i = 0; i < 16; i++)
        if (a->at[i] != b->at[i]) return false;
    return true;
}

static int rate(const Grid *g) {
    int value = 0;
    for (int r = 0; r < 4; r++)
        for (int c = 0; c < 4; c++) {
            int v = g->at[r * 4 + c];
            value += v == 0 ? 30 : v * (6 - r - c);
        }
    return value;
}

static void add_tile(void) {
    int empty[16], n = 0;
    for (int i = 0; i < 16; i++)
        if (!grid.at[i]) empty[n++] = i;
    int spot = empty[dice(n)];
    grid.at[spot] = dice(10) == 0 ? 4 : 2;
}

static void fresh(void) {
    for (int i = 0; i < 16; i++) grid.at[i] = 0;
    add_tile();
    add_tile();
}

static void play(void) {
    int best = -1, best_value = -1;
    for (int m = 0; m < 4; m++) {
        for (int line = 0, at = MOVES[m].first; line < 4; line++, at += MOVES[m].across)
            slide_row(&grid.at[at], &outcomes[m].at[at], MOVES[m].along);
        if (equal(&outcomes[m], &grid)) continue;
        int value = rate(&outcomes[m]);
        if (value > best_value) { best_value = value; best = m; }
    }
    if (best < 0) { fresh(); return; }
    grid = outcomes[best];
    add_tile();
}

int run(void) {
    fresh();
    int total = 0;
    for (int turn = 0; turn < 300; turn++) {
        play();
        total += grid.at[0] + grid.at[6] * 3;
    }
    return total + rate(&grid);
}
