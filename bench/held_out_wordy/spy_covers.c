/* The twin of spy_covers.ce. */
#include "texts.h"
#include "twin.h"

static int seed = 31181;
static int rnd(int n) {
  seed = (seed * 5717 + 25375) & 65535;
  return (seed * n) >> 16;
}

enum { NAME, TRADE, HOME, SHIP, TOPICS };
/* Counted from 1, so that 0 is a topic that has not come up. */
static const char *const FACTS[TOPICS][4] = {
  {"", "Mr Vale", "Dr Orlov", "Count Rossi"}, {"", "a dentist", "a wine buyer", "a pilot"}, {"", "Lisbon", "Riga", "Trieste"},
  {"", "the Aurora", "the Petrel", "the night ferry"}};
static const uint8_t BY_ALPHABET[] = {HOME, NAME, SHIP, TRADE};
static const char *const CLAIMS[] = {": I am ", ": I work as ", ": I live in ", ": I came on "};
static const char *const GUESTS[] = {"the consul", "Lady Ash", "the colonel", "a waiter", "the pianist", "Madame Zo"};

typedef struct {
  const char *who;
  uint8_t heard[TOPICS];
  int doubt;
} Guest;
static Guest room[COUNT(GUESTS)];
static uint8_t cover[TOPICS];
static char line[128];

static void chat(Guest *guest) {
  int topic = rnd(TOPICS), told = rnd(7) ? cover[topic] : 1 + rnd(3);
  put(put(put(put(put(line, "To "), guest->who), CLAIMS[topic]), FACTS[topic][told]), ".");
  show(line);
  if (guest->heard[topic] && guest->heard[topic] != told) guest->doubt += 2;
  guest->heard[topic] = told;
}

static void gossip(Guest *a, Guest *b) {
  for (int topic = 0; topic < TOPICS; topic++) {
    int mine = a->heard[topic], theirs = b->heard[topic];
    if (!mine) a->heard[topic] = theirs;
    else if (!theirs) b->heard[topic] = mine;
    else if (mine != theirs) {
      char *p = put(put(put(put(line, "\""), FACTS[topic][mine]), "?\" says "), b->who);
      put(put(put(p, ". \"He told me "), FACTS[topic][theirs]), ".\"");
      show(line);
      a->doubt++;
      b->doubt++;
    }
  }
}

static void party(void) {
  const Guest *wary = NULL;
  int minute;
  for (int topic = 0; topic < TOPICS; topic++) cover[topic] = 1 + rnd(3);
  for (int i = 0; i < COUNT(room); i++) room[i] = (Guest){GUESTS[i], {0}, 0};
  for (minute = 0; minute < 40; minute++) {
    chat(&PICK(room));
    Guest *a = &PICK(room), *b = &PICK(room);
    if (a != b) gossip(a, b);
    for (int i = 0; i < COUNT(room) && !wary; i++)
      if (room[i].doubt >= 5) wary = &room[i];
    if (wary) break;
  }
  if (wary) {
    char *list = put(put(put(line, "Unmasked by "), wary->who), ", who heard: "), *p = list;
    for (int i = 0; i < TOPICS; i++) {
      int topic = BY_ALPHABET[i];
      if (wary->heard[topic]) p = put(p > list ? put(p, "/") : p, FACTS[topic][wary->heard[topic]]);
    }
  } else put(put(put(put(line, FACTS[NAME][cover[NAME]]), " slips away to "), FACTS[HOME][cover[HOME]]), ".");
  show(line);
  mix(minute);
}

int run(void) {
  for (int night = 0; night < 36; night++) party();
  return check;
}
