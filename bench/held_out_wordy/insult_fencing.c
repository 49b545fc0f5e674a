/* The twin of insult_fencing.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 26041;
static int rnd(int n) {
  seed = (seed * 4541 + 6589) & 65535;
  return (seed * n) >> 16;
}

static const char *const TAUNTS[] = {
  "Your blade is as dull as your stories.", "I have met scarecrows with better footwork.",
  "My parrot fences better than you.", "You hold that sword like a ladle.", "They sing of me in every port.",
  "I shall carve my name on your hat.", "I never give an inch.", "Your knees are knocking.",
  "I could beat you blindfold.", "This will be over by supper."};
static const char *const RETORTS[] = {
  "Yet both will put you to sleep.", "And lost to them, I hear.", "Then send him, and go home.",
  "Fitting, since you are in the soup.", "Mostly as a warning.", "Ask me if you need the spelling.",
  "Nor pay for a round.", "They are applauding your exit.", "It would spare you the sight of losing.",
  "Good, you will be eating your words."};
static const char *const FUMBLES[] = {"Oh, is that so?", "Well, so are you!", "Er..."};
static const char *const RANKS[] = {"Deckhand", "Cook", "Gunner", "Bosun", "Mate", "Captain"};

typedef struct { const char *name; int wins, taunts, answers, hits; } Fencer;
static char line[80];

static Fencer fencer(const char *name, int schooling) {
  Fencer f = {name, 0, 0, 0, 0};
  for (int i = 0; i < 10; i++)
    if (i == 0 || rnd(10) < schooling) f.taunts |= 1 << i;
  for (int i = 0; i < 10; i++)
    if (rnd(10) < schooling) f.answers |= 1 << i;
  return f;
}

static void say(const Fencer *who, const char *words) {
  put(put(put(put(line, who->name), ": \""), words), "\"");
  show(line);
}

static Fencer *exchange(Fencer *attacker, Fencer *defender, int *used) {
  int fresh = attacker->taunts & ~*used, set = fresh ? fresh : attacker->taunts, choices[10], count = 0;
  for (int i = 0; i < 10; i++)
    if (set >> i & 1) choices[count++] = i;
  int taunt = choices[rnd(count)], bit = 1 << taunt;
  bool parried = defender->answers & bit;
  *used |= bit;
  say(attacker, TAUNTS[taunt]);
  say(defender, parried ? RETORTS[taunt] : PICK(FUMBLES));
  defender->taunts |= bit;
  if (!parried) return attacker;
  attacker->answers |= bit;
  return defender;
}

static void duel(Fencer *hero, Fencer *rival) {
  int used = 0;
  Fencer *leader = rival;
  hero->hits = rival->hits = 0;
  do leader = exchange(leader, leader == hero ? rival : hero, &used);
  while (++leader->hits < 3);
  leader->wins++;
  put_number(put(put_number(put(put(line, leader->name), " wins, "), hero->hits), " to "), rival->hits);
  show(line);
}

int run(void) {
  for (int career = 0; career < 24; career++) {
    Fencer hero = fencer("Tam", 1);
    for (int i = 0; i < COUNT(RANKS); i++) {
      Fencer rival = fencer(RANKS[i], 3 + i);
      duel(&hero, &rival);
    }
    int learned = 0;
    for (int i = 0; i < 10; i++) learned += hero.answers >> i & 1;
    mix(hero.wins);
    mix(learned);
  }
  return check;
}
