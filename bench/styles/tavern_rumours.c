/* The twin of tavern_rumours.ce. */
void *memcpy(void *, const void *, __SIZE_TYPE__);
int memcmp(const void *, const void *, __SIZE_TYPE__);

static int seed = 1386;

static int roll(int n) {
    seed = (seed * 2053 + 13849) & 65535;
    return (seed * n) >> 16;
}

#define COLUMNS 22
typedef struct { const char *name; int count; const char *choices[5]; } Rule;
typedef struct { int size; char letters[COLUMNS]; } Line;

static const Rule GRAMMAR[] = {
    {"rumour", 3, {"they say <person> <deed> near <place>.", "<person> swears that <person> <deed>!",
                   "never go to <place>, for <person> <deed> there."}},
    {"person", 5, {"the <mood> miller", "old Agnes", "a <mood> knight from <place>", "the cousin of <person>", "the ferryman"}},
    {"deed", 4, {"buried <thing>", "sold <thing> to <person>", "saw a ghost", "lost <thing> at dice"}},
    {"thing", 4, {"a <mood> goose", "the silver key", "forty crowns", "a map of <place>"}},
    {"place", 4, {"the marsh", "Crow Hill", "the <mood> abbey", "Saltgate"}},
    {"mood", 4, {"grim", "merry", "cursed", "sleepy"}},
};
static char sentence[512];
static Line lines[32];

static const Rule *rule_named(const char *name, int size) {
    const Rule *r = GRAMMAR;
    while (r->name[0] != name[0] || memcmp(r->name, name, size)) r++;
    return r;
}

static char *expand(const Rule *rule, char *out) {
    for (const char *p = rule->choices[roll(rule->count)]; *p; p++) {
        if (*p != '<') *out++ = *p;
        else {
            const char *name = ++p;
            while (*p != '>') p++;
            out = expand(rule_named(name, p - name), out);
        }
    }
    return out;
}

static int wrap(const char *p) {
    Line *line = lines;
    line->size = 0;
    while (*p) {
        int size = 0;
        while (p[size] && p[size] != ' ') size++;
        if (line->size + 1 + size > COLUMNS) (++line)->size = 0;
        if (line->size) line->letters[line->size++] = ' ';
        memcpy(line->letters + line->size, p, size);
        line->size += size;
        p += p[size] ? size + 1 : size;
    }
    return line - lines + 1;
}

int run(void) {
    int check = 0;
    for (int patron = 0; patron < 120; patron++) {
        *expand(GRAMMAR, sentence) = 0;
        if (sentence[0] >= 'a') sentence[0] -= 'a' - 'A';
        for (int i = 0, n = wrap(sentence); i < n; i++)
            check = (check * 7 + (COLUMNS - lines[i].size) / 2 + lines[i].letters[0]) & 0xFFFFF;
    }
    return check;
}
