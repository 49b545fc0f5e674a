/* The twin of face_lineup.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 10387;
static int rnd(int n) {
  seed = (seed * 7197 + 8607) & 65535;
  return (seed * n) >> 16;
}

enum { FEATURES = 5, FACES = 20 };
static const struct { const char *name; int count; const char *values[4]; } LOOKS[] = {
  {"hair", 4, {"black", "red", "white", "fair"}}, {"eyes", 3, {"blue", "brown", "green"}},
  {"hat", 3, {"no", "a bowler", "a straw"}}, {"nose", 2, {"a long", "a snub"}},
  {"beard", 3, {"no", "a curly", "a pointed"}}};
static const char *const NAMES[] = {
  "Al", "Bess", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Meg", "Ned", "Oz", "Pam", "Rex",
  "Sal", "Ted", "Viv"};

typedef struct { const char *name; int faces[FACES], count, target, wins; } Player;
static Player players[] = {{.name = "North"}, {.name = "South"}};
static uint8_t board[FACES][FEATURES];
static char line[128];

/* Gives feature * 4 + value, or -1 if the faces are all alike. */
static int best_question(const Player *player) {
  int tally[FEATURES * 4] = {0}, seen[FEATURES * 4], count = 0, best = -1, least = player->count;
  for (int i = 0; i < player->count; i++) {
    for (int f = 0; f < FEATURES; f++) {
      int key = f * 4 + board[player->faces[i]][f];
      if (!tally[key]++) seen[count++] = key;
    }
  }
  for (int i = 0; i < count; i++) {
    int gap = tally[seen[i]] * 2 - player->count;
    if (gap < 0) gap = -gap;
    if (gap < least) least = gap, best = seen[i];
  }
  return best;
}

static bool take_turn(Player *player) {
  int question = best_question(player), kept = 0;
  char *p = put(line, player->name);
  if (question < 0) {
    put(put(put(p, ": Is it "), NAMES[player->faces[0]]), "?");
    show(line);
    if (player->faces[0] == player->target) return true;
    for (player->count--; kept < player->count; kept++) player->faces[kept] = player->faces[kept + 1];
    return false;
  }
  int feature = question >> 2, value = question & 3;
  bool answer = board[player->target][feature] == value;
  p = put(put(put(put(p, ": Have they "), LOOKS[feature].values[value]), " "), LOOKS[feature].name);
  put(p, answer ? "? Yes." : "? No.");
  show(line);
  p = line;
  for (int i = 0; i < player->count; i++) {
    int face = player->faces[i];
    if ((board[face][feature] == value) == answer) player->faces[kept++] = face;
    else p = put(put(p, p == line ? "Down go " : ", "), NAMES[face]);
  }
  player->count = kept;
  show(line);
  return false;
}

int run(void) {
  for (int game = 0; game < 44; game++) {
    for (int i = 0; i < FACES; i++)
      for (int f = 0; f < FEATURES; f++) board[i][f] = rnd(LOOKS[f].count);
    for (Player *p = players; p < players + 2; p++) {
      for (p->count = 0; p->count < FACES; p->count++) p->faces[p->count] = p->count;
      p->target = rnd(FACES);
    }
    int turn = game;
    while (!take_turn(&players[turn & 1])) turn++;
    players[turn & 1].wins++;
    put_number(put(put_number(line, players[0].wins), " games to "), players[1].wins);
    show(line);
  }
  return check;
}
