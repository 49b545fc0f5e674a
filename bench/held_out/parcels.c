/* The twin of parcels.ce. */
#include <stdbool.h>

enum { SHELVES = 16, DAILY = 40 };
typedef enum { ORDER, RESTOCK, MOVE, AUDIT } Kind;
typedef struct {
    Kind kind;
    union {
        struct { int shelf, count, tries; } order;
        struct { int shelf, count, cost; } restock;
        struct { int from, to; } move;
        struct { int limit; } audit;
    };
} Job;

static Job queue[DAILY * 4];
static int shelves[SHELVES];
static int queued, takings, refused, seed = 99;

static int roll(void) {
    seed = (seed * 2061 + 7919) & 0xFFFF;
    return seed >> 12;
}

static bool take(int shelf, int count) {
    if (shelves[shelf] < count) return false;
    shelves[shelf] -= count;
    return true;
}

static int scarce(int limit) {
    int count = 0;
    for (int i = 0; i < SHELVES; i++) count += shelves[i] < limit;
    return count;
}

static void new_job(Job *job) {
    int luck = roll();
    if (luck < 11) {
        job->kind = ORDER;
        job->order.shelf = roll();
        job->order.count = 1 + (roll() >> 1);
        job->order.tries = 0;
    } else if (luck < 15) {
        job->kind = MOVE;
        job->move.from = roll();
        job->move.to = roll();
    } else {
        job->kind = AUDIT;
        job->audit.limit = roll();
    }
}

static void fill(Job *job) {
    if (take(job->order.shelf, job->order.count)) {
        takings += job->order.count * (job->order.shelf + 5);
    } else if (job->order.tries == 2) {
        refused++;
    } else {
        if (job->order.tries == 1) queue[queued++] = (Job){RESTOCK, .restock = {job->order.shelf, 12, 40}};
        job->order.tries++;
        queue[queued++] = *job;
    }
}

static void handle(Job *job) {
    switch (job->kind) {
    case ORDER:
        fill(job);
        break;
    case RESTOCK:
        shelves[job->restock.shelf] += job->restock.count;
        takings -= job->restock.cost;
        break;
    case MOVE:
        if (take(job->move.from, 4)) shelves[job->move.to] += 4;
        break;
    case AUDIT:
        takings -= scarce(job->audit.limit);
        break;
    }
}

static int work_day(void) {
    for (queued = 0; queued < DAILY; queued++) new_job(&queue[queued]);
    int head = 0;
    while (head < queued) handle(&queue[head++]);
    return head;
}

int run(void) {
    int handled = 0, stock = 0;
    for (int i = 0; i < SHELVES; i++) shelves[i] = 20;
    for (int day = 0; day < 180; day++) handled += work_day();
    for (int i = 0; i < SHELVES; i++) stock += shelves[i];
    return takings * 10 + refused + stock + handled;
}
