/* The twin of checkouts.ce. */
enum { TILLS = 4, LONGEST = 8 };
typedef struct { int since, items; } Shopper;
typedef struct { int speed, head, count; Shopper line[LONGEST]; } Till;

static Till tills[TILLS];
static int seed = 99, served, waited, lost;

static int next_random(void) {
    seed = (seed * 1021 + 12345) & 0xFFFFF;
    return seed >> 8;
}

static void arrive(int now) {
    Till *shortest = &tills[0];
    for (int i = 1; i < TILLS; i++)
        if (tills[i].count < shortest->count) shortest = &tills[i];
    if (shortest->count >= LONGEST) {
        lost++;
        return;
    }
    int tail = (shortest->head + shortest->count++) & (LONGEST - 1);
    shortest->line[tail] = (Shopper){now, 1 + (next_random() & 15)};
}

static void serve(Till *till, int now) {
    if (till->count == 0) return;
    Shopper *shopper = &till->line[till->head];
    shopper->items -= till->speed;
    if (shopper->items > 0) return;
    till->head = (till->head + 1) & (LONGEST - 1);
    till->count--;
    served++;
    waited += now - shopper->since;
}

int run(void) {
    for (int i = 0; i < TILLS; i++) tills[i].speed = 1 + (i & 1);
    for (int now = 0; now < 6000; now++) {
        int rush = (now & 256) != 0;
        if ((next_random() & 15) < (rush ? 13 : 6)) arrive(now);
        for (int i = 0; i < TILLS; i++) serve(&tills[i], now);
    }
    return waited * 100 + served + lost * 7;
}
