/* The twin of stat_sheet.ce. */
#include <stdbool.h>
#include <stdint.h>

static int seed = 420;

static int roll(int n) {
    seed = (seed * 1229 + 351) & 0x7FFFF;
    return ((seed >> 5) * n) >> 14;
}

enum { MIGHT, GRIT, AGILITY, LEVEL, WEAPON, ARMOUR, ATTACK, DEFENCE, HEALTH, SPEED, EVASION, DAMAGE, BULK, RATING, STATS };
enum { ADD = STATS, SUBTRACT, MULTIPLY, MIN, MAX, NUMBER };
static const char* const WORDS[] = {"might", "grit", "agility", "level", "weapon", "armour", "attack", "defence", "health", "speed",
                                    "evasion", "damage", "bulk", "rating", "+", "-", "*", "min", "max"};
static const char* const FORMULAS[STATS] = {
    [ATTACK] = "might 2 * weapon +", "armour grit + level +", "grit 8 * level 5 * +", "agility 3 * armour - 1 max",
    "speed level + 60 min", "attack speed * 999 min", "health defence 4 * + evasion +", "damage bulk + level 10 * +"};
static struct Stat { int value, step_count, user_count, users[6]; bool known; struct { int kind, value; } steps[8]; } stats[STATS];

static int look_up(const char* word, int size) {
    for (int w = 0;; w++) {
        int i = 0;
        while (i < size && WORDS[w][i] == word[i]) i++;
        if (i == size && !WORDS[w][i]) return w;
    }
}

static void parse(int name) {
    struct Stat* s = &stats[name];
    for (const char* p = FORMULAS[name]; *p; s->step_count++) {
        int size = 0, kind = NUMBER, value = 0;
        while (p[size] && p[size] != ' ') size++;
        if (*p >= '0' && *p <= '9')
            for (int i = 0; i < size; i++) value = value * 10 + p[i] - '0';
        else kind = look_up(p, size);
        if (kind < STATS) stats[kind].users[stats[kind].user_count++] = name;
        s->steps[s->step_count].kind = kind;
        s->steps[s->step_count].value = value;
        p += size + (p[size] == ' ');
    }
}

static int get(int name) {
    struct Stat* s = &stats[name];
    if (s->known) return s->value;
    int stack[8] = {0}, top = 0;
    for (int i = 0; i < s->step_count; i++) {
        int kind = s->steps[i].kind;
        if (kind == NUMBER) stack[top++] = s->steps[i].value;
        else if (kind < STATS) stack[top++] = get(kind);
        else {
            int b = stack[--top], *a = &stack[top - 1];
            switch (kind) {
            case ADD: *a += b; break;
            case SUBTRACT: *a -= b; break;
            case MULTIPLY: *a *= b; break;
            case MIN: if (b < *a) *a = b; break;
            case MAX: if (b > *a) *a = b; break;
            }
        }
    }
    s->known = true;
    return s->value = stack[0];
}

static void forget_users(int name) {
    for (int i = 0; i < stats[name].user_count; i++) {
        int user = stats[name].users[i];
        if (!stats[user].known) continue;
        stats[user].known = false;
        forget_users(user);
    }
}

int run(void) {
    int check = 0;
    for (int i = 0; i < ATTACK; i++) {
        stats[i].value = 5;
        stats[i].known = true;
    }
    for (int i = ATTACK; i < STATS; i++) parse(i);
    for (int n = 0; n < 400; n++) {
        int changed = roll(6);
        stats[changed].value = 1 + roll(20);
        forget_users(changed);
        check = (check * 3 + get(RATING)) & 0xFFFFF;
    }
    return check;
}
