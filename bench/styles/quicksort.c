/* The twin of quicksort.ce. */
static int seed = 7;

static int roll(int n) {
    seed = (seed * 1101 + 12345) & 65535;
    return (seed * n) >> 16;
}

static int a[100];

static void quick(int lo, int hi) {
    if (hi - lo <= 1) return;
    int p = a[lo], m = lo;
    for (int i = lo + 1; i < hi; i++)
        if (a[i] < p) {
            int t = a[++m];
            a[m] = a[i];
            a[i] = t;
        }
    a[lo] = a[m];
    a[m] = p;
    quick(lo, m);
    quick(m + 1, hi);
}

int run(void) {
    int sum = 0;
    for (int t = 0; t < 30; t++) {
        for (int i = 0; i < 100; i++) a[i] = roll(1000);
        quick(0, 100);
        sum += a[t];
    }
    return sum;
}
