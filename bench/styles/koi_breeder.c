/* The twin of koi_breeder.ce. */
static int seed = 7519;

static int roll(int n) {
    seed = (seed * 3533 + 15551) & 65535;
    return (seed * n) >> 16;
}

typedef struct { char genes[8], look[4]; int size, price; } Koi;
static const char traits[] = "RSFG";
static Koi pond[8], fry[20];
static int album[16], takings;

static int is_lower(char c) { return c >= 'a'; }

static int page(const Koi *koi) {
    int n = 0;
    for (int i = 0; i < 4; i++) n = n * 2 + is_lower(koi->look[i]);
    return n;
}

static void hatch(Koi *koi) {
    for (int i = 0; i < 4; i++) koi->look[i] = koi->genes[i * 2 + is_lower(koi->genes[i * 2])];
    album[page(koi)]++;
    koi->size = 20 + roll(30);
}

static void wild(Koi *koi) {
    for (int i = 0; i < 8; i++) koi->genes[i] = roll(2) == 0 ? traits[i / 2] : traits[i / 2] + 32;
    hatch(koi);
}

static int price(const Koi *koi) {
    int recessive = 0;
    for (int i = 0; i < 4; i++) recessive += is_lower(koi->look[i]);
    return koi->size + recessive * 15 + 200 / album[page(koi)];
}

static void season(void) {
    Koi *order[20];
    for (int n = 0; n < 20; n++) {
        const Koi *mother = &pond[roll(8)], *father = &pond[roll(8)];
        for (int i = 0; i < 8; i += 2) {
            fry[n].genes[i] = mother->genes[i + roll(2)];
            fry[n].genes[i + 1] = father->genes[i + roll(2)];
        }
        hatch(&fry[n]);
    }
    for (int n = 0; n < 20; n++) {
        int j = n;
        takings += fry[n].price = price(&fry[n]);
        for (; j > 0 && order[j - 1]->price > fry[n].price; j--) order[j] = order[j - 1];
        order[j] = &fry[n];
    }
    for (int i = 0; i < 6; i++) pond[i] = *order[14 + i];
    wild(&pond[6]);
    wild(&pond[7]);
}

int run(void) {
    int looks = 0;
    for (int i = 0; i < 8; i++) wild(&pond[i]);
    for (int year = 0; year < 25; year++) season();
    for (int i = 0; i < 16; i++) looks += album[i] > 0;
    return takings * 20 + looks;
}
