/* The twin of gallows_guesser.ce. */
static const char *const WORDS[] = {
    "badger", "beacon", "bottle", "bridge", "candle", "canyon", "castle", "cellar", "copper", "dagger", "desert",
    "dragon", "falcon", "forest", "garden", "goblin", "hammer", "harbor", "helmet", "island", "jungle", "kettle",
    "knight", "ladder", "marble", "meadow", "mirror", "needle", "oyster", "parrot", "pirate", "potion", "quiver",
    "rabbit", "raven",  "river",  "saddle", "shield", "silver", "spider", "sword",  "temple", "thorn",  "torch",
    "tower",  "troll",  "tunnel", "valley", "wagon",  "walrus", "whale",  "willow", "witch",  "wizard"};
#define COUNT ((int)(sizeof WORDS / sizeof *WORDS))
#define BIT(letter) (1u << ((letter) - 'a'))

static const char *candidates[COUNT];

static int same_length(const char *a, const char *b) {
    while (*a && *b) a++, b++;
    return *a == *b;
}

static int same(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}

static void reveal(const char *word, unsigned guessed, char *out) {
    for (; *word; word++) *out++ = guessed & BIT(*word) ? *word : '_';
    *out = 0;
}

static char best_guess(int count, unsigned guessed) {
    int counts[26] = {0}, best = 0;
    for (int i = 0; i < count; i++) {
        unsigned seen = guessed;
        for (const char *p = candidates[i]; *p; p++) {
            if (seen & BIT(*p)) continue;
            seen |= BIT(*p);
            counts[*p - 'a']++;
        }
    }
    for (int i = 1; i < 26; i++)
        if (counts[i] > counts[best]) best = i;
    return 'a' + best;
}

static int play(const char *secret) {
    char shown[8], other[8];
    unsigned guessed = 0;
    int count = 0, misses = 0, guesses = 0;
    for (int i = 0; i < COUNT; i++)
        if (same_length(WORDS[i], secret)) candidates[count++] = WORDS[i];
    reveal(secret, guessed, shown);
    while (!same(shown, secret)) {
        char letter = best_guess(count, guessed);
        const char *p = secret;
        int kept = 0;
        guessed |= BIT(letter);
        guesses++;
        while (*p && *p != letter) p++;
        if (!*p) misses++;
        reveal(secret, guessed, shown);
        for (int i = 0; i < count; i++) {
            reveal(candidates[i], guessed, other);
            if (same(other, shown)) candidates[kept++] = candidates[i];
        }
        count = kept;
    }
    return misses * 20 + guesses;
}

int run(void) {
    int check = 0;
    for (int i = 0; i < COUNT; i++) check = (check * 7 + play(WORDS[i])) & 0xFFFFF;
    return check;
}
