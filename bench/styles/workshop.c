/* The twin of workshop.ce. */
#include <stdbool.h>
#include <stdint.h>

static int seed = 15;

static int roll(int n) {
    seed = (seed * 1229 + 351) & 0x7FFFF;
    return ((seed >> 5) * n) >> 14;
}

enum { WOOD, ORE, COAL, FLAX, PLANK, STICK, INGOT, NAIL, ROPE, WHEEL, CRATE, CART, PICK, WINCH, ITEMS };
static const struct Recipe { int makes, parts; struct { int item, amount; } needs[3]; } RECIPES[ITEMS] = {
    [PLANK] = {4, 1, {{WOOD, 1}}},
    [STICK] = {4, 1, {{PLANK, 2}}},
    [INGOT] = {1, 2, {{ORE, 2}, {COAL, 1}}},
    [NAIL] = {8, 1, {{INGOT, 1}}},
    [ROPE] = {1, 1, {{FLAX, 3}}},
    [WHEEL] = {1, 3, {{PLANK, 3}, {STICK, 6}, {NAIL, 4}}},
    [CRATE] = {1, 2, {{PLANK, 6}, {NAIL, 8}}},
    [CART] = {1, 3, {{WHEEL, 2}, {CRATE, 1}, {ROPE, 1}}},
    [PICK] = {1, 2, {{STICK, 2}, {INGOT, 3}}},
    [WINCH] = {1, 3, {{WHEEL, 1}, {ROPE, 4}, {INGOT, 1}}},
};
static const int COST[] = {3, 5, 2, 1}, CATALOGUE[] = {WHEEL, CRATE, CART, PICK, WINCH};
static int stock[ITEMS], spent, crafted;

static void obtain(int item, int amount) {
    const struct Recipe* recipe = &RECIPES[item];
    if (!recipe->makes) {
        spent += COST[item] * amount;
        return;
    }
    while (stock[item] < amount) {
        for (int i = 0; i < recipe->parts; i++) obtain(recipe->needs[i].item, recipe->needs[i].amount);
        stock[item] += recipe->makes;
        crafted++;
    }
    stock[item] -= amount;
}

int run(void) {
    for (int order = 0; order < 200; order++) {
        int item = CATALOGUE[roll(5)];
        obtain(item, 1 + roll(3));
    }
    int left_over = 0;
    for (int i = 0; i < ITEMS; i++) left_over += stock[i];
    return spent * 10 + crafted + left_over;
}
