/* The twin of removal.ce. */
static int deck[52], history[32];

int run(void) {
    int total = 0, seed = 1, h = 0, tail = 0;
    for (int t = 0; t < 60; t++) {
        int n = 52;
        for (int i = 0; i < n; i++) deck[i] = i;
        while (n) {
            seed = (seed * 1101 + 12345) & 65535;
            int at = (seed * n) >> 16;
            total = (total * 3 + deck[at]) & 0xFFFF;
            history[tail++ & 31] = deck[at];
            if (tail - h > 30) h++;
            total += history[h & 31];
            n--;
            for (int i = at; i < n; i++) deck[i] = deck[i + 1];
        }
    }
    return total;
}
