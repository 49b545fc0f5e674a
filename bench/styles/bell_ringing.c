/* The twin of bell_ringing.ce. */
#include <stddef.h>
void *memset(void *, int, size_t);
void *memcpy(void *, const void *, size_t);
int memcmp(const void *, const void *, size_t);

static int seed = 568;

static int roll(int n) {
    seed = (seed * 1101 + 12345) & 65535;
    return (seed * n) >> 16;
}

static const char *const methods[] = {
    "x.16.x.16.x.16.x.16.x.16.x.12",
    "x.16.x.14.x.16.x.12",
    "x.36.x.14.x.12.x.36.x.14.x.56.x.14.x.36.x.12.x.14.x.36.x.12",
    "x.14.x.36.x.16.x.36.x.14.x.16",
};
typedef struct { int count, places[4]; } Change;
static Change changes[32];
static const Change bob = {2, {0, 3}};
static char heard[1024][6];

static int parse(const char *p) {
    int n = 0;
    changes[0].count = 0;
    for (; *p; p++) {
        if (*p == '.') changes[++n].count = 0;
        else if (*p != 'x') changes[n].places[changes[n].count++] = *p - '1';
    }
    return n + 1;
}

static int holds(const Change *c, int place) {
    for (int i = 0; i < c->count; i++)
        if (c->places[i] == place) return 1;
    return 0;
}

static void ring(char *row, const Change *c) {
    for (int i = 0; i < 5;) {
        if (holds(c, i)) i++;
        else {
            char t = row[i];
            row[i] = row[i + 1];
            row[i + 1] = t;
            i += 2;
        }
    }
}

static int hear(const char *row) {
    unsigned h = 0;
    for (int i = 0; i < 6; i++) h = h * 37 + row[i];
    for (h &= 1023; heard[h][0]; h = (h + 1) & 1023)
        if (!memcmp(heard[h], row, 6)) return 0;
    memcpy(heard[h], row, 6);
    return 1;
}

static int touch(int count) {
    char row[] = "123456";
    int rung = 0, music = 0;
    memset(heard, 0, sizeof heard);
    while (hear(row)) {
        int step = rung % count;
        ring(row, step == count - 1 && roll(3) == 0 ? &bob : &changes[step]);
        if (!memcmp(row + 3, "456", 3) || !memcmp(row, "654", 3)) music++;
        rung++;
    }
    return rung + music * 100;
}

int run(void) {
    int sum = 0;
    for (int t = 0; t < 28; t++) sum = (sum * 3 + touch(parse(methods[t % 4]))) & 0xFFFFF;
    return sum;
}
