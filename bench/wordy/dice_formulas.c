/* The twin of dice_formulas.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 6225;
static int rnd(int n) {
  seed = (seed * 11245 + 1977) & 65535;
  return (seed * n) >> 16;
}

static const char *const ACTIONS[] = {"attack", "sneak", "cleave", "fireball", "rally", "pray"};
static const char *const ROLLS[] = {
  "1d20 + might + level", "2d20k1 + grace - 2", "2d6! + might + 1d4", "6d6 + wits", "4d6k3 + level - 1d4",
  "1d100 - doubt"};
enum { MIGHT, GRACE, WITS, LEVEL, DOUBT, TOTAL };
static const char *const STATS[] = {"might", "grace", "wits", "level", "doubt"};

/* A stat of 0 is one that the hero lacks. */
typedef struct { int of[TOTAL]; } Stats;
typedef struct {
  const char *name;
  Stats stats;
  int bests[COUNT(ROLLS)];
} Hero;

static Hero party[] = {
  {"Ysolde", {{4, 1, 1, 1, 0}}, {0}}, {"Finch", {{1, 5, 1, 2, 0}}, {0}}, {"Odo", {{1, 1, 4, 1, 9}}, {0}}};
static char line[128], *out;

static int throw_die(int sides, bool explodes) {
  int face = 1 + rnd(sides);
  return explodes && face == sides ? face + throw_die(sides, true) : face;
}

static int read_number(const char **p) {
  int n = 0;
  while (is_digit(**p)) n = n * 10 + *(*p)++ - '0';
  return n;
}

/* Writes the working and gives the value, or -1 for a stat that is lacking. */
static int term(const char *token, const Stats *stats) {
  if (!is_digit(*token)) {
    int stat = index_of(STATS, TOTAL, token);
    if (stat < 0 || !stats->of[stat]) return -1;
    out = put_number(put(put(out, token), " "), stats->of[stat]);
    return stats->of[stat];
  }
  const char *p = token;
  int count = read_number(&p);
  if (*p++ != 'd') {
    out = put(out, token);
    return count;
  }
  int sides = read_number(&p), faces[8], sum = 0;
  bool explodes = *p == '!';
  p += explodes;
  bool keeps = *p == 'k';
  for (int i = 0; i < count; i++) {
    int face = throw_die(sides, explodes), j = i;
    for (; keeps && j && faces[j - 1] < face; j--) faces[j] = faces[j - 1];
    faces[j] = face;
  }
  if (keeps) count = to_number(p + 1);
  for (int i = 0; i < count; i++) {
    sum += faces[i];
    out = put_number(put(out, i ? " " : "["), faces[i]);
  }
  out = put(out, "]");
  return sum;
}

static int evaluate(const char *formula, const Stats *stats) {
  char copy[32];
  int total = 0, direction = 1;
  put(copy, formula);
  for (char *rest = copy; rest;) {
    const char *token = split(&rest, ' ');
    out = put(out, " ");
    if (*token == '+' || *token == '-') {
      direction = *token == '+' ? 1 : -1;
      out = put(out, token);
      continue;
    }
    int value = term(token, stats);
    if (value < 0) return -1;
    total += direction * value;
  }
  return total > 0 ? total : 0;
}

static void take_turn(Hero *who) {
  int action = rnd(COUNT(ROLLS));
  Stats stats = who->stats;
  if (rnd(5) == 0)
    for (int stat = 0; stat < TOTAL; stat++)
      if (stats.of[stat]) stats.of[stat] += 2;
  out = put(put(put(put(line, who->name), ", "), ACTIONS[action]), ":");
  int total = evaluate(ROLLS[action], &stats);
  bool best = total > who->bests[action];
  if (total < 0) put(put(put(put(line, who->name), " cannot "), ACTIONS[action]), ".");
  else put(put_number(put(out, " = "), total), best ? ", a new best!" : "");
  show(line);
  if (!best) return;
  who->bests[action] = total;
  if (rnd(4) == 0) who->stats.of[LEVEL]++;
}

int run(void) {
  for (int scene = 0; scene < 170; scene++)
    for (int i = 0; i < COUNT(party); i++) take_turn(&party[i]);
  return check;
}
