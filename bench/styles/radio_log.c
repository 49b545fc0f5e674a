/* The twin of radio_log.ce. */
#include <stdbool.h>

static int seed;
static int sum;

static int rand_below(int n) {
  seed = (seed * 3533 + 4711) & 65535;
  return (seed * n) >> 16;
}

static void mix(int value) {
  sum = (sum * 17 + value) & 0x3FFFFF;
}

typedef struct { char chars[16]; int length; } Text;
typedef struct { Text call, band; int report; } Contact;
typedef struct { Text keys[128]; } Set;
static const Text PREFIXES[6] = {{"G", 1}, {"DL", 2}, {"JA", 2}, {"VK", 2}, {"W", 1}, {"EA", 2}};
static const Text BANDS[3] = {{"20m", 3}, {"40m", 3}, {"80m", 3}};
static Text lines[50];
static Set worked, countries;

static void put(Text *t, char c) {
  t->chars[t->length++] = c;
}

static void append(Text *t, const Text *more) {
  for (const char *p = more->chars; *p; p++) put(t, *p);
}

static bool equal(const Text *a, const Text *b) {
  if (a->length != b->length) return false;
  for (int i = 0; i < a->length; i++)
    if (a->chars[i] != b->chars[i]) return false;
  return true;
}

static bool add(Set *set, const Text *key) {
  unsigned h = 0;
  for (int i = 0; i < key->length; i++) h = h * 31 + key->chars[i];
  for (h &= 127; set->keys[h].length; h = (h + 1) & 127)
    if (equal(&set->keys[h], key)) return false;
  set->keys[h] = *key;
  return true;
}

static void log_line(Text *line) {
  *line = PREFIXES[rand_below(6)];
  put(line, '0' + rand_below(4));
  put(line, 65 + rand_below(3));
  put(line, 88 + rand_below(2));
  put(line, ',');
  append(line, &BANDS[rand_below(3)]);
  put(line, ',');
  int report = 31 + rand_below(29);
  put(line, '0' + report / 10);
  put(line, '0' + report % 10);
}

static void parse(const Text *line, Contact *c) {
  int i = 0;
  c->call.length = 0;
  c->band.length = 0;
  c->report = 0;
  for (; line->chars[i] != ','; i++) put(&c->call, line->chars[i]);
  for (i++; line->chars[i] != ','; i++) put(&c->band, line->chars[i]);
  c->band.chars[c->band.length] = 0;
  for (i++; i < line->length; i++) c->report = c->report * 10 + line->chars[i] - '0';
}

static int score(void) {
  int points = 0;
  int multiplier = 0;
  for (int i = 0; i < 128; i++) {
    worked.keys[i].length = 0;
    countries.keys[i].length = 0;
  }
  for (int i = 0; i < 50; i++) {
    Contact c;
    parse(&lines[i], &c);
    Text key = c.call;
    put(&key, '/');
    append(&key, &c.band);
    if (!add(&worked, &key)) continue;
    key.length = 0;
    while (key.chars[key.length] > '9') key.length++;
    append(&key, &c.band);
    multiplier += add(&countries, &key);
    points += c.call.chars[0] == 'G' ? 1 : 3;
    if (equal(&c.band, &BANDS[2]) && c.report >= 50) points += 2;
    mix(points + c.report);
  }
  return points * multiplier;
}

int run(void) {
  seed = 27264;
  sum = 0;
  for (int entrant = 0; entrant < 10; entrant++) {
    for (int i = 0; i < 50; i++) log_line(&lines[i]);
    mix(score());
  }
  return sum;
}
