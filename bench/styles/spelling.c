/* The twin of spelling.ce. */
#include <stdbool.h>
#include <stdint.h>

static const char *const WORDS[] = {
    "the", "a", "and", "of", "to", "in", "we", "our", "is", "at", "before", "bridge", "bring", "castle", "crossed",
    "dragon", "eastern", "evening", "forest", "guards", "hidden", "horses", "lantern", "morning", "mountain",
    "north", "please", "reached", "river", "silver", "sleeping", "tower", "village", "waiting", "water", "winter",
};
static const char LETTER[] =
    "We crosed the rivver in the mornign and reached the vilage before evening. "
    "The dragon is sleping in the eastren tower of the castel, and our horses wating at the brige. "
    "Please bring a lanturn, watter and silver to the hiden forrest north of the mountian before wintr. "
    "The gaurds crosed the brige to the vilage, and the dragn is hiden in the castel.";

enum { COUNT = sizeof WORDS / sizeof *WORDS, LONGEST = 16 };

static uint8_t table[LONGEST][LONGEST], missed[COUNT];

static int min(int a, int b) { return a < b ? a : b; }

/* There is no libc, so GCC must not turn this loop into a call to strlen. */
__attribute__((optimize("no-tree-loop-distribute-patterns")))
static int length(const char *word) {
    int n = 0;
    while (word[n]) n++;
    return n;
}

static bool is_known(const char *word) {
    for (int w = 0; w < COUNT; w++) {
        int i = 0;
        while (word[i] && word[i] == WORDS[w][i]) i++;
        if (word[i] == WORDS[w][i]) return true;
    }
    return false;
}

static int distance(const char *a, int rows, const char *b, int columns) {
    for (int i = 0; i <= rows; i++) table[i][0] = i;
    for (int j = 0; j <= columns; j++) table[0][j] = j;
    for (int i = 1; i <= rows; i++) {
        for (int j = 1; j <= columns; j++) {
            int cost = a[i - 1] != b[j - 1];
            table[i][j] = min(min(table[i - 1][j] + 1, table[i][j - 1] + 1), table[i - 1][j - 1] + cost);
        }
    }
    return table[rows][columns];
}

static int suggest(const char *word, int size) {
    int best = 0, least = 99;
    for (int w = 0; w < COUNT; w++) {
        int other = length(WORDS[w]);
        if (other - size > 2 || size - other > 2) continue;
        int d = distance(word, size, WORDS[w], other);
        if (d < least) {
            least = d;
            best = w;
        }
    }
    return best;
}

int run(void) {
    char word[LONGEST];
    int size = 0, sum = 0;
    for (unsigned i = 0; i < sizeof LETTER; i++) {
        char c = LETTER[i] | 0x20;
        if (c >= 'a' && c <= 'z') {
            word[size++] = c;
        } else if (size) {
            word[size] = 0;
            if (is_known(word)) sum++;
            else missed[suggest(word, size)]++;
            size = 0;
        }
    }
    for (int w = 0; w < COUNT; w++) sum += missed[w] * length(WORDS[w]) * WORDS[w][0];
    return sum;
}
