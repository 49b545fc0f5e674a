/* The twin of loot.ce. */
#include <stdbool.h>

typedef enum { WOOD, STONE, IRON, COAL, HERB, HIDE, BONE, GOLD, STRING, GEM, RING, SWORD, BOW, POTION, AXE, ITEMS } Item;
typedef struct { Item makes; int count; struct { Item item; int n; } needs[3]; } Recipe;

static const int NAME_LENGTH[ITEMS] = {4, 5, 4, 4, 4, 4, 4, 4, 6, 3, 4, 5, 3, 6, 3};
static const Item DROPS[] = {WOOD, WOOD, WOOD, STONE, STONE, IRON, COAL, COAL, HERB, HERB, HIDE, BONE, GOLD, STRING, STRING, GEM};
static const Recipe RECIPES[] = {
    {RING, 2, {{GOLD, 2}, {GEM, 2}}},
    {SWORD, 3, {{IRON, 3}, {COAL, 2}, {WOOD, 1}}},
    {BOW, 2, {{WOOD, 3}, {STRING, 4}}},
    {POTION, 2, {{HERB, 4}, {BONE, 1}}},
    {AXE, 3, {{STONE, 3}, {WOOD, 2}, {HIDE, 1}}},
};
static int bag[ITEMS], luck = 1;

static bool can_craft(const Recipe *r) {
    for (int i = 0; i < r->count; i++)
        if (bag[r->needs[i].item] < r->needs[i].n) return false;
    return true;
}

static void craft(const Recipe *r) {
    for (int i = 0; i < r->count; i++) bag[r->needs[i].item] -= r->needs[i].n;
    bag[r->makes]++;
}

static void open_chest(void) {
    for (int i = 0; i < 12; i++) {
        luck = (luck * 4093 + 577) & 0xFFFF;
        bag[DROPS[luck >> 12]]++;
    }
}

int run(void) {
    for (int chest = 0; chest < 1200; chest++) {
        open_chest();
        for (int r = 0; r < 5; r++)
            if (can_craft(&RECIPES[r])) craft(&RECIPES[r]);
    }
    int sum = 0;
    for (int item = 0; item < ITEMS; item++) sum += bag[item] * NAME_LENGTH[item];
    return sum;
}
