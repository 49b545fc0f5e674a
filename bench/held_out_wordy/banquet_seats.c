/* The twin of banquet_seats.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 4615;
static int rnd(int n) {
  seed = (seed * 4101 + 9165) & 65535;
  return (seed * n) >> 16;
}

static const char *const GUESTS[] = {
  "Abbess", "Baron", "Count", "Duchess", "Envoy", "Friar", "General", "Heiress", "Judge", "Knight"};
static const char *const FEELINGS[] = {"adores", "likes", "owes", "envies", "loathes"};
static const int STRENGTH[] = {5, 2, -1, -2, -6};
static const char *const HOBBIES[] = {"hawks", "wine", "chess", "maps"};
enum { SEATS = 10 };
static int hobby[SEATS], order[SEATS];
static int8_t feels[SEATS][SEATS];

static void hear(char *rumour) {
  char *words[3] = {"", "", ""};
  for (int i = 0; i < 3 && rumour; i++) words[i] = split(&rumour, ' ');
  int who = index_of(GUESTS, SEATS, words[0]), whom = index_of(GUESTS, SEATS, words[2]);
  int feeling = index_of(FEELINGS, COUNT(FEELINGS), words[1]);
  if (who >= 0 && whom >= 0 && feeling >= 0) feels[who][whom] = STRENGTH[feeling];
}

static int comfort(int guest, int neighbour) {
  return feels[guest][neighbour] + (hobby[guest] == hobby[neighbour]);
}

static int mood(int seat) {
  int guest = order[seat];
  return comfort(guest, order[seat == SEATS - 1 ? 0 : seat + 1]) + comfort(guest, order[seat ? seat - 1 : SEATS - 1]);
}

static int cheer(void) {
  int sum = 0;
  for (int seat = 0; seat < SEATS; seat++) sum += mood(seat);
  return sum;
}

static void swap(int a, int b) {
  int guest = order[a];
  order[a] = order[b];
  order[b] = guest;
}

static void banquet(void) {
  char line[100], *p;
  memset(feels, 0, sizeof feels);
  for (int i = 0; i < SEATS; i++) hobby[i] = rnd(4), order[i] = i;
  for (int n = 0; n < 24; n++) {
    p = put(put(line, PICK(GUESTS)), " ");
    p = put(put(p, PICK(FEELINGS)), " ");
    put(p, PICK(GUESTS));
    hear(line);
  }
  for (int n = 0, best = cheer(); n < 70; n++) {
    int a = 1 + rnd(9), b = 1 + rnd(9);
    swap(a, b);
    int score = cheer();
    if (score < best) swap(a, b);
    else best = score;
  }
  p = line;
  for (int i = 0; i < SEATS; i++) p = put(put(p, i ? ", " : ""), GUESTS[order[i]]);
  show(line);
  for (int i = 0; i < SEATS; i++) {
    int m = mood(i);
    if (m >= 0 && m <= 4) continue;
    p = put(put(line, "The "), GUESTS[order[i]]);
    if (m < 0) put(p, " sulks.");
    else put(put(put(p, " talks of "), HOBBIES[hobby[order[i]]]), " all night.");
    show(line);
  }
  mix(cheer() + 200);
}

int run(void) {
  for (int evening = 0; evening < 20; evening++) banquet();
  return check;
}
