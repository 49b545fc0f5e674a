/* The twin of deck_lists.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 8789;
static int rnd(int n) {
  seed = (seed * 3125 + 1325) & 65535;
  return (seed * n) >> 16;
}

enum { DUSK, FIRE, TIDE, WOOD };
static const char *const SCHOOLS[] = {"dusk", "fire", "tide", "wood"};
static const char *const NAMES[] = {
  "Ash Fox", "Cinder Rain", "Kiln Golem", "Reef Scout", "Undertow", "Pearl Diver",
  "Briar Wall", "Old Badger", "Acorn", "Moth Queen", "Last Candle", "Hush"};
static const struct {
  uint8_t school, cost;
} CARDS[] = {
  {FIRE, 1}, {FIRE, 4}, {FIRE, 6}, {TIDE, 2}, {TIDE, 3}, {TIDE, 2},
  {WOOD, 3}, {WOOD, 5}, {WOOD, 0}, {DUSK, 7}, {DUSK, 1}, {DUSK, 2}};

/* Counts of cards, and the order in which they first came. */
typedef struct {
  int copies[COUNT(CARDS)], kinds;
  uint8_t order[COUNT(CARDS)];
} Tally;

static Tally popularity;
static char line[96];

static void add(Tally *tally, int card, int copies) {
  if (!tally->copies[card]) tally->order[tally->kinds++] = card;
  tally->copies[card] += copies;
}

static void hand_in(char *out) {
  for (int n = 6 + rnd(4); n; n--) {
    out = put(put_number(out, 1 + rnd(3)), "x ");
    out = put(out, rnd(50) ? PICK(NAMES) : "Lucky Sock");
    if (n > 1) *out++ = '\n';
  }
}

/* Gives the first name that is no card, or NULL. */
static const char *parse(Tally *deck, char *list) {
  while (list) {
    int copies = to_number(split(&list, ' '));
    const char *name = split(&list, '\n');
    int card = index_of(NAMES, COUNT(NAMES), name);
    if (card < 0) return name;
    add(deck, card, copies);
  }
  return NULL;
}

static void judge(const Tally *deck) {
  char *out = line;
  for (int i = 0; i < deck->kinds; i++)
    if (deck->copies[deck->order[i]] > 4)
      out = put(put(out, out == line ? "Too many of " : ", "), NAMES[deck->order[i]]);
  if (out != line) return;
  int schools[4] = {0}, size = 0, cost = 0, most = 0;
  for (int i = 0; i < deck->kinds; i++) {
    int card = deck->order[i], copies = deck->copies[card];
    schools[CARDS[card].school] += copies;
    size += copies;
    cost += CARDS[card].cost * copies;
  }
  if (size < 12) {
    put(put_number(put(line, "Only "), size), " cards");
    return;
  }
  for (int i = 0; i < deck->kinds; i++) add(&popularity, deck->order[i], deck->copies[deck->order[i]]);
  for (int s = 1; s < 4; s++)
    if (schools[s] > schools[most]) most = s;
  put_number(put(put(put(line, "Legal "), SCHOOLS[most]), " deck, cost "), cost);
}

int run(void) {
  for (int entrant = 0; entrant < 140; entrant++) {
    char list[160];
    Tally deck = {0};
    hand_in(list);
    const char *unknown = parse(&deck, list);
    if (unknown) put(put(line, "No such card: "), unknown);
    else judge(&deck);
    show(line);
  }
  uint8_t *order = popularity.order;
  for (int i = 1; i < popularity.kinds; i++) {
    int card = order[i], j = i;
    for (; j && popularity.copies[order[j - 1]] < popularity.copies[card]; j--) order[j] = order[j - 1];
    order[j] = card;
  }
  for (int i = 0; i < popularity.kinds; i++) {
    put_number(put(put(line, NAMES[order[i]]), ": "), popularity.copies[order[i]]);
    show(line);
  }
  return check;
}
