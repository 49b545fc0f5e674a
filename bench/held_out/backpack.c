/* The twin of backpack.ce. */
#include <stddef.h>

enum { CAPACITY = 60 };
typedef enum { WEAPON, ARMOUR, POTION, GEM } Type;
typedef struct {
    Type type;
    int weight;
    union { int attack, defence, heals, carats; };
    int uses;
} Item;

static Item pack[CAPACITY + 1];
static int count, health = 100, gold, faints, seed = 2024;

static int roll(void) {
    seed = (seed * 3421 + 1) & 0xFFFF;
    return seed >> 12;
}

static Item find_item(void) {
    int luck = roll();
    if (luck < 4) return (Item){WEAPON, 7, .attack = 4 + roll(), .uses = 12};
    if (luck < 7) return (Item){ARMOUR, 9, .defence = 1 + (roll() >> 2)};
    if (luck < 12) return (Item){POTION, 2, .heals = 10 + roll()};
    return (Item){GEM, 1, .carats = 1 + roll()};
}

static int price(const Item *item) {
    switch (item->type) {
    case WEAPON: return item->attack * item->uses;
    case ARMOUR: return item->defence * 25;
    case POTION: return item->heals * 2;
    default: return item->carats * item->carats;
    }
}

static int burden(void) {
    int sum = 0;
    for (int i = 0; i < count; i++) sum += pack[i].weight;
    return sum;
}

static void drop(Item *item) {
    for (count--; item < pack + count; item++) item[0] = item[1];
}

static Item *cheapest(void) {
    Item *worst = pack;
    for (int i = 1; i < count; i++)
        if (price(&pack[i]) < price(worst)) worst = &pack[i];
    return worst;
}

static void fight(int strength) {
    Item *weapon = NULL;
    int defence = 0;
    for (Item *item = pack; item < pack + count; item++) {
        if (item->type == WEAPON && (!weapon || item->attack > weapon->attack)) weapon = item;
        if (item->type == ARMOUR) defence += item->defence;
    }
    int damage = strength - defence - (weapon ? weapon->attack : 0);
    health -= damage > 1 ? damage : 1;
    if (weapon && --weapon->uses == 0) drop(weapon);
    if (health <= 0) {
        health = 100;
        faints++;
    }
}

static void drink(void) {
    for (int i = 0; i < count; i++) {
        if (pack[i].type != POTION) continue;
        health += pack[i].heals;
        drop(&pack[i]);
        return;
    }
}

static void sell_gems(void) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (pack[i].type == GEM) gold += price(&pack[i]);
        else pack[kept++] = pack[i];
    }
    count = kept;
}

int run(void) {
    for (int room = 1; room <= 1200; room++) {
        pack[count++] = find_item();
        while (burden() > CAPACITY) drop(cheapest());
        fight(16 + roll() * 2);
        if (health < 50) drink();
        if ((room & 31) == 0) sell_gems();
    }
    return gold * 1000 + faints * 100 + health;
}
