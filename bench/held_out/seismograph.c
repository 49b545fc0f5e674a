/* The twin of seismograph.ce. */
enum { WINDOW = 64 };
static int readings[WINDOW], centred[WINDOW], jolts[WINDOW];
static int seed = 5;

static int next_random(void) {
    seed = (seed * 1021 + 12345) & 0xFFFFF;
    return seed >> 8;
}

static int analyse(void) {
    int total = 0, largest = 0, peak_sum = 0, peak_count = 0, energy = 0;
    for (int i = 0; i < WINDOW; i++) total += readings[i];
    int mean = total >> 6;
    for (int i = 0; i < WINDOW; i++) centred[i] = readings[i] - mean;
    jolts[0] = 0;
    for (int i = 1; i < WINDOW; i++) jolts[i] = __builtin_abs(centred[i] - centred[i - 1]);
    for (int i = 0; i < WINDOW; i++)
        if (jolts[i] > largest) largest = jolts[i];
    for (int i = 0; i < WINDOW; i++) {
        if (jolts[i] > largest >> 1) {
            peak_sum += jolts[i];
            peak_count++;
        }
    }
    for (int i = 0; i < WINDOW; i++) energy += centred[i] * centred[i];
    return (energy >> 6) + peak_sum * peak_count;
}

int run(void) {
    int checksum = 0;
    for (int hour = 0; hour < 200; hour++) {
        for (int i = 0; i < WINDOW; i++) readings[i] = 500 + (next_random() & 127) + (i & 8) * (hour & 7);
        checksum = (checksum * 13 + analyse()) & 0xFFFFF;
    }
    return checksum;
}
