/* The twin of sea_cave.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 2931;
static int rnd(int n) {
  seed = (seed * 3677 + 5277) & 65535;
  return (seed * n) >> 16;
}

static const char *const SHORT[] = {"get", "grab", "leave", "walk", "l", "i", "n", "s", "lantern"};
static const char *const MEANT[] = {"take", "take", "drop", "go", "look", "bag", "north", "south", "lamp"};
static const char *const FILLER[] = {"the", "a", "to", "my", "please", "around"};
static const char *const OPENINGS[] = {
  "take the", "Get", "grab a", "drop my", "please leave the", "TAKE", "polish the"};
static const char *const NOUNS[] = {"lamp", "Lantern", "rope", "shell", "oar", "pearl", "flask", "moon"};
static const char *const PHRASES[] = {
  "go north", "walk to the south", "go n", "Go  S", "look around", "l", "i", "go sideways", " "};
enum { LOOK, BAG, TAKE, DROP, GO };
static const char *const VERBS[] = {"look", "bag", "take", "drop", "go"};
static const char *const WAYS[] = {"north", "south"};
/* In alphabetical order, so that a listing needs no sort. */
enum { FLASK = 1, LAMP = 2, OAR = 4, PEARL = 8, ROPE = 16, SHELL = 32 };
static const char *const THINGS[] = {"flask", "lamp", "oar", "pearl", "rope", "shell"};

typedef struct {
  const char *title;
  int exits[2], things;
} Room;

static Room rooms[] = {
  {"Shingle Beach", {1, -1}, OAR | SHELL}, {"Cave Mouth", {2, 0}, LAMP},
  {"Green Pool", {3, 1}, FLASK | ROPE}, {"Smugglers' Vault", {-1, 2}, PEARL}};
static Room *here = rooms;
static int bag;
static char reply[96];

static char *listing(char *out, int things) {
  if (!things) return put(out, "nothing");
  for (int i = 0; things; i++, things >>= 1) {
    if (!(things & 1)) continue;
    out = put(out, THINGS[i]);
    if (things > 1) out = put(out, ", ");
  }
  return out;
}

static bool transfer(const char *noun, int *from, int *to) {
  int i = index_of(THINGS, COUNT(THINGS), noun);
  if (i < 0 || !(*from >> i & 1)) return false;
  *from &= ~(1 << i);
  *to |= 1 << i;
  return true;
}

static const char *say(const char *before, const char *word, const char *end) {
  put(put(put(reply, before), word), end);
  return reply;
}

static const char *look(void) {
  put(listing(put(put(reply, here->title), ". You see "), here->things), ".");
  return reply;
}

static const char *obey(char *line) {
  const char *words[8] = {"", ""};
  int count = 0;
  for (char *p = line; *p; p++) *p = lower(*p);
  while (line) {
    const char *word = split(&line, ' ');
    if (!*word || index_of(FILLER, COUNT(FILLER), word) >= 0) continue;
    int i = index_of(SHORT, COUNT(SHORT), word);
    words[count++] = i < 0 ? word : MEANT[i];
  }
  if (!count) return "Pardon?";
  switch (index_of(VERBS, COUNT(VERBS), words[0])) {
  case LOOK:
    return look();
  case BAG:
    put(listing(put(reply, "You carry "), bag), ".");
    return reply;
  case TAKE:
    return transfer(words[1], &here->things, &bag) ? say("You take the ", words[1], ".") : "That is not here.";
  case DROP:
    return transfer(words[1], &bag, &here->things) ? say("You drop the ", words[1], ".") : "You have no such thing.";
  case GO: {
    int way = index_of(WAYS, COUNT(WAYS), words[1]);
    if (way < 0 || here->exits[way] < 0) return "Rock bars the way.";
    here = &rooms[here->exits[way]];
    return look();
  }
  default:
    return say("I cannot ", words[0], " anything.");
  }
}

int run(void) {
  for (int turn = 0; turn < 600; turn++) {
    char line[40];
    if (rnd(2)) put(line, PICK(PHRASES));
    else {
      char *end = put(put(line, PICK(OPENINGS)), " ");
      put(end, PICK(NOUNS));
    }
    show(obey(line));
  }
  return check;
}
