/* The twin of tills.ce. */
#include <stdbool.h>
#include <stddef.h>

enum { TILLS = 5, LINE = 8 };
typedef struct { int arrived, left, bill; bool coupon; } Shopper;
typedef struct { bool express; int pace, head, length, served, waited, takings; Shopper line[LINE]; } Till;

static const int CROWD_BY_HOUR[] = {10, 16, 22, 34, 38, 24, 18, 26, 36, 14};
static Till tills[TILLS];
static int seed = 4242;

static int roll(int sides) {
    seed = (seed * 421 + 54773) % 259200;
    return seed * sides / 259200;
}

static bool accepts(const Till *till, const Shopper *shopper) { return !till->express || shopper->left <= 10; }

static void serve(Till *till, int now) {
    if (till->length == 0) return;
    Shopper *shopper = &till->line[till->head];
    shopper->left -= till->pace;
    if (shopper->left > 0) return;
    till->head = (till->head + 1) & (LINE - 1);
    till->length--;
    till->served++;
    till->waited += now - shopper->arrived;
    till->takings += shopper->coupon ? shopper->bill * 85 / 100 : shopper->bill;
}

static bool arrive(int now) {
    int items = 1 + roll(30);
    Shopper shopper = {now, items, items * (2 + roll(5)), now % 7 == 0};
    Till *best = NULL;
    for (Till *till = tills; till < tills + TILLS; till++)
        if (accepts(till, &shopper) && till->length < LINE && (!best || till->length < best->length)) best = till;
    if (!best) return false;
    best->line[(best->head + best->length++) & (LINE - 1)] = shopper;
    return true;
}

int run(void) {
    for (int i = 0; i < TILLS; i++) {
        tills[i].express = i == 0;
        tills[i].pace = i == 0 ? 2 : 1;
    }
    int walked_out = 0;
    for (int now = 0; now < 3600; now++) {
        if (roll(100) < CROWD_BY_HOUR[now / 360] && !arrive(now)) walked_out++;
        for (int i = 0; i < TILLS; i++) serve(&tills[i], now);
    }
    int sum = walked_out;
    for (int i = 0; i < TILLS; i++) sum += tills[i].takings * 10 + tills[i].waited / tills[i].served;
    return sum;
}
