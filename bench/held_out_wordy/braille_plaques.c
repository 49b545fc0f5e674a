/* The twin of braille_plaques.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 29059;
static int rnd(int n) {
  seed = (seed * 8325 + 4701) & 65535;
  return (seed * n) >> 16;
}

/* Dot 1 is the lowest bit. */
static const uint8_t DOTS[128] = {
  ['a'] = 001, 003, 011, 031, 021, 013, 033, 023, 012, 032, 005, 007, 015, 035, 025, 017, 037, 027, 016, 036, 045, 047,
  072, 055, 075, 065, ['&'] = 057, ['!'] = 056, ['+'] = 054};
static const struct {
  const char *word;
  char sign;
} SHORT_FORMS[] = {{"and", '&'}, {"the", '!'}, {"ing", '+'}};
static const char *const DEEDS[] = {"wait", "dig", "kneel", "sing", "jump", "bring fire"};
static const char *const PLACES[] = {"the weeping wall", "the sand gate", "the king", "a frozen well", "the ninth box"};
static char signs[64];

static int wear(int cell) {
  if (!cell || rnd(14)) return cell;
  int count = 0, rest = cell;
  for (int bits = cell; bits; bits &= bits - 1) count++;
  for (int skip = rnd(count); skip; skip--) rest &= rest - 1;
  return cell ^ (rest & -rest);
}

static void visit(void) {
  char message[64], reading[128], line[160], *p;
  uint8_t cells[48];
  int count = 0, words = 0, right = 0;
  p = put(put(message, PICK(DEEDS)), " and ");
  p = put(put(p, PICK(DEEDS)), " by ");
  put(p, PICK(PLACES));
  for (const char *c = message; *c;) {
    int sign = *c;
    const char *next = NULL;
    for (int i = 0; i < COUNT(SHORT_FORMS) && !next; i++)
      if ((next = after(c, SHORT_FORMS[i].word))) sign = SHORT_FORMS[i].sign;
    c = next ? next : c + 1;
    cells[count++] = wear(DOTS[sign]);
  }
  p = reading;
  for (int i = 0; i < count; i++) {
    char sign = signs[cells[i]];
    int form = 0;
    while (form < COUNT(SHORT_FORMS) && SHORT_FORMS[form].sign != sign) form++;
    if (form < COUNT(SHORT_FORMS)) p = put(p, SHORT_FORMS[form].word);
    else *p++ = sign ? sign : '?';
  }
  *p = 0;
  for (int row = 0; row < 3; row++) {
    p = line;
    for (int i = 0; i < count; i++) {
      *p++ = cells[i] >> row & 1 ? 'o' : '.';
      *p++ = cells[i] >> row & 8 ? 'o' : '.';
      *p++ = ' ';
    }
    p[-1] = 0;
    show(line);
  }
  show(reading);
  const char *meant[12];
  for (p = message; p;) meant[words++] = split(&p, ' ');
  for (p = reading; p;) right += index_of(meant, words, split(&p, ' ')) >= 0;
  mix(right);
}

int run(void) {
  for (int sign = 0; sign < COUNT(DOTS); sign++)
    if (DOTS[sign]) signs[DOTS[sign]] = sign;
  signs[0] = ' ';
  for (int plaque = 0; plaque < 110; plaque++) visit();
  return check;
}
