/* The twin of bakery_orders.ce. */
static int seed = 650;

static int roll(int n) {
    seed = (seed * 2053 + 13849) & 65535;
    return (seed * n) >> 16;
}

enum { WHEAT, MILK, EGG, CANE, BERRY, FLOUR, BUTTER, SUGAR, JAM, CUSTARD, PASTRY, SPONGE, TART, TRIFLE, HAMPER, ITEMS };
typedef struct { int makes, minutes, count; struct { int item, amount; } needs[4]; } Recipe;

static const int PRICES[] = {2, 3, 4, 2, 6};
static const Recipe RECIPES[ITEMS] = {
    [FLOUR] = {4, 3, 1, {{WHEAT, 3}}},
    [BUTTER] = {2, 5, 1, {{MILK, 3}}},
    [SUGAR] = {5, 4, 1, {{CANE, 2}}},
    [JAM] = {3, 8, 2, {{BERRY, 4}, {SUGAR, 2}}},
    [CUSTARD] = {2, 6, 3, {{MILK, 1}, {EGG, 2}, {SUGAR, 1}}},
    [PASTRY] = {2, 7, 2, {{FLOUR, 3}, {BUTTER, 2}}},
    [SPONGE] = {1, 12, 4, {{FLOUR, 2}, {EGG, 2}, {SUGAR, 2}, {BUTTER, 1}}},
    [TART] = {2, 9, 3, {{PASTRY, 1}, {JAM, 1}, {CUSTARD, 1}}},
    [TRIFLE] = {1, 10, 4, {{SPONGE, 1}, {CUSTARD, 2}, {JAM, 1}, {BERRY, 2}}},
    [HAMPER] = {1, 2, 3, {{TART, 3}, {TRIFLE, 1}, {JAM, 1}}},
};
static const int MENU[] = {JAM, SPONGE, TART, TRIFLE, HAMPER};

static int pantry[ITEMS], spent, minutes;

static void take(int item, int amount) {
    const Recipe *r = &RECIPES[item];
    if (!r->makes) {
        spent += PRICES[item] * amount;
        return;
    }
    while (pantry[item] < amount) {
        for (int i = 0; i < r->count; i++) take(r->needs[i].item, r->needs[i].amount);
        minutes += r->minutes;
        pantry[item] += r->makes;
    }
    pantry[item] -= amount;
}

int run(void) {
    int waste = 0;
    for (int day = 0; day < 25; day++) {
        for (int order = 0; order < 8; order++) {
            int item = MENU[roll(5)];
            take(item, 1 + roll(3));
        }
        for (int i = 0; i < ITEMS; i++) {
            waste += pantry[i];
            pantry[i] = 0;
        }
    }
    return spent * 5 + minutes * 3 + waste;
}
