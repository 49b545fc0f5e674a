/* The twin of werewolf_votes.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 46122;
static int rnd(int n) {
  seed = (seed * 7949 + 12743) & 65535;
  return (seed * n) >> 16;
}

static const char *const NAMES[] = {"Agnes", "Bram", "Clem", "Dora", "Edwin", "Faye", "Giles", "Hattie", "Ivo"};
enum { WOLF, SEER, FARMER };
enum { NOBODY, WOLVES, VILLAGE };
static const char *const ROLE_NAMES[] = {"wolf", "seer", "farmer"};
static int role[9], suspects[9][9], alive[9], living, victories[3];
static char line[96];

static void deal(void) {
  int keys[9];
  for (int i = 0; i < 9; i++) {
    int key = rnd(1000), at = i;
    for (; at && keys[at - 1] > key; at--) keys[at] = keys[at - 1], role[at] = role[at - 1];
    keys[at] = key;
    role[at] = i < 2 ? WOLF : i == 2 ? SEER : FARMER;
  }
  for (living = 0; living < 9; living++) {
    alive[living] = living;
    for (int j = 0; j < 9; j++) suspects[living][j] = rnd(4);
  }
}

static void remove_player(int player, const char *how) {
  int kept = 0;
  for (int i = 0; i < living; i++)
    if (alive[i] != player) alive[kept++] = alive[i];
  living = kept;
  put(put(put(put(put(put(line, NAMES[player]), " the "), ROLE_NAMES[role[player]]), " is "), how), ".");
  show(line);
}

static void night(void) {
  int seen = alive[rnd(living)], prey[9], count = 0;
  for (int i = 0; i < living; i++) {
    int p = alive[i];
    if (role[p] == SEER) suspects[p][seen] += role[seen] == WOLF ? 20 : -20;
    if (role[p] != WOLF) prey[count++] = p;
  }
  remove_player(prey[rnd(count)], "missing at dawn");
}

static void day(void) {
  int ballots[9][9], votes[9] = {0}, banished = -1;
  for (int i = 0; i < living; i++) {
    int voter = alive[i], accused = -1;
    for (int j = 0; j < living; j++) {
      int other = alive[j];
      if (other == voter || (role[voter] == WOLF && role[other] == WOLF)) continue;
      if (accused < 0 || suspects[voter][other] > suspects[voter][accused]) accused = other;
    }
    ballots[accused][votes[accused]++] = voter;
    suspects[accused][voter] += 2;
  }
  for (int i = 0; i < living; i++) {
    int player = alive[i];
    if (!votes[player]) continue;
    char *p = put(put(line, "Against "), NAMES[player]);
    for (int v = 0; v < votes[player]; v++) p = put(put(p, v ? ", " : ": "), NAMES[ballots[player][v]]);
    show(line);
    if (banished < 0 || votes[player] > votes[banished]) banished = player;
  }
  remove_player(banished, "banished");
  for (int i = 0; i < living; i++)
    for (int v = 0; v < votes[banished]; v++)
      suspects[alive[i]][ballots[banished][v]] += role[banished] == WOLF ? -3 : 1;
}

static int winner(void) {
  int wolves = 0;
  for (int i = 0; i < living; i++) wolves += role[alive[i]] == WOLF;
  return !wolves ? VILLAGE : wolves * 2 >= living ? WOLVES : NOBODY;
}

int run(void) {
  for (int game = 0; game < 56; game++) {
    deal();
    while (!winner()) {
      night();
      if (!winner()) day();
    }
    victories[winner()]++;
    put_number(put(put_number(put(line, "Wolves "), victories[WOLVES]), ", village "), victories[VILLAGE]);
    show(line);
  }
  return check;
}
