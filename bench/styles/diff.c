/* The twin of diff.ce. */
enum { LINE_COUNT = 6, NOTES = 48 };
#define LINE(s) {s, sizeof s - 1}
static const struct { const char *text; int length; } LINES[LINE_COUNT] = {
    LINE("the quick brown fox jumps over the lazy dog"), LINE("pack my box with five dozen liquor jugs"),
    LINE("how vexingly quick daft zebras jump"),         LINE("sphinx of black quartz, judge my vow"),
    LINE("the five boxing wizards jump quickly"),        LINE("a lazy dog is no match for a quick fox"),
};
static int table[NOTES + 1][NOTES + 1];

/* Row 0 and column 0 are never written, so they stay zero. */
static int lcs(const char *a, int n, const char *b, int m) {
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) {
            if (a[i - 1] == b[j - 1]) table[i][j] = table[i - 1][j - 1] + 1;
            else table[i][j] = table[i - 1][j] > table[i][j - 1] ? table[i - 1][j] : table[i][j - 1];
        }
    return table[n][m];
}

static void tune(char *out, int step) {
    for (int i = 0; i < NOTES; i++) out[i] = (i * i * step + i) >> 2 & 7;
}

int run(void) {
    int score = 0;
    char a[NOTES], b[NOTES];
    for (int p = 0; p < LINE_COUNT; p++)
        for (int q = p + 1; q < LINE_COUNT; q++)
            score += lcs(LINES[p].text, LINES[p].length, LINES[q].text, LINES[q].length) * (p + q);
    for (int k = 1; k <= 8; k++) {
        tune(a, k);
        tune(b, k + 3);
        score += lcs(a, NOTES, b, NOTES) * 1000;
    }
    return score;
}
