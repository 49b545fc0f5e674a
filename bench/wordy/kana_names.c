/* The twin of kana_names.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 34540;
static int rnd(int n) {
  seed = (seed * 10565 + 11191) & 65535;
  return (seed * n) >> 16;
}

typedef uint16_t Glyph;
static const char CONSONANTS[] = "kstnhmr";
static const Glyph ROWS[][6] = {
  u"あいうえお", u"かきくけこ", u"さしすせそ", u"たちつてと", u"なにぬねの", u"はひふへほ", u"まみむめも", u"らりるれろ"};
static const struct { char letters[4]; Glyph kana; } SPELLINGS[] = {
  {"shi", u'し'}, {"chi", u'ち'}, {"tsu", u'つ'}, {"fu", u'ふ'}, {"ya", u'や'}, {"yu", u'ゆ'}, {"yo", u'よ'}, {"wa", u'わ'}};
static const char *const SOUNDS[] = {
  "a", "ki", "ko", "sa", "shi", "tsu", "chi", "na", "no", "ha", "fu", "mi", "ru", "ri", "yu", "wa", "kka", "tto", "nta", "nko"};

typedef struct { Glyph reading[16]; bool foreign; } Name;
static Name names[10];
static char pending[20];
static int done, waiting;

static int place_in(const char *letters, char c) {
  for (int i = 0; letters[i]; i++)
    if (letters[i] == c) return i;
  return -1;
}

static Glyph kana_of(const char *typed, int size) {
  int vowel = place_in("aiueo", typed[size - 1]);
  if (vowel < 0) return 0;
  if (size == 1) return ROWS[0][vowel];
  int row = size == 2 ? place_in(CONSONANTS, *typed) : -1;
  if (row >= 0) return ROWS[row + 1][vowel];
  for (int i = 0; i < COUNT(SPELLINGS); i++)
    if (same(SPELLINGS[i].letters, typed)) return SPELLINGS[i].kana;
  return 0;
}

static void press(Glyph *reading, char key) {
  pending[waiting++] = key;
  pending[waiting] = 0;
  Glyph kana = kana_of(pending, waiting);
  if (kana) reading[done++] = kana, waiting = 0;
  else if (waiting == 2 && (*pending == 'n' || *pending == key)) {
    reading[done++] = *pending == 'n' ? u'ん' : u'っ';
    *pending = key;
    waiting = 1;
  }
}

static void enter_name(Name *name) {
  char keys[20], *p = keys;
  for (int n = 3 + rnd(3); n > 0; n--) p = put(p, PICK(SOUNDS));
  done = waiting = 0;
  for (const char *key = keys; key < p; key++) {
    press(name->reading, *key);
    if (!rnd(20)) {
      if (waiting) waiting = 0;
      else if (done) done--;
    }
    for (int i = 0; i < done; i++) mix(name->reading[i]);
    for (int i = 0; i < waiting; i++) mix(pending[i]);
    mix('_');
  }
  name->reading[done] = 0;
  name->foreign = !rnd(3);
}

static bool comes_after(const Glyph *a, const Glyph *b) {
  while (*a && *a == *b) a++, b++;
  return *a > *b;
}

int run(void) {
  for (int page = 0; page < 60; page++) {
    const Name *order[COUNT(names)];
    for (int i = 0; i < COUNT(names); i++) {
      int at = i;
      enter_name(&names[i]);
      for (; at && comes_after(order[at - 1]->reading, names[i].reading); at--) order[at] = order[at - 1];
      order[at] = &names[i];
    }
    for (int i = 0; i < COUNT(names); i++) {
      if (i) mix(u'、');
      for (const Glyph *kana = order[i]->reading; *kana; kana++) mix(order[i]->foreign ? *kana + 96 : *kana);
    }
  }
  return check;
}
