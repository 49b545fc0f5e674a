/* The twin of lifts.ce. */
#include <stdbool.h>
#include <stdint.h>

enum { FLOORS = 14, LIFTS = 4, ORDERS = 64, RIDERS = 32 };
enum { MOVE, DOORS, BOARD, UNLOAD };

typedef struct {
    uint8_t from, to;
    uint16_t since;
} Person;

typedef struct {
    uint8_t type, to, ticks;
    Person person;
} Order;

typedef struct {
    int level, rider_count;
    unsigned head, tail;
    Order orders[ORDERS];
    Person riders[RIDERS];
} Lift;

static Lift lifts[LIFTS];
static int seed = 7, now, delivered, waited;

static int random_below(int limit) {
    seed = (seed * 75 + 74) % 65537;
    return seed % limit;
}

static void add(Lift *lift, Order order) { lift->orders[lift->tail++ % ORDERS] = order; }

static int cost(const Lift *lift, int level) {
    int end = lift->level;
    for (unsigned i = lift->tail; i > lift->head; i--) {
        const Order *order = &lift->orders[(i - 1) % ORDERS];
        if (order->type == MOVE) {
            end = order->to;
            break;
        }
    }
    return (end > level ? end - level : level - end) + (lift->tail - lift->head) * 2;
}

static void summon(Person person) {
    Lift *best = lifts;
    for (Lift *other = lifts + 1; other < lifts + LIFTS; other++) {
        if (cost(other, person.from) < cost(best, person.from)) best = other;
    }
    add(best, (Order){.type = MOVE, .to = person.from});
    add(best, (Order){.type = DOORS, .ticks = 2});
    add(best, (Order){.type = BOARD, .person = person});
}

static void unload(Lift *lift) {
    int kept = 0;
    for (int i = 0; i < lift->rider_count; i++) {
        const Person *person = &lift->riders[i];
        if (person->to == lift->level) {
            delivered++;
            waited += now - person->since;
        } else {
            lift->riders[kept++] = *person;
        }
    }
    lift->rider_count = kept;
}

static bool obey(Lift *lift, Order *order) {
    switch (order->type) {
    case MOVE:
        lift->level += (order->to > lift->level) - (order->to < lift->level);
        return lift->level == order->to;
    case DOORS:
        return --order->ticks == 0;
    case BOARD:
        lift->riders[lift->rider_count++] = order->person;
        add(lift, (Order){.type = MOVE, .to = order->person.to});
        add(lift, (Order){.type = UNLOAD});
        return true;
    default:
        unload(lift);
        return true;
    }
}

static void tick(void) {
    int hour = now / 60 % 24;
    bool rush = hour == 8 || hour == 17;
    if (random_below(100) < (rush ? 40 : 15)) {
        int from = hour == 8 ? 0 : random_below(FLOORS);
        summon((Person){from, random_below(FLOORS), now});
    }
    for (Lift *lift = lifts; lift < lifts + LIFTS; lift++) {
        if (lift->head != lift->tail && obey(lift, &lift->orders[lift->head % ORDERS])) lift->head++;
    }
    now++;
}

int run(void) {
    for (int i = 0; i < LIFTS; i++) lifts[i].level = i * 3;
    while (now < 4 * 24 * 60) tick();
    return delivered * 1000 + waited * 10 / delivered;
}
