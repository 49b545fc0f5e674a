/* The twin of orders.ce. */
#include <stdbool.h>

enum { COUNT = 400 };
typedef enum { NORTH, SOUTH, EAST, WEST, REGIONS } Region;
typedef struct { Region region; int week, price, quantity; bool paid; } Order;
typedef struct { int revenue, best, large, owed; } Report;
static Order orders[COUNT];

static Order make_order(int i) {
    int h = (i * i * 31 + i * 977 + 5) & 0xFFFF;
    return (Order){h >> 3 & 3, h >> 7 & 31, 5 + (h >> 5 & 63), 1 + (h >> 11 & 7), (h & 7) != 1};
}

static Report report(Region region, int week) {
    Report r = {0, 0, 0, 0};
    for (const Order *o = orders; o < orders + COUNT; o++) {
        if (o->region != region || o->week > week) continue;
        int value = o->price * o->quantity;
        if (o->paid) {
            r.revenue += value;
            if (value > r.best) r.best = value;
            if (value > 200) r.large++;
        } else r.owed += value;
    }
    return r;
}

int run(void) {
    int total = 0;
    for (int i = 0; i < COUNT; i++) orders[i] = make_order(i);
    for (int week = 0; week < 32; week++)
        for (Region region = NORTH; region < REGIONS; region++) {
            Report r = report(region, week);
            total += r.revenue - r.owed + r.best * r.large;
        }
    return total;
}
