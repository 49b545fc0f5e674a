/* The twin of lobby_chat.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 7036;
static int rnd(int n) {
  seed = (seed * 3677 + 7473) & 65535;
  return (seed * n) >> 16;
}

static const char *const PLAYERS[] = {"Wren", "Tobble", "xX_Moth_Xx", "Quill", "Pudding", "Sable"};
static const char *const CHATTER[] = {
  "good", "game", "who", "has", "the", "flag", "WATCH", "OUT", "left", "side", "nice", "shot!", "you", "again?",
  "HELP", "ME", "bridge", "wait", "n00b", "Turnip!", "tuuurn1p", "cl0d", "d0lts", "ready", "one", "more", "RUN"};
static const char *const BANNED[] = {"nob", "turnip", "clod", "dolt"};
static const char DISGUISES[] = "oi2eas6789";
static int strikes[COUNT(PLAYERS)], muted_until[COUNT(PLAYERS)];

static bool rude(const char *word) {
  char bare[16], *out = bare, last = 0;
  for (; *word; word++) {
    char c = is_digit(*word) ? DISGUISES[*word - '0'] : lower(*word);
    if (c >= 'a' && c <= 'z' && c != last) *out++ = c;
    last = c;
  }
  *out = 0;
  for (int i = 0; i < COUNT(BANNED); i++)
    if (after(bare, BANNED[i])) return true;
  return false;
}

static bool shouting(const char *message, int length) {
  int capitals = 0;
  for (int i = 0; i < length; i++) capitals += message[i] >= 'A' && message[i] <= 'Z';
  return capitals * 3 > length;
}

static void moderate(char *out, int who, char *message, int length, int now) {
  if (now < muted_until[who]) {
    put(put(put(out, "("), PLAYERS[who]), " is muted)");
    return;
  }
  if (shouting(message, length))
    for (int i = 0; i < length; i++) message[i] = lower(message[i]);
  out = put(put(put(out, "<"), PLAYERS[who]), ">");
  while (message) {
    char *word = split(&message, ' ');
    if (rude(word)) {
      strikes[who]++;
      for (char *p = word + 1; *p; p++) *p = '*';
    }
    *out++ = ' ';
    out = put(out, word);
  }
  if (strikes[who] >= 5) {
    strikes[who] = 0;
    muted_until[who] = now + 12;
  }
}

int run(void) {
  for (int now = 0; now < 300; now++) {
    char message[80], line[96], *end = message;
    int who = rnd(COUNT(PLAYERS));
    for (int words = 2 + rnd(6); words; words--) {
      if (end != message) *end++ = ' ';
      end = put(end, PICK(CHATTER));
    }
    moderate(line, who, message, end - message, now);
    show(line);
  }
  return check;
}
