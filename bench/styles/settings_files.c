/* The twin of settings_files.ce. */
#include <stdbool.h>

static int seed;
static int digest;

static int pick(int n) {
  seed = (seed * 4005 + 165) & 65535;
  return (seed * n) >> 16;
}

static void digestOf(int value) {
  digest = (digest * 131 + value) & 0xFFFFF;
}

typedef struct { const char *from, *to; } Span;
typedef struct { char key[16]; int length, value; } Setting;
static const char *const KEYS[5] = {"volume", "Speed", "lives", "GAMMA", "zoom"};
static const char *const SECTIONS[3] = {"audio", "video", "game"};
static char file[400];
static int size;
static Setting settings[17];
static int count;
static Span section;

static void put(const char *s) {
  while (*s) file[size++] = *s++;
}

static void write_line(void) {
  int r = pick(12);
  if (r < 2) {
    put("[");
    put(SECTIONS[pick(3)]);
    put("]");
  } else if (r < 4) {
    if (r == 2) put("; ");
    put(KEYS[pick(5)]);
  } else {
    if (pick(2) == 0) put("  ");
    put(KEYS[pick(5)]);
    put(" = ");
    int value = pick(100);
    if (value >= 10) file[size++] = '0' + value / 10;
    file[size++] = '0' + value % 10;
  }
}

static Span trim(const char *from, const char *to) {
  while (from < to && *from == ' ') from++;
  while (from < to && to[-1] == ' ') to--;
  return (Span){from, to};
}

static void add_lower(Setting *s, Span span) {
  for (const char *p = span.from; p < span.to; p++) s->key[s->length++] = *p >= 'A' && *p <= 'Z' ? *p + 32 : *p;
}

static bool same_key(const Setting *a, const Setting *b) {
  if (a->length != b->length) return false;
  for (int i = 0; i < a->length; i++)
    if (a->key[i] != b->key[i]) return false;
  return true;
}

static bool read_line(Span line) {
  if (*line.from == ';') return true;
  if (*line.from == '[') {
    section = (Span){line.from + 1, line.to - 1};
    return true;
  }
  const char *equals = line.from;
  while (equals < line.to && *equals != '=') equals++;
  if (equals == line.to) return false;
  Setting *fresh = &settings[count];
  fresh->length = 0;
  add_lower(fresh, section);
  fresh->key[fresh->length++] = '.';
  add_lower(fresh, trim(line.from, equals));
  Setting *s = settings;
  while (s < fresh && !same_key(s, fresh)) s++;
  if (s == fresh) count++;
  Span digits = trim(equals + 1, line.to);
  s->value = 0;
  for (const char *p = digits.from; p < digits.to; p++) s->value = s->value * 10 + *p - '0';
  return true;
}

static void load(void) {
  int errors = 0;
  int start = 0;
  size = 0;
  for (int i = 0; i < 24; i++) {
    write_line();
    put("\n");
  }
  count = 0;
  section = (Span){SECTIONS[2], SECTIONS[2] + 4};
  for (int i = 0; i < size; i++) {
    if (file[i] != '\n') continue;
    if (!read_line(trim(file + start, file + i))) errors++;
    start = i + 1;
  }
  digestOf(errors);
  for (int i = 0; i < count; i++) digestOf(settings[i].length * 100 + settings[i].key[0] + settings[i].value);
}

int run(void) {
  seed = 39885;
  digest = 0;
  for (int player = 0; player < 22; player++) load();
  return digest;
}
