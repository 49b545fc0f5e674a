/* The twin of kerning_pairs.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 46969;
static int rnd(int n) {
  seed = (seed * 13245 + 14023) & 65535;
  return (seed * n) >> 16;
}

static const struct { const char *glyphs; int width; } GROUPS[] = {
  {"il.'", 2}, {"fjrt I", 4}, {"mwMW", 8}, {"ATVYLPF", 7}, {"#%", 6}};
static const struct { char first, second; signed char shift; } KERNING[] = {
  {'A', 'V', -2}, {'V', 'A', -2}, {'T', 'o', -2}, {'T', 'a', -2}, {'Y', 'a', -1}, {'W', 'a', -1},
  {'L', 'T', -2}, {'r', '.', -1}, {'P', 'a', -1}, {'F', 'o', -1}, {'r', 'y', 1}, {'\'', 's', -1}};
static const char *const OWNERS[] = {"Tom's", "Yara's", "AVA's", "Walt's", "Pavel's", "The VAULT"};
static const char *const QUALITIES[] = {"fine", "flimsy", "Tall", "Forged", "fiery", "mirror", "Warm"};
static const char *const THINGS[] = {"flail", "Torch", "fiddle", "war hammer.", "Tabard", "Party flag"};
enum { LEFT, CENTRE, RIGHT };
typedef struct { int room, align; } Box;
static const Box BOXES[] = {{120, LEFT}, {96, CENTRE}, {80, RIGHT}};
static uint8_t widths[128];

static int kern(char first, char second) {
  for (int i = 0; i < COUNT(KERNING); i++)
    if (KERNING[i].first == first && KERNING[i].second == second) return KERNING[i].shift;
  return 0;
}

static int lay_out(const char *line, int *xs) {
  int x = 0;
  for (char previous = 0; *line; previous = *line++) {
    x += kern(previous, *line);
    *xs++ = x;
    x += widths[(int)*line] + 1;
  }
  return x - 1;
}

static void draw(const char *caption, const Box *box) {
  char line[40];
  int xs[40], size = 0, width;
  for (const char *p = caption; *p; p++) {
    if (*p == 'f' && (p[1] == 'i' || p[1] == 'l')) line[size++] = *++p == 'i' ? '#' : '%';
    else line[size++] = *p;
  }
  line[size] = 0;
  while ((width = lay_out(line, xs)) > box->room) {
    size -= 2;
    while (line[size - 1] == ' ') size--;
    put(line + size, "...");
  }
  int spare = box->room - width, margin = box->align == LEFT ? 0 : box->align == CENTRE ? spare >> 1 : spare;
  for (int i = 0; line[i]; i++) {
    mix(line[i]);
    mix(margin + xs[i]);
  }
}

int run(void) {
  memset(widths, 5, sizeof widths);
  for (int i = 0; i < COUNT(GROUPS); i++)
    for (const char *p = GROUPS[i].glyphs; *p; p++) widths[(int)*p] = GROUPS[i].width;
  for (int i = 0; i < 220; i++) {
    char caption[40], *p = put(put(caption, PICK(OWNERS)), " ");
    p = put(put(p, PICK(QUALITIES)), " ");
    put(p, PICK(THINGS));
    draw(caption, &PICK(BOXES));
  }
  return check;
}
