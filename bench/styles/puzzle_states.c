/* The twin of puzzle_states.ce. */
#include <stdint.h>

static const int8_t MOVES[6][4] = {{1, 3, -1}, {0, 2, 4, -1}, {1, 5, -1}, {0, 4, -1}, {1, 3, 5, -1}, {2, 4, -1}};

typedef struct {
    char tiles[6];
    int16_t steps;
} State;

static State queue[360];
static uint16_t slots[1024];
static int tail;

static int same(const char* a, const char* b) {
    for (int i = 0; i < 6; i++)
        if (a[i] != b[i]) return 0;
    return 1;
}

static void add(const State* s) {
    unsigned h = 0;
    for (int i = 0; i < 6; i++) h = h * 31 + s->tiles[i];
    for (; slots[h & 1023]; h++)
        if (same(queue[slots[h & 1023] - 1].tiles, s->tiles)) return;
    queue[tail++] = *s;
    slots[h & 1023] = tail;
}

static int explore(State first) {
    int total = 0;
    tail = 0;
    for (int i = 0; i < 1024; i++) slots[i] = 0;
    add(&first);
    for (int head = 0; head < tail; head++) {
        State* s = queue + head;
        int gap = 0;
        while (s->tiles[gap] != '_') gap++;
        total += s->steps;
        for (const int8_t* to = MOVES[gap]; *to >= 0; to++) {
            State n = *s;
            n.tiles[gap] = n.tiles[*to];
            n.tiles[*to] = '_';
            n.steps++;
            add(&n);
        }
    }
    return total;
}

int run(void) { return explore((State){"abcde_", 0}) + explore((State){"ab_cde", 0}) + explore((State){"e_dcba", 0}); }
