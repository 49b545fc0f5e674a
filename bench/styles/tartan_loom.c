/* The twin of tartan_loom.ce. */
#define WIDTH 48
#define HEIGHT 32

typedef struct { int over, repeat, shift; } Weave;
static const char *const SETTS[] = {"K4 R12 K12 Y2", "B10 G8 K2 W2 G6", "R6 G14 B4 R2", "G4 B4 K10 Y1 K3 R5"};
static const Weave WEAVES[] = {{2, 4, 1}, {1, 2, 1}, {3, 8, 3}};
static const unsigned char DYE_COST[26] = {
    ['K' - 'A'] = 1, ['R' - 'A'] = 5, ['Y' - 'A'] = 4, ['B' - 'A'] = 7, ['G' - 'A'] = 3, ['W' - 'A'] = 2};

static char threads[80], cloth[HEIGHT][WIDTH];

static int threads_of(const char *sett) {
    int count = 0;
    while (*sett) {
        char dye = *sett++;
        int n = 0;
        while (*sett >= '0' && *sett <= '9') n = n * 10 + *sett++ - '0';
        while (n--) threads[count++] = dye;
        if (*sett) sett++;
    }
    for (int i = 0; i < count; i++) threads[count + i] = threads[count - 1 - i];
    return count * 2;
}

/* Every repeat is a power of two. */
static void weave(int count, const Weave *style) {
    for (int y = 0, weft = 0; y < HEIGHT; y++) {
        for (int x = 0, warp = 0; x < WIDTH; x++) {
            cloth[y][x] = ((x + y * style->shift) & (style->repeat - 1)) < style->over ? threads[warp] : threads[weft];
            if (++warp == count) warp = 0;
        }
        if (++weft == count) weft = 0;
    }
}

static int longest_stripe(const char *row) {
    int best = 1, run = 1;
    for (int i = 1; i < WIDTH; i++) {
        run = row[i] == row[i - 1] ? run + 1 : 1;
        if (run > best) best = run;
    }
    return best;
}

static int cost_of(void) {
    int used[26] = {0}, sum = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) used[cloth[y][x] - 'A']++;
    for (int i = 0; i < 26; i++) sum += used[i] * DYE_COST[i];
    return sum;
}

int run(void) {
    int check = 0;
    for (int s = 0; s < 4; s++) {
        int count = threads_of(SETTS[s]);
        for (int w = 0; w < 3; w++) {
            int stripes = 0;
            weave(count, &WEAVES[w]);
            for (int y = 0; y < HEIGHT; y++) stripes += longest_stripe(cloth[y]);
            check = (check * 19 + cost_of() + stripes) & 0xFFFFF;
        }
    }
    return check;
}
