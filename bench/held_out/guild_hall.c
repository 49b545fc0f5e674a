/* The twin of guild_hall.ce. */
enum { HEROES = 48 };
typedef struct { int level, might, skills, tired, gold; } Hero;
typedef struct { int level, skill, danger; } Quest;

static Hero heroes[HEROES];
static Hero *party[HEROES];

static int attempt(Quest quest) {
    int size = 0;
    for (int i = 0; i < HEROES; i++) {
        Hero *hero = &heroes[i];
        if (hero->tired < 6 && hero->level >= quest.level && (hero->skills & quest.skill) != 0) party[size++] = hero;
    }
    if (size == 0) return 0;

    int total = 0;
    for (int i = 0; i < size; i++) total += party[i]->might + party[i]->level * 2 - party[i]->tired;
    Hero *leader = party[0];
    for (int i = 1; i < size; i++)
        if (party[i]->might - party[i]->tired > leader->might - leader->tired) leader = party[i];
    for (int i = 0; i < size; i++) party[i]->tired += 3;
    if (total < quest.danger) return 1;

    leader->gold += quest.danger >> 3;
    return total;
}

int run(void) {
    for (int i = 0; i < HEROES; i++) heroes[i] = (Hero){1 + (i * 7 & 15), 5 + (i * 11 & 31), 1 + (i * 5 & 14), 0, 0};
    int fame = 0;
    for (int day = 0; day < 500; day++) {
        fame += attempt((Quest){1 + (day * 5 & 7), 1 << ((day + (day >> 3)) & 3), 200 + (day & 255)});
        for (int i = 0; i < HEROES; i++)
            if (heroes[i].tired > 0) heroes[i].tired--;
    }
    int sum = 0;
    for (int i = 0; i < HEROES; i++) sum = (sum * 3 + heroes[i].gold) & 0xFFFFF;
    return fame + sum;
}
