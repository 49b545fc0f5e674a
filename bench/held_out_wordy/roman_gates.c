/* The twin of roman_gates.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 4054;
static int rnd(int n) {
  seed = (seed * 14997 + 17441) & 65535;
  return (seed * n) >> 16;
}

static const char LETTERS[] = "IVXLCDM";
static const short VALUES[128] = {['I'] = 1, ['V'] = 5, ['X'] = 10, ['L'] = 50, ['C'] = 100, ['D'] = 500, ['M'] = 1000};
static const struct { const char *letters; int value; } STEPS[] = {
  {"M", 1000}, {"CM", 900}, {"D", 500}, {"CD", 400}, {"C", 100}, {"XC", 90}, {"L", 50}, {"XL", 40},
  {"X", 10}, {"IX", 9}, {"V", 5}, {"IV", 4}, {"I", 1}};
static int pouch[7] = {2, 2, 2, 2, 2, 2, 2}, opened;

static char *to_roman(char *out, int n) {
  *out = 0;
  for (int i = 0; i < COUNT(STEPS); i++)
    for (; n >= STEPS[i].value; n -= STEPS[i].value) out = put(out, STEPS[i].letters);
  return out;
}

/* Reads one numeral and moves past it. Gives -1 if it is badly formed. */
static int from_roman(const char **cursor) {
  const char *start = *cursor, *p = start;
  char proper[24];
  int total = 0;
  for (; *p && *p != ' '; p++) {
    int value = VALUES[(int)*p];
    total += value < VALUES[(int)p[1]] ? -value : value;
  }
  *cursor = p;
  to_roman(proper, total);
  return after(start, proper) == p ? total : -1;
}

static bool holds(const char *inscription) {
  int terms[3];
  for (int i = 0; i < 3; i++) {
    if (i) inscription += 3;
    terms[i] = from_roman(&inscription);
  }
  return terms[0] >= 0 && terms[1] >= 0 && terms[0] + terms[1] == terms[2];
}

/* Gives the place of the worn letter. */
static char *carve(char *gate) {
  int a = 1 + rnd(900), b = 1 + rnd(600);
  char *start[3], *end[3];
  end[0] = to_roman(start[0] = gate, a);
  end[1] = to_roman(start[1] = put(end[0], " + "), b);
  end[2] = to_roman(start[2] = put(end[1], " = "), a + b);
  int worn = rnd(3);
  char *gap = start[worn] + rnd(end[worn] - start[worn]);
  *gap = '?';
  return gap;
}

int run(void) {
  for (int n = 0; n < 220; n++) {
    char gate[64], line[100], *gap = carve(gate);
    int tile = 0;
    for (; tile < 7; tile++) {
      *gap = LETTERS[tile];
      if (pouch[tile] > 0 && holds(gate)) break;
    }
    *gap = '?';
    char *p = put(line, gate);
    if (tile == 7) put(p, " stays shut");
    else {
      pouch[tile]--;
      p = put(p, " opens to ");
      *p++ = LETTERS[tile];
      to_roman(put(p, ": gate "), ++opened);
    }
    show(line);
    pouch[rnd(7)]++;
  }
  for (int i = 0; i < 7; i++) mix(pouch[i]);
  return check;
}
