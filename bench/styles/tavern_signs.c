/* The twin of tavern_signs.ce. */

static int seed;
static int check;

static int dice(int n) {
  seed = (seed * 4005 + 165) & 65535;
  return (seed * n) >> 16;
}

static void mix(int value) {
  check = (check * 131 + value) & 0xFFFFF;
}

typedef struct { int count; const char *options[5]; } Rule;
typedef struct { char chars[96]; int length; } Name;
static const Rule SIGN = {4, {"the #A #N", "the #N and #N", "#P's #N", "the #A #P"}};
static const Rule ADJECTIVE = {5, {"red", "drunken", "golden", "very #A", "lost"}};
static const Rule NOUN = {5, {"goose", "anchor", "barrel", "stag", "#A boot"}};
static const Rule PERSON = {4, {"king", "miller", "widow", "old #P"}};
static Name names[14];

static void expand(const Rule *rule, Name *out) {
  for (const char *p = rule->options[dice(rule->count)]; *p; p++) {
    if (*p == '#') {
      p++;
      expand(*p == 'A' ? &ADJECTIVE : *p == 'N' ? &NOUN : &PERSON, out);
    } else {
      out->chars[out->length++] = *p;
    }
  }
}

static void title_case(Name *name) {
  for (int i = 0; i < name->length; i++) {
    char *w = name->chars + i;
    if (i > 0 && w[-1] != ' ') continue;
    if (w[0] != 'a' || w[1] != 'n' || w[2] != 'd' || w[3] != ' ') w[0] -= 32;
  }
}

static int compare(const Name *a, const Name *b) {
  for (int i = 0; i < a->length && i < b->length; i++)
    if (a->chars[i] != b->chars[i]) return a->chars[i] - b->chars[i];
  return a->length - b->length;
}

static void list_town(void) {
  const Name *sorted[14];
  for (int i = 0; i < 14; i++) {
    Name *name = &names[i];
    name->length = 0;
    expand(&SIGN, name);
    title_case(name);
    int j = i;
    for (; j > 0 && compare(sorted[j - 1], name) > 0; j--) sorted[j] = sorted[j - 1];
    sorted[j] = name;
  }
  for (int i = 0; i < 14; i++) {
    if (i > 0 && compare(sorted[i], sorted[i - 1]) == 0) continue;
    for (int k = 0; k < sorted[i]->length; k++) mix(sorted[i]->chars[k]);
  }
}

int run(void) {
  seed = 17250;
  check = 0;
  for (int town = 0; town < 15; town++) list_town();
  return check;
}
