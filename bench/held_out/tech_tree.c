/* The twin of tech_tree.ce. */
enum { TECHS = 128 };
typedef struct { int cost, needs, unlock_count, unlocks[3]; } Tech;

static Tech techs[TECHS];
static int missing[TECHS], earliest[TECHS], queue[TECHS];
static int seed = 2024;

static int next_random(void) {
    seed = (seed * 1021 + 12345) & 0xFFFFF;
    return seed >> 8;
}

static void make_tree(void) {
    for (int i = 0; i < TECHS; i++) techs[i].cost = 1 + (next_random() & 15);
    for (int i = 0; i < TECHS; i++) {
        for (int k = 0; k < 3; k++) {
            int later = i + 1 + (next_random() & 15);
            if (later >= TECHS) continue;
            techs[i].unlocks[techs[i].unlock_count++] = later;
            techs[later].needs++;
        }
    }
}

static int finish_day(void) {
    int head = 0, tail = 0, last = 0;
    for (int i = 0; i < TECHS; i++) {
        missing[i] = techs[i].needs;
        earliest[i] = 0;
        if (missing[i] == 0) queue[tail++] = i;
    }
    while (head < tail) {
        int id = queue[head++];
        const Tech *tech = &techs[id];
        int done = earliest[id] + tech->cost;
        if (done > last) last = done;
        for (int k = 0; k < tech->unlock_count; k++) {
            int next = tech->unlocks[k];
            if (done > earliest[next]) earliest[next] = done;
            if (--missing[next] == 0) queue[tail++] = next;
        }
    }
    return last;
}

int run(void) {
    make_tree();
    int sum = 0;
    for (int era = 0; era < 64; era++) {
        techs[next_random() & 127].cost += 5;
        sum = (sum * 11 + finish_day()) & 0xFFFFF;
    }
    return sum;
}
