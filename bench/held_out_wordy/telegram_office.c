/* The twin of telegram_office.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 9455;
static int rnd(int n) {
  seed = (seed * 1773 + 12791) & 65535;
  return (seed * n) >> 16;
}

static const char *const PHRASES[] = {
  "ARRIVING TOMORROW", "SEND MONEY", "ALL WELL", "CATTLE SOLD", "BRIDGE DOWN", "MEET TRAIN", "SHERIFF KNOWS"};
static const char *const CODES[] = {"ABACK", "BEVEL", "CAIRN", "DOWEL", "EGRET", "FJORD", "GUSTO"};
static const char *const NEEDLESS[] = {"THE", "A", "IS", "ARE", "AM", "I", "PLEASE", "SOME"};
static const char *const SENTENCES[] = {
  "I am arriving tomorrow.", "Please send some money!", "All are well here.", "The cattle are sold.",
  "The bridge is down, take a ferry.", "Meet the train at noon.", "The sheriff knows everything!",
  "Aunt Philippa is unquestionably furious.", "Bring a lantern, rope and biscuits."};
static const struct { const char *name; int rate; } TOWNS[] = {{"DRY FORK", 2}, {"TIN CUP", 3}, {"SALT LICK", 5}};
static int earned[3];

static int words_of(const char *message, const char **words) {
  static char spelled[160];
  char *p = spelled;
  for (; *message; message++) {
    if (*message == '.' || *message == '!') p = put(p, " STOP");
    else if (*message != ',') *p++ = upper(*message);
  }
  *p = 0;
  int count = 0;
  for (char *rest = spelled; rest;) {
    const char *word = split(&rest, ' ');
    if (index_of(NEEDLESS, COUNT(NEEDLESS), word) < 0) words[count++] = word;
  }
  return count;
}

static const char *code_for(const char *first, const char *second) {
  for (int i = 0; i < COUNT(PHRASES); i++) {
    const char *rest = after(PHRASES[i], first);
    if (rest && *rest == ' ' && same(rest + 1, second)) return CODES[i];
  }
  return NULL;
}

static int encode(const char **words, int count) {
  int sent = 0;
  for (int i = 0; i < count; i++) {
    const char *code = i + 1 < count ? code_for(words[i], words[i + 1]) : NULL;
    words[sent++] = code ? code : words[i];
    if (code) i++;
  }
  return same(words[sent - 1], "STOP") ? sent - 1 : sent;
}

static void serve(void) {
  char message[128], wire[160], line[200], *p = message;
  const char *words[32];
  int town = rnd(3);
  for (int n = 1 + rnd(3); n--;) p = put(put(p, PICK(SENTENCES)), n ? " " : "");
  int count = encode(words, words_of(message, words)), charged = 0;
  p = wire;
  for (int i = 0; i < count; i++) {
    if (i) *p++ = ' ';
    char *end = put(p, words[i]);
    charged += end - p > 8 ? 2 : 1;
    p = end;
  }
  int fee = (charged < 4 ? 4 : charged) * TOWNS[town].rate;
  earned[town] += fee;
  put(put(put_number(put(put(put(line, "TO "), TOWNS[town].name), " ("), fee), "c) "), wire);
  show(line);
  p = line;
  for (char *rest = wire; rest;) {
    const char *word = split(&rest, ' ');
    int code = index_of(CODES, COUNT(CODES), word);
    p = put(p, code < 0 ? word : PHRASES[code]);
    if (rest) *p++ = ' ';
  }
  show(line);
}

int run(void) {
  for (int customer = 0; customer < 160; customer++) serve();
  for (int i = 0; i < 3; i++) mix(earned[i]);
  return check;
}
