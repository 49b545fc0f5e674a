/* The twin of theatre_prompter.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 29700;
static int rnd(int n) {
  seed = (seed * 10341 + 11359) & 65535;
  return (seed * n) >> 16;
}

static const char SCRIPT[] =
  "DUKE: Who left the garden gate unbarred tonight? [rises]\n"
  "MAID: Not I, my lord, I never touch the key.\n"
  "COOK: [aside] She sold it to a pedlar for a song.\n"
  "DUKE: Then fetch a lamp, and count the silver spoons.\n"
  "MAID: The lamp is dry, [curtsies] the spoons are at the fair.\n"
  "COOK: And supper, sir, has bolted with the dog.\n"
  "DUKE: Was ever house so faithfully undone? [sits]\n"
  "MAID: There is a letter too, it came last spring.";
static const char *const FILLERS[] = {"um", "er", "thing", "whatsit"};
static const char *const ROLES[] = {"DUKE", "MAID", "COOK"};

static struct {
  int role;
  char line[64];
} speeches[8];
static struct {
  char word[12];
  int count;
} trouble[80];
static int troubles, nerves[COUNT(ROLES)];
static char line[512];

static void read_script(void) {
  put(line, SCRIPT);
  char *rest = line;
  for (int i = 0; rest; i++) {
    char *row = split(&rest, '\n');
    speeches[i].role = index_of(ROLES, COUNT(ROLES), split(&row, ':'));
    char *p = speeches[i].line;
    for (row++; *row; row++) {
      if (*row != '[') *p++ = *row;
      else {
        while (*row != ']') row++;
        if (row[1] == ' ') row++;
      }
    }
    *p = 0;
    trim(speeches[i].line);
  }
}

static int bare_words(const char *c, char *p, const char **words) {
  int count = 0;
  for (words[count++] = p; *c; c++) {
    if (*c == ' ') *p++ = 0, words[count++] = p;
    else if (*c != ',' && *c != '.' && *c != '?') *p++ = lower(*c);
  }
  *p = 0;
  return count;
}

static void deliver(char *out, const char *c, int nerve) {
  char *p = out;
  while (*c) {
    if (rnd(100) >= nerve) {
      if (p > out) *p++ = ' ';
      while (*c && *c != ' ') *p++ = *c++;
    } else {
      if (!rnd(2)) p = put(p > out ? put(p, " ") : p, PICK(FILLERS));
      while (*c && *c != ' ') c++;
    }
    if (*c) c++;
  }
  *p = 0;
}

static void rehearse(void) {
  for (int i = 0; i < COUNT(speeches); i++) {
    int role = speeches[i].role, slip = 0, at = 0;
    char heard_text[96], book_text[64], *said = put(put(line, ROLES[role]), ": ");
    const char *heard[12], *book[12];
    deliver(said, speeches[i].line, nerves[role]);
    int heard_count = bare_words(said, heard_text, heard), count = bare_words(speeches[i].line, book_text, book);
    while (slip < count && slip < heard_count && same(heard[slip], book[slip])) slip++;
    show(line);
    if (slip == count) continue;
    char *p = line;
    for (int k = slip; k < slip + 3 && k < count; k++) p = put(put(p, k > slip ? " " : "("), book[k]);
    put(p, "...)");
    show(line);
    while (at < troubles && !same(trouble[at].word, book[slip])) at++;
    if (at == troubles) put(trouble[troubles++].word, book[slip]), trouble[at].count = 0;
    trouble[at].count++;
    if (nerves[role] > 2) nerves[role]--;
  }
}

int run(void) {
  read_script();
  for (int cast = 0; cast < 6; cast++) {
    const char *worst[COUNT(trouble)];
    int count = 0;
    for (int i = 0; i < COUNT(nerves); i++) nerves[i] = 10 + rnd(15);
    troubles = 0;
    for (int night = 0; night < 10; night++) rehearse();
    for (int i = 0; i < troubles; i++) {
      if (trouble[i].count < 2) continue;
      int at = count++;
      for (; at && compare(worst[at - 1], trouble[i].word) > 0; at--) worst[at] = worst[at - 1];
      worst[at] = trouble[i].word;
    }
    char *p = put(line, "Learn: ");
    for (int i = 0; i < count; i++) p = put(i ? put(p, ", ") : p, worst[i]);
    show(line);
  }
  return check;
}
