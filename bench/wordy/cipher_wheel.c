/* The twin of cipher_wheel.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 1978;
static int rnd(int n) {
  seed = (seed * 3125 + 6747) & 65535;
  return (seed * n) >> 16;
}

static const char *const ORDERS[] = {
  "meet me", "leave the keys", "bring a lantern", "hide the ledger", "wait for my signal", "send word"};
static const char *const PLACES[] = {
  "at the old mill", "under the pier", "behind the chapel", "in the green room", "by our usual oak"};
static const char *const TIMES[] = {
  "before seven", "at dusk", "when the bell rings", "on market day", "after the feast"};
static const char *const COMMON[] = {
  "the", "at", "in", "on", "by", "me", "my", "a", "for", "when", "our", "under", "after"};

static void wheel(char *key, int shift) {
  for (int i = 0; i < 26; i++) key[i] = 'a' + (i + shift < 26 ? i + shift : i + shift - 26);
}

static void translate(char *out, const char *note, const char *key) {
  for (; *note; note++) *out++ = *note == ' ' ? ' ' : key[*note - 'a'];
  *out = 0;
}

static int commonest(char *letters, const char *note) {
  uint8_t counts[26] = {0};
  int kinds = 0;
  for (; *note; note++)
    if (*note != ' ' && !counts[*note - 'a']++) letters[kinds++] = *note;
  for (int i = 1; i < kinds; i++) {
    char letter = letters[i];
    int j = i;
    for (; j && counts[letters[j - 1] - 'a'] < counts[letter - 'a']; j--) letters[j] = letters[j - 1];
    letters[j] = letter;
  }
  return kinds;
}

static bool readable(const char *note) {
  char copy[64], *rest = copy;
  int known = 0;
  put(copy, note);
  while (rest) known += index_of(COMMON, COUNT(COMMON), split(&rest, ' ')) >= 0;
  return known >= 2;
}

static const char *crack(const char *note) {
  static char line[80];
  char suspects[26], key[26], attempt[64];
  int kinds = commonest(suspects, note);
  for (int i = 0; i < 5 && i < kinds; i++) {
    int shift = 'e' - suspects[i];
    wheel(key, shift < 0 ? shift + 26 : shift);
    translate(attempt, note, key);
    if (!readable(attempt)) continue;
    put(put(put_number(put(line, "Try "), i + 1), ": "), attempt);
    return line;
  }
  return "The note keeps its secret.";
}

int run(void) {
  for (int n = 0; n < 100; n++) {
    char note[64], key[26];
    char *out = put(put(note, PICK(ORDERS)), " ");
    out = put(put(out, PICK(PLACES)), " ");
    put(out, PICK(TIMES));
    wheel(key, 1 + rnd(25));
    translate(note, note, key);
    show(crack(note));
  }
  return check;
}
