/* The twin of five_letters.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 7153;
static int rnd(int n) {
  seed = (seed * 3677 + 221) & 65535;
  return (seed * n) >> 16;
}

static const char *const WORDS[] = {
  "sword", "spear", "spell", "shell", "shard", "charm", "chest", "crest", "crown", "crane",
  "flame", "frame", "frost", "ghost", "giant", "grail", "trail", "troll", "tower", "torch",
  "raven", "river", "rogue", "robes", "arrow", "armor", "altar", "amber", "ember", "elder",
  "witch", "watch", "marsh", "march", "manor", "lance", "dance", "blade", "glade", "gloom"};
static int keyboard[26], tries[12];

static void marks(char *out, const char *guess, const char *secret) {
  _Alignas(4) uint8_t spare[28] = {0};
  for (int i = 0; i < 5; i++)
    if (guess[i] != secret[i]) spare[secret[i] - 'a']++;
  for (int i = 0; i < 5; i++) {
    if (guess[i] == secret[i]) out[i] = '=';
    else if (spare[guess[i] - 'a']) spare[guess[i] - 'a']--, out[i] = '+';
    else out[i] = '.';
  }
  out[5] = 0;
}

static void play(char *out, const char *secret) {
  const char *possible[COUNT(WORDS)];
  char rows[12][6], other[6], *result;
  int left = COUNT(WORDS), count = 0;
  memcpy(possible, WORDS, sizeof WORDS);
  do {
    const char *guess = possible[rnd(left)];
    result = rows[count++];
    marks(result, guess, secret);
    for (int i = 0; i < 5; i++)
      if (result[i] != '.') keyboard[guess[i] - 'a']++;
    int kept = 0;
    for (int i = 0; i < left; i++) {
      marks(other, guess, possible[i]);
      if (same(other, result)) possible[kept++] = possible[i];
    }
    left = kept;
  } while (!same(result, "====="));
  tries[count]++;
  out = put(put_number(put(put(out, secret), " "), count), "/6 ");
  for (int i = 0; i < count; i++) out = put(i ? put(out, "|") : out, rows[i]);
}

int run(void) {
  for (int game = 0; game < 60; game++) {
    char line[96];
    play(line, PICK(WORDS));
    show(line);
  }
  for (int i = 0; i < 26; i++)
    if (keyboard[i]) mix(('a' + i) * keyboard[i]);
  for (int i = 0; i < COUNT(tries); i++)
    if (tries[i]) mix(i * tries[i]);
  return check;
}
